"""Contradictions that show when each monomial is taken as an unknown (Fourier-Motzkin)."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from typing import Any

from flint import fmpq

from derive.checking.ring import Ring
from derive.checking.signs import Constraint
from derive.checking.terms import NEGATIVE, NONZERO, POSITIVE, ZERO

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
        sides = {POSITIVE: row, NEGATIVE: {monomial: -c for monomial, c in row.items()}}
        if signs == NONZERO:
            unequal.append([(side, True) for side in sides.values()])
        else:
            rows += [(sides[s], not signs & ZERO) for s in sides if not signs & (NONZERO - s)]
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
        counts: dict[Monomial, list[int]] = {}
        for terms, strict in rows:
            unknowns = [monomial for monomial in terms if monomial]
            if not unknowns and (terms.get((), 0) < 0 or (strict and terms.get((), 0) == 0)):
                return True
            for monomial in unknowns:
                counts.setdefault(monomial, [0, 0])[terms[monomial] > 0] += 1
        if not counts:
            break
        chosen = min(counts, key=lambda m: (_is_whole(m, ring), counts[m][0] * counts[m][1]))
        ring.budget.spend(5 * counts[chosen][0] * counts[chosen][1])
        rows = list(_without(chosen, rows))
    return False


def _without(unknown: Monomial, rows: list[Row]) -> Iterator[Row]:
    yield from (row for row in rows if unknown not in row[0] and any(row[0]))
    lower = [row for row in rows if row[0].get(unknown, 0) > 0]
    upper = [row for row in rows if row[0].get(unknown, 0) < 0]
    for (a, a_strict), (b, b_strict) in product(lower, upper):
        mixed = {m: a.get(m, 0) / a[unknown] - b.get(m, 0) / b[unknown] for m in a | b}
        yield {monomial: c for monomial, c in mixed.items() if c != 0}, a_strict or b_strict
