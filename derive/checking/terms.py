"""Scalar formulas over a few primitives: what every back end of the checker works on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from flint import fmpq

# A set of signs is a sum of these.
NEGATIVE, ZERO, POSITIVE = 1, 2, 4
ANY = NEGATIVE | ZERO | POSITIVE
NONZERO, NONNEGATIVE, NONPOSITIVE = ANY - ZERO, ANY - NEGATIVE, ANY - POSITIVE

MAX_EXACT_BITS = 40_000


class Undefined(Exception):
    """The formula has no real value here."""


class Unsure(Exception):
    """This method cannot tell."""


class Exhausted(Exception):
    """The budget is spent."""


class Budget:
    """Work is counted, not timed, so that a verdict is the same on every machine and run.

    A unit is roughly a microsecond.
    """

    __slots__ = ("left",)

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        if units > self.left:
            raise Exhausted
        self.left -= units

    @contextmanager
    def capped(self, units: int) -> Iterator[None]:
        """Hold back all but so many units, so that one hard step cannot starve the rest."""
        held_back = max(0, self.left - units)
        self.left -= held_back
        try:
            yield
        finally:
            self.left += held_back


class Term:
    """An operation on `args`.

    Numbers: num, var, pi, algebraic (a polynomial's coefficients and which real root), add, mul,
    pow (by the rational `value`), raise, exp, log, sin, cos, atan, floor, factorial, digamma, gcd,
    if, undefined, series, and total (over the components of vectors of any dimension).
    A crossing is a coordinate known only as the zero of a term between two rationals.
    Truths: is (the sign is among `value`), same, and, or, agree, and meaningful (which is false
    where its argument is undefined).
    """

    __slots__ = ("args", "op", "value")

    def __init__(self, op: str, args: tuple[Term, ...] = (), value: Any = None) -> None:
        self.op = op
        self.args = args
        self.value = value


Point = Mapping[str, Term]


def num(value: Any) -> Term:
    return Term("num", (), fmpq(value))


def from_fraction(value: Fraction) -> Term:
    return Term("num", (), fmpq(*value.as_integer_ratio()))


def is_whole_number(term: Term) -> bool:
    return term.op == "num" and term.value.q == 1


def is_root(term: Term) -> bool:
    return term.op == "pow" and term.value.q > 1


NOUGHT, ONE, MINUS_ONE, HALF = num(0), num(1), num(-1), num(fmpq(1, 2))
PI = Term("pi")
UNDEFINED = Term("undefined")
ALWAYS, NEVER = Term("and"), Term("or")


def var(name: str) -> Term:
    return Term("var", (), name)


def apply(op: str, *args: Term) -> Term:
    return Term(op, args)


def _folded(op: str, terms: tuple[Term, ...], neutral: Term) -> Term:
    """A sum or a product with its rationals combined, while they stay small."""
    constant, others = neutral.value, []
    for term in terms:
        if term.op == "num" and constant.height_bits() < MAX_EXACT_BITS // 4:
            constant = constant + term.value if op == "add" else constant * term.value
        else:
            others.append(term)
    if constant != neutral.value or not others:
        others.insert(0, Term("num", (), constant))
    return Term(op, tuple(others)) if len(others) > 1 else others[0]


def add(*terms: Term) -> Term:
    return _folded("add", terms, NOUGHT)


def mul(*factors: Term) -> Term:
    """Zero does not swallow its neighbours, which may be undefined."""
    return _folded("mul", factors, ONE)


def neg(term: Term) -> Term:
    return Term("num", (), -term.value) if term.op == "num" else Term("mul", (MINUS_ONE, term))


def sub(left: Term, right: Term) -> Term:
    return add(left, neg(right))


def exact_power(base: Any, exponent: Any) -> Any:
    """The rational power of a rational, or None where it is irrational, undefined or huge."""
    top, bottom = int(exponent.p), int(exponent.q)
    if bottom == 1 and base and base.height_bits() * abs(top) <= MAX_EXACT_BITS:
        return base**top
    if (base == 0 and top <= 0) or (base < 0 and bottom % 2 == 0):
        return None
    if base == 0 or abs(base) == 1:
        return abs(base) if top % 2 == 0 else base
    if base.height_bits() * abs(top) > MAX_EXACT_BITS * bottom or bottom > base.height_bits():
        return None
    root = fmpq(abs(base.p).root(bottom), base.q.root(bottom))
    if root**bottom != abs(base):
        return None
    return (root if base > 0 else -root) ** top


def power(base: Term, exponent: Term) -> Term:
    if exponent.op != "num":
        return Term("raise", (base, exponent))
    if base.op == "num" and (exact := exact_power(base.value, exponent.value)) is not None:
        return Term("num", (), exact)
    return Term("pow", (base,), exponent.value)


def div(top: Term, bottom: Term) -> Term:
    return mul(top, power(bottom, MINUS_ONE))


def sqrt(term: Term) -> Term:
    return power(term, HALF)


def sign_of(value: Any) -> int:
    if value > 0:
        return POSITIVE
    return NEGATIVE if value < 0 else ZERO


def mirrored(signs: int) -> int:
    """The signs of -x, given those of x."""
    return (signs & ZERO) | (signs & NEGATIVE) << 2 | (signs & POSITIVE) >> 2


def has_sign(term: Term, signs: int) -> Term:
    if term.op == "num":
        return ALWAYS if sign_of(term.value) & signs else NEVER
    return Term("is", (term,), signs)


def choice(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition in (ALWAYS, NEVER):
        return then if condition is ALWAYS else otherwise
    return Term("if", (condition, then, otherwise))


def absolute(term: Term) -> Term:
    return choice(has_sign(term, NONNEGATIVE), term, neg(term))


def every(conditions: Iterable[Term]) -> Term:
    parts = tuple(conditions)
    return parts[0] if len(parts) == 1 else Term("and", parts)


def some(conditions: Iterable[Term]) -> Term:
    parts = tuple(conditions)
    return parts[0] if len(parts) == 1 else Term("or", parts)


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct term beneath these, once."""
    seen: set[Term] = set()
    stack = list(terms)
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            stack.extend(term.args)
            yield term


def uses(terms: Iterable[Term], *ops: str) -> bool:
    return any(part.op in ops for part in subterms(*terms))


def at(term: Term, point: Point) -> Term:
    """The term with the point's values, which may name one another, in place of its variables."""
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        if part not in done:
            if part.op == "var" and part.value in point:
                done[part] = visit(point[part.value])
            else:
                args = tuple(map(visit, part.args))
                done[part] = Term(part.op, args, part.value) if args else part
        return done[part]

    return visit(term)
