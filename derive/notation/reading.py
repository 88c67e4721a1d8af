"""Reading a whole piece of text: labels, `±`, and commas between statements."""

import re
from dataclasses import replace
from functools import cache

from derive.notation.alphabet import plain_letters
from derive.notation.applications import Parser
from derive.notation.errors import MAX_CHARACTERS, NotationError
from derive.notation.functions import FUNCTIONS
from derive.notation.scope import Scope, Shape
from derive.notation.shapes import shape_of
from derive.notation.tree import (
    Call,
    Listing,
    Logic,
    Name,
    Negate,
    Node,
    Relation,
    free_names,
    is_bare_list,
    is_call,
    map_args,
    relation,
    unknowns_in,
    walk,
)

# The rest of a LaTeX group, with groups one deep inside it, up to its closing brace.
_GROUP_END = r"(?:[^{}=]|\{[^{}=]*\})*\}"
_STEM = rf"\\[a-zA-Z]+\s*\{{{_GROUP_END}|\\[a-zA-Z]+|[^\W\d][\w\u0302]*+"
_DECORATION = rf"_?\{{{_GROUP_END}|_\w+|\^\*|\*|\^\{{?\([\w+]+\)\}}?|['′’]|\[\d+\]"
_SYMBOL = rf"(?:{_STEM})(?:{_DECORATION})*+"
_APPLIED = rf"{_SYMBOL}(?:\s*(?:\\left)?\([^()+*/^=]*\))?"
_D = r"(?:[d∂]|\\partial\s*)(?:\^\{?\d\}?|²)?"
_D_GROUP = rf"\{{(?:d|∂|\\partial|\\mathrm\{{d\}}){_GROUP_END}"
_BAR = r"(?:\|\||‖|\\\||\|)"
_LABELS = [
    rf"{_D}(?:{_APPLIED})?\s*/\s*{_D}{_SYMBOL}(?:\^\d)?(?:\s*{_APPLIED})?",  # dL/dw
    rf"\\d?frac\s*{_D_GROUP}\s*{_D_GROUP}(?:\s*{_APPLIED})?",  # \frac{dL}{dw}
    rf"(?:∇|\\nabla|grad\s)(?:_\{{{_GROUP_END}|_\w)?\s*{_APPLIED}",  # ∇_w L
    rf"(?:\\Delta\s*)?{_APPLIED}",  # σ'(z)
    rf"{_BAR}{_SYMBOL}{_BAR}",  # ‖w‖
]
_BECOMES = r":?=(?![=<>/])|≈|\\approx|←|<-(?=\s)|\\leftarrow|\\gets"
_LABEL = re.compile(rf"(?:\s|\$|\\[(\[])*+(?P<label>{'|'.join(_LABELS)})?\s*(?:{_BECOMES})")
# A fraction or a root looks like a decorated symbol, but is a value.
_VALUE = re.compile(r"\\(?:d?frac\s*\{(?!d|∂|\\partial|\\mathrm)|sqrt)")
_LONGEST_LABEL = 120


def drop_label(text: str) -> str:
    """The text with a leading `d =`, `σ'(z) =` or `dL/dw =` blanked, so that spans still hold."""
    label = _LABEL.match(plain_letters(text[:_LONGEST_LABEL]))
    if not label or _VALUE.match(label["label"] or ""):
        return text
    return " " * label.end() + text[label.end() :]


def parse(text: str, scope: Scope) -> Node:
    """The tree of a text, with its names and shapes checked."""
    return parse_shaped(text, scope)[0]


def parse_shaped(text: str, scope: Scope) -> tuple[Node, Shape]:
    try:
        if len(text) > MAX_CHARACTERS:
            raise NotationError(f"This is longer than {MAX_CHARACTERS:,} characters. Shorten it.")
        parser = Parser(text, scope)
        node = parser.whole()
        if is_bare_list(node):
            node = _statements(node)
        if "±" in parser.kinds or "∓" in parser.kinds:
            node = _both_signs(node)
        return node, shape_of(node, scope)
    except NotationError as error:
        error.text = text
        raise
    except RecursionError:
        raise NotationError("This is too deeply nested. Simplify it.") from None


@cache
def meaning_of(function: str) -> Node:
    """A function's definition in the table, as a tree in `u` and `v`."""
    return parse(FUNCTIONS[function].meaning, Scope(open=True))


def _statements(listed: Node) -> Node:
    """`x = 1, y = 2` and `x, y > 0` mean and. `x = 2, x = 3` and `x = 2, 3` mean or."""
    first, last = listed.args[0], listed.args[-1]
    if isinstance(last, Relation) and all(
        isinstance(x, Name) for x in (*listed.args[:-1], last.args[0])
    ):
        shared = (replace(last, args=(name, *last.args[1:])) for name in listed.args[:-1])
        return Logic("and", args=(*shared, last), span=listed.span)
    if not isinstance(first, Relation | Logic):
        return listed
    subject = first.args[0]
    parts = list(listed.args)
    if isinstance(first, Relation) and first.signs in (("=",), ("!=",)):
        sign = first.signs[0]
        parts = [
            p if isinstance(p, Relation | Logic) else relation(subject, sign, p) for p in parts
        ]
        alike = all(isinstance(p, Relation) and p.signs == (sign,) for p in parts)
        if alike and all(p.args[0] == subject and not free_names(p.args[1]) for p in parts):
            return Logic("or" if sign == "=" else "and", args=tuple(parts), span=listed.span)
    # Two parts about the same lone unknown, as in `x < 0, x > 1`, may be alternatives.
    alone = [unknowns[0] for unknowns in map(unknowns_in, parts) if len(unknowns) == 1]
    if len(set(alone)) < len(alone) or any(isinstance(part, Logic) for part in parts):
        raise NotationError(
            "A comma here could mean and, or it could mean or. Type the word.", listed.span
        )
    return Logic("and", args=tuple(parts), span=listed.span)


def _both_signs(node: Node) -> Node:
    """`x = ±2` is two equations, and `±2` alone or in a set is two items."""
    if isinstance(node, Logic) or (isinstance(node, Relation) and node.signs == ("in",)):
        return map_args(node, _both_signs)
    if isinstance(node, Listing) and node.brackets in ("", "{}"):
        return replace(node, args=tuple(each for item in node.args for each in _choices(item)))
    choices = _choices(node)
    if len(choices) == 1:
        return node
    if not isinstance(node, Relation):
        return Listing("", args=choices, span=node.span)
    if node.signs not in (("=",), ("!=",)):
        raise NotationError("± is unclear in an inequality. Write both parts out.", node.span)
    return Logic("or" if node.signs == ("=",) else "and", args=choices, span=node.span)


def _choices(node: Node) -> tuple[Node, ...]:
    """The node with the upper signs and then with the lower, or alone if it has neither."""

    def choose(part: Node, plus: str) -> Node:
        if isinstance(part, Call) and part.function in "±∓":
            inside = choose(part.args[0], plus)
            return inside if part.function == plus else Negate(args=(inside,), span=part.span)
        return map_args(part, lambda child: choose(child, plus))

    signs = [part for part in walk(node) if is_call(part, "±", "∓")]
    if sum(is_call(sign, "±") for sign in signs) > 1:
        raise NotationError("Two ± signs are unclear. Write each case out.", signs[1].span)
    return (choose(node, "±"), choose(node, "∓")) if signs else (node,)
