"""What several worked examples have to say."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derive.steps import Worksheet

NO_HYPERPLANE = (
    "With `w = 0` there is no hyperplane: the score is `b` at every point, so it is zero "
    "everywhere or nowhere."
)


def need_normal(board: Worksheet) -> None:
    if not board.has("w"):
        board.suppose("Suppose that `w != 0`.")


def side(board: Worksheet) -> None:
    """Say where `x` lies."""
    board.say_which(
        {
            "norm(w) = 0": NO_HYPERPLANE,
            "dot(w, x) + b > 0": "The point lies on the side to which `w` points.",
            "dot(w, x) + b < 0": "The point lies on the side away from `w`.",
            "dot(w, x) + b = 0": "The point lies on the boundary, the hyperplane itself.",
        }
    )


def convention(sign_at_zero: int) -> str:
    return f"`sign(0) = {sign_at_zero}`"
