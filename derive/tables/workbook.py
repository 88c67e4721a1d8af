"""Excel workbooks."""

import io
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, TypeGuard
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetVisibleEnum,
)

from derive.errors import InputError
from derive.files import MEGABYTE
from derive.tables.rows import Row

UNPACKED_LIMIT = 300 * MEGABYTE
SHEET_ROWS = 1_048_576
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# What the libraries let through from a damaged file.
_DAMAGE = (
    *(CalamineError, BadZipFile, zlib.error, ParseError),
    *(LookupError, OSError, ValueError, TypeError, EOFError),
)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            f"{path}: this is damaged, or not an xlsx workbook. Save it again as xlsx or CSV."
        ) from None


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet keeps 15 typed digits. The rest is rounding.
    if isinstance(value, CellError):
        return value.value
    return "" if value is None else str(value).strip()


class Sheet:
    """The sheet of a workbook that has the given name, or else its only table."""

    def __init__(self, path: Path, data: bytes, name: str | None) -> None:
        self.path, self.data = path, data
        with _reading(path):
            with ZipFile(io.BytesIO(data)) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
            if unpacked > UNPACKED_LIMIT:
                raise InputError(
                    f"{path}: unpacks to more than the limit of {UNPACKED_LIMIT // MEGABYTE} MB. "
                    "Save the one sheet that is needed as CSV."
                )
            with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
                self.sheet = self._choose(book, name)
        self.length = self.sheet.total_height

    def _choose(self, book: CalamineWorkbook, name: str | None) -> CalamineSheet:
        load = partial(book.get_sheet_by_name, load_merged_cells=False)
        if name is None:
            visible = SheetVisibleEnum.Visible
            shown = [load(each.name) for each in book.sheets_metadata if each.visible == visible]
            found = list(filter(_is_table, shown)) or sorted(shown, key=lambda s: -s.height)[:1]
        else:
            found = [load(each) for each in book.sheet_names if each.casefold() == name.casefold()]
        if len(found) != 1:
            fault = "more than one sheet holds a table" if found else f"there is no sheet {name!r}"
            titles = ", ".join(map(repr, [sheet.name for sheet in found] or book.sheet_names))
            raise InputError(f"{self.path}: {fault}. Choose one of {titles} with --sheet.")
        return found[0]

    def _values(self) -> Iterator[list[object]]:
        """Rows from the sheet's first, and cells from its first column."""
        if self.sheet.start:
            margin = [None] * self.sheet.start[1]
            for row in self.sheet.iter_rows(preserve_errors=True, empty_as_none=True):
                yield [*margin, *row]

    def values(self) -> Iterator[Row]:
        for line, row in enumerate(self._values(), 1):
            yield Row(line, list(map(_text, row)))

    def as_typed(self) -> Iterator[Row]:
        """With formulas and fractions, which only the slower library tells from their values."""
        from openpyxl import load_workbook

        with _reading(self.path):
            with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
                sheet: Any = load_workbook(io.BytesIO(self.data), read_only=True)[self.sheet.name]
            sheet.reset_dimensions()  # Some programs record a size that leaves cells out.
            pairs = zip_longest(self._values(), islice(sheet.rows, SHEET_ROWS), fillvalue=())
            for line, (values, cells) in enumerate(pairs, 1):
                texts = [_as_typed(value, cell) for value, cell in zip_longest(values, cells)]
                formulas = {at: _text(c.value) for at, c in enumerate(cells) if c.data_type == "f"}
                yield Row(line, texts, formulas or None)


def _is_table(sheet: CalamineSheet) -> bool:
    return sum(len(row) - row.count("") > 1 for row in sheet.to_python(nrows=50)) > 1


def _as_typed(value: object, cell: Any) -> str:
    if value is None and cell and cell.data_type == "f":  # It was never worked out.
        return _text(cell.value)
    if isinstance(value, float) and cell and "?/" in (cell.number_format or ""):
        return str(Fraction(value).limit_denominator(10**6))
    return _text(value)


def _needs_care(cell: object) -> TypeGuard[str]:
    """Text that openpyxl would refuse, or take for a formula or an error."""
    return isinstance(cell, str) and bool(cell.startswith(("=", "#")) or _NOT_XML.search(cell))


def workbook_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"

    def as_text(text: str) -> Any:
        cell = WriteOnlyCell(sheet, _NOT_XML.sub("\ufffd", text))
        cell.data_type = "s"
        return cell

    headings = [as_text(name) for name in header]
    for column, heading in enumerate(headings, 1):
        heading.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = max(len(heading.value) + 2, 14)
    sheet.append(headings)
    for row in rows:
        sheet.append([as_text(cell) if _needs_care(cell) else cell for cell in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
