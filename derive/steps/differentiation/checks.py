"""Evidence for each line. Nothing here knows the rules that wrote it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import isclose, isfinite

from derive.checking import truth
from derive.errors import InputError
from derive.notation import (
    Node,
    NotationError,
    Scope,
    components,
    free_names,
    map_args,
    number,
    shape_of,
    walk,
)
from derive.notation.scope import DIMENSION
from derive.notation.tree import Derivative, Index, Listing, Name, Series
from derive.steps.differentiation.forms import (
    mentions,
    negated,
    pending,
    product,
    quotient,
    size,
    total,
)
from derive.steps.evidence import Context
from derive.steps.numeric import approximately
from derive.steps.step import Evidence

_STEP = Fraction(1, 10**20)
_POINTS, _ENOUGH_POINTS = 24, 3
_DIMENSION = 3
MAX_BY_COMPONENTS = 700


class Referee:
    """SymPy evaluates the derivatives on each side, and the checker compares the sides."""

    def __init__(self, context: Context, whole: Node, lines: Sequence[Node]) -> None:
        self.given = replace(context, scope=_checking_scope(whole, lines, context))
        self.proved: dict[tuple[Node, Node], bool] = {}

    def evidence(self, before: Node, after: Node, conditions: Sequence[Node]) -> Evidence:
        if self.holds_in_general(before, after):
            return "proof"
        scope = self.given.scope
        # A condition on every term of a sum holds the sum's index, which means nothing outside it.
        indices = {part.index for part in walk(before) if isinstance(part, Series)}
        facts = [
            *self.given.assumptions,
            *(c for c in conditions if not indices & {*free_names(c)}),
        ]
        if not any(
            free_names(place) for part in pending(before) for place in part.args[1].args[1:]
        ):
            if verdict := Context(scope, tuple(facts)).same(before, after):
                return "proof" if verdict.evidence == "proof" else "numeric"
            if verdict.counterexample:
                return "refuted"
        return self.tested(before, after, facts)

    def holds_in_general(self, before: Node, after: Node) -> bool:
        """Prove a rule for any inner functions, which keeps the proof small however large they are.

        A first derivative sees only their values and slopes, so straight lines stand for them.
        """
        scope = self.given.scope
        if not isinstance(before, Derivative) or not (inner := pending(after)):
            return False
        (body, variable), t = before.args, Name("along_t")
        stand_ins: dict[Node, Node] = {}
        for place, part in enumerate(dict.fromkeys(inner)):
            if shape_of(part.args[0], scope) or part.args[1] != variable:
                return False
            stand_ins[part] = slope = Name(f"slope_{place}")
            stand_ins[part.args[0]] = total(Name(f"value_{place}"), product(slope, t))
        claim = Derivative(args=(_replaced(body, stand_ins), t)), _replaced(after, stand_ins)
        names = [name for side in claim for name in free_names(side)]
        if any(mentions(variable, name) or name in scope.arrays for name in names):
            return False
        if claim not in self.proved:
            verdict = Context(scope.including(names)).same(*claim)
            self.proved[claim] = bool(verdict) and verdict.evidence == "proof"
        return self.proved[claim]

    def tested(self, before: Node, after: Node, facts: list[Node]) -> Evidence:
        """Central differences, by components, at points where the assumptions hold."""
        scope = self.given.scope
        counts: dict[Node, Node] = dict.fromkeys(_counts(before), number(_DIMENSION))
        try:
            sides = [
                _entries(_differences(components(_replaced(side, counts), scope, _DIMENSION)))
                for side in (before, after)
            ]
            facts = [components(_replaced(f, counts), scope, _DIMENSION) for f in facts]
        except InputError:
            return "undecided"
        agreed = 0
        for point in _points([*sides[0], *sides[1], *facts]):
            if not all(truth(_replaced(fact, point), scope) for fact in facts):
                continue
            pairs = [
                [approximately(_replaced(entry, point), scope) for entry in pair]
                for pair in zip(*sides, strict=True)
            ]
            if all(isfinite(value) for pair in pairs for value in pair):
                if not all(isclose(*pair, rel_tol=1e-9, abs_tol=1e-12) for pair in pairs):
                    return "undecided"
                if (agreed := agreed + 1) == _ENOUGH_POINTS:
                    return "numeric"
        return "undecided"


def _checking_scope(whole: Node, lines: Sequence[Node], context: Context) -> Scope:
    """Long vectors are checked in every dimension at once, which is far less work."""
    scope = context.scope
    parts = (part for node in (whole, *lines, *context.assumptions) for part in walk(node))
    shapes = {name: scope.arrays[name] for name in free_names(whole) if name in scope.arrays}
    if any(DIMENSION in shape for shape in shapes.values()):
        return scope
    long = all(len(shape) == 1 and int(shape[0]) > _DIMENSION for shape in shapes.values())
    if long and not any(isinstance(part, Index | Listing | Series) for part in parts):
        return scope.declare(dict.fromkeys(shapes, "vector"))
    if shapes and size(components(whole.args[0], scope)) > MAX_BY_COMPONENTS:
        raise NotationError(
            "This has too many components to check. Give its symbols smaller sizes."
        )
    return scope


def _points(nodes: list[Node]) -> Iterator[dict[Node, Node]]:
    """Small and large values of each sign, and then mixed signs."""
    unknowns = dict.fromkeys(unknown for node in nodes for unknown in _unknowns(node))
    for trial in range(_POINTS):
        scale, mixed = (1, 4, -1, -4)[trial % 4], trial // 4 % 2
        yield {
            unknown: number(
                Fraction(7 + (31 * place + 43 * trial) % 89, 97)
                * (1 if mixed * place % 2 else scale)
            )
            for place, unknown in enumerate(unknowns)
        }


def _counts(node: Node) -> list[Node]:
    """The names that number a component or the terms of a sum."""
    counting = (part for part in walk(node) if isinstance(part, Series | Index))
    names = (name for part in counting for place in part.args[1:] for name in free_names(place))
    return [Name(name) for name in names if mentions(node, name)]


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
    if isinstance(node, Listing):
        return [entry for part in node.args for entry in _entries(part)]
    return [node]


def _unknowns(node: Node) -> list[Node]:
    if isinstance(node, Name | Index):
        return [node]
    return [unknown for part in node.args for unknown in _unknowns(part)]


def _replaced(node: Node, values: dict[Node, Node]) -> Node:
    return values[node] if node in values else map_args(node, lambda part: _replaced(part, values))
