"""A key with its options, ready to mark any number of answers."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from derive.checking.answers import read_answer
from derive.checking.claims import Claim, GoalMaker, Tolerance
from derive.checking.constants import resolved
from derive.checking.forms import FORMS
from derive.checking.habits import second_readings
from derive.checking.judging import undecided, verdict_on
from derive.checking.lowering import Memory
from derive.checking.options import UP_TO, one_of, read_function, read_statements, read_tolerance
from derive.checking.presentation import form_fault, shape_fault
from derive.checking.reporting import MEMBER
from derive.checking.ring import Full
from derive.checking.rounding import as_decimals, last_place, snapped
from derive.checking.slips import ROUNDED
from derive.checking.solved import stated_values
from derive.checking.terms import Exhausted, Unsure
from derive.checking.tidying import tidy
from derive.checking.verdict import Counterexample, Verdict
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
from derive.notation.errors import ambiguous, excerpt
from derive.notation.reading import parse_shaped
from derive.notation.scope import is_same_kind
from derive.notation.shapes import describe, infinite_sign, is_infinite
from derive.notation.tree import (
    Listing,
    Name,
    Node,
    free_names,
    is_bare_list,
    is_finite_set,
    relation,
)

_LONGEST_ECHO = 400
_ANY_CONSTANT = ("C", "c", "K", "k", "C1", "c1", "const", "constant")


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
        if isinstance(expected, str):
            expected, self.shape = parse_shaped(expected, scope.for_author)
        else:
            self.shape = shape_of(expected, scope.for_author)
        self.node = resolved(expected, scope)
        if is_bare_list(self.node):
            self.node, self.shape = Listing("{}", args=self.node.args, span=self.node.span), SET
        self.assumptions = read_statements(assume, scope.for_author)
        self.names = free_names(self.node)
        self.tolerance = read_tolerance(tolerance)
        self.form = one_of("form", form, FORMS) or "any"
        self.up_to = one_of("up_to", up_to, UP_TO)
        self.only = None if only is None else [read_function(name) for name in only]
        scope = scope.including(self.names + [n for x in self.assumptions for n in free_names(x)])
        spare = _ANY_CONSTANT if self.up_to == "constant" else ()
        self._free_constants = [name for name in spare if name not in scope.symbols]
        self.scope = scope.including(self._free_constants)
        self._memory: Memory = {}
        # A caller often reads an answer and then marks it.
        self._last_read: tuple[str, Node, Shape] | None = None
        self._check()

    def _check(self) -> None:
        if self.shape == STATEMENT and self.tolerance and not stated_values(self.node):
            raise InputError(
                "A tolerance needs numbers to compare. Solve the key, as in x = sqrt(2)."
            )
        if self.shape == SET and self.up_to:
            raise InputError("A set cannot be compared up to anything. Leave up_to out.")
        if self._is_vacuous():
            anywhere = " for any values of its symbols" if self.names else ""
            allowed = " that meet the assumptions" if self.assumptions else ""
            shown = excerpt(to_unicode(self.node))
            raise InputError(f"{shown} has no real value{anywhere}{allowed}.")

    def _is_vacuous(self) -> bool:
        is_value = self.shape not in (STATEMENT, SET) or is_finite_set(self.node)
        if is_value and not is_infinite(self.node):
            value = self.node
        elif self.assumptions:
            value = Listing("{}")  # With no value to check, the assumptions must still be possible.
        else:
            return False
        return Claim(value, value, self.scope, self.assumptions, memory=self._memory).is_vacuous()

    @cached_property
    def model_answer(self) -> Node:
        """The key with its arithmetic done."""
        worked = tidy(self.node, self.scope)
        if self.form == "number" and self.tolerance:
            return as_decimals(worked, self.tolerance, self.scope)
        return worked

    def read(self, text: str) -> Node:
        """The answer as it will be marked. Raises NotationError."""
        return self._read(text)[0]

    def _read(self, given: str | Node) -> tuple[Node, Shape]:
        if isinstance(given, Node):
            shape = shape_of(given, self.scope)
            if not is_same_kind(shape, self.shape):
                raise NotationError(f"This is {describe(shape)}, not {describe(self.shape)}.")
            return resolved(given, self.scope), shape
        last = self._last_read
        if last is None or last[0] != given:
            node, shape = read_answer(given, self.node, self.shape, self.scope)
            if self.scope.author:
                node = resolved(node, self.scope)
            last = self._last_read = given, node, shape
        return last[1:]

    def mark(self, given: str | Node) -> Verdict:
        """An answer is not called wrong if another fair reading of it is right."""
        verdict = self._mark(given)
        if verdict.status == "incorrect" and verdict.evidence != "form" and isinstance(given, str):
            for text in second_readings(given, self._has_e):
                if other := self._mark(text):
                    words = ambiguous(verdict.read_as, other.read_as, (0, 0)).message
                    return Verdict("invalid", None, verdict.read_as, words, hint=words)
        return verdict

    def _has_e(self) -> bool:
        return bool(re.search(r"\be(xp)?\b", to_plain(self.node)))

    def _mark(self, given: str | Node) -> Verdict:
        read_as = ""
        try:
            answer, shape = self._read(given)
            read_as = to_unicode(answer)
            if len(read_as) > _LONGEST_ECHO:
                read_as = f"{read_as[:_LONGEST_ECHO]}..."
            if words := shape_fault(self, answer, shape):
                return Verdict("incorrect", "shape", read_as, words, hint=words)
            verdict = self._on_value(answer, read_as)
            if verdict and (fault := form_fault(self, answer)):
                words = f"The value is right, but not the form: {fault}."
                return Verdict("incorrect", "form", read_as, words, hint=words)
        except NotationError as error:
            return Verdict("invalid", None, read_as, str(error), None, error.message, error.span)
        except InputError as error:
            return Verdict("invalid", None, read_as, str(error), hint=str(error))
        except RecursionError:
            return Verdict("invalid", None, read_as, "This is too deeply nested. Simplify it.")
        except (Exhausted, Unsure, Full):
            return undecided(read_as)
        return verdict

    def _on_value(self, answer: Node, read_as: str) -> Verdict:
        if answer == self.node or infinite_sign(answer) == infinite_sign(self.node) != 0:
            return Verdict("correct", "proof", read_as, "Correct.")
        if is_infinite(answer) or is_infinite(self.node):
            found = Counterexample(point={}, expected=to_plain(self.node), given=read_as)
            words = f"Your answer is {read_as}, but the key is {to_unicode(self.node)}."
            return Verdict("incorrect", "counterexample", read_as, words, found)
        claim, make_goal = self._claim(answer, self.tolerance)
        verdict = verdict_on(claim, claim.settle(make_goal), self.shape, read_as)
        if verdict.status == "incorrect" and not self.tolerance and self._is_rounded(answer):
            message = f"{verdict.message.removesuffix(verdict.hint).strip()} {ROUNDED}"
            return replace(verdict, message=message, hint=ROUNDED)
        return verdict

    def _is_rounded(self, answer: Node) -> bool:
        """Whether listed solutions are right to the last place that was typed."""
        if self.shape not in (STATEMENT, SET) or not (unit := last_place(answer)):
            return False
        claim, make_goal = self._claim(answer, Tolerance(unit * Fraction(99, 100), relative=False))
        return claim.is_easily_proved(make_goal)

    def _claim(self, answer: Node, tolerance: Tolerance | None) -> tuple[Claim, GoalMaker]:
        assumptions = self.assumptions_about(answer)
        claim = Claim(self.node, answer, self.scope, assumptions, tolerance, self.up_to)
        claim.memory, claim.free_constants = self._memory, self._free_constants
        if is_finite_set(answer) and is_finite_set(self.node):
            return claim, claim.same_members
        if self.shape not in (STATEMENT, SET):
            parallel = self.shape and self.up_to in ("scale", "positive scale")
            return claim, claim.same_direction if parallel else claim.same_values
        if tolerance and (self.shape == SET or stated_values(answer)):
            claim.answer = snapped(answer, self.node, tolerance, self.scope)
        if self.shape == SET:
            claim.key = relation(Name(MEMBER), "in", claim.key)
            claim.answer = relation(Name(MEMBER), "in", claim.answer)
            claim.scope = self.scope.including([MEMBER])
        return claim, claim.same_solutions

    def assumptions_about(self, answer: Node) -> list[Node]:
        """The assumptions that bear on the key or the answer, directly or through one another."""
        if not self.assumptions:
            return []
        names = {*self.names, *free_names(answer)}
        each = [(assumption, set(free_names(assumption))) for assumption in self.assumptions]
        for _ in each:  # Each pass follows the chain one link further.
            names = names.union(*(own for _, own in each if own & names))
        return [assumption for assumption, own in each if own & names]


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
    key = Key(str(expected), scope, assume, tolerance, form, up_to)
    return key.mark("" if given is None else str(given))
