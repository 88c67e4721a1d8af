"""The gradient that trains a soft perceptron."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "The gradient of the cross-entropy loss"
SYMBOLS = {"w": "vector", "b": "real", "x": "vector", "t": "[0, 1]"}
RESULT = "(sigmoid(dot(w, x) + b) - t)*x"


def _model(board: Board) -> None:
    board.let(
        "A soft perceptron turns its score `z = dot(w, x) + b` into a probability "
        "`y_hat = sigmoid(z)`. For a target `t` between 0 and 1, the cross-entropy loss is "
        "`L = -t*log(y_hat) - (1 - t)*log(1 - y_hat)`."
    )


def derive(board: Board) -> None:
    _model(board)
    board.recall("Both logarithms exist, since `0 < y_hat < 1`.")

    board.heading("The slope with respect to the score")
    board.start("diff(L, z)")
    board.equals("diff(L, y_hat)*diff(y_hat, z)", "Chain rule.")
    board.equals("(-t/y_hat + (1 - t)/(1 - y_hat))*diff(y_hat, z)", "Differentiate the logarithms.")
    board.equals("((y_hat - t)/(y_hat*(1 - y_hat)))*diff(y_hat, z)", "Use one denominator.")
    board.equals(
        "((y_hat - t)/(y_hat*(1 - y_hat)))*y_hat*(1 - y_hat)", "The derivative of the sigmoid."
    )
    board.equals("y_hat - t", "Cancel.")

    board.heading("The gradient")
    board.start("diff(L, w)")
    board.equals("diff(L, z)*diff(z, w)", "Chain rule.")
    board.equals("(y_hat - t)*x", "The score is linear in `w`.")
    board.equals(RESULT, "Put in the output.")
    board.conclude()
    board.start("diff(L, b)")
    board.equals("diff(L, z)*diff(z, b)", "Chain rule.")
    board.equals("sigmoid(dot(w, x) + b) - t", "The second factor is 1.")
    board.say(
        "The slope of the sigmoid has cancelled, so a confident mistake still has a large gradient."
    )


def example(board: Worksheet) -> None:
    _model(board)
    board.work("z")
    board.work("y_hat")
    board.work("diff(L, b)", "y_hat - t", "Chain rule.")
    board.work("diff(L, w)", "(y_hat - t)*x", "Chain rule.")
    board.conclude()
