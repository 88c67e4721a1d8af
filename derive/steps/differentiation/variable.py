"""What every rule needs to know of the variable."""

from dataclasses import dataclass

from derive.markup import math
from derive.notation import (
    FUNCTIONS,
    Node,
    Scope,
    free_names,
    map_args,
    rational,
    shape_of,
)
from derive.notation.scope import is_array
from derive.notation.tree import (
    Add,
    Call,
    Derivative,
    Divide,
    Index,
    Multiply,
    Name,
    Negate,
    Piecewise,
    is_call,
)
from derive.steps.differentiation.needs import Need
from derive.steps.differentiation.slopes import Break
from derive.steps.forms import (
    ONE,
    ZERO,
    mentions,
    negated,
    product,
    quotient,
)
from derive.steps.textbook import typeset


@dataclass(frozen=True)
class Rule:
    reason: str
    result: Node
    needs: tuple[Need, ...] = ()


@dataclass(frozen=True)
class Variable:
    """Differentiation is by `variable`, and `inner` is a free name for inner functions."""

    variable: Node
    scope: Scope
    inner: str = "u"

    @property
    def name(self) -> str:
        return free_names(self.variable)[0]

    def d(self, body: Node) -> Node:
        return Derivative(args=(body, self.variable))

    def varies(self, node: Node) -> bool:
        """Other numbered components are constants when one of them is the variable."""
        if isinstance(node, Index) and isinstance(self.variable, Index):
            places = (*node.args[1:], *self.variable.args[1:])
            if isinstance(node.args[0], Name) and None not in map(rational, places):
                return node == self.variable
        return mentions(node, self.name) and (not node.args or any(map(self.varies, node.args)))

    def shown(self, node: Node) -> str:
        return math(typeset(node, self.scope))

    def zero(self, body: Node) -> Node:
        arrays = [part for part in (self.variable, body) if shape_of(part, self.scope)]
        return Multiply(args=(ZERO, *arrays)) if arrays else ZERO

    def linear(self, body: Node) -> Node | None:
        """The coefficient of the variable, if the body is a multiple of it plus a constant."""
        if body == self.variable:
            return ONE
        varying = [part for part in body.args if self.varies(part)]
        if len(varying) != 1:
            return None
        if is_call(body, "dot") and Name(self.name) in body.args:
            return self.projected(next(part for part in body.args if part not in varying))
        if (slope := self.linear(varying[0])) is None:
            return None
        others = [part for part in body.args if part not in varying]
        match body:
            case Add():
                return slope
            case Negate():
                return negated(slope)
            case Multiply() if not any(shape_of(part, self.scope) for part in varying):
                return product(*others, slope)
            case Divide(args=[top, bottom]) if top in varying:
                return quotient(slope, bottom)
        return None

    def foretold(self, how: Break, *parts: Node) -> str:
        """A curve may only touch the place of a break, but a straight line crosses it."""
        curved = any(self.varies(part) and self.linear(part) is None for part in parts)
        return how.perhaps if curved else how.surely

    def projected(self, gradient: Node) -> Node:
        """A partial derivative is one component of the gradient."""
        if isinstance(self.variable, Index):
            return component(gradient, self.variable.args[1], self.scope)
        return gradient


def component(vector: Node, index: Node, scope: Scope) -> Node:
    """The index goes as far in as it can: (2 sigmoid(w))_i is 2 sigmoid(w_i)."""
    arrays = [part for part in vector.args if is_array(shape_of(part, scope))]
    elementwise = isinstance(vector, Call) and FUNCTIONS[vector.function].elementwise
    scaled = isinstance(vector, Negate | Multiply | Divide) and not arrays[1:]
    if not (elementwise or scaled or isinstance(vector, Add | Piecewise)):
        return Index(args=(vector, index))
    return map_args(vector, lambda part: component(part, index, scope) if part in arrays else part)
