"""Text and documents for a terminal."""

from collections.abc import Sequence
from dataclasses import replace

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
from derive.markup.formula.text import math_to_text
from derive.markup.screen import TIE, Screen, broken, cells, filled, hung, padded, room

BOLD, FAINT, ITALIC = 1, 2, 3
PLAIN = Screen()


def to_text(
    markdown: str, screen: Screen = PLAIN, indent: str = "", hang: str | None = None
) -> str:
    inner = replace(screen, width=room(screen, indent, hang))
    return "\n".join(hung(_stacked(prose.blocks(markdown), inner), indent, hang))


def document_text(document: Document, screen: Screen) -> str:
    title = _heading(document.title, "=", screen) if document.title else []
    top = title + (text_lines(document.subtitle, screen) if document.subtitle else [])
    body = _stacked(document.blocks, screen)
    lines = [*top, "", *body] if top else body
    return "".join(line.rstrip() + "\n" for line in lines)


def inline(markdown: str, screen: Screen = PLAIN) -> str:
    """One paragraph, on one line."""
    return " ".join(line.strip() for line in text_lines(markdown, replace(screen, width=None)))


def text_lines(markdown: str, screen: Screen, style: int | None = None) -> list[str]:
    lines: list[str] = []
    running = ""

    def flush() -> None:
        nonlocal running
        if running.strip():
            text = screen.styled(running.strip(), style) if style else running.strip()
            lines.extend(filled(text, screen.columns))
        running = ""

    for span in prose.spans(markdown):
        if span.kind == "break":
            flush()
        elif span.kind == "display":
            flush()
            for row in math_to_text(span.content, screen.unicode).split("\n"):
                lines += hung(broken(row, room(screen, " " * 6)), " " * 4, " " * 6)
        elif span.kind == "math":
            running += math_to_text(span.content, screen.unicode).replace(" ", TIE)
        else:
            text = screen.shown(span.content)
            text = text.replace(" ", TIE) if span.kind == "code" else text
            if span.bold or span.italic:
                text = screen.styled(text, BOLD if span.bold else ITALIC)
            running += text
    flush()
    return lines


def _stacked(blocks: Sequence[Block], screen: Screen, gap: bool = True) -> list[str]:
    lines: list[str] = []
    for block in blocks:
        new = _block(block, screen)
        if gap and lines and new:
            lines.append("")
        lines += new
    return lines


def _block(block: Block, screen: Screen) -> list[str]:
    match block:
        case prose.Prose(text):
            return text_lines(text, screen)
        case Paragraph(text):
            return _stacked(prose.blocks(text), screen)
        case Heading(text, level):
            return _heading(text, "-" if level == 1 else "", screen)
        case Verbatim(text):
            rows = screen.shown(text).split("\n")
            return ["    " + line for row in rows for line in broken(row, room(screen, "    "))]
        case Chain(lines):
            return _chain(lines, screen) if lines else []
        case Table():
            return _table(block, screen)
        case Items():
            return _items(block, screen)
        case AnswerSpace(count, label):
            start = f"{inline(label, screen)} " if label else ""
            rule = "_" * max(4, min(screen.columns, 72) - cells(start))
            return [start + rule, *["", " " * cells(start) + rule] * (count - 1)]
        case PageBreak(footer):
            return [
                screen.shown(f" {footer} " if footer else "").center(min(screen.columns, 72), "~")
            ]
        case Together(blocks):
            return _stacked(blocks, screen)
    from derive.markup.figure.characters import drawing

    return drawing(block, screen) + text_lines(block.caption, screen)


def _heading(text: str, rule: str, screen: Screen) -> list[str]:
    lines = text_lines(text, screen, BOLD)
    return [*lines, rule * max(map(cells, lines), default=0)] if rule else lines


def _items(items: Items, screen: Screen) -> list[str]:
    labelled = items.labelled()
    width = max((len(label) for label, _ in labelled), default=0)
    lines = []
    for label, item in labelled:
        mark = label.rjust(width) or ("•" if screen.unicode else "*")
        indent = f"  [ ] {mark} " if items.marker == "box" else f"  {mark} "
        inner = replace(screen, width=room(screen, indent))
        parts = item.blocks if isinstance(item, Together) else [item]
        lines += hung(_stacked(parts, inner, gap=False), indent)
    return lines


