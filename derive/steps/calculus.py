"""Derivatives, evaluated by SymPy and cross-checked on numbers.

SymPy differentiates through a jump, and forgets a logarithm's domain. Here a derivative is
undefined at such points. What cannot be done raises NotationError.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import isclose, isnan

from derive.checking import holds
from derive.notation import (
    Node,
    NotationError,
    Scope,
    call,
    components,
    free_names,
    joined,
    number,
    rational,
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
    Divide,
    Listing,
    Logic,
    Multiply,
    Name,
    Negate,
    Piecewise,
    Relation,
)
from derive.steps.gram import Gram, has_open_vector
from derive.steps.numeric import approximately, put, sample_points

MAX_NODES = 600

ZERO = number(0)
_NO_DERIVATIVE = ("floor", "ceil", "mod", "factorial", "binomial", "dirac")
_STEP = Fraction(1, 10**15)


def derivative(node: Derivative, scope: Scope, assume: Sequence[Node]) -> Node:
    body, variable = node.args
    for _ in range(node.order):
        if sum(1 for _ in walk(body)) > MAX_NODES:
            raise NotationError("This is too large to differentiate. Split it up.", node.span)
        slope = _slope(body, variable, scope)
        _cross_check(body, variable, slope, scope)
        needs = dict.fromkeys(_smooth_where(body, free_names(variable)[0]))
        doubts = [need for need in needs if not holds(need, scope, assume)]
        body = Piecewise(args=(slope, joined("and", doubts))) if doubts else slope
    return body


def _slope(body: Node, variable: Node, scope: Scope) -> Node:
    node = Derivative(args=(body, variable))
    name = free_names(variable)[0]
    for part in walk(body):
        if isinstance(part, Call) and part.function in _NO_DERIVATIVE and name in free_names(part):
            raise NotationError(f"{part.function} cannot be differentiated here.", part.span)
    if scope.arrays.keys() & free_names(node):
        try:
            return _by_dot_products(body, variable, scope)
        except NotationError:
            if has_open_vector(node, scope) or free_names(variable)[1:]:
                raise
    return from_sympy(to_sympy(node, scope))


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
        terms = [(partial(size, name), Name(vector)) for size, vector in gram.terms(body)]
    else:
        return gram.restored(partial(gram.scalar(body), name))
    products = (Multiply(args=term) for term in terms or [(ZERO, variable)])
    return gram.restored(Add(args=tuple(products)))


def _smooth_where(node: Node, name: str) -> Iterator[Node]:
    """Conditions for a derivative that SymPy's formula does not keep."""
    match node:
        case _ if name not in free_names(node):
            return
        case Call("sign", args=[inside]):
            yield relation(inside, "!=", ZERO)
        case Call("log"):
            yield relation(node.args[0], ">", ZERO)
        case Call("atanh", args=[inside]):
            yield relation(call("abs", inside), "<", number(1))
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


def _cross_check(body: Node, variable: Node, slope: Node, scope: Scope) -> None:
    """Compare with a central difference, in the first component of whatever is a vector."""
    # For the component w_i, take the first.
    chosen = dict.fromkeys(free_names(variable)[1:], number(1))
    variable, body, slope = (substitute(node, chosen) for node in (variable, body, slope))
    places = [rational(index) for index in variable.args[1:]]
    if None in places:
        raise NotationError("Differentiate by a component such as w_1 or w_i.", variable.span)
    dim = max([2, *(int(place or 0) for place in places)])
    by, formula, claimed = (_first(components(n, scope, dim)) for n in (variable, body, slope))
    for point in sample_points([by, formula, claimed]):
        ahead, behind = (put(formula, point | {by: point[by] + h}) for h in (_STEP, -_STEP))
        quotient = Divide(args=(Add(args=(ahead, Negate(args=(behind,)))), number(2 * _STEP)))
        measured, value = approximately(quotient, scope), approximately(put(claimed, point), scope)
        if isclose(measured, value, rel_tol=1e-6, abs_tol=1e-9):
            return
        if not isnan(measured - value):
            raise NotationError("SymPy's derivative does not agree with the numbers.", body.span)


def _first(node: Node) -> Node:
    return _first(node.args[0]) if isinstance(node, Listing) else node
