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
    has_decimals,
    holds_any,
    is_call,
    rational,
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
    if isinstance(node, Add):
        return [term for child in node.args for term in terms_of(child)]
    return [node]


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


def _count_lists(parts: Sequence[Node]) -> int:
    return sum(holds_any(part, (Listing,)) for part in parts)


def _is_undone(node: Node, scope: Scope) -> bool:
    """Whether the node's own operation could be carried out, whatever is inside it."""
    match node:
        case Listing() | Call("union" | "sqrt" | "root") | Call("transpose", args=[Listing()]):
            return False
        case Negate(args=[operand]):
            return isinstance(operand, Negate)
        case Multiply(args=factors) if lists := _count_lists(factors):
            return lists + sum(isinstance(x, Number) for x in factors) > 1
        case Divide(args=parts) if any(rational(x) and holds_any(x, (Divide,)) for x in parts):
            return True
        case Divide(args=[top, _]) if _count_lists([top]):
            return False
        case Call(name) if name in _TO_BE_DONE:
            return True
        case Add() | Multiply() | Divide() | Power() | Call() if not _count_lists(node.args):
            value = plain_value(node, scope)
            if isinstance(value, Fraction):
                return _should_be_a_number(node, value)
            return _can_be_combined(node, value is not None, scope)
    return True


def _should_be_a_number(node: Node, value: Fraction) -> bool:
    parts = map(unsigned, node.args)
    if isinstance(node, Divide) and all(isinstance(x, Number) or is_call(x, *ROOTS) for x in parts):
        return False
    # A power or a factorial may stand for a long number.
    is_long = max(abs(value.numerator), value.denominator) >= _LONG and not has_decimals(node)
    return not is_long or isinstance(node, Add)


def _can_be_combined(node: Node, is_plain: bool, scope: Scope) -> bool:
    """For an irrational. It `is_plain` if its value needs only roots and pi."""
    only_surds = is_plain and not holds_any(node, (Constant,))
    match node:
        case Add():
            terms = [term for part in node.args for term in terms_of(unsigned(part))]
            pairs = combinations(terms[:_MOST_TERMS], 2)
            return any(ratio(a, b, scope) is not None for a, b in pairs)
        case Multiply():
            factors = factors_of(node)
            numbers = sum(rational(x) is not None for x in factors)
            surds = sum(is_call(x, "sqrt") and rational(x.args[0]) is not None for x in factors)
            sums = sum(isinstance(x, Add) for x in factors)
            return numbers > 1 or surds > 1 or (only_surds and sums > 1)
        case Power(args=[base, Number(exponent)]):
            expands = isinstance(base, Add) or is_call(base, *ROOTS)
            return only_surds and expands and 1 < exponent <= 10
    return is_plain and isinstance(node, Call)
