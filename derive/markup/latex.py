"""Documents as LaTeX."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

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
from derive.markup.figure.tikz import picture
from derive.markup.formula import breaking
from derive.markup.formula.boxes import EMPTY, Box, group, items_of, readable
from derive.markup.formula.breaking import text_width, width
from derive.markup.formula.tex import escaped, joined, row_start, tex
from derive.markup.terminal import shared_out

# Line widths in ems: our own page's, and that of LaTeX's article, where a fragment may be pasted.
PAGE, NARROW_PAGE = 41.0, 32.0
# An estimated width can fall a few per cent short, so a formula is given only this much of a line.
_TRUSTED = 0.94
# amsmath holds a whole display in memory, twice.
_ROWS_AT_ONCE = 60
_FOLDER = textwrap.TextWrapper(200, break_long_words=False, break_on_hyphens=False)
_GAP = readable(r"\quad")

_PREAMBLE = r"""\documentclass[11pt,a4paper,fleqn]{article}
\usepackage[margin=25mm]{geometry}
\usepackage{%s}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6\baselineskip plus 2pt}
\setlength{\mathindent}{1em}
\setlength{\emergencystretch}{3em}
\tolerance=9999
\raggedbottom
\allowdisplaybreaks
"""
_NOTE = r"""% A line's reason and evidence. Leave out #3 to hide the evidence.
\providecommand{\stepnote}[3][0.3]{%
  \tag*{\parbox[t]{#1\linewidth}{\footnotesize\raggedright #2 \textit{#3}\strut}}}
"""
_FOOTER = r"""\newcommand{\footer}{}
\makeatletter
\renewcommand{\@oddfoot}{\small\footer\hfil\thepage}
\makeatother
"""
# A tall block may be split: whole, it would leave most of a page empty, or run off one.
_TOGETHER = r"""\newenvironment{together}{\par\setbox0=\vbox\bgroup}{\par\egroup
  \ifdim\ht0<0.6\textheight \vskip\parskip\box0 \else \unvbox0 \fi\medskip}
"""
# Each is defined only in a document that uses it.
_MACROS = {r"\stepnote": _NOTE, r"\footer": _FOOTER, r"\begin{together}": _TOGETHER}


def document_latex(document: Document, fragment: bool) -> str:
    setter = Typesetter(NARROW_PAGE if fragment else PAGE, fragment)
    title, subtitle = setter.inline(document.title), setter.inline(document.subtitle)
    heading = r"\section*{%s}" if fragment else r"{\raggedright\LARGE\bfseries %s\par}"
    top = [heading % title, subtitle] if title else [subtitle]
    blocks = list(document.blocks)
    if blocks and isinstance(blocks[0], PageBreak):
        top.insert(0, setter.block(blocks.pop(0)))
    body = "\n\n".join(filter(None, [*top, setter.stacked(blocks)]))
    packages = ", ".join(["amsmath", "amssymb", *sorted(setter.packages)])
    macros = "".join(macro for use, macro in _MACROS.items() if use in body)
    if fragment:
        return f"% Needs \\usepackage{{{packages}}}\n{macros}{body}\n"
    body = body or r"\null"
    return f"{_PREAMBLE % packages}{macros}\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


@dataclass(frozen=True)
class Typesetter:
    """`room` is the width of the line in ems. `packages` collects what the output needs."""

    room: float = NARROW_PAGE
    fragment: bool = True
    packages: set[str] = field(default_factory=set)

    def within(self, room: float) -> "Typesetter":
        return replace(self, room=max(room, 3))

    def stacked(self, blocks: Sequence[Block]) -> str:
        text = ""
        for before, block in zip([None, *blocks], blocks, strict=False):
            # A display belongs to the paragraph that leads up to it.
            runs_on = isinstance(block, Chain) and isinstance(before, Paragraph | Chain)
            text += ("\n" if runs_on else "\n\n") + self.block(block)
        return text.strip()

    def block(self, block: Block) -> str:
        match block:
            case prose.Prose(text):
                return self.inline(text, displays=True)
            case Paragraph(text):
                return self.stacked(prose.blocks(text))
            case Heading(text, level):
                depth = level if self.fragment else level - 1
                name = "sub" * min(depth, 2) + "section"
                return rf"\{name}*{{\raggedright {self.inline(text)}}}"
            case Verbatim(text):
                rows = (self.code(row).replace(" ", r"\ ") for row in text.split("\n"))
                return "{\\raggedright\n" + "\\\\\n".join(rf"\mbox{{}}{r}" for r in rows) + "\\par}"
            case Chain(lines):
                runs = (
                    lines[at : at + _ROWS_AT_ONCE] for at in range(0, len(lines), _ROWS_AT_ONCE)
                )
                return "\n".join(map(self.chain, runs))
            case Table():
                return self.table(block)
            case Items():
                return self.items(block)
            case AnswerSpace(count, label):
                rule = r"\par\nopagebreak\noindent\rule{0pt}{1.6em}%s\dotfill"
                labels = [f"{self.inline(label)}~" if label else "", *[""] * (count - 1)]
                return "\n".join(rule % ("{}" + text) for text in labels)
            case PageBreak(footer):
                if self.fragment or not footer:
                    return r"\clearpage"
                return rf"\clearpage\setcounter{{page}}{{1}}\gdef\footer{{{escaped(footer[:70])}}}"
            case Together(blocks):
                body = self.stacked(blocks)
                if self.fragment or "{longtable}" in body:
                    return body
                return f"\\begin{{together}}\n{body}\n\\end{{together}}"
        self.packages.add("tikz")
        return picture(block, self.inline, self.room)

    def inline(self, markdown: str, displays: bool = False) -> str:
        runs = []
        for span in prose.spans(markdown):
            if span.kind == "display" and displays:
                runs.append(f"\n{self.display(readable(span.content))}\n")
                continue
            if span.kind in ("math", "display"):
                text = self.formula(readable(span.content))
            elif span.kind == "code":
                text = self.code(span.content)
            else:
                text = r"\leavevmode\newline " if span.kind == "break" else self.words(span.content)
            text = rf"\emph{{{text}}}" if span.italic else text
            runs.append(rf"\textbf{{{text}}}" if span.bold else text)
        # TeX reads at most 200,000 bytes a line, and a blank one would end the paragraph.
        lines = (line.strip() for line in "".join(runs).split("\n"))
        return "\n".join(_FOLDER.fill(line) if len(line) > 2000 else line for line in lines if line)

    def words(self, plain: str, typewriter: bool = False) -> str:
        """A word too long for a line may be broken anywhere."""

        def word(text: str) -> str:
            if text_width(text) <= min(self.room / 2, 12):
                return escaped(text, typewriter)
            chunks = re.findall(r"[ -~]{1,4}|.[\u0300-\u036f]*", text)
            return r"\hspace{0pt plus 1pt}".join(escaped(chunk, typewriter) for chunk in chunks)

        return " ".join(map(word, plain.split(" ")))

    def code(self, plain: str) -> str:
        return rf"\texttt{{{self.words(plain, typewriter=True)}}}"

    def formula(self, box: Box) -> str:
        if width(box) <= self.room / 3:
            return f"${tex(box) or '{}'}$"
        # TeX itself breaks after a sign. Elsewhere it may too, but only if it must.
        parts = list(breaking.pieces(box, self.room * 0.8))
        if len(parts) == len(items_of(box)) and width(box) <= self.room * 0.6:
            return f"${tex(box)}$"
        shown = (
            (r"\penalty2000 " if 1.5 < cost < breaking.FORBIDDEN and at else "")
            + self.shrunk(part, self.room)
            for at, (part, cost) in enumerate(parts)
        )
        return f"${' '.join(shown)}$"

    def shrunk(self, box: Box, room: float) -> str:
        """The last resort, for a matrix that is wider than the page."""
        if width(box) <= room:
            return tex(box)
        self.packages.add("graphicx")
        return rf"\scalebox{{{room / width(box):.3f}}}{{$\displaystyle {tex(box)}$}}"

    def display(self, box: Box) -> str:
        if box.kind == "grid" and box.text == "aligned":
            rows = ((EMPTY, *row.parts) if len(row.parts) == 1 else row.parts for row in box.parts)
            return self.chain([Line(tex(left), "", tex(_run(*rest))) for left, *rest in rows])
        if width(box) <= self.room * _TRUSTED - 1:
            return rf"\[ {tex(box)} \]"
        return self.chain([Line("", "", tex(box))])

    def chain(self, lines: Sequence[Line]) -> str:
        """Reasons are tags, so amsmath moves one down a line if its formula is too long."""
        parts = [[readable(p) for p in (n.lead, n.left, n.sign, n.right)] for n in lines]
        room = self.room * _TRUSTED - 1
        halves = [
            (_run(lead, _GAP if lead != EMPTY else EMPTY, left), _run(sign, right))
            for lead, left, sign, right in parts
        ]
        longest = max(width(right) for _, right in halves)
        noted = any(line.reason or line.evidence for line in lines)
        allowed = max(
            min(room * (0.7 if noted else 1) - longest, room / 2), min(room - longest, room / 4), 4
        )
        left_width = max((width(left) for left, _ in halves if width(left) <= allowed), default=0)
        detached = any(width(left) > left_width for left, _ in halves)
        indent = r"\quad " if detached and not left_width else ""
        share = 0.42 if left_width + longest < 0.63 * room else 0.3
        rows = []
        for (left, right), line in zip(halves, lines, strict=True):
            cells = []
            if width(left) > left_width:
                # A long left side has a line to itself, rather than pushing the chain to the right.
                pull = rf"\hspace{{-{left_width * 0.7:.1f}em}}" if left_width else ""
                cells = [f"&{pull}{row}" for row in self.broken(left, room - left_width * 0.3)]
                left = EMPTY
            first, *rest = self.broken(right, room - max(left_width, 1))
            start = row_start(tex(left))
            cells += [joined([start, f"&{indent}{first}"]), *(f"&{row}" for row in rest)]
            # A short formula is not split between pages.
            glue = f" {_row_end(kept=len(cells) < 6)}\n  "
            rows.append(glue.join(cells) + self.note(line, share))
        return _aligned(rows)

    def broken(self, box: Box, room: float) -> list[str]:
        first, *rest = [box] if width(box) <= room else breaking.lines(box, room - 2)
        shown = [self.shrunk(first, room)]
        if first.kind == "relation" and rest:
            # A sign stays beside a matrix that is too wide to follow it.
            shown[0] += " " + self.shrunk(rest.pop(0), room - 2)
        return shown + [rf"\qquad {{}} {self.shrunk(row, room - 2)}" for row in rest]

    def note(self, line: Line, share: float) -> str:
        if not line.reason and not line.evidence:
            return ""
        reason = self.within(self.room * share).inline(line.reason)
        evidence = f"[{escaped(line.evidence)}]" if line.evidence else ""
        return f"\n    \\stepnote[{share}]{{{reason}}}{{{evidence}}}"

    def items(self, items: Items) -> str:
        inner, rows = self.within(self.room - 3.5), []
        for label, item in items.labelled():
            mark = rf"$\square$~{label}" if items.marker == "box" else label or r"$\bullet$"
            body = inner.stacked(item.blocks if isinstance(item, Together) else [item])
            rows.append(rf"\item[{mark}] \leavevmode {body}")
        shape = r"\leftmargin=3em \labelwidth=2.5em \topsep=0pt \itemsep=0pt \parsep=3pt"
        return "\n".join([rf"\begin{{list}}{{}}{{{shape}}}", *rows, r"\end{list}"]) if rows else ""

    def table(self, table: Table) -> str:
        grid, sides = table.grid, table.alignments
        if not sides:
            return ""
        self.packages.add("booktabs")
        # In tenths of an em, since widths are shared out as whole numbers.
        natural = [
            int(10 * max(map(_cell_width, column))) + 2 for column in zip(*grid, strict=True)
        ]
        gap = min(1.4, max(0.6, (self.room - sum(natural) / 10) / len(sides) - 0.01))
        widths = shared_out(natural, int(10 * (self.room - gap * len(sides))))
        squeezed = any(
            given < min(wanted, 45) for given, wanted in zip(widths, natural, strict=True)
        )
        if squeezed and len(sides) > 2:
            return "\n\n".join(map(self.table, _halves(table)))
        ragged = {"l": r"\raggedright", "c": r"\centering", "r": r"\raggedleft"}
        columns = "".join(
            side if given == wanted else rf">{{{ragged[side]}\arraybackslash}}p{{{given / 10}em}}"
            for side, given, wanted in zip(sides, widths, natural, strict=True)
        )
        if widths != natural:
            self.packages.add("array")
        setters = [
            self.within(given / 10 if given < wanted else 3 * self.room)
            for given, wanted in zip(widths, natural, strict=True)
        ]
        header, *rows = (
            " & ".join(setter.inline(cell) for setter, cell in zip(setters, row, strict=True))
            for row in grid
        )
        caption = [self.inline(table.caption) + r"\par\nopagebreak"] if table.caption else []
        tabular = self.tabular(columns, header if any(grid[0]) else None, rows, gap)
        return "\n".join([*caption, tabular])

    def tabular(self, columns: str, header: str | None, rows: list[str], gap: float) -> str:
        """A long table may run over pages, and repeats its header."""
        top = [r"\toprule"]
        if header is not None:
            top += [rf"{{}}{header} \\", r"\midrule"]
        body = [rf"{row_start(row)} \\" for row in rows]
        spacing = (
            rf"\setlength{{\tabcolsep}}{{{gap / 2:.2f}em}}\renewcommand{{\arraystretch}}{{1.2}}"
        )
        if len(rows) <= 12 and sum(map(len, rows)) < 1500:
            start, end = rf"\noindent\begin{{tabular}}{{{columns}}}", r"\end{tabular}\par\medskip}"
        else:
            self.packages.add("longtable")
            start, end = rf"\begin{{longtable}}[l]{{{columns}}}", r"\end{longtable}}"
            top.append(r"\endhead")
        return "\n".join(["{" + spacing, start, *top, *body, r"\bottomrule", end])


def _row_end(kept: bool) -> str:
    """A row that is `kept` stays on the page of the next."""
    return r"\\*" if kept else r"\\"


def _aligned(rows: list[str]) -> str:
    """A short chain is not split between pages, and a long one keeps two lines at each end."""
    body = ""
    for at, row in enumerate(rows[:-1]):
        kept = len(rows) <= 6 or at in (0, len(rows) - 2)
        body += f"{row} {_row_end(kept)}[2pt]\n  "
    return f"\\begin{{align*}}\n  {body}{rows[-1]}\n\\end{{align*}}"


def _run(*boxes: Box) -> Box:
    return group([item for box in boxes for item in items_of(box)])


def _cell_width(markdown: str) -> float:
    return sum(map(_span_width, prose.spans(markdown)))


def _span_width(span: prose.Span) -> float:
    if span.kind in ("math", "display"):
        return width(readable(span.content))
    size = text_width(span.content) * (1.15 if span.bold else 1)
    return max(size, 0.53 * len(span.content)) if span.kind == "code" else size


def _halves(table: Table) -> list[Table]:
    """Too many columns for a page make two tables, which both keep the first column."""
    count = len(table.alignments)
    middle = (count + 1) // 2
    tables: list[Table] = []
    for kept in ([*range(middle)], [0, *range(middle, count)]):
        header, *rows = ([row[column] for column in kept] for row in table.grid)
        sides = "".join(table.alignments[column] for column in kept)
        tables.append(Table(header, rows, sides, "" if tables else table.caption))
    return tables
