"""Reading `w = (1, 1), b = -1`: values in any order, each whole or by components."""

import re
from collections.abc import Callable

from derive.english import listed
from derive.notation import Node, NotationError, Scope, Shape, number, parse, shape_of
from derive.notation.tree import Index, Listing, Name

# The name before an =, after whatever separates it from the value before.
_TARGET = re.compile(r"(?:^|(?<=[\s,;$]))([^\s,;=$\[]+(?:\[[\d, ]+\])?)\s*:?=(?!=)")
_TRAILING = " \t\n\r\xa0,;$"
_JOINER = re.compile(r"(?:[\s,;$.]|\band\b|\\q?quad|\\[ ,;])*")


def assignments(text: str, unknowns: Scope, read: Callable[[str, Shape], Node]) -> dict[str, Node]:
    """Each unknown's value, as `read` makes it of its text. A lone unknown need not be named."""
    names = list(unknowns.symbols)
    usage = f"Type {', '.join(f'{name} = ...' for name in names)}"
    targets = list(_TARGET.finditer(text))
    if not targets and len(names) == 1:
        label = f"{names[0]}="
        return assignments(
            label + text, unknowns, lambda value, shape: read(value[len(label) :], shape)
        )
    if not targets or not _JOINER.fullmatch(text, 0, targets[0].start()):
        raise NotationError(f"Say which value is which. {usage}")
    given: dict[Node, Node] = {}
    ends = [target.start() for target in targets[1:]] + [len(text)]
    for target, end in zip(targets, ends, strict=True):
        value = text[target.end() : end].rstrip(_TRAILING)
        value = re.sub(r"(\band|\\q?quad)$", "", value).rstrip(_TRAILING)
        # Padding keeps an error's span true to the whole text.
        left = parse(" " * target.start() + target[1], unknowns)
        if not isinstance(left, Name | Index) or left in given:
            raise NotationError(f"Give each value once. {usage}", target.span(1))
        given[left] = read(" " * target.end() + value, shape_of(left, unknowns))
    values = {
        name: node
        for name, domain in unknowns.symbols.items()
        if (node := _taken(given, Name(name), domain.shape))
    }
    if missing := [name for name in names if name not in values]:
        raise NotationError(f"There is no value for {listed(missing)}. {usage}")
    if given:
        raise NotationError(f"Give each value once. {usage}")
    return values


def _taken(given: dict[Node, Node], name: Name, shape: Shape) -> Node | None:
    """The name's value, or all its components, removed from `given`."""

    def components(shape: Shape, *place: Node) -> Node | None:
        if not shape:
            return given.pop(Index(args=(name, *place)), None)
        items = [components(shape[1:], *place, number(at + 1)) for at in range(int(shape[0]))]
        return Listing(args=tuple(filter(None, items))) if all(items) else None

    if shape and name not in given:
        return components(shape)
    value = given.pop(name, None)
    if isinstance(value, Listing) and not value.brackets:
        return Listing(args=value.args)
    return value
