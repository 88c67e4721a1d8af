"""Derivatives and limits, evaluated by SymPy and cross-checked on numbers.

SymPy differentiates through a jump, forgets a logarithm's domain, and is unreliable on limits of
piecewise functions. So a derivative here is undefined at each break, and a limit is taken of the
one piece that applies. What cannot be done raises NotationError.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import isclose, isnan

import sympy

from derive.checking import holds
from derive.notation import (
    FALSE,
    FUNCTIONS,
    Node,
    NotationError,
    Scope,
    call,
    components,
    free_names,
    joined,
    map_args,
    number,
    rational,
    relation,
    shape_of,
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
    Derivative,
    Divide,
    Index,
    Limit,
    Listing,
    Multiply,
    Name,
    Negate,
    Piecewise,
    Power,
    Relation,
)
from derive.steps.gram import Gram, has_open_vector
from derive.steps.numeric import approximately, sample_point

MAX_DERIVATIVE_NODES = 600
MAX_LIMIT_NODES = 50
MAX_LIMIT_EXPONENT = 20

ZERO = number(0)
UNDEFINED = Piecewise(args=(ZERO, FALSE))


def derivative(node: Derivative, scope: Scope, assume: Sequence[Node]) -> Node:
    body, variable = node.args
    for _ in range(node.order):
        if sum(1 for _ in walk(body)) > MAX_DERIVATIVE_NODES:
            raise NotationError("This is too large to differentiate. Split it up.", node.span)
        slope = _slope(body, variable, scope)
        _check_slope(body, variable, slope, scope)
        needs = dict.fromkeys(_smooth_where(body, free_names(variable)[0]))
        doubts = [need for need in needs if not holds(need, scope, assume)]
        body = Piecewise(args=(slope, joined("and", doubts))) if doubts else slope
    return body


def _slope(body: Node, variable: Node, scope: Scope) -> Node:
    node = Derivative(args=(body, variable))
    if not has_open_vector(node, scope):
        return from_sympy(to_sympy(node, scope))
    gram = Gram(scope)

    def partial(formula: Node, name: str) -> Node:
        return from_sympy(to_sympy(Derivative(args=(formula, Name(name))), scope))

    name = free_names(variable)[0]
    if name in scope.arrays:
        formula = gram.scalar(body)
        terms = [
            (partial(formula, product), other)
            for product, pair in gram.products.items()
            for one, other in (pair, pair[::-1])
            if one == name
        ]
    elif shape_of(body, scope):
        terms = [(partial(size, name), vector) for size, vector in gram.terms(body)]
    else:
        return gram.restored(partial(gram.scalar(body), name))
    total = [
        Multiply(
            args=(
                size,
                substitute(variable, {name: Name(vector)})
                if isinstance(variable, Index)
                else Name(vector),
            )
        )
        for size, vector in terms or [(ZERO, name)]
    ]
    return gram.restored(Add(args=tuple(total)))


def _smooth_where(body: Node, name: str) -> Iterator[Node]:
    """Conditions for a derivative that SymPy's formula does not keep."""
    for part in walk(body):
        match part:
            case Call("sign" | "log" | "atanh") if name not in free_names(part):
                pass
            case Call("sign", args=[inside]):
                yield relation(inside, "!=", ZERO)
            case Call("log"):
                yield relation(part.args[0], ">", ZERO)
            case Call("atanh", args=[inside]):
                yield relation(call("abs", inside), "<", number(1))
            case Relation(args=sides) if name in free_names(part):
                yield from (relation(a, "!=", b) for a, b in pairwise(sides))


def _check_slope(body: Node, variable: Node, slope: Node, scope: Scope) -> None:
    """Compare with a central difference, in the first component of whatever is a vector."""
    by = _first(variable, scope)
    formula, claimed = _first(body, scope), _first(slope, scope)
    point = sample_point([by, formula, claimed])
    step = Fraction(1, 10**15)
    ahead, behind = (_put(formula, point | {by: point[by] + h}) for h in (step, -step))
    quotient = Divide(args=(Add(args=(ahead, Negate(args=(behind,)))), number(2 * step)))
    measured, value = approximately(quotient, scope), approximately(_put(claimed, point), scope)
    if not isnan(measured - value) and not isclose(measured, value, rel_tol=1e-6, abs_tol=1e-9):
        raise NotationError("SymPy's derivative does not agree with the numbers.", body.span)


