"""Reading Markdown with LaTeX mathematics, and making plain text safe to put into it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from derive.errors import printable
from derive.markup.document import Block, Heading, Items, Paragraph, Table, Together, Verbatim
from derive.markup.formula.boxes import FormulaError, read

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode


class Span(NamedTuple):
    kind: Literal["text", "code", "math", "display", "break"]
    content: str = ""
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True)
class Prose(Paragraph):
    """A paragraph that is known to hold no other blocks."""


_BODY = r"(?:\\text\{[^{}]*\}|\\.|[^$\\\n]|\n(?!\s*\n))++"
# Formulas are found before Markdown is, so that their stars, bars and dashes are left alone.
# The conditions on a single $ keep "$5 and $10" and "5 $ or 10 $" as money.
_PROTECTED = re.compile(
    rf"""
      (?<!`)(?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)
    | \$\$(?P<display>(?:\\.|[^$\\]|\$(?!\$))++)\$\$
    | \\\[(?P<display2>(?:\\[^][]|[^\\])++)\\\]
    | (?P<display3>\\begin\{{(?P<name>(?:align|equation|gather)\*?)\}}
        (?:(?!\\begin\{{(?P=name)\}}).)*?\\end\{{(?P=name)\}})
    | \\\((?P<math>(?:\\[^()]|[^\\])++)\\\)
    | \$(?![\s\d])(?<!\d\$)(?P<math2>{_BODY})\$
    | \$(?=\S)(?![.,;)]\s)(?P<math3>{_BODY})(?<!\s)\$(?!\d)
    | (?<!\d)(?<!\d\ )\$(?=\s)(?P<math4>{_BODY})(?<=\s)\$(?!\ ?\d)
    | \\[!-/:-@\[-`{{-~]
    """,
    re.VERBOSE | re.DOTALL,
)
# Stands for a formula while Markdown is read. `printable` has removed any from the text.
_SLOT = "\ue000"
_SLOTS = re.compile(f"{_SLOT}([0-9]+){_SLOT}")
_PRODUCT = re.compile(rf"(?<=[\w)\]|{_SLOT}])\*\*?(?=[\w(\[{_SLOT}]|-\w)")
_LINK = re.compile(r"!?\[([^][]+)\]\((https?://[^][\s()]+)\)")


def escape(plain: str) -> str:
    """Markdown that reads as exactly this text, on one line."""
    text = " ".join(printable(plain).split())
    text = re.sub(r"[\\`*$|]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|^[-+#]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)\.(?= |$)", r"\1\\.", text)


def code(plain: str) -> str:
    text = printable(plain).replace("\n", " ")
    if "`" in text:
        ticks = max(re.findall("`+", text)) + "`"
        return f"{ticks} {text} {ticks}"
    return f"`{text}`" if text else ""


def math(latex: str) -> str:
    return f"${latex.strip()}$" if latex.strip() else ""


def display(latex: str) -> str:
    return f"$${latex}$$" if latex.strip() else ""


def _found(markdown: str) -> Iterator[re.Match[str]]:
    return (match for match in _PROTECTED.finditer(markdown) if match.lastgroup)


def math_spans(markdown: str) -> list[tuple[int, int]]:
    """Where each formula's LaTeX starts and ends."""
    return [m.span(m.lastgroup or 0) for m in _found(markdown) if m.lastgroup != "code"]


def _protected(markdown: str) -> tuple[str, list[re.Match[str]]]:
    held: list[re.Match[str]] = []

    def hold(match: re.Match[str]) -> str:
        held.append(match)
        return f"{_SLOT}{len(held) - 1}{_SLOT}"

    return _PROTECTED.sub(hold, printable(markdown)), held


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # No quotations, rules or HTML: "> 0" and "<w, x>" are mathematics here.
    return MarkdownIt("zero").enable(["emphasis", "list", "table", "heading", "fence"])


def spans(markdown: str) -> list[Span]:
    """The runs of one paragraph."""
    text, held = _protected(markdown.strip())
    text = re.sub(r"(?: {2}|\\)\n\s*", "\r", _LINK.sub(r"\1 (\2)", text))
    found: list[Span] = []
    for run, bold, italic in _emphasised(re.sub(r"[ \n]+", " ", text)):
        for position, piece in enumerate(_SLOTS.split(run)):
            if position % 2:
                found.append(_held_span(held[int(piece)])._replace(bold=bold, italic=italic))
            else:
                found += (
                    Span("break") if line == "\r" else Span("text", line, bold, italic)
                    for line in re.findall(r"\r|[^\r]+", piece)
                )
    return _merged(found)


def _emphasised(text: str) -> Iterator[tuple[str, bool, bool]]:
    """Runs of text, each with whether it is bold and italic. The stars of 2*x*y are products."""
    if not re.search(r"(?:^|[^\w*])[*_]+[^\s*_]", text):
        yield text, False, False
        return
    star, newline = "\ue001", "\ue002"
    hidden = _PRODUCT.sub(lambda stars: star * len(stars[0]), text).replace("\r", newline)
    levels = {"strong": 0, "em": 0}
    for token in _parser().parseInline(hidden)[0].children or ():
        if token.nesting:
            levels[token.tag] += token.nesting
        else:
            run = token.content.replace(star, "*").replace(newline, "\r")
            yield run, levels["strong"] > 0, levels["em"] > 0


def _held_span(match: re.Match[str]) -> Span:
    if not match.lastgroup:
        return Span("text", match[0][1])
    content = match[match.lastgroup]
    if match.lastgroup == "code":
        padded = content[0] == content[-1] == " " and "`" in content
        return Span("code", (content[1:-1] if padded else content).replace("\n", " "))
    return Span("math" if match.lastgroup.startswith("math") else "display", content.strip())


def _merged(found: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in found:
        if merged and span.kind == "text" and merged[-1]._replace(content=span.content) == span:
            span = span._replace(content=merged.pop().content + span.content)
        merged.append(span)
    return merged


def blocks(markdown: str) -> list[Block]:
    """The blocks of a text. One line is always a paragraph, so "- x" and "2." stay as typed."""
    markdown = markdown.strip("\n").rstrip()
    if "\n" not in markdown:
        return [Prose(markdown)] if markdown else []
    text, held = _protected(markdown)

    def restored(piece: str) -> str:
        return _SLOTS.sub(lambda slot: held[int(slot[1])][0], piece)

    def block(node: SyntaxTreeNode) -> Block:
        match node.type:
            case "heading":
                return Heading(restored(node.children[0].content), 3)
            case "fence":
                return Verbatim(restored(node.content).rstrip("\n"))
            case "bullet_list":
                return Items([block(item) for item in node.children])
            case "ordered_list":
                start = int(node.attrs.get("start", 1))
                return Items([block(item) for item in node.children], "number", start)
            case "list_item":
                return _one([block(child) for child in node.children])
            case "table":
                rows = [row.children for part in node.children for row in part.children]
                header, *body = ([restored(c.children[0].content) for c in row] for row in rows)
                styles = (str(cell.attrs.get("style", ":l")) for cell in rows[0])
                return Table(header, body, "".join(style.split(":")[1][0] for style in styles))
        return paragraph(node.children[0].content)

    def paragraph(piece: str) -> Block:
        source = restored(piece).strip()
        fenced = re.fullmatch(r"(```+)[^`\n]*\n(.*)\n *\1", source, re.DOTALL)
        return Verbatim(fenced[2]) if fenced else Prose(source)

    if not re.search(r"^ *(?:[-+*#~]|\d+[.)])|\|", text, re.MULTILINE):
        return [paragraph(piece) for piece in re.split(r"\n\s*\n", text) if piece.strip()]
    from markdown_it.tree import SyntaxTreeNode

    return [block(node) for node in SyntaxTreeNode(_parser().parse(text)).children]


def _one(parts: list[Block]) -> Block:
    return parts[0] if len(parts) == 1 else Together(parts)


# What YAML makes of "\frac", "\beta", "\times", "\rho", "\alpha", "\vec" and "\eta".
_DAMAGED = re.compile(r"[\f\b\r\a\v\x1b][a-zA-Z]+|\t(?:imes|heta|anh?|ext|au|ilde|op?)\b")
_ESCAPE_LETTERS = dict(zip("\f\b\r\a\v\x1b\t", "fbravet", strict=True))


def faults(markdown: str) -> list[str]:
    """What would keep this text from printing as its author meant, each with its mend."""
    if damaged := _DAMAGED.search(markdown):
        meant = "\\" + _ESCAPE_LETTERS[damaged[0][0]] + damaged[0][1:]
        return [f"Double quotes have swallowed the backslash of {meant}. Use single quotes."]
    found = []
    for start, end in math_spans(markdown):
        latex = markdown[start:end]
        try:
            read(latex)
            if (doubled := re.search(r"\\(\\[a-zA-Z]{2,})", latex)) and r"\begin" not in latex:
                raise FormulaError(f"{doubled[0]} has two backslashes. Write {doubled[1]}.")
        except FormulaError as error:
            shown = " ".join(latex.split())
            found.append(f"In ${shown if len(shown) <= 40 else shown[:37] + '...'}$, {error}")
    outside = _PROTECTED.sub(lambda m: m[0] if m[0] in (r"\(", r"\[") else " ", markdown)
    if re.search(r"(?<!\d)(?<!\d )\$(?! ?\d)|\$\d+(?:[a-z]\b|[\\^_=]| [+=] )", outside):
        found.append(r"A $ is never closed. Close it, or write \$ for a dollar sign.")
    elif stray := re.search(r"\\(?:[a-zA-Z]+|\()", outside):
        found.append(
            rf"{stray[0]} stands outside mathematics. Put its formula between $ signs, "
            r"or write \\ for a backslash."
        )
    return [printable(fault) for fault in dict.fromkeys(found)]
