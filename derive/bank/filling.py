r"""Putting a value where a text says \var{...}, without changing what the text means."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from derive.bank.faults import Text
from derive.markup import math, math_spans
from derive.notation import Node, Scope, to_latex
from derive.notation.tree import Add, Call, Constant, Index, Listing, Name, Negate, Number

_OPENING = re.compile(r"\\var\s*\{")
_SPACE = r"(?:\s|~|\\[,;:! ])*"
_TEXT = r"\\(?:text|mbox|textrm)\s*\{[^{}]*"
_RELATIONS = (
    r"\\(?:leq?|geq?|neq?|lt|gt|leqslant|geqslant|in|notin|approx|equiv|sim|to|mapsto|gets|iff"
    r"|implies|[rR]ightarrow|[lL]eftarrow|Leftrightarrow|q?quad|mid|land|lor)(?![a-zA-Z])"
)
# What a value may follow, and be followed by, whatever it is.
_OPENS = re.compile(
    rf"(?:^|[=<>(\[{{,;:&≤≥≠≈]|\\\\|{_RELATIONS}|\\l(?:[vV]ert|angle|floor|ceil|brace)"
    rf"|\\begin\{{\w+\}}(?:\{{\w+\}})?|{_TEXT}\}}?)$"
)
_CLOSES = re.compile(
    rf"$|[=<>)\]}},;:&+\-−≤≥≠≈?%]|\.(?!\d)|\\[\\}}%]|{_RELATIONS}|{_TEXT}"
    r"|\\(?:right|end|pm|mp|r[vV]ert|rangle|rfloor|rceil|rbrace)"
)
_FUNCTION = re.compile(
    r"\\(?:(?:arc)?(?:sin|cos|tan|sec|csc|cot)h?|ln|log|exp|det)(?:[\^_](?:\w|\{[^{}]*\}))?$"
)
_DERIVATIVE = re.compile(r"\\d?frac\{(?:d|\\partial|\\mathrm\{d\})(?:\^\w)?\}\{.*\}$")
# What takes the next thing alone as its argument, so that braces serve for brackets.
_TAKES_ONE = ("^", "_", r"\sqrt")
_FACTOR = re.compile(r"[a-zA-Z]|\\(?:pi|theta|phi|omega|alpha|beta|var)\b")


class Placeholder(NamedTuple):
    start: int
    end: int
    formula: Text


def placeholders(text: Text) -> list[Placeholder]:
    found, end = [], 0
    while opening := _OPENING.search(text, end):
        end, depth = opening.end(), 1
        while depth and end < len(text):
            depth += {"{": 1, "}": -1}.get(text[end], 0)
            end += 1
        formula = text.excerpt(opening.end(), end - 1)
        if depth:
            raise formula.error(r"this \var{ is never closed. Add the }.")
        found.append(Placeholder(opening.start(), end, formula))
    return found


def replace_placeholders(text: Text, words_for: Callable[[Text], str]) -> str:
    result = str(text)
    for start, end, formula in reversed(placeholders(text)):
        result = result[:start] + words_for(formula) + result[end:]
    return result


def blanked(prose: str, blank: str) -> str:
    """A bank's text for no variant in particular: `blank` stands for every value."""
    return replace_placeholders(Text.at(Path(), 0, prose), lambda _: blank)


def fill(text: Text, value_of: Callable[[Text], Node], scope: Scope) -> str:
    """Markdown with each placeholder's value in its place."""
    found = placeholders(text)
    formulas = math_spans(text) if found else []
    pieces, done = [], 0
    for start, end, formula in found:
        value = value_of(formula)
        latex = to_latex(value, scope)
        inside = next(((left, right) for left, right in formulas if left <= start < right), None)
        if inside:
            left, right = inside
            words = _in_formula(value, latex, text[max(left, start - 200) : start], text[end:right])
        else:
            words = _in_prose(value, latex, text[:start], text[end:])
        pieces += [text[done:start], words]
        done = end
    return "".join([*pieces, text[done:]])


def _in_formula(value: Node, latex: str, before: str, after: str) -> str:
    lead, trail = re.sub(_SPACE + "$", "", before), re.sub("^" + _SPACE, "", after)
    if lead.endswith(_TAKES_ONE):
        return f"{{{latex}}}"
    if _needs_brackets(value, latex, lead, trail):
        latex = rf"\left({latex}\right)"
    return f" {latex}" if before[-1:].isalnum() else latex


def _in_prose(value: Node, latex: str, before: str, after: str) -> str:
    """Outside $...$ only a sign, or something that touches the value, is mathematics."""
    lead = re.search(r"(?:(?<=\S) ?[-+−*×·/÷^] ?|[-−]|[^\W_]|[)}])\Z", before[-4:])
    trail = re.match(r" ?[*×·/÷^]|[^\W_]|[²³(]|\\var", after)
    # With no braces to group it, an exponent needs brackets whenever a divisor would.
    before = lead[0].strip().replace("^", "/") if lead else ""
    after = trail[0].strip() if trail else ""
    bracketed = _needs_brackets(value, latex, before, after)
    if re.fullmatch(r"-?[\d.]+", latex):
        return f"({latex})" if bracketed else latex
    return math(rf"\left({latex}\right)" if bracketed else latex)


def _needs_brackets(value: Node, latex: str, before: str, after: str) -> bool:
    whole = isinstance(value, Number | Name | Constant | Index | Listing)
    signed = isinstance(value, Negate) or latex.startswith("-")
    is_sum = isinstance(value, Add)
    numeral = re.match(r"\d|\\d?frac", latex) is not None
    # An odd number of bars so far means that the last one opened.
    in_bars = before.count("|") % 2 == 1
    if _OPENS.search(before) or (in_bars and before.endswith("|")):
        left = False
    elif before.endswith("+"):
        left = signed
    elif before.endswith(("-", "−", r"\pm", r"\mp", "*", "×", "·", r"\cdot", r"\times")):
        left = signed or is_sum
    elif before.endswith(("/", "÷", r"\div")):
        left = not whole
    elif _FUNCTION.search(before):
        # The argument of \sin 2x runs on past the value, and brackets would cut it short.
        left = not _FACTOR.match(after) and (signed or not whole)
    else:
        left = signed or is_sum or numeral or (not whole and bool(_DERIVATIVE.search(before)))
    if _CLOSES.match(after) or (in_bars and after.startswith(("|", r"\|"))):
        return left
    if after.startswith(("^", "!", "'", "_", "²", "³")):
        return left or not (whole or (isinstance(value, Call) and "^" not in latex))
    return left or is_sum or re.match(r"[\d.]|\\d?frac", after) is not None
