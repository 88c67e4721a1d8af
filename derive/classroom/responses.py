"""A table of answers, long or wide, as one Response for each answer. No row is dropped."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from derive.bank import Part
from derive.classroom.cells import as_typed, damage
from derive.classroom.exam import Exam
from derive.classroom.header import find_header, student_in
from derive.classroom.headings import Headings, is_numbered_answer, listed, words
from derive.classroom.values import spelled_out
from derive.errors import InputError
from derive.tables import Row, Table

RESPONSE_LIMIT = 1_000_000
# Enough that a letter all but never means one option on every one of them.
SHUFFLES_TRIED = 32
_SPLIT_BRACKETS = re.compile(r"[(\[{][^()\[\]{}\0]++(?:\0[^()\[\]{}\0]++)+[)\]}]")
_VARIANT = re.compile(r"(?:(?:paper|variant|v) ?)?(\d{1,18})(?:[.,]0+)?", re.I | re.A)


@dataclass(frozen=True, slots=True)
class Response:
    line: int
    student: str
    # The part's name in the bank or, if it is not there, what the table says.
    question: str
    variant: int | None
    answer: str
    # Why this cannot be marked as it stands.
    problem: str = ""


@dataclass(frozen=True)
class Responses:
    """`notes` name whatever in the table was passed over or taken for granted."""

    items: list[Response]
    notes: list[str]


@lru_cache(maxsize=4096)
def _needs_variant(part: Part, answer: str) -> bool:
    """A web form saves the options' texts, which mean the same however they are shuffled."""
    if part.question.drawn or not part.varies:
        return part.varies
    first, *others = map(part.variant, range(SHUFFLES_TRIED))
    meaning = spelled_out(first, answer)
    return not meaning or any(spelled_out(other, answer) != meaning for other in others)


def identity(student: str) -> str:
    """The same for a name in either case, however its accents and spaces are encoded."""
    return " ".join(unicodedata.normalize("NFKC", student).casefold().split())


