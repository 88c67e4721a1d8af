"""The rectifier, and its kink."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.perceptron.figures import activation

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "The rectified linear unit"
SYMBOLS = {"z": "real"}
RESULT = "1 if z > 0, 0 if z < 0"


def derive(board: Board) -> None:
    board.recall("The rectifier `relu(z) = max(0, z)` passes a positive score and stops the rest.")

    board.heading("Its derivative")
    for side, piece, slope in (("z > 0", "z", "1"), ("z < 0", "0", "0")):
        with board.case(f"Where `{side}`:"):
            board.start("diff(relu(z), z)")
            board.equals(f"diff({piece}, z)", f"The larger of the two is `{piece}`.")
            board.equals(slope, "The slope of a straight line.")
    board.conclude("diff(relu(z), z)", RESULT)

    board.heading("The kink at zero")
    for side, name, piece, slope in (("+", "right", "h", "1"), ("-", "left", "0", "0")):
        board.start(f"limit((relu(h) - relu(0))/h, h, 0, {side})")
        board.equals(f"limit({piece}/h, h, 0, {side})", f"On the {name} it is ${piece}$.")
        board.equals(slope, "The quotient is constant.")
    board.say(
        "The two slopes differ, so there is no derivative at zero. Training works all the same, "
        "because the slope is not zero wherever the unit is active."
    )

    board.heading("Its range")
    board.state("relu(z) >= 0", "It is the larger of 0 and `z`.")
    board.state("limit(relu(z), z, oo) = oo", "It equals `z` on the right.")
    board.say(r"So its range is $[0, \infty)$: unlike the sigmoid, it has no upper bound.")
    board.add(activation(board, "relu(z)", RESULT, "The slope jumps from 0 to 1 at the kink."))


def example(board: Worksheet) -> None:
    board.work("relu(z)", "max(0, z)", "The definition.")
    if board.knows("z = 0"):
        board.say(
            "This is the kink: the slope is 0 on the left and 1 on the right, so there is no "
            "derivative at zero."
        )
        return
    slope, state = ("1", "active") if board.knows("z > 0") else ("0", "flat")
    board.state(f"diff(relu(z), z) = {slope}", f"The unit is {state} near `z`.")
    board.conclude()
