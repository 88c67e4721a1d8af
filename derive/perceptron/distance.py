"""How far a point is from a hyperplane."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.perceptron.figures import plane
from derive.perceptron.words import NO_HYPERPLANE, need_normal, side

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "The distance from a point to a hyperplane"
SYMBOLS = {"w": "vector", "b": "real", "x": "vector"}
RESULT = "abs(dot(w, x) + b)/norm(w)"


def derive(board: Board) -> None:
    board.declare(q="vector", t="real")
    board.suppose("Take any point `x`, and a hyperplane with bias `b` and normal `w != 0`.")

    board.heading("The foot of the perpendicular")
    board.say("Walk from `x` along the normal, and stop where `x - t*w` is on the hyperplane.")
    board.start("dot(w, x - t*w) + b = 0")
    board.iff("dot(w, x) - t*norm(w)^2 + b = 0", "Multiply out.")
    board.solves("t = (dot(w, x) + b)/norm(w)^2", "Solve for `t`.")
    board.keep()
    board.let("With this `t`, the foot of the perpendicular is `p = x - t*w`.")

    board.heading("The signed distance and the distance")
    board.let("The signed distance `s = dot(w, x - p)/norm(w)` measures `x - p` along `w`.")
    board.start("s")
    board.equals("t*norm(w)^2/norm(w)", "Use `x - p = t*w`.")
    board.equals("(dot(w, x) + b)/norm(w)", "Put in `t`.")
    board.let("It is positive on the side to which `w` points. The distance is `d = norm(x - p)`.")
    board.start("d")
    board.equals("norm(t*w)", "Use `x - p = t*w`.")
    board.equals("abs(t)*norm(w)", "Take `t` out of the norm.")
    board.equals(RESULT, "Put in `t`.")
    board.conclude()
    board.add(plane((1, 2), -4, (3.6, 3.2)))

    board.heading("No point of the hyperplane is nearer")
    board.suppose("Let `q` be any of its points, so that `dot(w, q) + b = 0`.")
    board.start("dot(x - p, p - q)")
    board.equals("t*(dot(w, p) - dot(w, q))", "Use `x - p = t*w`.")
    board.equals("0", "Both products are `-b`.")
    board.start("norm(x - q)^2")
    board.equals("norm((x - p) + (p - q))^2", "Go by way of `p`.")
    board.equals("norm(x - p)^2 + norm(p - q)^2", "The cross term is zero.")
    board.then(">=", "norm(x - p)^2", "A square is never negative.")
    board.say("The two are equal only when `q = p`.")


def example(board: Worksheet) -> None:
    need_normal(board)
    if board.knows("norm(w) = 0"):
        board.work("norm(w)")
        board.say(NO_HYPERPLANE + " The distance is undefined.")
        return
    board.say("First find the score, and the length of the normal.")
    board.work("dot(w, x) + b")
    board.work("norm(w)")
    board.let("Their ratio is the signed distance, `s = (dot(w, x) + b)/norm(w)`.")
    board.work("s")
    board.let(f"The distance is its size, `d = {RESULT}`.")
    board.work("d")
    board.conclude()
    side(board)
    if board.has("w", "b", "x"):
        board.let("Write `t = (dot(w, x) + b)/norm(w)^2`.")
        board.let("The foot of the perpendicular is `p = x - t*w`.")
        board.work("t")
        board.work("p")
    board.draw(plane, "w", "b", "x")
