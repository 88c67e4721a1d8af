"""Where a command's document goes, and how a long job shows its progress."""

import functools
import locale
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from derive.errors import InputError, printable
from derive.files import refuse_overwriting, write_atomically
from derive.markup import Document, Screen, render, to_pdf

ENDINGS = {
    ".txt": "text", ".tex": "latex", ".md": "markdown", ".markdown": "markdown",
    ".html": "html", ".htm": "html", ".pdf": "pdf",
}  # fmt: skip
WIDEST = 120
PATIENCE_SECONDS = 0.5


def _shows_unicode() -> bool:
    encodings = [sys.stdout.encoding or "ascii"]
    if sys.stdout.isatty() and os.name != "nt":
        # In the C locale Python writes UTF-8 regardless, though the terminal has said it cannot.
        encodings.append(locale.getencoding())
    try:
        for encoding in encodings:
            "σ‖⟺".encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def screen() -> Screen:
    """What standard output can show."""
    colour = sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
    return Screen(
        max(20, min(shutil.get_terminal_size().columns, WIDEST)), _shows_unicode(), colour
    )


class Output:
    """Standard output or a file, in the format asked for or the one that its ending names."""

    def __init__(
        self, path: Path | None = None, format: str | None = None, fragment: bool = False
    ) -> None:
        by_ending = ENDINGS.get(path.suffix.lower()) if path else None
        if path and not by_ending and not format:
            raise InputError(
                f"{path}: the ending picks the format. Use .txt, .tex, .md, .html or .pdf."
            )
        if (
            by_ending
            and format not in (None, by_ending)
            and (by_ending, format) != ("pdf", "latex")
        ):
            raise InputError(
                f"{path}: this ending means {by_ending}, not {format}. "
                "Leave out --format, or change the ending."
            )
        self.path, self.fragment = path, fragment
        self.format = by_ending or format or ("latex" if fragment else "text")
        if fragment and self.format == "pdf":
            raise InputError(
                "A PDF is a whole document. Leave out --fragment, or write a .tex file."
            )

    def write(self, document: Document, sources: Iterable[Path] = ()) -> None:
        """`sources` are the command's input files, which are never overwritten."""
        if self.path is None:
            text = render(document, self.format, fragment=self.fragment, screen=screen())
            # Markdown and HTML are UTF-8, whatever the terminal's encoding.
            click.echo(text if self.format == "text" else text.encode(), nl=False)
            return
        refuse_overwriting(self.path, sources)
        if self.format == "pdf":
            write_atomically(self.path, to_pdf(document))
        else:
            text = render(document, self.format, fragment=self.fragment, screen=Screen(100))
            write_atomically(self.path, text)
        click.echo(printable(f"Wrote {self.path}"), err=True)


def output_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add --format, -o and --fragment, which reach the command as one argument, `output`."""

    @click.option(
        "--format",
        type=click.Choice(["text", "latex", "markdown", "html"], case_sensitive=False),
        help="How to print it.  [default: text]",
    )
    @click.option(
        "-o",
        "--output",
        "output_path",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Write a file: .txt, .tex, .md, .html, or .pdf, which runs TeX.",
    )
    @click.option("--fragment", is_flag=True, help="LaTeX or HTML to paste into your own document.")
    @functools.wraps(function)
    def command(
        *args: Any, format: str | None, output_path: Path | None, fragment: bool, **options: Any
    ) -> None:
        function(*args, output=Output(output_path, format, fragment), **options)

    return command


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[..., None]]:
    """Yields `advance(count=1)`. A bar appears on a terminal once the job proves to be long."""
    due = time.monotonic() + PATIENCE_SECONDS if sys.stderr.isatty() else float("inf")
    done = 0.0
    update: Callable[..., None] | None = None
    with ExitStack() as stack:

        def advance(count: float = 1) -> None:
            nonlocal done, due, update
            done += count
            if (now := time.monotonic()) < due:
                return
            if update is None:
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(
                    Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
                )
                update = functools.partial(bar.update, bar.add_task(description, total=total))
            update(completed=done, refresh=True)
            due = now + 0.1

        yield advance
