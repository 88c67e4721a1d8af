"""Contradictions that show when each monomial is taken as an unknown (Fourier-Motzkin)."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from typing import Any

from flint import fmpq

from derive.checking.ring import Ring
from derive.checking.signs import Constraint
from derive.checking.terms import NEGATIVE, NONZERO, POSITIVE, ZERO

# Generators' indices with their exponents. The empty one is the constant term's.
Monomial = tuple[tuple[int, int], ...]
# Coefficients of a sum that is at least zero, and whether it is more.
Row = tuple[dict[Monomial, Any], bool]
_MAX_ROWS = 200
_MAX_BRANCHINGS = 2


def contradictory(constraints: list[Constraint], ring: Ring) -> bool:
    rows: list[Row] = []
    unequal: list[list[Row]] = []
    for poly, signs in constraints:
        row = {tuple((g.index, e) for g, e in powers): c for c, powers in ring.monomials(poly)}
        negated = {monomial: -c for monomial, c in row.items()}
        strict = not signs & ZERO
        if signs == NONZERO:
            unequal.append([(row, strict), (negated, strict)])
        if not signs & NEGATIVE:
            rows.append((row, strict))
        if not signs & POSITIVE:
            rows.append((negated, strict))
    # A square is never negative.
    monomials = dict.fromkeys(m for row, _ in rows for m in row if m)
    rows += [({m: fmpq(1)}, False) for m in monomials if all(e % 2 == 0 for _, e in m)]
    branches = product(*unequal[-_MAX_BRANCHINGS:])
    return all(_eliminated([*rows, *branch], ring) for branch in branches)


def _is_whole(monomial: Monomial, ring: Ring) -> bool:
    return all(ring.by_index[index].integer for index, _ in monomial)


def _tightened(row: Row, ring: Ring) -> Row:
    """Among integers, 2n > 1 is n >= 1."""
    terms, strict = row
    unknowns = {monomial: c for monomial, c in terms.items() if monomial}
    if not unknowns or not all(_is_whole(monomial, ring) for monomial in unknowns):
        return row
    step = abs(reduce(fmpq.gcd, unknowns.values()))
    constant = terms.get((), fmpq(0)) / step
    constant = constant.ceil() - 1 if strict else constant.floor()
    return {**{monomial: c / step for monomial, c in unknowns.items()}, (): fmpq(constant)}, False


def _eliminated(rows: list[Row], ring: Ring) -> bool:
    """Whether eliminating one unknown after another ends in a false statement."""
    while len(rows) <= _MAX_ROWS:
        ring.budget.spend(10 * len(rows))
        rows = [_tightened(row, ring) for row in rows]
        if any(map(_is_false, rows)):
            return True
        pairs = _pairs_of_bounds(rows)
        if not pairs:
            break
        # Integers are kept to the last, where they can be tightened.
        chosen = min(pairs, key=lambda monomial: (_is_whole(monomial, ring), pairs[monomial]))
        ring.budget.spend(5 * pairs[chosen])
        rows = list(_without(chosen, rows))
    return False


def _is_false(row: Row) -> bool:
    """Whether the row has no unknown left, and does not hold."""
    terms, strict = row
    constant = terms.get((), 0)
    return not any(terms) and bool(constant <= 0 if strict else constant < 0)


def _pairs_of_bounds(rows: list[Row]) -> dict[Monomial, int]:
    """How many rows it would make to eliminate each unknown."""
    is_lower: dict[Monomial, list[bool]] = {}
    for terms, _ in rows:
        for monomial, coefficient in terms.items():
            if monomial:
                is_lower.setdefault(monomial, []).append(coefficient > 0)
    return {m: bounds.count(True) * bounds.count(False) for m, bounds in is_lower.items()}


def _without(unknown: Monomial, rows: list[Row]) -> Iterator[Row]:
    """The rows that lack the unknown, and each of its lower bounds set against each upper."""
    yield from (row for row in rows if unknown not in row[0] and any(row[0]))
    lower = [row for row in rows if row[0].get(unknown, 0) > 0]
    upper = [row for row in rows if row[0].get(unknown, 0) < 0]
    for (a, a_strict), (b, b_strict) in product(lower, upper):
        mixed = {m: a.get(m, 0) / a[unknown] - b.get(m, 0) / b[unknown] for m in a | b}
        yield {monomial: c for monomial, c in mixed.items() if c != 0}, a_strict or b_strict
