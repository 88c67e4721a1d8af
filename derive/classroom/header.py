"""Finding the header of a table of answers, and what each column is for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from derive.bank import Part
from derive.classroom.headings import Headings, listed, words
from derive.errors import InputError
from derive.tables import Row

DEPTH = 30
# Headings for each column that is not a question's, the surest first.
ROLES = {
    "question": ["question", "question ?(id|name|number)", "item|part"],
    "part": ["part"],
    "answer": ["answer", "((student|your) )?(answer|response)"],
    "variant": ["variante?", "(what is )?(your )?(variant|paper) ?(number|no)?", "version"],
    "bank": ["bank"],
    "student": ["student"],
    "first name": ["(first|given) ?name|forename|vorname|prénom|nombre"],
    "last name": ["(last|family) ?name|surname|nachname|nom( de famille)?|apellidos?( s)?"],
}
# Other headings for the student, the surest first.
_NAMING = [
    r"(what is )?(your )?(student|candidate|learner) ?(id|number|no|id number)|matrikel\w*",
    r"candidate|learner|id number",
    r"user ?(name|id)?",
    r"e ?mail( address| adresse)?",
    r"(what is )?((student|full|your) )*name",
]
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+\.[\w.-]+")
_NOT_A_STUDENT = re.compile(r"time|date|zeit|datum|fecha|score|total|^$")
_ANONYMOUS = re.compile(r"an[oóô]n[iy]e?m(ous|[eo])?", re.I)


def student_in(row: Row, columns: Sequence[int]) -> str:
    name = " ".join(filter(None, map(row.cell, columns)))
    return "" if _ANONYMOUS.fullmatch(name) else name


@dataclass(frozen=True)
class Header:
    path: Path
    row: Row
    roles: dict[str, int]
    # In a wide table, the parts that each heading could mean.
    meanings: dict[str, list[Part]]

    @classmethod
    def of(cls, path: Path, row: Row, headings: Headings) -> "Header":
        names = ["" if cell in headings.exam.parts else words(cell) for cell in row.cells]
        roles: dict[str, int] = {}
        for role, patterns in ROLES.items():
            for pattern in patterns:
                for column, name in enumerate(names):
                    if re.fullmatch(pattern, name):
                        roles.setdefault(role, column)
        long = "question" in roles and "answer" in roles
        return cls(path, row, roles, {} if long else headings.meanings(row.cells))

    @property
    def long(self) -> bool:
        return not self.meanings

    @cached_property
    def questions(self) -> dict[int, Part]:
        meant = (self.meanings.get(cell, []) for cell in self.row.cells)
        return {column: parts[0] for column, parts in enumerate(meant) if len(parts) == 1}

    def error(self, message: str) -> InputError:
        return InputError(f"{self.path}:{self.row.line}: {message}")

    @property
    def read(self) -> list[int]:
        """The columns that hold an answer, or say what it answers."""
        if not self.long:
            return list(self.questions)
        return [self.roles[role] for role in ("question", "part", "answer") if role in self.roles]

    @cached_property
    def _other_headings(self) -> set[str]:
        """A question's id may well be an answer too."""
        return {cell for at, cell in enumerate(self.row.cells) if cell and at not in self.questions}

    def repeats_in(self, row: Row) -> bool:
        """As it does where one export is pasted beneath another."""
        if self._other_headings.isdisjoint(row.cells):
            return False
        if len(set(filter(None, row.cells)).intersection(self.row.cells)) < 2:
            return False
        if any(a != b for a, b in zip_longest(row.cells, self.row.cells, fillvalue="")):
            raise InputError(
                f"{self.path}:{row.line}: this header differs from the one on line "
                f"{self.row.line}. Give both tables the same columns, or mark them one at a time."
            )
        return True

    def student_columns(self, chosen: str | None, rows: Sequence[Row]) -> list[int]:
        """A form has columns for an id, an email and a name, whether or not it fills them."""
        names = list(map(words, self.row.cells))
        if chosen is not None:
            if words(chosen) not in names:
                choices = listed(filter(None, self.row.cells))
                raise self.error(f"--student {chosen}: no such column. Choose from: {choices}.")
            return [names.index(words(chosen))]
        if "student" in self.roles:
            return [self.roles["student"]]

        def filled(columns: list[int]) -> int:
            return sum(bool(student_in(row, columns)) for row in rows)

        taken = {*self.roles.values(), *self.questions}
        free = [at for at in range(len(names)) if at not in taken]
        named = [[at] for pattern in _NAMING for at in free if re.fullmatch(pattern, names[at])]
        named += [[at] for at in free if any(_EMAIL.fullmatch(row.cell(at)) for row in rows[:5])]
        named += [[self.roles[role] for role in ("first name", "last name") if role in self.roles]]
        others = [[at] for at in free if names[at] == "id"]
        others += [[at] for at in free if not _NOT_A_STUDENT.search(names[at])]
        for columns in [max(named, key=filled), *others]:
            if 2 * filled(columns) >= len(rows):
                return columns
        raise self.error("no column says who answered. Head one student, or give --student.")

    def others(self, student: list[int], rows: Sequence[Row]) -> Iterator[str]:
        """The columns that hold something and are not read."""
        single = {*student, *(self.read if self.long else ())}
        single.update(self.roles[role] for role in ("variant", "bank") if role in self.roles)
        names = {words(self.row.cell(column)) for column in single}
        filled = {at for row in [self.row, *rows] for at, cell in enumerate(row.cells) if cell}
        for column in sorted(filled - single - self.questions.keys()):
            if words(heading := self.row.cell(column)) in names:
                raise self.error(f"two columns are headed {heading}. Rename or remove one.")
            yield heading or f"column {column + 1}"


def find_header(path: Path, rows: Sequence[Row], headings: Headings) -> Header:
    parts = headings.exam.parts
    for after, row in enumerate(rows[:DEPTH], 1):
        header = Header.of(path, row, headings)
        # In a long table under other headings, each row names a question as a header would.
        beneath = (one.cell(at) for one in rows[after : after + 5] for at in header.questions)
        if "student" not in header.roles and any(cell in parts for cell in beneath):
            break
        if header.long or 0 < len(header.questions) < sum(map(bool, row.cells)):
            return header
    raise InputError(
        f"{path}: no header found. Head the columns student, question, answer and variant; or "
        f"student, variant and one for each question, with its id ({listed(parts, 3)}) or prompt."
    )
