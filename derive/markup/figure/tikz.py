"""Figures as plain TikZ, which compiles several times faster than pgfplots."""

from collections.abc import Callable, Iterator, Sequence

from derive.markup.figure.layout import (
    Drawn,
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

Inline = Callable[[str], str]
_BARS_A_PICTURE = 30
# More than this many points of one kind would exhaust TeX's memory, so they are thinned evenly.
_MOST_POINTS = 1500
_VERTICAL, _HORIZONTAL = {-1: "below", 0: "", 1: "above"}, {-1: "left", 0: "", 1: "right"}


def picture(figure: Figure | Bars, inline: Inline, room: float) -> str:
    """`room` is the width of the line in ems."""
    if isinstance(figure, Bars):
        *earlier, last = list(_bars(figure, inline, room)) or [""]
        key = ""
    else:
        earlier, (last, key) = [], _plot(figure, inline, room)
    below = "".join(f"\\par\\smallskip\n{text}\n" for text in (key, inline(figure.caption)) if text)
    return "\n".join(
        "\\par\\medskip\\noindent\\begin{minipage}{\\linewidth}\\centering\\small\n"
        f"{content}\\end{{minipage}}\\par\\medskip"
        for content in [*earlier, last + below]
    )


def _drawing(x: float, y: float, commands: Sequence[str], options: str = "") -> str:
    body = "".join(f"  {command};\n" for command in commands)
    return (
        f"\\begin{{tikzpicture}}[x={x:.2f}em, y={y:.2f}em{options}]\n{body}\\end{{tikzpicture}}\n"
    )


def _plot(figure: Figure, inline: Inline, room: float) -> tuple[str, str]:
    layout = laid_out(figure)
    width = min(room - 9, 26, 19 / layout.aspect)
    commands = [r"\draw[gray] (0,0) rectangle (1,1)"]
    commands += (_x_tick(*tick) for tick in layout.x_ticks)
    commands += (
        rf"\draw[gray] (0,{at:.4f}) -- ++(-2pt,0) node[left, black] {_number(text)}"
        for at, text in layout.y_ticks
    )
    if figure.x_label:
        commands.append(rf"\node[below=1.4em] at (0.5,0) {{{inline(figure.x_label)}}}")
    if figure.y_label:
        commands.append(rf"\node[above] at (0,1) {{{inline(figure.y_label)}}}")
    commands += (command for mark in layout.marks for command in _mark(mark, inline))
    key = (
        _drawing(1.8, 0.7, list(_mark(sample(mark), inline)), ", baseline=0.1em").strip()
        + "~"
        + inline(mark.label)
        for mark in layout.key
        if not isinstance(mark, Label)
    )
    return _drawing(width, width * layout.aspect, commands), "\\qquad\n".join(key)


def _x_tick(at: float, text: str) -> str:
    return rf"\draw[gray] ({at:.4f},0) -- ++(0,-2pt) node[below, black] {_number(text)}"


def _number(text: str) -> str:
    return rf"{{\scriptsize {text.replace('-', '$-$')}}}"


def _paint(colour: int) -> str:
    red, green, blue = bytes.fromhex(colour_of(colour))
    return f"color={{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _path(points: Sequence[Point]) -> str:
    return " -- ".join(f"({x:.4f},{y:.4f})" for x, y in points)


def _mark(mark: Drawn, inline: Inline) -> Iterator[str]:
    if isinstance(mark, Label):
        across, up = offset(mark.side)
        side = f"{_VERTICAL[up]} {_HORIZONTAL[across]}".strip()
        # An overlay takes no room, so a long label cannot push the figure off the page.
        yield rf"\node[overlay, {side}] at {_path([mark.at])} {{{inline(mark.text)}}}"
        return
    style = _paint(mark.colour)
    if mark.colour >= 0:
        style += ", thick"
    if isinstance(mark, Curve | Segment) and mark.dashed:
        style += ", dashed"
    match mark:
        case Region(corners):
            yield rf"\fill[{style}, opacity=0.12] {_path(corners)} -- cycle"
        case Curve(points):
            yield rf"\draw[{style}] {_path(points)}"
        case Segment(start, end):
            tip = ", -stealth" if mark.arrow else ""
            yield rf"\draw[{style}{tip}] {_path([start, end])}"
        case Points(points):
            size = 2.4 if len(points) < 100 else 1.1
            fill = {"dot": ", fill", "ring": ", fill=white"}.get(mark.shape, "")
            strokes = (
                " -- ".join(f"+({x * size:.1f}pt,{y * size:.1f}pt)" for x, y in stroke)
                for stroke in outline(mark.shape)
            )
            shape = " ".join(strokes) or f"circle ({size * 0.85:.1f}pt)"
            shown = points[:: 1 + len(points) // _MOST_POINTS]
            for start_at in range(0, len(shown), 50):
                each = (f"{_path([point])} {shape}" for point in shown[start_at : start_at + 50])
                yield rf"\draw[{style}{fill}] " + "\n    ".join(each)


def _bars(bars: Bars, inline: Inline, room: float) -> Iterator[str]:
    spans, ticks = bar_spans(bars)
    rows = list(zip(bars.labels, spans, strict=True))
    for first in range(0, len(rows), _BARS_A_PICTURE):
        commands = [r"\draw[gray] (0,0) -- (1,0)", *(_x_tick(*tick) for tick in ticks)]
        upwards = reversed(rows[first : first + _BARS_A_PICTURE])
        for row, (label, (start, end, text)) in enumerate(upwards, 1):
            name = inline(shortened(label, int(room * 0.5)))
            commands += [
                rf"\fill[{_paint(bar_colour(text))}] ({start:.4f},{row - 0.65:.2f}) "
                rf"rectangle ({end:.4f},{row - 0.05:.2f})",
                rf"\node[left] at (0,{row - 0.35:.2f}) {{\strut {name}}}",
                rf"\node[right] at ({end:.4f},{row - 0.35:.2f}) {_number(text)}",
            ]
        if bars.value_label:
            commands.append(rf"\node[below=1.4em] at (0.5,0) {{{inline(bars.value_label)}}}")
        yield _drawing(room * 0.45, 1.4, commands)
