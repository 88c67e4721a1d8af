"""The conditions under which the rules hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from derive.checking import holds
from derive.notation import (
    FALSE,
    TRUE,
    Node,
    NotationError,
    Scope,
    free_names,
    joined,
    relation,
    walk,
)
from derive.notation.tree import Constant, Derivative, Listing, Logic, Piecewise, Relation, size
from derive.steps.evidence import Context
from derive.steps.forms import balanced

_SIMPLE_SIZE, _MOST_WEIGHED = 12, 8
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


@dataclass(frozen=True)
class Need:
    """Where `condition` fails, `culprit` may misbehave as `how` says.

    A need that arises in one piece of a function binds only where its `guards` hold.
    """

    condition: Node
    culprit: Node | None = None
    how: str = ""
    guards: tuple[Node, ...] = ()

    @property
    def statement(self) -> Node:
        return joined("or", [*map(_opposite, self.guards), self.condition])


def _opposite(statement: Node) -> Node:
    match statement:
        case Relation((sign,), args=[left, right]) if sign in _OPPOSITES:
            return relation(left, _OPPOSITES[sign], right)
    return Logic("not", args=(statement,))


def edges(condition: Relation) -> list[Node]:
    """That the point is on no edge of the condition."""
    sides = condition.args
    if condition.signs == ("in",):
        ends = (end for part in walk(sides[1]) if isinstance(part, Listing) for end in part.args)
        return [relation(sides[0], "!=", end) for end in ends if Constant("oo") not in walk(end)]
    return [balanced(relation(a, "!=", b)) for a, b in pairwise(sides)]


def strict(condition: Node) -> Node:
    if not isinstance(condition, Relation):
        return condition
    signs = tuple({"<=": "<", ">=": ">"}.get(sign, sign) for sign in condition.signs)
    return replace(condition, signs=signs)


def guarded(node: Node, guards: tuple[Node, ...] = ()) -> Iterator[tuple[Node, tuple[Node, ...]]]:
    """The derivatives still to be found, each with the conditions of the pieces that it is in."""
    if isinstance(node, Derivative):
        yield node, guards
    elif isinstance(node, Piecewise):
        for value, condition in node.pieces:
            yield from guarded(value, guards if condition == TRUE else (*guards, condition))
            guards += (_opposite(condition),)
    else:
        for part in node.args:
            yield from guarded(part, guards)


def unsettled(needs: Sequence[Need], context: Context) -> list[Need]:
    """The needs that follow neither from the assumptions nor from the other needs."""
    scope, facts = context.scope, list(context.assumptions)
    # Where the function has no value, a kink in one of its parts is beside the point.
    domain = {need.statement for need in needs if not need.how}
    distinct = dict.fromkeys(
        replace(need, culprit=None, how="") if need.statement in domain else need for need in needs
    )
    kept = [need for need in distinct if not holds(need.statement, scope, facts)]
    # Weighing needs against each other only shortens the list, so it is kept to the quick cases.
    simple = [need for need in kept if _is_simple(need.statement, scope)][:_MOST_WEIGHED]
    if simple and holds(FALSE, scope, [*facts, *(need.statement for need in simple)]):
        raise NotationError("There is no point at which all its parts have a derivative.")
    for need in sorted(simple, key=lambda need: -size(need.statement)):
        others = [other.statement for other in simple if other is not need and other in kept]
        if others and not need.how and holds(need.statement, scope, [*facts, *others]):
            kept.remove(need)
    return kept


def _is_simple(statement: Node, scope: Scope) -> bool:
    return size(statement) <= _SIMPLE_SIZE and scope.arrays.keys().isdisjoint(free_names(statement))
