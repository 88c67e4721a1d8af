"""Whether the arithmetic of a constant has been done."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from derive.checking.constants import UndefinedError, plain_value
from derive.notation import Scope
from derive.notation.shapes import is_infinite
from derive.notation.tree import (
    Add,
    Call,
    Constant,
    Divide,
    Listing,
    Multiply,
    Negate,
    Node,
    Number,
    Power,
    holds_any,
    rational,
    walk,
)

ROOTS = ("sqrt", "root")
_TO_BE_DONE = ("sign", "abs", "max", "min", "relu", "floor", "ceil", "mod", "round", "gcd")
_LONG = 10**12
_MOST_TERMS = 12


def unsigned(node: Node) -> Node:
    return node.args[0] if isinstance(node, Negate) else node


def factors_of(node: Node) -> list[Node]:
    if isinstance(node, Multiply | Negate):
        return [factor for child in node.args for factor in factors_of(child)]
    return [node]


def terms_of(node: Node) -> list[Node]:
    return [term for x in node.args for term in terms_of(x)] if isinstance(node, Add) else [node]


def is_literal(node: Node) -> bool:
    """A number or a fraction, or one in scientific notation."""
    match unsigned(node):
        case Number() | Power(args=[Number(10), Negate(args=[Number()])]):
            return True
        case Multiply(args=[Number(), Power(args=[Number(10), exponent])]):
            return rational(exponent) is not None
        case Divide(args=parts):
            return all(isinstance(unsigned(part), Number) for part in parts)
    return False


def ratio(a: Node, b: Node, scope: Scope) -> Fraction | None:
    """The quotient of two constants, where it is rational: they are then like terms."""
    try:
        value = plain_value(Divide(args=(a, b)), scope)
    except UndefinedError:
        return Fraction(0)
    return value if isinstance(value, Fraction) else None


def unfinished_part(node: Node, scope: Scope) -> Node | None:
    """The first piece of a constant's arithmetic that is still to be done."""
    if is_literal(node) or is_infinite(node) or isinstance(node, Constant):
        return None
    if _is_undone(node, scope):
        return node
    return next((part for x in node.args if (part := unfinished_part(x, scope))), None)


def _is_root(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ROOTS


def _lists(parts: Sequence[Node]) -> int:
    return sum(holds_any(part, (Listing,)) for part in parts)


def _is_undone(node: Node, scope: Scope) -> bool:
    match node:
        case Listing() | Call("union" | "sqrt" | "root") | Call("transpose", args=[Listing()]):
            return False
        case Negate(args=[operand]):
            return isinstance(operand, Negate)
        case Multiply() if _lists(node.args):
            return _lists(node.args) + sum(isinstance(x, Number) for x in node.args) > 1
        case Divide(args=parts) if any(rational(x) and holds_any(x, (Divide,)) for x in parts):
            return True
        case Divide(args=[top, _]) if _lists([top]):
            return False
        case Call(name) if name in _TO_BE_DONE:
            return True
        case Add() | Multiply() | Divide() | Power() | Call() if not _lists(node.args):
            return _can_be_worked_out(node, plain_value(node, scope), scope)
    return True


def _can_be_worked_out(node: Node, value: Fraction | Node | None, scope: Scope) -> bool:
    if isinstance(value, Fraction):
        if isinstance(node, Divide) and all(
            isinstance(x, Number) or _is_root(x) for x in map(unsigned, node.args)
        ):
            return False
        # A power or a factorial may stand for a long number.
        decimals = any(isinstance(x, Number) and x.value.denominator > 1 for x in walk(node))
        long = max(abs(value.numerator), value.denominator) >= _LONG and not decimals
        return not long or isinstance(node, Add)
    only_surds = value is not None and not holds_any(node, (Constant,))
    match node:
        case Add():
            terms = [term for part in node.args for term in terms_of(unsigned(part))]
            pairs = combinations(terms[:_MOST_TERMS], 2)
            return any(ratio(a, b, scope) is not None for a, b in pairs)
        case Multiply():
            factors = factors_of(node)
            sums = sum(isinstance(x, Add) for x in factors) if only_surds else 0
            squares = sum(
                isinstance(x, Call) and x.function == "sqrt" and rational(x.args[0]) is not None
                for x in factors
            )
            return sum(rational(x) is not None for x in factors) > 1 or squares > 1 or sums > 1
        case Power(args=[base, Number(exponent)]):
            return only_surds and 1 < exponent <= 10 and (isinstance(base, Add) or _is_root(base))
    return value is not None and isinstance(node, Call)
