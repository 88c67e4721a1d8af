"""Excel workbooks."""

import io
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from derive.errors import InputError
from derive.files import MEGABYTE
from derive.tables.rows import Row

UNPACKED_LIMIT = 300 * MEGABYTE
SHEET_ROWS = 1_048_576
_NOT_XML = re.compile(f"{ILLEGAL_CHARACTERS_RE.pattern}|[\ud800-\udfff\ufffe\uffff]")
# What openpyxl lets through from a damaged file.
_DAMAGE = BadZipFile, zlib.error, ParseError, LookupError, OSError, ValueError, TypeError, EOFError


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


def _text(cell: Any) -> str:
    """What a person typed to get this cell, as nearly as the workbook remembers."""
    match value := cell.value:
        case None:
            return ""
        case float() if "?/" in cell.number_format:
            return str(Fraction(value).limit_denominator(10**6))
        case float():
            return f"{value:.15g}"  # A spreadsheet keeps 15 typed digits. The rest is rounding.
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value).strip()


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
            sheets = self._open(values=False).worksheets
            self.length: int = max((sheet.max_row or 0 for sheet in sheets), default=0)
            self.sheet = self._choose(sheets, name)

    def _open(self, values: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
            return load_workbook(io.BytesIO(self.data), read_only=True, data_only=values)

    def _choose(self, sheets: list[Any], name: str | None) -> Any:
        if name is None:
            shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
            found = [sheet for sheet in shown if self._is_table(sheet)] or shown[:1]
        else:
            found = [sheet for sheet in sheets if sheet.title.casefold() == name.casefold()]
        if len(found) != 1:
            fault = "more than one sheet holds a table" if found else f"there is no sheet {name!r}"
            titles = ", ".join(repr(sheet.title) for sheet in found or sheets)
            raise InputError(f"{self.path}: {fault}. Choose one of {titles} with --sheet.")
        return found[0]

    def _is_table(self, sheet: Any) -> bool:
        first_rows = islice(self._cells(sheet), 50)
        return sum(sum(cell.value is not None for cell in row) > 1 for _, row in first_rows) > 1

    @staticmethod
    def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
        sheet.reset_dimensions()  # Some programs record a size that leaves cells out.
        return enumerate(islice(sheet.iter_rows(), SHEET_ROWS), 1)

    def __iter__(self) -> Iterator[Row]:
        # A formula's result takes a second pass over the file, which most sheets never need.
        results = None
        with _reading(self.path):
            for line, row in self._cells(self.sheet):
                cells = list(map(_text, row))
                formulas = {at: cells[at] for at, cell in enumerate(row) if cell.data_type == "f"}
                if formulas:
                    results = results or self._cells(self._open(values=True)[self.sheet.title])
                    worked = next(row for number, row in results if number == line)
                    for at in formulas:
                        cells[at] = _text(worked[at]) or ("" if _ran(worked[at]) else cells[at])
                yield Row(line, cells, formulas)


def _ran(cell: Any) -> bool:
    """Whether an empty result is the formula's own, rather than one never worked out."""
    return cell.data_type in ("s", "str")


def workbook_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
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
        sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
