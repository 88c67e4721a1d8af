"""Powers, roots, exponentials and logarithms in canonical form."""

from abc import ABC
from math import prod
from typing import Any

from flint import fmpq

from derive.checking import terms as t
from derive.checking.canonical import Canonical
from derive.checking.ring import Factored, Poly, Quotient, primes, scaled
from derive.checking.terms import NONNEGATIVE, POSITIVE, ZERO, Unsure

_EXPANDED_UP_TO = 2_000


class Powers(Canonical, ABC):
    def power(self, base: Quotient, exponent: Any) -> Quotient:
        ring = self.ring
        if exponent <= 0:
            self.need(base, t.NONZERO)
        if exponent.q == 1:
            if self.is_cheap_to_expand(base, abs(int(exponent.p))):
                return ring.power(base, int(exponent.p))
        elif exponent.q % 2 == 0:
            self.need(base, NONNEGATIVE)
        unit, factors = self.factored(base)
        if unit == 0:
            return ring.constant(0)
        # An odd power of an odd root keeps the sign of its base.
        signed = exponent.p % 2 == 1 and exponent.q % 2 == 1
        result = ring.constant(-1 if signed and unit < 0 else 1)
        for factor, count in self.with_primes((unit, factors)):
            piece = self.factor_power(factor, count * exponent, signed and count % 2 == 1)
            result = ring.product(result, piece)
        return result

    def is_cheap_to_expand(self, base: Quotient, exponent: int) -> bool:
        costs = (self.ring.expansion_cost(part, exponent) for part in base)
        return exponent < 4 or all(cost < _EXPANDED_UP_TO for cost in costs)

    def with_primes(self, factored: Factored) -> list[tuple[Poly, int]]:
        """The factors, after those of the rational's size."""
        unit, factors = factored
        return [(self.ring.one * prime, count) for prime, count in primes(unit)] + factors

    def factor_power(self, factor: Poly, exponent: Any, signed: bool = False) -> Quotient:
        """|factor|^exponent for an irreducible factor, times its sign if `signed`."""
        base = factor, self.ring.one
        if exponent.q == 1 and (exponent.p % 2 == 1) == signed:
            return self.whole_power(factor, int(exponent.p))
        if exponential := self.lone(base, "exp"):
            return self.exp(scaled(exponential.argument, exponent))
        if root := self.lone(base, "root"):
            return self.root_power(root.argument[0], exponent / root.degree)
        if self.decide(base, NONNEGATIVE):
            return self.root_power(factor, exponent)
        size = self.root_power(-factor, exponent)
        return scaled(size, -1) if signed else size

    def whole_power(self, poly: Poly, exponent: int) -> Quotient:
        """Huge powers stay unexpanded, as powers of a generator that stands for the base."""
        ring, sign = self.ring, 1
        if ring.expansion_cost(poly, abs(exponent)) >= _EXPANDED_UP_TO // min(10, len(poly) ** 4):
            sign = -1 if poly.leading_coefficient() < 0 else 1
            poly = self.generator("whole", (poly * sign, ring.one)).poly
        return ring.power((poly * sign, ring.one), exponent)

    def root_power(self, radicand: Poly, exponent: Any) -> Quotient:
        """A rational power of a polynomial that is not negative."""
        ring, base = self.ring, (radicand, self.ring.one)
        whole = self.whole_power(radicand, int(exponent.trunc()))
        if exponent.q == 1:
            return whole
        grain, count = self.counted("root", base, exponent - exponent.trunc())
        if grain.p != 1:
            raise Unsure
        key = ring.key("root", radicand, ring.one * grain)
        if key not in ring.by_key:
            root = ring.new(key, t.power(ring.term(radicand), t.num(grain)), base)
            root.signs = POSITIVE if radicand.is_constant() else NONNEGATIVE
            ring.relate(root, int(grain.q), radicand)
        return ring.product(whole, ring.power((ring.by_key[key].poly, ring.one), count))

    def raised(self, base: Quotient, exponent: Quotient) -> Quotient:
        """A power whose exponent may vary, as exp(exponent·log|base|) with a sign."""
        ring = self.ring
        exponent = ring.lowest(exponent)
        if exponent[0].is_constant() and exponent[1].is_one():
            return self.power(base, exponent[0].leading_coefficient())
        if self.decide(base, ZERO):
            self.need(exponent, POSITIVE)
            return ring.constant(0)
        size = self.exp(ring.product(exponent, self.log_size(base)))
        return size if self.decide(base, POSITIVE) else ring.product(size, self.parity(exponent))

    def parity(self, exponent: Quotient) -> Quotient:
        """(-1)^exponent."""
        result, rest = self.ring.one, self.ring.constant(0)
        for amount, base in self.ring.parts(exponent):
            if amount.q > 1 or not self.is_whole(base):
                rest = self.ring.sum(rest, scaled(base, amount))
            elif amount.p % 2:
                # A power of an integer is odd just when the integer is.
                odd = prod((g.poly for g in self.ring.generators(base[0])), start=self.ring.one)
                result *= -1 if odd.is_one() else self.parity_generator((odd, self.ring.one))
        if not rest[0].is_zero():
            self.rely_on(self.ring.key("parity", *rest))
            result *= self.parity_generator(rest)
        return result, self.ring.one

    def parity_generator(self, exponent: Quotient) -> Poly:
        generator = self.generator("parity", exponent, t.NONZERO)
        if not generator.degree:
            generator.integer = True
            self.ring.relate(generator, 2, self.ring.one)
        return generator.poly

    def exp(self, argument: Quotient) -> Quotient:
        ring = self.ring
        result = ring.constant(1)
        for amount, base in ring.parts(argument):
            if logarithm := self.lone(base, "log"):
                piece = self.factor_power(logarithm.argument[0], amount)
            else:
                grain, count = self.counted("exp", base, amount)
                generator = self.generator("exp", scaled(base, grain), POSITIVE)
                piece = ring.power((generator.poly, ring.one), count)
            result = ring.product(result, piece)
        return result

    def log(self, argument: Quotient) -> Quotient:
        self.need(argument, t.NONZERO)  # Asked first, since a zero may be a removable hole.
        self.need(argument, POSITIVE)
        return self.log_size(argument)

    def logarithm(self, factor: Poly) -> Quotient:
        """Conjugate surds share a generator: log(2 - √3) is -log(2 + √3)."""
        ring = self.ring
        may_be_conjugate = ring.related and not factor.is_constant()
        for other in ring.by_index.values() if may_be_conjugate else ():
            if other.kind == "log" and other.argument:
                both = ring.reduced(ring.times(factor, other.argument[0]))
                if both and both.is_constant():
                    return ring.difference(self.log_size((both, ring.one)), (other.poly, ring.one))
        return self.generator("log", (factor, ring.one)).poly, ring.one

    def log_size(self, argument: Quotient) -> Quotient:
        """log|argument|, which is the sum over its factors whatever their signs."""
        ring = self.ring
        result = ring.constant(0)
        for factor, count in self.with_primes(self.factored(argument)):
            base = factor, ring.one
            if exponential := self.lone(base, "exp"):
                piece = exponential.argument
            elif root := self.lone(base, "root"):
                share = ring.constant(fmpq(1, root.degree))
                piece = ring.product(self.log_size(root.argument), share)
            else:
                piece = self.logarithm(factor)
            result = ring.sum(result, scaled(piece, count))
        return result
