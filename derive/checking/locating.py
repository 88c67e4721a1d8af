"""The sign of a polynomial in exp(u), or in cos(u) and sin(u), by where u lies among its zeros."""

from __future__ import annotations

from math import ceil, floor, inf, pi
from typing import TYPE_CHECKING

from flint import arb, fmpq

from derive.checking import terms as t
from derive.checking.algebraic import constant_sign, isolated
from derive.checking.balls import BITS, Balls, precision
from derive.checking.ring import Generator, Poly, Quotient
from derive.checking.terms import NEGATIVE, NONNEGATIVE, POSITIVE, ZERO, Term, Unsure

if TYPE_CHECKING:
    from derive.checking.signs import Signs

_MOST_TURNS = 8
_MAX_DEGREE = 12
# An angle is recognised where it is a multiple of π over this.
_PARTS_OF_PI = 120


def located(case: Signs, poly: Poly, varying: list[Generator]) -> Quotient | None:
    """A constant with the polynomial's sign, or None where its zeros cannot be listed.

    The `varying` generators are all exponentials, or else all sines and cosines.
    """
    ring, argument = case.ring, varying[0].argument
    if not argument or any(g.argument != argument for g in varying):
        return None
    if varying[0].kind == "exp":
        low, high = -inf, inf
        zeros = _exponential_zeros(case, poly, varying[0])
    else:
        low, high = _bounds(case, argument)
        zeros = _periodic_zeros(case, poly, argument, low, high)
    if zeros is None:
        return None
    place = _place(case, argument, sorted(zeros, key=lambda zero: _near(case, zero)), low, high)
    there = {g.index: g.meaning for g in ring.generators(poly)}
    there |= {g.index: t.apply(g.kind, place) for g in varying}
    return case.value(ring.term(poly, there))


def _exponential_zeros(case: Signs, poly: Poly, exponential: Generator) -> list[Term] | None:
    values = _root_values(case, poly, exponential)
    if values is None:
        return None
    return [t.apply("log", x) for x in values if constant_sign(x, case.ring.budget) == POSITIVE]


def _periodic_zeros(
    case: Signs, poly: Poly, argument: Quotient, low: float, high: float
) -> list[Term] | None:
    """Angles that include every zero from a turn below `low` to a turn above `high`."""
    if not high - low < 2 * pi * _MOST_TURNS:
        return None
    cosines = _root_values(case, poly, case.generator("cos", argument))
    if cosines is None:
        return None
    turns = range(floor(low / 2 / pi) - 1, ceil(high / 2 / pi) + 2)
    angles = [angle for cosine in cosines for angle in _angles(case, cosine)]
    return [t.add(angle, t.mul(t.num(2 * turn), t.PI)) for angle in angles for turn in turns]


def _near(case: Signs, term: Term) -> float:
    with precision(BITS):
        return float(arb(Balls({}, case.ring.budget).value(term)))


def _bounds(case: Signs, argument: Quotient) -> tuple[float, float]:
    """Limits on a multiple of one variable, from the facts that compare it with a constant."""
    low, high = -inf, inf
    top, bottom = argument
    if not bottom.is_one() or len(top) > 1 or top.total_degree() > 1:
        return low, high
    scale = top.leading_coefficient()
    for fact, signs in case.facts.values():
        slope = fact.derivative(case.ring.generators(top)[0].index)
        rest = fact - slope * top / scale
        if slope and slope.is_constant() and all(g.constant for g in case.ring.generators(rest)):
            edge = _near(case, case.ring.term(-rest * scale / slope))
            signs = signs if slope.leading_coefficient() > 0 else t.mirrored(signs)
            margin = 1e-6 * (1 + abs(edge))
            if not signs & NEGATIVE:
                low = max(low, edge - margin)
            if not signs & POSITIVE:
                high = min(high, edge + margin)
    return low, high


def _root_values(case: Signs, poly: Poly, unknown: Generator) -> list[Term] | None:
    """Values of the unknown that include all at which the polynomial is zero."""
    ring = case.ring
    for other in ring.related:  # Eliminate sines and surds.
        if poly.degrees()[other.index] > 0:
            if poly.total_degree() * other.degree > 2 * _MAX_DEGREE or len(poly) > 30:
                return None
            ring.budget.spend(200 * len(poly))
            poly = poly.resultant(other.relation, other.index)
    if not poly or poly.total_degree() > _MAX_DEGREE or set(ring.generators(poly)) - {unknown}:
        return None
    return [
        root.value for factor, _ in ring.factors(poly)[1] for root in isolated(factor, ring.budget)
    ]


def _angles(case: Signs, cosine: Term) -> list[Term]:
    """The angles in (-π, π] with this cosine, as plain fractions of π where they are."""
    budget = case.ring.budget
    above, below = t.sub(t.ONE, cosine), t.add(t.ONE, cosine)
    signs = [constant_sign(side, budget) for side in (above, below)]
    if NEGATIVE in signs:
        return []
    if ZERO in signs:
        return [t.NOUGHT if signs[0] == ZERO else t.PI]
    # The half-angle formula: tan²(θ/2) = (1 - cos θ)/(1 + cos θ).
    angle = t.mul(t.num(2), t.apply("atan", t.sqrt(t.div(above, below))))
    parts = min(_PARTS_OF_PI - 1, max(1, round(_near(case, angle) / pi * _PARTS_OF_PI)))
    plain = t.mul(t.num(fmpq(parts, _PARTS_OF_PI)), t.PI)
    if constant_sign(t.sub(t.apply("cos", plain), cosine), budget) == ZERO:
        angle = plain
    return [angle, t.neg(angle)]


def _place(case: Signs, argument: Quotient, zeros: list[Term], low: float, high: float) -> Term:
    """The zero at which the argument lies, or a point in the same gap between zeros."""
    ring, previous = case.ring, None
    for zero in zeros:
        near = _near(case, zero)
        if previous and near - _near(case, previous) < 1e-9 * (1 + abs(near)):
            raise Unsure
        if near >= low:
            gap = ring.difference(argument, case.value(zero))
            if near > high or not case.decide(gap, NONNEGATIVE):
                return t.mul(t.HALF, t.add(previous, zero)) if previous else t.sub(zero, t.ONE)
            if case.decide(gap, ZERO):
                return zero
        previous = zero
    return t.add(previous, t.ONE) if previous else t.NOUGHT
