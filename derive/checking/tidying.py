"""Working out the constant parts of a tree, and leaving the rest in the order written."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from decimal import Context, Inexact
from fractions import Fraction

from flint import fmpq

from derive.checking.constants import plain_value, resolved, truth
from derive.checking.finished import ROOTS, ratio, unfinished_part
from derive.checking.ring import primes
from derive.errors import InputError
from derive.notation import SCALAR, STATEMENT, Scope, components, shape_of
from derive.notation.scope import DIMENSION
from derive.notation.shapes import is_infinite
from derive.notation.tree import (
    FALSE,
    TRUE,
    Add,
    Call,
    Constant,
    Divide,
    Index,
    Listing,
    Logic,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Piecewise,
    Power,
    Series,
    call,
    free_names,
    holds_any,
    joined,
    map_args,
    number,
    rational,
    relation,
    walk,
)


def tidy(node: Node, scope: Scope) -> Node:
    """The same value with the arithmetic done: no `+ -3x`, no `1x`. Raises UndefinedError."""
    node = resolved(node, scope)
    decimals = any(isinstance(part, Number) and part.value.denominator > 1 for part in walk(node))
    return _Tidier(scope, decimals).tidied(node)


def evaluate(node: Node, scope: Scope) -> Node:
    """A tree with no free names, worked out exactly. Raises UndefinedError."""
    node = resolved(node, scope)
    if names := free_names(node):
        raise InputError(f"{names[0]} has no value here. Give it one.")
    return tidy(node, scope)


@dataclass
class Product:
    """A rational, times factors, over factors."""

    coefficient: Fraction = Fraction(1)
    above: list[Node] = field(default_factory=list)
    below: list[Node] = field(default_factory=list)


def _multiplied(factors: list[Node]) -> Node:
    return Multiply(args=tuple(factors)) if factors[1:] else factors[0] if factors else number(1)


def _surd(node: Node) -> Fraction | None:
    """The radicand of the square root of a positive rational."""
    is_root = isinstance(node, Call) and node.function == "sqrt"
    value = rational(node.args[0]) if is_root else None
    return value if value and value > 0 else None


class _Tidier:
    def __init__(self, scope: Scope, decimals: bool) -> None:
        self.scope = replace(scope, open=True)
        self.decimals = decimals

    def literal(self, value: Fraction) -> Node:
        """A decimal where the formula was written in decimals and the value is a short one."""
        context = Context(prec=60)
        digits = context.divide(abs(value.numerator), value.denominator)
        if not self.decimals or context.flags[Inexact] or not -12 < digits.adjusted() < 20:
            return number(value)
        size = Number(abs(value), f"{digits:f}")
        return Negate(args=(size,)) if value < 0 else size

    def tidied(self, node: Node) -> Node:
        if isinstance(node, Name | Constant | Number) or is_infinite(node):
            return node
        names = free_names(node)
        if self.can_spell_out(node, names):
            node = components(node, self.scope)
        shape = shape_of(node, self.scope)
        if not names and shape == STATEMENT and (holds := truth(node, self.scope)) is not None:
            return TRUE if holds else FALSE
        if not names and shape == SCALAR:
            value = plain_value(node, self.scope)
            if isinstance(value, Fraction):
                return self.literal(value)
            if (
                value
                and isinstance(node, Call)
                and node.function not in (*ROOTS, "abs", "max", "min")
            ):
                node = value
            elif value and unfinished_part(plainer := self.rebuilt(node, True), self.scope):
                return self.rebuilt(value, True) if not holds_any(plainer, (Constant,)) else plainer
        return self.rebuilt(node, constant=not names)

    def can_spell_out(self, node: Node, names: list[str]) -> bool:
        """Whether this is arithmetic on listed vectors, which is done by components."""
        if any(self.scope.arrays.get(name) == (DIMENSION,) for name in names):
            return False
        if isinstance(node, Series):
            return not names
        operation = isinstance(node, Add | Negate | Multiply | Divide | Power | Index | Call)
        return operation and any(isinstance(part, Listing) for part in walk(node))

    def rebuilt(self, node: Node, constant: bool) -> Node:
        if isinstance(node, Piecewise):
            return self.pieces(node)
        if isinstance(node, Series):
            return node
        node = map_args(node, self.tidied)
        match node:
            case Add():
                return self.sum(node)
            case Negate() | Multiply() | Divide() | Call("sqrt"):
                return self.written(self.product(node))
            case Power(args=[base, exponent]) if rational(exponent) in (0, 1):
                scalar = shape_of(base, self.scope) == SCALAR
                return base if rational(exponent) else number(1) if scalar else node
            case Power(args=[base, exponent]) if rational(exponent) == -1 and constant:
                return self.written(self.product(Divide(args=(number(1), base))))
            case Power(args=[base, exponent]) if rational(exponent) == Fraction(1, 2) and constant:
                return self.written(self.product(call("sqrt", base)))
            case Call("abs" | "relu" | "max" | "min") if constant:
                return self.chosen(node)
            case Listing("{}", args=members):
                return replace(node, args=tuple(dict.fromkeys(members)))
            case Logic("and" | "or" as word, args=parts):
                neutral, decisive = (TRUE, FALSE) if word == "and" else (FALSE, TRUE)
                kept = [part for part in dict.fromkeys(parts) if part != neutral]
                return decisive if decisive in kept else joined(word, kept)
        return node

    def chosen(self, node: Call) -> Node:
        implied: dict[str, list[Node]] = {"abs": [Negate(args=node.args)], "relu": [number(0)]}
        others = implied.get(node.function, [])
        best, *options = [*node.args, *others]
        for option in options:
            better = truth(
                relation(option, "<" if node.function == "min" else ">", best), self.scope
            )
            if better is None:
                return node
            best = option if better else best
        return self.tidied(best)

    def pieces(self, node: Piecewise) -> Node:
        kept: list[Node] = []
        for value, written in node.pieces:
            if (condition := self.tidied(written)) != FALSE:
                kept += [self.tidied(value), condition]
            if condition == TRUE:
                break
        return kept[0] if kept[1:] == [TRUE] else Piecewise(args=tuple(kept)) if kept else node

    def product(self, node: Node) -> Product:
        whole, radicand = Product(), Fraction(1)

        def gather(part: Node, power: int) -> None:
            nonlocal radicand
            scalar = part is node or not self.scope.arrays.keys() & free_names(part)
            if (value := rational(part)) is not None and (value or power > 0):
                whole.coefficient *= value**power
            elif value := _surd(part):
                # A root of a decimal stays above the line: sqrt(0.05) is 0.1*sqrt(5).
                cleared = value.denominator if self.decimals else 1
                radicand *= (value * cleared**2) ** power
                whole.coefficient /= Fraction(cleared) ** power
            elif isinstance(part, Negate):
                whole.coefficient *= -1
                gather(part.args[0], power)
            elif isinstance(part, Divide) or (isinstance(part, Multiply) and scalar):
                for place, child in enumerate(part.args):
                    gather(child, -power if place and isinstance(part, Divide) else power)
            else:
                (whole.above if power > 0 else whole.below).append(part)

        gather(node, 1)
        for side, count, power in (
            (whole.above, radicand.numerator, 1),
            (whole.below, radicand.denominator, -1),
        ):
            left = 1
            for prime, exponent in primes(fmpq(count)):
                whole.coefficient *= Fraction(int(prime.p)) ** (exponent // 2 * power)
                left *= int(prime.p) ** (exponent % 2)
            side[:0] = [call("sqrt", number(left))] * (left > 1)
        return whole

    def written(self, product: Product) -> Node:
        coefficient, above, below = product.coefficient, product.above, product.below
        if coefficient == 0 and shape_of(_multiplied(above), self.scope) == SCALAR:
            return number(0)
        size = self.literal(abs(coefficient))
        top, bottom = size.args or (size, number(1))
        above = [top] * (top != number(1)) + above
        below = [bottom] * (bottom != number(1)) + below
        node = (
            Divide(args=(_multiplied(above), _multiplied(below))) if below else _multiplied(above)
        )
        return Negate(args=(node,)) if coefficient < 0 else node

    def like_term(self, unit: Node, seen: Collection[Node]) -> tuple[Node, Fraction]:
        """The earlier term of which this is a rational multiple, as log(8) is of log(2)."""
        if (
            unit not in seen
            and unit.args
            and not free_names(unit)
            and not holds_any(unit, (Listing,))
        ):
            for other in seen:
                if not free_names(other) and (multiple := ratio(unit, other, self.scope)):
                    return other, multiple
        return unit, Fraction(1)

    def sum(self, node: Node) -> Node:
        like: dict[Node, Product] = {}

        def gather(part: Node, scale: Fraction) -> None:
            product = self.product(part)
            product.coefficient *= scale
            inner = product.above[0] if len(product.above) == 1 and not product.below else None
            if isinstance(inner, Add) and (product.coefficient == 1 or not free_names(inner)):
                for term in inner.args:
                    gather(term, product.coefficient)
            elif product.coefficient:
                unit = self.written(replace(product, coefficient=Fraction(1)))
                known, multiple = self.like_term(unit, like)
                like.setdefault(known, replace(product, coefficient=Fraction(0)))
                like[known].coefficient += product.coefficient * multiple

        gather(node, Fraction(1))
        nothing = replace(self.product(node.args[0]), coefficient=Fraction(0))
        kept = [product for product in like.values() if product.coefficient] or [nothing]
        terms = tuple(map(self.written, kept))
        return Add(args=terms) if terms[1:] else terms[0]
