"""CSV and its relatives."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from derive.errors import InputError
from derive.tables.rows import Row

SAMPLE_LINES = 200
# Text that a spreadsheet would run, behind any number of the apostrophes that stop it.
_RUNS = re.compile(r"'*\s*(?!-\d+(\.\d+)?\Z)[=+\-@]")
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_PLAIN_NUMBER = re.compile(r"'[-+]?\d[\d.,/]*")


def guarded(text: str) -> str:
    return f"'{text}" if _RUNS.match(text) or _PLAIN_NUMBER.fullmatch(text) else text


def _unguarded(text: str) -> str:
    """People type the apostrophe before numbers too, to keep `1/2` from becoming a date."""
    if text.startswith("'") and (guarded(text[1:]) == text or _PLAIN_NUMBER.fullmatch(text)):
        return text[1:]
    return text


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def find_separator(text: str) -> str:
    """The one that splits the most rows, and the most evenly.

    A comma loses a tie, since `1,5;2,5` is two numbers. Bars and spaces are common inside
    cells, so they are tried only when nothing else makes a table.
    """
    if declared := re.match(r'"?sep=([,;:| \t])"?\n', text, re.IGNORECASE):
        return declared[1]
    filled = list(islice(filter(str.strip, _lines(text)), SAMPLE_LINES))
    sample = [line for line in filled if not line.startswith("#")] or filled

    def fit(separator: str) -> float:
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        widths = [len(row) for row in rows]
        split = Counter(width for width in widths if width > 1)
        return (split.total() + max(split.values(), default=0)) / max(2 * len(widths), 1)

    usual = max("\t;,", key=fit)
    return usual if fit(usual) > 0.3 else max(f"{usual}| ", key=fit)


def delimited_rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    # A space between a closing quote and the separator is harmless, but not to strict reading.
    padding = re.compile(rf'(?<=[^"]") +(?={re.escape(separator)}|$)')
    trimmed = (padding.sub("", line) if '" ' in line else line for line in _lines(text))
    reader = csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for raw in reader:
            cells = list(map(str.strip, raw))
            if "'" in (whole := "".join(cells)):
                cells = list(map(_unguarded, cells))
            declaration = line == 1 and whole.lower().startswith("sep=")
            if whole and not declaration and not (separator == " " and whole.startswith("#")):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f'{path}:{line}: a quotation mark (") that opens a cell in this row does not close it. '
            "Put one at each end of the cell, and double any inside it."
        ) from None


def delimited_bytes(
    header: Sequence[str], rows: Iterable[Sequence[object]], separator: str
) -> bytes:
    buffer = io.BytesIO()
    with io.TextIOWrapper(buffer, "utf-8-sig", errors="replace", newline="") as text:
        csv.writer(text, delimiter=separator).writerows(
            [guarded(cell) if isinstance(cell, str) else cell for cell in row]
            for row in chain([header], rows)
        )
        text.flush()
        content = buffer.getvalue()
    # Excel takes a file for UTF-8 only if it has the byte order mark. Scripts prefer none.
    return content if _NOT_ASCII.search(content, len(BOM_UTF8)) else content[len(BOM_UTF8) :]
