"""A table of answers, long or wide, as one Response for each answer. No row is dropped."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from derive.bank import Part
from derive.classroom.exam import Exam
from derive.classroom.headings import Headings, words
from derive.errors import InputError
from derive.tables import Row, Table

RESPONSE_LIMIT = 1_000_000
HEADER_DEPTH = 30
# Headings for each column that is not a question's, the surest first.
ROLES = {
    "student": r"student|(student|candidate|learner) ?(id|number|no)|candidate|learner|id number"
    r"|user ?(name|id)?|e ?mail( address)?|((student|full|your) )?name|id",
    "question": r"question|question ?(id|name|number)|item|part",
    "answer": r"answer|response|(student|your) (answer|response)",
    "variant": r"variant|(variant|paper) ?(number|no)?|version",
    "bank": r"bank",
    "first name": r"(first|given) ?name|forename",
    "last name": r"(last|family) ?name|surname",
}
_NOT_A_STUDENT = re.compile(r"time|date|zeit|datum|fecha|score|total|^$")
_MONTH = r"(?:jan|feb|mar|mrz|mär|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|fév|avr|déc)"
_DATES = [
    rf"\d\d?[-./ ]+{_MONTH}\w*\.?([-./ ]+\d+)?",
    rf"{_MONTH}\w*[-./ ]+\d+(, \d+)?",
    r"(19|20)\d\d(?P<iso>[-/.])\d\d?(?P=iso)\d\d?",
    r"\d\d?(?P<local>[-/.])\d\d?(?P=local)(19|20)\d\d",
    r"\d\d?/\d\d?/[1-9]\d",
    r"\d+:\d\d:\d\d",
]
_DATE = re.compile(rf"({'|'.join(_DATES)})([ T]\d\d?:.*)?", re.I)
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]?|#+|Err:\d+")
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


@dataclass
class Responses:
    """`notes` name whatever in the table was passed over or taken for granted."""

    items: list[Response] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def listed(items: Iterable[object], most: int = 8) -> str:
    texts = [text if len(text) <= 60 else f"{text[:57]}..." for text in map(str, items)]
    return ", ".join(texts[:most]) + f" and {len(texts) - most:,} more" * (len(texts) > most)


def _roles(header: Row, exam: Exam) -> dict[str, int]:
    """The column that plays each role. A question's id is no role's heading."""
    names = ["" if cell in exam.parts else words(cell) for cell in header.cells]
    roles: dict[str, int] = {}
    for role, pattern in ROLES.items():
        for choice in re.split(r"\|(?![^(]*\))", pattern):
            for column, name in enumerate(names):
                if re.fullmatch(choice, name):
                    roles.setdefault(role, column)
    return roles


def _answer(row: Row, column: int) -> str:
    """A spreadsheet takes `-x + 1` or `=1/3` for a formula. Here they are what was typed."""
    formula = row.formulas.get(column, "")
    typed = formula.startswith(("=-", "=+")) or not re.search(r"[A-Z]\$?\d", formula)
    return (formula if formula and typed else row.cell(column)).removeprefix("=").strip()


def _damage(answer: str, part: Part) -> str:
    if _SPREADSHEET_ERROR.fullmatch(answer):
        return "A spreadsheet ran this answer as a formula, and kept only its error. Look it up."
    if part.kind not in ("term", "recall") and len(answer) < 40 and _DATE.fullmatch(answer):
        return "This looks like a date, which is what a spreadsheet makes of 1/2. Look it up."
    return ""


class Reader:
    def __init__(
        self, table: Table, exam: Exam, student: str | None, default_variant: int | None
    ) -> None:
        self.path, self.exam, self.default_variant = table.path, exam, default_variant
        self.headings = Headings(exam)
        self.notes: list[str] = []
        self.spellings: dict[str, str] = {}
        rows = list(table)
        start = self._find_header(rows)
        self.header = rows[start]
        self.rows = [row for row in rows[start + 1 :] if row.cells != self.header.cells]
        if start:
            self.notes.append(
                f"Passed over above the header: line {listed(r.line for r in rows[:start])}."
            )
        self.student = self._student_columns(student)
        # Some programs end every row but the header with a separator.
        widths = {len(row.cells) for row in self.rows} - set(range(len(self.header.cells)))
        self.width = min(widths, default=len(self.header.cells)) if table.separator else None
        self.separator = table.separator
        self._note_columns()

    def _find_header(self, rows: Sequence[Row]) -> int:
        for position, row in enumerate(rows[:HEADER_DEPTH]):
            self.roles = _roles(row, self.exam)
            self.long = "question" in self.roles and "answer" in self.roles
            self.meanings = {} if self.long else self.headings.meanings(row.cells)
            self.columns = {
                column: parts[0]
                for column, cell in enumerate(row.cells)
                if len(parts := self.meanings.get(cell, [])) == 1
            }
            # In a long table with other headings, each row names a question, as a header would.
            beneath = [
                one.cell(at) for one in rows[position + 1 : position + 6] for at in self.columns
            ]
            is_data = "student" not in self.roles and any(c in self.exam.parts for c in beneath)
            is_wide = 0 < len(self.columns) < sum(map(bool, row.cells)) and not is_data
            if self.long or is_wide:
                return position
            if self.columns and is_data:
                break
        raise InputError(
            f"{self.path}: no header found. Head the columns student, question, answer and "
            "variant; or student, variant and one for each question, with its id "
            f"({listed(self.exam.parts, 3)}) or its prompt."
        )

    def _student_columns(self, chosen: str | None) -> list[int]:
        names = list(map(words, self.header.cells))
        if chosen is not None:
            if words(chosen) not in names:
                raise InputError(
                    f"{self.path}:{self.header.line}: --student {chosen}: there is no such column. "
                    f"Choose from: {listed(filter(None, self.header.cells))}."
                )
            return [names.index(words(chosen))]
        both_names = [
            self.roles[role] for role in ("first name", "last name") if role in self.roles
        ]
        taken = {*self.roles.values(), *self.columns}
        spare = [
            at for at, name in enumerate(names) if not (at in taken or _NOT_A_STUDENT.search(name))
        ]
        columns = [self.roles["student"]] if "student" in self.roles else both_names or spare[:1]
        if not columns:
            raise InputError(
                f"{self.path}:{self.header.line}: no column says who answered. "
                "Head one student, or name it with --student."
            )
        if names[columns[0]] != "student":
            self.notes.append(
                f"Students are told apart by: {listed(map(self.header.cell, columns))}. "
                "Choose another column with --student."
            )
        return columns

    def _note_columns(self) -> None:
        roles = ["variant", "bank", *["question", "answer"] * self.long]
        used = {*self.student, *self.columns, *(self.roles[at] for at in roles if at in self.roles)}
        for column in used - set(self.columns):
            if (
                sum(words(cell) == words(self.header.cell(column)) for cell in self.header.cells)
                > 1
            ):
                raise InputError(
                    f"{self.path}:{self.header.line}: two columns are headed "
                    f"{self.header.cell(column)}. Rename or remove one."
                )
        filled = {
            at for row in [self.header, *self.rows] for at, cell in enumerate(row.cells) if cell
        }
        others = [self.header.cell(at) or f"column {at + 1}" for at in sorted(filled - used)]
        if others:
            self.notes.append(f"Columns passed over: {listed(others, len(others))}.")
        for heading in () if self.long else others:
            if advice := self.headings.advice(heading, self.meanings.get(heading, [])):
                self.notes.append(f"The column {listed([heading])} is not marked. {advice}")

    def _shift(self, row: Row) -> str:
        """An unquoted `(1,2)` pushes every later cell of its row into the wrong column."""
        if self.width and (len(row.cells) > self.width or any(row.cells[len(self.header.cells) :])):
            return (
                f"Line {row.line} has more cells than the header, so its answers may be in the "
                f'wrong columns. Put quotation marks (") round any that holds a {self.separator!r}.'
            )
        return ""

    def _response(self, row: Row, question: str, answer: str, problem: str) -> Response:
        student = " ".join(filter(None, map(row.cell, self.student)))
        typed = row.cell(self.roles.get("variant"))
        number = _VARIANT.fullmatch(typed)
        variant = int(number[1]) if number else None if typed else self.default_variant
        part = self.exam.parts.get(question)
        if not student:
            problem = problem or f"Line {row.line} names no student. Fill it in."
        if part and answer and not problem:
            problem = _damage(answer, part)
            if part.varies and variant is None:
                fault = f"The variant {typed!r} is not a number" if typed else "No variant is given"
                problem = (
                    f"{fault}, and this question differs from paper to paper. Give the paper's "
                    "number in a variant column, or with --variant."
                )
        student = self.spellings.setdefault(student.casefold(), student) or f"(line {row.line})"
        return Response(row.line, student, question, variant, answer, problem)

    def _long(self) -> Iterator[Response]:
        answer, naming = self.roles["answer"], (self.roles.get("bank"), self.roles["question"])
        names = ["/".join(filter(None, map(row.cell, naming))) for row in self.rows]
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
                spilt = row.cells[answer : answer + 1 + len(row.cells) - len(self.header.cells)]
                yield self._response(row, question, (self.separator or "").join(spilt), shift)
            else:
                yield self._response(row, question, _answer(row, answer), unknown.get(name, ""))

    def _wide(self) -> Iterator[Response]:
        for row in self.rows:
            shift = self._shift(row)
            for column, part in self.columns.items():
                yield self._response(row, part.name, _answer(row, column), shift)

    def read(self) -> Responses:
        if not self.rows:
            raise InputError(f"{self.path}: there are no answers below the header.")
        if len(self.rows) * max(len(self.columns), 1) > RESPONSE_LIMIT:
            raise InputError(
                f"{self.path}: more than the limit of {RESPONSE_LIMIT:,} answers. Split it up."
            )
        last = max([*self.columns, self.roles["answer"] if self.long else 0])
        if self.width and (short := [row.line for row in self.rows if len(row.cells) <= last]):
            self.notes.append(f"Cells missing at the end of line {listed(short)} count as blank.")
        return Responses(list(self._long() if self.long else self._wide()), self.notes)


def read_responses(
    table: Table, exam: Exam, student: str | None = None, variant: int | None = None
) -> Responses:
    """`student` is that column's heading. `variant` stands for any that the table leaves out."""
    return Reader(table, exam, student, variant).read()
