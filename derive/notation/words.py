"""Splitting a run of letters into names and functions: `xsinx`, `w1x1`, `etayx`."""

import re
from difflib import get_close_matches

from derive.notation.alphabet import GREEK_LETTERS, KEYWORDS
from derive.notation.errors import NotationError, excerpt
from derive.notation.functions import FUNCTIONS, SPELLINGS
from derive.notation.scope import DIMENSION, Scope
from derive.notation.tree import Span

_LONGEST_WORD = 60
_MOST_LISTED = 12
_BRACKET_NEXT = re.compile(r"[\0']*(?:\^\{?-?\d\}?|²|⁻¹)?[\0\s]*\(")


def meaning(word: str, scope: Scope, text: str, end: int) -> tuple[str, str] | None:
    """The kind and value of the token for a word that the scope or the notation knows."""
    if word in scope.symbols:
        return "name", word
    if word in scope.functions:
        return "macro", word
    lower = word.lower()
    if lower == "pi" or word == "e" or (word == "E" and not scope.open):
        return "constant", lower
    if word == "sigma" and scope.open and not _BRACKET_NEXT.match(text, end):
        return "name", word
    if lower in SPELLINGS:
        return "function", SPELLINGS[lower].name
    if word in GREEK_LETTERS and scope.open:
        return "name", word
    return ("name", word) if word == DIMENSION and scope.arrays else None


def split(word: str, scope: Scope, strangers: bool) -> list[str] | None:
    """The pieces of a word, with the fewest unknown letters and then the fewest pieces.

    Unknown letters are allowed only among `strangers`, as the index of a sum is.
    """
    if len(word) > _LONGEST_WORD:
        return None
    # For each tail of the word, by where it starts: its unknown letters, piece count and pieces.
    best: dict[int, tuple[int, int, list[str]]] = {len(word): (0, 0, [])}
    for start in reversed(range(len(word))):
        options = []
        for end, (unknown, count, rest) in best.items():
            piece = word[start:end]
            if meaning(piece, scope, "(", 0):
                options.append((unknown, count + 1, [piece, *rest]))
            elif strangers and len(piece) == 1:
                options.append((unknown + 1, count + 1, [piece, *rest]))
        if options:
            best[start] = min(options, key=lambda option: option[:2])
    if 0 not in best:
        return None
    unknown, count, pieces = best[0]
    # `speed` and `constant` are words, where `xyz` and `xsinx` are products.
    all_single_letters = count == len(word)
    is_word = (unknown > 0 and count > 3) if all_single_letters else unknown > 2
    return None if is_word or (unknown and word == "eps") else pieces


def unknown_name(word: str, scope: Scope, span: Span, called: bool = False) -> NotationError:
    known = []
    for name, domain in scope.symbols.items():
        size = domain.shape[0] if domain.shape in ((2,), (3,)) else 0
        known += [name, *(f"{name}{place + 1}" for place in range(int(size)))]
    near = [name for name in known if name.lower() == word.lower()]
    near = near or get_close_matches(word[:_LONGEST_WORD], [*known, *FUNCTIONS, *KEYWORDS], 1, 0.72)
    if near:
        mend = f"Did you mean {near[0]}?"
    elif called:
        mend = "For a product, put * between the factors."
    elif word in ("n", "N", "d", "m") and scope.domain(DIMENSION):
        mend = f"The length of a vector is {DIMENSION}."
    elif known:
        listed = known if len(known) <= _MOST_LISTED else [*known[:_MOST_LISTED], "..."]
        mend = f"Use only {', '.join(listed)}."
    else:
        mend = "Use numbers only."
    what = "a known function" if called else "a name in this question"
    return NotationError(f"{excerpt(word)} is not {what}. {mend}", span)
