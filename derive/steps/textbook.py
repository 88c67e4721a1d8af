"""The few ways in which a textbook's line differs from an echo of what was typed."""

import re

from derive.notation import Node, Scope, rational, shape_of
from derive.notation.latex import Latex
from derive.notation.printing import ATOM, DOT, POWER, Plain, Printed
from derive.notation.scope import is_array
from derive.notation.tree import Call, Derivative, Divide, Multiply, Name, Number, Power, Relation

_TALL = re.compile(r"\\(?:frac|sum|prod|begin|binom|left|lim)")
ZERO_VECTOR = r"\mathbf{0}"


class Textbook(Latex):
    def bracket(self, text: str) -> str:
        return super().bracket(text) if _TALL.search(text) else f"({text})"

    def times(self, left: Node, right: Node, printed: str) -> str:
        if rational(left) == 0 or (isinstance(left, Divide) and isinstance(right, Divide)):
            return r" \cdot "
        if printed.startswith("(-"):
            return r" \cdot "
        fenced = isinstance(left, Call) and left.function in ("abs", "norm")
        sign = super().times(left, right, printed)
        return r" \, " if sign == " " and (fenced or isinstance(left, Derivative)) else sign

    def power(self, node: Power) -> Printed:
        match node.args:
            case [Call("tanh", args=[argument]), exponent] if rational(exponent) == 2:
                return self.applied(r"\tanh^{2}", argument)[0], POWER
        return super().power(node)

    def derivative(self, node: Derivative) -> Printed:
        body, variable = node.args
        if isinstance(variable, Name) and variable.name in self.scope.arrays:
            return super().derivative(node)
        if body == Call("sigmoid", args=(variable,)) and node.order < 3:
            return self.applied(r"\sigma" + "'" * node.order, variable)
        if isinstance(body, Name) and body != variable and node.order == 1:
            return rf"\frac{{\partial {self.text(body)}}}{{\partial {self.text(variable)}}}", POWER
        return super().derivative(node)[0], DOT

    def multiply(self, node: Multiply) -> Printed:
        match node.args:
            case [factor, Name(name)] if rational(factor) == 0 and name in self.scope.arrays:
                return ZERO_VECTOR, ATOM
            case [*others, Derivative() as slope] if others:
                # Nothing follows it, so it needs no brackets.
                return rf"{self.text(Multiply(args=tuple(others)))} \, {self.text(slope)}", DOT
        return super().multiply(node)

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
