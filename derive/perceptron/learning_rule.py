"""The perceptron rule as gradient descent."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "The perceptron learning rule"
SYMBOLS = {"w": "vector", "b": "real", "x": "vector", "y": "{-1, 1}", "eta": "positive"}
RESULT = "w + eta*y*x"

MARGIN = "y*(dot(w, x) + b)"


def derive(board: Board) -> None:
    board.suppose("Take a point `x` with label `y in {-1, 1}`, and a learning rate `eta > 0`.")
    board.say(f"The point is a mistake when `{MARGIN} <= 0`. Any other point changes nothing.")

    board.heading("Descent on a mistake")
    board.let(f"The loss `L = -{MARGIN}` measures how bad the mistake is.")
    board.state("diff(L, w) = -y*x", "The loss is linear in `w`.")
    board.state("diff(L, b) = -y", "The loss is linear in `b`.")
    board.say("A step of size `eta` against the gradient gives the new weights and bias.")
    board.state(f"w - eta*diff(L, w) = {RESULT}", "The new weights.")
    board.conclude()
    board.state("b - eta*diff(L, b) = b + eta*y", "The new bias.")

    board.heading("Each update raises that point's margin")
    board.let(
        f"Its functional margin was `m = {MARGIN}`, and becomes "
        f"`m_new = y*(dot({RESULT}, x) + b + eta*y)`."
    )
    board.start("m_new")
    board.equals(f"{MARGIN} + eta*y^2*(norm(x)^2 + 1)", "Multiply out.")
    board.equals("m + eta*(norm(x)^2 + 1)", "Use `y^2 = 1`.")
    board.then(">", "m", "The added term is positive.")
    board.say("One update may not be enough to put it right, and may spoil other points.")


def example(board: Worksheet) -> None:
    board.let(f"The point is a mistake if its functional margin `m = {MARGIN}` is not positive.")
    board.work("m")
    if board.knows("m > 0"):
        board.say("It is classified correctly, so the weights and the bias stay as they are.")
        board.conclude("w", board.value("w"))
        return
    board.say_which(
        {
            "m < 0": "It is on the wrong side.",
            "m = 0": "A margin of zero counts as a mistake, whatever `sign(0)` is taken to be.",
        }
    )
    board.let(f"A mistake gives `w_new = {RESULT}` and `b_new = b + eta*y`.")
    board.work("w_new")
    board.conclude()
    board.work("b_new")
    board.let("The margin becomes `m_new = y*(dot(w_new, x) + b_new)`.")
    board.work("m_new")
    board.say_which(
        {
            "m_new > 0": "The point is now classified correctly.",
            "m_new <= 0": "That is higher, but the point is still a mistake.",
        }
    )
