"""Limits, evaluated by SymPy and cross-checked on numbers.

SymPy is unreliable on piecewise functions, so it is given the one piece that applies on each side.
What cannot be done raises NotationError.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import sympy

from derive.checking import holds
from derive.notation import (
    FALSE,
    FUNCTIONS,
    Node,
    NotationError,
    Scope,
    free_names,
    map_args,
    number,
    rational,
    relation,
    substitute,
    walk,
)
from derive.notation.reading import meaning_of
from derive.notation.shapes import is_infinite
from derive.notation.symbolic import from_sympy, to_sympy
from derive.notation.tree import (
    INFINITY,
    Add,
    Call,
    Limit,
    Name,
    Negate,
    Piecewise,
    Power,
)
from derive.steps.numeric import approximately, put, sample_points

MAX_NODES = 50
MAX_FUNCTIONS = 6
MAX_EXPONENT = 20

ZERO = number(0)
UNDEFINED = Piecewise(args=(ZERO, FALSE))


def limit(node: Limit, scope: Scope, assume: Sequence[Node]) -> Node:
    body, target = node.args
    parts = list(walk(body))
    exponents = (rational(part.args[1]) for part in parts if isinstance(part, Power))
    calls = sum(isinstance(part, Call) for part in parts)
    if (
        len(parts) > MAX_NODES
        or calls > MAX_FUNCTIONS
        or any(n and abs(n) > MAX_EXPONENT for n in exponents)
    ):
        raise NotationError("This is too large to take a limit of. Simplify it first.", node.span)
    scope = scope.declare({node.variable: "real"})
    assume = [fact for fact in assume if node.variable not in free_names(fact)]
    if is_infinite(target):
        return _one_sided(replace(node, side="-" if target == INFINITY else "+"), scope, assume)
    first, *other = (_one_sided(replace(node, side=s), scope, assume) for s in node.side or "+-")
    return first if other in ([], [first]) else UNDEFINED


def _one_sided(node: Limit, scope: Scope, assume: Sequence[Node]) -> Node:
    body, target = node.args
    variable = Name(node.variable)
    beyond, within = "><" if node.side == "+" else "<>"
    near: list[Node] = [relation(variable, within, _approach(node, 1000))]
    near += [] if is_infinite(target) else [relation(variable, beyond, target)]
    body = _piece(body, node.variable, scope, [*assume, *near])

    # SymPy knows a symbol's sign only from its declaration, so a negative one is reflected.
    signed = {
        name: Name(name) if sign == ">" else Negate(args=(Name(name),))
        for name in free_names(node)
        for sign in "><"
        if name not in scope.arrays and holds(relation(Name(name), sign, ZERO), scope, assume)
    }
    node = replace(node, args=(substitute(body, signed), substitute(target, signed)))
    scope = scope.declare(dict.fromkeys(signed, "positive"))
    try:
        value = to_sympy(node, scope)
    except sympy.PoleError:
        raise NotationError("No limit was found here.", node.span) from None
    if value.has(sympy.AccumBounds):
        return UNDEFINED
    found = from_sympy(value)
    if INFINITY in walk(found) and not is_infinite(found):
        raise NotationError("No limit was found here. It may depend on a symbol's sign.", node.span)
    _cross_check(node, found, scope)
    return substitute(found, signed)


def _approach(node: Limit, closeness: int) -> Node:
    """A point on the way to the limit's."""
    sense, target = 1 if node.side == "+" else -1, node.args[1]
    if is_infinite(target):
        return number(-sense * closeness)
    return Add(args=(target, number(Fraction(sense, closeness))))


def _cross_check(node: Limit, found: Node, scope: Scope) -> None:
    """The values must not be moving away from the limit."""
    point = next(sample_points([node]))
    far, close = (
        approximately(
            put(substitute(node.args[0], {node.variable: _approach(node, n)}), point), scope
        )
        for n in (30, 900)
    )
    if is_infinite(found):
        astray = close < far if found == INFINITY else close > far
    else:
        value = approximately(put(found, point), scope)
        astray = abs(close - value) > max(abs(far - value), 0.05)
    if astray:
        raise NotationError("SymPy's limit does not agree with the numbers.", node.span)


def _piece(node: Node, variable: str, scope: Scope, near: Sequence[Node]) -> Node:
    """The formula with each function that has breaks replaced by the piece that applies `near`."""
    node = map_args(node, lambda child: _piece(child, variable, scope, near))
    if variable not in free_names(node):
        return node
    pieces: list[tuple[Node, Node]]
    match node:
        case Call("sign", args=[inside]):
            pieces = [
                (number(1), relation(inside, ">", ZERO)),
                (number(-1), relation(inside, "<", ZERO)),
            ]
        case Call("abs" | "relu" | "max" | "min" as function) if len(node.args) < 3:
            values = dict(zip("uv", node.args, strict=False))
            return _piece(substitute(meaning_of(function), values), variable, scope, near)
        case Call(function) if FUNCTIONS[function].jumps or function in ("max", "min"):
            pieces = []
        case Piecewise():
            pieces = node.pieces
        case _:
            return node
    for value, condition in pieces:
        if holds(condition, scope, near):
            return value
        if not holds(FALSE, scope, [*near, condition]):
            break
    raise NotationError("It is unclear which piece applies near this limit.", node.span)
