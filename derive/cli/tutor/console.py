"""Lines out and lines in, the same through a pipe as at a terminal."""

import io
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import click

from derive.cli.output import screen
from derive.markup import Block, Document, Figure, Screen, render, to_text, wrap

if TYPE_CHECKING:
    from derive.cli.tutor.editor import Editor

BOLD, FAINT, RED, GREEN, YELLOW = 1, 2, 31, 32, 33
PROMPT = "> "
# The line's reading and the commands stand beneath the line being typed.
ROWS_BENEATH_PROMPT = 2
# A plot keeps its proportions, so a narrower one is shorter.
PLOT_WIDTHS = (80, 54, 46)


class Preview(NamedTuple):
    """What stands beneath the line being typed. `span` is where that line breaks."""

    text: str = ""
    span: tuple[int, int] | None = None


Previewer = Callable[[str], Preview]


def _at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _rows(blocks: Sequence[Block], on: Screen) -> list[str]:
    return render(Document("", blocks), "text", screen=on).splitlines()


class Console:
    """At a terminal, it waits for a key before anything unread would scroll out of sight.

    The screen is measured for each paragraph, since a window may be resized in a session.
    """

    def __init__(self) -> None:
        self._edits = _at_terminal() and os.getenv("TERM") not in ("dumb", "unknown")
        self._stopping = False
        self._unread_rows = 0
        self._held: list[str] | None = None
        if self._edits:
            # A Ctrl-C between two prompts waits for the next, and so breaks nothing off halfway.
            signal.signal(signal.SIGINT, lambda *_: self.stop())
        elif isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(newline=None)

    @cached_property
    def _editor(self) -> "Editor":
        """Loaded once the first question is on screen."""
        from derive.cli.tutor.editor import Editor

        return Editor(interrupted=lambda: self._stopping)

    def stop(self) -> None:
        """The learner is leaving, so wait for nothing more."""
        self._stopping = True

    def gap(self) -> None:
        self._write([""])

    def say(self, markdown: str, indent: str = "") -> None:
        if markdown:
            self._write(to_text(markdown, screen(), indent).splitlines())

    def tell(self, plain: str, style: int | None = None, indent: str = "") -> None:
        now = screen()
        rows = wrap(plain, now, indent).splitlines() if plain else []
        if style and now.colour:
            rows = [f"\x1b[{style}m{row}\x1b[0m" for row in rows]
        self._write(rows)

    def verbatim(self, plain: str) -> None:
        self._write(screen().shown(plain).split("\n"))

    def show(self, blocks: Sequence[Block]) -> None:
        self._write(_rows(blocks, screen()))

    def plot(self, figure: Figure) -> None:
        """As large as fits beneath what is still to be read; failing that, on a page of its own."""
        now = screen()
        caption = to_text(figure.caption, now, "  ").splitlines()
        bare = [replace(figure, caption="")]
        screens = (replace(now, width=min(width, now.columns)) for width in PLOT_WIDTHS)
        sizes = [["", *_rows(bare, narrowed), *caption] for narrowed in screens]
        self._write(next((rows for rows in sizes if len(rows) <= self._room), sizes[0]))

    def rule(self, title: str) -> None:
        now = screen()
        dash = "─" if now.unicode else "-"
        self.gap()
        self.tell(now.shown(f"{dash * 2} {title} ").ljust(min(now.columns, 80), dash), BOLD)

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is written within stays on one screen, with room beneath it to answer."""
        rows: list[str] = []
        self._held = rows
        try:
            yield
        finally:
            self._held = None
        self._write(rows, spare=ROWS_BENEATH_PROMPT)

    @property
    def _room(self) -> int:
        """The rows that can be written, above a prompt, with nothing unread lost."""
        if not self._edits or self._stopping:
            return sys.maxsize
        return max(5, shutil.get_terminal_size().lines - 1) - self._unread_rows

    def _write(self, rows: Sequence[str], spare: int = 0) -> None:
        if self._held is not None:
            self._held += rows
            return
        # What would fit on a fresh page is not split between two.
        if self._room < len(rows) + spare <= self._room + self._unread_rows:
            self._pause()
        for row in rows:
            if self._room <= 0:
                self._pause()
            click.echo(row)
            self._unread_rows += 1

    def _pause(self) -> None:
        try:
            self._editor.pause()
        except EOFError:
            self.stop()
        self._unread_rows = 0

    def read(
        self,
        preview: Previewer = lambda _: Preview(),
        footer: str = "",
        meanwhile: Callable[[], object] = lambda: None,
    ) -> str:
        """One line; EOFError at the end. A terminal runs `meanwhile` as the learner reads."""
        self._unread_rows = 0
        line = self._editor.read(preview, footer, meanwhile) if self._edits else self._plain_line()
        # Bytes that were not text must not reach the database as lone surrogates.
        return line.encode(errors="replace").decode("utf-8-sig").strip()

    def _plain_line(self) -> str:
        click.echo(PROMPT, nl=False)
        line = ""
        try:
            line = sys.stdin.readline()
        finally:
            # A terminal echoes a line itself. From a pipe, the transcript needs it.
            if not (line and _at_terminal()):
                self.verbatim(line.strip()[:200])
        if not line:
            raise EOFError
        return line
