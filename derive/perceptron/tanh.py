"""The hyperbolic tangent as an activation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.perceptron.figures import activation

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "The hyperbolic tangent"
SYMBOLS = {"z": "real"}
RESULT = "1 - tanh(z)^2"

DEFINITION = "(e^z - e^(-z))/(e^z + e^(-z))"


def derive(board: Board) -> None:
    board.recall(f"The activation `tanh(z) = {DEFINITION}` is centred on zero.")

    board.heading("Its derivative")
    board.start("diff(tanh(z), z)")
    board.equals("((e^z + e^(-z))^2 - (e^z - e^(-z))^2)/(e^z + e^(-z))^2", "Quotient rule.")
    board.equals(f"1 - ({DEFINITION})^2", "Split the fraction.")
    board.equals(RESULT, "Recognise the definition.")
    board.conclude()

    board.heading("It is a rescaled sigmoid")
    board.start("tanh(z)")
    board.equals("(1 - e^(-2*z))/(1 + e^(-2*z))", "Divide above and below by `e^z`.")
    board.equals("2/(1 + e^(-2*z)) - 1", "Split off $-1$.")
    board.equals("2*sigmoid(2*z) - 1", "Recognise the sigmoid.")

    board.heading("Its range")
    board.state("tanh(z) > -1", "The sigmoid is above 0.")
    board.state("tanh(z) < 1", "The sigmoid is below 1.")
    board.state("limit(tanh(z), z, oo) = 1", "The sigmoid tends to 1.")
    board.state("limit(tanh(z), z, -oo) = -1", "The sigmoid tends to 0.")
    board.recall(f"So its range is $(-1, 1)$, and its slope obeys `0 < {RESULT} <= 1`.")
    board.add(activation(board, "tanh(z)", RESULT, "The slope is 1 at zero, and fades each way."))


def example(board: Worksheet) -> None:
    board.work("tanh(z)", DEFINITION, "The definition.")
    board.work("diff(tanh(z), z)", RESULT, "The derivative of tanh.")
    board.conclude()
    board.say_which({"z = 0": "This is the steepest point of the curve."})
