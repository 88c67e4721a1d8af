"""Derivatives, evaluated by SymPy and cross-checked on numbers.

SymPy differentiates through a jump, and forgets a logarithm's domain. Here a derivative is
undefined at such points. What cannot be done raises NotationError.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from derive.checking import holds
from derive.notation import (
    Node,
    NotationError,
    Scope,
    call,
    free_names,
    joined,
    relation,
    shape_of,
    substitute,
    walk,
)
from derive.notation.symbolic import from_sympy, to_sympy
from derive.notation.tree import (
    Add,
    Call,
    Derivative,
    Logic,
    Multiply,
    Name,
    Piecewise,
    Relation,
    Series,
    holds_any,
    size,
)
from derive.steps.forms import ONE, ZERO, component_names, is_numbered, mentions, replaced
from derive.steps.gram import Gram, has_open_vector
from derive.steps.numeric import agree

MAX_NODES = 600
_NO_DERIVATIVE = ("floor", "ceil", "mod", "round", "gcd", "digamma", "binomial", "dirac")


def derivative(node: Derivative, scope: Scope, assume: Sequence[Node]) -> Node:
    body, variable = node.args
    for _ in range(node.order):
        if size(body) > MAX_NODES:
            raise NotationError("This is too large to differentiate. Split it up.", node.span)
        slope = _slope(body, variable, scope)
        if agree(Derivative(args=(body, variable)), slope, scope, glance=True) is False:
            raise NotationError("SymPy's derivative does not agree with the numbers.", node.span)
        needs = dict.fromkeys(_smooth_where(body, free_names(variable)[0]))
        doubts = [need for need in needs if not holds(need, scope, assume)]
        body = Piecewise(args=(slope, joined("and", doubts))) if doubts else slope
    return body


def _slope(body: Node, variable: Node, scope: Scope) -> Node:
    node = Derivative(args=(body, variable))
    name = free_names(variable)[0]
    for part in walk(body):
        if isinstance(part, Call) and part.function in _NO_DERIVATIVE and mentions(part, name):
            raise NotationError(f"{part.function} cannot be differentiated here.", part.span)
    if names := _as_scalars(node, scope):
        slope = from_sympy(to_sympy(replaced(node, names), scope))
        return replaced(slope, {name: component for component, name in names.items()})
    if scope.arrays.keys() & free_names(node):
        try:
            return _by_dot_products(body, variable, scope)
        except NotationError:
            if has_open_vector(node, scope) or free_names(variable)[1:]:
                raise
    return from_sympy(to_sympy(node, scope))


def _as_scalars(node: Derivative, scope: Scope) -> dict[Node, Node]:
    """A name for each component, if no vector is used whole, and each is the variable or is not."""
    variable = node.args[1]
    names = component_names([node])
    siblings = {part for part in names if mentions(part, free_names(variable)[0])}
    numbered = all(map(is_numbered, siblings))
    alone = siblings == {variable} and not holds_any(node, (Series,))
    whole = scope.arrays.keys() & free_names(replaced(node, names))
    return names if (numbered or alone) and not whole else {}


def _by_dot_products(body: Node, variable: Node, scope: Scope) -> Node:
    name = free_names(variable)[0]
    gram = Gram(scope)

    def partial(formula: Node, name: str) -> Node:
        return from_sympy(to_sympy(Derivative(args=(formula, Name(name))), scope))

    terms: list[tuple[Node, Node]]
    if name in scope.arrays:
        # By w, the gradient of w·x is x. By a component of w, it is that component of x.
        formula = gram.scalar(body)
        terms = [
            (partial(formula, product), substitute(variable, {name: Name(other)}))
            for product, pair in gram.products.items()
            for one, other in (pair, pair[::-1])
            if one == name
        ]
    elif shape_of(body, scope):
        terms = [(partial(scale, name), Name(vector)) for scale, vector in gram.terms(body)]
    else:
        return gram.restored(partial(gram.scalar(body), name))
    products = (Multiply(args=term) for term in terms or [(ZERO, variable)])
    return gram.restored(Add(args=tuple(products)))


def _smooth_where(node: Node, name: str) -> Iterator[Node]:
    """Conditions for a derivative that SymPy's formula does not keep."""
    match node:
        case _ if not mentions(node, name):
            return
        case Call("sign", args=[inside]):
            yield relation(inside, "!=", ZERO)
        case Call("log"):
            yield relation(node.args[0], ">", ZERO)
        case Call("atanh", args=[inside]):
            yield relation(call("abs", inside), "<", ONE)
        case Relation(args=sides):
            yield from (relation(a, "!=", b) for a, b in pairwise(sides))
        case Piecewise():
            earlier: list[Node] = []
            for value, condition in node.pieces:
                elsewhere = [*earlier, Logic("not", args=(condition,))]
                yield from (joined("or", [*elsewhere, need]) for need in _smooth_where(value, name))
                yield from _smooth_where(condition, name)
                earlier.append(condition)
            return
    for child in node.args:
        yield from _smooth_where(child, name)
