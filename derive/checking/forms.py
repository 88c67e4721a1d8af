"""Whether an answer that has the right value is also written in the form asked for."""

from collections.abc import Callable, Collection
from functools import reduce

from flint import fmpq

from derive.checking.constants import plain_value
from derive.checking.ring import Poly, Ring
from derive.checking.terms import NOUGHT, Budget
from derive.checking.tidying import ROOTS
from derive.notation import FUNCTIONS, Scope, to_plain
from derive.notation.errors import excerpt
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
    free_names,
    number,
    rational,
    walk,
)

_TO_BE_DONE = ("sign", "abs", "max", "min", "relu", "floor", "ceil", "mod")
_LONG = 10**12


def _unsigned(node: Node) -> Node:
    return node.args[0] if isinstance(node, Negate) else node


def _factors(node: Node) -> list[Node]:
    if isinstance(node, Multiply | Negate):
        return [factor for child in node.args for factor in _factors(child)]
    return [node]


def _terms(node: Node) -> list[Node]:
    return [term for x in node.args for term in _terms(x)] if isinstance(node, Add) else [node]


def is_literal(node: Node) -> bool:
    """A number or a fraction, or one in scientific notation."""
    match _unsigned(node):
        case Number() | Power(args=[Number(10), Negate(args=[Number()])]):
            return True
        case Multiply(args=[Number(), Power(args=[Number(10), exponent])]):
            return rational(exponent) is not None
        case Divide(args=parts):
            return all(isinstance(_unsigned(part), Number) for part in parts)
    return False


def unfinished_part(node: Node, scope: Scope) -> Node | None:
    """The first piece of a constant's arithmetic that is still to be done."""
    if is_literal(node) or is_infinite(node) or isinstance(node, Constant):
        return None
    if _is_undone(node, scope):
        return node
    return next((part for x in node.args if (part := unfinished_part(x, scope))), None)


def _is_undone(node: Node, scope: Scope) -> bool:
    def lists(parts: Collection[Node]) -> int:
        return sum(any(isinstance(x, Listing) for x in walk(part)) for part in parts)

    match node:
        case Listing() | Call("union") | Call("transpose", args=[Listing()]):
            return False
        case Negate(args=[operand]):
            return isinstance(operand, Negate)
        case Add():
            terms = [term for part in node.args for term in _terms(_unsigned(part))]
            kinds = [tuple(f for f in _factors(term) if rational(f) is None) for term in terms]
            return len(set(kinds)) < len(kinds) or number(0) in terms or lists(terms) > 0
        case Multiply():
            numbers = [factor for factor in _factors(node) if rational(factor) is not None]
            scaled = lists(node.args) + sum(isinstance(x, Number) for x in numbers)
            return len(numbers) > 1 or scaled > 1
        case Divide(args=parts):
            return any(isinstance(_unsigned(x), Divide) and rational(x) is not None for x in parts)
        case Call(name) if name in ROOTS:
            return False
        case Call(name) if name in _TO_BE_DONE or lists(node.args):
            return True
        case Power() | Call() if not lists(node.args):
            value = plain_value(node, scope)
            if isinstance(value, Node) or value is None:
                return value is not None and isinstance(node, Call)
            return max(abs(value.numerator), value.denominator) < _LONG
    return True


class _Polynomials:
    """Trees as polynomials in whatever in them is not a sum, a product or a whole power."""

    def __init__(self) -> None:
        self.ring = Ring(48, Budget(200_000))

    def of(self, node: Node) -> Poly:
        ring = self.ring
        if (value := rational(node)) is not None:
            return ring.one * fmpq(value.numerator, value.denominator)
        match node:
            case Add():
                return sum(map(self.of, node.args), ring.zero)
            case Negate(args=[operand]):
                return -self.of(operand)
            case Multiply():
                return reduce(ring.times, map(self.of, node.args))
            case Divide(args=[top, bottom]) if rational(bottom):
                return self.of(top) / self.of(bottom)
            case Power(args=[base, Number(exponent)]) if exponent.denominator == 1:
                return ring.raised(self.of(base), int(exponent))
        key = "var", node
        return (ring.by_key.get(key) or ring.new(key, NOUGHT)).poly


def _divides(node: Node) -> bool:
    """Whether there is a fraction in it, other than inside a function or an exponent."""
    if isinstance(node, Power):
        return (
            isinstance(node.args[1], Negate) and rational(node.args[1]) is not None
        ) or _divides(node.args[0])
    return isinstance(node, Divide) or (
        isinstance(node, Add | Multiply | Negate) and any(map(_divides, node.args))
    )


