"""Questions that any values answer, so long as they meet every condition."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from derive.bank.faults import BankError, Faults, Text
from derive.bank.follow_through import followed_through
from derive.bank.kinds.assignments import assignments
from derive.bank.names import Names
from derive.bank.spec import PartSpec
from derive.bank.values import Values, carried_out, is_true, shown
from derive.bank.variant import Answers, Mark, Reading, Variant
from derive.checking import Key, UndefinedError, tidy
from derive.checking.answers import read_answer
from derive.errors import InputError
from derive.markup import math
from derive.notation import (
    Domain,
    Node,
    Scope,
    Shape,
    canonical_name,
    free_names,
    joined,
    map_args,
    number,
    relation,
    shape_of,
    substitute,
    to_latex,
    to_plain,
    to_unicode,
)
from derive.notation.scope import DIMENSION
from derive.notation.shapes import describe, is_infinite
from derive.notation.tree import Listing, Logic, Name, Number, Relation

_LEFT_SIDE = re.compile(r"(.*?\S) *(?:[<>!=]=|[<>=≤≥≠])[^<>=≤≥≠]*")
_SHOULD_BE = {
    "=": "", "!=": "other than ", "<": "less than ", "<=": "at most ",
    ">": "greater than ", ">=": "at least ",
}  # fmt: skip


def _constant(text: str, shape: Shape, scope: Scope) -> Node:
    """Read as the checker reads any answer of that shape, so that 0,5 is a half."""
    return read_answer(text, number(0), shape, scope)[0]


def _equations(values: dict[str, Node]) -> list[Node]:
    return [relation(Name(name), "=", value) for name, value in values.items()]


def _unknowns(spec: PartSpec, names: Names) -> Iterator[tuple[str, Domain, Text]]:
    """Each one's name and domain, and that domain as it is written."""
    declared = zip(names.unknowns.symbols.items(), spec.find.values(), strict=True)
    return ((name, domain, kind) for (name, domain), kind in declared)


