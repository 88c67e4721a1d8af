"""A row of text, whichever kind of file it came from."""

from collections.abc import Mapping
from dataclasses import dataclass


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
