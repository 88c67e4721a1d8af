"""A table as rows of text. What the header and the cells mean is for the caller to say."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from derive.errors import InputError
from derive.files import MEGABYTE, read_bytes, read_text
from derive.tables.delimited import delimited_rows, find_separator
from derive.tables.rows import Row

FILE_LIMIT = 100 * MEGABYTE
CELL_LIMIT = 25_000_000
OTHER_SPREADSHEETS = {".xls", ".xlsb", ".ods", ".numbers"}


@dataclass(frozen=True)
class Table:
    """Rows that hold something, read as they are asked for, once."""

    path: Path
    rows: Iterable[Row]
    # About how many lines there are, for a progress bar.
    length: int
    # None for a workbook, whose cells cannot slip into the next column.
    separator: str | None = None

    def __iter__(self) -> Iterator[Row]:
        cells = 0
        for row in self.rows:
            cells += len(row.cells)
            if cells > CELL_LIMIT:
                raise InputError(
                    f"{self.path}: more than the limit of {CELL_LIMIT:,} cells. Split it up."
                )
            if any(row.cells):
                yield row


def read_table(path: Path, sheet: str | None = None, formulas: bool = False) -> Table:
    """`formulas`: look up what was typed into a workbook's cells too, which is much slower."""
    ending = path.suffix.lower()
    if ending in OTHER_SPREADSHEETS:
        raise InputError(f"{path}: {ending} files cannot be read. Save it as xlsx or CSV.")
    if ending in (".xlsx", ".xlsm"):
        from derive.tables.workbook import Sheet

        rows = Sheet(path, read_bytes(path, FILE_LIMIT), sheet)
        return Table(path, rows.as_typed() if formulas else rows.values(), rows.length)
    # One overlong answer is the checker's to refuse, and must not stop the whole table.
    csv.field_size_limit(FILE_LIMIT)
    text = read_text(path, FILE_LIMIT)
    separator = find_separator(text)
    return Table(path, delimited_rows(path, text, separator), text.count("\n"), separator)
