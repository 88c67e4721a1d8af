"""Questions that give a first line, and check each line of the learner's own working."""

import re
from dataclasses import replace
from functools import cached_property

from derive.bank.draws import split_outside_brackets
from derive.bank.faults import Faults, Text
from derive.bank.kinds.mathematics import Mathematics
from derive.bank.spec import ARROW, LINE_LEAD
from derive.bank.values import has_calculus, shown
from derive.bank.variant import Answers, Mark, Reading
from derive.errors import InputError
from derive.notation import (
    STATEMENT,
    Node,
    NotationError,
    free_names,
    map_args,
    shape_of,
    to_plain,
    walk,
)

_EQUALS = re.compile(r"(?<![<>!=:])=(?![=<>])")
_TELLING_FORMS = ("finished", "factored", "expanded", "single fraction", "lowest terms")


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

    @cached_property
    def _can_be_retyped(self) -> bool:
        return not has_calculus(self.start)

    @cached_property
    def _form(self) -> str:
        """Unless the author says what is finished, a form that the key has and the start lacks."""
        if self.spec.form or self.spec.only is not None or not self._can_be_retyped:
            return self.spec.form or "finished"
        return next(filter(self._tells_apart, _TELLING_FORMS), "finished")

    def _tells_apart(self, form: str) -> bool:
        try:
            key = self._key_for(self.expected, form, None)
        except InputError:
            return False
        return bool(key.mark(key.model_answer)) and not key.mark(self._first)

    @cached_property
    def _ends_by_length(self) -> bool:
        """No form tells the key from the start, so the last line is one as short as the key."""
        return self._can_be_retyped and bool(self._key.mark(self._first))

    @property
    def how(self) -> str:
        lines = "Work a line at a time; each is checked, and the last is your answer."
        return " ".join(filter(None, [lines, *self._constraints]))

    def _lines(self, text: str) -> list[str]:
        """Split at line breaks, arrows and semicolons, and at the = of a chain."""
        lines: list[str] = []
        for line in filter(str.strip, text.splitlines()):
            pieces = re.split(ARROW, LINE_LEAD.sub(lambda lead: " " * len(lead[0]), line))
            pieces = [part for piece in pieces for part in split_outside_brackets(piece, ";")]
            if shape_of(self.expected, self.scope) != STATEMENT:
                pieces = [side for piece in pieces for side in self._sides(piece)]
            lines += filter(str.strip, pieces)
        return lines or [text]

    def _sides(self, chain: str) -> list[str]:
        first, *rest = _EQUALS.split(chain)
        if not rest or self._key.mark(first).status not in ("invalid", "incorrect"):
            return [first, *rest]
        labelled = f"{first}={rest[0]}"
        is_label = self._key.mark(labelled).status != "invalid"
        return [labelled, *rest[1:]] if is_label else [first, *rest]

    def _read(self, text: str) -> Reading:
        *_, last = lines = self._lines(text)
        try:
            return super()._read(last)
        except NotationError as error:
            raise NotationError(error.message, (0, 0) if lines[1:] else error.span) from None

    def _mark(self, text: str, earlier: Answers) -> Mark:
        lines = self._lines(text)
        for number, line in enumerate(lines, 1):
            mark = super()._mark(line, earlier)
            if not (mark or mark.unfinished):
                lead = f"Line {number}: " if lines[1:] else ""
                span = None if lines[1:] else mark.span
                return replace(mark, message=lead + mark.message, hint=lead + mark.hint, span=span)
        return (
            self._by_length(mark, self._key.read(line)) if mark and self._ends_by_length else mark
        )

    def _by_length(self, mark: Mark, line: Node) -> Mark:
        size, limit = (len(list(walk(node))) for node in (line, self._key.model_answer))
        if to_plain(line) == to_plain(self.start) != self.answer:
            message = "That is the line that you were given."
            return self.scored("incorrect", message, evidence="form", read_as=mark.read_as)
        if size > limit:
            message = "That line is true, but it can be made shorter."
            return self.scored("undecided", message, evidence="form", read_as=mark.read_as)
        return mark

    def mark_line(self, text: str) -> Mark:
        """A learner who is still at work carries on, where a marker would have to judge."""
        mark = self.mark(text)
        return replace(mark, status="incorrect") if mark.unfinished else mark
