"""From a table to labelled points, with every typed digit kept."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice
from math import lcm
from pathlib import Path
from textwrap import shorten
from typing import Any

from derive.errors import InputError
from derive.tables import Row, Table
from derive.tables.numbers import TWO_WAYS, NumberStyle, decimal_mark, plain_number

LABEL_HEADINGS = {"label", "class", "target", "y"}
# Columns that name or describe a row.
OTHER_HEADING = re.compile(
    r"#|(.*[ _])?id|index|name|n[or]\.?|row|unnamed: 0|(comment|note|remark)s?|timestamp"
)
POSITIVE_WORDS = {"+", "pass", "pos", "positive", "t", "true", "y", "yes", "ja", "oui", "wahr"}
NEGATIVE_WORDS = {"-", "f", "fail", "false", "n", "neg", "negative", "no"}
FEATURE_LIMIT = 5_000
DENOMINATOR_DIGITS = 100

# A Decimal, which is fast; or a Fraction, throughout a run that has one such as 1/3.
Exact = Any
_fraction = lru_cache(maxsize=2**16)(Fraction)


@dataclass(frozen=True)
class Dataset:
    # Each point's features as typed, with tabs between them: a tenth of the memory of Decimals.
    points: Sequence[str]
    labels: Sequence[int]
    features: Sequence[str]
    # How the table spells the labels +1 and -1.
    classes: dict[int, str]
    # What was in the table and is not data.
    passed_over: Sequence[str] = ()
    exact: type[Exact] = Decimal

    def point(self, index: int) -> list[Exact]:
        return list(
            map(_fraction if self.exact is Fraction else Decimal, self.points[index].split("\t"))
        )


@dataclass(frozen=True)
class Layout:
    """Which columns hold what."""

    header: Row
    features: list[int]
    label: int
    others: list[int]

    def name(self, column: int) -> str:
        return _quoted(heading) if (heading := self.header.cell(column)) else str(column + 1)


def _quoted(cell: str) -> str:
    return f'"{shorten(cell, 40) if len(cell.split()) > 1 else cell[:40]}"'


def _filled(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if cell]


def _is_data(row: Row, width: int, labels: set[str]) -> bool:
    """Leans to yes: a first row with a slip in it must be reported, not taken for a header."""
    *features, last = cells = [cell for cell in row.cells if cell]
    if last.casefold() in LABEL_HEADINGS - {"y"} or not features or cells[0].startswith("# "):
        return False
    numbers = [plain_number(cell) is not None for cell in cells]
    return numbers[0] or (len(cells) >= width and (any(numbers) or last in labels))


def _label_column(headings: dict[int, str], sample: Sequence[Row]) -> int:
    """The last, unless a heading says otherwise, or the only words are in another."""
    *_, last = headings
    # Beside an `x`, a `y` that is not last is a coordinate.
    names = LABEL_HEADINGS - {"y"} if "x" in headings.values() else LABEL_HEADINGS
    if headings[last] in LABEL_HEADINGS:
        return last
    if named := [column for column, heading in headings.items() if heading in names]:
        return named[-1]
    columns = [
        column for column, heading in headings.items() if not OTHER_HEADING.fullmatch(heading)
    ]
    values = {column: {row.cell(column) for row in sample} for column in columns}
    worded = [column for column in columns if not any(map(plain_number, values[column]))]
    if len(worded) == 1 and len(values[worded[0]]) <= 2 < len(values[columns[-1]]):
        return worded[0]
    return columns[-1] if columns else last


def _layout(path: Path, header: Row, sample: Sequence[Row], label: str | None) -> Layout:
    uses = Counter(column for row in sample for column in _filled(row))
    usual = {column for column, count in uses.items() if 2 * count >= len(sample)}
    columns = sorted(usual | set(_filled(header)))
    headings = {column: header.cell(column).casefold() for column in columns}
    if label is None:
        label_column = _label_column(headings, sample)
    elif named := [at for at in columns if label.casefold() in (headings[at], str(at + 1))]:
        label_column = named[-1]
    else:
        raise InputError(f"{path}: --label {label}: give a column's heading, or its number.")
    rest = [column for column in columns if column != label_column]
    # A first column with no heading is how pandas and R save their row numbers.
    others = [
        column
        for column in rest
        if OTHER_HEADING.fullmatch(headings[column])
        or (header.cells and column == rest[0] and not headings[column] and len(rest) > 1)
    ]
    features = [column for column in rest if column not in others]
    if not 0 < len(features) <= FEATURE_LIMIT:
        raise InputError(
            f"{path}: there are {len(features):,} features. Give from 1 to {FEATURE_LIMIT:,} "
            "columns of numbers, then the label."
        )
    return Layout(header, features, label_column, others)


def _style(path: Path, points: Sequence[str], lines: Sequence[int], commas: bool) -> NumberStyle:
    """The table's own numbers say which mark is decimal. `commas`: a semicolon hints at them."""
    if mark := next(filter(None, map(decimal_mark, points)), None):
        return NumberStyle(mark)
    for point, line in zip(points, lines, strict=True):
        if ("," in point or (commas and "." in point)) and (found := TWO_WAYS.search(point)):
            whole, part = found[0][:-4], found[0][-3:]
            raise InputError(
                f"{path}:{line}: {found[0]} could be {whole}.{part} or {whole}{part}. "
                "Say which mark is decimal: --decimal point or --decimal comma."
            )
    return NumberStyle(".")


