"""The few ways in which a textbook's line differs from an echo of what was typed."""

from derive.notation import Node, Scope, rational, shape_of
from derive.notation.latex import Latex
from derive.notation.printing import ATOM, DOT, POWER, Printed
from derive.notation.scope import is_array
from derive.notation.tree import Call, Derivative, Multiply, Name, Relation

ZERO_VECTOR = r"\mathbf{0}"


class Textbook(Latex):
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


def sides(node: Node, scope: Scope) -> tuple[str, str, str]:
    return Textbook(scope).sides(node)


def typeset(node: Node, scope: Scope) -> str:
    return " ".join(filter(None, sides(node, scope)))
