"""Why gradient descent needs a soft threshold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.perceptron.figures import graphs

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "Hard and soft perceptrons"
SYMBOLS = {"w": "vector", "b": "real", "x": "vector", "t": "real"}
RESULT = "(sigmoid(dot(w, x) + b) - t)*sigmoid(dot(w, x) + b)*(1 - sigmoid(dot(w, x) + b))*x"

SOFT_GRADIENT = "(y_hat - t)*y_hat*(1 - y_hat)*x"
LOSS = "with the loss `L = 1/2*(y_hat - t)^2`"


def derive(board: Board) -> None:
    board.let("Both kinds start from the score `z = dot(w, x) + b`, and aim at a target `t`.")

    with board.section("Through the sign"):
        board.let(f"The hard perceptron gives `y_hat = sign(z)`, {LOSS}.")
        board.suppose("The sign has no derivative at zero, so take `z != 0`.")
        _chain_rule(board)
        board.equals("(y_hat - t)*0*x", "The sign is flat.")
        board.equals("0", "One factor is zero.")
        board.say(
            "However wrong the output is, descent through the sign leaves the weights alone. "
            "The perceptron rule trains it by another route."
        )

    with board.section("Through the sigmoid"):
        board.let(f"The soft perceptron gives `y_hat = sigmoid(z)`, {LOSS}.")
        _chain_rule(board)
        board.equals(SOFT_GRADIENT, "The derivative of the sigmoid.")
        board.conclude("diff(L, w)", RESULT)
        board.state("y_hat*(1 - y_hat) > 0", "The sigmoid lies between 0 and 1.")
        board.say("So this gradient is zero only when `y_hat = t` or `x = 0`.")

    with board.section("A steep sigmoid tends to a step", k="positive", z="real"):
        with board.case("For `z > 0`:"):
            board.state("limit(sigmoid(k*z), k, oo) = 1", "`e^(-k*z)` tends to zero.")
        with board.case("For `z < 0`:"):
            board.state("limit(sigmoid(k*z), k, oo) = 0", "`e^(-k*z)` grows without bound.")
        with board.case("For `z = 0`:"):
            board.state("sigmoid(k*z) = 1/2", "The midpoint stays where it is.")
        curves = ["sigmoid(z)", "sigmoid(3*z)", "sigmoid(10*z)"]
        board.add(graphs(board, curves, "As $k$ grows, the slope gathers at zero."))


def _chain_rule(board: Board) -> None:
    board.start("diff(L, w)")
    board.equals("diff(L, y_hat)*diff(y_hat, z)*diff(z, w)", "Chain rule.")
    board.equals("(y_hat - t)*diff(y_hat, z)*x", "The first and last factors.")


def example(board: Worksheet) -> None:
    board.let("The score is `z = dot(w, x) + b`.")
    board.work("z")
    with board.case():
        board.let(f"The hard perceptron gives `y_hat = sign(z)`, {LOSS}.")
        board.work("y_hat")
        if board.knows("z = 0"):
            board.say("The point lies on the boundary, where the sign has no derivative.")
        else:
            if not board.knows("z != 0"):
                board.suppose("Off the boundary, `z != 0`:")
            board.state("diff(L, w) = 0", "The sign is flat.")
    board.let(f"The soft perceptron gives `y_hat = sigmoid(z)`, {LOSS}.")
    board.work("y_hat")
    board.work("diff(L, w)", SOFT_GRADIENT, "Chain rule.")
    board.conclude()
