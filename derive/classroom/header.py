"""Finding the header of a table of answers, and what each column is for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from derive.bank import Part
from derive.classroom.headings import Headings, listed, words
from derive.errors import InputError
from derive.tables import Row

DEPTH = 30
# Headings for each column that is not a question's, the surest first.
ROLES = {
    "student": [
        *("student", "(student|candidate|learner) ?(id|number|no)", "candidate|learner"),
        *(
            "id number",
            "user ?(name|id)?",
            "e ?mail( address)?",
            "((student|full|your) )?name",
            "id",
        ),
    ],
    "question": ["question", "question ?(id|name|number)", "item|part"],
    "answer": ["answer", "((student|your) )?(answer|response)"],
    "variant": ["variant", "(variant|paper) ?(number|no)?", "version"],
    "bank": ["bank"],
    "first name": ["(first|given) ?name|forename"],
    "last name": ["(last|family) ?name|surname"],
}
_NOT_A_STUDENT = re.compile(r"time|date|zeit|datum|fecha|score|total|^$")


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

    @property
    def questions(self) -> dict[int, Part]:
        meant = (self.meanings.get(cell, []) for cell in self.row.cells)
        return {column: parts[0] for column, parts in enumerate(meant) if len(parts) == 1}

    def error(self, message: str) -> InputError:
        return InputError(f"{self.path}:{self.row.line}: {message}")

    def student_columns(self, chosen: str | None) -> list[int]:
        names = list(map(words, self.row.cells))
        if chosen is not None:
            if words(chosen) not in names:
                choices = listed(filter(None, self.row.cells))
                raise self.error(f"--student {chosen}: no such column. Choose from: {choices}.")
            return [names.index(words(chosen))]
        for roles in (["student"], ["first name", "last name"]):
            if columns := [self.roles[role] for role in roles if role in self.roles]:
                return columns
        taken = {*self.roles.values(), *self.questions}
        for column, name in enumerate(names):
            if column not in taken and not _NOT_A_STUDENT.search(name):
                return [column]
        raise self.error("no column says who answered. Head one student, or give --student.")

    def others(self, student: list[int], rows: Sequence[Row]) -> Iterator[str]:
        """The columns that hold something and are not read."""
        roles = ["variant", "bank", *["question", "answer"] * self.long]
        single = {*student, *(self.roles[role] for role in roles if role in self.roles)}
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
