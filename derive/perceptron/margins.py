"""Two measures of how safely a point is classified."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.perceptron.figures import plane
from derive.perceptron.words import NO_HYPERPLANE, need_normal

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "Functional and geometric margins"
SYMBOLS = {"w": "vector", "b": "real", "x": "vector", "y": "{-1, 1}"}
RESULT = "y*(dot(w, x) + b)/norm(w)"


def derive(board: Board) -> None:
    board.declare(gamma="real", c="real")
    board.suppose("Take a point `x` with label `y in {-1, 1}`, and a hyperplane with `w != 0`.")

    board.heading("The functional margin")
    board.let("The functional margin is the label times the score, `m = y*(dot(w, x) + b)`.")
    with board.case("Where `dot(w, x) + b != 0`, it is positive just when the output is right."):
        board.start("m > 0")
        board.iff("sign(dot(w, x) + b) = y", "The two factors share a sign.")

    board.heading("The geometric margin")
    board.say(
        "The geometric margin `gamma` is how far `x` can move along the normal, towards the "
        "other class, before it meets the hyperplane."
    )
    board.start("dot(w, x - gamma*y*w/norm(w)) + b = 0")
    board.iff("gamma*y*norm(w) = dot(w, x) + b", "Multiply out.")
    board.solves(f"gamma = {RESULT}", "Solve, with `y^2 = 1`.")
    board.keep()
    board.conclude("gamma", RESULT)

    board.heading("Rescaling the weights and the bias")
    board.suppose("Multiplying `w` and `b` by any `c > 0` leaves the hyperplane where it is.")
    board.start("dot(c*w, x) + c*b = 0")
    board.iff("dot(w, x) + b = 0", "Divide by `c`.")
    board.say("The functional margin grows with `c`, but the geometric margin does not change.")
    board.start("y*(dot(c*w, x) + c*b)")
    board.equals("c*m", "Take out the factor.")
    board.start("y*(dot(c*w, x) + c*b)/norm(c*w)")
    board.equals("c*m/(c*norm(w))", "Take `c` out of the norm.")
    board.equals("gamma", "Cancel `c`.")


def example(board: Worksheet) -> None:
    need_normal(board)
    board.work("dot(w, x) + b")
    board.let("The functional margin is `m = y*(dot(w, x) + b)`.")
    board.work("m")
    if board.knows("norm(w) = 0"):
        board.say(NO_HYPERPLANE + " The geometric margin is undefined.")
        return
    board.let("The geometric margin is `gamma = m/norm(w)`.")
    board.work("norm(w)")
    board.work("gamma")
    board.conclude()
    board.say_which(
        {
            "m > 0": "Both are positive: the point is on the side of its label.",
            "m < 0": "Both are negative: the point is on the wrong side.",
            "m = 0": "Both are zero: the point lies on the boundary.",
        }
    )
    board.draw(plane, "w", "b", "x")
