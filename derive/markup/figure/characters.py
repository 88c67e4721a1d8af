"""Figures in a terminal. Every mark can be told from the others without colour."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from derive.markup.figure.layout import Drawn, bar_colour, bar_spans, laid_out, offset, shortened
from derive.markup.figure.marks import Bars, Curve, Figure, Label, Point, Points, Region, Segment
from derive.markup.screen import TIE, Screen, cells, filled, padded
from derive.markup.terminal import inline

_COLOURS = (34, 31, 32, 33, 35, 90)
# Each pair is for a terminal with Unicode and one without.
_SHAPES = {"dot": "●@", "ring": "○o", "plus": "++", "minus": "--", "cross": "×x", "square": "■#"}
_SHADE = "·,"
_PENS = ("•*", "∘.", "≈~", "▪=", "⋄%", "::")
_AXES = {
    "x": "┈ ",
    "y": "┊ ",
    "frame": "│|",
    "floor": "─-",
    "corner": "└+",
    "tick": "┤+",
    "mark": "┬+",
}


def drawing(figure: Figure | Bars, screen: Screen) -> list[str]:
    return _bars(figure, screen) if isinstance(figure, Bars) else _Canvas(figure, screen).lines()


class _Canvas:
    def __init__(self, figure: Figure, screen: Screen) -> None:
        self.figure, self.screen, self.layout = figure, screen, laid_out(figure)
        self.margin = max(len(text) for _, text in self.layout.y_ticks) + 3
        # A character is about twice as tall as it is wide.
        self.width = max(8, min(screen.columns - self.margin - 4, 57, int(38 / self.layout.aspect)))
        self.height = max(5, round(self.width * self.layout.aspect / 2) | 1)
        self.grid = [[" "] * self.width for _ in range(self.height)]
        self.pens: dict[tuple[int, bool], str] = {}
        self.taken: set[tuple[int, int]] = set()
        for mark in self.layout.marks:
            self.draw(mark)

    def pick(self, pair: str) -> str:
        return pair[0] if self.screen.unicode else pair[1]

    def glyph(self, mark: Drawn) -> str:
        match mark:
            case Points():
                pair = _SHAPES[mark.shape]
            case Curve() | Segment():
                unused = _PENS[len(self.pens) % len(_PENS)]
                pair = self.pens.setdefault((mark.colour, mark.dashed), unused)
            case Region():
                pair = _SHADE
            case Label():
                return " "
        return self.tinted(self.pick(pair), mark.colour)

    def tinted(self, glyph: str, colour: int) -> str:
        return self.screen.styled(glyph, _COLOURS[colour % len(_COLOURS)])

    def cell(self, point: Point) -> tuple[int, int]:
        return round((1 - point[1]) * (self.height - 1)), round(point[0] * (self.width - 1))

    def along(self, points: Sequence[Point]) -> Iterator[tuple[int, int]]:
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = ceil(max(abs(x1 - x0) * (self.width - 1), abs(y1 - y0) * (self.height - 1), 1))
            for share in (step / steps for step in range(steps + 1)):
                yield self.cell((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))

    def within(self, corners: Sequence[Point]) -> Iterator[tuple[int, int]]:
        """A sparse lattice of the cells that have an odd count of edges to their right."""
        edges = list(pairwise([*corners, corners[0]]))
        for row in range(1, self.height - 1, 2):
            y = 1 - row / (self.height - 1)
            crossings = [
                x0 + (y - y0) * (x1 - x0) / (y1 - y0)
                for (x0, y0), (x1, y1) in edges
                if (y0 > y) != (y1 > y)
            ]
            for column in range(2, self.width - 1, 4):
                if sum(x > column / (self.width - 1) for x in crossings) % 2:
                    yield row, column

    def draw(self, mark: Drawn) -> None:
        match mark:
            case Curve(points) if mark.colour < 0:
                upright = abs(points[0][0] - points[-1][0]) < 0.5
                places, glyph = list(self.along(points)), self.pick(_AXES["y" if upright else "x"])
            case Curve(points):
                places, glyph = list(self.along(points)), self.glyph(mark)
            case Segment(start, end):
                places = list(self.along([start, end]))
                glyph = (
                    self.glyph(mark) if mark.label else self.tinted(_stroke(places), mark.colour)
                )
            case Points(points):
                places, glyph = list(map(self.cell, points)), self.glyph(mark)
                self.taken.update(places)
            case Label():
                self.write(mark)
                return
            case Region(corners):
                places, glyph = list(self.within(corners)), self.glyph(mark)
        for row, column in places:
            self.grid[row][column] = glyph
        if isinstance(mark, Segment) and mark.arrow:
            row, column = places[-1]
            self.grid[row][column] = _arrowhead(places)

    def write(self, label: Label) -> None:
        """A label never hides a point: it is moved a row, or else left out."""
        text = [c for c in inline(label.text, self.screen) if cells(c) == 1]
        (row, column), (across, up) = self.cell(label.at), offset(label.side)
        start = column + {-1: -1 - len(text), 0: -(len(text) // 2), 1: 2}[across]
        start = max(0, min(start, self.width - len(text)))
        for line in (row - up, row - up - 1, row - up + 1, row + 2 * up):
            places = {(line, at) for at in range(start, start + len(text))}
            if 0 <= line < self.height and len(text) <= self.width and not places & self.taken:
                self.grid[line][start : start + len(text)] = text
                self.taken |= places
                return

    def lines(self) -> list[str]:
        figure, screen = self.figure, self.screen
        numbers = {self.cell((0, at))[0]: text for at, text in self.layout.y_ticks}
        lines = []
        if figure.y_label:
            lines.append(" " * (self.margin - 1) + inline(figure.y_label, screen))
        for row, glyphs in enumerate(self.grid):
            edge = self.pick(_AXES["tick" if row in numbers else "frame"])
            lines.append(f"{numbers.get(row, ''):>{self.margin - 1}} {edge}{''.join(glyphs)}")
        floor, scale = [self.pick(_AXES["floor"])] * self.width, ""
        for at, text in self.layout.x_ticks:
            column = self.cell((at, 0))[1]
            if (start := self.margin + 1 + column - len(text) // 2) > len(scale):
                floor[column] = self.pick(_AXES["mark"])
                scale = scale.ljust(start) + text
        lines += [" " * self.margin + self.pick(_AXES["corner"]) + "".join(floor), scale]
        if figure.x_label:
            lines.append(padded(inline(figure.x_label, screen), self.margin + self.width + 1, "r"))
        key = "   ".join(
            f"{self.glyph(mark) * (1 if isinstance(mark, Points) else 3)} "
            f"{inline(mark.label, screen)}".replace(" ", TIE)
            for mark in self.layout.key
            if not isinstance(mark, Label)
        )
        return lines + ["  " + line for line in filled(key, screen.columns - 2) if line]


def _stroke(places: list[tuple[int, int]]) -> str:
    """The character that leans as a run of cells does."""
    down, across = places[-1][0] - places[0][0], places[-1][1] - places[0][1]
    if abs(across) > 5 * abs(down):
        return "-"
    if 2 * abs(across) < abs(down):
        return "|"
    return "\\" if down * across > 0 else "/"


def _arrowhead(places: list[tuple[int, int]]) -> str:
    down, across = places[-1][0] - places[0][0], places[-1][1] - places[0][1]
    if abs(across) > 2 * abs(down):
        return ">" if across > 0 else "<"
    return "v" if down > 0 else "^"


def _bars(bars: Bars, screen: Screen) -> list[str]:
    spans, _ = bar_spans(bars)
    labels = [inline(shortened(label, screen.columns // 3), screen) for label in bars.labels]
    margin = max(map(cells, labels), default=0)
    width = max(4, min(40, screen.columns - margin - 14))
    lines = [" " * (margin + 4) + inline(bars.value_label, screen)] if bars.value_label else []
    for label, (start, end, text) in zip(labels, spans, strict=True):
        first, last = round(start * width), round(end * width)
        bar = screen.styled(screen.shown("█" * (last - first)), _COLOURS[bar_colour(text)])
        lines.append(f"  {padded(label, margin)}  {' ' * first}{bar} {text}")
    return lines
