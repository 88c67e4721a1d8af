"""The few ways in which a textbook's line differs from an echo of what was typed."""

import re
from typing import ClassVar

from derive.notation import FUNCTIONS, TRUE, Node, Scope, rational, shape_of
from derive.notation.latex import Latex
from derive.notation.printing import ATOM, DOT, POWER, Plain, Printed
from derive.notation.scope import REAL, is_array
from derive.notation.tree import (
    Call,
    Derivative,
    Divide,
    Index,
    Multiply,
    Name,
    Number,
    Piecewise,
    Power,
    Relation,
    Series,
    is_call,
)
from derive.steps.forms import ONE, ZERO

_TALL = re.compile(r"\\(?:frac|sum|prod|begin|binom|left|lim)")
_TRIGONOMETRIC = re.compile("(?:sin|cos|tan|sec|csc|cot)h?")
ZERO_VECTOR = r"\mathbf{0}"


class Textbook(Latex):
    SIGNS: ClassVar[dict[str, str]] = Latex.SIGNS | {"≈": r"\approx"}

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        # The entries of a gradient share their parts. Equal numbers may be spelled differently, so
        # parts are known by identity, and are kept so that none is taken for an earlier one.
        self._seen: dict[int, tuple[Node, Printed]] = {}

    def printed(self, node: Node) -> Printed:
        if id(node) not in self._seen:
            self._seen[id(node)] = node, super().printed(node)
        return self._seen[id(node)][1]

    def bracket(self, text: str) -> str:
        return super().bracket(text) if _TALL.search(text) else f"({text})"

    def times(self, left: Node, right: Node, printed: str) -> str:
        if rational(left) in (0, 1) or (isinstance(left, Divide) and isinstance(right, Divide)):
            return r" \cdot "
        repeated = left == (right.args[0] if isinstance(right, Power) else right)
        factorial = is_call(left, "factorial")
        if printed.startswith("(-") or factorial or (repeated and isinstance(left, Name)):
            # Beside a vector, a dot would be a dot product.
            return r" \, " if is_array(shape_of(right, self.scope)) else r" \cdot "
        fenced = is_call(left, "abs", "norm")
        sign = super().times(left, right, printed)
        return r" \, " if sign == " " and (fenced or isinstance(left, Derivative)) else sign

    def power(self, node: Power) -> Printed:
        match node.args:
            case [Call(function, args=[argument]), Number(value, digits)] if (
                _TRIGONOMETRIC.fullmatch(function) and value > 1 and digits.isdigit()
            ):
                name = FUNCTIONS[function].latex or rf"\operatorname{{{function}}}"
                return self.applied(f"{name}^{{{digits}}}", argument)[0], POWER
        return super().power(node)

    def derivative(self, node: Derivative) -> Printed:
        body, variable = node.args
        if isinstance(variable, Name) and variable.name in self.scope.arrays:
            return super().derivative(node)
        if body == Call("sigmoid", args=(variable,)) and node.order < 3:
            return self.applied(r"\sigma" + "'" * node.order, variable)
        # The sign depends on the scope, not on this node, so that a chain keeps to one.
        d = r"\partial" if self.scope.arrays or len(self.scope.symbols) > 1 else "d"
        order = f"^{{{node.order}}}" if node.order > 1 else ""
        below = f"{d} {self.text(variable)}{order}"
        if isinstance(body, Name) and body != variable:
            return rf"\frac{{{d}{order} {self.text(body)}}}{{{below}}}", POWER
        simple = isinstance(body, Name | Index) or (
            isinstance(body, Call) and body.function != "dot"
        )
        operand = self.text(body) if simple else rf"\left[{self.text(body)}\right]"
        return rf"\frac{{{d}{order}}}{{{below}}} {operand}", DOT

    def multiply(self, node: Multiply) -> Printed:
        match node.args:
            case [factor, Name(name)] if rational(factor) == 0 and name in self.scope.arrays:
                return ZERO_VECTOR, ATOM
            case [*others, Derivative() | Series() | Piecewise() as last] if others:
                # Nothing follows it, so it needs no brackets.
                return rf"{self.text(Multiply(args=tuple(others)))} \, {self.text(last)}", DOT
        return super().multiply(node)

    def piecewise(self, node: Piecewise) -> Printed:
        match node.args:
            case [one, Relation(("=",), args=[Name(index), Name() | Number() as other]), *rest]:
                is_indicator = one == ONE and rest == [ZERO, TRUE]
                if is_indicator and (self.scope.domain(index) or REAL).integer:
                    return rf"\delta_{{{self.text(Name(index))} {self.text(other)}}}", ATOM
        return super().piecewise(node)

    def sides(self, node: Node) -> tuple[str, str, str]:
        """The left side, sign and right side of one relation. Anything else is all right side."""
        match node:
            case Relation((sign,), args=(left, right)):
                zero_vector = rational(right) == 0 and is_array(shape_of(left, self.scope))
                return (
                    self.text(left),
                    self.sign(sign),
                    ZERO_VECTOR if zero_vector else self.text(right),
                )
        return "", "", self.text(node)


class Inline(Textbook):
    """Within a sentence a stacked fraction is too small to read, unless it is like a half."""

    def divide(self, node: Divide) -> Printed:
        if all(isinstance(part, Number) and part.digits.isdigit() for part in node.args):
            return super().divide(node)
        return Plain.divide(self, node)


def inline(node: Node, scope: Scope) -> str:
    return " ".join(filter(None, Inline(scope).sides(node)))


def sides(node: Node, scope: Scope) -> tuple[str, str, str]:
    return Textbook(scope).sides(node)


def typeset(node: Node, scope: Scope) -> str:
    return " ".join(filter(None, sides(node, scope)))
