"""Terms on NumPy arrays. Floats draw pictures and nominate points; they never decide."""

from collections.abc import Callable, Mapping
from math import gamma, prod
from typing import Any

import numpy as np
from flint import arb

from derive.checking.balls import BITS, precision, real_roots
from derive.checking.lowering import Lowering
from derive.checking.terms import NEGATIVE, POSITIVE, ZERO, Term
from derive.notation import Node, Scope

Array = Any


def _factorial(x: float) -> float:
    is_pole = x <= -1 and x % 1 == 0
    return gamma(x + 1) if -170 < x < 170 and not is_pole else np.nan


_PRIMITIVES: dict[str, Callable[[Array], Array]] = {
    "exp": np.exp,
    "log": lambda x: np.log(np.where(x > 0, x, np.nan)),
    "sin": np.sin,
    "cos": np.cos,
    "atan": np.arctan,
    "floor": np.floor,
    "factorial": np.vectorize(_factorial, otypes=[float]),
}


class Floats:
    """Where a term is undefined its value is NaN. Truths are 1, 0 or NaN."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = arrays
        self.known: dict[Term, Array] = {}

    def value(self, term: Term) -> Array:
        if term not in self.known:
            self.known[term] = self.computed(term, [self.value(arg) for arg in term.args])
        return self.known[term]

    def computed(self, term: Term, args: list[Array]) -> Array:
        match term.op:
            case "num":
                with precision(BITS):
                    return np.float64(float(arb(term.value)))
            case "var":
                return np.asarray(self.arrays.get(term.value, np.nan), dtype=float)
            case "add":
                return sum(args[1:], args[0])
            case "mul" | "and":
                return prod(args, start=np.float64(1))
            case "or":
                return np.max(np.broadcast_arrays(0.0, *args), axis=0)
            case "meaningful":
                return np.nan_to_num(args[0])
            case "pow":
                exponent = self.value(Term("num", (), term.value))
                if term.value.q % 2 == 0:
                    return _power(args[0], exponent)
                size = _power(np.abs(args[0]), exponent)  # An odd root of a negative is real.
                return size * np.sign(args[0]) if term.value.p % 2 else size
            case "raise":
                return _power(*args)
            case "is":
                return _has_sign(args[0], term.value)
            case "same":
                return _has_sign(args[0] - args[1], ZERO)
            case "if":
                return np.where(np.isnan(args[0]), np.nan, np.where(args[0] == 1, *args[1:]))
            case "pi":
                return np.float64(np.pi)
            case "algebraic":
                with precision(BITS):
                    return np.float64(float(real_roots(term.value[0])[term.value[1]]))
            case op if op in _PRIMITIVES:
                return _PRIMITIVES[op](args[0])
        return np.float64(np.nan)


def _has_sign(values: Array, signs: int) -> Array:
    sign = np.select([values > 0, values < 0], [POSITIVE, NEGATIVE], ZERO)
    return np.where(np.isnan(values), np.nan, (sign & signs) > 0)


def _power(base: Array, exponent: Array) -> Array:
    missing = ((base == 0) & (exponent <= 0)) | np.isnan(base) | np.isnan(exponent)
    return np.where(missing, np.nan, np.power(base, exponent))


def on_arrays(terms: list[Term], arrays: Mapping[str, Array]) -> list[Array]:
    shape = np.broadcast_shapes(*map(np.shape, arrays.values()))
    with np.errstate(all="ignore"):
        floats = Floats(arrays)
        return [np.broadcast_to(floats.value(term), shape) for term in terms]


def as_function(node: Node, scope: Scope, dim: int | None = None) -> Callable[..., Array]:
    """A NumPy function of keyword arrays. A vector's components are named as in `x[1]`."""
    terms = Lowering(scope, dim).values(node)

    def function(**arrays: Array) -> Array:
        values = on_arrays(terms, arrays)
        return values[0] if len(values) == 1 else np.stack(values)

    return function
