"""Trees to LaTeX, as a textbook would set them. It needs only amsmath."""

import re
from typing import ClassVar

from derive.notation.alphabet import GREEK_LETTERS
from derive.notation.functions import FUNCTIONS
from derive.notation.printing import (
    ATOM,
    DOT,
    POWER,
    PRODUCT,
    Plain,
    Printed,
    split_name,
)
from derive.notation.scope import Scope
from derive.notation.tree import (
    TRUE,
    At,
    Call,
    Derivative,
    Divide,
    Index,
    Limit,
    Listing,
    Name,
    Negate,
    Node,
    Number,
    Piecewise,
    Power,
    Series,
    free_names,
    rational,
)

_FENCES = {
    "abs": (r"\lvert", r"\rvert"),
    "norm": (r"\lVert", r"\rVert"),
    "floor": (r"\lfloor", r"\rfloor"),
    "ceil": (r"\lceil", r"\rceil"),
}
_TALL = re.compile(r"\\(?:frac|sum|prod|begin|binom|left)")


def _word(word: str) -> str:
    if word in GREEK_LETTERS:
        return f"\\{word}"
    return word if len(word) == 1 or word.isdigit() else f"\\mathrm{{{word}}}"


class Latex(Plain):
    SIGNS: ClassVar[dict[str, str]] = {
        "<=": r"\le",
        ">=": r"\ge",
        "!=": r"\ne",
        "in": r"\in",
        "pi": r"\pi",
        "oo": r"\infty",
        "^T": r"^{\top}",
        "U": r"\cup",
        "not": r"\text{not }",
        **{word: f"\\text{{ {word} }}" for word in ("and", "or")},
        **{word: f"\\text{{{word}}}" for word in ("true", "false")},
    }

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def bracket(self, text: str) -> str:
        return rf"\left({text}\right)"

    def applied(self, name: str, *args: Node) -> Printed:
        inside = self.listed(args)
        return name + (self.bracket(inside) if _TALL.search(inside) else f"({inside})"), ATOM

    def number(self, node: Number) -> Printed:
        mantissa, _, scale = node.digits.lower().partition("e")
        return (rf"{mantissa} \times 10^{{{int(scale)}}}", DOT) if scale else (mantissa, ATOM)

    def symbol(self, name: str, bold: bool, index: str = "") -> str:
        stem, digits, rest = split_name(name)
        marks = [mark for mark in [digits, *rest.split("_")] if mark]
        letter = _word(stem)
        if bold:
            letter = f"\\boldsymbol{{{letter}}}" if stem in GREEK_LETTERS else f"\\mathbf{{{stem}}}"
        if "hat" in marks:
            marks.remove("hat")
            letter = f"\\hat{{{letter}}}"
        subscripts = list(map(_word, marks))
        if index:
            subscripts.append(index)
        return f"{letter}_{{{','.join(subscripts)}}}" if subscripts else letter

    def name(self, node: Name) -> Printed:
        return self.symbol(node.name, node.name in self.scope.arrays), ATOM

    def index(self, node: Index) -> Printed:
        base, index = node.args[0], ",".join(map(self.text, node.args[1:]))
        if isinstance(base, Name) and base.name.isalpha():
            return self.symbol(base.name, False, index), ATOM
        return f"{self.bracket(self.text(base))}_{{{index}}}", ATOM

    def times(self, left: Node, right: Node, printed: str) -> str:
        numeric = re.match(r"[\d.]|\\left\(-", printed) or rational(right) is not None
        after_number = rational(left) is not None and isinstance(right, Divide)
        return r" \cdot " if numeric or after_number else " "

    def divide(self, node: Divide) -> Printed:
        return rf"\frac{{{self.text(node.args[0])}}}{{{self.text(node.args[1])}}}", POWER

    def raised(self, exponent: Node) -> str:
        """A simple fraction is set on one line, so that it stays legible."""
        inner = exponent.args[0] if isinstance(exponent, Negate) else exponent
        if isinstance(inner, Divide) and not _TALL.search("".join(map(self.text, inner.args))):
            flat = f"{self.text(inner.args[0], PRODUCT)}/{self.text(inner.args[1], POWER)}"
            return f"^{{{flat}}}" if inner is exponent else f"^{{-{flat}}}"
        text = self.text(exponent)
        return "^{{T}}" if text == "T" else f"^{{{text}}}"

    def power(self, node: Power) -> Printed:
        return self.text(node.args[0], ATOM) + self.raised(node.args[1]), POWER

    def call(self, node: Call) -> Printed:
        first = node.args[0]
        match node.function, [*node.args[1:]]:
            case "dot" | "cross", _:
                sign = r" \cdot " if node.function == "dot" else r" \times "
                return sign.join(self.text(vector, POWER) for vector in node.args), DOT
            case "exp", _ if "e" not in self.scope.symbols:
                if not re.search(r"\\(?:frac|sum|prod|begin)", exponent := self.raised(first)):
                    return f"e{exponent}", POWER
            case "sqrt", _:
                return rf"\sqrt{{{self.text(first)}}}", POWER
            case "root", [degree]:
                return rf"\sqrt[{self.text(degree)}]{{{self.text(first)}}}", POWER
            case "log", [base]:
                return self.applied(rf"\log_{{{self.text(base)}}}", first)
            case "factorial", _:
                return f"{self.text(first, ATOM)}!", POWER
            case "binomial", [chosen]:
                return rf"\binom{{{self.text(first)}}}{{{self.text(chosen)}}}", ATOM
            case "inverse", _:
                return f"{self.text(first, ATOM)}^{{-1}}", POWER
            case "transpose" | "union", _:
                return super().call(node)
            case name, _ if name in _FENCES:
                inside, (left, right) = self.text(first), _FENCES[name]
                if _TALL.search(inside):
                    left, right = rf"\left{left}", rf"\right{right}"
                return f"{left} {inside} {right}", ATOM
        name = FUNCTIONS[node.function].latex or rf"\operatorname{{{node.function}}}"
        return self.applied(name, *node.args)

    def listing(self, node: Listing) -> Printed:
        if not node.brackets:
            return super().listing(node)
        if not node.args:
            return r"\emptyset", ATOM
        if node.brackets == "{}":
            return rf"\left\{{{self.listed(node.args)}\right\}}", ATOM
        if len(node.args) == 1 or all(isinstance(row, Listing) for row in node.args):
            rows = (row.args if isinstance(row, Listing) else [row] for row in node.args)
            table = r" \\ ".join(" & ".join(map(self.text, row)) for row in rows)
            return rf"\begin{{pmatrix}} {table} \end{{pmatrix}}", ATOM
        return rf"\left{node.brackets[0]}{self.listed(node.args)}\right{node.brackets[1]}", ATOM

    def piecewise(self, node: Piecewise) -> Printed:
        rows = (f"{self.text(value)} & {self.when(condition)}" for value, condition in node.pieces)
        return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", DOT

    def when(self, condition: Node) -> str:
        if condition == TRUE:
            return r"\text{otherwise}"
        return rf"\text{{if }} {self.text(condition)}"

    def series(self, node: Series) -> Printed:
        body, first, last = node.args
        command = r"\sum" if node.operation == "sum" else r"\prod"
        limits = f"_{{{self.symbol(node.index, False)}={self.text(first)}}}^{{{self.text(last)}}}"
        return f"{command}{limits} {self.text(body, DOT)}", DOT

    def derivative(self, node: Derivative) -> Printed:
        body, variable = node.args
        by = self.text(variable)
        order = f"^{{{node.order}}}" if node.order > 1 else ""
        simple = isinstance(body, Name) or (isinstance(body, Call) and body.function != "dot")
        operand = self.text(body) if simple else rf"\left[{self.text(body)}\right]"
        if isinstance(variable, Name) and variable.name in self.scope.arrays and not order:
            return rf"\nabla_{{{by}}} {operand}", DOT
        d = r"\partial" if len({*free_names(body), *free_names(variable)}) > 1 else "d"
        return rf"\frac{{{d}{order}}}{{{d} {by}{order}}} {operand}", DOT

    def limit(self, node: Limit) -> Printed:
        side = f"^{{{node.side}}}" if node.side else ""
        target = self.text(node.args[1]) + side
        variable = self.symbol(node.variable, False)
        return rf"\lim_{{{variable} \to {target}}} {self.text(node.args[0], DOT)}", DOT

    def at(self, node: At) -> Printed:
        where = f"{self.text(Name(node.variable))} = {self.text(node.args[1])}"
        return rf"\left. {self.text(node.args[0])} \right|_{{{where}}}", POWER


def to_latex(node: Node, scope: Scope | None = None) -> str:
    return Latex(scope or Scope()).text(node)
