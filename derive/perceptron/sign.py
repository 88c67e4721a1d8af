"""The slope of the hard threshold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.notation import to_plain
from derive.perceptron.figures import activation
from derive.perceptron.words import convention

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "The derivative of the sign function"
SYMBOLS = {"z": "real"}
RESULT = "0 if z != 0"


def derive(board: Board) -> None:
    at_zero = board.scope.sign_at_zero
    board.say(
        "The sign function is $+1$ for `z > 0` and $-1$ for `z < 0`. Its value at zero is a "
        f"convention; here {convention(at_zero)}."
    )

    board.heading("Away from zero")
    for side, value in (("z > 0", 1), ("z < 0", -1)):
        with board.case(f"Where `{side}`:"):
            board.start("diff(sign(z), z)")
            board.equals(f"diff({value}, z)", "It is constant near `z`.")
            board.equals("0", "A constant has no slope.")
    board.conclude("diff(sign(z), z)", RESULT)

    board.heading("At zero")
    board.say("A derivative at zero would be the limit of the difference quotient on both sides.")
    for side, name, value in (("+", "right", 1), ("-", "left", -1)):
        board.start(f"limit((sign(h) - sign(0))/h, h, 0, {side})")
        board.equals(
            f"limit({value - at_zero}/h, h, 0, {side})", f"On the {name} the sign is ${value:+}$."
        )
        if value == at_zero:
            board.equals("0", "The quotient is zero.")
        else:
            board.equals("oo", "The quotient grows without bound.")
    board.say(
        "One limit is infinite, so there is no derivative at zero. The other convention only "
        "moves the infinite limit to the other side."
    )
    board.add(
        activation(board, "sign(z)", RESULT, "The sign function is flat except for one jump.")
    )

    board.heading("As a distribution")
    board.say(r"A jump adds its height times Dirac's $\delta$ to the distributional derivative.")
    board.state("limit(sign(z), z, 0, +) - limit(sign(z), z, 0, -) = 2", "The height of the jump.")
    board.cite(f"diff(sign(z), z) = {to_plain(board.last)}*dirac(z)", "The jump formula.")


def example(board: Worksheet) -> None:
    board.work("sign(z)")
    if board.knows("z = 0"):
        board.say(
            f"That value is the convention {convention(board.scope.sign_at_zero)}. The function "
            "jumps here, so it has no derivative at zero."
        )
    else:
        board.state("diff(sign(z), z) = 0", "It is constant near `z`.")
        board.conclude()
