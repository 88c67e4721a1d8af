"""One part of a question on one draw: what every kind shows, and what marking gives back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from derive.bank.faults import BankError, Faults, Text
from derive.bank.filling import fill, placeholders
from derive.bank.names import Names
from derive.bank.spec import MistakeSpec, PartSpec
from derive.bank.values import Values, carried_out, is_settled, picked_out, with_lets
from derive.checking import UndefinedError, Verdict, tidy
from derive.checking.verdict import Status
from derive.markup import math
from derive.notation import Node, NotationError, free_names, substitute, to_latex
from derive.notation.errors import MAX_CHARACTERS

if TYPE_CHECKING:
    from derive.bank.model import Part
    from derive.steps import Derivation

Answers = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Mark(Verdict):
    """A verdict with its score in points. Partial credit is `incorrect`."""

    score: float = 0.0
    max: float = 1.0
    # Names the listed mistake or wrong choice that was matched, in the same way on every variant.
    mistake: str = ""
    # The message and the hint are the author's Markdown, not plain text.
    markdown: bool = False
    # Right because it follows from the learner's own earlier answer.
    followed: bool = False
    # Prose, or a term that is not listed: a person should compare it with the key.
    needs_judge: bool = False

    @property
    def unfinished(self) -> bool:
        return self.evidence == "form"

    @property
    def costs_attempt(self) -> bool:
        return self.status in ("correct", "incorrect") and not self.unfinished

    def with_feedback(self, feedback: str) -> Mark:
        """The author's words, if there are any, take the place of ours."""
        return replace(self, message=feedback, hint=feedback, markdown=True) if feedback else self


@dataclass(frozen=True)
class Reading:
    """How an answer is read, or the `problem` that stops it."""

    text: str = ""
    node: Node | None = None
    values: dict[str, Node] = field(default_factory=dict)
    problem: str = ""
    span: tuple[int, int] | None = None


class Option(NamedTuple):
    letter: str
    text: str


