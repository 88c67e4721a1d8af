"""A formula on one line of a terminal, with the brackets that its layout implied."""

import re
import unicodedata
from collections.abc import Sequence

from derive.errors import printable
from derive.markup.formula.boxes import (
    EMPTY,
    FONTS,
    FRACTIONS,
    MATRICES,
    OPERATORS,
    Box,
    is_operand,
    items_of,
    nucleus,
    readable,
    separates,
)
from derive.markup.symbols import (
    ACCENTS,
    BLACKBOARD,
    SCRIPT_RUN,
    SUBSCRIPTS,
    SUPERSCRIPTS,
    to_ascii,
)

_PRIMES = ("'", "′")


def math_to_text(latex: str, unicode: bool = True) -> str:
    """Only an `aligned` formula takes more than one line."""
    text = printable(_Printer(unicode).box(readable(latex))).strip()
    return text if unicode else to_ascii(text)


def _flattened(items: Sequence[Box]) -> list[Box]:
    """A terminal has one font and no invisible groups."""
    flat = []
    for item in items:
        styled = item.kind == "command" and item.text in (*FONTS, "mathrm", "underline")
        if item.kind == "group" or (styled and item.text != "mathbb"):
            flat += _flattened(item.parts)
        else:
            flat.append(item)
    return flat


def _is_fraction(box: Box) -> bool:
    return box.kind == "command" and box.text in FRACTIONS


def _differential(box: Box) -> list[Box] | None:
    """What follows the d of `dx` or `∂²L`."""
    items = [item for item in _flattened([box]) if item.kind != "space"]
    marked = items and _flattened([nucleus(items[0])])[:1]
    plain = all(nucleus(item).kind not in OPERATORS for item in items)
    return items[1:] if marked and marked[0].text in ("d", "∂") and plain else None


def _is_derivative(box: Box) -> bool:
    return (
        _is_fraction(box)
        and None not in map(_differential, box.parts)
        and bool(_differential(box.parts[1]))
    )


def _is_unit(box: Box, powers: bool = True) -> bool:
    """Whether it reads as one thing beside a slash or beneath an exponent."""
    items = _flattened([box])
    if len(items) == 2 and nucleus(items[1]).kind == "fence":
        name = nucleus(items[0])
        applied = name.kind in ("function", "big", "words") or name.text == "σ"
        return applied and items[1].kind == "fence" and items[1].parts[0].text == "("
    if len(items) != 1:
        return False
    item = items[0]
    if item.kind == "script":
        return powers or item.parts[2] == EMPTY
    if item.kind == "fence":
        return bool(item.parts[0].text and item.parts[2].text) or _is_unit(item.parts[1], powers)
    return not _is_fraction(item) and " " not in item.text.strip()


def _is_product(box: Box) -> bool:
    """Whether it is letters and brackets side by side, which a slash divides as a whole."""
    kinds = [nucleus(item).kind for item in _flattened([box])]
    return bool(kinds) and {*kinds[1:]} <= {"letter", "fence"} and kinds[0] in ("letter", "number")


