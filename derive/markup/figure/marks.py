"""What a figure shows. Labels and captions are Markdown with LaTeX mathematics."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Shape = Literal["dot", "ring", "plus", "minus", "cross", "square"]

# Blue, red, green, orange, purple and grey, as `colour` 0 to 5.
PALETTE = ("1F63B0", "C8372D", "1E8449", "D98200", "7D4BA8", "6B7280")


@dataclass(frozen=True)
class Curve:
    """A point that is not finite leaves a gap."""

    points: Sequence[Point]
    label: str = ""
    colour: int = 0
    dashed: bool = False


@dataclass(frozen=True)
class Points:
    points: Sequence[Point]
    label: str = ""
    colour: int = 0
    shape: Shape = "dot"


@dataclass(frozen=True)
class Segment:
    start: Point
    end: Point
    label: str = ""
    colour: int = 0
    dashed: bool = False
    arrow: bool = False


@dataclass(frozen=True)
class Boundary:
    """The line w·x + b = 0. `shade` tints the side where that is positive."""

    w: Point
    b: float
    label: str = ""
    colour: int = 0
    dashed: bool = False
    shade: bool = False


@dataclass(frozen=True)
class Region:
    corners: Sequence[Point]
    label: str = ""
    colour: int = 0


@dataclass(frozen=True)
class Label:
    """`side` is above, below, left or right of the point, or two of them, as "above left"."""

    at: Point
    text: str
    side: str = "above"


Mark = Curve | Points | Segment | Boundary | Region | Label


@dataclass(frozen=True)
class Figure:
    """A range that is left out fits the marks. `equal` gives both axes one scale."""

    marks: Sequence[Mark]
    caption: str = ""
    x_label: str = ""
    y_label: str = ""
    x_range: Point | None = None
    y_range: Point | None = None
    equal: bool = False


@dataclass(frozen=True)
class Bars:
    """Horizontal bars. A value that is not finite gets no bar."""

    labels: Sequence[str]
    values: Sequence[float]
    caption: str = ""
    value_label: str = ""
    limits: Point | None = None
