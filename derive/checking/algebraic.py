"""Real algebraic numbers: isolating them, and the exact sign of a constant built from them.

A non-zero algebraic number U/L, where U and L are algebraic integers of degree at most d with
conjugates no larger than u and l, is at least 1/(u^(d-1) l) in size (Burnikel, Funke, Mehlhorn,
Schirra and Schmitt). A ball smaller than that proves a zero.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, lcm
from typing import Any

from flint import arb, fmpq, fmpq_poly, fmpz

from derive.checking import terms as t
from derive.checking.balls import BITS, Balls, precision, real_roots
from derive.checking.ring import Poly
from derive.checking.terms import PI, ZERO, Budget, Term, Unsure

_MAX_BITS = 16_000


class _Bound:
    """log2 of u and l, rounded up, for each term, and the degree of the field that holds all."""

    def __init__(self) -> None:
        self.degree = 1
        # Every sine and cosine so far is of a multiple of π/turn.
        self.turn = 1
        self.known: dict[Term, tuple[int, int]] = {}

    def of(self, term: Term) -> tuple[int, int]:
        if term not in self.known:
            self.known[term] = self.computed(term)
        return self.known[term]

    def computed(self, term: Term) -> tuple[int, int]:
        match term.op, term.args:
            case "num", _:
                return int(term.value.p.bit_length()), int((term.value.q - 1).bit_length())
            case "add" | "mul", parts:
                tops, bottoms = zip(*map(self.of, parts), strict=True)
                if term.op == "mul":
                    return sum(tops), sum(bottoms)
                largest = max(top - bottom for top, bottom in zip(tops, bottoms, strict=True))
                return largest + sum(bottoms) + len(parts).bit_length(), sum(bottoms)
            case "pow", [base]:
                (top, bottom), p, q = self.of(base), int(term.value.p), int(term.value.q)
                self.degree *= q
                top = ceil(Fraction(top + (q - 1) * bottom, q))
                return (top * p, bottom * p) if p > 0 else (bottom * -p, top * -p)
            case "algebraic", _:
                coefficients = term.value[0]
                self.degree *= len(coefficients) - 1
                return max(map(int.bit_length, coefficients)) + 1, coefficients[-1].bit_length()
            case "sin" | "cos", [angle] if angle.op == "mul" and angle.args[1:] == (PI,):
                if angle.args[0].op == "num" and angle.args[0].value.q < 1000:
                    self.turn = lcm(self.turn, int(angle.args[0].value.q))
                    return 1, 1
        raise Unsure

    def bits(self, term: Term) -> int:
        """The term is zero if it is smaller than 2 to the minus this."""
        top, bottom = self.of(term)
        degree = self.degree * int(fmpz(4 * self.turn).euler_phi()) // 2
        return (degree - 1) * max(top, 0) + bottom + 1


def constant_sign(term: Term, budget: Budget) -> int:
    """Raises Unsure for a value that looks like zero and cannot be shown to be."""
    bits, most = BITS, 8 * BITS
    while bits <= most:
        with precision(bits):
            balls = Balls({}, budget)
            try:
                return balls.sign(balls.value(term))
            except Unsure:
                least = _zero_within(term)
            if least is not None:
                most = _MAX_BITS
                if term in balls.known and abs(balls.known[term]) < arb(2) ** -least:
                    return ZERO
        bits *= 4
    raise Unsure


def _zero_within(term: Term) -> int | None:
    try:
        return _Bound().bits(term)
    except Unsure:
        return None


@dataclass(frozen=True)
class Root:
    """A real root, between rationals that hold no other."""

    low: Any
    high: Any
    value: Term


def exactly(ball: Any) -> Any:
    """The rational that an exact ball is."""
    mantissa, exponent = ball.man_exp()
    if abs(exponent) > t.MAX_EXACT_BITS:
        raise Unsure
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


def _root_value(coefficients: tuple[int, ...], place: int) -> Term:
    """The real root at that place from the least. A quadratic's is written as a surd."""
    if len(coefficients) > 3:
        return Term("algebraic", (), (coefficients, place))
    c, b, a = coefficients
    spread = t.sqrt(t.num(fmpq(b * b - 4 * a * c, 4 * a * a)))
    return t.add(t.num(fmpq(-b, 2 * a)), spread if place else t.neg(spread))


def isolated(poly: Poly, budget: Budget) -> Iterator[Root]:
    """The real roots of a monic irreducible polynomial in one generator."""
    rising = {int(sum(exponents)): c for exponents, c in poly.terms()}
    degree = max(rising)
    if degree == 1:
        root = -rising.get(0, fmpq(0))
        yield Root(root, root, t.num(root))
        return
    whole = fmpq_poly([rising.get(e, 0) for e in range(degree + 1)]).numer()
    budget.spend(20 * degree * degree * (1 + whole.height_bits() // 100))
    coefficients = tuple(map(int, whole.coeffs()))
    with precision(2 * BITS):
        bounds = [(ball.lower(), ball.upper()) for ball in real_roots(coefficients)]
    for place, (low, high) in enumerate(bounds):
        yield Root(exactly(low), exactly(high), _root_value(coefficients, place))
