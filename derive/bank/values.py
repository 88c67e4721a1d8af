"""An author's formulas with one draw's values in them."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import TypeVar

from derive.bank.faults import Text
from derive.bank.names import Names
from derive.checking import UndefinedError, holds, tidy, truth
from derive.errors import InputError
from derive.notation import Node, Scope, free_names, map_args, substitute, walk
from derive.notation.tree import At, Derivative, Index, Limit, Listing, Number, has_calculus

MAX_LET_SIZE = 2_000

Values = Mapping[str, Node]
T = TypeVar("T")


def _remembered(work: Callable[[Text, Values, Names], T]) -> Callable[[Text, Values, Names], T]:
    def recall(text: Text, values: Values, names: Names) -> T:
        case = work, text, *map(values.get, names.used_by(text))
        with text.blamed():
            return names.remembered(case, lambda: work(text, values, names))

    return recall


def with_lets(values: Values, names: Names) -> dict[str, Node]:
    """The values, and those of the `let`. One that is undefined matters only if it is used."""
    values = dict(values)
    for name, text in names.lets.items():
        values[name] = _let(text, values, names)
    return values


@_remembered
def _let(text: Text, values: Values, names: Names) -> Node:
    node, scope = substitute(names.formula(text), values), names.learner
    if any(islice(walk(node), MAX_LET_SIZE, None)):
        raise InputError("this is too large once its names are filled in. Simplify it.")
    return shown(carried_out(node, scope), scope) if is_settled(node, scope) else node


def is_settled(node: Node, scope: Scope) -> bool:
    """It waits neither for an earlier part nor for a value to be found."""
    return all(map(scope.domain, free_names(node)))


def carried_out(node: Node, scope: Scope, *, bounded: bool = False) -> Node:
    """With derivatives, limits and `subs` done. If `bounded`, SymPy is not let near it."""
    if not has_calculus(node):
        return node
    node = map_args(node, lambda child: carried_out(child, scope, bounded=bounded))
    if isinstance(node, At):
        return substitute(node.args[0], {node.variable: node.args[1]})
    if not isinstance(node, Derivative | Limit):
        return node
    scope = scope.including(free_names(node))
    if isinstance(node, Derivative):
        from derive.steps.differentiation import differentiate

        body, variable = node.args
        try:
            for _ in range(node.order):
                body = differentiate(body, variable, scope)
            return body
        except InputError:
            pass  # Our own rules do not reach it.
    if bounded:
        raise InputError("This cannot be worked out within a limit.")
    from derive.notation.symbolic import resolve

    return resolve(node, scope)


def picked_out(node: Node) -> Node:
    """With the first component of (4, 2), which is what w1 becomes, written as 4."""
    node = map_args(node, picked_out)
    if isinstance(node, Index) and isinstance(node.args[0], Listing):
        indices = node.args[1:]
        places = [int(index.value) for index in indices if isinstance(index, Number)]
        if len(places) == len(indices):
            node = node.args[0]
            for place in places:
                node = node.args[place - 1]
    return node


def shown(node: Node, scope: Scope) -> Node:
    """Worked out, or as it stands if it is undefined."""
    try:
        return tidy(node, scope)
    except UndefinedError:
        return node


def is_true(statement: Node, scope: Scope, assume: tuple[Node, ...] = ()) -> bool | None:
    """Whether it holds for all values of its symbols. What is undefined does not hold."""
    if free_names(statement):
        status = holds(statement, scope, assume).status
        return None if status in ("undecided", "invalid") else status == "correct"
    try:
        return truth(statement, scope)
    except UndefinedError:
        return False


@_remembered
def meets(condition: Text, values: Values, names: Names) -> bool:
    node = carried_out(substitute(names.formula(condition), values), names.learner)
    return bool(is_true(node, names.learner))
