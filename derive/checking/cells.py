"""A point where polynomials have given signs, or the proof that there is none.

This is cylindrical algebraic decomposition with McCallum's projection: the roots of the projected
polynomials cut each axis into cells on which no sign changes, and one point stands for each cell.
"""

from itertools import combinations, pairwise
from typing import Any

from flint import fmpq

from derive.checking import terms as t
from derive.checking.algebraic import Root, constant_sign, isolated
from derive.checking.ring import Generator, Poly, Ring
from derive.checking.signs import Constraint
from derive.checking.terms import ZERO, Term, Unsure

Values = dict[int, Term]
_MAX_DEGREE = 120


def simplest_between(low: Any, high: Any) -> Any:
    """The rational with the least denominator in an open interval. None is unbounded."""
    if (low is None or low < 0) and (high is None or high > 0):
        return fmpq(0)
    if low is None or low < 0:
        return -simplest_between(-high, None if low is None else -low)
    wholes = []
    while high is not None and low.floor() + 1 >= high:
        wholes.append(whole := low.floor())
        low, high = 1 / (high - whole), None if low == whole else 1 / (low - whole)
    value = fmpq(low.floor() + 1)
    for whole in reversed(wholes):
        value = whole + 1 / value
    return value


class Cells:
    def __init__(self, constraints: list[Constraint], ring: Ring) -> None:
        self.ring = ring
        self.complete = True
        degrees = [poly.degrees() for poly, _ in constraints]
        used = {g for poly, _ in constraints for g in ring.generators(poly)}
        # Integers come first, where skipping a cell without one is safe; low degrees come last.
        self.order = sorted(
            used,
            key=lambda g: (
                not g.constant,
                not g.integer,
                -max(d[g.index] for d in degrees),
                -g.index,
            ),
        )
        self.checks: list[list[Constraint]] = [[] for _ in used]
        self.cuts: list[dict[int, Poly]] = [{} for _ in used]
        for poly, signs in constraints:
            self.checks[self.level(poly)].append((poly, signs))
            self.cut(poly)
        # An open set that is not empty has a point off every boundary.
        self.open = not any(signs & ZERO for _, signs in constraints) and not any(
            g.integer for g in used
        )
        self.minimal: dict[int, Poly] = {}
        for level in reversed(range(1, len(used))):
            self.project(level)

    def level(self, poly: Poly) -> int:
        return max(map(self.order.index, self.ring.generators(poly)))

    def cut(self, poly: Poly) -> None:
        if poly.total_degree() > _MAX_DEGREE:
            raise Unsure
        for factor, _ in self.ring.factors(poly)[1]:
            if not self.ring.can_factor(factor):
                raise Unsure
            self.cuts[self.level(factor)][self.ring.tag(factor)] = factor

    def resultant(self, a: Poly, b: Poly, generator: Generator) -> Poly:
        m, n = (int(poly.degrees()[generator.index]) for poly in (a, b))
        if min(m, n) <= 0:
            return a
        others = len(self.ring.generators(a * b)) - 1
        spread = int(a.total_degree() * b.total_degree()) ** min(others, 3)
        bits = max(c.height_bits() for c in [*a.coeffs(), *b.coeffs()])
        self.ring.budget.spend(
            30 + len(a) * len(b) * m * n * (1 + spread // 20) * (1 + bits // 200)
        )
        return a.resultant(b, generator.index)

    def project(self, level: int) -> None:
        generator, polys = self.order[level], list(self.cuts[level].values())
        for poly in polys:
            groups = self.ring.grouped(poly, [generator])
            for _, coefficient in sorted(groups, key=lambda group: -group[0].total_degree()):
                if coefficient.is_constant():
                    break
                self.cut(coefficient)
            if poly.degrees()[generator.index] > 1:
                self.cut(self.resultant(poly, poly.derivative(generator.index), generator))
        for a, b in combinations(polys, 2):
            self.cut(self.resultant(a, b, generator))

    def fixed(self, poly: Poly, values: Values) -> Poly:
        """The polynomial with the point's rational coordinates put in."""
        self.ring.budget.spend(10 + len(poly))
        rationals = {index: value.value for index, value in values.items() if value.op == "num"}
        return poly.subs(rationals) if rationals else poly

    def sign(self, poly: Poly, values: Values) -> int:
        poly = self.fixed(poly, values)
        for generator in self.ring.generators(poly):
            poly %= self.minimal[generator.index]
        if poly.is_constant():
            return t.sign_of(poly.leading_coefficient())
        return constant_sign(self.ring.term(poly, values), self.ring.budget)

    def roots(self, level: int, values: Values) -> list[tuple[Root, Poly]]:
        """Every root above the point, and perhaps some of its conjugates', with its polynomial."""
        generator, found = self.order[level], dict[int, Poly]()
        for cut in self.cuts[level].values():
            poly = self.fixed(cut, values)
            irrational = [g for g in self.ring.generators(poly) if g is not generator]
            for other in irrational:
                poly = self.resultant(poly, self.minimal[other.index], other)
            if poly.is_zero() and (irrational or level < len(self.order) - 1):
                self.complete = self.complete and self.open
            if poly.total_degree() > _MAX_DEGREE:
                raise Unsure
            found |= {self.ring.tag(factor): factor for factor, _ in self.ring.factors(poly)[1]}
        roots = [
            (root, poly) for poly in found.values() for root in isolated(poly, self.ring.budget)
        ]
        roots.sort(key=lambda pair: pair[0].low)
        if any(a.high >= b.low for (a, _), (b, _) in pairwise(roots)):
            raise Unsure
        return roots

    def point(self, values: Values, level: int = 0, pinned: bool = True) -> Values | None:
        """`pinned`: the coordinates so far are the only ones in their cells."""
        if level == len(self.order):
            return values
        generator, roots = self.order[level], self.roots(level, values)
        edges = [None, *(edge for root, _ in roots for edge in (root.low, root.high)), None]
        samples = [
            (t.num(simplest_between(*edges[i : i + 2])), None) for i in range(0, len(edges), 2)
        ]
        samples += [(root.value, poly) for root, poly in roots if not self.open]
        samples.sort(
            key=lambda s: s[0].value.height_bits() if s[0].op == "num" else t.MAX_EXACT_BITS
        )
        for value, poly in samples:
            trial = {**values, generator.index: value}
            self.minimal[generator.index] = poly
            if not all(self.sign(p, trial) & signs for p, signs in self.checks[level]):
                continue
            if generator.integer and (value.op != "num" or value.value.q > 1):
                # Other points of the cell beneath may have an integer above them.
                self.complete = self.complete and pinned
            elif found := self.point(trial, level + 1, pinned and poly is not None):
                return found
        return None


def point_where(constraints: list[Constraint], ring: Ring) -> Values | None:
    cells = Cells(constraints, ring)
    found = cells.point({})
    if found is None and not cells.complete:
        raise Unsure
    return found
