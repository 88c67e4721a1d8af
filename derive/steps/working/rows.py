"""Plain lines or a LaTeX display, cut into the rows that a reader sees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from derive.errors import InputError
from derive.notation.errors import MAX_CHARACTERS, excerpt
from derive.steps.step import Link
from derive.steps.working.margins import (
    ABOUT,
    OPERATOR,
    SIGN,
    SO,
    SPACING,
    bracketed_conclusion,
    has_open_bracket,
    has_open_environment,
    has_words,
    is_unfinished,
    plain_remark,
    unnumbered,
    without_lead_in,
    without_remark,
)

MAX_ROWS = 2_000
_TOO_LONG = f"This is longer than {MAX_CHARACTERS:,} characters. Shorten it."

_DISPLAYS = (
    r"(?:(?:fl)?align(?:ed)?(?:at)?|eqnarray|equation|gather(?:ed)?|multline|split|displaymath)\*?"
)
_OPENING = rf"\\begin\{{{_DISPLAYS}\}}(?:\{{\d\}})?|\\\["
_CLOSING = rf"\\end\{{{_DISPLAYS}\}}|\\\]"
_CUTS = re.compile(
    rf"(?P<row>\\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{{2}}\])?)|(?P<opening>{_OPENING})"
    rf"|(?P<closing>{_CLOSING})|(?P<dollars>\$\$)|(?P<inner>\\begin\b)|(?P<outer>\\end\b)|\n"
)
_FRAME = re.compile(
    r"\A(?s:.*?)\\begin\{document\}|\\end\{document\}(?s:.*)"
    r"|\A---\n(?s:.*?)\n---$|^ *(?:```|~~~).*|^[ \t]*[-=_]{3,}[ \t]*$"
    r"|\\(?:nonumber|notag|maketitle|noindent|MoveEqLeft)\b"
    r"|\\(?:qed(?:here)?|checkmark|(?:black)?square)\b|[✓✔∎□]|\bQ\.?E\.?D\b\.?"
    r"|\\(?:label|(?:short)?intertext|(?:sub)*section\*?|[hv]?phantom)\{(?:[^{}]|\{[^{}]*\})*\}",
    re.MULTILINE,
)
# Outside LaTeX, `7 % 2` and `7 // 2` are arithmetic.
_COMMENT = r"#|^\s*(?:%|//)|\s(?:%|//)\s*(?=[A-Za-z]{2})"
# A wide gap means no more than a narrow one, and would slow every pattern that follows.
_GAP = re.compile(rf"(?:[^\S\n]|&|(?<!\\){SPACING}){{6,}}")
_IFF = r"<==?>|<->|[⇔⟺↔]|\\iff\b|\\(?:Longl|longl|L|l)eftrightarrow\b|\biff\b"
_IMPLIES = (
    r"==?>|[⇒⟹∴]|\\(?:implies|therefore|Rightarrow|[lL]ongrightarrow)(?![a-zA-Z])"
    rf"|\\text\{{[\s,]*{SO}[\s,]*\}}|(?<![\w\\{{])\b{SO}(?!\w),?"
)
_SINGLE = r"--?>|→|\\(?:rightarrow|to)(?![a-zA-Z])"
_ARROWS = re.compile(rf"(?P<iff>{_IFF})|{_IMPLIES}|(?P<single>{_SINGLE})")
_BLANK = rf"(?:[\s&$]|{SPACING}|\{{\}}|\\[()])"
_STARTS_WITH_SIGN = re.compile(rf"{_BLANK}*+({SIGN})")
_DANGLING = re.compile(rf"({_IFF}|{_IMPLIES}|{SIGN}){_BLANK}*+$")
_HEADING = re.compile(r"\s*(?:\\text\{)?(?P<words>[A-Za-z][A-Za-z\d ]*):(?!=)\s*\}?")
_VERBS = "solve|simplify|expand|factori[sz]e|factor|given|start with|let|define|assume|suppose|set"
_INSTRUCTION = re.compile(rf"\s*(?:\\text\{{\s*)?(?P<verb>{_VERBS})(?: that)?\s+\}}?", re.I)
_ROLES = {"let": "let", "define": "let", "assume": "assume", "suppose": "set", "set": "set"}
_NO_SOLUTION = re.compile(
    r"(?:\\text\{\s*)?(?:no (?:real )?solutions?|contradiction)[.!\s}]*", re.I
)


@dataclass(frozen=True)
class Row:
    """`line` is the file's. A row that carries on a calculation has its leading `sign`.

    `role` is the `let`, `assume` or `set` that it opens with, and `rounded` what follows a ≈.
    """

    line: int
    text: str
    arrow: Link = ""
    sign: str = ""
    remark: str = ""
    role: str = ""
    rounded: str = ""


class RowError(InputError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class _Fragment:
    line: int
    text: str
    remark: str
    # Whether only a line break, which LaTeX ignores, parts it from the fragment before.
    soft: bool
    outside: bool


def read_rows(text: str) -> tuple[list[Row], list[int]]:
    """The rows of mathematics, and the lines that were passed over as prose."""
    latex = bool(re.search(rf"\\\\|&\s{{0,9}}(?:{SIGN}|\\)|{_OPENING}", text))
    rows: list[Row] = []
    prose: list[int] = []
    for fragment in _without_bullets(list(_fragments(text, latex))):
        if _is_prose(fragment.text, fragment.outside, first=not rows):
            prose.append(fragment.line)
            continue
        row = _row(fragment, position=len(rows) + 1)
        if rows and (dangling := _DANGLING.search(rows[-1].text[-80:])):
            # A sign at the end of a row belongs to the next, which may repeat it.
            above = rows.pop()
            if _is_filled(kept := above.text.removesuffix(dangling[0])):
                rows.append(replace(above, text=kept))
            if not _STARTS_WITH_SIGN.match(row.text) and not _ARROWS.match(row.text.lstrip("& ")):
                row = replace(row, text=f"{dangling[1]} {row.text}")
        if rows and _continues(rows[-1].text, row.text, latex and fragment.soft):
            row = _joined(rows.pop(), row)
        rows.append(row)
        if len(rows) > MAX_ROWS or len(row.text) > MAX_CHARACTERS:
            limit = f"{MAX_ROWS:,} rows of {MAX_CHARACTERS:,} characters"
            raise RowError(row.line, f"Working is limited to {limit}. Split it up.")
    return [each for row in rows for each in _at_arrows(row, latex)], prose


def _row(fragment: _Fragment, position: int) -> Row:
    text = unnumbered(fragment.text, position)
    if conclusion := bracketed_conclusion(text):
        raise RowError(
            fragment.line,
            "What stands in brackets after a line is a reason, and is not checked. "
            f'Put "{excerpt(conclusion)}" on a line of its own, or leave it out.',
        )
    body, remark = without_remark(_without_heading(text))
    return Row(fragment.line, body, remark=remark or fragment.remark, role=_role(text))


def _without_comments(text: str, latex: bool) -> tuple[str, list[str]]:
    """The text, and the comment that each of its lines had."""
    mark = re.compile(rf"{_COMMENT}|(?<!\\)%" if latex else _COMMENT)
    lines, comments = [], []
    for number, line in enumerate(text.split("\n"), 1):
        kept, *comment = mark.split(line, maxsplit=1)
        if len(kept) > 10 * MAX_CHARACTERS:
            raise RowError(number, _TOO_LONG)
        lines.append(kept)
        comments.append("".join(comment).strip())
    return "\n".join(lines) + "\n", comments


def _fragments(text: str, latex: bool) -> Iterator[_Fragment]:
    text = _FRAME.sub(lambda frame: "\n" * frame[0].count("\n"), text)
    text = _GAP.sub(lambda gap: "&" * min(gap[0].count("&"), 2) + "  ", text)
    text, comments = _without_comments(text, latex)
    has_display = bool(re.search(rf"(?<!\\)(?:{_OPENING})|\$\$", text))
    start = inner = displays = 0
    line, soft = 1, False
    for cut in _CUTS.finditer(text):
        inner = max(0, inner + {"inner": 1, "outer": -1}.get(cut.lastgroup or "", 0))
        if (inner and cut.end() < len(text)) or cut.lastgroup == "outer":
            continue
        body = text[start : cut.start()]
        if len(body) > MAX_CHARACTERS:
            raise RowError(line, _TOO_LONG)
        if _is_filled(body):
            yield _Fragment(line, body, comments[line - 1], soft, has_display and not displays)
            soft = True
        line += body.count("\n") + (cut[0] == "\n")
        start, soft = cut.end(), soft and cut[0] == "\n"
        change = {"opening": 1, "closing": -1, "dollars": -1 if displays else 1}
        displays = max(0, displays + change.get(cut.lastgroup or "", 0))


def _without_bullets(fragments: list[_Fragment]) -> list[_Fragment]:
    """A hyphen and a space before every row may be a list, or a minus sign each time."""
    rows = [each for each in fragments if not _is_prose(each.text, each.outside, first=True)]
    if not rows[1:] or not all(re.match(r"\s*- ", each.text) for each in rows):
        return fragments
    if not any(re.match(rf"\s*- +(?:{SIGN}|{_IFF}|{_IMPLIES}|[-$`])", each.text) for each in rows):
        raise RowError(
            rows[0].line,
            'Every line starts with "- ", which could be a bullet or a minus sign. '
            "Remove the bullets, or the spaces after the minus signs.",
        )
    return [replace(each, text=re.sub(r"^\s*- ", "", each.text)) for each in fragments]


def _is_prose(text: str, outside: bool, first: bool) -> bool:
    """A title, a sentence that introduces a row, or text between displays."""
    if not has_words(text) or _NO_SOLUTION.search(text):
        return False
    if re.search(SIGN, re.sub(r"\$[^$]*\$", "", text) if outside else text):
        return False
    if outside or re.search(r":[\s}&]*$", text):
        return True
    bare = _without_heading(unnumbered(text, 1))
    return first and not re.search(r"[+*^]|\\frac|\w\(|\s[-/]\s*\d|\w/\w", bare)


def _role(text: str) -> str:
    """`Let u = 1` has one, and `Let us divide: x = 1` has none."""
    found = _INSTRUCTION.match(text)
    if not found or re.match(r"[A-Za-z]{2,},?\s+[^\s=<>:]|.*:(?!=)", text[found.end() :]):
        return ""
    return _ROLES.get(found["verb"].lower(), "")


def _without_heading(text: str) -> str:
    heading = _HEADING.match(text)
    found = heading if heading and has_words(heading["words"]) else _INSTRUCTION.match(text)
    return text[found.end() :] if found else without_lead_in(text)


def _continues(above: str, text: str, soft: bool) -> bool:
    """Whether a row was broken to fit the page."""
    if has_open_bracket(above) or is_unfinished(above):
        return True
    if soft and not re.search(SIGN, above) and re.match(rf"\s*&\s*{SIGN}", text):
        return True
    if re.search(SIGN, text):
        return False
    # At the left margin of plain lines, a plus or a minus is the sign of a new expression.
    set_in = re.match(rf"\s*&{_BLANK}*{OPERATOR}", text) and re.search(SIGN, above)
    wrapped = re.match(rf"{_BLANK}*{OPERATOR}" if soft else r"\s+\+|\s*[*/·×]", text)
    return bool(set_in or wrapped)


def _joined(above: Row, row: Row) -> Row:
    line = row.line if _STARTS_WITH_SIGN.match(row.text) else above.line
    remark = f"{above.remark} {row.remark}".strip()
    return replace(above, line=line, text=f"{above.text} {row.text}", remark=remark)


def _is_filled(text: str) -> bool:
    return not re.fullmatch(rf"(?:{_BLANK}|[.,;])*+", text)


def _at_arrows(row: Row, latex: bool) -> Iterator[Row]:
    """One row for each statement in a row such as `a => b => c`."""
    start = 0
    arrow: Link = ""
    for found in _ARROWS.finditer(row.text):
        before = row.text[start : found.start()]
        blank = not _is_filled(before)
        in_limit = found["single"] and re.search(r"lim[^})]*$", before)
        if in_limit or not (blank or re.search(SIGN, before) or found[0] != "=>"):
            continue
        # The words in `Squaring gives x = 4` are a reason, and no row.
        reason = found[0][0].isalpha() and not re.search(SIGN, before)
        if not blank and not (reason and re.match(r"\s*[A-Za-z]{2}", before)):
            yield _finished(replace(row, text=before, arrow=arrow, remark=""), latex)
        start, arrow = found.end(), "<=>" if found["iff"] else "=>"
        row = replace(row, role="")
    yield _finished(replace(row, text=row.text[start:], arrow=arrow), latex)


def _finished(row: Row, latex: bool) -> Row:
    text, remark = _without_columns(row.text) if latex else (row.text, "")
    text, *rounded = map(_trimmed, re.split(ABOUT, without_lead_in(text), maxsplit=1))
    row = replace(row, remark=row.remark or remark, rounded="".join(rounded))
    if sign := _STARTS_WITH_SIGN.match(text):
        return replace(row, text=text[sign.end() :].strip(), sign=sign[1])
    return replace(row, text="false" if _NO_SOLUTION.fullmatch(text) else text)


def _trimmed(text: str) -> str:
    return re.sub(rf"(?:\s|{SPACING}|(?<!\\right)[.,;])+$", "", text).strip()


def _without_columns(text: str) -> tuple[str, str]:
    """Drop the alignment marks. A further column is another equation, or else a remark."""
    kept = ""
    cells = re.split(r"&+", text.replace("{}", " "))
    for place, cell in enumerate(cells):
        rest = "&".join(cells[place:])
        if has_open_environment(kept):
            kept += "&" + cell
        elif (
            not re.search(SIGN, kept)
            or is_unfinished(kept)
            or re.match(rf"{_BLANK}*(?:{SIGN}|{OPERATOR}|$|\\text\{{\s*(?:and|or)\b)", rest)
            or re.search(r"\b(?:and|or)\W*$", kept)
        ):
            kept += " " + cell
        elif re.search(SIGN, rest) and not re.match(r"\s*(?:[(\[]|\\left|\\text)", rest):
            kept += ", " + cell
        else:
            return kept, plain_remark(rest)
    return kept, ""
