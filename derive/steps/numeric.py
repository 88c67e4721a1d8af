"""Derivatives measured on numbers. That is a test of a line, and never a proof."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import isclose, isfinite, nan

from derive.checking import approximate, truth
from derive.errors import InputError
from derive.notation import Node, Scope, components, free_names, map_args, number, rational, walk
from derive.notation.tree import Derivative, Index, Name, Series, entries, unknowns_in
from derive.steps.forms import negated, quotient, replaced, total

DIMENSION_TRIED = 3
_STEP = Fraction(1, 10**20)
_POINTS = 24


def approximately(node: Node, scope: Scope) -> float:
    """The value of a constant, or nan where it has none."""
    try:
        return approximate(node, scope)
    except InputError:
        return nan


def sample_points(nodes: Sequence[Node]) -> Iterator[dict[Node, Node]]:
    """Values for the unknowns: between 0 and 1, then larger, then negative, then of mixed sign."""
    unknowns = dict.fromkeys(unknown for node in nodes for unknown in unknowns_in(node))
    for trial in range(_POINTS):
        scale, mixed = (1, 4, -1, -4)[trial % 4], trial // 4 % 2
        yield {
            unknown: number(
                Fraction(7 + (31 * place + 43 * trial) % 89, 97)
                * (1 if mixed and place % 2 else scale)
            )
            for place, unknown in enumerate(unknowns)
        }


def agree(
    before: Node, after: Node, scope: Scope, facts: Sequence[Node] = (), glance: bool = False
) -> bool | None:
    """Whether the sides agree by central differences, or None if too few points would serve.

    Every component is compared at three points, or at a `glance` the first at one.
    """
    dim, choices = _counts([before, after], scope)
    for counts in choices:
        left, right, *known = (
            components(replaced(node, counts), scope, dim) for node in (before, after, *facts)
        )
        pairs = list(zip(entries(left), entries(right), strict=True))
        if glance:
            pairs = pairs[:1]
        sides = [_differences(side) for pair in pairs for side in pair]
        if not (found := _agree_at_points(sides, known, scope, 1 if glance else 3)):
            return found
    return True


def _agree_at_points(
    sides: list[Node], facts: list[Node], scope: Scope, needed: int
) -> bool | None:
    for point in sample_points([*sides, *facts]):
        if not all(truth(replaced(fact, point), scope) for fact in facts):
            continue
        values = [approximately(replaced(side, point), scope) for side in sides]
        if all(map(isfinite, values)):
            pairs = zip(values[::2], values[1::2], strict=True)
            if not all(isclose(*pair, rel_tol=1e-9, abs_tol=1e-12) for pair in pairs):
                return False
            needed -= 1
            if not needed:
                return True
    return None


def _counts(nodes: list[Node], scope: Scope) -> tuple[int, list[Mapping[Node, Node]]]:
    """A dimension, and values for the names that number a component or the terms of a sum."""
    free = [name for node in nodes for name in free_names(node)]
    parts = [part for node in nodes for part in walk(node)]
    places = [place for part in parts if isinstance(part, Index) for place in part.args[1:]]
    ends = [end for part in parts if isinstance(part, Series) for end in part.args[1:]]
    numbered = {int(value) for place in places if (value := rational(place))}
    sizes = [size for name in free for size in scope.arrays.get(name, ()) if isinstance(size, int)]
    dim = min(sizes) if sizes else max([DIMENSION_TRIED, *numbered])
    names = [Name(name) for count in (*places, *ends) for name in free_names(count) if name in free]
    counts: dict[Node, Node] = dict.fromkeys(names, number(dim))
    if not names or names[0] not in places:
        return dim, [counts]
    return dim, [counts | {names[0]: number(place)} for place in sorted({1, dim} | numbered)]


def _differences(node: Node) -> Node:
    node = map_args(node, _differences)
    if not isinstance(node, Derivative):
        return node
    body, variable = node.args
    ahead, behind = (
        replaced(body, {variable: total(variable, number(step))}) for step in (_STEP, -_STEP)
    )
    return quotient(total(ahead, negated(behind)), number(2 * _STEP))