def _has_brackets(node: Node) -> bool:
    """Whether a term holds a sum that could be multiplied out."""
    match node:
        case Power(args=[base, Number(exponent)]) if exponent.denominator == 1:
            return _has_brackets(base) or isinstance(base, Multiply | Number)
        case Divide(args=[top, _]):
            return _has_brackets(top)
        case Multiply() | Negate():
            numbers = sum(rational(factor) is not None for factor in _factors(node))
            return numbers > 1 or any(map(_has_brackets, node.args))
    return isinstance(node, Add)


def _expanded(node: Node, scope: Scope) -> str:
    terms = _terms(node)
    if any(map(_has_brackets, terms)):
        return "multiply everything out"
    return "collect like terms" if len(terms) > max(1, len(_Polynomials().of(node))) else ""


def _factored(node: Node, scope: Scope) -> str:
    if isinstance(node, Negate | Multiply | Divide | Power):
        parts = node.args[:1] if isinstance(node, Power) else node.args
        return next((fault for part in parts if (fault := _factored(part, scope))), "")
    if not isinstance(node, Add):
        return ""
    shown, polynomials = excerpt(to_plain(node)), _Polynomials()
    poly = polynomials.of(node)
    atoms = [key[1] for key in polynomials.ring.by_key if isinstance(key, tuple)]
    if any(_divides(atom) and free_names(atom) for atom in atoms):
        return f"{shown} is not a polynomial factor"
    if sum(count for _, count in polynomials.ring.factors(poly)[1]) > 1:
        return f"{shown} can be factored further"
    if poly.coeffs() and abs(reduce(fmpq.gcd, poly.coeffs()).p) > 1 and len(poly) > 1:
        return f"take the common factor out of {shown}"
    return _expanded(node, scope) and f"simplify {shown}"


def _single_fraction(node: Node, scope: Scope) -> str:
    node = _unsigned(node)
    parts = node.args if isinstance(node, Divide) else [node]
    return "write it as a single fraction" if any(map(_divides, parts)) else ""


def _lowest_terms(node: Node, scope: Scope) -> str:
    if fault := _single_fraction(node, scope) or (
        "" if free_names(node) else _finished(node, scope)
    ):
        return fault
    if not isinstance(fraction := _unsigned(node), Divide):
        return ""
    polynomials = _Polynomials()
    top, bottom = map(polynomials.of, fraction.args)
    shared = reduce(fmpq.gcd, top.coeffs() + bottom.coeffs())
    coprime = polynomials.ring.common_factor(top, bottom).is_one() and abs(shared) == 1
    return "" if coprime and not bottom.is_one() else "cancel the fraction to its lowest terms"


def _finished(node: Node, scope: Scope) -> str:
    if free_names(node):
        return f"work it out to a number, without {free_names(node)[0]}"
    part = unfinished_part(node, scope)
    return f"work out {excerpt(to_plain(part))}" if part else ""


def _number(node: Node, scope: Scope) -> str:
    if is_literal(node) or (fault := _finished(node, scope)):
        return "" if is_literal(node) else fault
    return "" if isinstance(plain_value(node, scope), Node | None) else "write it as one number"


# Each gives what is left to do, or "" when the form is met.
FORMS: dict[str, Callable[[Node, Scope], str]] = {
    "number": _number,
    "expanded": _expanded,
    "factored": _factored,
    "single fraction": _single_fraction,
    "lowest terms": _lowest_terms,
    "finished": _finished,
    "any": lambda node, scope: "",
}


def form_fault(form: str, node: Node, scope: Scope) -> str:
    """What is left to do in a number, or in the first entry of a list that needs it."""
    if isinstance(node, Listing):
        return next((fault for x in node.args if (fault := form_fault(form, x, scope))), "")
    return "" if is_infinite(node) else FORMS[form](node, scope)


def banned_function(node: Node, only: Collection[str]) -> str:
    for part in walk(node):
        match part:
            case Call(name) if name not in (*only, "dot", "transpose", "union"):
                pass
            case Power(args=[Constant("e"), _]) if "exp" not in only:
                name = "exp"
            case _:
                continue
        allowed = ", ".join(FUNCTIONS[each].name for each in only)
        return f"write it without {name}" + f", using only {allowed}" * bool(only)
    return ""
