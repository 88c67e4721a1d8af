"""Figures as SVG, for web pages and Markdown."""

from collections.abc import Iterator, Sequence
from html import escape
from math import hypot
from typing import NamedTuple

from derive.markup.figure.layout import (
    Drawn,
    Tick,
    bar_colour,
    bar_spans,
    colour_of,
    laid_out,
    offset,
    outline,
    sample,
    shortened,
)
from derive.markup.figure.marks import Bars, Curve, Figure, Label, Point, Points, Region, Segment
from derive.markup.terminal import inline

WIDTH, ROW, LETTER = 640, 24, 7.6


class _Frame(NamedTuple):
    """Where the unit square lies, in pixels."""

    left: float
    top: float
    width: float
    height: float

    def at(self, point: Point) -> Point:
        return self.left + point[0] * self.width, self.top + (1 - point[1]) * self.height


def svg(figure: Figure | Bars) -> str:
    elements, height = _bars(figure) if isinstance(figure, Bars) else _plot(figure)
    description = escape(inline(figure.caption) or "Figure")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height:.0f}" '
        f'viewBox="0 0 {WIDTH} {height:.0f}" role="img" aria-label="{description}" '
        'font-size="14" fill="currentColor">\n' + "\n".join(elements) + "\n</svg>"
    )


def _text(x: float, y: float, plain: str, anchor: str = "middle", size: int = 14) -> str:
    shown = escape("−" + plain[1:] if plain.startswith("-") else plain)
    place = f'x="{x:.1f}" y="{y + size * 0.35:.1f}"'
    return f'<text {place} text-anchor="{anchor}" font-size="{size}">{shown}</text>'


def _path(strokes: Sequence[Sequence[Point]], style: str) -> str:
    moves = ("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in stroke) for stroke in strokes)
    return f'<path d="{"".join(moves)}" {style}/>'


_GREY = 'fill="none" stroke="#888"'


def _x_axis(frame: _Frame, ticks: list[Tick], label: str) -> Iterator[str]:
    for at, text in ticks:
        x, y = frame.at((at, 0))
        yield _path([[(x, y), (x, y + 4)]], _GREY) + _text(x, y + 14, text, size=12)
    x, y = frame.at((0.5, 0))
    yield _text(x, y + 34, inline(label))


def _plot(figure: Figure) -> tuple[list[str], float]:
    layout = laid_out(figure)
    width = min(480, 360 / layout.aspect)
    frame = _Frame((WIDTH - width) / 2, 30, width, width * layout.aspect)
    elements = [_path([[frame.at(p) for p in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]], _GREY)]
    elements += _x_axis(frame, layout.x_ticks, figure.x_label)
    for at, text in layout.y_ticks:
        x, y = frame.at((0, at))
        elements.append(_path([[(x, y), (x - 4, y)]], _GREY) + _text(x - 8, y, text, "end", 12))
    elements.append(_text(frame.left, 14, inline(figure.y_label)))
    elements += (_mark(mark, frame) for mark in layout.marks)
    x, y = frame.left, frame.top + frame.height + 58
    for mark in layout.key:
        label = "" if isinstance(mark, Label) else inline(mark.label)
        size = 56 + LETTER * len(label)
        if x > frame.left and x + size > WIDTH:
            x, y = frame.left, y + ROW
        elements += [
            _mark(sample(mark), _Frame(x, y - 6, 26, 12)),
            _text(x + 32, y, label, "start"),
        ]
        x += size
    return elements, y + (14 if layout.key else -12)


def _mark(mark: Drawn, frame: _Frame) -> str:
    if isinstance(mark, Label):
        (x, y), (across, up) = frame.at(mark.at), offset(mark.side)
        anchor = {-1: "end", 0: "middle", 1: "start"}[across]
        return _text(x + 7 * across, y - 13 * up, inline(mark.text), anchor)
    colour = "#" + colour_of(mark.colour)
    pen = f'stroke="{colour}" stroke-width="{1 if mark.colour < 0 else 2}"'
    match mark:
        case Region(corners):
            return _path([list(map(frame.at, corners))], f'fill="{colour}" opacity=".12"')
        case Points(points):
            size = 4.5 if len(points) < 100 else 2
            centres = list(map(frame.at, points))
            if strokes := outline(mark.shape):
                shapes = [
                    [(x + u * size, y + v * size) for u, v in s]
                    for x, y in centres
                    for s in strokes
                ]
                return _path(shapes, f'fill="none" {pen}')
            circles = (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{size * 0.85}"/>' for x, y in centres)
            fill = colour if mark.shape == "dot" else "#fff"
            return f'<g fill="{fill}" {pen}>{"".join(circles)}</g>'
    ends = mark.points if isinstance(mark, Curve) else (mark.start, mark.end)
    line = list(map(frame.at, ends))
    dashes = ' stroke-dasharray="6 4"' if mark.dashed else ""
    drawn = _path([line], f'fill="none" {pen}{dashes}')
    if isinstance(mark, Segment) and mark.arrow:
        drawn += _path([_arrowhead(*line)], f'fill="{colour}"')
    return drawn


def _arrowhead(start: Point, end: Point) -> list[Point]:
    (x0, y0), (x, y) = start, end
    length = hypot(x - x0, y - y0) or 1
    u, v = (x - x0) / length, (y - y0) / length
    return [
        (x - 10 * u + 4 * v, y - 10 * v - 4 * u),
        (x + 2 * u, y + 2 * v),
        (x - 10 * u - 4 * v, y - 10 * v + 4 * u),
    ]


def _bars(bars: Bars) -> tuple[list[str], float]:
    spans, ticks = bar_spans(bars)
    labels = [inline(shortened(label, 32)) for label in bars.labels]
    left = 20 + LETTER * max(map(len, labels), default=0)
    frame = _Frame(left, 4, WIDTH - left - 60, ROW * len(spans))
    elements = [_path([[frame.at((0, 0)), frame.at((1, 0))]], _GREY)]
    elements += _x_axis(frame, ticks, bars.value_label)
    for row, (label, (start, end, text)) in enumerate(zip(labels, spans, strict=True)):
        x0, x1, y = frame.at((start, 0))[0], frame.at((end, 0))[0], frame.top + ROW * (row + 0.5)
        pen = f'stroke="#{colour_of(bar_colour(text))}" stroke-width="15"'
        elements.append(_path([[(x0, y), (x1, y)]], pen))
        elements.append(_text(left - 8, y, label, "end") + _text(x1 + 5, y, text, "start", 12))
    return elements, frame.height + (50 if bars.value_label else 30)
