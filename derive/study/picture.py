"""A question in the plane as a figure: its points, the right boundary and the learner's."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist, hypot, isclose
from typing import NamedTuple

from derive.bank import Variant
from derive.checking import approximate
from derive.errors import InputError
from derive.markup import Boundary, Figure, Label, Mark, Points, Segment, escape
from derive.markup.figure.marks import Point
from derive.notation import (
    SCALAR,
    Node,
    Scope,
    free_names,
    number,
    shape_of,
    substitute,
    to_latex,
    to_plain,
)
from derive.notation.tree import Add, Index, Listing, Name, Negate, Relation
from derive.study.turn import Turn

PLANE = (2,)
_BLUE, _RED, _GREEN, _ORANGE = range(4)
# A relation that is linear at the origin, on each axis and at these is drawn as a line.
_PROBES = ((-7, 3), (5, -11), (-13, -17))
_LARGEST = 1e100


class Line(NamedTuple):
    """w·x + b = 0. If `sided`, it matters which side is positive."""

    w: Point
    b: float
    sided: bool = True

    def score(self, point: Point) -> float:
        return self.w[0] * point[0] + self.w[1] * point[1] + self.b

    def near(self, point: Point, along: float = 0, across: float = 0) -> Point:
        """A place reached from the foot of the point's perpendicular."""
        length = hypot(*self.w)
        u, v = self.w[0] / length, self.w[1] / length
        across -= self.score(point) / length
        return point[0] + across * u - along * v, point[1] + across * v + along * u


class _Labelled(NamedTuple):
    line: Line
    label: str


def picture(turns: Sequence[Turn]) -> Figure | None:
    """For the parts of one question; None unless one of them has a boundary in the plane."""
    lines = {turn: line for turn in turns if (line := _right_line(turn))}
    if not lines:
        return None
    # The part that went wrong has the most to show.
    turn = max(lines, key=lambda turn: (bool(_wrong_line(turn)), lines[turn].sided))
    right = lines[turn]
    variant, wrong = turn.variant, _wrong_line(turn)
    name, side = "the question's boundary", "scores are positive"
    if variant.kind == "find":
        name = "your right boundary" if turn.solved else "one right boundary"
    elif _line_of(variant.expected, variant):
        name, side = "right boundary", "the inequality holds"
    marks = list(_classes(variant, right) if variant.kind == "find" else _named_points(variant))
    points = [point for mark in marks if isinstance(mark, Points) for point in mark.points]
    (x, y), reach = _frame(points or [(0, 0)], right, wrong.line if wrong else right)
    marks.append(Boundary(right.w, right.b, name, _GREEN, shade=right.sided))
    caption = "{} across, {} up.".format(*_axes(variant))
    if right.sided:
        caption += f" Shaded: {side}."
    if wrong:
        theirs, label = wrong
        marks.append(Boundary(theirs.w, theirs.b, label, _ORANGE))
        if theirs.sided:
            tail, head = (theirs.near((x, y), -reach / 2, out) for out in (0, reach / 2))
            marks.append(Segment(tail, head, colour=_ORANGE, arrow=True))
            caption += " Your side has an arrow."
    x_range, y_range = (x - 2 * reach, x + 2 * reach), (y - reach, y + reach)
    return Figure(marks, caption, x_range=x_range, y_range=y_range, equal=True)


def _frame(points: Sequence[Point], right: Line, theirs: Line) -> tuple[Point, float]:
    """The centre and half the height of a view, twice as wide as high, of the points and lines."""

    def around(held: Sequence[Point]) -> tuple[Point, float]:
        xs, ys = zip(*held, strict=True)
        reach = max((max(xs) - min(xs)) / 4, (max(ys) - min(ys)) / 2)
        return ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), 1.2 * reach + 1

    held = [*points, right.near(around(points)[0])]
    centre, reach = around(held)
    # A wild answer is left out of view, rather than shrinking the question to a dot.
    near = dist(theirs.near(centre), centre) < 6 * reach
    return around([*held, theirs.near(centre)]) if near else (centre, reach)


def _right_line(turn: Turn) -> Line | None:
    variant = turn.variant
    if variant.kind == "find":
        return _line_given(variant, turn.tries[-1].text if turn.solved else variant.answer)
    return _line_of(variant.expected, variant) or _line_from(variant.values, variant.scope)


