"""The forward pass, on numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.perceptron.figures import plane
from derive.perceptron.words import convention, side

if TYPE_CHECKING:
    from derive.steps import Worksheet

TITLE = "Classifying a point"
SYMBOLS = {"w": "vector", "b": "real", "x": "vector"}
RESULT = "sign(dot(w, x) + b)"


def derive(board: Worksheet) -> None:
    board.let(
        "A perceptron weights its inputs and adds the bias. Its score is `z = dot(w, x) + b`."
    )
    board.let("Its output, the class of `x`, is `y_hat = sign(z)`.")
    board.start("y_hat")
    board.equals(RESULT, "Put in the score.")
    board.conclude()
    above, below = (">", "<=") if board.scope.sign_at_zero < 0 else (">=", "<")
    board.say(f"With {convention(board.scope.sign_at_zero)}, the two classes are these.")
    for output, sign in ((1, above), (-1, below)):
        board.start(f"y_hat = {output}")
        board.iff(f"dot(w, x) + b {sign} 0", "The definition of the sign.")

    with board.aside("An example", w="(1, 1, 3)", b="2", x="(-1, -1, -3)"):
        example(board)


def example(board: Worksheet) -> None:
    board.work("dot(w, x)", termwise=True)
    board.work("dot(w, x) + b", reason="Add the bias.")
    board.work(RESULT, reason="Take the sign.")
    board.conclude()
    board.say_which({f"{RESULT} = {c}": f"The class is ${c:+}$." for c in (1, -1)})
    side(board)
    rule = convention(board.scope.sign_at_zero)
    board.say_which({"dot(w, x) + b = 0": f"Its class comes only from the convention {rule}."})
    board.draw(plane, "w", "b", "x")
