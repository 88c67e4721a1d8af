"""Questions that give a first line, and check each line of the learner's own working."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from derive.bank.draws import split_outside_brackets
from derive.bank.faults import Faults, Text
from derive.bank.kinds.mathematics import Mathematics
from derive.bank.spec import ARROW, LINE_LEAD
from derive.bank.values import carried_out, is_true, shown
from derive.bank.variant import Answers, Mark, Reading
from derive.errors import InputError
from derive.notation import (
    STATEMENT,
    Node,
    NotationError,
    free_names,
    map_args,
    parse,
    to_unicode,
    walk,
)
from derive.notation.tree import At, Divide, has_calculus, holds_any

_EQUALS = re.compile(r"(?<![<>!=:])=(?![=<>])")
_FORMS = ("finished", "expanded", "factored")
_FORMS_OF_FRACTIONS = ("finished", "lowest terms", "expanded", "factored", "single fraction")


def _pieces(node: Node) -> Counter[Node]:
    """What a formula is written with, whatever their order."""
    return Counter(replace(part, args=()) for part in walk(node))


def _chains(text: str) -> Iterator[str]:
    for line in text.splitlines():
        # Blanks in place of a leading = or arrow keep an error's span true to the line.
        bare = LINE_LEAD.sub(lambda lead: " " * len(lead[0]), line)
        for clause in re.split(ARROW, bare):
            yield from split_outside_brackets(clause, ";")


class Working(Mathematics):
    kind, marker, needs = "working", "start", ("answer",)

    @property
    def _written_start(self) -> Text:
        assert self.spec.start
        return self.spec.start

    @cached_property
    def start(self) -> Node:
        written = self.names.formula(self._written_start)
        node = self.as_written(written)
        # Drawn coefficients are tidied; sums that the learner is to do are not.
        return self._tidied(node) if node != written and free_names(node) else node

    def _tidied(self, node: Node) -> Node:
        return map_args(node, self._tidied) if has_calculus(node) else shown(node, self.scope)

    @cached_property
    def _first(self) -> Node:
        """The start with its derivatives done."""
        return self.formula(self._written_start)

    def inspect(self, faults: Faults) -> None:
        super().inspect(faults)
        with faults:
            self.prepare()
            verdict = self.any_form.mark(self._first)
            if not verdict:
                said = re.sub("[Yy]our answer", "`start`", verdict.message)
                raise self._written_start.error(
                    f"`start` does not equal the key. {said} Correct one of them."
                )

    # When the working is finished

    @cached_property
    def _form(self) -> str:
        """Unless the author says what is finished, a form that the key has and the start lacks."""
        if self.spec.form or self.spec.only is not None or has_calculus(self.start):
            return self.spec.form or "finished"
        forms = _FORMS_OF_FRACTIONS if holds_any(self.start, (Divide,)) else _FORMS
        return next(filter(self._tells_apart, forms), "finished")

    def _tells_apart(self, form: str) -> bool:
        try:
            key = self._key_for(self.expected, form, None)
        except InputError:
            return False
        return bool(key.mark(key.model_answer)) and not key.mark(self._first)

    @cached_property
    def _start_would_pass(self) -> bool:
        return not has_calculus(self.start) and bool(self._key.mark(self._first))

    def _by_likeness(self, mark: Mark, last: Node) -> Mark:
        """Where no form tells the key from the start, only the look of the last line can."""
        line, key, start = map(_pieces, (last, self._key.model_answer, self.start))
        if line == key or line.total() <= key.total() < start.total():
            return mark
        if line == start:
            return self._true_so_far(mark.read_as, "That is the line that you were given.")
        unfinished = self._true_so_far(mark.read_as, "That line is true, but may not be the last.")
        return replace(unfinished, status="undecided")

    def _true_so_far(self, read_as: str, message: str) -> Mark:
        return self.scored("incorrect", message, evidence="form", read_as=read_as)

    @property
    def how(self) -> str:
        lines = "Work a line at a time; each is checked, and the last is your answer."
        return " ".join([lines, *self._constraints])

    # Reading the lines

    def _lines(self, text: str) -> list[str]:
        """Split at line breaks, arrows and semicolons, and at the = of a chain."""
        lines = [line for chain in _chains(text) for line in self._sides(chain) if line.strip()]
        return lines or [text]

    def _sides(self, chain: str) -> list[str]:
        first, *rest = [chain] if self._key.shape == STATEMENT else _EQUALS.split(chain)
        if not rest or self._key.mark(first).status not in ("invalid", "incorrect"):
            return [first, *rest]
        labelled = f"{first}={rest[0]}"
        is_label = not self._with_calculus(first) and self._key.mark(labelled).status != "invalid"
        return [labelled, *rest[1:]] if is_label else [first, *rest]

    def _with_calculus(self, line: str) -> Node | None:
        """Working that starts from a derivative or a limit may hold some on the way."""
        if has_calculus(self.start):
            with suppress(InputError):
                node = parse(line, self.scope.for_author)
                # Nested `subs` could grow without bound.
                if node == self.start or (has_calculus(node) and not holds_any(node, (At,))):
                    return node
        return None

    def _read(self, text: str) -> Reading:
        *earlier, last = self._lines(text)
        if node := self._with_calculus(last):
            return Reading(to_unicode(node))
        try:
            return super()._read(last)
        except NotationError as error:
            raise NotationError(error.message, (0, 0) if earlier else error.span) from None

    # Marking them

    def _mark(self, text: str, earlier: Answers) -> Mark:
        lines = self._lines(text)
        for number, line in enumerate(lines, 1):
            mark = self._marked_line(line, earlier)
            if mark or mark.unfinished or (number < len(lines) and self._is_implied(line)):
                continue
            if len(lines) == 1:
                return mark
            lead = f"Line {number}: "
            return replace(mark, message=lead + mark.message, hint=lead + mark.hint, span=None)
        if mark and self._start_would_pass:
            return self._by_likeness(mark, self._key.read(lines[-1]))
        return mark

    def _marked_line(self, line: str, earlier: Answers) -> Mark:
        if not (node := self._with_calculus(line)):
            return super()._mark(line, earlier)
        with suppress(InputError):
            done = (
                self._first if node == self.start else carried_out(node, self.scope, bounded=True)
            )
            if self.any_form.mark(done):
                return self._true_so_far(to_unicode(node), "That is true. Now work it out.")
        # How far a d/dx reaches is read in more than one way, so this is not called wrong.
        message = "This line cannot be verified. Work its derivatives and limits out."
        return self.scored("undecided", message, read_as=to_unicode(node))

    def _is_implied(self, line: str) -> bool:
        """Squaring an equation is sound, if a later line throws out what it lets in."""
        with suppress(InputError):
            return self._key.shape == STATEMENT and bool(
                is_true(self._key.read(line), self.scope, (self.expected, *self.assumptions))
            )
        return False

    def mark_line(self, text: str) -> Mark:
        """A learner who is still at work carries on, where a marker would have to judge."""
        mark = self.mark(text)
        if not mark and LINE_LEAD.match(text) and all(map(self._is_implied, self._lines(text))):
            return self._true_so_far(mark.read_as, "That follows. Carry on.")
        return replace(mark, status="incorrect") if mark.unfinished else mark