def _wrong_line(turn: Turn) -> _Labelled | None:
    """That of the last wrong try that has one."""
    for text, mark in reversed(turn.tries):
        if not mark and (line := _line_given(turn.variant, text)):
            return _Labelled(line, "yours" if text == turn.tries[-1].text else "your earlier try")
    return None


def _line_given(variant: Variant, text: str) -> Line | None:
    reading = variant.read(text)
    if variant.kind != "find":
        return _line_of(reading.node, variant)
    # With further unknowns, w and b are one unit of a network, and its inputs are not the points.
    if not set(reading.values) <= {"w", "b"}:
        return None
    return _line_from({**variant.values, **reading.values}, variant.scope)


def _line_from(values: Mapping[str, Node], scope: Scope) -> Line | None:
    if "w" not in values or "b" not in values:
        return None
    w, b = _point(values["w"], scope), _real(values["b"], scope)
    return Line(w, b) if w and any(w) and b is not None else None


def _line_of(node: Node | None, variant: Variant) -> Line | None:
    """The line of a linear equation or inequality in the question's two variables."""
    scope = variant.scope
    if not isinstance(node, Relation) or len(node.signs) > 1 or node.signs[0] in ("in", "!="):
        return None
    sign, (left, right) = node.signs[0], node.args
    larger, smaller = (right, left) if "<" in sign else (left, right)
    excess = Add(args=(larger, Negate(args=(smaller,))))

    def at(point: tuple[int, int]) -> float | None:
        values = _placed(point, scope)
        return _real(substitute(excess, values), scope) if values else None

    b, across, up = at((0, 0)), at((1, 0)), at((0, 1))
    if b is None or across is None or up is None or across == up == b:
        return None
    line = Line((across - b, up - b), b, sided=sign != "=")
    linear = all(
        (value := at(probe)) is not None and isclose(value, line.score(probe), abs_tol=1e-9)
        for probe in _PROBES
    )
    return line if linear else None


def _placed(point: tuple[int, int], scope: Scope) -> dict[str, Node]:
    """The symbols' values at a point, if they are two numbers or one vector of two."""
    coordinates = tuple(map(number, point))
    shapes = [domain.shape for domain in scope.symbols.values()]
    if shapes == [SCALAR, SCALAR]:
        return dict(zip(scope.symbols, coordinates, strict=True))
    return dict.fromkeys(scope.symbols, Listing(args=coordinates)) if shapes == [PLANE] else {}


def _axes(variant: Variant) -> tuple[str, str]:
    names = list(variant.scope.symbols) if _line_of(variant.expected, variant) else ["x"]
    letters = [to_latex(Name(name), Scope()) for name in names]
    across, up = letters if len(letters) == 2 else (f"{letters[0]}_1", f"{letters[0]}_2")
    return f"${across}$", f"${up}$"


def _named_points(variant: Variant) -> Iterator[Mark]:
    if not _line_from(variant.values, variant.scope):
        return
    for name, node in variant.values.items():
        if name != "w" and (point := _point(node, variant.scope)):
            yield Points([point], colour=_BLUE)
            yield Label(point, escape(to_plain(node)), "right")


def _classes(variant: Variant, right: Line) -> Iterator[Mark]:
    """The points in a `find` question's conditions, each in the class that the key gives it."""
    conditions = map(variant.formula, variant.spec.such_that)
    points = dict.fromkeys(p for node in conditions for p in _points_in(node, variant.scope))
    positive = [p for p in points if (right.score(p) or variant.scope.sign_at_zero) > 0]
    if positive:
        yield Points(positive, "class $+1$", _BLUE, "plus")
    if negative := [point for point in points if point not in positive]:
        yield Points(negative, "class $-1$", _RED, "ring")


def _points_in(node: Node, scope: Scope) -> Iterator[Point]:
    if point := _point(node, scope):
        yield point
    else:
        for child in node.args:
            yield from _points_in(child, scope)


def _point(node: Node, scope: Scope) -> Point | None:
    if free_names(node) or shape_of(node, scope) != PLANE:
        return None
    x, y = (_real(Index(args=(node, number(axis))), scope) for axis in (1, 2))
    return None if x is None or y is None else (x, y)


def _real(node: Node, scope: Scope) -> float | None:
    try:
        if free_names(node) or shape_of(node, scope) != SCALAR:
            return None
        value = approximate(node, scope)
    except InputError:
        return None
    return value if abs(value) < _LARGEST else None
