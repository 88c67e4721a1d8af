"""The slope of the logistic sigmoid, in terms of its own value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.perceptron.figures import activation

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "The derivative of the sigmoid"
SYMBOLS = {"z": "real"}
RESULT = "sigmoid(z)*(1 - sigmoid(z))"


def derive(board: Board) -> None:
    board.recall("The logistic sigmoid, `sigmoid(z) = 1/(1 + e^(-z))`, is a smooth threshold.")
    board.start("diff(sigmoid(z), z)")
    board.equals("diff((1 + e^(-z))^(-1), z)", "Write it as a power.")
    board.equals("-(1 + e^(-z))^(-2)*diff(1 + e^(-z), z)", "Chain rule.")
    board.equals("e^(-z)/(1 + e^(-z))^2", "The inner derivative is `-e^(-z)`.")
    board.equals("(1/(1 + e^(-z)))*(e^(-z)/(1 + e^(-z)))", "Split the fraction.")
    board.equals("(1/(1 + e^(-z)))*(1 - 1/(1 + e^(-z)))", "The two factors add up to 1.")
    board.equals(RESULT, "Recognise the sigmoid.")
    board.conclude()

    board.heading("The slope is positive, and greatest at zero")
    board.start("diff(sigmoid(z), z)")
    board.equals("e^(-z)/(1 + e^(-z))^2", "As above.")
    board.then(">", "0", "An exponential is positive.")
    board.start("diff(sigmoid(z), z)")
    board.equals("1/4 - (sigmoid(z) - 1/2)^2", "Complete the square.")
    board.then("<=", "1/4", "A square is never negative.")
    board.say("The slope reaches `1/4` where the square is zero.")
    board.start("sigmoid(z) = 1/2")
    board.iff("e^(-z) = 1", "Take reciprocals, and subtract 1.")
    board.iff("z = 0", "Take logarithms.")
    board.add(activation(board, "sigmoid(z)", RESULT, "The sigmoid is steepest at zero."))

    board.heading("The second derivative")
    board.start("diff(sigmoid(z), z, 2)")
    board.equals("diff(sigmoid(z) - sigmoid(z)^2, z)", "Expand the first derivative.")
    board.equals("(1 - 2*sigmoid(z))*diff(sigmoid(z), z)", "Chain rule.")
    board.equals(f"{RESULT}*(1 - 2*sigmoid(z))", "Put in the first derivative.")

    board.heading("Symmetry")
    board.start("sigmoid(-z)")
    board.equals("1/(1 + e^z)", "The definition, at `-z`.")
    board.equals("e^(-z)/(1 + e^(-z))", "Multiply above and below by `e^(-z)`.")
    board.equals("1 - sigmoid(z)", "The two fractions add up to 1.")


def example(board: Worksheet) -> None:
    board.work("sigmoid(z)", "1/(1 + e^(-z))", "The definition.")
    board.work("diff(sigmoid(z), z)", RESULT, "The derivative of the sigmoid.")
    board.conclude()
    board.say_which({"z = 0": "This is the steepest point of the sigmoid."})
