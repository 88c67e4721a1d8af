"""Tables in which text stays text when a spreadsheet opens them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from derive.errors import InputError
from derive.files import write_atomically
from derive.tables.delimited import delimited_bytes

Value = str | int | float | None
ENDINGS = (".csv", ".tsv", ".xlsx")


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(f"{path}: a table's name must end in .csv, .tsv or .xlsx.")


def write_table(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[Value]],
    sources: Iterable[Path] = (),
) -> None:
    check_ending(path)
    ending = path.suffix.lower()
    if ending == ".xlsx":
        from derive.tables.workbook import workbook_bytes

        content = workbook_bytes(header, rows)
    else:
        content = delimited_bytes(header, rows, "\t" if ending == ".tsv" else ",")
    write_atomically(path, content, sources)
