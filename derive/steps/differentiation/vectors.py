"""Keeping a gradient in vector notation, whatever the dimension."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from derive.notation import Node, Scope, call, free_names, map_args, shape_of, to_plain
from derive.notation.tree import (
    Add,
    Call,
    Divide,
    Index,
    Multiply,
    Name,
    Negate,
    Power,
    Series,
)
from derive.steps.differentiation.forms import ONE, TWO, negated, power, product, quotient, total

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


def without_sums(node: Node, scope: Scope) -> Node:
    """Each sum over all components of a product of two, as a dot product."""
    node = map_args(node, lambda child: without_sums(child, scope))
    if not isinstance(node, Series) or node.operation != "sum" or node.args[1] != ONE:
        return node
    index, last = Name(node.index), node.args[2]

    def vector(part: Node) -> Node | None:
        """The vector of which this is a component."""
        if isinstance(part, Index) and part.args[1:] == (index,):
            (length,) = shape_of(part.args[0], scope)
            whole = to_plain(last) == str(length)
            return part.args[0] if whole else None
        varying = [each for each in part.args if node.index in free_names(each)]
        linear = (
            isinstance(part, Negate)
            or (isinstance(part, Add) and len(varying) == len(part.args))
            or (isinstance(part, Multiply) and len(varying) == 1)
        )
        found = {each: vector(each) for each in varying} if linear else {part: None}
        if None in found.values() or not found:
            return None
        return map_args(part, lambda each: found.get(each) or each)

    match node.args[0]:
        case Power(args=[base, exponent]) if exponent == TWO and (whole := vector(base)):
            return power(call("norm", whole), TWO)
        case Multiply(args=factors):
            vectors = [vector(part) for part in factors if node.index in free_names(part)]
            constants = [part for part in factors if node.index not in free_names(part)]
            if len(vectors) == 2 and vectors[0] and vectors[1]:
                return product(*constants, call("dot", vectors[0], vectors[1]))
    return node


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
            if arrays[1:]:
                if rules.varies(arrays[0]) or len(shape_of(arrays[0], scope)) != 2:
                    return None
                inner, held = product(*arrays[1:]), product(call("transpose", arrays[0]), held)
            pulled = pulled_back(inner, held, rules)
            return pulled and total(product(scale, pulled), *terms)
    return None


def component(vector: Node, index: Node, scope: Scope) -> Node:
    arrays = [part for part in vector.args if shape_of(part, scope)]
    if isinstance(vector, Add) or (
        isinstance(vector, Negate | Multiply | Divide) and not arrays[1:]
    ):
        parts = (component(part, index, scope) if part in arrays else part for part in vector.args)
        return replace(vector, args=tuple(parts))
    return Index(args=(vector, index))
