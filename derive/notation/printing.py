"""Trees to plain text and to Unicode. What is printed reads back with the same value."""

import re
from itertools import pairwise
from typing import ClassVar

from derive.notation.alphabet import GREEK_LETTERS, SUBSCRIPTS, SUPERSCRIPTS
from derive.notation.tree import (
    TRUE,
    Add,
    At,
    Call,
    Constant,
    Derivative,
    Divide,
    Index,
    Limit,
    Listing,
    Logic,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Piecewise,
    Power,
    Relation,
    Series,
    is_call,
    rational,
    walk,
)

# How tightly a printed piece holds together. A looser one needs brackets inside a tighter.
CONDITIONAL, OR, AND, RELATION, SUM, SIGNED, DOT, QUOTIENT, PRODUCT, POWER, ATOM = range(11)
Printed = tuple[str, int]


class Plain:
    """ASCII that a person could type. The other printers change only what they spell otherwise."""

    SIGNS: ClassVar[dict[str, str]] = {}

    def sign(self, sign: str) -> str:
        return self.SIGNS.get(sign, sign)

    def bracket(self, text: str) -> str:
        return f"({text})"

    def text(self, node: Node, at_least: int = CONDITIONAL) -> str:
        text, tightness = self.printed(node)
        return text if tightness >= at_least else self.bracket(text)

    def printed(self, node: Node) -> Printed:
        printed: Printed = getattr(self, type(node).__name__.lower())(node)
        return printed

    def listed(self, nodes: tuple[Node, ...]) -> str:
        at_least = OR if len(nodes) > 1 else CONDITIONAL
        return ", ".join(self.text(node, at_least) for node in nodes)

    def applied(self, name: str, *args: Node) -> Printed:
        return f"{name}({self.listed(args)})", ATOM

    def number(self, node: Number) -> Printed:
        return node.digits, ATOM

    def name(self, node: Name) -> Printed:
        return node.name, ATOM

    def constant(self, node: Constant) -> Printed:
        return self.sign(node.name), ATOM

    def index(self, node: Index) -> Printed:
        base = self.text(node.args[0], ATOM)
        if not isinstance(node.args[0], Name):
            return f"{base}_{{{self.listed(node.args[1:])}}}", POWER
        if base.isalpha() and len(node.args) == 2 and isinstance(node.args[1], Number):
            return base + str(node.args[1].value), ATOM
        return f"{base}[{self.listed(node.args[1:])}]", ATOM

    def add(self, node: Add) -> Printed:
        text = self.text(node.args[0], SIGNED)
        for term in node.args[1:]:
            if isinstance(term, Negate):
                text += f" {self.sign('-')} {self.text(term.args[0], DOT)}"
            else:
                text += f" + {self.text(term, DOT)}"
        return text, SUM

    def negate(self, node: Negate) -> Printed:
        return self.sign("-") + self.text(node.args[0], DOT), SIGNED

    def multiply(self, node: Multiply) -> Printed:
        text = self.text(node.args[0], PRODUCT)
        for left, factor in pairwise(node.args):
            right = self.text(factor, POWER)
            text += self.times(left, factor, right) + right
        return text, PRODUCT

    def times(self, left: Node, right: Node, printed: str) -> str:
        return "*"

    def divide(self, node: Divide) -> Printed:
        top, bottom = node.args
        # `x^1/2` would be read two ways.
        unclear = any(isinstance(n, Power) and rational(n.args[1]) in (1, -1) for n in walk(top))
        numerator = self.text(top, ATOM if unclear else PRODUCT)
        return f"{numerator}/{self.text(bottom, POWER)}", QUOTIENT

    def power(self, node: Power) -> Printed:
        base, exponent = node.args
        raised = self.text(exponent, ATOM)
        if raised.startswith("T"):  # It would be read as a transpose.
            raised = f"({raised})"
        return f"{self.text(base, ATOM)}^{raised}", POWER

    def call(self, node: Call) -> Printed:
        if node.function == "transpose":
            return self.text(node.args[0], ATOM) + self.sign("^T"), POWER
        if node.function == "union":
            return f" {self.sign('U')} ".join(map(self.text, node.args)), SUM
        return self.applied(node.function, *node.args)

    def listing(self, node: Listing) -> Printed:
        if not node.brackets:
            return self.listed(node.args), CONDITIONAL
        if len(node.args) == 1 and node.brackets != "{}":
            return f"[{self.listed(node.args)},]", ATOM
        return f"{node.brackets[0]}{self.listed(node.args)}{node.brackets[1]}", ATOM

    def relation(self, node: Relation) -> Printed:
        text = self.text(node.args[0], SUM)
        for sign, operand in zip(node.signs, node.args[1:], strict=True):
            text += f" {self.sign(sign)} {self.text(operand, SUM)}"
        return text, RELATION

    def logic(self, node: Logic) -> Printed:
        if node.word == "not":
            return f"{self.sign('not')} {self.text(node.args[0], ATOM)}", AND
        parts = (self.text(part, RELATION) for part in node.args)
        return f" {self.sign(node.word)} ".join(parts), OR if node.word == "or" else AND

    def piecewise(self, node: Piecewise) -> Printed:
        pieces = [f"{self.text(x, SUM)} if {self.text(when, OR)}" for x, when in node.pieces]
        last, condition = node.pieces[-1]
        if len(pieces) > 1 and condition == TRUE:
            pieces[-1] = self.text(last, SUM)
        return " else ".join(pieces), CONDITIONAL

    def series(self, node: Series) -> Printed:
        return self.applied(node.operation, node.args[0], Name(node.index), *node.args[1:])

    def derivative(self, node: Derivative) -> Printed:
        order = f", {node.order}" if node.order > 1 else ""
        return f"diff({self.listed(node.args)}{order})", ATOM

    def limit(self, node: Limit) -> Printed:
        inside = self.listed((node.args[0], Name(node.variable), node.args[1]))
        side = f", {node.side}" if node.side else ""
        return f"limit({inside}{side})", ATOM

    def at(self, node: At) -> Printed:
        return self.applied("subs", node.args[0], Name(node.variable), node.args[1])


