"""Documents as the Markdown that GitHub, Obsidian, Pandoc and Jupyter read."""

import re
from base64 import b64encode
from collections.abc import Sequence

from derive.markup import prose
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
from derive.markup.figure.svg import svg
from derive.markup.formula.boxes import FormulaError, read
from derive.markup.formula.tex import joined, tex
from derive.markup.screen import hung


def document_markdown(document: Document) -> str:
    title = [Heading(document.title, 0)] if document.title else []
    return _stacked([*title, Paragraph(document.subtitle), *document.blocks]) + "\n"


def _stacked(blocks: Sequence[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case prose.Prose(text):
            return _inline(text, displays=True)
        case Paragraph(text):
            return _stacked(prose.blocks(text))
        case Heading(text, level):
            return f"{'#' * (level + 1)} {_inline(text)}"
        case Verbatim(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}\n{text}\n{fence}"
        case Chain(lines):
            return _chain(lines)
        case Table():
            return _table(block)
        case Items():
            return "\n".join(_item(block.marker, *labelled) for labelled in block.labelled())
        case AnswerSpace(count, label):
            rule = r"\_" * 40
            return "\n\n".join([f"{_inline(label)} {rule}".strip(), *[rule] * (count - 1)])
        case PageBreak():
            return "---"
        case Together(blocks):
            return _stacked(blocks)
    image = b64encode(svg(block).encode()).decode()
    return f"![Figure](data:image/svg+xml;base64,{image})\n\n{_inline(block.caption)}".strip()


def _formula(latex: str, form: str) -> str:
    try:
        return form % tex(read(latex)) if latex else ""
    except FormulaError:
        return prose.code(latex)


def _inline(markdown: str, displays: bool = False) -> str:
    text = ""
    for span in prose.spans(markdown):
        if span.kind == "display" and displays:
            text = text.rstrip() + "\n\n" + _formula(span.content, "$$\n%s\n$$") + "\n\n"
            continue
        if span.kind in ("math", "display"):
            run = _formula(span.content, "$%s$")
        elif span.kind == "code":
            run = prose.code(span.content)
        elif span.kind == "break":
            run = "\\\n" if displays else " "
        else:
            run = _escaped(span.content, opens_line=not text or text.endswith("\n"))
        stars = "*" * (2 * span.bold + span.italic)
        text += re.sub(r"\S(?:.*\S)?", rf"{stars}\g<0>{stars}", run) if stars else run
    return text.strip()


def _escaped(plain: str, opens_line: bool) -> str:
    text = re.sub(r"[\\`*$~]|\b_|_\b|<(?=\S)|&(?=[\w#]+;)", r"\\\g<0>", plain)
    text = text.replace("](", "]&#40;")
    if opens_line:  # It must not become a list, a heading or a quotation.
        return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[#>]|[-+](?:[ -]|$)))", r"\1\\", text.lstrip())
    return text


def _chain(lines: Sequence[Line]) -> str:
    """A table, because a reason inside a formula could not wrap."""
    rows = []
    for line in lines:
        left = _formula(joined([line.lead, line.left]), r"$\displaystyle %s$")
        right = _formula(joined([line.sign, line.right]), r"$\displaystyle %s$")
        rows.append([left, right, _inline(line.reason), _inline(prose.escape(line.evidence))])
    columns = zip(["", "", "Reason", "Evidence"], "rlll", *rows, strict=True)
    kept = [column for column in columns if any(column[2:])]
    if not kept:
        return ""
    header, sides, *rows = map(list, zip(*kept, strict=True))
    return _piped([header, *rows], "".join(sides))


def _table(table: Table) -> str:
    grid = [[_inline(cell) for cell in row] for row in table.grid]
    return f"{_inline(table.caption)}\n\n{_piped(grid, table.alignments)}".strip()


def _piped(grid: list[list[str]], sides: str) -> str:
    def cell(text: str) -> str:
        for start, end in reversed(prose.math_spans(text)):
            formula = text[start:end].replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
            text = text[:start] + formula + text[end:]
        return text.replace("|", r"\|")

    rules = [{"l": ":--", "c": ":-:", "r": "--:"}[side] for side in sides]
    return "\n".join(f"| {' | '.join(map(cell, row))} |" for row in [grid[0], rules, *grid[1:]])


def _item(marker: str, label: str, item: Block) -> str:
    start = f"{label} " if marker == "number" else "- "
    lead = {"box": f"[ ] {label} ", "letter": f"{label} "}.get(marker, "")
    return "\n".join(hung((lead + _block(item)).split("\n"), start))
