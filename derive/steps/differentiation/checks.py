"""Evidence for each line. Nothing here knows the rules that wrote it."""

from fractions import Fraction
from math import isclose, isfinite

from derive.errors import InputError
from derive.notation import Node, components, free_names, map_args, number, substitute, walk
from derive.notation.tree import Derivative, Index, Listing, Name, Series
from derive.steps.differentiation.forms import negated, quotient, total
from derive.steps.evidence import Context
from derive.steps.numeric import approximately
from derive.steps.step import Evidence

_STEP = Fraction(1, 10**20)
_POINTS, _ENOUGH_POINTS = 24, 3
_DIMENSION = 3


class Referee:
    """SymPy evaluates each derivative that a line holds, and the checker compares the lines."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.slopes: dict[Node, Node] = {}

    def evidence(self, before: Node, after: Node) -> Evidence:
        try:
            verdict = self.context.same(self.evaluated(before), self.evaluated(after))
        except InputError:
            return self.tested(before, after)
        if verdict:
            return "proof" if verdict.evidence == "proof" else "numeric"
        return "refuted" if verdict.status == "incorrect" else self.tested(before, after)

    def evaluated(self, node: Node) -> Node:
        if not isinstance(node, Derivative):
            return map_args(node, self.evaluated)
        if node not in self.slopes:
            self.slopes[node] = self.context.meaning(node)
        return self.slopes[node]

    def tested(self, before: Node, after: Node) -> Evidence:
        """Where SymPy or the checker gives up: central differences, by components."""
        scope = self.context.scope
        counts = dict.fromkeys(_counts(before), number(_DIMENSION))
        try:
            sides = [
                _entries(_differences(components(substitute(side, counts), scope, _DIMENSION)))
                for side in (before, after)
            ]
        except InputError:
            return "undecided"
        unknowns = {p: None for side in sides for entry in side for p in _unknowns(entry)}
        agreed = 0
        for trial in range(_POINTS):
            scale = (1, -1, 4, -4)[trial % 4]
            point = {
                unknown: Fraction(
                    scale ** (place % 2 + trial // 4 % 2) * (7 + (31 * place + 43 * trial) % 89), 97
                )
                for place, unknown in enumerate(unknowns)
            }
            pairs = [
                [approximately(_put(entry, point), scope) for entry in pair]
                for pair in zip(*sides, strict=True)
            ]
            if all(isfinite(value) for pair in pairs for value in pair):
                if not all(isclose(*pair, rel_tol=1e-9, abs_tol=1e-12) for pair in pairs):
                    return "undecided"
                if (agreed := agreed + 1) == _ENOUGH_POINTS:
                    return "numeric"
        return "undecided"


def _counts(node: Node) -> list[str]:
    """The names that number a component or the terms of a sum."""
    counting = (part for part in walk(node) if isinstance(part, Series | Index))
    return [name for part in counting for place in part.args[1:] for name in free_names(place)]


def _differences(node: Node) -> Node:
    node = map_args(node, _differences)
    if not isinstance(node, Derivative):
        return node
    body, variable = node.args
    ahead, behind = (
        _replaced(body, {variable: total(variable, number(step))}) for step in (_STEP, -_STEP)
    )
    return quotient(total(ahead, negated(behind)), number(2 * _STEP))


def _entries(node: Node) -> list[Node]:
    return (
        [e for part in node.args for e in _entries(part)] if isinstance(node, Listing) else [node]
    )


def _unknowns(node: Node) -> list[Node]:
    if isinstance(node, Name | Index):
        return [node]
    return [unknown for part in node.args for unknown in _unknowns(part)]


def _replaced(node: Node, values: dict[Node, Node]) -> Node:
    return values[node] if node in values else map_args(node, lambda part: _replaced(part, values))


def _put(node: Node, point: dict[Node, Fraction]) -> Node:
    return _replaced(node, {unknown: number(value) for unknown, value in point.items()})
