"""Markdown with LaTeX mathematics, documents and figures, for a terminal, TeX and the web.

The quiz needs only the terminal's part, so the other printers are imported when first used.
"""

from derive.markup.document import (
    AnswerSpace,
    Block,
    Chain,
    Document,
    Heading,
    Items,
    Line,
    PageBreak,
    Paragraph,
    Table,
    Together,
    Verbatim,
)
from derive.markup.figure.marks import (
    Bars,
    Boundary,
    Curve,
    Figure,
    Label,
    Mark,
    Points,
    Region,
    Segment,
)
from derive.markup.formats import render, to_pdf
from derive.markup.formula.text import math_to_text
from derive.markup.prose import code, display, escape, faults, math, math_spans
from derive.markup.screen import Screen, wrap
from derive.markup.symbols import to_ascii
from derive.markup.terminal import to_text

__all__ = [
    "AnswerSpace", "Bars", "Block", "Boundary", "Chain", "Curve", "Document", "Figure", "Heading",
    "Items", "Label", "Line", "Mark", "PageBreak", "Paragraph", "Points", "Region", "Screen",
    "Segment", "Table", "Together", "Verbatim", "code", "display", "escape", "faults", "math",
    "math_spans", "math_to_text", "render", "to_ascii", "to_pdf", "to_text", "wrap",
]  # fmt: skip
