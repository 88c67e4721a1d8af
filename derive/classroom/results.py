"""The marks and the gradebook, as tables."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from derive.classroom.marks import Marks
from derive.errors import InputError
from derive.files import refuse_overwriting
from derive.tables import Value, check_ending, read_table

MARK_COLUMNS = [
    *("student", "question", "status", "score", "max", "message"),
    *("variant", "answer", "read_as", "key", "line"),
]
TOTAL_COLUMNS = ["total", "max", "percent", "to review"]


class Destination(NamedTuple):
    marks: Path
    gradebook: Path
    review: Path
    report: Path

    @classmethod
    def of(cls, path: Path) -> "Destination":
        """Files in the folder `path`; or, if it names a table, that and others beside it."""
        if path.is_dir() or not path.suffix:
            names = "marks.csv", "gradebook.csv", "review.csv", "report.html"
            return cls(*(path / name for name in names))
        check_ending(path)
        endings = f"gradebook{path.suffix}", f"review{path.suffix}", "report.html"
        return cls(path, *(path.with_name(f"{path.stem}-{ending}") for ending in endings))

    def prepare(self, sources: Sequence[Path]) -> None:
        """Refuse a bad place before the marking. Only tables of our own making are replaced."""
        for path in self:
            refuse_overwriting(path, sources)
        for path, columns in (self.marks, MARK_COLUMNS), (self.gradebook, TOTAL_COLUMNS):
            header = next(iter(read_table(path)), None) if path.exists() else None
            if header and header.cells[-len(columns) :] != columns:
                raise InputError(
                    f"{path}: this holds other work, which would be lost. Choose another place."
                )
        try:
            self.marks.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"{self.marks.parent}: cannot be a folder: {error.strerror}. Choose another place."
            ) from None


def tidy_number(points: float) -> float:
    """`2`, not `2.0`; `0.3`, not `0.30000000000000004`."""
    return int(rounded) if (rounded := round(points, 6)) % 1 == 0 else rounded


def mark_rows(marks: Marks) -> Iterator[list[Value]]:
    """One for each response, in the table's order."""
    for row in marks.rows:
        response, outcome = row.response, row.outcome
        score = None if outcome.score is None else tidy_number(outcome.score)
        yield [
            *(response.student, response.question, outcome.status),
            *(score, tidy_number(row.points), outcome.message),
            *(response.variant, response.answer, outcome.read_as, outcome.key, response.line),
        ]


def gradebook_columns(marks: Marks) -> list[str]:
    return ["student", *marks.asked, *TOTAL_COLUMNS]


def gradebook_rows(marks: Marks) -> Iterator[list[Value]]:
    """A total that may still rise has no percentage."""
    for student, scores in marks.scores.items():
        total = sum(filter(None, scores))
        waiting = marks.waiting(student)
        final = marks.maximum and not waiting
        yield [
            student,
            *("review" if score is None else tidy_number(score) for score in scores),
            tidy_number(total),
            tidy_number(marks.maximum),
            tidy_number(round(100 * total / marks.maximum, 1)) if final else None,
            waiting,
        ]
