"""Certified values at a point: exact rationals, or balls that are sure to hold the true value."""

import threading
from typing import Any

from flint import arb, ctx, fmpq, fmpz, fmpz_poly

from derive.checking.terms import (
    MAX_EXACT_BITS,
    NEGATIVE,
    POSITIVE,
    ZERO,
    Budget,
    Point,
    Term,
    Undefined,
    Unsure,
    exact_power,
    num,
)

Value = Any  # fmpq or arb
BITS = 128
MAX_FACTORIAL = 3_000
_MAX_SERIES = 1_000
_TOO_LARGE = arb(2) ** 60
_OUT_OF_REACH = arb(2) ** 480
# A rational longer than this is slow enough to be paid for.
_COSTLY_BITS = 2_000
# The one rational argument at which each function is rational, and its value there.
_EXACTLY = {"exp": (0, 1), "log": (1, 0), "sin": (0, 0), "cos": (0, 1), "atan": (0, 0)}

# flint's precision is shared by all threads.
_LOCK = threading.RLock()


class precision:
    """Holds the lock while balls are computed to so many bits."""

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def __enter__(self) -> None:
        _LOCK.acquire()
        self.before, ctx.prec = ctx.prec, self.bits

    def __exit__(self, *error: object) -> None:
        ctx.prec = self.before
        _LOCK.release()


def real_roots(coefficients: tuple[int, ...]) -> list[Value]:
    """Balls around the real roots of a square-free polynomial, from the least."""
    roots = fmpz_poly(list(coefficients)).complex_roots()
    return sorted((root.real for root, _ in roots if root.imag.is_zero()), key=arb.mid)


def is_zero(value: Value) -> bool:
    """Certainly zero. A ball around zero is neither this nor `is_nonzero`."""
    return bool(value == 0)  # fmpq.is_zero() is false even for zero.


def is_nonzero(value: Value) -> bool:
    return bool(value != 0)


def magnitude(value: Value) -> int:
    """About log2 of the size of a value."""
    mantissa, exponent = arb(value).mid().man_exp()
    return int(mantissa.bit_length() + exponent)


