"""What a value's sign turns on: its factors, with strictly monotone wrappers stripped."""

from abc import ABC
from dataclasses import dataclass
from functools import reduce
from math import lcm

from flint import fmpq

from derive.checking import terms as t
from derive.checking.algebraic import constant_sign
from derive.checking.angles import Angles
from derive.checking.balls import BITS, Balls, precision
from derive.checking.counting import Counting
from derive.checking.locating import located
from derive.checking.ring import UNKNOWNS, Generator, Poly, Quotient, scaled
from derive.checking.terms import ANY, NEGATIVE, POSITIVE, ZERO, Unsure, mirrored

Constraint = tuple[Poly, int]
_MAX_UNWRAPPING = 6


def product_signs(a: int, b: int) -> int:
    """The signs that a product can have, given those of its two factors."""
    signs = a & ZERO
    if a & POSITIVE:
        signs |= b
    if a & NEGATIVE:
        signs |= mirrored(b)
    return signs


def power_signs(signs: int, exponent: int) -> int:
    if exponent % 2 == 0 and signs & NEGATIVE:
        return (signs - NEGATIVE) | POSITIVE
    return signs


@dataclass(slots=True)
class Factor:
    """A polynomial whose sign is still open. `key` is its tag in the ring."""

    key: int
    poly: Poly
    exponent: int
    signs: int