class _Printer:
    def __init__(self, unicode: bool) -> None:
        self.unicode = unicode
        # The entries of a gradient repeat the same brackets.
        self.fences: dict[Box, str] = {}

    def box(self, box: Box) -> str:
        match box.kind:
            case "group":
                return self.sequence(_flattened(box.parts))
            case "fence":
                if box not in self.fences:
                    self.fences[box] = "".join(map(self.box, box.parts))
                return self.fences[box]
            case "script":
                return self.script(*box.parts)
            case "command":
                return self.command(box)
            case "grid":
                return self.grid(box)
        return box.text if self.unicode or box.kind == "words" else box.ascii

    def unit(self, box: Box, powers: bool = True) -> str:
        text = self.box(box).strip()
        return text if _is_unit(box, powers) else f"({text})"

    def sequence(self, items: list[Box]) -> str:
        solid = [position for position, item in enumerate(items) if item.kind != "space"]
        pieces: list[str] = []
        previous = ""
        for rank, position in enumerate(solid):
            item = items[position]
            before = items[solid[rank - 1]] if rank else None
            after = items[solid[rank + 1]] if rank + 1 < len(solid) else None
            text = self.box(item)
            if _is_fraction(item) and _needs_brackets(item, before, after):
                text = f"({text})"
            elif re.fullmatch(r"√\w+", text) and after and not separates(after):
                text = f"√({text[1:]})"
            if before:
                typed = "".join(space.text for space in items[solid[rank - 1] + 1 : position])
                sign = before.kind == "binary" and (rank < 2 or not _ends(items[solid[rank - 2]]))
                gap = typed or ("" if sign else self.gap(before, previous, item, text))
                padded = previous.endswith(" ") or text.startswith(" ")
                pieces.append(gap[1:] if padded else gap)
            pieces.append(text)
            previous = text
        return "".join(pieces)

    def gap(self, before: Box, left: str, item: Box, right: str) -> str:
        first, second = nucleus(before), nucleus(item)
        if second.kind in ("punctuation", "close") or first.kind == "open" or not left or not right:
            return ""
        if first.text in (":", "<", ">") and second.text == "=":
            return ""
        if first.kind in OPERATORS or second.kind in OPERATORS:
            return " "
        if second.text in ("/", "!", ".", "%", "°", *_PRIMES) or first.text in ("/", "."):
            return ""
        caret = before.kind == "script" and not re.match(f"{SCRIPT_RUN}|['′°]", left[-1])
        if second.kind == "fence" and not right[0].isalpha():
            power = caret and (before.parts[2] != EMPTY or first.kind == "big")
            return " " if power or _is_derivative(before) or left.endswith("]") else ""
        named = ("function", "big", "words")
        if first.kind in named or second.kind in named or caret or _is_derivative(before):
            return " "
        if right[0].isdigit() or _is_fraction(before) or _is_fraction(item):
            return " "
        wordy = re.search(r"[A-Za-z_]{2}$", left) or re.match(r"[A-Za-z][A-Za-z_]", right)
        return " " if wordy else ""

    def script(self, base: Box, below: Box, above: Box) -> str:
        low, high = (self.box(part).strip() for part in (below, above))
        if base.kind == "big":
            span = f"{low}..{high}" if low and high else low or f"..{high}"
            return f"{self.box(base)}[{span}]"
        if base.kind == "command" and base.text in ("underbrace", "overbrace"):
            return f"{self.box(base)}[{low}{high}]"
        # Braces round a base do not show in print, so they get no brackets here either.
        rooted = base.kind == "command" and base.text == "sqrt" and self.unicode
        text = f"({self.box(base)})" if _is_fraction(base) or rooted else self.box(base)
        if base.kind == "script" and base.parts[2] != EMPTY and high:
            text = f"({text})"
        if above.text == "∘":
            return text + self.small(low, "_", below) + "°"
        return text + self.small(low, "_", below) + self.small(high, "^", above)

    def small(self, text: str, mark: str, box: Box) -> str:
        table = SUBSCRIPTS if mark == "_" else SUPERSCRIPTS
        tight = text.replace(" ", "")
        if not tight.strip("'′"):
            return tight
        # The comma of a matrix's entry is low already.
        letters = re.sub(r"(?<=\w),(?=\w)", "", tight) if mark == "_" else tight
        if self.unicode and all(character in table for character in letters):
            return "".join(table.get(character, ",") for character in tight)
        items = _flattened([box])
        single = len(items) == 1 and items[0].kind != "script" and _is_unit(box)
        label = mark == "_" and text.isalnum()
        bracketed = items[0].kind != "fence" or text.startswith("(")
        return mark + (text if (single and bracketed) or label else f"({text})")

    def command(self, box: Box) -> str:
        name, first, last = box.text, box.parts[0], box.parts[-1]
        if _is_derivative(box):
            return "/".join(re.sub(r"^([d∂]) ", r"\1", self.box(part)) for part in box.parts)
        if name in FRACTIONS:
            top = self.box(first).strip() if _is_product(first) else self.unit(first)
            return f"{top}/{self.unit(last)}"
        inner = self.box(first).strip()
        if name == "sqrt":
            if last != EMPTY:
                return f"root({inner}, {self.box(last)})"
            if not self.unicode:
                return f"sqrt({inner})"
            return f"√{inner}" if first.kind in ("number", "letter") else f"√({inner})"
        if name == "binom":
            return f"binomial({inner}, {self.box(last)})"
        if name in ("overset", "underset"):
            return f"{self.box(last)}[{inner}]"
        if name in ACCENTS or name == "overline":
            accent = name if name in ACCENTS else "bar"
            if len(inner) == 1 and self.unicode:
                return unicodedata.normalize("NFC", inner + ACCENTS[accent])
            return (
                f"{inner}_{accent}" if inner.isalpha() and _is_unit(first) else f"{name}({inner})"
            )
        if name == "mathbb":
            return BLACKBOARD.get(inner, inner) if self.unicode else inner
        return f"({inner})" if name.endswith("brace") and not _is_unit(first) else inner

    def grid(self, box: Box) -> str:
        rows = [[self.box(cell).strip() for cell in row.parts] for row in box.parts]
        if box.text == "aligned":
            width = max(len(row[0]) for row in rows)
            return "\n".join(" ".join([row[0].rjust(width), *row[1:]]).rstrip() for row in rows)
        worded = any(item.kind == "words" for row in box.parts for item in items_of(row.parts[-1]))
        if box.text == "cases" or (box.text == "array" and worded):
            cases = "; ".join(map(_case, rows))
            return f"{{{cases}}}" if box.text == "cases" else cases
        if all(len(row) == 1 for row in rows) and box.text in ("pmatrix", "bmatrix"):
            return f"({', '.join(row[0] for row in rows)})"
        matrix = ", ".join(f"[{', '.join(row)}]" for row in rows)
        bars = MATRICES[box.text][:1]
        return {"|": "det[{}]", "‖": "‖[{}]‖"}.get(bars, "[{}]" if bars else "{}").format(matrix)


def _case(cells: list[str]) -> str:
    value, condition = cells[0].rstrip(","), " ".join(cells[1:])
    worded = not condition or re.match(r"(if|for|when|where|otherwise|else)\b", condition, re.I)
    return f"{value} {condition}".strip() if worded else f"{value} if {condition}"


def _ends(box: Box) -> bool:
    """Whether a sign after this box stands between two things."""
    return is_operand(box) and not (box.kind == "words" and box.text.endswith(" "))


def _needs_brackets(fraction: Box, before: Box | None, after: Box | None) -> bool:
    if _is_derivative(fraction):
        return before is not None and before.text in ("/", "÷")
    return not all(separates(side) for side in (before, after) if side)
