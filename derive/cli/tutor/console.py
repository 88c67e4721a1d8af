"""Lines out and lines in, the same through a pipe as at a terminal."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import click

from derive.cli.output import screen
from derive.markup import Block, Document, render, to_text, wrap

if TYPE_CHECKING:
    from derive.cli.tutor.editor import Editor

BOLD, FAINT, RED, GREEN, YELLOW = 1, 2, 31, 32, 33
PROMPT = "> "


class Preview(NamedTuple):
    """What stands beneath the line being typed. `span` is where that line breaks."""

    text: str = ""
    span: tuple[int, int] | None = None


Previewer = Callable[[str], Preview]


def _at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


class Console:
    """The screen is measured for each paragraph, since a window may be resized in a session."""

    def __init__(self) -> None:
        self._edits = _at_terminal() and os.getenv("TERM") not in ("dumb", "unknown")
        self._interrupts: list[int] = []
        if self._edits:
            # A Ctrl-C between two prompts waits for the next, and so breaks nothing off halfway.
            signal.signal(signal.SIGINT, lambda number, _: self._interrupts.append(number))

    @cached_property
    def _editor(self) -> "Editor":
        """Loaded once the first question is on screen."""
        from derive.cli.tutor.editor import Editor

        return Editor(interrupted=lambda: bool(self._interrupts))

    def gap(self) -> None:
        click.echo()

    def say(self, markdown: str, indent: str = "") -> None:
        if markdown:
            click.echo(to_text(markdown, screen(), indent))

    def tell(self, plain: str, style: int | None = None, indent: str = "") -> None:
        if plain:
            now = screen()
            text = wrap(plain, now, indent)
            click.echo(f"\x1b[{style}m{text}\x1b[0m" if style and now.colour else text)

    def verbatim(self, plain: str) -> None:
        click.echo(screen().shown(plain))

    def show(self, blocks: Sequence[Block]) -> None:
        click.echo(render(Document("", blocks), "text", screen=screen()), nl=False)

    def rule(self, title: str) -> None:
        now = screen()
        dash = "─" if now.unicode else "-"
        self.gap()
        self.tell(now.shown(f"{dash * 2} {title} ").ljust(min(now.columns, 80), dash), BOLD)

    def read(
        self,
        preview: Previewer = lambda _: Preview(),
        footer: str = "",
        meanwhile: Callable[[], object] = lambda: None,
    ) -> str:
        """One line; EOFError at the end. A terminal runs `meanwhile` as the learner reads."""
        if self._edits:
            line = self._editor.read(preview, footer, meanwhile)
        else:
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
        # Bytes that were not text must not reach the database as lone surrogates.
        return line.encode(errors="replace").decode("utf-8-sig").strip()
