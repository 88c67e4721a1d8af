"""Formulas and plain text as TeX that is safe to run and needs only amsmath and amssymb."""

import re
import unicodedata
from collections.abc import Sequence

from derive.markup.formula.boxes import (
    EMPTY,
    MATRICES,
    OPERATORS,
    Box,
    is_operand,
    items_of,
    nucleus,
)
from derive.markup.symbols import CHARACTERS, SCRIPT_RUN, script_run

# These use only the fonts that every TeX has as outlines.
_SPECIALS = {
    **{character: "\\" + character for character in "#%&"},
    "[": "{[}", "]": "{]}", "`": r"\`{}", "^": r"\^{}", "~": r"\ensuremath{\sim}",
    "$": r"\textup{\char36}", "_": r"\_", '"': "''", "{": r"\ensuremath{\{}",
    "}": r"\ensuremath{\}}", "\\": r"\ensuremath{\backslash}",
    **{character: rf"\ensuremath{{{character}}}" for character in "<>|"},
    "‘": "`", "’": "'", "“": "``", "”": "''", "„": ",,", "«": "``", "»": "''", "–": "--",
    "—": "---", "‐": "-", "‑": "-", "…": r"\ldots{}", "¿": "?`", "¡": "!`", "€": "EUR",
    "£": r"\textit{\char36}", "§": r"\ensuremath{\mathsection}",
    "ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}",
    "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}", "đ": "d", "Đ": "D",
}  # fmt: skip
_TEXT_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328",
        "`'^~=u.\"rHvdccc",
        strict=True,
    )
)
_UNUSUAL = re.compile(
    rf"(?P<script>{SCRIPT_RUN})|(?P<word>[^\0-~][\u0300-\u036f]*|[a-zA-Z][\u0300-\u036f]+)"
    r"|[][#%&`^~$_\"{}\\<>|]|-(?=-)|(?<![\w-])-(?=\d)"
)


def escaped(plain: str, typewriter: bool = False) -> str:
    """A character that TeX's own fonts lack is named by its code point."""

    def character(match: re.Match[str]) -> str:
        found = match[0]
        if match["script"]:
            mark, script = script_run(found)
            return rf"\ensuremath{{{{}}{mark}{{{script}}}}}"
        if typewriter and found.isascii():
            return rf"\char{ord(found)}{{}}"
        if found == "-":
            return "-{}" if plain[match.end()] == "-" else r"\ensuremath{-}"
        if found == '"' and not plain[: match.start()][-1:].strip(" (["):
            return "``" if plain[match.end() : match.end() + 1].strip(" .,;:") else "''"
        return _character(found)

    return _UNUSUAL.sub(character, plain)


def _character(found: str) -> str:
    if found in _SPECIALS:
        return _SPECIALS[found]
    if found in CHARACTERS:
        return rf"\ensuremath{{{CHARACTERS[found].tex}}}"
    plain = unicodedata.normalize("NFKD", found)
    base, marks = plain[0], plain[1:]
    if marks and base.isalpha() and all(mark in _TEXT_ACCENTS for mark in marks):
        text = r"\i" if base == "i" else escaped(base)
        for mark in marks:
            text = rf"\{_TEXT_ACCENTS[mark]}{{{text}}}"
        if base.isascii() or base in CHARACTERS:
            return text
    if "⁄" in plain:
        return r"\ensuremath{{\frac{{{}}}{{{}}}}}".format(*plain.split("⁄"))
    if plain != found and len(plain) == 1:
        return escaped(plain)
    return "".join(f"{{[}}U+{ord(c):04X}{{]}}" for c in found)


def joined(pieces: list[str]) -> str:
    return " ".join(filter(None, pieces))


def row_start(row: str) -> str:
    """A row that opens with [ or * would be taken as an option of the line break before it."""
    return "{}" + row if row.startswith(("[", "*")) else row


def tex(box: Box) -> str:
    match box.kind:
        case "group":
            return _spaced(box.parts)
        case "words":
            return rf"\text{{{escaped(box.text)}}}"
        case "fence":
            opening, inner, closing = box.parts
            if not box.tex:
                return f"{_command_ended(opening.tex)}{tex(inner)}{closing.tex}"
            start = _command_ended(r"\left" + (opening.tex or "."))
            return rf"{start}{tex(inner)}\right{closing.tex or '.'}"
        case "script":
            base, below, above = box.parts
            primed = base.text == "'" or base.kind == "space"
            text = f"{{{tex(base)}}}" if primed or base.kind in ("group", "script") else tex(base)
            scripts = (("_", below), ("^", above))
            return text + "".join(f"{mark}{{{tex(s)}}}" for mark, s in scripts if s != EMPTY)
        case "command":
            return _command(box)
        case "grid":
            return _grid(box)
    return "{,}" if box.text == "," and box.kind == "symbol" else box.tex


def _spaced(items: Sequence[Box]) -> str:
    """As a person would type it: no space after a sign, or before a comma or an argument."""
    text = ""
    for earlier, before, item in zip([None, None, *items], [None, *items], items, strict=False):
        sign = before and before.text == "-" and not (earlier and is_operand(earlier))
        applied = before and item.kind == "fence" and nucleus(before).kind not in OPERATORS
        slash = before and "/" in (before.tex, item.tex)
        tight = sign or slash or (applied and not item.tex) or item.kind == "punctuation"
        if item.tex == "'":
            # TeX reads a prime as an exponent, and will not have two exponents apart.
            text += "{}'" if text.endswith("}") else "'"
        elif tight or not text:
            text += _item(item)
        else:
            text += " " + _item(item)
    return text


def _item(box: Box) -> str:
    return f"{{{tex(box)}}}" if box.kind == "group" else tex(box)


def _command_ended(source: str) -> str:
    return f"{source} " if source[-1:].isalpha() else source


def _command(box: Box) -> str:
    name, parts = box.text, box.parts
    if name == "sqrt":
        index = f"[{{{tex(parts[1])}}}]" if parts[1] != EMPTY else ""
        return rf"\sqrt{index}{{{tex(parts[0])}}}"
    # \mathbf leaves small Greek letters as they are.
    if name == "mathbf" and not all(item.text.isascii() for item in items_of(parts[0])):
        name = "boldsymbol"
    if name in ("hat", "tilde") and len(items_of(parts[0])) > 1:
        name = "wide" + name
    return "\\" + name + "".join(f"{{{tex(part)}}}" for part in parts)


def _grid(box: Box) -> str:
    width = max(len(row.parts) for row in box.parts)
    rows = (" & ".join(map(tex, row.parts)) for row in box.parts)
    body = r" \\ ".join(map(row_start, rows))
    name = box.text
    if name == "array" or (name == "cases" and width > 2) or (name != "aligned" and width > 10):
        columns = box.tex.ljust(width, "l" if name == "cases" else "c")
        array = rf"\begin{{array}}{{{columns}}} {body} \end{{array}}"
        marks = [CHARACTERS[m].tex if m != "." else m for m in MATRICES.get(name, "{.")]
        return rf"\left{marks[0]} {array} \right{marks[1]}" if marks else array
    return rf"\begin{{{name}}} {body} \end{{{name}}}"
