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
    has_decimals,
    holds_any,
    is_call,
    joined,
    map_args,
    number,
    product_of,
    quotient_of,
    rational,
    relation,
    sum_of,
)


def tidy(node: Node, scope: Scope) -> Node:
    """The same value with the arithmetic done: no `+ -3x`, no `1x`. Raises UndefinedError."""
    node = resolved(node, scope)
    return _Tidier(scope, has_decimals(node)).tidied(node)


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

    def times_root(self, radicand: Fraction) -> None:
        """Multiply by a square root, with its square factors taken out."""
        for side, whole, power in (
            (self.above, radicand.numerator, 1),
            (self.below, radicand.denominator, -1),
        ):
            square_free = 1
            for prime, exponent in primes(fmpq(whole)):
                self.coefficient *= Fraction(int(prime.p)) ** (exponent // 2 * power)
                square_free *= int(prime.p) ** (exponent % 2)
            if square_free > 1:
                side.insert(0, call("sqrt", number(square_free)))


def _surd(node: Node) -> Fraction | None:
    """The radicand of the square root of a positive rational."""
    value = rational(node.args[0]) if is_call(node, "sqrt") else None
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
            return self.constant(node)
        return self.rebuilt(node, constant=not names)

    def constant(self, node: Node) -> Node:
        """A number as it was written, unless its worked-out value is plainer."""
        value = plain_value(node, self.scope)
        if isinstance(value, Fraction):
            return self.literal(value)
        if value and isinstance(node, Call) and node.function not in (*ROOTS, "abs", "max", "min"):
            return self.rebuilt(value, constant=True)
        written = self.rebuilt(node, constant=True)
        if value and unfinished_part(written, self.scope) and not holds_any(written, (Constant,)):
            return self.rebuilt(value, constant=True)
        return written

    def can_spell_out(self, node: Node, names: list[str]) -> bool:
        """Whether this is arithmetic on listed vectors, which is done by components."""
        if any(self.scope.arrays.get(name) == (DIMENSION,) for name in names):
            return False
        if isinstance(node, Series):
            return not names
        operation = isinstance(node, Add | Negate | Multiply | Divide | Power | Index | Call)
        return operation and holds_any(node, (Listing,))

    def rebuilt(self, node: Node, constant: bool) -> Node:
        """The node from its tidied children."""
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
            case Power(args=[base, exponent]) if rational(exponent) == 1:
                return base
            case Power(args=[base, exponent]) if rational(exponent) == 0:
                return number(1) if shape_of(base, self.scope) == SCALAR else node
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
        """The greatest or least option: abs(u) is max(u, -u), and relu(u) is max(u, 0)."""
        implied: dict[str, list[Node]] = {"abs": [Negate(args=node.args)], "relu": [number(0)]}
        best, *options = [*node.args, *implied.get(node.function, [])]
        beats = "<" if node.function == "min" else ">"
        for option in options:
            better = truth(relation(option, beats, best), self.scope)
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
        if not kept:
            return node
        return kept[0] if kept[1] == TRUE else Piecewise(args=tuple(kept))

    def product(self, node: Node) -> Product:
        whole, radicand = Product(), Fraction(1)

        def gather(part: Node, power: int) -> None:
            nonlocal radicand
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
            elif isinstance(part, Divide):
                gather(part.args[0], power)
                gather(part.args[1], -power)
            elif isinstance(part, Multiply) and (part is node or not self.names_an_array(part)):
                for factor in part.args:
                    gather(factor, power)
            else:
                (whole.above if power > 0 else whole.below).append(part)

        gather(node, 1)
        whole.times_root(radicand)
        return whole

    def names_an_array(self, node: Node) -> bool:
        """If so its brackets matter: u(v·w) is not (u·v)w."""
        return not self.scope.arrays.keys().isdisjoint(free_names(node))

    def written(self, product: Product) -> Node:
        coefficient, above, below = product.coefficient, product.above, product.below
        if coefficient == 0 and shape_of(product_of(above), self.scope) == SCALAR:
            return number(0)
        size = self.literal(abs(coefficient))
        top, bottom = size.args or (size, number(1))
        if top != number(1):
            above = [top, *above]
        if bottom != number(1):
            below = [bottom, *below]
        node = quotient_of(above, below)
        return Negate(args=(node,)) if coefficient < 0 else node

    def like_term(self, unit: Node, seen: Collection[Node]) -> tuple[Node, Fraction]:
        """The earlier term of which this is a rational multiple, as log(8) is of log(2)."""
        is_constant = unit.args and not free_names(unit) and not holds_any(unit, (Listing,))
        if is_constant and unit not in seen:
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
        # Zero times a term, so that vectors cancel to a vector.
        nothing = replace(self.product(node.args[0]), coefficient=Fraction(0))
        kept = [product for product in like.values() if product.coefficient] or [nothing]
        return sum_of([self.written(product) for product in kept])
