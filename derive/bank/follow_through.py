"""Telling an honest earlier slip from an answer that leaves a later part with nothing to do."""

from typing import NamedTuple

from derive.checking import Key
from derive.checking.verdict import Status
from derive.errors import InputError
from derive.notation import Node, Scope, free_names, number, substitute, walk
from derive.notation.scope import REAL
from derive.notation.tree import Call, Multiply, Name, Piecewise

# Functions that often give back their argument, or zero, when the work is honestly done.
_SELECTING = {"sign", "abs", "relu", "max", "min", "step", "heaviside", "floor", "ceil", "round"}


class Earlier(NamedTuple):
    key: Node
    given: Node


def triviality(
    written: Node, key: Node, followed: Node, slips: list[Earlier], scope: Scope
) -> tuple[Status, str] | None:
    """Why following through earns nothing (`incorrect`), or needs a person (`undecided`).

    `written` is the later key as the author wrote it, `key` its true value, and `followed` its
    value from the learner's earlier answers.
    """
    scope = scope.including(name for slip in slips for name in free_names(slip.key))
    nothing_left: tuple[Status, str] = "incorrect", "that answer leaves nothing to work out here"
    selects = any(
        isinstance(node, Piecewise) or (isinstance(node, Call) and node.function in _SELECTING)
        for node in walk(written)
    )
    vanishes = _is_zero(followed, scope) and not _is_zero(key, scope)
    zeroed = any(_is_zero(given, scope) and not _is_zero(true, scope) for true, given in slips)
    copied = any(
        _same(followed, given, scope) and not _same(key, true, scope) for true, given in slips
    )
    if any(_loses_symbol(*pair, scope) for pair in (*slips, (key, followed))):
        return nothing_left
    if (zeroed and vanishes) or (copied and not selects):
        return nothing_left
    simpler = any(free_names(true) and 3 * _size(given) <= _size(true) for true, given in slips)
    if zeroed or simpler:
        return "undecided", "that answer makes this part much easier"
    return None


def _size(node: Node) -> int:
    return sum(1 for _ in walk(node))


def _same(one: Node, other: Node, scope: Scope) -> bool:
    try:
        return bool(Key(one, scope).mark(other))
    except InputError:
        return False


def _is_zero(node: Node, scope: Scope) -> bool:
    return _same(Multiply(args=(number(0), node)), node, scope)


def _loses_symbol(true: Node, given: Node, scope: Scope) -> bool:
    return any(
        _depends(true, name, scope) and not _depends(given, name, scope)
        for name in free_names(true)
    )


def _depends(node: Node, name: str, scope: Scope) -> bool:
    """In value, and not just in spelling: x - x does not depend on x."""
    twin = f"{name}_twin"
    both = scope.declare({twin: scope.domain(name) or REAL})
    return name in free_names(node) and not _same(node, substitute(node, {name: Name(twin)}), both)
