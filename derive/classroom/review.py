"""The list for review, and the instructor's decisions read back from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from derive.classroom.headings import listed, words
from derive.classroom.marks import Marked, Marks
from derive.classroom.responses import Response
from derive.classroom.results import tidy_number
from derive.errors import InputError
from derive.tables import Value, read_table, write_table
from derive.tables.numbers import plain_number

COLUMNS = [
    *("student", "question", "variant", "answer", "key", "status", "message"),
    *("max", "decision", "comment", "line", "ref"),
]
SHARES = {"correct": 1.0, "right": 1.0, "full": 1.0, "incorrect": 0.0, "wrong": 0.0}


def reference(response: Response) -> str:
    """Ties a decision to the very answer it was made on, whatever a spreadsheet does to both."""
    facts = response.student, response.question, response.variant, response.answer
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


def _score(place: str, typed: str, points: float) -> float:
    if typed.casefold() in SHARES:
        return SHARES[typed.casefold()] * points
    if (number := plain_number(typed)) is None or not 0 <= float(number) <= points:
        raise InputError(
            f"{place}: the decision {listed([typed])!r} cannot be used. Give a score from 0 to "
            f"{points:g}, or correct or incorrect."
        )
    return abs(float(number))


def _decisions(marks: Marks, review: Review) -> Iterator[tuple[float, Marked, str]]:
    """A row without a `ref` overrules whatever mark that student has for that question."""
    entries = [(line, entry) for line, entry in review.entries() if entry["decision"]]
    if not entries:
        return
    by_reference = {reference(row.response): row for row in reversed(marks.rows)}
    students = {student.casefold(): student for student in marks.attempts}
    unused = []
    for line, entry in entries:
        if entry["ref"]:
            row = by_reference.get(entry["ref"])
        else:
            student = students.get(entry["student"].casefold())
            row = marks.counted(student, entry["question"]) if student else None
        if row is None or row.response.question not in marks.exam.parts:
            unused.append(line)
        else:
            yield (
                _score(f"{review.path}:{line}", entry["decision"], row.points),
                row,
                entry["comment"],
            )
    if unused:
        marks.notes.append(
            f"{review.path}: the decision on line {listed(unused)} is not used: it is for an "
            "answer that has changed, or for a student or a question that is not here."
        )


def apply_decisions(marks: Marks, reviews: Iterable[Review]) -> None:
    """Of decisions on one answer the last counts; of different answers to a question, the best."""
    decided: dict[tuple[str, str], tuple[float, Marked, str]] = {}
    for review in reviews:
        for score, row, comment in _decisions(marks, review):
            whose = row.response.student, row.response.question
            if whose not in decided or decided[whose][1] is row or score > decided[whose][0]:
                decided[whose] = score, row, comment
    for (student, question), (score, row, comment) in decided.items():
        for rival in marks.attempts[student][question]:
            if rival is not row:
                rival.give_way(row)
        row.decided = True
        row.outcome = row.outcome._replace(
            status="correct" if score == row.points else "incorrect",
            score=score,
            message=comment or "Marked by the instructor.",
        )


def _entry(row: Marked) -> dict[str, Value]:
    response, outcome = row.response, row.outcome
    values = [
        *(response.student, response.question, response.variant, response.answer),
        *(outcome.key, outcome.status, outcome.message),
        *(tidy_number(row.points), None, None, response.line, reference(response)),
    ]
    return dict(zip(COLUMNS, values, strict=True))


def write_review(path: Path, marks: Marks, earlier: Review | None) -> None:
    """Every row of the `earlier` list that a person has written in stays as it is."""
    waiting = {reference(row.response): _entry(row) for row in marks.rows if row.awaits_review}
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
