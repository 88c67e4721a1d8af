"""What one perceptron cannot do, and three can."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.perceptron.figures import corners
from derive.perceptron.words import convention

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "XOR needs a hidden layer"
SYMBOLS = {"x": "vector(2)"}
RESULT = "sign(sign(x1 + x2 + 1) - sign(x1 + x2 - 1) - 1)"

LABELS = {(1, -1): 1, (-1, 1): 1, (1, 1): -1, (-1, -1): -1}
NETWORK = (
    "One hidden unit, `h1 = sign(x1 + x2 + 1)`, computes OR. Another, `h2 = sign(x1 + x2 - 1)`, "
    "computes AND. The output unit `y_hat = sign(h1 - h2 - 1)` fires for OR but not AND."
)


def derive(board: Board) -> None:
    board.say(r"XOR labels a corner $(\pm 1, \pm 1)$ with $+1$ if its inputs differ, else $-1$.")

    with board.section("No single perceptron does it", w="vector(2)", b="real"):
        at_zero = board.scope.sign_at_zero
        above, below = (">", "<=") if at_zero < 0 else (">=", "<")
        board.say(f"With {convention(at_zero)}, each corner asks for one inequality.")
        scores = ("b + w1 - w2", "b - w1 + w2", "b + w1 + w2", "b - w1 - w2")
        demands = []
        for (corner, label), score in zip(LABELS.items(), scores, strict=True):
            demands.append(f"{score} {above if label > 0 else below} 0")
            board.confirm(f"dot(w, {corner}) + b = {score}")
            board.start(f"sign({score}) = {label}")
            board.iff(demands[-1], f"At `{corner}`.")
        board.say("Add them in pairs, and the weights cancel.")
        board.start(" and ".join(demands[:2]))
        board.implies(f"2*b {above} 0", "The first two.")
        board.start(" and ".join(demands[2:]))
        board.implies(f"2*b {below} 0", "The last two.")
        board.refute(
            f"No bias has both `2*b {above} 0` and `2*b {below} 0`. The four inequalities "
            "contradict each other, so no line separates the two classes."
        )

    board.heading("A network that does it")
    board.let(NETWORK)
    for corner, label in LABELS.items():
        either, both = max(corner), min(corner)
        board.start(f"x = {corner}")
        board.implies(f"(h1, h2, y_hat) = {either, both, label}", "The output is the label.")
    board.conclude("y_hat", RESULT)
    board.add(corners(LABELS))


def example(board: Worksheet) -> None:
    board.let(NETWORK)
    for unit in ("h1", "h2", "y_hat"):
        board.work(unit)
    board.conclude()
    board.say_which(
        {
            "abs(x1) != 1 or abs(x2) != 1": "This point is not a corner, so XOR gives it no label.",
            "x1 = x2": "The inputs agree, so XOR is $-1$ too.",
            "x1 != x2": "The inputs differ, so XOR is $+1$ too.",
        }
    )
