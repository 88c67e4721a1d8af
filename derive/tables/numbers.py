"""Numbers as each locale writes them, brought to one spelling with every digit kept."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

MARK_NAMES = {".": "point", ",": "comma"}
_SPACERS = " \u00a0\u202f\u2009'’"
_MINUS_SIGNS = "−–"
# `1.234` is a little over one in Leeds, and over a thousand in Leipzig.
TWO_WAYS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,eE])")
# A mark that cannot be grouping thousands.
_DECIMAL = re.compile(r"(?<![\d.,])(?:0|\d{4,})?[.,]|[.,](?!\d{3}(?![\deE]))")


@dataclass(frozen=True)
class NumberStyle:
    """How a table writes its numbers. `mark` is the decimal mark; the other groups thousands."""

    mark: str

    @property
    def grouper(self) -> str:
        return "," if self.mark == "." else "."

    def reads(self, text: str) -> bool:
        """Whether the text is a number, or several with tabs between them."""
        return _numbers(self.mark, self.grouper).fullmatch(text) is not None

    def plain(self, text: str) -> str:
        """Text that this style `reads`, as `Fraction` takes it; and `Decimal`, if it has no /."""
        for spacer in _SPACERS + self.grouper:
            text = text.replace(spacer, "")
        for minus in _MINUS_SIGNS:
            text = text.replace(minus, "-")
        return unicodedata.normalize("NFKC", text).replace("⁄", "/").replace(self.mark, ".")


@cache
def _numbers(mark: str, grouper: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{_SPACERS}{grouper}]\d{{3}})+"
    digits = rf"(?:(?:\d{{1,40}}+|{grouped})(?:[{mark}]\d{{0,60}}+)?|[{mark}]\d{{1,60}}+)"
    # LibreOffice turns a typed 1/2 into ½.
    fraction = r"\d{1,18}+/[1-9]\d{0,17}+|[¼-¾⅐-⅞]"
    number = rf"[-+{_MINUS_SIGNS}]?(?:{digits}(?:[eE][-+]?0?\d{{1,2}})?|{fraction})"
    return re.compile(rf"{number}(?:\t{number})*", re.ASCII)


def decimal_mark(text: str) -> str | None:
    """The first point or comma in the text that can only be a decimal mark."""
    found = _DECIMAL.search(text) if "." in text or "," in text else None
    return found[0][-1] if found else None


def plain_number(text: str) -> str | None:
    """A lone number, in which a point or a comma is a decimal mark if it can be one."""
    styles = map(NumberStyle, MARK_NAMES if "," not in text else ",.")
    return next((style.plain(text) for style in styles if style.reads(text)), None)
