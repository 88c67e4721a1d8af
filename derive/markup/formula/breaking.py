"""Fitting a formula to a line. Widths are estimates for Computer Modern, in ems."""

from collections.abc import Iterator
from typing import NamedTuple

from derive.markup.formula.boxes import (
    EMPTY,
    FRACTIONS,
    OPERATORS,
    Box,
    atom,
    bracketed,
    group,
    is_operand,
    items_of,
    nucleus,
    numeral,
    separates,
)
from derive.markup.symbols import CHARACTERS, COMMANDS

_NARROW, _WIDE = "ijlftr.,;:!'|()[] ", "mwMW"
FORBIDDEN = 50
_FIXED = {"binary": 1.25, "relation": 1.36, "punctuation": 0.46, "symbol": 0.8}


def text_width(plain: str) -> float:
    return sum(map(_character_width, plain))


def _character_width(character: str) -> float:
    if character in _NARROW:
        return 0.37
    if character in _WIDE:
        return 0.95
    if character < "\u0400":
        return 0.78 if character.isupper() else 0.53
    # A character that TeX lacks is printed as its code point, which is long.
    known = character in CHARACTERS or "\u1d00" <= character < "\u2200"
    return 0.9 if known else 4.8


def is_tall(box: Box) -> bool:
    if box.kind in ("grid", "big") or box.text in (*FRACTIONS, "binom"):
        return True
    return any(map(is_tall, box.parts[:1] if box.kind == "script" else box.parts))


def width(box: Box) -> float:
    parts = [width(part) for part in box.parts if box.kind != "grid"]
    match box.kind:
        case "group":
            return sum(parts)
        case "fence":
            if not box.tex:
                return sum(parts)
            return sum(parts) + (0.9 if is_tall(box.parts[1]) else 0.25)
        case "script":
            scripts = 0.76 * max(parts[1:]) + 0.05
            stacked = box.parts[0].kind == "big" and box.parts[0].text not in "∫∬∮"
            return max(parts[0], scripts + 0.3) if stacked else parts[0] + scripts
        case "command":
            if box.text == "sqrt":
                return 1.0 + parts[0] + parts[1] / 2
            extra = {"binom": 1.5, "boxed": 0.8, "mathbf": 0.08, "boldsymbol": 0.1}
            return max(parts) + extra.get(box.text, 0.25 if box.text in FRACTIONS else 0)
        case "grid":
            columns = range(max(len(row.parts) for row in box.parts))
            cells = [[width(cell) for cell in row.parts] for row in box.parts]
            return 1 + sum(1 + max(sum(row[c : c + 1]) for row in cells) for c in columns)
        case "open" | "close":
            size = 0.5 if box.text in "‖{}" else 0.39
            return size + 0.4 if box.tex.lower().startswith(r"\big") else size
        case "function" | "big":
            return max(text_width(box.text), 1.45 if box.kind == "big" else 0) + 0.3
        case "space":
            return 0.28 if len(box.text) == 1 else 0.5 * len(box.text)
        case "binary" if box.text == "·":
            return 0.75
        case "letter":
            return text_width(box.text) + 0.05
    if box.kind in _FIXED:
        return _FIXED[box.kind] + (1 if box.text in "⟹⟸⟺⟶⟵" else 0)
    return text_width(box.text)


class Piece(NamedTuple):
    """A box that is not broken, and how unwelcome a break is before it."""

    box: Box
    cost: float


def pieces(box: Box, limit: float, depth: int = 0) -> Iterator[Piece]:
    """Whatever is wider than `limit` is opened up: a fraction, for one, is set with a slash."""
    items = items_of(box)
    for before, item, after in zip([None, *items], items, [*items[1:], None], strict=False):
        cost = _break_cost(before, item) if before else FORBIDDEN
        alone = all(side is None or separates(side) for side in (before, after))
        inner = _opened(item, limit, depth, alone) if width(item) > limit else None
        first, *rest = inner or [Piece(item, 0)]
        yield Piece(first.box, depth + cost)
        yield from rest


def _break_cost(before: Box, item: Box) -> float:
    if before.kind == "punctuation":
        return 0.5
    if not is_operand(before) or item.kind == "punctuation" or item.text in ("'", "!"):
        return FORBIDDEN
    if item.kind == "relation":
        return 0
    if item.kind in OPERATORS:
        return 0.5 if item.text in "+-±" else 1.5
    # A bracket after a name may be its argument.
    return 6.5 if nucleus(item).kind == "fence" and before.kind != "fence" else 2.5


