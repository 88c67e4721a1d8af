"""A row of text, whichever kind of file it came from."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass

_LETTER = re.compile(r"[^\W\d]")
_SUMMARY = re.compile(
    r"((grand|sub|overall|class|group) ?)?(totals?|sum|average|avg|mean|median)|points possible"
    r"|gesamt(ergebnis|summe)?|summe|mittelwert|durchschnitt|somme|moyenne|promedio|suma|totale",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Row:
    """`line` is where an editor or a spreadsheet shows the row, from 1."""

    line: int
    cells: list[str]
    # By column, what was typed into a workbook's cell that the spreadsheet then worked out.
    formulas: Mapping[int, str] | None = None

    def cell(self, column: int | None) -> str:
        """Empty where the row is short, or the table has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def is_summary(self, worded: Container[int]) -> bool:
        """Whether it is a word such as Total, then figures. Data may say so in `worded` columns."""
        first = next(filter(None, self.cells))
        if not _SUMMARY.fullmatch(first.rstrip(":.")) or self.cells.index(first) in worded:
            return False
        return sum(cell[0] != "#" for cell in filter(_LETTER.search, self.cells)) == 1