class Find(Variant):
    kind, marker, needs = "find", "find", ("such_that", "answer")

    @classmethod
    def vet(cls, spec: PartSpec, names: Names, faults: Faults) -> None:
        for condition in spec.such_that:
            with faults:
                names.statement(condition)
        if len(names.unknowns.symbols) < len(spec.find):
            raise BankError([])  # The fault in the declaration has been noted.
        for name, domain, kind in _unknowns(spec, names):
            if DIMENSION in domain.shape:
                raise kind.error(f"{name} needs a length to be found. Write vector(2).")
        example = spec.answer
        assert example
        with example.blamed():
            assignments(example, names.unknowns, lambda t, _: names.formula(example.reworded(t)))

    def prepare(self) -> None:
        _ = self._example, self._conditions

    def inspect(self, faults: Faults) -> None:
        with faults:
            if not (mark := self._judge(self._example, self._conditions)):
                raise self._written.error(
                    f"the example {self.answer} fails `such_that`. {mark.message}"
                    " Correct the example or the condition."
                )

    @cached_property
    def _example(self) -> dict[str, Node]:
        def read(value: str, _: Shape) -> Node:
            return self.defined(self._written.reworded(value), f"the example for {self.part.id}")

        return assignments(self._written, self.names.unknowns, read)

    @property
    def expected(self) -> Node:
        return joined("and", _equations(self._example))

    @property
    def how(self) -> str:
        def blank(shape: Shape) -> str:
            if not shape:
                return "..."
            if int(shape[0]) > 4:
                return "(...)"
            return f"({', '.join([blank(shape[1:])] * int(shape[0]))})"

        shapes = self.names.unknowns.symbols.items()
        blanks = ", ".join(f"{name} = {blank(domain.shape)}" for name, domain in shapes)
        return f"Give any values that work, as {blanks}"

    @property
    def answer(self) -> str:
        return ", ".join(f"{name} = {to_plain(value)}" for name, value in self._example.items())

    @property
    def key(self) -> str:
        equations = _equations(self._example)
        return "For example " + ", ".join(math(to_latex(e, self.names.unknowns)) for e in equations)

    def _read(self, text: str) -> Reading:
        constants = Scope(sign_at_zero=self.scope.sign_at_zero)
        values = assignments(
            text, self.names.unknowns, lambda value, shape: _constant(value, shape, constants)
        )
        return Reading(", ".join(map(to_unicode, _equations(values))), values=values)

    def _mark(self, text: str, earlier: Answers) -> Mark:
        reading = self._read(text)

        def mark_with(own: Values) -> Mark:
            return self._judge(reading.values, self._conditions_on(own))

        mark = self._judge(reading.values, self._conditions)
        if not mark:
            mark = followed_through(self, mark, earlier, mark_with)
        return replace(mark, read_as=reading.text)

    def _judge(self, given: dict[str, Node], conditions: list[Node]) -> Mark:
        values = {}
        try:
            for name, domain, kind in _unknowns(self.spec, self.names):
                if shape_of(given[name], self.scope) != domain.shape:
                    message = f"{name} must be {describe(domain.shape)}."
                    return self.scored("incorrect", message, evidence="shape")
                values[name] = tidy(given[name], self.scope)
                if is_infinite(values[name]):
                    return self.scored("incorrect", f"{name} must be finite.", evidence="shape")
                inside = is_true(domain.condition(values[name]), self.scope)
                if inside is None:
                    return self.scored("undecided", f"It is unclear whether {name} is {kind}.")
                if not inside:
                    wanted = kind if kind[0].isalpha() else f"in {kind}"
                    message = f"{name} must be {wanted}."
                    return self.scored("incorrect", message, evidence="counterexample")
            return self._against(conditions, values)
        except UndefinedError:
            return self.scored("incorrect", "One of those values is undefined.")
        except InputError as error:  # Past one of the checker's limits.
            return self.scored("invalid", str(error))

    @cached_property
    def _conditions(self) -> list[Node]:
        return self._conditions_on(None)

    def _conditions_on(self, earlier: Values | None) -> list[Node]:
        return [self.formula(text, earlier) for text in self.spec.such_that]

    def _against(self, conditions: list[Node], values: dict[str, Node]) -> Mark:
        unclear = None
        for text, condition in zip(self.spec.such_that, conditions, strict=True):
            node = carried_out(substitute(condition, values), self.scope, bounded=True)
            met = self._is_identity(node) or is_true(node, self.scope, self.assumptions)
            if met is False:
                message = f"This condition fails: {self._failure(text, condition, node)}"
                return self.scored("incorrect", message, evidence="counterexample")
            if met is None and not unclear:
                unclear = text
        if unclear:
            return self.scored("undecided", f"It is unclear whether {self._stated(unclear)}.")
        return self.scored("correct", "These values meet every condition.", evidence="proof")

    def _is_identity(self, node: Node) -> bool:
        """Sides that are the same formula are equal, though both may have poles."""
        if not (isinstance(node, Relation) and node.signs == ("=",) and free_names(node)):
            return False
        try:
            return all(
                Key(one, self.scope, self.assumptions).mark(other)
                for one, other in (node.args, node.args[::-1])
            )
        except InputError:
            return False

    def _stated(self, condition: Text) -> str:
        """As written, but with values for the names that the learner has not been told."""

        def value_of(word: re.Match[str]) -> str:
            if (value := self.values.get(canonical_name(word[0]))) is None:
                return word[0]
            follows_digit = condition[: word.start()].rstrip()[-1:].isdigit()
            stands_alone = isinstance(value, Listing | Number) and not follows_digit
            return to_plain(value) if stands_alone else f"({to_plain(value)})"

        return re.sub(r"[^\W\d]\w*", value_of, condition)

    def _failure(self, written: Text, condition: Node, filled: Node) -> str:
        """The condition, and what it comes to once it is `filled` with the learner's values."""
        stated, outcome = self._stated(written), self._sides_worked_out(filled)
        if len(to_unicode(outcome)) > 200:
            return f"{stated}."
        left_side = _LEFT_SIDE.fullmatch(stated)
        match outcome:
            case Relation([sign], args=[left, right]) if (
                left_side and sign in _SHOULD_BE and not free_names(condition.args[1])
            ):
                subject = re.sub(r"(?<=\w)\((\([^()]*\))\)", r"\1", left_side[1])
                wanted = _SHOULD_BE[sign] + to_unicode(right)
                return f"{subject} should be {wanted}, but your values make it {to_unicode(left)}."
        return f"{stated}. With your values it reads {to_unicode(outcome)}."

    def _sides_worked_out(self, node: Node) -> Node:
        is_statement = isinstance(node, Logic | Relation)
        return map_args(node, self._sides_worked_out) if is_statement else shown(node, self.scope)