def _not_a_number(place: str, point: str, layout: Layout, style: NumberStyle) -> InputError:
    cells = dict(zip(layout.features, point.split("\t"), strict=True))
    column, cell = next((at, cell) for at, cell in cells.items() if not style.reads(cell))
    fault = f"holds {_quoted(cell)}" if cell else "is empty"
    return InputError(
        f"{place}: column {layout.name(column)} {fault}. Give a number such as 2{style.mark}5, "
        "1/3 or -1e3, with an exponent below 100. If this column is no feature, remove it, or "
        "name it with --label."
    )


def _exact_type(path: Path, points: Sequence[str]) -> type[Exact]:
    typed = {found for point in points if "/" in point for found in re.findall(r"/(\d+)", point)}
    common = 1
    for denominator in typed:
        if (common := lcm(common, int(denominator))) >= 10**DENOMINATOR_DIGITS:
            raise InputError(
                f"{path}: the fractions' common denominator passes the limit of "
                f"{DENOMINATOR_DIGITS} digits. Write them as decimals."
            )
    return Fraction if typed else Decimal


def _label_key(label: str) -> Fraction | str:
    """`+1`, `1` and `1.0` are one label, as are `Cat` and `cat`."""
    return Fraction(number) if (number := plain_number(label)) else label.casefold()


def _signs(path: Path, first_lines: dict[str, int], positive: str | None) -> dict[str, int]:
    """Each spelling of a label, and whether it is +1 or -1."""
    classes: dict[Fraction | str, str] = {}
    for label, line in first_lines.items():
        classes.setdefault(_label_key(label), label)
        if len(classes) > 2:
            first, second, third = map(_quoted, classes.values())
            raise InputError(
                f"{path}:{line}: {third} is a third label, after {first} and {second}. A "
                "perceptron tells two classes apart: keep two, or name their column with --label."
            )

    def positiveness(key: Fraction | str) -> tuple[int, Fraction, str]:
        if isinstance(key, Fraction):
            return 1 if key > 0 else -1, key, ""
        denied = key in NEGATIVE_WORDS or key.startswith(("not ", "non-", "not_", "no "))
        return (key in POSITIVE_WORDS) - denied, Fraction(0), key

    if positive is None:
        top = max(classes, key=positiveness)
        if len(classes) == 1 and positiveness(top)[0] < 0:
            return dict.fromkeys(first_lines, -1)
    elif (top := _label_key(positive)) not in classes:
        choices = " or ".join(map(_quoted, classes.values()))
        raise InputError(f"{path}: --positive {positive}: no row has this label. Give {choices}.")
    return {label: 1 if _label_key(label) == top else -1 for label in first_lines}


