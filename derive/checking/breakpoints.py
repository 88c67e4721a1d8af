"""Points on and beside every breakpoint and boundary along a line, located with floats."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

import numpy as np

from derive.checking import terms as t
from derive.checking.balls import BITS, Balls, precision
from derive.checking.floats import Array, on_arrays
from derive.checking.goal import Goal
from derive.checking.terms import Budget, Point, Term

_SCALES = np.geomspace(1e-12, 1e15, 163)
# Shifted off round numbers, so that a root there falls between two grid points.
_GRID = np.sort(np.concatenate([-_SCALES, _SCALES, np.linspace(-16, 16, 1001)])) * 1.0000123
_STEPS = np.linspace(0, 1, 33)
_MOST_PER_EDGE = 8
_MOST_EDGES = 40


def edges(goal: Goal) -> list[Term]:
    """The terms at whose zeros a formula changes or a domain ends."""
    found = []
    for term in t.subterms(*goal.terms):
        divides = term.op == "pow" and term.value < 0
        if term.op in ("is", "log", "raise") or divides or t.is_root(term):
            found.append(term.args[0])
        elif term.op in ("floor", "factorial"):  # sin(πu) is zero where u is whole.
            found.append(t.apply("sin", t.mul(t.PI, term.args[0])))
    return list(dict.fromkeys(found))


def along(goal: Goal, base: Point, name: str, budget: Budget) -> Iterator[Point]:
    """Points that differ from `base` in one variable."""
    fixed = {n: on_arrays([t.at(value, base)], {})[0] for n, value in base.items()}
    watched = edges(goal)
    if len(watched) > _MOST_EDGES:
        raise t.Exhausted
    budget.spend(20 * _size(*watched))
    found: list[float] = []
    for edge, values in zip(watched, on_arrays(watched, {**fixed, name: _GRID}), strict=True):
        low, high = _brackets(values)
        if len(low):
            budget.spend(100 * _size(edge))
            found += _closed_in(edge, fixed, name, low, high)
    roots = sorted({float(f"{root:.13g}") for root in found})
    for root in sorted(roots, key=abs):
        yield from ({**base, name: value} for value in _near(root, goal.variables[name].integer))
    if not goal.variables[name].integer:
        yield from ({**base, name: _rational((a + b) / 2, (b - a) / 4)} for a, b in pairwise(roots))


def crossings(goal: Goal, name: str, budget: Budget) -> Iterator[Point]:
    """Zeros with no closed form, such as the third of 2^x - x^2, for a goal in one variable.

    Each is certain: the edge is continuous on a tiny interval, and changes sign across it.
    """
    for edge in edges(goal):
        if t.uses([edge], "if", "floor", "series", "gcd"):
            continue
        budget.spend(120 * _size(edge))
        low, high = _brackets(on_arrays([edge], {name: _GRID})[0])
        for root in _closed_in(edge, {}, name, low, high) if len(low) else ():
            ends = [t.from_fraction(Fraction(root * (1 + side * 1e-13))) for side in (-1, 1)]
            if _changes_sign(edge, name, ends, budget):
                yield {name: Term("crossing", (), (edge, ends[0].value, ends[1].value))}


def _changes_sign(edge: Term, name: str, ends: list[Term], budget: Budget) -> bool:
    between = Term("crossing", (), (t.UNDEFINED, ends[0].value, ends[1].value))
    with precision(BITS):
        try:
            a, b, _ = (Balls({name: x}, budget).value(edge) for x in (*ends, between))
        except (t.Unsure, t.Undefined):
            return False
        return bool(a * b < 0)


def _size(*terms: Term) -> int:
    return sum(1 for _ in t.subterms(*terms))


def _brackets(values: Array) -> tuple[Array, Array]:
    """Where the values change sign or dip toward zero, nearest the origin first."""
    size = np.abs(values)
    crossing = np.flatnonzero(np.sign(values[:-1]) * np.sign(values[1:]) < 0)
    dip = np.flatnonzero((size[1:-1] < size[:-2] * (1 - 1e-9)) & (size[1:-1] <= size[2:]))
    dip = dip[~np.isin(dip, crossing) & ~np.isin(dip + 1, crossing)]
    low = _GRID[np.concatenate([crossing, dip])]
    high = _GRID[np.concatenate([crossing + 1, dip + 2])]
    nearest = np.argsort(np.abs(low), kind="stable")[:_MOST_PER_EDGE]
    return low[nearest], high[nearest]


def _closed_in(
    edge: Term, fixed: dict[str, Array], name: str, low: Array, high: Array
) -> list[float]:
    """The place in each bracket where the edge is nearest zero."""
    rows = np.arange(len(low))
    for _ in range(12):
        grid = low[:, None] + (high - low)[:, None] * _STEPS
        size = np.abs(on_arrays([edge], {**fixed, name: grid})[0])
        best = np.argmin(np.where(np.isnan(size), np.inf, size), axis=1)
        low = grid[rows, np.maximum(best - 1, 0)]
        high = grid[rows, np.minimum(best + 1, len(_STEPS) - 1)]
    return [0.0 if abs(x) < 1e-24 else float(x) for x in (low + high) / 2]


def _rational(value: float, within: float) -> Term:
    """A short fraction near the value."""
    for digits in range(0, 40, 2):
        near = Fraction(value).limit_denominator(10**digits)
        if abs(near - Fraction(value)) <= within:
            break
    return t.from_fraction(near)


def _near(root: float, integer: bool) -> Iterator[Term]:
    """The exact values that a root may be, and some just to each side of it."""
    if integer:
        yield from (t.num(round(root) + step) for step in (0, -1, 1))
        return
    size = abs(root)
    yield _rational(root, size * 1e-11)
    turns = _rational(root / np.pi, size * 1e-7)
    if turns.value.q <= 24 and 0.01 < size < 100:
        yield t.mul(turns, t.PI)
    for step in (1e-3, 1e-9):
        gap = step * (size or 1)
        yield from (_rational(root + side * gap, gap / 2) for side in (-1, 1))
