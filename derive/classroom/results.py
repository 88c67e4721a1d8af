"""The marks and the gradebook, as tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from derive.classroom.marks import Marks
from derive.errors import InputError
from derive.files import MEGABYTE, read_bytes, refuse_overwriting, write_atomically
from derive.tables import ENDINGS, Value, check_ending

WRITTEN_LIMIT = 1_000 * MEGABYTE
MARK_COLUMNS = [
    *("student", "question", "status", "score", "max", "message"),
    *("variant", "answer", "read_as", "key", "line"),
]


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

    @property
    def reviews(self) -> list[Path]:
        """The list for review, then any copy that a spreadsheet saved in another format."""
        names = dict.fromkeys([self.review, *map(self.review.with_suffix, ENDINGS)])
        return list(filter(Path.exists, names))

    @property
    def _receipt(self) -> Path:
        return self.marks.with_name(f".{self.marks.name}.written")

    def _digests(self) -> Iterator[tuple[Path, str]]:
        for path in filter(Path.exists, (self.marks, self.gradebook, self.report)):
            yield path, sha256(read_bytes(path, WRITTEN_LIMIT)).hexdigest()

    @contextmanager
    def replacing(self) -> Iterator[None]:
        """Keeps a receipt for what is written, by which a later run knows it to be unedited."""
        self._refuse_losing_work()
        try:
            yield
        finally:
            write_atomically(self._receipt, "".join(f"{each}\n" for _, each in self._digests()))

    def _refuse_losing_work(self) -> None:
        written = read_bytes(self._receipt, MEGABYTE) if self._receipt.exists() else b""
        for path, digest in self._digests():
            if digest.encode() not in written:
                raise InputError(
                    f"{path}: this holds edits or other work, which would be lost. Rename it, or "
                    f"choose another place. To change a mark, add a row to {self.review}."
                )

    def prepare(self, sources: Sequence[Path]) -> None:
        """Refuse a bad place before the marking."""
        for path in self:
            refuse_overwriting(path, sources)
        self._refuse_losing_work()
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
    return ["student", *marks.asked, "total", "max", "percent", "to review"]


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