def _first(node: Node, scope: Scope) -> Node:
    node = components(
        node,
        scope,
        max([2, *(int(rational(n.args[1]) or 0) for n in walk(node) if isinstance(n, Index))]),
    )
    while isinstance(node, Listing):
        node = node.args[0]
    return node


def _put(node: Node, point: Mapping[Node, Fraction]) -> Node:
    return number(point[node]) if node in point else map_args(node, lambda n: _put(n, point))


def limit(node: Limit, scope: Scope, assume: Sequence[Node]) -> Node:
    body, target = node.args
    parts = list(walk(body))
    exponents = (rational(part.args[1]) or 0 for part in parts if isinstance(part, Power))
    if len(parts) > MAX_LIMIT_NODES or any(abs(n) > MAX_LIMIT_EXPONENT for n in exponents):
        raise NotationError("This is too large to take a limit of. Simplify it first.", node.span)
    scope = scope.declare({node.variable: "real"})
    assume = [fact for fact in assume if node.variable not in free_names(fact)]
    if is_infinite(target):
        return _one_sided(replace(node, side="-" if target == INFINITY else "+"), scope, assume)
    first, *other = (_one_sided(replace(node, side=s), scope, assume) for s in node.side or "+-")
    return first if other in ([], [first]) else UNDEFINED


def _one_sided(node: Limit, scope: Scope, assume: Sequence[Node]) -> Node:
    body, target = node.args
    variable, sense = Name(node.variable), 1 if node.side == "+" else -1

    def approach(closeness: int) -> Node:
        if is_infinite(target):
            return number(-sense * closeness)
        return Add(args=(target, number(Fraction(sense, closeness))))

    near = [relation(variable, "<" if sense > 0 else ">", approach(1000))]
    near += [] if is_infinite(target) else [relation(variable, ">" if sense > 0 else "<", target)]
    body = _piece(body, node.variable, scope, [*assume, *near])

    # SymPy knows a symbol's sign only from its declaration, so a negative one is reflected.
    others = [name for name in free_names(body) if name != node.variable]
    signed = {
        name: Name(name) if sign == ">" else Negate(args=(Name(name),))
        for name in others
        for sign in "><"
        if name not in scope.arrays and holds(relation(Name(name), sign, ZERO), scope, assume)
    }
    scope = scope.declare(dict.fromkeys(signed, "positive"))
    reflected = replace(node, args=(substitute(body, signed), substitute(target, signed)))
    try:
        value = to_sympy(reflected, scope)
    except sympy.PoleError:
        raise NotationError("No limit was found here.", node.span) from None
    if value.has(sympy.AccumBounds):
        return UNDEFINED
    found = from_sympy(value)

    point = sample_point([reflected.args[0], found])
    point.pop(variable, None)
    far, close = (
        substitute(reflected.args[0], {node.variable: substitute(approach(n), signed)})
        for n in (30, 900)
    )
    _check_trend(
        *(approximately(_put(n, point), scope) for n in (far, close)), _put(found, point), scope
    )
    return substitute(found, signed)


def _check_trend(far: float, close: float, found: Node, scope: Scope) -> None:
    if is_infinite(found):
        astray = close < far if found == INFINITY else close > far
    else:
        value = approximately(found, scope)
        astray = abs(close - value) > max(abs(far - value), 0.05)
    if astray:
        raise NotationError("SymPy's limit does not agree with the numbers.")


def _piece(node: Node, variable: str, scope: Scope, near: Sequence[Node]) -> Node:
    """The formula with each function that has breaks replaced by the piece that applies `near`."""
    node = map_args(node, lambda child: _piece(child, variable, scope, near))
    if variable not in free_names(node):
        return node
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
