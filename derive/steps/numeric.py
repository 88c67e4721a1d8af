"""Floats for cross-checks and figures. They never decide that a line is right."""

from collections.abc import Iterable
from fractions import Fraction
from math import nan

from derive.checking import approximate
from derive.errors import InputError
from derive.notation import Node, Scope, walk
from derive.notation.tree import Index, Name


def approximately(node: Node, scope: Scope) -> float:
    """The value of a constant, or nan where it has none."""
    try:
        return approximate(node, scope)
    except InputError:
        return nan


def sample_point(nodes: Iterable[Node]) -> dict[Node, Fraction]:
    """Distinct values between 0 and 1, where most functions are defined, for each unknown."""
    unknowns = {
        part: None for node in nodes for part in walk(node) if isinstance(part, Name | Index)
    }
    return {unknown: Fraction(17 + 23 * i % 67, 97) for i, unknown in enumerate(unknowns)}
