"""Statements that give their unknowns' values: `x = 2 or x = 3`, `1 < x <= 2`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from derive.notation import Scope
from derive.notation.tree import (
    Index,
    Listing,
    Logic,
    Name,
    Node,
    Relation,
    free_names,
    is_call,
    map_args,
    number,
    walk,
)


def is_unknown(node: Node) -> bool:
    if isinstance(node, Listing):
        return bool(node.args) and all(map(is_unknown, node.args))
    return isinstance(node, Name) or (isinstance(node, Index) and len(free_names(node)) == 1)


def _links(node: Node) -> Iterator[tuple[Node, Node]]:
    """The pairs of operands that a statement compares."""
    if not isinstance(node, Relation):
        yield from (link for part in node.args for link in _links(part))
    elif set(node.signs) == {"="} and len(node.args) > 2 and is_unknown(node.args[0]):
        # In `x = y = 0` and `x = 4/2 = 2`, the last is the value.
        yield from ((x, node.args[-1]) for x in node.args[:-1] if free_names(x))
    else:
        yield from pairwise(node.args)


def stated_values(node: Node) -> list[tuple[Node, Node]] | None:
    """Each unknown with the constant it is compared to, or None if the statement is not solved."""
    if any(isinstance(part, Logic) and part.word == "not" for part in walk(node)):
        return None
    pairs = []
    for left, right in _links(node):
        unknown, value = (left, right) if is_unknown(left) else (right, left)
        if not is_unknown(unknown) or free_names(value):
            return None
        pairs.append((unknown, value))
    return pairs


def gives_every_value(node: Node, scope: Scope) -> bool:
    """Whether a solved statement speaks of every symbol, whole or in all its components."""
    pairs = stated_values(node)
    if not pairs:
        return False
    named = {x for unknown, _ in pairs for x in (unknown, *unknown.args)}
    whole = {x for unknown, _ in pairs if not isinstance(unknown, Index) for x in walk(unknown)}
    for name, domain in scope.symbols.items():
        components = sum(isinstance(x, Index) and x.args[0] == Name(name) for x in named)
        if Name(name) not in whole and (components,) != domain.shape:
            return False
    return True


Change = Callable[[Node | None, Node], Node]


def map_values(node: Node, change: Change, owner: Node | None = None) -> Node:
    """A set or a solved statement with each number changed, knowing whose value it is."""
    if isinstance(node, Relation):
        unknown = next(filter(is_unknown, node.args), None)
        if node.signs != ("in",) and any(isinstance(x, Listing) for x in node.args):
            return map_args(node, lambda part: _map_components(part, change, unknown))
        owner = unknown
    if isinstance(node, Logic | Relation | Listing) or is_call(node, "union"):
        return map_args(node, lambda part: map_values(part, change, owner))
    return node if free_names(node) else change(owner, node)


def _map_components(node: Node, change: Change, unknown: Node | None) -> Node:
    if not isinstance(node, Listing) or unknown is None:
        return node
    owners = unknown.args or [Index(args=(unknown, number(i + 1))) for i in range(len(node.args))]
    items = zip(node.args, owners, strict=False)
    return replace(node, args=tuple(map_values(item, change, owner) for item, owner in items))


def values_in(node: Node) -> list[tuple[Node | None, Node]]:
    """Each number in a set or a solved statement, after the unknown whose value it is."""
    found = []

    def note(owner: Node | None, value: Node) -> Node:
        found.append((owner, value))
        return value

    map_values(node, note)
    return found


def with_signs(node: Node, signs: dict[str, str]) -> Node:
    """The statement with signs, or the words `and` and `or`, exchanged."""
    if isinstance(node, Relation):
        return replace(node, signs=tuple(signs.get(sign, sign) for sign in node.signs))
    if isinstance(node, Logic):
        parts = tuple(with_signs(part, signs) for part in node.args)
        return Logic(signs.get(node.word, node.word), args=parts)
    return node