class Signs(Angles, Counting, ABC):
    facts: dict[int, Constraint]
    unwrapping = 0

    def sign_factors(self, value: Quotient) -> tuple[int, list[Factor]]:
        """The sign that is settled, and the factors on which the rest depends."""
        top = self.ring.reduced(value[0])
        if self.is_plainly_positive(top) and self.is_plainly_positive(value[1]):
            return POSITIVE, []
        if top.is_zero() or self.vanishes(top):
            return ZERO, []
        unit, pieces = self.factored((top, value[1]))
        settled, found = t.sign_of(unit), dict[int, Factor]()
        for poly, exponent in pieces:
            sign, factors = self.unwrapped(poly)
            settled = product_signs(settled, power_signs(sign, exponent))
            for factor in factors:
                merged = found.setdefault(
                    factor.key, Factor(factor.key, factor.poly, 0, factor.signs)
                )
                merged.exponent += factor.exponent * exponent
                merged.signs &= factor.signs & (t.NONZERO if exponent < 0 else ANY)
        return settled, list(found.values())

    def is_plainly_positive(self, poly: Poly) -> bool:
        """A quick way past the commonest denominators, such as 1 + exp(-z)."""
        if not poly or min(poly.coeffs()) < 0:
            return False
        return all(g.signs == POSITIVE for g in self.ring.generators(poly))

    def vanishes(self, poly: Poly) -> bool:
        """Whether it is zero by an equation of this case, or by algebra among its constants."""
        ring = self.ring
        for fact, signs in self.facts.values():
            if signs == ZERO and poly.total_degree() < 40:
                ring.budget.spend(len(poly) * len(fact) * int(poly.total_degree()))
                if (poly % fact).is_zero():
                    return True
        used = ring.generators(poly) if ring.related else []
        varying = [g for g in used if not g.constant]
        # Only constants nested in one another, such as √(3 + 2√2), can hide a zero from the ring.
        tangled = [g for g in used if g.constant and g.kind not in ("pi", "exp")]
        if not varying or all(g.argument and g.argument[0].is_constant() for g in tangled):
            return False
        try:
            groups = ring.grouped(poly, varying)
            return all(self.constant_sign(coefficient) == ZERO for _, coefficient in groups)
        except Unsure:
            return False

    def constant_sign(self, poly: Poly) -> int:
        if poly.is_constant():
            return t.sign_of(poly.leading_coefficient())
        return constant_sign(self.ring.term(poly), self.ring.budget)

    def unwrapped(self, poly: Poly) -> tuple[int, list[Factor]]:
        """`sign_factors` for one irreducible factor."""
        used = self.ring.generators(poly)
        varying = [g for g in used if not g.constant]
        if not varying:
            return self.exact_sign(poly, used), []
        if (gap := self.between_integers(poly, varying)) is not None:
            return self.sign_factors(gap)
        key = self.ring.tag(poly)
        signs = self.facts[key][1] if key in self.facts else self.evident_signs(poly)
        if signs in (NEGATIVE, ZERO, POSITIVE):
            return signs, []
        wrapped = any(g.kind not in UNKNOWNS for g in varying)
        if wrapped and self.unwrapping < _MAX_UNWRAPPING:
            self.unwrapping += 1
            try:
                if inner := self.same_sign(poly, varying):
                    return self.sign_factors(inner)
            finally:
                self.unwrapping -= 1
        return POSITIVE, [Factor(key, poly, 1, signs)]

    def between_integers(self, poly: Poly, varying: list[Generator]) -> Quotient | None:
        """For a whole n, n - log(1000)/log(2) has the sign of n - 9.5."""
        n, ring = varying[0], self.ring
        is_linear = n.integer and len(varying) == 1 and poly.degrees()[n.index] == 1
        if not is_linear or ring.generators(poly) == [n]:
            return None
        slope = poly.derivative(n.index)
        root = ring.meaning((slope * n.poly - poly, slope))
        try:
            with precision(BITS):
                below = Balls({}, ring.budget).value(t.apply("floor", root))
            whole = constant_sign(t.sub(root, t.num(below)), ring.budget) == ZERO
        except (Unsure, t.Undefined):
            return None
        return slope * (2 * (n.poly - below) - (0 if whole else 1)), ring.one

    def exact_sign(self, poly: Poly, used: list[Generator]) -> int:
        """The sign of an irreducible polynomial in constants."""
        if len(poly) == 1 and used[0].signs == POSITIVE:
            return POSITIVE
        try:
            return self.constant_sign(poly)
        except Unsure:
            # It may be too small to see, and logarithms and arctangents may cancel.
            kinds = {g.kind for g in used}
            if poly.total_degree() > 1 or not (kinds == {"log"} or kinds <= {"atan", "pi"}):
                raise
        whole = poly / reduce(fmpq.gcd, poly.coeffs()), self.ring.one
        if kinds == {"log"}:  # u has the sign of exp(u) - 1.
            top, bottom = self.exp(whole)
            return self.sign_factors((top - bottom, bottom))[0]
        # An angle between -1 and 1 whose sine is zero is zero.
        small = self.constant_sign(whole[0] ** 2 - 1) == NEGATIVE
        if small and self.sign_factors(self.turned(whole)[1])[0] == ZERO:
            return ZERO
        raise Unsure

    def generator_signs(self, generator: Generator) -> int:
        if generator.constant and generator.signs != POSITIVE:
            return self.constant_sign(generator.poly)
        if generator.kind == "root" and generator.argument and not generator.constant:
            radicand = generator.argument[0]
            fact = self.facts.get(self.ring.tag(radicand / radicand.leading_coefficient()))
            if not (fact[1] if fact else self.evident_signs(radicand)) & ZERO:
                return POSITIVE
        fact = self.facts.get(self.ring.tag(generator.poly))
        return fact[1] if fact else generator.signs

    def evident_signs(self, poly: Poly) -> int:
        """The signs that a sum can have, going by those of its terms."""
        seen, strict = 0, False
        for coefficient, powers in self.ring.monomials(poly):
            signs = t.sign_of(coefficient)
            for generator, exponent in powers:
                signs = product_signs(signs, power_signs(self.generator_signs(generator), exponent))
            seen |= signs
            strict = strict or not signs & ZERO
            if seen & t.NONZERO == t.NONZERO:
                return signs if len(poly) == 1 else ANY
        return seen & t.NONZERO if strict else seen

    def same_sign(self, poly: Poly, varying: list[Generator]) -> Quotient | None:
        """A value with the same sign everywhere, and with one wrapper fewer."""
        ring = self.ring
        if root := self.lone((poly, ring.one), "root"):
            return root.argument  # type: ignore[no-any-return]
        kinds = {g.kind for g in varying}
        if kinds == {"exp"} and len(groups := ring.grouped(poly, varying)) == 2:
            return self.without_exponentials(groups)
        if kinds == {"exp"} or kinds <= {"cos", "sin"}:
            return located(self, poly, varying)
        if "exp" in kinds and (height := self.above_tangent(poly, varying)):
            return height
        if "root" in kinds and (bare := self.without_roots(poly, varying)) is not None:
            return bare, ring.one
        if "log" in kinds or "atan" in kinds:
            return self.inverted(poly, varying, "log" if "log" in kinds else "atan")
        return None

    def without_exponentials(self, groups: list[tuple[Poly, Poly]]) -> Quotient | None:
        """For positive a and negative b, a + b has the sign of log|a/b|."""
        a, b = (monomial * coefficient for monomial, coefficient in groups)
        first, second = (self.constant_sign(coefficient) for _, coefficient in groups)
        if ZERO in (first, second):
            return None
        size = self.log_size((a, b)) if first != second else self.ring.constant(1)
        return size if first == POSITIVE else scaled(size, -1)

    def above_tangent(self, poly: Poly, varying: list[Generator]) -> Quotient | None:
        """exp(u) - m·u - c is convex, and least at u = log(m): it may touch zero, or miss it."""
        ring, exponential = self.ring, next(g for g in varying if g.kind == "exp")
        u, bottom = exponential.argument or (ring.zero, ring.zero)
        (power, scale), *others = (
            g for g in ring.grouped(poly, [exponential]) if not g[0].is_one()
        )
        if others or not bottom.is_one() or not scale.is_constant():
            return None
        u, line = u * power.total_degree(), power - poly / scale
        slope, intercept = divmod(line, u)
        if not all(g.constant for part in (slope, intercept) for g in ring.generators(part)):
            return None
        if self.constant_sign(slope) != POSITIVE:
            return None
        lowest_at = self.log_size((slope, ring.one))
        least = ring.difference(
            (slope - intercept, ring.one), ring.product((slope, ring.one), lowest_at)
        )
        sign = self.sign_factors(least)[0]
        if sign == NEGATIVE:
            return None
        gap = ring.difference((u, ring.one), lowest_at) if sign == ZERO else ring.constant(1)
        return ring.product(ring.power(gap, 2), (scale, ring.one))

    def inverted(self, poly: Poly, varying: list[Generator], kind: str) -> Quotient | None:
        """For a constant c and an increasing f, c·f(u) + r has the sign of c·(u - f⁻¹(-r/c))."""
        ring = self.ring
        wrappers = [g for g in varying if g.kind == kind]
        groups = ring.grouped(poly, wrappers)
        slopes = [c for monomial, c in groups if not monomial.is_one()]
        scale, rest = slopes[0], sum((c for m, c in groups if m.is_one()), ring.zero)
        linear = all(monomial.total_degree() <= 1 for monomial, _ in groups)
        alike = all(
            c * scale.leading_coefficient() == scale * c.leading_coefficient() for c in slopes
        )
        if not (linear and alike and all(g.constant for g in ring.generators(scale))):
            return None
        if kind == "log":
            threshold = self.exp((-rest, scale))
            gap = ring.difference(self.exp((poly - rest, scale)), threshold)
        elif len(varying) == 1 and wrappers[0].argument:
            gap = self.beyond_angle(wrappers[0].argument, (-rest, scale))
        else:
            return None
        return ring.product(gap, (scale, ring.one))

    def without_roots(self, poly: Poly, varying: list[Generator]) -> Poly | None:
        """For a and b never negative, a - b has the sign of a² - b²."""
        ring = self.ring
        roots = [g for g in varying if g.kind == "root"]
        degree = lcm(*(root.degree for root in roots))
        sides = {POSITIVE: ring.zero, NEGATIVE: ring.zero}
        for monomial, coefficient in ring.grouped(poly, roots):
            signs = self.evident_signs(coefficient) & t.NONZERO
            if signs not in sides or degree > 6:
                return None
            sides[signs] += monomial * coefficient
        a, b = ring.raised(sides[POSITIVE], degree), ring.raised(-sides[NEGATIVE], degree)
        bare = ring.reduced(a - b)
        return None if set(roots) <= set(ring.generators(bare)) else bare

    def beyond_angle(self, slope: Quotient, angle: Quotient) -> Quotient:
        """A value with the sign of atan(slope) - angle."""
        half = self.value(t.PI)[0] / 2
        if not self.decide(((half * angle[1]) ** 2 - angle[0] ** 2, self.ring.one), POSITIVE):
            return scaled(angle, -1)  # No arctangent reaches ±π/2.
        cosine, sine = self.turned(angle)
        return self.ring.difference(slope, (sine[0], cosine[0]))