class Reader:
    def __init__(self, table: Table, exam: Exam, student: str | None, variant: int | None) -> None:
        self.exam, self.default_variant, self.separator = exam, variant, table.separator
        self.headings = Headings(exam)
        rows = list(table)
        self.header = find_header(table.path, rows, self.headings)
        top = self.header.row
        self.above = [row.line for row in rows if row.line < top.line]
        rows = [row for row in rows if row.line > top.line and not self.header.repeats_in(row)]
        read = self.header.read
        totals = {row.line for row in rows if row.is_summary(worded=read)}
        rows = [row for row in rows if row.line not in totals]
        self.student = self.header.student_columns(student, rows)
        empty = (row for row in rows if not any(map(row.cell, read)))
        self.remarks = totals | {row.line for row in empty if not student_in(row, self.student)}
        self.rows = [row for row in rows if row.line not in self.remarks]
        if not self.rows:
            raise self.header.error("there are no answers below this header.")
        self.named = len(top.cells)
        # Some programs end every row but the header with a separator.
        widths = (len(row.cells) for row in self.rows if len(row.cells) >= self.named)
        self.width = min(widths, default=self.named)
        self.spellings: dict[str, str] = {}

    def notes(self) -> Iterator[str]:
        header = self.header
        if self.above:
            yield f"Passed over above the header: line {listed(self.above)}."
        if self.remarks:
            yield f"Passed over as totals or remarks: line {listed(sorted(self.remarks))}."
        if words(who := listed(map(header.row.cell, self.student))) != "student":
            yield f"Students are told apart by: {who}. Choose another column with --student."
        if others := list(header.others(self.student, self.rows)):
            yield f"Columns passed over: {listed(others, len(others))}."
        for heading in () if header.long else others:
            if advice := self.headings.advice(heading, header.meanings.get(heading, [])):
                yield f"The column {listed([heading])} is not marked. {advice}"
        last = max(header.read)
        if self.separator and (short := [row.line for row in self.rows if len(row.cells) <= last]):
            yield f"Cells missing at the end of line {listed(short)} count as blank."
        if swallowing := [row.line for row in self.rows if self._holds_rows(row)]:
            yield (
                f"A quoted cell that starts on line {listed(swallowing)} holds lines that look "
                'like rows of the table. If they are, remove its stray quotation marks (").'
            )

    def _holds_rows(self, row: Row) -> bool:
        lines = (line for cell in row.cells if "\n" in cell for line in cell.split("\n")[1:])
        return any(
            self.separator and line.count(self.separator) == self.named - 1 for line in lines
        )

    def _shift(self, row: Row) -> str:
        """An unquoted `(1,2)` pushes every later cell of its row into the wrong column."""
        if self.separator and (len(row.cells) > self.width or any(row.cells[self.named :])):
            fault = "has more cells than the header"
        # A spreadsheet that saves such a row again pads the header to match it.
        elif not self.header.row.cells[-1] and _SPLIT_BRACKETS.search("\0".join(row.cells)):
            fault = "has brackets that open in one cell and close in another"
        else:
            return ""
        return (
            f"Line {row.line} {fault}, so its answers may be in the wrong columns. In CSV, put "
            f'quotation marks (") round any that holds a {self.separator or ","!r}.'
        )

    def _response(self, row: Row, question: str, answer: str, problem: str) -> Response:
        student = student_in(row, self.student)
        typed = row.cell(self.header.roles.get("variant"))
        number = _VARIANT.fullmatch(typed)
        variant = int(number[1]) if number else None if typed else self.default_variant
        part = self.exam.parts.get(question)
        if not student:
            problem = problem or f"Line {row.line} names no student. Fill it in."
        if part and answer and not problem:
            problem = damage(answer, part)
            if variant is None and _needs_variant(part, answer):
                fault = f"{listed([typed])} is no variant" if typed else "No variant is given"
                problem = (
                    f"{fault}, and this question differs from paper to paper. Give the paper's "
                    "number in a variant column, or with --variant."
                )
        student = self.spellings.setdefault(identity(student), student) or f"(line {row.line})"
        return Response(row.line, student, question, variant, answer, problem)

    def _question_in(self, row: Row) -> str:
        roles = self.header.roles
        columns = dict.fromkeys([roles["question"], roles.get("part")])
        name = ".".join(filter(None, map(row.cell, columns)))
        return sys.intern(f"{bank}/{name}" if (bank := row.cell(roles.get("bank"))) else name)

    def long(self) -> Iterator[Response]:
        roles = self.header.roles
        answer = roles["answer"]
        names = list(map(self._question_in, self.rows))
        meanings = self.headings.meanings(set(names))
        unknown = {
            name: f"{'More than one' if parts else 'No'} question or part is called "
            f"{listed([name])!r}. "
            + (self.headings.advice(name, parts) or "Give its id, or question.part for a part.")
            for name, parts in meanings.items()
            if len(parts) != 1
        }
        for row, name in zip(self.rows, names, strict=True):
            question = name if name in unknown else meanings[name][0].name
            if shift := self._shift(row):
                spilt = row.cells[answer : answer + 1 + len(row.cells) - self.named]
                yield self._response(row, question, (self.separator or "").join(spilt), shift)
            else:
                typed = as_typed(row, answer, self.exam.parts.get(question))
                yield self._response(row, question, typed, unknown.get(name, ""))

    def wide(self) -> Iterator[Response]:
        # Moodle writes a dash where there is no answer.
        blank = "-" * any(map(is_numbered_answer, self.header.row.cells))
        for row in self.rows:
            shift = self._shift(row)
            for column, part in self.header.questions.items():
                answer = as_typed(row, column, part)
                yield self._response(row, part.name, "" if answer == blank else answer, shift)


def read_responses(
    table: Table, exam: Exam, student: str | None = None, variant: int | None = None
) -> Responses:
    """`student` is that column's heading. `variant` stands for any that the table leaves out."""
    reader = Reader(table, exam, student, variant)
    if len(reader.rows) * max(len(reader.header.questions), 1) > RESPONSE_LIMIT:
        raise InputError(
            f"{table.path}: past the limit of {RESPONSE_LIMIT:,} answers. Split it up."
        )
    notes = list(reader.notes())
    return Responses(list(reader.long() if reader.header.long else reader.wide()), notes)
