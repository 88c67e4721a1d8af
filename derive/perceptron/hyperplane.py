"""Where a perceptron's score is zero."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.perceptron.figures import plane
from derive.perceptron.words import NO_HYPERPLANE, need_normal, side

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "The equation of a hyperplane"
SYMBOLS = {"w": "vector", "b": "real", "x": "vector", "p": "vector"}
RESULT = "dot(w, x) + b = 0"

SLOPING = "x2 = -(w1/w2)*x1 - b/w2"
VERTICAL = "x1 = -b/w1"


def derive(board: Board) -> None:
    board.declare(q="vector", s="real")
    board.suppose("A hyperplane is fixed by one of its points, `p`, and a normal `w != 0`.")

    with board.section("From a point and a normal"):
        board.say("A point `x` lies on it when the step from `p` to `x` is perpendicular to `w`.")
        board.let("The bias is the constant `b = -dot(w, p)`.")
        board.start("dot(w, x - p) = 0")
        board.iff("dot(w, x) - dot(w, p) = 0", "Multiply out.")
        board.iff(RESULT, "Put in the bias.")
        board.conclude()

    with board.section("The weights are perpendicular to it"):
        board.suppose("Take any two of its points: `dot(w, p) + b = 0` and `dot(w, q) + b = 0`.")
        board.start("dot(w, q - p)")
        board.equals("(dot(w, q) + b) - (dot(w, p) + b)", "Add and subtract `b`.")
        board.equals("0", "Both points lie on it.")
        board.say("So `w` is perpendicular to every direction within the hyperplane.")

    with board.section("Its offset from the origin"):
        board.say("Go a signed length `s` from the origin along `w`, and land on the hyperplane.")
        board.start("dot(w, s*w/norm(w)) + b = 0")
        board.iff("s*norm(w) + b = 0", "Use `dot(w, w) = norm(w)^2`.")
        board.solves("s = -b/norm(w)", "Solve for `s`.")
        board.say(
            "Raising `b` slides the hyperplane against `w`, and lowering `b` slides it along `w`. "
            "It does not turn, and it passes through the origin when `b = 0`."
        )

    with board.section("In two dimensions", w="vector(2)", x="vector(2)"):
        with board.case("If `w2 != 0`, the line has a slope and an intercept."):
            board.start("w1*x1 + w2*x2 + b = 0")
            board.iff("w2*x2 = -w1*x1 - b", "Move two terms across.")
            board.solves(SLOPING, "Divide by `w2`.")
            board.say("The slope is `-w1/w2`, and the line meets the `x2` axis at `-b/w2`.")
        with board.case("If `w2 = 0`, then `w1 != 0`: the line is vertical, and has no slope."):
            board.start("w1*x1 + w2*x2 + b = 0")
            board.solves(VERTICAL, "Divide by `w1`.")
    board.add(plane((1, 2), -4))


def example(board: Worksheet) -> None:
    need_normal(board)
    if board.has("p") and not board.has("b"):
        board.let("The hyperplane passes through `p`, which fixes the bias `b = -dot(w, p)`.")
        board.work("b")
    elif board.knows("dot(w, p) + b != 0"):
        board.say("The point `p` is not on the hyperplane that these values of `w` and `b` give.")

    with board.unknown("x"):
        board.start(RESULT)
        board.iff(board.value(RESULT), "Put in the values.")
        board.conclude()
        if board.knows("norm(w) = 0"):
            board.say(NO_HYPERPLANE)
            return
        if board.dim == 2:
            _solve_line(board)

    with board.case():
        board.let("Its offset from the origin, along `w`, is `s = -b/norm(w)`.")
        board.work("s")
    board.say_which(
        {
            "b = 0": "It passes through the origin.",
            "b < 0": "It lies on the side of the origin to which `w` points.",
            "b > 0": "It lies on the side of the origin away from `w`.",
        }
    )
    if board.has("x"):
        board.work("dot(w, x) + b")
        side(board)
    board.draw(plane, "w", "b")


def _solve_line(board: Worksheet) -> None:
    if board.knows("w2 != 0"):
        board.iff(board.value(SLOPING), "Solve for `x2`.")
        level = "The line is horizontal. " if board.knows("w1 = 0") else ""
        board.say(level + "Its slope is `=-w1/w2`, and it meets the `x2` axis at `=-b/w2`.")
    elif board.knows("w2 = 0"):
        board.iff(board.value(VERTICAL), "Solve for `x1`.")
        board.say("The line is vertical, so it has no slope. It meets the `x1` axis at `=-b/w1`.")
