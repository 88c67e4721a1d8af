"""Keeping a gradient in vector notation, whatever the dimension."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.notation import FUNCTIONS, Node, Scope, call, free_names, map_args, shape_of
from derive.notation.scope import is_array
from derive.notation.tree import (
    Add,
    Call,
    Divide,
    Index,
    Multiply,
    Name,
    Negate,
    Piecewise,
)
from derive.steps.forms import ONE, negated, product, quotient, total

if TYPE_CHECKING:
    from derive.steps.differentiation.rules import Rules


def with_dots(node: Node, scope: Scope) -> Node:
    """Each product of vectors that is a number, as a `dot`. Other products then commute."""
    node = map_args(node, lambda child: with_dots(child, scope))
    if not isinstance(node, Multiply) or not any(name in scope.arrays for name in free_names(node)):
        return node
    factors: list[Node] = []
    run: list[Node] = []
    for factor in node.args:
        (run if shape_of(factor, scope) else factors).append(factor)
        if run[1:] and not shape_of(Multiply(args=tuple(run)), scope):
            first = run[0]
            row = isinstance(first, Call) and first.function == "transpose"
            factors.append(call("dot", first.args[0] if row else first, product(*run[1:])))
            run = []
    return product(*factors, *run)


def pulled_back(vector: Node, held: Node, rules: Rules) -> Node | None:
    """The derivative of `vector`·`held` with `held` fixed, or None if it needs components."""
    if vector == Name(rules.name):
        return rules.projected(held)
    scope = rules.scope
    match vector:
        case Call("transpose", args=[inner]):
            return pulled_back(inner, held, rules)
        case Negate(args=[inner]):
            pulled = pulled_back(inner, held, rules)
            return pulled and negated(pulled)
        case Add(args=terms):
            parts = [pulled_back(term, held, rules) for term in filter(rules.varies, terms)]
            return None if None in parts else total(*filter(None, parts))
        case Divide(args=[inner, divisor]):
            return pulled_back(Multiply(args=(quotient(ONE, divisor), inner)), held, rules)
        case Multiply(args=factors):
            arrays = [factor for factor in factors if shape_of(factor, scope)]
            scale = product(*(factor for factor in factors if factor not in arrays))
            inner = product(*arrays)
            terms = (product(call("dot", inner, held), rules.d(scale)),) * rules.varies(scale)
            if not rules.varies(inner):
                return total(*terms)
            if arrays[1:] and arrays[0] == rules.variable:
                row = call("transpose", product(*arrays[1:]))
                return total(product(scale, held, row), *terms)
            if arrays[1:]:
                if rules.varies(arrays[0]) or len(shape_of(arrays[0], scope)) != 2:
                    return None
                inner, held = product(*arrays[1:]), product(call("transpose", arrays[0]), held)
            pulled = pulled_back(inner, held, rules)
            return pulled and total(product(scale, pulled), *terms)
    return None


def component(vector: Node, index: Node, scope: Scope) -> Node:
    """The index goes as far in as it can: (2 sigmoid(w))_i is 2 sigmoid(w_i)."""
    arrays = [part for part in vector.args if is_array(shape_of(part, scope))]
    elementwise = isinstance(vector, Call) and FUNCTIONS[vector.function].elementwise
    scaled = isinstance(vector, Negate | Multiply | Divide) and not arrays[1:]
    if not (elementwise or scaled or isinstance(vector, Add | Piecewise)):
        return Index(args=(vector, index))
    return map_args(vector, lambda part: component(part, index, scope) if part in arrays else part)
