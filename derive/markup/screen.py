"""What a terminal can show, and fitting plain text to it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from derive.errors import printable
from derive.markup.symbols import to_ascii

# A space at which a line is not broken. It is printed as an ordinary one.
TIE = "\ue003"
_STYLE = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class Screen:
    """With no `width`, nothing is wrapped."""

    width: int | None = 80
    unicode: bool = True
    colour: bool = False

    @property
    def columns(self) -> int:
        return self.width or 10**9

    def shown(self, plain: str) -> str:
        return printable(plain) if self.unicode else to_ascii(printable(plain))

    def styled(self, text: str, code: int) -> str:
        """Word by word, so that a style never leaks past the end of a wrapped line."""
        return re.sub(r"[^ \n]+", f"\x1b[{code}m\\g<0>\x1b[0m", text) if self.colour else text


def cells(text: str) -> int:
    """How many columns the text takes."""
    bare = _STYLE.sub("", text) if "\x1b" in text else text
    if bare.isascii():
        return len(bare)
    return sum(map(_character_cells, bare))


@cache
def _character_cells(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def padded(text: str, width: int, align: str = "l") -> str:
    spare = max(0, width - cells(text))
    before = {"l": 0, "c": spare // 2, "r": spare}[align]
    return " " * before + text + " " * (spare - before)


def filled(text: str, width: int) -> list[str]:
    """Lines of at most `width` columns. A tied run or a word is split only if no line holds it."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line, used = "", 0
        for gap, word in re.findall(r"( *)([^ ]+)", paragraph):
            for position, piece in enumerate(_pieces(word, width)):
                size = cells(piece)
                if position or used + len(gap) + size > width:
                    if line:
                        lines.append(line)
                    line, used, gap = "", 0, ""
                line, used = line + gap + piece, used + len(gap) + size
        lines.append(line)
    return [line.replace(TIE, " ") for line in lines]


def _pieces(word: str, width: int) -> list[str]:
    if cells(word) <= width:
        return [word]
    return broken(_STYLE.sub("", word).replace(TIE, " "), width)


def broken(formula: str, width: int) -> list[str]:
    """A formula in lines, each broken outside as many brackets as can be, before a sign."""
    lines: list[str] = []
    start = depth = 0
    width = max(width, 2)
    while True:
        used, end, level = 0, start, depth
        best = None
        while end < len(formula) and (used := used + _character_cells(formula[end])) <= width:
            level += (formula[end] in "([{") - (formula[end] in ")]}")
            end += 1
            if formula[end : end + 1] == " ":
                signed = (
                    formula[end + 1 : end + 3] in ("+ ", "- ", "= ") or formula[end - 1] in ",;"
                )
                cost = level + (0 if signed else 1.5) + 4 * (1 - used / width) ** 2
                if best is None or cost <= best[0]:
                    best = (cost, end, level)
        if end == len(formula):
            return [*lines, formula[start:]]
        _, end, depth = best or (0, end, level)
        lines.append(formula[start:end])
        start = end + (formula[end] == " ")


def hung(lines: list[str], indent: str, hang: str | None = None) -> list[str]:
    hang = " " * cells(indent) if hang is None else hang
    return [((hang if row else indent) + line).rstrip() for row, line in enumerate(lines or [""])]


def room(screen: Screen, indent: str, hang: str | None = None) -> int:
    return max(8, screen.columns - max(cells(indent), cells(hang or "")))


def wrap(plain: str, screen: Screen, indent: str = "", hang: str | None = None) -> str:
    """Plain text as the screen can show it. Its own line breaks stay."""
    return "\n".join(hung(filled(screen.shown(plain), room(screen, indent, hang)), indent, hang))
