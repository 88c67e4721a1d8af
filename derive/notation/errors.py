"""Errors that point at a spot in the text, and the limits on what is read."""

from derive.errors import InputError, printable
from derive.notation.tree import Span

MAX_CHARACTERS = 5_000
MAX_DIGITS = 1_000
MAX_BRACKETS = 40
MAX_DEPTH = 100
MAX_NODES = 20_000
MAX_COMPONENTS = 1_000

_SHOWN_EACH_SIDE = 30


class NotationError(InputError):
    def __init__(self, message: str, span: Span = (0, 0), text: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.span = span
        self.text = text

    def __str__(self) -> str:
        if not self.text.strip() or self.span == (0, 0):
            return self.message
        return f"{self.message}\n{pointer(self.text, self.span)}"


def pointer(text: str, span: Span) -> str:
    """The text around the span, with carets beneath it."""
    start, end = span[0], min(span[1], span[0] + _SHOWN_EACH_SIDE)
    first, last = max(0, start - _SHOWN_EACH_SIDE), end + _SHOWN_EACH_SIDE
    shown = "".join(map(_visible, text[first:last]))
    before = "..." if first > 0 else ""
    after = "..." if last < len(text) else ""
    carets = " " * (len(before) + start - first) + "^" * max(1, end - start)
    return f"  {before}{shown}{after}\n  {carets}"


def _visible(character: str) -> str:
    """One character for one, so that the carets line up."""
    if character.isprintable():
        return character
    return " " if character.isspace() else "?"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 3]}..."


def excerpt(text: str) -> str:
    """Users' text, short and safe enough to quote in a message."""
    return shortened(" ".join(printable(text[:200]).split()), 40)


def ambiguous(one: str, other: str, span: Span) -> NotationError:
    return NotationError(
        f"This can be read as {one} or as {other}. Type the one that you mean.", span
    )
