"""What a document holds, whatever it is printed as. Text is Markdown with LaTeX mathematics."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from derive.markup.figure.marks import Bars, Figure


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    """Any Markdown: it may hold several paragraphs, lists, tables and displayed formulas."""

    text: str


@dataclass(frozen=True)
class Verbatim:
    """Plain lines in typewriter type."""

    text: str


@dataclass(frozen=True)
class Line:
    """`left`, `sign`, `right` and the connective `lead` are LaTeX. No `left` continues a chain."""

    left: str
    sign: str
    right: str
    reason: str = ""
    evidence: str = ""
    lead: str = ""


@dataclass(frozen=True)
class Chain:
    """Lines of working, aligned on their signs."""

    lines: Sequence[Line]


@dataclass(frozen=True)
class Table:
    """`align` has an `l`, `c` or `r` for each column."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = ""
    caption: str = ""

    @property
    def alignments(self) -> str:
        width = max(map(len, [self.header, *self.rows]))
        return self.align.ljust(width, "l")[:width]

    @property
    def grid(self) -> list[list[str]]:
        """The header and the rows, all of one length."""
        width = len(self.alignments)
        return [[*row, *[""] * (width - len(row))] for row in [self.header, *self.rows]]


@dataclass(frozen=True)
class Items:
    """A list. A `box` is a letter with a square to tick."""

    items: Sequence[str | Block]
    marker: Literal["bullet", "number", "letter", "box"] = "bullet"
    start: int = 1

    def labelled(self) -> list[tuple[str, Block]]:
        """Each item with its number or letter; a bullet's label is empty."""
        return [
            (self._label(position), Paragraph(item) if isinstance(item, str) else item)
            for position, item in enumerate(self.items, self.start)
        ]

    def _label(self, position: int) -> str:
        if self.marker == "bullet":
            return ""
        return f"{position}." if self.marker == "number" else f"{_letters(position)})"


def _letters(position: int) -> str:
    higher, last = divmod(position - 1, 26)
    return (_letters(higher) if higher else "") + chr(ord("a") + last)


@dataclass(frozen=True)
class AnswerSpace:
    lines: int = 3
    label: str = ""


@dataclass(frozen=True)
class PageBreak:
    """A plain `footer` is printed on the pages that follow, which are numbered afresh."""

    footer: str = ""


@dataclass(frozen=True)
class Together:
    """Blocks that stay on one page if they fit."""

    blocks: Sequence[Block]


Block = (
    Heading
    | Paragraph
    | Verbatim
    | Chain
    | Table
    | Items
    | AnswerSpace
    | PageBreak
    | Together
    | Figure
    | Bars
)


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]
    subtitle: str = ""

    def _repr_html_(self) -> str:
        from derive.markup.web import document_html

        return document_html(self, fragment=True)
