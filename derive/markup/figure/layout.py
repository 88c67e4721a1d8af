"""Laying a figure out. What comes back lies in the unit square, with y upwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, floor, hypot, isfinite, log10

from derive.markup.figure.marks import (
    PALETTE,
    Bars,
    Boundary,
    Curve,
    Figure,
    Label,
    Mark,
    Point,
    Points,
    Region,
    Segment,
)
from derive.markup.prose import escape
from derive.markup.terminal import inline

Drawn = Curve | Points | Segment | Region | Label
Tick = tuple[float, str]
_CORNERS = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
_SLACK = 1e-9


@dataclass(frozen=True)
class Layout:
    """`aspect` is the height over the width. `key` holds the marks that have a label."""

    marks: list[Drawn]
    key: list[Drawn]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    aspect: float


def laid_out(figure: Figure) -> Layout:
    points = [point for mark in figure.marks for point in _points(mark) if _finite(point)]
    left, right = _range(figure.x_range, [x for x, _ in points])
    low, high = _range(figure.y_range, [y for _, y in points])
    aspect = 0.62
    if figure.equal:
        left, right = _widened(left, right, high - low)
        low, high = _widened(low, high, (right - left) / 2)
        aspect = (high - low) / (right - left)

    def placed(point: Point) -> Point:
        return (point[0] - left) / (right - left), (point[1] - low) / (high - low)

    axes = [Boundary(w, 0, colour=-1) for w in ((1, 0), (0, 1))]
    marks: list[Drawn] = []
    key: list[Drawn] = []
    for mark in [*axes, *figure.marks]:
        if isinstance(mark, Boundary):
            (u, v), b = mark.w, mark.b
            across = replace(
                mark, w=(u * (right - left), v * (high - low)), b=b + u * left + v * low
            )
            parts = list(_boundary(across))
        else:
            parts = list(_clipped(mark, [placed(point) for point in _points(mark)]))
        marks += parts
        if not isinstance(mark, Label) and mark.label:
            key.append(
                Curve([], mark.label, mark.colour, mark.dashed)
                if isinstance(mark, Boundary)
                else mark
            )
    order = (Region, Curve, Segment, Points, Label)
    marks.sort(key=lambda mark: order.index(type(mark)))
    return Layout(marks, key, ticks(left, right), ticks(low, high), aspect)


def bar_spans(bars: Bars) -> tuple[list[tuple[float, float, str]], list[Tick]]:
    """Where each bar starts and ends, with its value in words; and the scale."""
    finite = [0.0, *filter(isfinite, bars.values)]
    low, high = bars.limits or (min(finite), max(finite))
    high = high if high > low else low + 1

    def placed(value: float) -> float:
        return min(1, max(0, (value - low) / (high - low))) if isfinite(value) else placed(0)

    spans = [
        (min(placed(0), placed(value)), max(placed(0), placed(value)), _in_words(value))
        for value in bars.values
    ]
    return spans, ticks(low, high)


def bar_colour(value: str) -> int:
    """Red for a negative value, and otherwise blue."""
    return 1 if value.startswith("-") else 0


def _in_words(value: float) -> str:
    if not isfinite(value):
        return "n/a"
    return f"{value:.0f}" if 100 <= abs(value) < 1e9 else f"{value:.3g}"


def ticks(low: float, high: float) -> list[Tick]:
    rough = (high - low) / 7
    unit = 10.0 ** floor(log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    counts = range(ceil(low / step - _SLACK), floor(high / step + _SLACK) + 1)
    return [((n * step - low) / (high - low), f"{n * step:.9g}") for n in counts]


def _points(mark: Mark) -> Sequence[Point]:
    match mark:
        case Curve(points) | Points(points) | Region(points):
            return points
        case Segment(start, end):
            return [start, end]
        case Label(at):
            return [at]
    return []


def _finite(point: Point) -> bool:
    return abs(point[0]) < 1e300 and abs(point[1]) < 1e300


def _range(given: Point | None, values: list[float]) -> Point:
    low, high = given or (min(values, default=-1), max(values, default=1))
    if high - low <= 1e-9 * max(abs(low), abs(high), 1e-200):
        return _widened(low, low, max(2, abs(low) / 5))
    return (low, high) if given else _widened(low, high, (high - low) * 1.2)


def _widened(low: float, high: float, least: float) -> Point:
    spare = max(0, least - (high - low)) / 2
    return low - spare, high + spare


def _inside(point: Point) -> bool:
    return all(-_SLACK <= value <= 1 + _SLACK for value in point)


def _cut(corners: list[Point], w: Point, b: float) -> list[Point]:
    """The part of a polygon where w·x + b is not negative."""
    kept = []
    for p, q in zip(corners, corners[1:] + corners[:1], strict=True):
        here, there = (w[0] * x + w[1] * y + b for x, y in (p, q))
        if here >= 0:
            kept.append(p)
        if (here < 0) != (there < 0):
            share = here / (here - there)
            kept.append((p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])))
    return kept


def _framed(corners: list[Point]) -> list[Point]:
    for w, b in (((1, 0), 0), ((-1, 0), 1), ((0, 1), 0), ((0, -1), 1)):
        corners = _cut(corners, w, b + _SLACK)
    return corners


def _visible(start: Point, end: Point) -> list[Point]:
    """The ends of what shows of a segment, if anything does."""
    if _inside(start) and _inside(end):
        return [start, end]
    seen = _framed([start, end]) if _finite(start) and _finite(end) else []
    seen.sort(key=lambda p: p[0] * (end[0] - start[0]) + p[1] * (end[1] - start[1]))
    return seen[:1] + seen[-1:]


def _boundary(mark: Boundary) -> Iterator[Drawn]:
    size = hypot(*mark.w)
    if not size or not isfinite(size + mark.b):
        return
    u, v, b = mark.w[0] / size, mark.w[1] / size, mark.b / size
    if mark.shade and (corners := _cut(_CORNERS, (u, v), b)):
        yield Region(corners, colour=mark.colour)
    if ends := _visible((-b * u - 2 * v, -b * v + 2 * u), (-b * u + 2 * v, -b * v - 2 * u)):
        yield Curve(ends, mark.label, mark.colour, mark.dashed)


def _clipped(mark: Drawn, points: list[Point]) -> Iterator[Drawn]:
    match mark:
        case Curve():
            runs: list[list[Point]] = []
            for ends in filter(None, (_visible(*pair) for pair in pairwise(points))):
                if runs and runs[-1][-1] == ends[0]:
                    runs[-1].append(ends[1])
                else:
                    runs.append(ends)
            yield from (replace(mark, points=run) for run in runs)
        case Points():
            # Points that would print on top of one another are drawn once.
            distinct = {
                (round(x * 150), round(y * 150)): (x, y) for x, y in filter(_inside, points)
            }
            yield replace(mark, points=list(distinct.values()))
        case Segment() if ends := _visible(*points):
            yield replace(mark, start=ends[0], end=ends[1], arrow=mark.arrow and ends[0] != ends[1])
        case Region() if corners := _framed(list(filter(_finite, points))):
            yield replace(mark, corners=corners)
        case Label() if _inside(points[0]):
            yield replace(mark, at=points[0])


def outline(shape: str) -> list[list[Point]]:
    """The strokes of a point's shape, at radius 1. The round shapes have none."""
    return {
        "plus": [[(-1.3, 0.0), (1.3, 0.0)], [(0.0, -1.3), (0.0, 1.3)]],
        "minus": [[(-1.3, 0.0), (1.3, 0.0)]],
        "cross": [[(-1.0, -1.0), (1.0, 1.0)], [(-1.0, 1.0), (1.0, -1.0)]],
        "square": [[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]],
    }.get(shape, [])


def colour_of(index: int) -> str:
    """The axes are colour -1."""
    return "B8BCC4" if index < 0 else PALETTE[index % len(PALETTE)]


def offset(side: str) -> tuple[int, int]:
    return ("right" in side) - ("left" in side), ("above" in side) - ("below" in side)


def sample(mark: Drawn) -> Drawn:
    """The mark as its key shows it."""
    match mark:
        case Curve():
            return replace(mark, points=[(0, 0.5), (1, 0.5)])
        case Segment():
            return replace(mark, start=(0, 0.5), end=(1, 0.5))
        case Points():
            return replace(mark, points=[(0.5, 0.5)])
        case Region():
            return replace(mark, corners=_CORNERS)
    return mark


def shortened(label: str, most: int) -> str:
    """A label of at most `most` characters. A long one keeps both its ends."""
    plain = inline(label)
    half = max(1, (most - 3) // 2)
    return label if len(plain) <= most else escape(f"{plain[:half]}...{plain[-half:]}")
