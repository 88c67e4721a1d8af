"""A counterexample in words and figures."""

import re
from collections.abc import Sequence
from itertools import product
from typing import TypeVar

from flint import arb, fmpq

from derive.checking import terms as t
from derive.checking.balls import BITS, Value, is_nonzero, magnitude, precision
from derive.checking.claims import Claim, Outcome
from derive.checking.constants import as_node, canonical
from derive.checking.terms import Budget, Exhausted, Point, Term, Undefined, Unsure
from derive.checking.tidying import tidy
from derive.checking.trials import truth_at, value_at
from derive.checking.verdict import Counterexample
from derive.notation import SET, Node, Scope, Shape, to_plain
from derive.notation.errors import shortened
from derive.notation.scope import DIMENSION
from derive.notation.tree import is_finite_set

T = TypeVar("T")
_DIGITS, _MOST_DIGITS = 6, 36
# The unknown by which two sets become two statements.
MEMBER = "member"
_LONGEST = 120
_BUDGET = 100_000


def chunks(items: Sequence[T], count: int) -> list[Sequence[T]]:
    """The items in so many runs of equal length: a matrix's rows, or a set's members."""
    size = len(items) // count if count else 0
    return [items[place * size : (place + 1) * size] for place in range(count)]


def coordinates(point: dict[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in point.items())


def decimal(value: Value, digits: int = _DIGITS) -> str:
    with precision(8 * BITS):
        if not arb(value).is_finite():
            return "too large to work out"
        if not is_nonzero(value):
            return "0"
        if abs(magnitude(value)) > 10**12:
            sign = "-" if value < 0 else ""
            return f"{sign}2^(about {decimal(fmpq(magnitude(value)), 3)})"
        text: str = arb(value).mid().str(digits, radius=False)
    mantissa, _, scale = text.partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    return mantissa + (f"e{int(scale)}" if scale else "")


def _figure(value: Value | None, digits: int) -> str:
    """A short decimal or fraction in full, and anything else to so many digits."""
    if value is None:
        return "undefined"
    if type(value) is fmpq and value.height_bits() < 100:
        if value.q > 8 and 10**30 % value.q == 0:
            return decimal(value, _MOST_DIGITS)
        if value.q < 1000:
            return str(value)
    return decimal(value, digits)


def _coordinate(value: Term, point: Point, budget: Budget) -> str:
    """Exactly where that is short, since a rounded point may be no counterexample."""
    if value.op == "num":
        is_short = value.value.height_bits() < 400
        return str(value.value) if is_short else decimal(value.value, _MOST_DIGITS)
    try:
        if (node := as_node(canonical(value, point, budget))) and len(to_plain(node)) < _LONGEST:
            return to_plain(tidy(node, Scope()))
    except (Unsure, Undefined):
        pass
    return _figure(value_at(value, point, budget), 12)


def _arranged(entries: Sequence[str], shape: Shape) -> str:
    if len(shape) == 2:
        rows = (f"[{', '.join(row)}]" for row in chunks(entries, int(shape[0])))
        return f"[{', '.join(rows)}]"
    return f"({', '.join(entries)})" if shape else entries[0]


def _point(outcome: Outcome, scope: Scope, budget: Budget) -> dict[str, str]:
    """Each symbol's value in the order declared, with components put back into their arrays."""
    point = outcome.finding.point or {}
    figures = {name: _coordinate(value, point, budget) for name, value in point.items()}
    used = list(dict.fromkeys(name.split("[")[0] for name in figures))
    declared = [name for name in scope.symbols if name in used]
    shown = {}
    for name in dict.fromkeys(declared + used):
        shape = scope.arrays.get(name, ())
        sizes = tuple((outcome.dim or 1) if size == DIMENSION else int(size) for size in shape)
        entries = [figures.get(variable, "0") for variable in _variables(name, sizes)]
        shown[name] = _arranged(entries, sizes)
    return shown


def _variables(name: str, sizes: tuple[int, ...]) -> list[str]:
    """The variables that a symbol is lowered to, row by row."""
    if not sizes:
        return [name]
    places = product(*(range(1, size + 1) for size in sizes))
    return [f"{name}[{','.join(map(str, place))}]" for place in places]


def _quoted(text: str, values: list[Value | None]) -> str:
    is_rounded = any(type(value) is arb for value in values) and re.search(r"\d[.e]", text)
    short = shortened(text, _LONGEST)
    return f"about {short}" if is_rounded else short


class Report:
    """Both sides at the point that tells them apart."""

    def __init__(self, claim: Claim, outcome: Outcome, shape: Shape) -> None:
        self.claim, self.goal, self.shape = claim, outcome.goal, shape
        self.at = outcome.finding.point or {}
        self.budget = Budget(_BUDGET)
        self.point = _point(outcome, claim.scope, self.budget)
        if outcome.dim and not self.point:
            self.point = {DIMENSION: str(outcome.dim)}
        self.keys = self.values(self.goal.keys, self.at)
        self.answers = self.values(self.goal.answers, self.at)
        self.truths = [
            truth_at(statement, self.at, self.budget) for statement in self.goal.statements
        ]

    def values(self, terms: list[Term], point: Point) -> list[Value | None]:
        return [value_at(term, point, self.budget, 2 * BITS) for term in terms]

    @property
    def where(self) -> str:
        return shortened(coordinates(self.point), _LONGEST)

    def written(self, values: list[Value | None], node: Node, digits: int) -> list[str]:
        """Each member of a set, or else the one whole value."""
        figures = [_figure(value, digits) for value in values]
        if not is_finite_set(node):
            return ["undefined" if "undefined" in figures else _arranged(figures, self.shape)]
        members = chunks(figures, len(node.args))
        return [_arranged(x, (len(x),)) if len(x) > 1 else x[0] for x in members]

    def whole(self, members: list[str]) -> str:
        return f"{{{', '.join(members)}}}" if self.shape == SET else members[0]

    def counterexample(self) -> Counterexample:
        expected, given = self.both_sides()
        return {"point": self.point, "expected": expected, "given": given}

    def both_sides(self) -> tuple[str, str]:
        """The key and the answer, with as many digits as it takes to tell them apart."""
        if self.truths:
            return str(self.truths[0]).lower(), str(self.truths[1]).lower()
        for digits in (_DIGITS, 12, 24, _MOST_DIGITS):
            expected = self.written(self.keys, self.claim.key, digits)
            given = self.written(self.answers, self.claim.answer, digits)
            if set(expected) != set(given):
                return self.whole(expected), self.whole(given)
        key = self.whole(self.written(self.keys, self.claim.key, _DIGITS))
        if self.shape == SET:
            return key, f"a set very near {key}"
        return key, f"{key} + {self.gap()}".replace("+ -", "- ")

    def gap(self) -> str:
        """The difference between values that are too close to print apart."""
        try:
            differences = map(t.sub, self.goal.answers, self.goal.keys)
            gaps = [canonical(difference, self.at, self.budget) for difference in differences]
            values = [value_at(gap, {}, self.budget, 32 * BITS) for gap in gaps]
        except (Unsure, Undefined, Exhausted):
            return "a tiny amount"
        figures = [_figure(value, _DIGITS) for value in values]
        return _arranged(figures, self.shape) if len(figures) > 1 else figures[0]

    def sentence(self, found: Counterexample) -> str:
        if self.truths and self.shape == SET:
            member = found["point"][MEMBER]
            if self.truths[0]:
                return f"{member} is in the key but not in your answer."
            return f"{member} is in your answer but not in the key."
        if self.truths:
            place = f"At {self.where}, your" if self.point else "Your"
            return f"{place} answer is {found['given']} but the key is {found['expected']}."
        given = _quoted(found["given"], self.answers)
        expected = _quoted(found["expected"], self.keys)
        change = "shifted" if self.claim.up_to == "constant" else "scaled"
        key = f"the key, {change} to fit elsewhere," if self.claim.adjustments else "the key"
        if not self.point:
            return f"Your answer is {given}, but {key} is {expected}."
        return f"At {self.where}, your answer is {given} but {key} is {expected}."