class Balls:
    """Evaluates at the precision in force. Raises Unsure rather than guess a sign."""

    def __init__(self, point: Point, budget: Budget) -> None:
        self.point = point
        self.budget = budget
        self.cost = 2 + (ctx.prec // 256) ** 2 // 8 + ctx.prec // 256
        self.known: dict[Term, Value] = {}
        for coordinate in point.values():
            if coordinate.op == "crossing":
                self.known[coordinate.value[0]] = fmpq(0)
        # The gaps between values that `same` took as equal without being sure.
        self.gaps: list[Value] = []

    def sign(self, value: Value) -> int:
        if value > 0:
            return POSITIVE
        if value < 0:
            return NEGATIVE
        if is_zero(value):
            return ZERO
        raise Unsure

    def truth(self, term: Term) -> bool:
        match term.op:
            case "is":
                return bool(self.sign(self.value(term.args[0])) & term.value)
            case "same":
                gap = self.value(term.args[0]) - self.value(term.args[1])
                if is_nonzero(gap):
                    return False
                if not is_zero(gap):
                    self.gaps.append(gap)
                return True
            case "and":
                return all(map(self.truth, term.args))
            case "or":
                return any(map(self.truth, term.args))
            case "agree":
                return self.truth(term.args[0]) == self.truth(term.args[1])
        try:  # What is left is "meaningful".
            return self.truth(term.args[0])
        except Undefined:
            return False

    def value(self, term: Term) -> Value:
        op = term.op
        if op == "num":
            return term.value
        if op == "var":
            return self.value(self.point[term.value])
        value = self.known.get(term)
        if value is None:
            self.budget.spend(self.cost)
            value = self.combined(term) if op == "add" or op == "mul" else self.computed(term)
            if type(value) is arb and not value.is_finite():
                raise Unsure
            self.known[term] = value
        return value

    def combined(self, term: Term) -> Value:
        """A sum or a product. A rational that grows huge carries on as a ball."""
        values = map(self.value, term.args)
        result = next(values)
        for value in values:
            result = result + value if term.op == "add" else result * value
            if type(result) is fmpq and (bits := result.height_bits()) > _COSTLY_BITS:
                self.budget.spend(bits // 50)
                result = arb(result) if bits > 2 * MAX_EXACT_BITS else result
        return fmpq(0) if type(result) is arb and result.is_zero() else result

    def computed(self, term: Term) -> Value:
        op, args = term.op, term.args
        match op:
            case "pow":
                return self.power(self.value(args[0]), term.value)
            case "raise":
                return self.power(self.value(args[0]), self.value(args[1]))
            case "if":
                return self.value(args[1] if self.truth(args[0]) else args[2])
            case "pi":
                return arb.pi()
            case "algebraic":
                self.budget.spend(self.cost * 10 * len(term.value[0]) ** 2)
                return real_roots(term.value[0])[term.value[1]]
            case "crossing":
                return arb(term.value[1]).union(arb(term.value[2]))
            case "floor":
                return self.floor(self.value(args[0]))
            case "factorial":
                return self.factorial(self.value(args[0]))
            case "digamma":
                return self.digamma(self.value(args[0]))
            case "gcd":
                a, b = map(self.value, args)
                if type(a) is not fmpq or type(b) is not fmpq:
                    raise Unsure
                return abs(a.gcd(b))
            case "series":
                return self.series(term)
            case "undefined":
                raise Undefined
        argument = self.value(args[0])
        if op == "log" and self.sign(argument) != POSITIVE:
            raise Undefined
        if type(argument) is fmpq and argument == _EXACTLY[op][0]:
            return fmpq(_EXACTLY[op][1])
        if op in ("sin", "cos", "exp") and not abs(argument) < _OUT_OF_REACH:
            raise Unsure
        self.budget.spend(self.cost * self.cost)
        return getattr(arb(argument), op)()

    def power(self, base: Value, exponent: Value) -> Value:
        exact = type(exponent) is fmpq
        if exact and type(base) is fmpq and (result := exact_power(base, exponent)) is not None:
            if result.height_bits() > _COSTLY_BITS:
                self.budget.spend(result.height_bits() // 50)
            return result
        if not abs(exponent) < _OUT_OF_REACH:
            raise Unsure
        if exact and exponent == 2:
            return base * base
        natural = exact and exponent.q == 1 and exponent > 0
        if natural and arb(base).contains(0) and not is_zero(base):  # flint would give NaN.
            return arb(0, (base.abs_upper() ** arb(exponent)).upper())
        sign = self.sign(base)
        if sign == ZERO:
            if self.sign(exponent) != POSITIVE:
                raise Undefined
            return fmpq(0)
        if sign == NEGATIVE and not (exact and exponent.q % 2):
            # An inexact exponent may yet be a fraction with an odd denominator.
            raise Undefined if exact else Unsure
        if exact and exponent == -1:
            return 1 / base
        self.budget.spend(self.cost * self.cost)
        size = abs(arb(base)) ** arb(exponent)
        return -size if sign == NEGATIVE and exponent.p % 2 else size

    def floor(self, value: Value) -> Value:
        if type(value) is fmpq:
            return fmpq(value.floor())
        whole = value.floor().unique_fmpz() if abs(value) < _OUT_OF_REACH else None
        if whole is None:
            raise Unsure
        return fmpq(whole)

    def factorial(self, value: Value) -> Value:
        if type(value) is fmpq and value.q == 1 and value <= MAX_FACTORIAL:
            if value < 0:
                raise Undefined
            return fmpq(fmpz.fac_ui(int(value.p)))
        if not abs(value) < _TOO_LARGE:
            raise Unsure
        self.budget.spend(self.cost**3)
        return arb(value + 1).gamma()

    def digamma(self, value: Value) -> Value:
        if type(value) is fmpq and value.q == 1 and value <= 0:
            raise Undefined
        if not abs(value) < _TOO_LARGE:
            raise Unsure
        self.budget.spend(self.cost**3)
        return arb(value).digamma()

    def series(self, term: Term) -> Value:
        (body, *limits), (dummy, operation) = term.args, term.value
        first, last = map(self.value, limits)
        if type(first) is not fmpq or type(last) is not fmpq or last - first > _MAX_SERIES:
            raise Unsure
        if first.q > 1 or last.q > 1:
            raise Undefined
        result = fmpq(0 if operation == "sum" else 1)
        for index in range(int(first.p), int(last.p) + 1):
            self.budget.spend(10 + (result.height_bits() // 50 if type(result) is fmpq else 0))
            value = Balls({**self.point, dummy: num(index)}, self.budget).value(body)
            result = result + value if operation == "sum" else result * value
        return result
