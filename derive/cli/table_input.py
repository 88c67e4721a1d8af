"""Reading a table for a command, with a progress bar if it takes long."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import click

from derive.cli.output import progress
from derive.tables import Table, read_table

Item = TypeVar("Item")
sheet_option = click.option("--sheet", metavar="NAME", help="The workbook's sheet to read.")


@contextmanager
def watching(description: str, rows: Iterable[Item], total: int) -> Iterator[Iterator[Item]]:
    """The same rows, moving a progress bar as they are taken."""
    with progress(description, total or None) as advance:

        def counted() -> Iterator[Item]:
            for row in rows:
                advance()
                yield row

        yield counted()


@contextmanager
def reading(path: Path, sheet: str | None, formulas: bool = False) -> Iterator[Table]:
    table = read_table(path, sheet, formulas)
    with watching("Reading", table.rows, table.length) as rows:
        yield replace(table, rows=rows)
