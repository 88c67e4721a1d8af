"""A key with its options, ready to mark any number of answers."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from derive.checking.answers import is_finite_set, read_answer
from derive.checking.claims import Claim
from derive.checking.constants import approximate, resolved
from derive.checking.deciding import Decider
from derive.checking.forms import FORMS, banned_function, form_fault
from derive.checking.goal import Goal
from derive.checking.judging import undecided, verdict_on
from derive.checking.lowering import Lowering, Memory
from derive.checking.options import UP_TO, one_of, read_function, read_statements, read_tolerance
from derive.checking.ring import Full
from derive.checking.solved import gives_every_value, map_values, numbers_in, stated_values
from derive.checking.terms import Exhausted, Unsure
from derive.checking.tidying import tidy
from derive.checking.verdict import Verdict
from derive.errors import InputError
from derive.notation import (
    SET,
    STATEMENT,
    NotationError,
    Scope,
    Shape,
    shape_of,
    to_plain,
    to_unicode,
)
from derive.notation.errors import excerpt
from derive.notation.reading import parse_shaped
from derive.notation.scope import is_array
from derive.notation.shapes import describe, is_infinite
from derive.notation.tree import (
    Listing,
    Name,
    Node,
    Relation,
    free_names,
    relation,
    walk,
)

_SCIENTIFIC = re.compile(r"(?<=\d)e(?=[-+−]\d)")
_LONGEST_ECHO = 400
_MEMBER = Name("member")


class Key:
    """Raises InputError for a key or an option that cannot be used."""

    def __init__(
        self,
        expected: str | Node,
        scope: Scope,
        assume: str | Node | Iterable[str | Node] = (),
        tolerance: str | float | Fraction | None = None,
        form: str | None = None,
        up_to: str | None = None,
        only: Iterable[str] | None = None,
    ) -> None:
        authors = scope.for_author
        if isinstance(expected, str):
            expected, self.shape = parse_shaped(expected, authors)
        else:
            self.shape = shape_of(expected, authors)
        self.node = resolved(expected, scope)
        if isinstance(self.node, Listing) and not self.node.brackets:
            self.node, self.shape = replace(self.node, brackets="{}"), SET
        self.assumptions = read_statements(assume, authors)
        self.names = free_names(self.node)
        self.scope = scope.including(
            self.names + [n for x in self.assumptions for n in free_names(x)]
        )
        self.tolerance = read_tolerance(tolerance)
        self.form = one_of("form", form, FORMS) or "any"
        self.up_to = one_of("up_to", up_to, UP_TO)
        self.only = None if only is None else [read_function(name) for name in only]
        self._memory: Memory = {}
        self._check()

    def _check(self) -> None:
        if self.shape == STATEMENT and self.tolerance and not stated_values(self.node):
            raise InputError(
                "A tolerance needs numbers to compare. Solve the key, as in x = sqrt(2)."
            )
        if self.shape == SET and self.up_to:
            raise InputError("A set cannot be compared up to anything. Leave up_to out.")
        is_value = self.shape not in (STATEMENT, SET) or is_finite_set(self.node)
        is_value = is_value and not is_infinite(self.node)
        if is_value or self.assumptions:
            value = self.node if is_value else Listing("{}")
            claim = Claim(value, value, self.scope, self.assumptions, memory=self._memory)
            if claim.is_vacuous():
                raise InputError(
                    f"{excerpt(to_unicode(self.node))} has no real value"
                    + (" for any values of its symbols" if self.names else "")
                    + (" that meet the assumptions." if self.assumptions else ".")
                )

    @cached_property
    def model_answer(self) -> Node:
        """The key with its arithmetic done."""
        return tidy(self.node, self.scope)

    def read(self, text: str) -> Node:
        """The answer as it will be marked. Raises NotationError."""
        return self._read(text)[0]

    def _read(self, given: str | Node) -> tuple[Node, Shape]:
        if isinstance(given, str):
            try:
                node, shape = read_answer(
                    given, self.node, self.shape, self.scope, self.up_to == "constant"
                )
            except NotationError as error:
                error.text = given
                raise
        else:
            node, shape = given, shape_of(given, self.scope)
            if shape != self.shape and not (is_array(shape) and is_array(self.shape)):
                raise NotationError(f"This is {describe(shape)}, not {describe(self.shape)}.")
        return (resolved(node, self.scope) if self.scope.author or given is node else node), shape

    def mark(self, given: str | Node) -> Verdict:
        read_as = ""
        try:
            answer, shape = self._read(given)
            read_as = to_unicode(answer)
            read_as = read_as if len(read_as) <= _LONGEST_ECHO else f"{read_as[:_LONGEST_ECHO]}..."
            verdict = self._verdict(answer, shape, read_as)
        except NotationError as error:
            return Verdict("invalid", None, read_as, str(error), None, error.message, error.span)
        except InputError as error:
            return Verdict("invalid", None, read_as, str(error), hint=str(error))
        except RecursionError:
            return Verdict("invalid", None, read_as, "This is too deeply nested. Simplify it.")
        except (Exhausted, Unsure, Full):
            return undecided(read_as)
        if verdict.status == "incorrect" and isinstance(given, str) and _SCIENTIFIC.search(given):
            return self._euler_or_exponent(given, verdict)
        return verdict

    def _euler_or_exponent(self, given: str, verdict: Verdict) -> Verdict:
        """`2e-1` is 0.2, unless the other reading is the very answer wanted."""
        other = self.mark(_SCIENTIFIC.sub("*e", given))
        if other.status != "correct" or not re.search(r"\be(xp)?\b", to_plain(self.node)):
            return verdict
        words = (
            f"This can be read as {verdict.read_as}, with a power of ten, or as {other.read_as}. "
            "Type * before e if it is Euler's number."
        )
        return Verdict("invalid", None, verdict.read_as, words, hint=words)

    def _verdict(self, answer: Node, shape: Shape, read_as: str) -> Verdict:
        if words := self._shape_fault(answer, shape):
            return Verdict("incorrect", "shape", read_as, words, hint=words)
        if answer == self.node:
            verdict = Verdict("correct", "proof", read_as, "Correct.")
        elif is_infinite(answer) or is_infinite(self.node):
            given, expected = read_as, to_unicode(self.node)
            words = f"Your answer is {given}, but the key is {expected}."
            return Verdict(
                "incorrect",
                "counterexample",
                read_as,
                words,
                {"point": {}, "expected": expected, "given": given},
            )
        else:
            claim, goal = self._claim(answer)
            verdict = verdict_on(claim, claim.settle(goal, Decider()), self.shape, read_as)
        if verdict.status == "correct" and (fault := self._form_fault(answer)):
            words = f"The value is right, but not the form: {fault}."
            return Verdict("incorrect", "form", read_as, words, hint=words)
        return verdict

    def _shape_fault(self, answer: Node, shape: Shape) -> str:
        wanted = self.shape
        if is_finite_set(answer) and is_finite_set(self.node) and answer.args and self.node.args:
            shape, wanted = (shape_of(node.args[0], self.scope) for node in (answer, self.node))
        elif wanted == SET and is_finite_set(answer) != is_finite_set(self.node):
            finite = answer if is_finite_set(answer) else self.node
            if finite.args and shape_of(finite.args[0], self.scope):
                return "One set holds numbers, and the other points."
        if shape == wanted or (
            len(shape) != len(wanted)
            and 1 in shape + wanted
            and sorted(map(str, {*shape, 1})) == sorted(map(str, {*wanted, 1}))
        ):
            return ""
        if "D" in wanted:
            return f"This is {describe(shape)}, but the answer must hold in any dimension."
        return f"This has {describe(shape)} where {describe(wanted)} is wanted."

    def _claim(self, answer: Node) -> tuple[Claim, Callable[[Lowering], Goal]]:
        names = {*self.names, *free_names(answer)} if self.assumptions else set()
        for _ in self.assumptions:
            names = names.union(*(n for x in self.assumptions if names & (n := set(free_names(x)))))
        relevant = [x for x in self.assumptions if names.intersection(free_names(x))]
        claim = Claim(
            self.node, answer, self.scope, relevant, self.tolerance, self.up_to, self._memory
        )
        if is_finite_set(answer) and is_finite_set(self.node):
            return claim, claim.same_members
        if self.shape in (STATEMENT, SET):
            claim.answer = self._snapped(answer) if self.tolerance else answer
            if self.shape == SET:
                claim.key, claim.answer = (
                    relation(_MEMBER, "in", x) for x in (claim.key, claim.answer)
                )
                claim.scope = self.scope.including([_MEMBER.name])
            return claim, claim.same_solutions
        if self.shape and self.up_to in ("scale", "positive scale"):
            return claim, claim.same_direction
        return claim, claim.same_values

    def _snapped(self, answer: Node) -> Node:
        """The answer with each number that is within tolerance of one of the key's made exact."""
        keys = [Key(x, self.scope) for x in numbers_in(self.node) if not is_infinite(x)]
        for key in keys:
            key.tolerance = self.tolerance

        def snap(value: Node) -> Node:
            near = [key.node for key in keys if key.mark(value)]
            return min(
                near,
                key=lambda x: abs(approximate(x, self.scope) - approximate(value, self.scope)),
                default=value,
            )

        return map_values(answer, snap) if self.shape == SET or stated_values(answer) else answer

    def _form_fault(self, answer: Node) -> str:
        if self.only is not None and (fault := banned_function(answer, self.only)):
            return fault
        form, scope = self.form, self.scope
        if form == "any":
            return ""
        if self.shape != STATEMENT:
            return "" if form == "finished" and self.names else form_fault(form, answer, scope)
        if gives_every_value(self.node, scope):
            values = stated_values(answer)
            if values is None:
                return f"solve it for {', '.join(self.names)}"
            parts = [value for _, value in values]
        else:
            sides = (
                side for part in walk(answer) if isinstance(part, Relation) for side in part.args
            )
            parts = [] if form in ("finished", "number") else list(sides)
        return next((fault for part in parts if (fault := form_fault(form, part, scope))), "")


def compare(
    expected: str,
    given: str,
    symbols: Mapping[str, str] | None = None,
    *,
    sign_at_zero: int = -1,
    tolerance: str | float | Fraction | None = None,
    form: str | None = None,
    up_to: str | None = None,
    assume: str | Iterable[str] = (),
) -> Verdict:
    """Mark `given` against `expected`. Without `symbols`, every name is a real number.

    It never raises because of `given`. A bad `expected` or option raises InputError.
    """
    scope = Scope.of(symbols, sign_at_zero, open=symbols is None)
    return Key(str(expected), scope, assume, tolerance, form, up_to).mark(
        "" if given is None else str(given)
    )
