"""Floats for cross-checks and figures. They never decide that a line is right."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import nan

from derive.checking import approximate
from derive.errors import InputError
from derive.notation import Node, Scope, map_args, number, walk
from derive.notation.tree import Index, Name


def approximately(node: Node, scope: Scope) -> float:
    """The value of a constant, or nan where it has none."""
    try:
        return approximate(node, scope)
    except InputError:
        return nan


def sample_points(nodes: Iterable[Node]) -> Iterator[dict[Node, Fraction]]:
    """Distinct values for the unknowns: first between 0 and 1, where most functions are defined."""
    parts = (part for node in nodes for part in walk(node) if isinstance(part, Name | Index))
    unknowns = list(dict.fromkeys(parts))
    for scale in (1, 13, -13):
        yield {name: scale * Fraction(17 + 23 * i % 67, 97) for i, name in enumerate(unknowns)}


def put(node: Node, point: Mapping[Node, Fraction]) -> Node:
    return number(point[node]) if node in point else map_args(node, lambda n: put(n, point))
