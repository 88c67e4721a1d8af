"""Random formulas in x and y, and their values by mpmath, which the product does not use."""

from fractions import Fraction

import mpmath
from hypothesis import strategies as st

from derive.notation import Scope, call, number
from derive.notation.tree import (
    Add,
    Call,
    Constant,
    Divide,
    Multiply,
    Name,
    Negate,
    Number,
    Power,
    rational,
)

SCOPE = Scope.of({"x": "real", "y": "real"})
SYMBOLS = {"x": "real", "y": "real"}
TOTAL = ["exp", "sin", "cos", "abs", "sigmoid", "tanh", "relu", "atan", "sinh", "sign"]
PARTIAL = ["log", "sqrt", "tan", "asin", "floor"]
LEAVES = st.sampled_from(
    [
        Name("x"),
        Name("y"),
        Name("x"),
        *map(number, range(4)),
        Number(Fraction(1, 2), "0.5"),
        Constant("pi"),
    ]
)


def formulas(total=False, leaves=7):
    """With `total`, formulas that are defined everywhere."""

    def larger(inner):
        pairs = st.tuples(inner, inner)
        exponents = [2, 3] if total else [2, 3, -1, Fraction(1, 2), Fraction(2, 3), Fraction(-3, 2)]
        options = [
            pairs.map(lambda args: Add(args=args)),
            pairs.map(lambda args: Multiply(args=args)),
            inner.map(lambda x: Negate(args=(x,))),
            st.builds(call, st.sampled_from(TOTAL + PARTIAL * (not total)), inner),
            st.builds(lambda x, n: Power(args=(x, number(n))), inner, st.sampled_from(exponents)),
            pairs.map(lambda args: call("max", *args)),
        ]
        return st.one_of(options + [pairs.map(lambda args: Divide(args=args))] * (not total))

    return st.recursive(LEAVES, larger, max_leaves=leaves)


class Doubtful(Exception):
    """Too near a breakpoint, or too large, for floating point to be trusted."""


def _clear(value):
    if abs(value) < mpmath.mpf(10) ** -40:
        raise Doubtful
    return value


def _value(node, point):
    args = [_value(child, point) for child in node.args]
    if any(abs(arg) > 1e4 for arg in args):
        raise Doubtful
    match node:
        case Number(value):
            return mpmath.mpf(value.numerator) / value.denominator
        case Name(name):
            return mpmath.mpf(point[name].numerator) / point[name].denominator
        case Constant():
            return +mpmath.pi
        case Add():
            return mpmath.fsum(args)
        case Multiply():
            return mpmath.fprod(args)
        case Negate():
            return -args[0]
        case Divide():
            return args[0] / _clear(args[1])
        case Power():
            exponent = rational(node.args[1])
            if _clear(args[0]) < 0 and exponent.denominator % 2:
                return (-1) ** (exponent.numerator % 2) * (-args[0]) ** args[1]
            return _real(args[0] ** args[1])
        case Call(name):
            u = args[0]
            edge = {"tan": mpmath.cos(u), "asin": 1 - u * u, "floor": u - mpmath.nint(u)}
            _clear(edge.get(name, u if name in ("log", "sqrt", "sign") else 1))
            ours = {"abs": abs, "max": max, "relu": lambda v: max(v, mpmath.mpf(0))}
            return _real((ours.get(name) or getattr(mpmath, name))(*args))


def _real(value):
    if isinstance(value, mpmath.mpc):
        raise ValueError
    return value


def true_value(node, point):
    """None where the formula is undefined. Raises Doubtful."""
    with mpmath.workdps(90):
        try:
            return _value(node, point)
        except ValueError:
            return None


POINTS = [
    {"x": Fraction(x, 7), "y": Fraction(y, 11)}
    for x, y in [(2, 5), (-3, 4), (9, -17), (-16, -3), (22, 31)]
]


def known_values(*nodes):
    """Each formula's value at every point at which all of them can be trusted."""
    for point in POINTS:
        try:
            yield point, [true_value(node, point) for node in nodes]
        except Doubtful:
            continue