def _is_remark(row: Row) -> bool:
    first, *rest = filter(None, row.cells)
    return first.startswith("# ") or not (rest or first.startswith("#") or plain_number(first))


def _top(path: Path, head: Sequence[Row], separator: str | None) -> tuple[Row, int]:
    """The header, which is empty if there is none, and how many rows come before the data."""
    [(width, _)] = Counter(len(_filled(row)) for row in head[::-1]).most_common(1) or [(0, 0)]
    seen = {row.cells[-1] for row in head if plain_number(row.cells[0])} - LABEL_HEADINGS
    start = next((at for at, row in enumerate(head) if _is_data(row, width, seen)), None)
    if start is None:
        raise InputError(f"{path}: no data found. Give one point a row: numbers, then its label.")
    above = [row for row in head[:start] if len(_filled(row)) > 1]
    for row in reversed(above):
        if len(_filled(row)) >= width - 1 and (separator != "," or len(row.cells) >= width):
            return row, start
    # Without a header to count them by, `1,5` would pass for two features.
    if separator == "," and above and len(above[-1].cells) < width and not _is_remark(above[-1]):
        raise InputError(
            f"{path}:{above[-1].line}: this has fewer cells than the rows beneath it. Write "
            "decimals with a point, and head every column; or start a title with `# `."
        )
    return Row(0, []), start


def read_dataset(
    table: Table, label: str | None = None, positive: str | None = None, decimal: str | None = None
) -> Dataset:
    """`label` names a column, `positive` the label that is +1, and `decimal` is "." or ","."""
    path, rows = table.path, iter(table)
    head = list(islice(rows, 100))
    header, start = _top(path, head, table.separator)
    layout = _layout(path, header, [row for row in head[start:] if not _is_remark(row)], label)
    skipped = [row.line for row in head[:start] if row is not header]
    used = {*layout.features, layout.label, *layout.others}

    points, labels, lines = [], [], []
    first_lines: dict[str, int] = {}
    for row in chain(head[start:], rows):
        if row.cells == header.cells:  # Two exports, one pasted beneath the other.
            continue
        cells = row.cells + [""] * (max(used) + 1 - len(row.cells))
        if _is_remark(row) or row.is_summary(worded=[layout.label]):
            skipped.append(row.line)
            continue
        if not (name := cells[layout.label]):
            raise InputError(
                f"{path}:{row.line}: no label in column {layout.name(layout.label)}. "
                f"Each row needs {len(layout.features)} numbers and a label."
            )
        if len(cells) > len(used) and not used.issuperset(_filled(row)):
            raise InputError(
                f"{path}:{row.line}: this row has more cells than the others. Remove the extra "
                "one. Where commas part the cells, write decimals with a point."
            )
        points.append("\t".join([cells[column].replace("\t", " ") for column in layout.features]))
        labels.append(name)
        lines.append(row.line)
        first_lines.setdefault(name, row.line)

    style = NumberStyle(decimal) if decimal else _style(path, points, lines, table.separator == ";")
    for index, point in enumerate(points):
        if not style.reads(point):
            raise _not_a_number(f"{path}:{lines[index]}", point, layout, style)
        points[index] = style.plain(point)
    signs = _signs(path, first_lines, positive)
    return Dataset(
        points,
        [signs[name] for name in labels],
        [header.cell(column) for column in layout.features],
        {sign: name for name, sign in reversed(signs.items())},
        [f"line {line}" for line in skipped]
        + [f"column {layout.name(column)}" for column in layout.others],
        _exact_type(path, points),
    )
