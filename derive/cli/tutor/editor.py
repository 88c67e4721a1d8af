"""The line being typed, with editing, history, and its reading beneath it."""

import asyncio
from collections.abc import Callable

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.renderer import CPR_Support

from derive.cli.output import screen
from derive.cli.tutor.console import PROMPT, Preview, Previewer
from derive.errors import printable
from derive.markup import wrap
from derive.markup.screen import cells

# Long enough for the prompt to be drawn before other work begins.
_SETTLE_SECONDS = 0.03
_PAUSE = "Press Enter to go on."


def _style(name: str) -> str:
    return name if screen().colour else ""


class Editor:
    def __init__(self, interrupted: Callable[[], bool]) -> None:
        self._interrupted = interrupted
        self._preview: Previewer = lambda _: Preview()
        self._footer = ""
        self._pausing = False
        self._typed_ahead = ""
        self._buffer = Buffer(multiline=False, on_text_changed=self._end_pause)
        typed = BufferControl(self._buffer, [BeforeInput(self._prompt)])
        beneath = Window(FormattedTextControl(self._beneath), dont_extend_height=True)
        rows = HSplit(
            [
                Window(typed, wrap_lines=True, dont_extend_height=True),
                ConditionalContainer(beneath, ~is_done & ~Condition(lambda: self._pausing)),
            ]
        )
        self._application: Application[str] = Application(
            Layout(rows), key_bindings=self._keys(), include_default_pygments_style=False
        )
        # Nothing here needs the cursor's position, and some terminals never say it.
        self._application.renderer.cpr_support = CPR_Support.NOT_SUPPORTED

    def read(self, preview: Previewer, footer: str, meanwhile: Callable[[], object]) -> str:
        self._preview, self._footer = preview, footer
        begun, self._typed_ahead = self._typed_ahead, ""
        return self._run(begun, meanwhile, pausing=False)

    def pause(self) -> None:
        """Wait for Enter. Any other key goes on too, and begins the next line that is read."""
        if not self._typed_ahead:
            self._typed_ahead = self._run("", lambda: None, pausing=True).strip()

    def _prompt(self) -> StyleAndTextTuples:
        return [(_style("reverse"), _PAUSE) if self._pausing else ("", PROMPT)]

    def _end_pause(self, buffer: Buffer) -> None:
        if self._pausing and not self._application.is_done:
            self._application.exit(result=buffer.text)

    def _run(self, begun: str, meanwhile: Callable[[], object], pausing: bool) -> str:
        self._pausing = self._application.erase_when_done = pausing
        self._buffer.reset(Document(begun))

        def settled() -> None:
            if self._application.is_done or not self._application.is_running:
                return
            if self._interrupted():
                self._application.exit(exception=EOFError)
            else:
                meanwhile()

        def begin() -> None:
            asyncio.get_running_loop().call_later(_SETTLE_SECONDS, settled)

        return self._application.run(pre_run=begin, set_exception_handler=False)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("enter")
        def accept(event: KeyPressEvent) -> None:
            self._buffer.append_to_history()
            event.app.exit(result=self._buffer.text)

        @keys.add("<bracketed-paste>")
        def paste(event: KeyPressEvent) -> None:
            """As if typed, so that each pasted line is an answer or a line of working."""
            lines = printable(event.data.replace("\r\n", "\n").replace("\r", "\n"))
            presses = [KeyPress(Keys.Enter if c == "\n" else c, c) for c in lines]
            event.key_processor.feed_multiple(presses, first=True)

        empty = Condition(lambda: not self._buffer.text)

        @keys.add("c-c")
        @keys.add("<sigint>")
        @keys.add("c-d", filter=empty)
        @keys.add("c-@", filter=empty)  # A Ctrl-D pressed before the prompt appeared.
        def stop(event: KeyPressEvent) -> None:
            event.app.exit(exception=EOFError)

        return keys

    def _beneath(self) -> StyleAndTextTuples:
        now, typed = screen(), self._buffer.text
        text, span = self._preview(typed) if typed.strip() else Preview()
        margin = " " * len(PROMPT)
        lines = [wrap(text, now, margin)]
        if span and cells(PROMPT + typed) < now.columns:
            start, end = (cells(typed[:place]) for place in span)
            lines.insert(0, margin + " " * start + "^" * max(1, end - start))
        reading = "ansiyellow" if span else "ansicyan"
        return [
            (_style(reading), "\n".join(lines) + "\n"),
            (_style("ansibrightblack"), wrap(self._footer, now, margin)),
        ]
