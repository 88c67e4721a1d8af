"""Sines, cosines and arctangents in canonical form."""

from abc import ABC
from typing import Any

from flint import fmpq

from derive.checking import terms as t
from derive.checking.canonical import MOST_MULTIPLES
from derive.checking.powers import Powers
from derive.checking.ring import Poly, Quotient, scaled
from derive.checking.terms import POSITIVE, ZERO

_HALF = fmpq(1, 2)
# cos(kπ/12) for the angles that everyone knows, as the square of twice the value.
_KNOWN_COSINES = {0: 4, 2: 3, 3: 2, 4: 1, 6: 0}
# The square of tan(π/n), and n.
_KNOWN_TANGENTS = (1, 4), (3, 3), (fmpq(1, 3), 6)


class Angles(Powers, ABC):
    def cos(self, angle: Quotient) -> Quotient:
        return self.turned(angle)[0]

    def sin(self, angle: Quotient) -> Quotient:
        return self.turned(angle)[1]

    def turned(self, angle: Quotient) -> tuple[Quotient, Quotient]:
        """The cosine and the sine, by the addition formulas."""
        ring = self.ring
        x, y, bottom = ring.one, ring.zero, ring.one
        for amount, base in ring.parts(angle):
            count, cosine, sine, divisor = self.rotation(amount, base)
            sine = sine if count > 0 else -sine
            for _ in range(abs(count)):
                x, y = (
                    ring.reduced(ring.times(x, cosine) - ring.times(y, sine)),
                    ring.reduced(ring.times(x, sine) + ring.times(y, cosine)),
                )
                bottom = ring.times(bottom, divisor)
        return (x, bottom), (y, bottom)

    def rotation(self, amount: Any, base: Quotient) -> tuple[int, Poly, Poly, Poly]:
        """How many times to turn, and the cosine and sine of one turn over their denominator."""
        ring = self.ring
        pi = ring.by_key.get(("pi", None))
        if pi and base[1].is_one() and base[0].degrees()[pi.index] == 1:
            turns = base[0] / pi.poly, ring.one
            if turns[0].is_one():
                amount -= 2 * (amount / 2).round()
                if amount.q in (1, 2, 3, 4, 6):
                    twelfths = int((12 * amount).p)
                    return 1, self.known_cosine(twelfths), self.known_cosine(6 - twelfths), ring.one
            elif amount.q == 1 and self.is_whole(turns):
                return 1, self.parity(scaled(turns, amount))[0], ring.zero, ring.one
        arc = self.lone(base, "atan")
        if arc and amount.q == 1 and abs(amount) <= MOST_MULTIPLES["cos"]:
            # The cosine and sine of atan(u) are 1 and u, over √(1 + u²).
            top, bottom = arc.argument
            length = self.power((top * top + bottom * bottom, bottom * bottom), _HALF)
            return int(amount.p), length[1] * bottom, length[1] * top, length[0] * bottom
        grain, count = self.counted("cos", base, amount)
        step = scaled(base, grain)
        cosine, sine = self.generator("cos", step), self.generator("sin", step)
        if not sine.degree:
            ring.relate(sine, 2, 1 - cosine.poly**2)
        return count, cosine.poly, sine.poly, ring.one

    def known_cosine(self, twelfths: int) -> Poly:
        twelfths = abs((twelfths + 12) % 24 - 12)  # The same cosine, between 0 and π.
        square = self.ring.constant(_KNOWN_COSINES[min(twelfths, 12 - twelfths)])
        return self.power(square, _HALF)[0] / (2 if twelfths < 6 else -2)

    def atan(self, argument: Quotient) -> Quotient:
        """An argument and its negative share a generator, and so do it and its reciprocal."""
        ring = self.ring
        top, bottom = ring.lowest(argument)
        if top.is_zero():
            return ring.constant(0)
        sign = 1 if top.leading_coefficient() > 0 else -1
        top *= sign
        square = ring.lowest((top * top, bottom * bottom))
        for known, share in _KNOWN_TANGENTS:
            if square[0] == square[1] * known:
                side = sign if self.decide((top, bottom), POSITIVE) else -sign
                return self.value(t.PI)[0] * fmpq(side, share), ring.one
        flipped = ring.lowest((bottom, top))
        if ring.key("atan", *flipped) not in ring.by_key or self.decide((top, bottom), ZERO):
            return self.generator("atan", (top, bottom)).poly * sign, ring.one
        # atan(u) + atan(1/u) is a quarter turn, with the sign of u.
        quarter = self.value(t.PI)[0] / (2 if self.decide((top, bottom), POSITIVE) else -2)
        return (quarter - self.generator("atan", flipped).poly) * sign, ring.one
