"""A blackboard that refuses to be written on with anything false."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from textwrap import shorten

from derive.checking import Verdict
from derive.errors import InputError
from derive.markup import Block, Heading, Paragraph, math
from derive.notation import (
    FALSE,
    STATEMENT,
    Domain,
    Node,
    Scope,
    free_names,
    joined,
    parse,
    relation,
    shape_of,
    to_plain,
)
from derive.notation.tree import Logic, Relation
from derive.steps.derivation import Derivation
from derive.steps.evidence import Context, evidence_of, explained, follows
from derive.steps.step import Evidence, Link, Step
from derive.steps.textbook import inline

Formula = str | Node

_QUOTED = re.compile(r"(?<!\\)`([^`]+)`")


class StepError(InputError):
    """A line that is false, or that could not be decided. `index` counts steps from 0."""

    def __init__(self, statement: Node, verdict: Verdict, index: int) -> None:
        fault = "does not follow" if verdict.status == "incorrect" else "could not be checked"
        super().__init__(
            f"{shorten(to_plain(statement), 120, placeholder='...')} {fault}. {verdict.message}"
        )
        self.verdict = verdict
        self.index = index


class Board:
    """Each line is checked as it is written. In prose, notation goes between backticks."""

    def __init__(self, scope: Scope, assume: Sequence[Formula] = ()) -> None:
        self.context = Context.of(replace(scope, author=True), assume)
        self.parts: list[Step | Block] = []
        self.last: Node = FALSE
        self.answer: Node | None = None
        self._chained = self._same_paragraph = False

    @property
    def scope(self) -> Scope:
        return self.context.scope

    def read(self, formula: Formula) -> Node:
        return parse(formula, self.scope) if isinstance(formula, str) else formula

    # Prose

    def prose(self, text: str) -> str:
        return _QUOTED.sub(lambda quoted: math(self._quoted_latex(quoted[1])), text)

    def _quoted_latex(self, text: str) -> str:
        return inline(self.read(text), self.scope)

    def add(self, block: Block) -> None:
        self.parts.append(block)

    def heading(self, text: str) -> None:
        self.add(Heading(self.prose(text)))

    def say(self, text: str) -> None:
        """Sentences in a row make one paragraph."""
        text = self.prose(text)
        if self._same_paragraph and isinstance(above := self.parts[-1], Paragraph):
            self.parts[-1] = Paragraph(f"{above.text} {text}")
        else:
            self.add(Paragraph(text))
        self._same_paragraph = True

    def _statements_in(self, text: str) -> list[Node]:
        quoted = map(self.read, _QUOTED.findall(text))
        return [node for node in quoted if isinstance(node, Relation | Logic)]

    def suppose(self, text: str) -> None:
        """Say it, and assume exactly the statements in it."""
        for statement in self._statements_in(text):
            self.assume(statement)
        self.say(text)

    def let(self, text: str) -> None:
        """Say it, and take each `name = value` in it as a definition."""
        for quoted in _QUOTED.findall(text):
            name, equals, value = quoted.partition(" = ")
            if equals:
                self._name(name, self.read(value))
        self.say(text)

    def recall(self, text: str) -> None:
        """Say it, once the statements in it are checked."""
        for statement in self._statements_in(text):
            self.confirm(statement)
        self.say(text)

    def refute(self, text: str) -> None:
        """Say it, once the statements in it are shown to contradict each other."""
        together = joined("and", self._statements_in(text))
        self._require(together, self.context.implies(together, FALSE))
        self.say(text)

    # What is known

    def declare(self, **symbols: str | Domain) -> None:
        self.context = replace(self.context.without(*symbols), scope=self.scope.declare(symbols))

    def assume(self, statement: Formula) -> None:
        self.context = self.context.assuming(self.read(statement))

    def _name(self, name: str, value: Node) -> None:
        self.declare(**{name: Domain(shape_of(value, self.scope))})
        self.context = self.context.defining(name, value)

    def keep(self) -> None:
        """Take the last line, which gives a name's value, as that name's definition."""
        self._name(to_plain(self.last.args[0]), self.last.args[1])

    @contextmanager
    def case(self, supposing: str = "", **symbols: str) -> Iterator[None]:
        """What is declared, assumed or defined within is forgotten afterwards.

        `supposing` is a sentence for `suppose`, or a bare statement to assume in silence.
        """
        outer = self.context
        try:
            self.declare(**symbols)
            if _QUOTED.search(supposing):
                self.suppose(supposing)
            elif supposing:
                self.assume(supposing)
            yield
        finally:
            self.context, self._same_paragraph = outer, False

    @contextmanager
    def section(self, title: str, **symbols: str) -> Iterator[None]:
        self.heading(title)
        with self.case(**symbols):
            yield

    # Lines

    def start(self, formula: Formula) -> None:
        self.last, self._chained = self.read(formula), False

    def then(self, sign: str, formula: Formula, reason: str) -> None:
        right = self.read(formula)
        statement = relation(self.last, sign, right)
        self._write(statement, reason, self.confirm(statement), "chain" if self._chained else "")
        self.last, self._chained = right, True

    def equals(self, formula: Formula, reason: str) -> None:
        self.then("=", formula, reason)

    def confirm(self, formula: Formula) -> Evidence:
        """Check a statement, and write nothing."""
        statement = self.read(formula)
        return self._require(statement, self.context.check(statement))

    def state(self, formula: Formula, reason: str) -> None:
        statement = self.read(formula)
        self._write(statement, reason, self.confirm(statement))
        self.start(statement.args[-1] if isinstance(statement, Relation) else statement)

    def cite(self, formula: Formula, reason: str) -> None:
        """A named theorem. It is tested like any line, but not claimed as proved."""
        statement = self.read(formula)
        self.confirm(statement)
        self._write(statement, reason, "cited")

    def iff(self, formula: Formula, reason: str) -> None:
        statement = self.read(formula)
        self._infer("<=>", statement, reason, self.context.same(self.last, statement))

    def implies(self, formula: Formula, reason: str) -> None:
        statement = self.read(formula)
        self._infer("=>", statement, reason, self.context.implies(self.last, statement))

    def solves(self, formula: Formula, reason: str) -> None:
        """An equivalent line that gives an unknown, as SymPy finds it from the line before."""
        from derive.steps.algebra import solution

        statement = self.read(formula)
        unknown, value = statement.args
        self._require(statement, self.context.same(value, solution(self.last, unknown, self.scope)))
        self.iff(statement, reason)

    def conclude(self, subject: Formula | None = None, value: Formula | None = None) -> None:
        """The derivation's answer is the last line, or the `value` of `subject`."""
        self.answer = self.last if value is None else self.read(value)
        if subject is not None:
            self._require(self.answer, self.context.same(self.read(subject), self.answer))

    def finish(self, name: str, title: str, answer: Node | None) -> Derivation:
        return Derivation(name, title, self.scope, tuple(self.parts), answer)

    def _infer(self, link: Link, statement: Node, reason: str, verdict: Verdict) -> None:
        self._write(statement, reason, self._require(statement, verdict), link, self.last)
        self.start(statement)

    def _require(self, statement: Node, verdict: Verdict) -> Evidence:
        if not verdict:
            index = sum(isinstance(part, Step) for part in self.parts)
            raise StepError(statement, explained(verdict, "one side", "the other"), index)
        return evidence_of(verdict)

    def _write(
        self,
        statement: Node,
        reason: str,
        evidence: Evidence,
        link: Link = "",
        premise: Node | None = None,
    ) -> None:
        step = Step(
            statement, self.prose(reason), evidence, link, scope=self.scope, premise=premise
        )
        self.parts.append(step)


def chain(
    lines: Sequence[tuple[Node, str]],
    scope: Scope,
    assume: Sequence[Formula] = (),
    start: Node | None = None,
    title: str = "",
) -> Derivation:
    """An author's lines and reasons, each checked against the one before it."""
    # Only the symbols in use decide between d and ∂.
    nodes = [line for line, _ in lines] + ([] if start is None else [start])
    used = {*scope.arrays, *(name for node in nodes for name in free_names(node))}
    shown = replace(scope, symbols={n: kind for n, kind in scope.symbols.items() if n in used})
    steps: list[Step] = []
    before = start
    for index, (line, reason) in enumerate(lines):
        if before is None:
            steps.append(Step(line, reason, "assumption", scope=shown))
        elif not (verdict := follows(before, line, scope, assume)):
            raise StepError(line, verdict, index)
        elif shape_of(line, scope) == STATEMENT:
            steps.append(
                Step(line, reason, evidence_of(verdict), "<=>", scope=shown, premise=before)
            )
        else:
            equation = relation(before, "=", line)
            steps.append(Step(equation, reason, evidence_of(verdict), "chain", scope=shown))
        before = line
    return Derivation("", title, scope, tuple(steps), before)