class Variant(ABC):
    """A kind of question is a subclass. Texts are Markdown with LaTeX, unless said to be plain."""

    kind: ClassVar[str]
    # The key in a bank that makes a question this kind, then the others that it needs or may have.
    marker: ClassVar[str]
    needs: ClassVar[tuple[str, ...]] = ()
    allows: ClassVar[tuple[str, ...]] = ()

    def __init__(self, part: Part, number: int, drawn: Values, before: Mapping[str, Variant]):
        self.part, self.number, self.points = part, number, part.points
        self.spec, self.names, self.scope = part.spec, part.names, part.names.learner
        self._bound = with_lets(drawn, self.names)
        # The earlier parts that formulas may name, by those names.
        self.named = {name: before[id] for name, id in part.nameable.items()}

    def __repr__(self) -> str:
        return f"<variant {self.number} of {self.part.name}>"

    # What a kind says about its part of the bank

    @classmethod  # noqa: B027
    def vet(cls, spec: PartSpec, names: Names, faults: Faults) -> None:
        """Note the faults that no draw could mend. Raise one that leaves nothing to try."""

    def prepare(self) -> None:  # noqa: B027
        """Raise if the key cannot be used on this draw."""

    def inspect(self, faults: Faults) -> None:  # noqa: B027
        """Note the faults on this draw that `prepare` lets pass."""

    def is_slip(self, mistake: MistakeSpec) -> bool:
        """Whether a listed mistake differs from the key on this draw."""
        return not self.mark(self.fill(mistake.answer))

    # The author's texts on this draw

    @property
    def _written(self) -> Text:
        """The `answer`, of a kind that has one."""
        assert self.spec.answer
        return self.spec.answer

    def formula(self, text: Text, earlier: Values | None = None) -> Node:
        """With the values in, and earlier parts' keys unless `earlier` gives their answers."""
        node = self.with_values(self.names.formula(text))
        if self.named:
            node = substitute(node, earlier or self.earlier_keys)
        with text.blamed():
            return carried_out(node, self.names.author, bounded=earlier is not None)

    def with_values(self, node: Node) -> Node:
        return substitute(node, self._bound)

    def as_written(self, node: Node) -> Node:
        """With the values and earlier keys in, and nothing worked out."""
        return picked_out(substitute(self.with_values(node), self.earlier_keys))

    def inputs(self, formulas: Iterable[Text]) -> tuple[Node | None, ...]:
        """All that these formulas take from the draw, earlier parts aside."""
        used = (name for text in formulas for name in self.names.used_by(text))
        return tuple(map(self._bound.get, used))

    def _worked_out(self, text: Text) -> Node:
        case = text, self.inputs([text]), *self.earlier_keys.values()
        return self.names.remembered(case, lambda: tidy(self.formula(text), self.scope))

    def defined(self, text: Text, what: str) -> Node:
        """Worked out. If it is undefined, the fault calls it `what`."""
        try:
            with text.blamed(unless=UndefinedError):
                return self._worked_out(text)
        except UndefinedError:
            raise self.undefined(text, what) from None

    def undefined(self, text: Text, what: str) -> BankError:
        mend = "Rule that out with `where`." if self.names.draws else "Check the formula."
        return text.error(f"{what} is undefined. {mend}")

    def require_value(self, formula: Text) -> None:
        self.defined(formula, rf"\var{{{formula}}}")

    def require_values(self, prose: Iterable[Text]) -> None:
        for text in prose:
            for placeholder in placeholders(text):
                self.require_value(placeholder.formula)

    @cached_property
    def earlier_keys(self) -> Values:
        return {name: part.expected for name, part in self.named.items() if part.expected}

    @cached_property
    def sources(self) -> dict[str, Variant]:
        """The earlier parts on which the right answer depends."""
        if not self.named:
            return {}
        texts = self.spec.such_that or filter(None, [self.spec.answer])
        nodes = (self.with_values(self.names.formula(text)) for text in texts)
        used = {name for node in nodes for name in free_names(node)}
        return {name: part for name, part in self.named.items() if name in used}

    def value(self, text: Text) -> Node:
        """Worked out, or as it stands if it is undefined."""
        with text.blamed(), suppress(UndefinedError):
            return self._worked_out(text)
        return self.formula(text)

    def fill(self, text: Text | None) -> str:
        return fill(text, self.value, self.scope) if text else ""

    @cached_property
    def assumptions(self) -> tuple[Node, ...]:
        return tuple(map(self.formula, self.names.assume))

    # What is shown

    @cached_property
    def values(self) -> dict[str, Node]:
        """The drawn values, and those from `let`."""
        values = {name: substitute(node, self.earlier_keys) for name, node in self._bound.items()}
        return {name: node for name, node in values.items() if is_settled(node, self.scope)}

    @cached_property
    def stem(self) -> str:
        return self.fill(self.part.question.stem)

    @cached_property
    def prompt(self) -> str:
        return self.fill(self.spec.prompt)

    @cached_property
    def explanation(self) -> str:
        return "\n\n".join(map(self.fill, self.part.explanations))

    @property
    def options(self) -> tuple[Option, ...]:
        return ()

    @property
    def items(self) -> tuple[str, ...]:
        return ()

    @property
    def several(self) -> bool:
        return False

    @property
    def start(self) -> Node | None:
        return None

    @property
    def expected(self) -> Node | None:
        return None

    @property
    @abstractmethod
    def how(self) -> str:
        """How to answer, in plain text."""

    @property
    @abstractmethod
    def answer(self) -> str:
        """Plain text that earns full marks."""

    @property
    @abstractmethod
    def key(self) -> str:
        """The answer, for people to read."""

    def feedback(self) -> Iterator[tuple[str, str]]:
        """Each foreseen answer, and what a learner who gives it is told."""
        for mistake in self.spec.mistakes:
            slip = self.fill(mistake.answer) if self.spec.term else self._typeset(mistake.answer)
            yield slip, self.fill(mistake.feedback)

    def _typeset(self, text: Text) -> str:
        return math(to_latex(self.value(text), self.scope))

    @property
    def has_solution(self) -> bool:
        return bool(self.spec.solution)

    def solution(self) -> Derivation | None:
        from derive.bank.solutions import solution_of

        return solution_of(self)

    def hints(self) -> Iterator[str]:
        yield from map(self.fill, self.spec.hints)
        if self.has_solution:
            from derive.bank.solutions import steps_as_hints

            yield from steps_as_hints(self)

    # Marking

    def read(self, text: str) -> Reading:
        try:
            self._refuse_unusable(text)
            return self._read(text)
        except NotationError as error:
            return Reading(problem=error.message, span=error.span if any(error.span) else None)

    def mark(self, text: str, earlier: Answers | None = None) -> Mark:
        """`earlier` has this learner's answers to other parts, by id, for follow-through."""
        try:
            self._refuse_unusable(text)
            return self._mark(text, earlier or {})
        except NotationError as error:
            span = error.span if any(error.span) else None
            return self.scored("invalid", error.message, span=span)

    def mark_line(self, text: str) -> Mark:
        return self.mark(text)

    def judged(self, share: float) -> Mark:
        if share >= 1:
            return self.scored("correct", "Judged right.")
        return self.scored("incorrect", f"Judged {'partly right' if share else 'wrong'}.", share)

    def _refuse_unusable(self, text: str) -> None:
        if not text.strip():
            raise NotationError(f"There is no answer here. {self.how}")
        if len(text) > MAX_CHARACTERS and self.kind != "recall":
            raise NotationError(f"This is longer than {MAX_CHARACTERS:,} characters. Shorten it.")

    @abstractmethod
    def _read(self, text: str) -> Reading:
        """Raises NotationError."""

    @abstractmethod
    def _mark(self, text: str, earlier: Answers) -> Mark:
        """Raises NotationError."""

    def scored(
        self, status: Status, message: str, share: float | Fraction = 0, **more: Any
    ) -> Mark:
        if status != "correct":
            more.setdefault("hint", message)
        score = self.points if status == "correct" else float(share * Fraction(self.points))
        return Mark(status, message=message, score=score, max=self.points, **more)

    def slipped(self, mistake: MistakeSpec, mark: Mark, earns: bool = True) -> Mark:
        """The mark of a wrong answer, once it is known to be a listed mistake."""
        share = Fraction(mistake.credit or 0) if earns else Fraction(0)
        mark = replace(
            mark,
            status="correct" if share == 1 else "incorrect",
            score=float(share * Fraction(self.points)),
            mistake=str(mistake.feedback or mistake.answer),
            needs_judge=False,
            span=None,
        )
        return mark.with_feedback(self.fill(mistake.feedback))