_RAISED = str.maketrans({plain: raised for raised, plain in SUPERSCRIPTS.items()})
_LOWERED = str.maketrans({plain: lowered for lowered, plain in SUBSCRIPTS.items()})
_FENCES = {"abs": "||", "norm": "‖‖", "floor": "⌊⌋", "ceil": "⌈⌉"}


class Unicode(Plain):
    SIGNS: ClassVar[dict[str, str]] = {
        "-": "−",
        "<=": "≤",
        ">=": "≥",
        "!=": "≠",
        "in": "∈",
        "pi": "π",
        "oo": "∞",
        "^T": "ᵀ",
        "U": "∪",
    }

    def name(self, node: Name) -> Printed:
        if node.name == "y_hat":
            return "ŷ", ATOM
        stem, digits, rest = split_name(node.name)
        ending = digits + rest if rest else digits.translate(_LOWERED)
        return GREEK_LETTERS.get(stem, stem) + ending, ATOM

    def index(self, node: Index) -> Printed:
        base, index = self.text(node.args[0], ATOM), self.listed(node.args[1:])
        if base.isalpha() and re.fullmatch(r"\d+|[ijkn]", index):
            return base + index.translate(_LOWERED), ATOM
        return super().index(node)

    def times(self, left: Node, right: Node, printed: str) -> str:
        while isinstance(left, Multiply):
            left = left.args[-1]
        word = isinstance(left, Name) and len(left.name) > 2 and left.name not in GREEK_LETTERS
        if word or printed[0] in "0123456789.[" or printed.startswith("(−"):
            return "·"
        if isinstance(left, Number):
            # A space sets off a word, and keeps `2 e` from being scientific notation.
            return " " if re.match(r"[a-z]{2}|[eE]", printed) else ""
        bracketed = printed[0] == "(" and not isinstance(left, Power)
        return "" if bracketed or is_call(left, "transpose") else " "

    def power(self, node: Power) -> Printed:
        exponent = Plain().text(node.args[1])
        if re.fullmatch(r"-?\d+", exponent):
            return self.text(node.args[0], ATOM) + exponent.translate(_RAISED), POWER
        return super().power(node)

    def call(self, node: Call) -> Printed:
        first = node.args[0]
        match node.function:
            case "dot" | "cross":
                sign = "·" if node.function == "dot" else " × "
                return sign.join(self.text(vector, POWER) for vector in node.args), DOT
            case "sigmoid":
                return self.applied("σ", first)
            case "log" if len(node.args) == 1:
                return self.applied("ln", first)
            case "sqrt":
                simple = isinstance(first, Number | Name)
                return "√" + (self.text(first) if simple else f"({self.text(first)})"), POWER
            case "factorial":
                return f"{self.text(first, ATOM)}!", POWER
            case name if name in _FENCES:
                inside = self.text(first, SUM)
                if not re.search("[|‖]", inside):
                    return inside.join(_FENCES[name]), ATOM
                return f"{name}({inside})", ATOM
        return super().call(node)

    def derivative(self, node: Derivative) -> Printed:
        order = str(node.order).translate(_RAISED) if node.order > 1 else ""
        return f"d{order}/d{self.text(node.args[1])}{order} [{self.text(node.args[0])}]", DOT


def split_name(name: str) -> tuple[str, str, str]:
    """A name's letters, the digits after them, and whatever follows."""
    parts = re.match(r"([A-Za-z]*)(\d*)(.*)", name)
    assert parts is not None
    return parts[1], parts[2], parts[3]


def to_plain(node: Node) -> str:
    return Plain().text(node)


def to_unicode(node: Node) -> str:
    return Unicode().text(node)
