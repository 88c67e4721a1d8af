"""A formula as the MathML Core that browsers set by themselves."""

import unicodedata
from html import escape

from derive.markup.formula.boxes import (
    EMPTY,
    FRACTIONS,
    MATRICES,
    OPERATORS,
    Box,
    is_operand,
    items_of,
    nucleus,
)
from derive.markup.formula.breaking import is_tall
from derive.markup.symbols import BLACKBOARD

_GLYPHS = {"-": "−", "*": "∗", "'": "′", "·": "⋅"}
_ALPHABETS = {
    "mathbf": "BOLD", "boldsymbol": "BOLD ITALIC", "mathsf": "SANS-SERIF",
    "mathtt": "MONOSPACE", "mathcal": "BOLD SCRIPT", "mathfrak": "BOLD FRAKTUR",
    "mathbb": "DOUBLE-STRUCK",
}  # fmt: skip
_ACCENTS = {"hat": "^", "bar": "¯", "tilde": "˜", "dot": "˙", "ddot": "¨", "check": "ˇ", "vec": "→"}
_BORDERS = {
    "overline": "border-top:.05em solid;padding-top:.1em",
    "underline": "border-bottom:.05em solid;padding-bottom:.1em",
    "boxed": "border:.05em solid;padding:.2em",
}
_THIN = '<mspace width=".17em"/>'


def mathml(box: Box, display: bool = False, continues: bool = False) -> str:
    """A formula that `continues` another spaces its first sign as one between two things."""
    style = ' displaystyle="true"' if display else ""
    return f"<math{style}>{_row(box, '', continues)}</math>"


def _row(box: Box, font: str, continues: bool = False) -> str:
    elements = ["<mrow></mrow>"] if continues else []
    before = None
    for item in items_of(box):
        named = [side for side in (before, item) if side and nucleus(side).kind == "function"]
        bracketed = nucleus(item).kind == "fence" and not (before and is_tall(item))
        if before and named and not bracketed and {before.kind, item.kind}.isdisjoint(OPERATORS):
            elements.append(_THIN)
        if item.kind == "binary" and not (is_operand(before) if before else continues):
            elements.append(_operator(item, ' lspace="0" rspace="0"'))
        else:
            elements.append(_element(item, font))
        before = item
    return elements[0] if len(elements) == 1 else f"<mrow>{''.join(elements)}</mrow>"


def _operator(box: Box, attributes: str = "") -> str:
    return f"<mo{attributes}>{escape(_GLYPHS.get(box.text, box.text))}</mo>"


def _mark(box: Box, stretchy: bool) -> str:
    size = ' minsize="2.4em"' if "bigg" in box.tex.lower() else ""
    stretch = "true" if stretchy or size else "false"
    return _operator(box, f' stretchy="{stretch}" symmetric="true" lspace="0" rspace="0"{size}')


def _element(box: Box, font: str) -> str:
    match box.kind:
        case "group":
            return _row(box, font)
        case "letter" | "number" if font in _ALPHABETS:
            return f"<mi>{''.join(_styled(character, font) for character in box.text)}</mi>"
        case "letter" if font != "mathrm":
            return f"<mi>{box.text}</mi>"
        case "letter" | "function":
            return f'<mi mathvariant="normal">{box.text}</mi>'
        case "symbol":
            return _operator(box, ' lspace="0" rspace="0" stretchy="false"')
        case "number":
            return f"<mn>{box.text}</mn>"
        case "words":
            return f"<mtext>{escape(box.text).replace(' ', '&#160;')}</mtext>"
        case "space":
            return f'<mspace width="{0.2 if len(box.text) == 1 else len(box.text) / 2}em"/>'
        case "open" | "close":
            return _mark(box, stretchy=False)
        case "big" if box.text.isascii():
            return _operator(box, ' movablelimits="true" lspace="0" rspace=".17em"')
        case "relation" if box.text in "⟹⟸⟺":
            return _operator(box, ' stretchy="false" lspace=".6em" rspace=".6em"')
        case "fence":
            opening, inner, closing = box.parts
            start, end = (_mark(mark, is_tall(inner)) for mark in (opening, closing))
            return f"<mrow>{start}{_row(inner, font)}{end}</mrow>"
        case "script":
            return _script(box, font)
        case "command":
            return _command(box, font)
        case "grid":
            return _grid(box, font)
    return _operator(box, ' stretchy="false"')


def _styled(character: str, font: str) -> str:
    if font == "mathbb" and character in BLACKBOARD:
        return BLACKBOARD[character]
    name = unicodedata.name(character).split(" ", 1)[1].replace("LETTER ", "")
    try:
        kind = f"DIGIT {name}" if character.isdigit() else name
        return unicodedata.lookup(f"MATHEMATICAL {_ALPHABETS[font]} {kind}")
    except KeyError:
        return character


def _script(box: Box, font: str) -> str:
    base, below, above = box.parts
    stacked = (base.kind == "big" and base.text not in "∫∬∮") or base.text.endswith("brace")
    names = ("under", "over") if stacked else ("sub", "sup")
    given = [
        (name, part) for name, part in zip(names, (below, above), strict=True) if part != EMPTY
    ]
    if not given:
        return _element(base, font)
    tag = "m" + "".join(name for name, _ in given)
    return f"<{tag}>{_element(base, font)}{''.join(_row(p, font) for _, p in given)}</{tag}>"


def _command(box: Box, font: str) -> str:
    name = box.text
    if name.startswith("math") or name == "boldsymbol":
        return _row(box.parts[0], name)
    first, last = _row(box.parts[0], font), ""
    if len(box.parts) > 1:
        last = _row(box.parts[1], font)
    if name in FRACTIONS:
        return f"<mfrac>{first}{last}</mfrac>"
    if name == "sqrt":
        return (
            f"<msqrt>{first}</msqrt>" if box.parts[1] == EMPTY else f"<mroot>{first}{last}</mroot>"
        )
    if name == "binom":
        return f'<mrow><mo>(</mo><mfrac linethickness="0">{first}{last}</mfrac><mo>)</mo></mrow>'
    if name in _BORDERS:
        return f'<mrow style="{_BORDERS[name]}">{first}</mrow>'
    if name in _ACCENTS:
        return f'<mover accent="true">{first}<mo stretchy="false">{_ACCENTS[name]}</mo></mover>'
    tag = "munder" if name.startswith("under") else "mover"
    if name.endswith("brace"):
        return f"<{tag}>{first}<mo>{'⏟' if tag == 'munder' else '⏞'}</mo></{tag}>"
    return f"<{tag}>{last}{first}</{tag}>"


def _grid(box: Box, font: str) -> str:
    def cell(column: int, content: Box) -> str:
        sides = {"aligned": "l" if column % 2 else "r", "cases": "l"}
        side = box.tex[column : column + 1] or sides.get(box.text, "c")
        continues = box.text == "aligned" and side == "l"
        return f'<mtd class="{side}">{_row(content, font, continues)}</mtd>'

    rows = "".join(
        f"<mtr>{''.join(cell(*placed) for placed in enumerate(row.parts))}</mtr>"
        for row in box.parts
    )
    marks = "{" if box.text == "cases" else MATRICES.get(box.text, "")
    start, end = (f"<mo>{mark}</mo>" if mark else "" for mark in (marks[:1], marks[1:]))
    return f'<mrow>{start}<mtable class="{box.text}">{rows}</mtable>{end}</mrow>'