def _beside_slash(side: Box) -> Box:
    compound = len(items_of(side)) > 1 or side.text in FRACTIONS
    return bracketed(side, stretch=True) if compound else side


def _sized(mark: Box, size: str) -> Box:
    return mark if "big" in mark.tex.lower() else mark._replace(tex=f"\\{size}{mark.tex or '.'}")


def _opened(box: Box, limit: float, depth: int, alone: bool) -> list[Piece]:
    def fenced(inner: Box, marks: tuple[Box, ...] = ()) -> list[Piece]:
        opening, closing = marks or (atom(CHARACTERS["("]), atom(CHARACTERS[")"]))
        size = "bigg" if is_tall(inner) else "big"
        start, end = _sized(opening, size + "l"), _sized(closing, size + "r")
        inside = list(pieces(inner, limit, depth + 2))
        inside[:1] = [piece._replace(cost=2 * FORBIDDEN) for piece in inside[:1]]
        return [Piece(start, depth + FORBIDDEN), *inside, Piece(end, 2 * FORBIDDEN)]

    def raised(run: list[Piece], below: Box, above: Box) -> list[Piece]:
        return [*run[:-1], Piece(Box("script", parts=(run[-1].box, below, above)), run[-1].cost)]

    match box.kind, box.text, box.parts:
        case "group", _, _:
            return list(pieces(box, limit, depth))
        case "fence", _, (opening, inner, closing):
            return fenced(inner, (opening, closing))
        case "script", _, (base, below, above) if width(above) > limit / 2:
            if base.text == "e" and below == EMPTY:
                return [Piece(atom(COMMANDS["exp"]), 0), *fenced(above)]
            caret = Piece(Box("symbol", r"\text{\^{}}", "^", "^"), depth + 3)
            return [
                *pieces(Box("script", parts=(base, below, EMPTY)), limit, depth),
                caret,
                *fenced(above),
            ]
        case "script", _, (base, below, above) if width(base) > limit / 2:
            return raised(_opened(base, limit, depth, False) or [Piece(base, 0)], below, above)
        case "command", "sqrt", (inner, index):
            degree = numeral("2") if index == EMPTY else index
            if len(items_of(degree)) > 1:
                degree = bracketed(degree)
            power = group([numeral("1"), atom(CHARACTERS["/"]), degree])
            return raised(fenced(inner), EMPTY, power)
        case "command", name, (top, bottom) if name in FRACTIONS:
            slash = Box("binary", r"\mathbin{\big/}", "/", "/")
            quotient = group([_beside_slash(top), slash, _beside_slash(bottom)])
            return list(pieces(quotient, limit, depth + 1)) if alone else fenced(quotient)
        case "command", "boxed" | "underline", (inner,):
            return fenced(inner)
        case ("words" | "number" | "function") as kind, text, _:
            size = max(1, int(len(text) * limit / 3 / width(box)))
            chunks = (text[start : start + size] for start in range(0, len(text), size))
            return [
                Piece(Box("number" if kind == "number" else "words", c, c, c), 9) for c in chunks
            ]
    return []


def lines(box: Box, limit: float) -> list[Box]:
    """The formula in lines of at most `limit`. Only a matrix can be left wider."""
    if width(box) <= limit:
        return [box]
    run = list(pieces(box, limit - 1.5))
    broken, start = [], 0
    while True:
        used, end, best = 0.0, start, (float("inf"), start + 1)
        while end < len(run) and (used := used + width(run[end].box)) <= limit:
            end += 1
            if end < len(run) and (cost := run[end].cost + 3 * (1 - used / limit) ** 2) <= best[0]:
                best = (cost, end)
        stop = len(run) if end == len(run) else best[1]
        broken.append([piece.box for piece in run[start:stop]])
        if stop == len(run):
            return [
                group(_continued(line, before))
                for before, line in zip([[], *broken], broken, strict=False)
            ]
        start = stop


def _continued(line: list[Box], before: list[Box]) -> list[Box]:
    """A product that is broken shows its sign."""
    implied = before and is_operand(before[-1]) and line[0].kind not in (*OPERATORS, "close")
    split = before and before[-1].kind == line[0].kind and line[0].kind in ("words", "number")
    applied = line[0].text == "^" or line[0].kind == "words"
    return [atom(COMMANDS["cdot"]), *line] if implied and not split and not applied else line
