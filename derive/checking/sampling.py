"""The points at which a goal is tried. They are the same on every machine and run."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from typing import Any
from zlib import crc32

from flint import arb, fmpq

from derive.checking import terms as t
from derive.checking.algebraic import exactly
from derive.checking.balls import BITS, Balls, precision
from derive.checking.cells import simplest_between
from derive.checking.goal import Goal
from derive.checking.lowering import Lowering
from derive.checking.terms import Budget, Exhausted, Point, Term, Undefined, Unsure
from derive.errors import InputError
from derive.notation import Domain, Node, Scope, to_plain
from derive.notation.errors import excerpt
from derive.notation.shapes import is_infinite
from derive.notation.tree import is_finite_set


def _rationals(text: str) -> list[Any]:
    return [fmpq(word) for word in text.split()]


_SIMPLE = _rationals("0 1 -1 2 -2 1/2 3 -1/2")
_ORDINARY = _rationals("3/7 7/11 5/13 13/17 7/19 19/23 8/29 27/31 17/37 23/41 9/43")
_ORDINARY_WHOLES = _rationals("7 4 5 3 11 6 9 8 13")
_SIZES = _rationals(
    "1/1000003 1/977 3/71 2/7 5/7 9/7 13/7 19/7 24/7 33/7 51/7 88/7 290/7 2011/13 7001/3"
)
_WHOLES = _rationals("0 1 2 3 4 5 6 7 8 9 10 11 12 15 16 17 24 25 30 41 64 101")
# A variable's `wide` values begin with so many simple and ordinary ones.
_SMALL_VALUES = len(_SIMPLE) + len(_ORDINARY)


class Choices:
    """Values of one variable: `simple` to report, `ordinary` to probe, `wide` to search."""

    def __init__(self, domain: Domain) -> None:
        self.low = self.high = None
        ends: list[Term] = []
        if within := domain.within:
            if is_finite_set(within):
                self.simple = self.ordinary = self.wide = list(map(_constant, within.args))
                return
            ends = [_constant(end) for end in within.args if not is_infinite(end)]
            self.low, self.high = (None if is_infinite(end) else _near(end) for end in within.args)
        sizes = _WHOLES if domain.integer else _SIZES
        ordinary = _ORDINARY_WHOLES if domain.integer else _ORDINARY
        wide = [side * size for size in sizes for side in (1, -1)]
        wide += [end + step for end in (self.low, self.high) if end for step in wide]
        simple = [value for value in _SIMPLE if value.q == 1 or not domain.integer]
        if self.low is not None and self.high is not None and self.low < self.high:
            shares = [*_ORDINARY, fmpq(1, 1000003), fmpq(1000002, 1000003)]
            ordinary = [self.low + share * (self.high - self.low) for share in shares]
            simple.append(simplest_between(self.low, self.high))
        elif not self.inside(ordinary):
            ordinary = [self.high - x if self.low is None else self.low + x for x in ordinary]
        self.simple = self.inside(simple, closed=True)
        self.ordinary = self.inside(ordinary) or ends
        self.wide = [*self.simple, *ends, *self.ordinary, *self.inside(wide)]

    def inside(self, values: list[Any], closed: bool = False) -> list[Term]:
        return [
            t.num(value)
            for value in values
            if (self.low is None or value > self.low or (closed and value == self.low))
            and (self.high is None or value < self.high or (closed and value == self.high))
        ]


def _constant(node: Node) -> Term:
    return Lowering(Scope()).term(node)


def _near(end: Node) -> Any:
    """A rational at or next to the end of an interval."""
    try:
        with precision(BITS):
            value = Balls({}, Budget(10_000)).value(_constant(end))
            return exactly(value.mid()) if isinstance(value, arb) else value
    except (Undefined, Unsure, Exhausted):
        shown = excerpt(to_plain(end))
        raise InputError(f"{shown} cannot be the end of an interval. Use a real number.") from None


choices = lru_cache(maxsize=256)(Choices)


def _pools(goal: Goal) -> dict[str, list[Term]]:
    return {name: choices(domain).wide for name, domain in goal.variables.items()}


def probe(goal: Goal, turn: int = 0) -> Point:
    """A point with nothing special about it."""
    point = {}
    for place, (name, domain) in enumerate(goal.variables.items()):
        values = choices(domain).ordinary
        point[name] = values[(place + 3 * turn + place // len(values)) % len(values)]
    return point


def plainest(goal: Goal) -> Iterator[Point]:
    """All variables at their simplest value, and then at their next."""
    pools = _pools(goal)
    for turn in range(2):
        yield {name: pool[turn % len(pool)] for name, pool in pools.items()}


def grid(goal: Goal) -> Iterator[Point]:
    """Small values in every combination. A negative base has powers only at such points."""
    pools = [choices(domain).simple[1:6] for domain in goal.variables.values()]
    for values in islice(product(*pools), 125):
        yield dict(zip(goal.variables, values, strict=True))


def scattered(goal: Goal, count: int) -> Iterator[Point]:
    """Points at many magnitudes, with both signs, across each variable's domain."""
    pools = _pools(goal)
    if len(pools) == 1:
        yield from ({name: value} for name, pool in pools.items() for value in pool)
        return
    for turn in range(count if pools else 1):
        # Every other point keeps to small values, where products and sums balance.
        most = None if turn % 2 else _SMALL_VALUES
        yield {name: _pick(pool[:most], f"{turn} {name}") for name, pool in pools.items()}


def _pick(pool: list[Term], seed: str) -> Term:
    """A checksum is linear, so it is squared: similar seeds must not pick in step."""
    return pool[crc32(seed.encode()) ** 2 // 97 % len(pool)]
