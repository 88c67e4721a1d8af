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
    # The continued fraction that both ends share, closed by the least term between theirs.
    wholes = []
    while high is not None and low.floor() + 1 >= high:
        whole = low.floor()
        wholes.append(whole)
        low, high = 1 / (high - whole), (None if low == whole else 1 / (low - whole))
    value = fmpq(low.floor() + 1)
    for whole in reversed(wholes):
        value = whole + 1 / value
    return value


class Cells:
    """Each generator is an axis, at a level. `cuts` and `checks` belong to their last level."""

    def __init__(self, constraints: list[Constraint], ring: Ring) -> None:
        self.ring = ring
        # Whether finding no point proves that there is none.
        self.complete = True
        degrees = [poly.degrees() for poly, _ in constraints]
        used = {g for poly, _ in constraints for g in ring.generators(poly)}

        def position(g: Generator) -> tuple[bool, bool, int, int]:
            """Integers come early, where skipping a cell without one is safe; low degrees last."""
            return not g.constant, not g.integer, -max(d[g.index] for d in degrees), -g.index

        self.order = sorted(used, key=position)
        self.checks: list[list[Constraint]] = [[] for _ in used]
        self.cuts: list[dict[int, Poly]] = [{} for _ in used]
        for poly, signs in constraints:
            self.checks[self.level(poly)].append((poly, signs))
            self.cut(poly)
        # An open set that is not empty has a point off every boundary.
        strict = not any(signs & ZERO for _, signs in constraints)
        self.open = strict and not any(g.integer for g in used)
        # The minimal polynomial of each coordinate chosen so far that is a root.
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
        """Cut the levels beneath wherever a root at this one can appear, vanish or meet another."""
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

    def samples(self, level: int, values: Values) -> list[tuple[Term, Poly | None]]:
        """A value in each cell above the point, the simplest first, with a root's polynomial."""
        roots = self.roots(level, values)
        starts = [None, *(root.high for root, _ in roots)]
        ends = [*(root.low for root, _ in roots), None]
        samples = [(t.num(x), None) for x in map(simplest_between, starts, ends)]
        if not self.open:
            samples += [(root.value, poly) for root, poly in roots]
        return sorted(samples, key=lambda sample: _complexity(sample[0]))

    def point(self, values: Values, level: int = 0, pinned: bool = True) -> Values | None:
        """`pinned`: the coordinates so far are the only ones in their cells."""
        if level == len(self.order):
            return values
        generator = self.order[level]
        for value, poly in self.samples(level, values):
            trial = {**values, generator.index: value}
            self.minimal[generator.index] = poly
            if not all(self.sign(p, trial) & signs for p, signs in self.checks[level]):
                continue
            if generator.integer and not t.is_whole_number(value):
                # Other points of the cell beneath may have an integer above them.
                self.complete = self.complete and pinned
            elif found := self.point(trial, level + 1, pinned and poly is not None):
                return found
        return None


def _complexity(value: Term) -> int:
    return int(value.value.height_bits()) if value.op == "num" else t.MAX_EXACT_BITS


def point_where(constraints: list[Constraint], ring: Ring) -> Values | None:
    cells = Cells(constraints, ring)
    found = cells.point({})
    if found is None and not cells.complete:
        raise Unsure
    return found