def _formulas(lines: Sequence[Line], screen: Screen) -> tuple[list[list[str]], int]:
    """The rows of each line, aligned on the signs, and the width of what precedes those."""

    def shown(latex: str) -> str:
        return math_to_text(latex, screen.unicode).replace("\n", "; ")

    leads, lefts = [shown(line.lead) for line in lines], [shown(line.left) for line in lines]
    signs, rights = [shown(line.sign) for line in lines], [shown(line.right) for line in lines]
    width = screen.columns
    lead_width = max((cells(lead) + 1 for lead in leads if lead), default=0)
    # A long left side has a line to itself, rather than pushing the whole chain to the right.
    longest = max(map(cells, rights)) + lead_width + 6
    allowed = max(min(width - longest, width // 2), width // 5)
    left_width = max((size for size in map(cells, lefts) if size <= allowed), default=2)

    def rows(lead: str, left: str, sign: str, right: str) -> list[str]:
        margin = "  " + padded(lead, lead_width)
        above = []
        if cells(left) > left_width or not sign:
            whole = " ".join(filter(None, (left, sign, right)))
            if not sign or cells(margin + whole) <= width * 0.6:
                return _run_on(margin, whole, screen)
            above = _run_on(margin, left, screen)
            margin, left = " " * cells(margin), ""
        start = f"{margin}{padded(left, left_width, 'r')} {sign} "
        if cells(start + right) <= width:
            return above + hung([right], start)
        return above + _run_on(start, right, screen)

    return list(map(rows, leads, lefts, signs, rights)), lead_width + left_width


def _run_on(start: str, formula: str, screen: Screen) -> list[str]:
    hang = " " * (cells(start) + 2)
    return hung(broken(formula, room(screen, hang)), start, hang)


def _chain(lines: Sequence[Line], screen: Screen) -> list[str]:
    """Reasons stand in a column on the right if there is room, and else beneath their lines."""
    formulas, indent = _formulas(lines, screen)
    width = screen.columns
    notes = [f"{line.reason} [{line.evidence}]" if line.evidence else line.reason for line in lines]
    column = max(cells(row) for rows in formulas for row in rows) + 3
    needed = max(cells(inline(note, screen)) for note in notes)
    beside = width - column >= min(needed, 22)
    if not beside:
        column = min(indent + 9, max(width - needed, width // 4))
    shown = []
    for rows, note in zip(formulas, notes, strict=True):
        reasons = text_lines(note, replace(screen, width=width - column), FAINT)
        if beside and reasons:
            rows[-1] = padded(rows[-1], column) + reasons.pop(0)
        shown += rows + [" " * column + reason for reason in reasons]
    return shown


def _table(table: Table, screen: Screen) -> list[str]:
    grid = table.grid
    texts = [[inline(cell, screen) for cell in row] for row in grid]
    natural = [max(map(cells, column)) for column in zip(*texts, strict=True)]
    widths = shared_out(natural, screen.columns - 2 * (len(natural) - 1))
    caption = text_lines(table.caption, screen)
    if any(width < min(wanted, 8) for width, wanted in zip(widths, natural, strict=True)):
        # Too many columns for the screen: each row becomes a record.
        records = [
            Paragraph(
                "\\\n".join(f"{name}: {cell}" for name, cell in zip(grid[0], row, strict=True))
            )
            for row in grid[1:]
        ]
        return caption + _stacked(records, screen)
    lines = []
    for position, (row, plain) in enumerate(zip(grid, texts, strict=True)):
        if not position and not any(row):
            continue
        wrapped = [
            [text] if cells(text) <= width else text_lines(cell, replace(screen, width=width))
            for cell, text, width in zip(row, plain, widths, strict=True)
        ]
        for depth in range(max(map(len, wrapped))):
            parts = zip(wrapped, widths, table.alignments, strict=True)
            line = "  ".join(padded("".join(c[depth : depth + 1]), w, a) for c, w, a in parts)
            lines.append(line.rstrip() if position else screen.styled(line.rstrip(), BOLD))
        if not position:
            lines.append("  ".join(("─" if screen.unicode else "-") * width for width in widths))
    return caption + lines


def shared_out(wanted: Sequence[int], total: int) -> list[int]:
    """Column widths within `total`: narrow columns keep theirs, and the rest share equally."""
    spare = total
    for settled, width in enumerate(sorted(wanted)):
        share = spare // (len(wanted) - settled)
        if width > share:
            return [min(each, share) for each in wanted]
        spare -= width
    return list(wanted)
