"""Building trees as they would be written: no factor 1, no term 0, no brackets round nothing."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import chain, count

from derive.notation import Node, free_names, map_args, number, rational, relation, walk
from derive.notation.tree import (
    Add,
    Call,
    Derivative,
    Divide,
    Index,
    Multiply,
    Name,
    Negate,
    Number,
    Power,
    Relation,
    product_of,
    sum_of,
)

ZERO, ONE, TWO = number(0), number(1), number(2)
_FLIPPED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def mentions(node: Node, name: str) -> bool:
    return name in free_names(node)


def unused(letters: str, node: Node) -> str:
    """The first of the letters that is no name in the node, or else one with a number."""
    taken = {part.name for part in walk(node) if isinstance(part, Name)}
    numbered = (f"{letters[0]}{number}" for number in count(1))
    return next(name for name in chain(letters, numbered) if name not in taken)


def replaced(node: Node, values: Mapping[Node, Node]) -> Node:
    # Hashing a node visits all beneath it, so only nodes that could be keys are looked up.
    kinds = set(map(type, values))

    def put(part: Node) -> Node:
        return values[part] if type(part) in kinds and part in values else map_args(part, put)

    return put(node)


def component_names(nodes: Iterable[Node]) -> dict[Node, Node]:
    """A scalar's name for each component of a named vector or matrix, in reading order."""
    parts = (part for node in nodes for part in walk(node) if isinstance(part, Index))
    found = dict.fromkeys(part for part in parts if isinstance(part.args[0], Name))
    return {part: Name(f"component_{place}") for place, part in enumerate(found)}


def is_numbered(component: Node) -> bool:
    """Whether it is like w_1, which is surely not w_2, and unlike w_i, which may be."""
    return all(isinstance(place, Number) for place in component.args[1:])


def pending(line: Node) -> list[Node]:
    """The derivatives that are still to be found."""
    return [part for part in walk(line) if isinstance(part, Derivative)]


def is_zero(node: Node) -> bool:
    """The zero vector is 0 times a vector, so that it has a shape."""
    return rational(node) == 0 or (isinstance(node, Multiply) and node.args[0] == ZERO)


def negated(node: Node) -> Node:
    if is_zero(node):
        return node
    return node.args[0] if isinstance(node, Negate) else Negate(args=(node,))


def total(*terms: Node) -> Node:
    flat = [each for term in terms for each in (term.args if isinstance(term, Add) else [term])]
    return sum_of([term for term in flat if not is_zero(term)] or flat[:1])


def product(*factors: Node) -> Node:
    """A minus sign on the first factor goes in front of them all."""
    if factors and isinstance(factors[0], Negate):
        return negated(product(factors[0].args[0], *factors[1:]))
    flat = [each for f in factors for each in (f.args if isinstance(f, Multiply) else [f])]
    return product_of([factor for factor in flat if factor != ONE])


def quotient(top: Node, bottom: Node) -> Node:
    return top if bottom == ONE else Divide(args=(top, bottom))


def power(base: Node, exponent: Node) -> Node:
    if exponent == ZERO:
        return ONE
    return base if exponent == ONE else Power(args=(base, exponent))


def decimal(value: Fraction) -> Node:
    """A number in decimals, if they end soon enough."""
    if value.denominator == 1 or 10**12 % value.denominator:
        return number(value)
    whole, rest = divmod(int(abs(value) * 10**12), 10**12)
    digits = Number(abs(value), f"{whole}.{rest:012}".rstrip("0"))
    return negated(digits) if value < 0 else digits


def neater(node: Node) -> Node:
    """Without the roots and brackets that spelling out a norm or a dot product leaves behind."""
    match node := map_args(node, neater):
        case Power(args=[Call("sqrt", args=[inside]), exponent]) if exponent == TWO:
            return inside
        case Add(args=[Add(args=leading), *others]):
            return Add(args=(*leading, *others))
    return node


def nonzero(node: Node) -> list[Node]:
    """The conditions for a product not to be zero."""
    match node:
        case Multiply(args=factors):
            return [condition for factor in factors for condition in nonzero(factor)]
        case Negate() | Divide() | Power() | Call("abs" | "norm" | "sqrt"):
            return nonzero(node.args[0])
    return [balanced(relation(node, "!=", ZERO))]


def balanced(node: Node) -> Node:
    """With 1 - x > 0 written as x < 1, wherever it stands."""
    match node:
        case Relation((sign,), args=[Add(args=[left, right]), zero]) if zero == ZERO:
            if isinstance(right, Negate) or rational(right) is not None:
                node = relation(left, sign, negated(right))
    match node:
        case Relation((sign,), args=[left, right]) if rational(left) is not None and sign != "in":
            return relation(right, _FLIPPED.get(sign, sign), left)
    return map_args(node, balanced)
