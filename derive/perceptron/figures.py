"""The pictures that go with the derivations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import copysign, hypot, nan
from typing import TYPE_CHECKING

from derive.markup import Boundary, Curve, Figure, Label, Mark, Points, Segment
from derive.notation import number, substitute

if TYPE_CHECKING:
    from derive.steps import Board

_REACH = 4
_SAMPLES = 40


def plane(w: Sequence[float], b: float, x: Sequence[float] | None = None) -> Figure:
    """The line with its normal, and the perpendicular to it from `x` or from the origin."""
    length = hypot(*w)
    normal = (w[0] / length, w[1] / length)
    point = (0.0, 0.0) if x is None else (x[0], x[1])
    height = normal[0] * point[0] + normal[1] * point[1] + b / length
    foot = (point[0] - height * normal[0], point[1] - height * normal[1])
    unit = max(abs(height), hypot(*foot) / 2, 1)

    def at(along: float, across: float) -> tuple[float, float]:
        return (
            foot[0] + unit * (across * normal[0] - along * normal[1]),
            foot[1] + unit * (across * normal[1] + along * normal[0]),
        )

    def facing(sense: float) -> str:
        right, up = (copysign(1, sense) * component for component in normal)
        leanings = {"above": up, "below": -up, "right": right, "left": -right}
        return " ".join(side for side, leaning in leanings.items() if leaning > 0.4)

    marks: list[Mark] = [
        Boundary((normal[0], normal[1]), b / length, shade=True),
        Segment(at(0.8, 0), at(0.8, 0.55), colour=2, arrow=True),
        Label(at(0.8, 0.55), r"$\mathbf{w}$", facing(1)),
        Points([point, foot], colour=1),
        Segment(point, foot, colour=1, dashed=True),
    ]
    if x is not None:
        marks.append(Label(point, r"$\mathbf{x}$", facing(height or 1)))
    if x is not None and height:
        marks.append(Label(foot, r"$\mathbf{p}$", facing(-height)))
    middle = at(0.25, height / unit / 3)
    start = "the origin" if x is None else r"$\mathbf{x}$"
    return Figure(
        marks,
        r"The line $\mathbf{w} \cdot \mathbf{x} + b = 0$ and the direction of $\mathbf{w}$"
        + (f", with the perpendicular from {start}." if height else "."),
        "$x_1$",
        "$x_2$",
        (middle[0] - 1.8 * unit, middle[0] + 1.8 * unit),
        (middle[1] - 1.25 * unit, middle[1] + 1.25 * unit),
        equal=True,
    )


def _graph(board: Board, formula: str, label: str, colour: int, dashed: bool = False) -> list[Mark]:
    """A function of `z`. Where it jumps at zero, a dot is its value and a ring is not."""
    from derive.steps.numeric import approximately

    node = board.read(formula)

    def height(z: Fraction) -> float:
        return approximately(substitute(node, {"z": number(z)}), board.scope)

    # Samples crowd towards zero, where activations bend.
    offsets = [
        _REACH * Fraction(i, _SAMPLES) ** 2 or Fraction(1, 10**6) for i in range(_SAMPLES + 1)
    ]
    left = [(float(-z), height(-z)) for z in reversed(offsets)]
    right = [(float(z), height(z)) for z in offsets]
    value = height(Fraction(0))
    holes = [(0.0, y) for _, y in (left[-1], right[0]) if not abs(y - value) < 0.01]
    marks: list[Mark] = [
        Curve([*left, (0, nan if holes else value), *right], label, colour, dashed)
    ]
    if holes:
        marks.append(Points(holes, colour=colour, shape="ring"))
    if len(holes) == 1:
        marks.append(Points([(0, value)], colour=colour))
    return marks


def activation(board: Board, function: str, slope: str, caption: str) -> Figure:
    marks = _graph(board, function, board.prose(f"`{function}`"), 0)
    marks += _graph(board, slope, "its derivative", 1, dashed=True)
    return Figure(marks, caption, "$z$")


def graphs(board: Board, formulas: Sequence[str], caption: str) -> Figure:
    curves = (_graph(board, f, board.prose(f"`{f}`"), i) for i, f in enumerate(formulas))
    return Figure([mark for curve in curves for mark in curve], caption, "$z$")


def corners(labels: Mapping[tuple[int, int], int]) -> Figure:
    marks: list[Mark] = [
        Boundary((1, 1), 1, "$h_1$, OR", 2),
        Boundary((1, 1), -1, "$h_2$, AND", 4, dashed=True),
        Points([corner for corner in labels if labels[corner] > 0], "class $+1$", 0, "plus"),
        Points([corner for corner in labels if labels[corner] < 0], "class $-1$", 1, "minus"),
    ]
    caption = "No one line separates the classes. The band between two lines does."
    return Figure(marks, caption, "$x_1$", "$x_2$", (-2, 2), (-2, 2), equal=True)
