"""Documents as HTML with MathML. A page needs no script, no font file and no network."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from derive.errors import printable
from derive.markup import prose, terminal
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
from derive.markup.formula import breaking
from derive.markup.formula.boxes import Box, group, items_of, readable
from derive.markup.formula.mathml import mathml

# The widest formula, in ems, that is set in one piece.
_UNBROKEN = 27

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ margin: 1.5rem }}
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def document_html(document: Document, fragment: bool) -> str:
    blocks = list(document.blocks)
    opening = [blocks.pop(0)] if blocks and isinstance(blocks[0], PageBreak) else []
    title = [Heading(document.title, 0)] if document.title else []
    content = _stacked([*opening, *title, Paragraph(document.subtitle), *blocks])
    body = f'<div class="derive">\n{content}\n</div>'
    style = files("derive.markup").joinpath("page.css").read_text(encoding="utf-8")
    if fragment:
        return f"<style>\n{style}</style>\n{body}\n"
    return _PAGE.format(title=escape(terminal.inline(document.title)), style=style, body=body)


def _stacked(blocks: Sequence[Block]) -> str:
    return "\n".join(filter(None, map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case prose.Prose(text):
            return f"<p>{_inline(text)}</p>"
        case Paragraph(text):
            return _stacked(prose.blocks(text))
        case Heading(text, level):
            return f"<h{level + 1}>{_inline(text)}</h{level + 1}>"
        case Verbatim(text):
            return f"<pre>{escape(printable(text))}</pre>"
        case Chain(lines):
            return '<div class="chain">\n' + "\n".join(map(_line, lines)) + "\n</div>"
        case Table():
            return _table(block)
        case Items():
            box = "☐&#160;" if block.marker == "box" else ""
            rows = (
                f"<li><span>{box}{label or '•'}</span><div>{_block(item)}</div></li>"
                for label, item in block.labelled()
            )
            return "<ul>\n" + "\n".join(rows) + "\n</ul>"
        case AnswerSpace(count, label):
            labels = [f"<span>{_inline(label)}</span>", *[""] * (count - 1)]
            return "\n".join(f'<div class="rule">{text}</div>' for text in labels)
        case PageBreak(footer):
            return f'<div class="page">{escape(printable(footer))}</div>'
        case Together(blocks):
            return f'<div class="together">\n{_stacked(blocks)}\n</div>'
    caption = f"<figcaption>{_inline(block.caption)}</figcaption>" if block.caption else ""
    return f"<figure>\n{svg(block)}\n{caption}</figure>"


def _inline(markdown: str) -> str:
    runs = []
    for span in prose.spans(markdown):
        if span.kind == "display":
            run = f'<span class="display">{_formula(readable(span.content), True)}</span>'
        elif span.kind == "math":
            run = _formula(readable(span.content), False)
        elif span.kind == "code":
            run = f"<code>{escape(span.content)}</code>"
        else:
            run = "<br>" if span.kind == "break" else escape(span.content)
        run = f"<em>{run}</em>" if span.italic else run
        runs.append(f"<strong>{run}</strong>" if span.bold else run)
    return "".join(runs)


def _formula(box: Box, display: bool) -> str:
    """Browsers do not break a formula, so a long one is set as several."""
    first, *rest = breaking.lines(box, _UNBROKEN)
    return "<wbr>".join([mathml(first, display), *(mathml(row, display, True) for row in rest)])


def _line(line: Line) -> str:
    lead, left, sign, right = map(readable, (line.lead, line.left, line.sign, line.right))
    cells = [("lead", mathml(lead) + "&ensp;" if line.lead else "")]
    rest = _formula(group([*items_of(sign), *items_of(right)]), True)
    if not line.sign and not line.left:
        cells.append(("whole", rest))
    elif breaking.width(left) > _UNBROKEN / 2:
        cells += [("whole", _formula(left, True)), ("lead", ""), ("left", ""), ("right", rest)]
    else:
        cells += [("left", _formula(left, True) if line.left else ""), ("right", rest)]
    evidence = f' <span class="evidence">{escape(line.evidence)}</span>' if line.evidence else ""
    cells.append(("note", _inline(line.reason) + evidence))
    return "".join(f'<div class="{name}">{content}</div>' for name, content in cells)


def _table(table: Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        sided = zip(cells, table.alignments, strict=True)
        inside = "".join(f"<{tag} class={side}>{_inline(cell)}</{tag}>" for cell, side in sided)
        return f"<tr>{inside}</tr>"

    header, *rows = table.grid
    head = f"<thead>{row(header, 'th')}</thead>\n" if any(header) else ""
    body = "\n".join(row(cells, "td") for cells in rows)
    caption = _block(Paragraph(table.caption))
    return f'{caption}<div class="scroll"><table>\n{head}<tbody>\n{body}\n</tbody></table></div>'
