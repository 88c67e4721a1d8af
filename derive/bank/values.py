"""An author's formulas with one draw's values in them."""

from collections.abc import Mapping
from itertools import islice

from derive.bank.faults import Text
from derive.bank.names import Names
from derive.checking import UndefinedError, holds, tidy, truth
from derive.errors import InputError
from derive.notation import Node, Scope, free_names, map_args, substitute, walk
from derive.notation.errors import MAX_NODES
from derive.notation.tree import At, Derivative, Limit

Values = Mapping[str, Node]


def with_lets(values: Values, names: Names) -> dict[str, Node]:
    """The values, and those of the `let`. One that is undefined matters only if it is used."""
    values = dict(values)
    for name, text in names.lets.items():
        with text.blamed():
            node = substitute(names.formula(text), values)
            if any(islice(walk(node), MAX_NODES, None)):
                raise InputError(f"{name} is too large once its names are filled in. Simplify it.")
            if is_settled(node, names.learner):
                node = shown(carried_out(node, names.learner), names.learner)
        values[name] = node
    return values


def is_settled(node: Node, scope: Scope) -> bool:
    """It waits neither for an earlier part nor for a value to be found."""
    return all(map(scope.domain, free_names(node)))


def carried_out(node: Node, scope: Scope, *, bounded: bool = False) -> Node:
    """With derivatives, limits and `subs` done. If `bounded`, SymPy is not let near it."""
    if not any(isinstance(part, At | Derivative | Limit) for part in walk(node)):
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


def meets(condition: Text, values: Values, names: Names) -> bool:
    with condition.blamed():
        node = carried_out(substitute(names.statement(condition), values), names.learner)
        return bool(is_true(node, names.learner))
