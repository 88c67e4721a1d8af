"""Tolerances on the numbers in a set or a solved statement, and keys shown as decimals."""

from fractions import Fraction

from derive.checking import terms as t
from derive.checking.claims import Tolerance
from derive.checking.constants import approximate, closed
from derive.checking.reporting import decimal
from derive.checking.solved import map_values, values_in
from derive.checking.terms import Budget
from derive.checking.trials import truth_at, value_at
from derive.notation import Node, Scope, parse, rational, walk
from derive.notation.shapes import is_infinite
from derive.notation.tree import Number

_BUDGET = 100_000


def _allows(tolerance: Tolerance, key: Node, answer: Node, scope: Scope, budget: Budget) -> bool:
    test = tolerance.allows(closed(key, scope), closed(answer, scope))
    return bool(truth_at(t.apply("meaningful", test), {}, budget))


def snapped(answer: Node, key: Node, tolerance: Tolerance, scope: Scope) -> Node:
    """The answer with each number made exact that is near one of the key's for the same unknown."""
    exact = [(owner, value) for owner, value in values_in(key) if not is_infinite(value)]
    budget = Budget(_BUDGET)

    def snap(owner: Node | None, value: Node) -> Node:
        if is_infinite(value):
            return value
        candidates = [x for whose, x in exact if whose == owner]
        near = [x for x in candidates if _allows(tolerance, x, value, scope, budget)]

        def distance(other: Node) -> float:
            return abs(approximate(other, scope) - approximate(value, scope))

        return min(near, key=distance, default=value)

    return map_values(answer, snap)


def as_decimals(key: Node, tolerance: Tolerance, scope: Scope) -> Node:
    """The key with each irrational as the shortest decimal that the tolerance allows."""
    budget = Budget(10 * _BUDGET)

    def rounded(_owner: Node | None, value: Node) -> Node:
        if rational(value) is not None or is_infinite(value):
            return value
        ball = value_at(closed(value, scope), {}, budget)
        decimals = (parse(decimal(ball, digits), scope) for digits in range(3, 31))
        return next((x for x in decimals if _allows(tolerance, value, x, scope, budget)), value)

    return map_values(key, rounded)


def last_place(answer: Node) -> Fraction | None:
    """One unit in the last place of the answer's shortest decimal, if it has any."""
    spellings = (part.digits.lower() for part in walk(answer) if isinstance(part, Number))
    places = [len(x.partition(".")[2]) for x in spellings if "." in x and "e" not in x]
    return Fraction(1, 10 ** min(places)) if places else None
