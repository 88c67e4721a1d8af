"""The perceptron without its threshold."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "Linear regression: the perceptron without its sign"
SYMBOLS = {"w": "vector", "b": "real", "x": "vector", "t": "real"}
RESULT = "(dot(w, x) + b - t)*x"


def derive(board: Board) -> None:
    board.let("Without the sign, the output is the score itself: `y_hat = dot(w, x) + b`.")

    board.heading("Slopes and intercept")
    board.say("Raising one input by 1 raises the output by that input's weight.")
    board.state("diff(y_hat, x) = w", "Each weight is a slope.")
    with board.case("At the origin, `x = 0`:"):
        board.state("y_hat = b", "The bias is the intercept.")

    board.heading("The gradient of the squared loss")
    board.let("For a target `t`, the loss is `L = 1/2*(y_hat - t)^2`.")
    board.start("diff(L, w)")
    board.equals("diff(L, y_hat)*diff(y_hat, w)", "Chain rule.")
    board.equals("(y_hat - t)*diff(y_hat, w)", "Power rule.")
    board.equals("(y_hat - t)*x", "The output is linear in `w`.")
    board.equals(RESULT, "Put in the output.")
    board.conclude()
    board.start("diff(L, b)")
    board.equals("diff(L, y_hat)*diff(y_hat, b)", "Chain rule.")
    board.equals("dot(w, x) + b - t", "The second factor is 1.")
    board.say("Both are proportional to the error, so descent stops where the fit is exact.")


def example(board: Worksheet) -> None:
    board.let("The output is `y_hat = dot(w, x) + b`, and the loss is `L = 1/2*(y_hat - t)^2`.")
    board.work("y_hat")
    board.work("L")
    board.work("diff(L, b)", "y_hat - t", "Chain rule.")
    board.work("diff(L, w)", "(y_hat - t)*x", "Chain rule.")
    board.conclude()
    board.say_which({"y_hat = t": "The fit is exact at this point, so descent changes nothing."})
