"""Limits, evaluated by SymPy and cross-checked on numbers.

SymPy is unreliable on piecewise functions, and strays into complex numbers, so it is given the one
real piece that applies on each side. What cannot be done raises NotationError.
"""

import inspect
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from math import isinf
from types import FrameType

import sympy

from derive.checking import UndefinedError, approximate, holds
from derive.notation import (
    FALSE,
    Node,
    NotationError,
    Scope,
    free_names,
    number,
    rational,
    relation,
    substitute,
    walk,
)
from derive.notation.shapes import is_infinite
from derive.notation.symbolic import from_sympy, to_sympy
from derive.notation.tree import INFINITY, Limit, Name, Piecewise, Power, size
from derive.steps.forms import ZERO, mentions, negated, replaced, total
from derive.steps.numeric import approximately, sample_points
from derive.steps.pieces import piece

MAX_NODES = 100
MAX_EXPONENT = 100
MAX_CALLS = 1_500_000

UNDEFINED = Piecewise(args=(ZERO, FALSE))


def limit(node: Limit, scope: Scope, assume: Sequence[Node]) -> Node:
    body, target = node.args
    exponents = (rational(part.args[1]) for part in walk(body) if isinstance(part, Power))
    if size(body) > MAX_NODES or any(n and abs(n) > MAX_EXPONENT for n in exponents):
        raise NotationError("This is too large to take a limit of. Simplify it first.", node.span)
    scope = scope.declare({node.variable: "real"})
    assume = [fact for fact in assume if not mentions(fact, node.variable)]
    signs = node.side or "+-"
    if is_infinite(target):
        signs = "-" if target == INFINITY else "+"
    approaches = (replace(node, side=sign) for sign in signs)
    sides = [side for side in approaches if _has_values(side, scope)]
    if not sides:
        raise NotationError("The formula has no real value on the way to this limit.", node.span)
    values = [_one_sided(side, scope, assume) for side in sides]
    return values[0] if values[0] == values[-1] else UNDEFINED


def _has_values(node: Limit, scope: Scope) -> bool:
    near = _on_the_way(node, 997)
    if scope.arrays.keys() & free_names(near):
        return True
    for point in sample_points([near]):
        with suppress(UndefinedError):
            approximate(replaced(near, point), scope)
            return True
    return False


def _one_sided(node: Limit, scope: Scope, assume: Sequence[Node]) -> Node:
    body, target = node.args
    variable = Name(node.variable)
    beyond, within = "><" if node.side == "+" else "<>"
    near = [*assume, relation(variable, within, _approach(node, 1000))]
    if not is_infinite(target):
        near.append(relation(variable, beyond, target))

    def applies(condition: Node) -> bool | None:
        if holds(condition, scope, near):
            return True
        return False if holds(FALSE, scope, [*near, condition]) else None

    body = piece(body, node.variable, applies)
    # SymPy knows a symbol's sign only from its declaration, so a negative one is reflected.
    scalars = [name for name in free_names(node) if name not in scope.arrays]
    signed = {
        name: Name(name) if sign == ">" else negated(Name(name))
        for name in scalars
        for sign in "><"
        if holds(relation(Name(name), sign, ZERO), scope, assume)
    }
    node = replace(node, args=(substitute(body, signed), substitute(target, signed)))
    scope = scope.declare(dict.fromkeys(signed, "positive"))
    found = _evaluated(node, scope)
    point = next(sample_points([node]))
    if _strays(node, found, point, scope):
        raise NotationError("SymPy's limit does not agree with the numbers.", node.span)
    # SymPy answers for symbols in general, and it is at zero that they most often differ.
    for name in scalars:
        differs = _strays(node, found, point | {Name(name): ZERO}, scope)
        if differs and not holds(relation(Name(name), "!=", ZERO), scope, assume):
            raise NotationError(
                f'The limit differs at {name} = 0. Add --assume "{name} != 0".', node.span
            )
    return substitute(found, signed)


def _evaluated(node: Limit, scope: Scope) -> Node:
    try:
        with _counted(MAX_CALLS):
            value = to_sympy(node, scope)
    except (sympy.PoleError, RecursionError, _TooMuchWorkError):
        raise NotationError("No limit was found here. Simplify it first.", node.span) from None
    if value.has(sympy.AccumBounds):
        return UNDEFINED
    found = from_sympy(value)
    if INFINITY in walk(found) and not is_infinite(found):
        raise NotationError("No limit was found here. It may depend on a symbol's sign.", node.span)
    return found


class _TooMuchWorkError(BaseException):
    """No handler within SymPy catches it."""


@contextmanager
def _counted(calls: int) -> Iterator[None]:
    """`sympy.limit` can run for ever on a short formula, so its function calls are counted."""

    def count(frame: FrameType, _event: str, _argument: object) -> None:
        nonlocal calls
        calls -= 1
        # Python drops an exception that is raised as it closes a generator.
        if calls < 0 and not frame.f_code.co_flags & inspect.CO_GENERATOR:
            raise _TooMuchWorkError

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(tracer)


def _approach(node: Limit, closeness: int) -> Node:
    sense, target = 1 if node.side == "+" else -1, node.args[1]
    if is_infinite(target):
        return number(-sense * closeness)
    return total(target, number(Fraction(sense, closeness)))


def _on_the_way(node: Limit, closeness: int) -> Node:
    return substitute(node.args[0], {node.variable: _approach(node, closeness)})


def _strays(node: Limit, found: Node, point: dict[Node, Node], scope: Scope) -> bool:
    """Whether the values are neither near the limit nor drawing nearer."""
    far, close = (approximately(replaced(_on_the_way(node, n), point), scope) for n in (30, 900))
    if is_infinite(found):
        return not isinf(close) and (close <= far if found == INFINITY else close >= far)
    value = approximately(replaced(found, point), scope)
    return abs(close - value) >= max(abs(far - value), 0.05)
