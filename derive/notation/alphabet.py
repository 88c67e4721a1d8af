"""Every spelling of a sign or a word, and the one that stands for it."""

import re
import unicodedata

GREEK = {
    letter: unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA").lower()
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
GREEK |= {letter: GREEK[letter.lower()].capitalize() for letter in "ΓΔΘΛΞΦΨΩ"}
GREEK_LETTERS = {name: letter for letter, name in GREEK.items()}
SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱˣʸᶻᵗᵏᵐᵃᵇᴰ", "0123456789+-()nixyztkmabD", strict=True))
SUBSCRIPTS = dict(zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ", "0123456789ijkn", strict=True))


def _table(rows: dict[str, str]) -> dict[str, str]:
    return {spelling: kind for kind, spellings in rows.items() for spelling in spellings.split()}


SIGNS = _table(
    {
        **{sign: sign for sign in "()[]{},;_!'&°+"},
        "-": "- − – — ‐ ‑",
        "±": r"± +/- \pm",
        "∓": r"∓ -/+ \mp",
        "*": r"* ∗ \ast",
        "·": r"· ⋅ • ∙ . @ \cdot \bullet",
        "×": r"× \times",
        "/": r"/ ÷ ⁄ ∕ \div",
        "^": "^ **",
        "=": r"= == \equiv",
        "!=": r"!= ~= <> =/= ≠ \ne \neq",
        "<": r"< \lt",
        ">": r"> \gt",
        "<=": r"<= =< ≤ ⩽ ≦ \le \leq \leqslant",
        ">=": r">= ≥ ⩾ ≧ \ge \geq \geqslant",
        "in": r"∈ \in",
        "and": r"&& ∧ \land \wedge",
        "or": r"∨ \lor \vee",
        "not": r"¬ \neg \lnot",
        "∪": r"∪ \cup",
        "→": r"-> → \to \rightarrow",
        "\\{": r"\{ \lbrace",
        "\\}": r"\} \rbrace",
        "⟨": r"⟨ 〈 \langle",
        "⟩": r"⟩ 〉 \rangle",
        "⌊": r"⌊ \lfloor",
        "⌋": r"⌋ \rfloor",
        "⌈": r"⌈ \lceil",
        "⌉": r"⌉ \rceil",
        "√": r"√ \sqrt",
        "∉": r"∉ \notin",
        "Σ": r"Σ ∑ \sum",
        "Π": r"Π ∏ \prod",
        "∇": r"∇ \nabla",
        "∞": r"∞ \infty",
        "ℝ": "ℝ",
        "∅": r"∅ \emptyset \varnothing",
        "row": r"\\",
        "frac": r"\frac \dfrac \tfrac \cfrac",
        "binom": r"\binom \dbinom \tbinom",
        "choose": r"\choose",
        "lim": r"\lim",
        "transpose": "ᵀ",
    }
)

# Words that are grammar. They count only when they stand alone, in any letter case.
KEYWORDS = _table(
    {
        **{word: word for word in ["and", "or", "not", "in", "else", "otherwise", "piecewise"]},
        "if": "if when for",
        "true": "true",
        "false": "false",
        "∞": "oo inf infty infinity",
        "sum": "sum",
        "product": "product prod",
        "diff": "diff derivative grad",
        "lim": "lim limit",
        "subs": "subs",
        "result": "result",
    }
)

_LOOK_ALIKES = {"’": "'", "′": "'", "∣": "|", "∥": "‖", "∆": "Δ", "\u200b": " ", "\ufeff": " "}
_KEPT = re.compile(f"[{''.join([*SUPERSCRIPTS, *SUBSCRIPTS])}ᵀℝ]")


def plain_letters(text: str) -> str:
    """Bold, italic and full-width characters as plain ones, one for one so that spans hold."""

    def plain(character: str) -> str:
        if character in _LOOK_ALIKES:
            return _LOOK_ALIKES[character]
        folded = unicodedata.normalize("NFKC", character)
        raised = unicodedata.decomposition(character).startswith(("<super>", "<sub>"))
        return character if len(folded) > 1 or raised or _KEPT.match(character) else folded

    return text if text.isascii() else "".join(map(plain, text))


def canonical_name(spelling: str) -> str:
    """One spelling for each name: `η` is `eta`, `x_{1}` and `x₁` are `x1`, `ŷ` is `y_hat`."""
    if spelling.isascii() and spelling.isalnum():
        return spelling
    name = unicodedata.normalize("NFD", plain_letters(spelling.strip())).replace("\u0302", "_hat")
    name = re.sub(r"\\hat\s*\{?(\\?\w+)\}?", r"\1_hat", name)
    name = re.sub(f"_?([{''.join(SUBSCRIPTS)}]+)", r"_\1", name)
    name = "".join(GREEK.get(c) or SUBSCRIPTS.get(c, c) for c in name if c not in "\\{}")
    return re.sub(r"(?<=[A-Za-z])_(?=\d+$)", "", name)
