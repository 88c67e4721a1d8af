"""A mark for every response, and which of them count."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from derive.bank import Question
from derive.classroom.exam import Exam
from derive.classroom.headings import listed
from derive.classroom.responses import Response, Responses
from derive.classroom.workers import Outcome, Script, mark_scripts

Repeats = Literal["review", "first", "last"]
BLANK = Outcome("blank", 0.0, "No answer.")


@dataclass(slots=True)
class Marked:
    response: Response
    points: float
    outcome: Outcome = BLANK
    # Whether the score is a person's.
    decided: bool = False

    @property
    def awaits_review(self) -> bool:
        return self.outcome.score is None and self.outcome.status != "repeated"

    def give_way(self, other: "Marked") -> None:
        message = f"This repeats line {other.response.line}, which is the one that counts."
        self.outcome = Outcome("repeated", None, message)


# The row that takes the mark for each answer in a script, if any does.
Takers = tuple[Marked | None, ...]


@dataclass
class Marks:
    exam: Exam
    rows: list[Marked]
    notes: list[str]

    @cached_property
    def attempts(self) -> dict[str, dict[str, list[Marked]]]:
        """By student, then by question. Nearly every list has just one."""
        found: dict[str, dict[str, list[Marked]]] = defaultdict(dict)
        for row in self.rows:
            found[row.response.student].setdefault(row.response.question, []).append(row)
        return dict(found)

    @cached_property
    def asked(self) -> list[str]:
        """The parts that the table has, in the bank's order."""
        present = {row.response.question for row in self.rows}
        return [name for name in self.exam.parts if name in present]

    def rivals(self, student: str, question: str) -> list[Marked]:
        """The rows that have not given way. A person must choose, if there are several."""
        rows = self.attempts[student].get(question, ())
        return [row for row in rows if row.outcome.status != "repeated"]

    def counted(self, student: str, question: str) -> Marked | None:
        return next(iter(self.rivals(student, question)), None)

    def waiting(self, student: str) -> int:
        return sum(row.awaits_review for rows in self.attempts[student].values() for row in rows)

    @cached_property
    def maximum(self) -> float:
        return sum(self.exam.parts[name].points for name in self.asked)

    @cached_property
    def scores(self) -> dict[str, list[float | None]]:
        """Each student's score on each part that is `asked`, once the decisions are in."""
        return {who: [self._score(who, name) for name in self.asked] for who in self.attempts}

    def _score(self, student: str, question: str) -> float | None:
        """None awaits review. So does a missing row, while the student has one that is unplaced."""
        if row := self.counted(student, question):
            return row.outcome.score
        return None if self.attempts[student].keys() - self.exam.parts.keys() else 0.0


def _thin_out(rows: list[Marked], repeats: Repeats) -> None:
    """Of one student's rows for one question, those that are out of the running give way."""
    answered = [row for row in rows if row.response.answer or row.response.problem] or rows
    if repeats != "review":
        answered = [answered[0 if repeats == "first" else -1]]
    distinct: dict[object, Marked] = {}
    for row in answered:
        distinct.setdefault((row.response.answer, row.response.variant), row)
    for row in rows:
        counted = distinct.get((row.response.answer, row.response.variant), answered[0])
        if counted is not row:
            row.give_way(counted)


def _scripts(marks: Marks, student: str, question: Question) -> Iterator[tuple[Script, Takers]]:
    """A student's answers, with the question's parts together so that they follow through."""
    varies = any(part.varies for part in question.parts)
    # Each part that was answered, with its row if it is clear what the answer is.
    answered: dict[str, Marked | None] = {}

    def variant(row: Marked) -> int:
        return (row.response.variant or 0) if varies else 0

    for name in (part.name for part in question.parts):
        rivals = marks.rivals(student, name)
        readable = [row for row in rivals if row.response.answer and not row.response.problem]
        if len(rivals) == len(readable) == 1:
            answered[name] = readable[0]
        elif any(row.response.answer for row in rivals):
            answered[name] = None
            for row in readable:
                yield Script(variant(row), ((name, row.response.answer),)), (row,)
    for number in set(map(variant, filter(None, answered.values()))):
        rows = {name: row for name, row in answered.items() if not row or variant(row) == number}
        # Later parts must learn that an earlier one was answered, even if it is unclear how.
        answers = tuple((name, row.response.answer if row else "?") for name, row in rows.items())
        yield Script(number, answers), tuple(rows.values())


def _mark_rows(marks: Marks, cores: int, grouped: bool, advance: Callable[[float], object]) -> None:
    """One question's scripts are held at a time, and equal scripts are marked once."""
    pending: deque[list[Takers]] = deque()

    def distinct_scripts() -> Iterator[Script]:
        for question in dict.fromkeys(marks.exam.parts[name].question for name in marks.asked):
            found: dict[Script, list[Takers]] = defaultdict(list)
            for student in marks.attempts:
                for script, takers in _scripts(marks, student, question):
                    found[script].append(takers)
            for script in sorted(found):
                pending.append(found[script])
                yield script

    with closing(mark_scripts(marks.exam.bank, distinct_scripts(), cores, grouped)) as results:
        for outcomes in results:
            for takers in pending.popleft():
                for taker, outcome in zip(takers, outcomes, strict=True):
                    if taker:
                        taker.outcome = outcome
                advance(len(takers))


def _hold_for_review(rivals: Sequence[Marked]) -> None:
    lines = listed(dict.fromkeys(row.response.line for row in rivals))
    for row in rivals:
        alone = row.outcome
        message = (
            f"Repeated, with different answers (line {lines}). Decide one, or use --repeats first "
            f"or --repeats last. Alone, this one is {alone.status}. {alone.message}"
        )
        row.outcome = Outcome("undecided", None, message.strip(), alone.read_as, alone.key)


def _gaps(marks: Marks) -> Iterator[str]:
    if unasked := sorted(marks.exam.parts.keys() - marks.asked, key=marks.exam.places.__getitem__):
        yield f"Not in the table, and so not in the total: {listed(unasked)}."
    missing = [
        f"{student} ({name})"
        for student, attempts in marks.attempts.items()
        for name in marks.asked
        if name not in attempts
    ]
    if missing:
        yield f"No row, and so no points, for: {listed(missing)}."
    repeated = [row.response for row in marks.rows if row.outcome.status == "repeated"]
    if repeated:
        names = (f"{one.student} ({one.question}, line {one.line})" for one in repeated)
        yield f"Repeated, and counted once: {listed(names)}."


def mark_class(
    exam: Exam,
    responses: Responses,
    repeats: Repeats = "review",
    cores: int = 1,
    grouped: bool = True,
    advance: Callable[[float], object] = lambda answers: None,
) -> Marks:
    points = {name: part.points for name, part in exam.parts.items()}
    marked = [Marked(one, points.get(one.question, 0)) for one in responses.items]
    for row in marked:
        if row.response.problem:
            row.outcome = Outcome("invalid", None, row.response.problem)
    marks = Marks(exam, marked, list(responses.notes))
    repeated = [
        (student, name)
        for student, attempts in marks.attempts.items()
        for name, rows in attempts.items()
        if len(rows) > 1 and name in points
    ]
    for student, name in repeated:
        _thin_out(marks.attempts[student][name], repeats)
    _mark_rows(marks, cores, grouped, advance)
    for student, name in repeated:
        if len(rivals := marks.rivals(student, name)) > 1:
            _hold_for_review(rivals)
    marks.notes += _gaps(marks)
    return marks
