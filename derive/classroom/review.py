"""The list for review, and the instructor's decisions read back from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from derive.classroom.headings import Headings, listed, words
from derive.classroom.marks import Marked, Marks
from derive.classroom.responses import Response, identity
from derive.classroom.results import tidy_number
from derive.errors import InputError
from derive.tables import Value, read_table, write_table
from derive.tables.numbers import plain_number

COLUMNS = [
    *("student", "question", "variant", "answer", "key", "status", "message"),
    *("max", "decision", "comment", "line", "ref"),
]
SHARES = {"correct": 1.0, "right": 1.0, "full": 1.0, "incorrect": 0.0, "wrong": 0.0}


def reference(marks: Marks, response: Response) -> str:
    """Ties a decision to the very answer it was made on, whatever a spreadsheet does to both.

    It covers the student's other answers to the question, so that a new one is never passed by.
    """
    rivals = marks.rivals(response.student, response.question)
    answers = sorted(row.response.answer for row in rivals)
    facts = response.student, response.question, response.variant, response.answer, answers
    return "r" + sha256(ascii(facts).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Review:
    """A table of decisions, with every column that the instructor has added to it."""

    path: Path
    header: Sequence[str]
    # By line.
    rows: dict[int, list[str]]

    @classmethod
    def read(cls, path: Path) -> "Review":
        rows = iter(read_table(path))
        for row in rows:
            names = set(map(words, row.cells))
            if {"student", "question"} <= names and names & {"decision", "score"}:
                return cls(path, row.cells, {row.line: row.cells for row in rows})
        raise InputError(
            f"{path}: this is no list of decisions. One has the columns student, question and "
            "decision."
        )

    def entries(self) -> Iterator[tuple[int, dict[str, str]]]:
        names = list(map(words, self.header))
        for line, cells in self.rows.items():
            entry = dict.fromkeys(COLUMNS, "") | dict(zip(names, cells, strict=False))
            if "decision" not in names:
                entry["decision"] = entry.get("score", "")
            if any(cells[len(names) :]):
                raise InputError(
                    f"{self.path}:{line}: this row has more cells than the header. Write a "
                    "decimal with a point, and put quotation marks round a comment with a comma."
                )
            yield line, entry


class Decision(NamedTuple):
    place: str
    row: Marked
    score: float
    comment: str


def _score(place: str, typed: str, points: float) -> float:
    if typed.casefold() in SHARES:
        return SHARES[typed.casefold()] * points
    # `1/2` could be half a point, or half of the points.
    number = None if "/" in typed else plain_number(typed)
    if number is None or not 0 <= (score := float(Fraction(number))) <= round(points, 6):
        raise InputError(
            f"{place}: the decision {listed([typed])!r} cannot be used. Give a score from 0 to "
            f"{points:g}, or correct or incorrect."
        )
    return points if score == round(points, 6) else score


def _decisions(marks: Marks, review: Review) -> Iterator[Decision]:
    """A row without a `ref` overrules whatever mark that student has for that question."""
    entries = [(line, entry) for line, entry in review.entries() if entry["decision"]]
    if not entries:
        return
    running = (row for row in marks.rows if row.outcome.status != "repeated")
    wanted = {entry["ref"] for _, entry in entries}
    by_ref = {ref: row for row in running if (ref := reference(marks, row.response)) in wanted}
    students = {identity(student): student for student in marks.attempts}
    questions = Headings(marks.exam).meanings({entry["question"] for _, entry in entries})

    def meant(entry: dict[str, str]) -> Marked | None:
        if entry["ref"]:
            return by_ref.get(entry["ref"])
        student, parts = students.get(identity(entry["student"])), questions[entry["question"]]
        return marks.counted(student, parts[0].name) if student and len(parts) == 1 else None

    unused = []
    for line, entry in entries:
        if (row := meant(entry)) and row.response.question in marks.exam.parts:
            place = f"{review.path}:{line}"
            yield Decision(
                place, row, _score(place, entry["decision"], row.points), entry["comment"]
            )
        else:
            unused.append(line)
    if unused:
        marks.notes.append(
            f"{review.path}: the decision on line {listed(unused)} is not used: that student's "
            "answers have changed, or the student or the question is not here."
        )


def _standing(marks: Marks, reviews: Iterable[Review]) -> Iterable[Decision]:
    """Of decisions on one answer the last counts; of different answers to a question, the best."""
    by_answer: dict[Response, Decision] = {}
    for review in reviews:
        for new in _decisions(marks, review):
            if (old := by_answer.get(new.row.response)) and old.score != new.score:
                marks.notes.append(f"The decision at {new.place} overrules that at {old.place}.")
            by_answer[new.row.response] = new
    rising = sorted(by_answer.values(), key=lambda decision: decision.score)
    return {(one.row.response.student, one.row.response.question): one for one in rising}.values()


def apply_decisions(marks: Marks, reviews: Iterable[Review]) -> None:
    for _, row, score, comment in _standing(marks, reviews):
        # An edited copy of the marks repeats most of them, and these keep their feedback.
        if not comment and row.outcome.score is not None and abs(row.outcome.score - score) < 1e-6:
            continue
        for rival in marks.attempts[row.response.student][row.response.question]:
            if rival is not row:
                rival.give_way(row)
        row.decided = True
        row.outcome = row.outcome._replace(
            status="correct" if score == row.points else "incorrect",
            score=score,
            message=comment or "Marked by the instructor.",
        )


def _entry(marks: Marks, row: Marked) -> dict[str, Value]:
    response, outcome = row.response, row.outcome
    values = [
        *(response.student, response.question, response.variant, response.answer),
        *(outcome.key, outcome.status, outcome.message),
        *(tidy_number(row.points), None, None, response.line, reference(marks, response)),
    ]
    return dict(zip(COLUMNS, values, strict=True))


def write_review(path: Path, marks: Marks) -> None:
    """Every row that a person has written in stays as it is, even if saved during the marking."""
    earlier = Review.read(path) if path.exists() else None
    entries = (_entry(marks, row) for row in marks.rows if row.awaits_review)
    waiting = {entry["ref"]: entry for entry in entries}
    header, kept = earlier.header if earlier else COLUMNS, []
    if earlier:
        ours = set(COLUMNS) - {"decision", "comment"}
        for line, entry in earlier.entries():
            written_in = any(cell for name, cell in entry.items() if name not in ours)
            if waiting.pop(entry["ref"], None) or written_in or not entry["ref"]:
                kept.append(earlier.rows[line])
        if not waiting and len(kept) == len(earlier.rows):
            return
    header = [*header, *(name for name in COLUMNS if name not in map(words, header))]
    # One question's answers are quickest to judge one after another.
    fresh = sorted(waiting.values(), key=lambda e: marks.exam.places.get(str(e["question"]), -1))
    rows = ([entry.get(words(name)) for name in header] for entry in fresh)
    write_table(path, header, [*kept, *rows])
