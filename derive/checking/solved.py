"""Statements that give their unknowns' values: `x = 2 or x = 3`, `1 < x <= 2`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from derive.notation import Scope
from derive.notation.tree import (
    Call,
    Constant,
    Index,
    Listing,
    Logic,
    Name,
    Node,
    Relation,
    free_names,
    map_args,
    walk,
)


def is_unknown(node: Node) -> bool:
    if isinstance(node, Listing):
        return bool(node.args) and all(map(is_unknown, node.args))
    return isinstance(node, Name) or (isinstance(node, Index) and len(free_names(node)) == 1)


def _links(node: Node) -> Iterator[tuple[Node, Node]]:
    if isinstance(node, Relation):
        yield from pairwise(node.args)
    else:
        yield from (link for part in node.args for link in _links(part))


def stated_values(node: Node) -> list[tuple[Node, Node]] | None:
    """Each unknown with the constant it is compared to, or None if the statement is not solved."""
    if any(isinstance(part, Logic) and part.word == "not" for part in walk(node)):
        return None
    pairs = []
    for link in _links(node):
        unknown, value = link if is_unknown(link[0]) else link[::-1]
        if not is_unknown(unknown) or free_names(value):
            return None
        pairs.append((unknown, value))
    return pairs


def unknowns(scope: Scope) -> int:
    """How many numbers it takes to give every symbol a value. Any dimension counts as many."""
    sizes = (domain.shape or (1,) for domain in scope.symbols.values())
    return sum(size[0] if isinstance(size[0], int) else 1000 for size in sizes)


def gives_every_value(node: Node, scope: Scope) -> bool:
    pairs = None if isinstance(node, Constant) else stated_values(node)
    if not pairs:
        return False
    named = {
        x
        for unknown, _ in pairs
        for x in (unknown.args if isinstance(unknown, Listing) else [unknown])
    }
    for name, domain in scope.symbols.items():
        components = sum(isinstance(x, Index) and x.args[0] == Name(name) for x in named)
        if Name(name) not in named and (components,) != domain.shape:
            return False
    return True


def _is_frame(node: Node) -> bool:
    is_union = isinstance(node, Call) and node.function == "union"
    return is_union or isinstance(node, Logic | Relation | Listing)


def numbers_in(node: Node) -> list[Node]:
    if _is_frame(node):
        return [value for part in node.args for value in numbers_in(part)]
    return [] if free_names(node) else [node]


def map_values(node: Node, change: Callable[[Node], Node]) -> Node:
    """A solved statement with each of its numbers changed."""
    if _is_frame(node):
        return map_args(node, lambda part: map_values(part, change))
    return node if free_names(node) else change(node)


def with_signs(node: Node, signs: dict[str, str]) -> Node:
    if isinstance(node, Relation):
        return replace(node, signs=tuple(signs.get(sign, sign) for sign in node.signs))
    return map_args(node, lambda part: with_signs(part, signs)) if isinstance(node, Logic) else node
