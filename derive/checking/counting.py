"""Floors and factorials in canonical form."""

from abc import ABC

from flint import fmpq, fmpz

from derive.checking import terms as t
from derive.checking.balls import MAX_FACTORIAL
from derive.checking.canonical import Canonical
from derive.checking.ring import Quotient, Restart, scaled
from derive.checking.terms import POSITIVE, Undefined

_MOST_STEPS_DOWN = 50


class Counting(Canonical, ABC):
    def floor(self, argument: Quotient) -> Quotient:
        """Whole parts come outside: floor(n + x + 3/2) is n + 1 + floor(x + 1/2)."""
        ring = self.ring
        whole, rest = ring.zero, ring.constant(0)
        for amount, base in ring.parts(argument):
            taken = amount.floor() if self.is_whole(base) else 0
            whole += base[0] * taken
            rest = ring.sum(rest, scaled(base, amount - taken))
        if rest[0].is_constant() and rest[1].is_constant():
            return whole, ring.one
        generator = self.generator("floor", ring.lowest(rest))
        generator.integer = True
        return ring.sum((whole, ring.one), self.held(generator))

    def factorial(self, argument: Quotient) -> Quotient:
        """Counted down from the highest of its kind, which is defined whenever a lower one is."""
        ring = self.ring
        top, bottom = ring.lowest(argument)
        # The argument is a stem, plus a whole offset: n + 2, say.
        constants = (amount for amount, base in ring.parts(argument) if base[0] == base[1])
        offset = sum(constants, fmpq(0)).floor()
        stem = top - bottom * offset, bottom
        if stem[0].is_zero() and offset <= MAX_FACTORIAL:
            if offset < 0:
                raise Undefined
            return ring.constant(fmpz.fac_ui(int(offset)))
        key = ring.key("factorial", *stem)
        above_poles = self.decide((top + bottom, bottom), POSITIVE)
        if not above_poles:
            self.rely_on(key, offset)
        highest = ring.grains.setdefault(key, offset)
        if abs(highest - offset) > _MOST_STEPS_DOWN:
            highest = offset
        if offset > highest:
            ring.grains[key] = offset
            raise Restart
        tallest = self.generator("factorial", (stem[0] + bottom * highest, bottom), t.NONZERO)
        if above_poles:
            self.decide((tallest.poly, ring.one), POSITIVE, wanted=True)
        result = tallest.poly, ring.one
        for step in range(int(offset), int(highest)):
            result = ring.product(result, (bottom, stem[0] + bottom * (step + 1)))
        return result

    def digamma(self, argument: Quotient) -> Quotient:
        argument = self.ring.lowest(argument)
        if not self.decide(argument, POSITIVE):  # Its poles lie at zero and below.
            self.rely_on(self.ring.key("digamma", *argument))
        return self.generator("digamma", argument).poly, self.ring.one
