"""Web forms save the options' whole texts, between commas or semicolons, and not their letters."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import TypeVar

from derive.markup import Screen, to_text

Meaning = TypeVar("Meaning")

_OPTION_ENDS = re.compile(r"\.?([,;]|$)")


def gist(text: str) -> str:
    return re.sub(r"[\s$]", "", text).replace("−", "-").removesuffix(".")


@lru_cache(maxsize=1024)
def spellings_of(option: str) -> frozenset[str]:
    """Its gist as it is written, and as it is shown."""
    texts = option, to_text(option, Screen(width=None))
    return frozenset(gist(text).casefold() for text in texts) - {""}


def spelt_out(text: str, spellings: Collection[tuple[str, Meaning]]) -> list[Meaning]:
    """What each piece of the text means. Nothing, unless all of it can be read in one way."""
    meanings, rest = [], gist(text).casefold()
    while rest:
        fits = [
            (len(spelling), meaning)
            for spelling, meaning in spellings
            if rest.startswith(spelling) and _OPTION_ENDS.match(rest, len(spelling))
        ]
        longest = max((length for length, _ in fits), default=0)
        meant = [meaning for length, meaning in fits if length == longest]
        if len(meant) != 1:
            return []
        meanings += meant
        rest = rest[longest:].removeprefix(".").lstrip(",;")
    return meanings
