"""A counterexample in words and figures."""

import re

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
from derive.notation.scope import DIMENSION
from derive.notation.tree import Listing

_DIGITS, _MOST_DIGITS = 6, 36
# The unknown by which two sets become two statements.
MEMBER = "member"
_LONGEST = 120
_BUDGET = 100_000


def decimal(value: Value, digits: int = _DIGITS) -> str:
    with precision(8 * BITS):
        if not arb(value).is_finite():
            return "too large to work out"
        if not is_nonzero(value):
            return "0"
        if abs(magnitude(value)) > 10**12:
            return f"{'-' * (value < 0)}2^(about {decimal(fmpq(magnitude(value)), 3)})"
        text: str = arb(value).mid().str(digits, radius=False)
    mantissa, _, scale = text.partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    return mantissa + (f"e{int(scale)}" if scale else "")


def _figure(value: Value | None, digits: int) -> str:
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
        return (
            str(value.value)
            if value.value.height_bits() < 400
            else decimal(value.value, _MOST_DIGITS)
        )
    try:
        if (node := as_node(canonical(value, point, budget))) and len(to_plain(node)) < _LONGEST:
            return to_plain(tidy(node, Scope()))
    except (Unsure, Undefined):
        pass
    return _figure(value_at(value, point, budget), 15)


def _arranged(entries: list[str], shape: Shape) -> str:
    if len(shape) == 2:
        width = len(entries) // int(shape[0])
        rows = (", ".join(entries[at : at + width]) for at in range(0, len(entries), width))
        return "[[" + "], [".join(rows) + "]]"
    return f"({', '.join(entries)})" if shape else entries[0]


def _point(outcome: Outcome, scope: Scope, budget: Budget) -> dict[str, str]:
    point = outcome.finding.point or {}
    figures = {name: _coordinate(value, point, budget) for name, value in point.items()}
    used = list(dict.fromkeys(name.split("[")[0] for name in figures))
    shown = {}
    for name in [*(name for name in scope.symbols if name in used), *used]:
        shape = tuple(
            outcome.dim or 1 if s == DIMENSION else int(s) for s in scope.arrays.get(name, ())
        )
        places: list[list[str]] = [[]]
        for size in shape:
            places = [[*place, str(i + 1)] for place in places for i in range(size)]
        entries = [
            figures.get(f"{name}[{','.join(place)}]" if place else name, "0") for place in places
        ]
        shown[name] = _arranged(entries, shape)
    return shown


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 3]}..."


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
        return _short(", ".join(f"{name} = {value}" for name, value in self.point.items()))

    def written(self, values: list[Value | None], node: Node, digits: int) -> str:
        figures = [_figure(value, digits) for value in values]
        if not (isinstance(node, Listing) and node.brackets == "{}"):
            return "undefined" if "undefined" in figures else _arranged(figures, self.shape)
        size = len(figures) // max(1, len(node.args))
        members = (figures[at : at + size] for at in range(0, len(figures), size or 1))
        return "{" + ", ".join(_arranged(x, (size,) * (size > 1)) for x in members) + "}"

    def counterexample(self) -> Counterexample:
        if self.truths:
            expected, given = (str(truth).lower() for truth in self.truths)
            return {"point": self.point, "expected": expected, "given": given}
        for digits in (_DIGITS, 12, 24, _MOST_DIGITS):
            expected = self.written(self.keys, self.claim.key, digits)
            given = self.written(self.answers, self.claim.answer, digits)
            if expected != given:
                return {"point": self.point, "expected": expected, "given": given}
        expected = self.written(self.keys, self.claim.key, _DIGITS)
        return {
            "point": self.point,
            "expected": expected,
            "given": f"{expected} + {self.gap()}".replace("+ -", "- "),
        }

    def gap(self) -> str:
        """The difference between values that are too close to print apart."""
        try:
            gaps = [
                canonical(t.sub(a, k), self.at, self.budget)
                for k, a in zip(self.goal.keys, self.goal.answers, strict=False)
            ]
            values = [value_at(gap, {}, self.budget, 32 * BITS) for gap in gaps]
        except (Unsure, Undefined, Exhausted):
            return "a tiny amount"
        return _arranged(
            [_figure(value, _DIGITS) for value in values], self.shape * (len(values) > 1)
        )

    def sentence(self, found: Counterexample) -> str:
        if self.truths and self.shape == SET:
            inside, outside = ("the key", "your answer")[:: 1 if self.truths[0] else -1]
            return f"{found['point'][MEMBER]} is in {inside} but not in {outside}."
        if self.truths:
            place = f"At {self.where}, your" if self.point else "Your"
            return f"{place} answer is {found['given']} but the key is {found['expected']}."
        given, expected = (
            "about " * bool(re.search(r"\d[.e]", text) and any(type(v) is arb for v in values))
            + _short(text)
            for text, values in ((found["given"], self.answers), (found["expected"], self.keys))
        )
        change = "shifted" if self.claim.up_to == "constant" else "scaled"
        key = f"the key, {change} to fit elsewhere," if self.claim.adjustments else "the key"
        if not self.point:
            return f"Your answer is {given}, but {key} is {expected}."
        return f"At {self.where}, your answer is {given} but {key} is {expected}."
