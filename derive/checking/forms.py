"""Whether an answer that has the right value is also written in the form asked for."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import reduce

from flint import fmpq

from derive.checking.finished import factors_of, is_literal, terms_of, unfinished_part, unsigned
from derive.checking.ring import Poly, Ring
from derive.checking.terms import NOUGHT, Budget, Unsure
from derive.notation import Scope, to_plain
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
    call,
    free_names,
    is_call,
    rational,
    walk,
)


class _Polynomials:
    """Trees as polynomials in whatever in them is not a sum, a product or a whole power."""

    def __init__(self) -> None:
        self.ring = Ring(48, Budget(200_000))
        self.atoms: dict[Node, Poly] = {}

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
            case Power(args=[Constant("e"), exponent]):
                node = call("exp", exponent)
        if node not in self.atoms:
            self.atoms[node] = ring.new(("var", node), NOUGHT).poly
        return self.atoms[node]


def _divides(node: Node) -> bool:
    """Whether there is a fraction in it, other than inside a function or an exponent."""
    match node:
        case Power(args=[_, Negate() as exponent]) if rational(exponent) is not None:
            return True
        case Power(args=[base, _]):
            return _divides(base)
        case Add() | Multiply() | Negate():
            return any(map(_divides, node.args))
    return isinstance(node, Divide)


def _has_like_factors(product: Node) -> bool:
    """As `2*3*x` and `x*x^2` have."""
    factors = factors_of(product)
    numbers = sum(rational(factor) is not None for factor in factors)
    bases = [factor.args[0] for factor in factors if isinstance(factor, Power)]
    repeats = len(set(bases)) < len(bases) or not set(bases).isdisjoint(factors)
    return numbers > 1 or (repeats and all(map(free_names, bases)))


def _has_brackets(node: Node) -> bool:
    """Whether a term holds a sum that could be multiplied out."""
    match node:
        case Power(args=[base, Number(exponent)]) if exponent.denominator == 1:
            return _has_brackets(base) or isinstance(base, Multiply | Number)
        case Power(args=[Add(), exponent]):
            return rational(exponent) is None and not free_names(exponent)
        case Divide(args=[top, _]):
            return _has_brackets(top)
        case Multiply() | Negate():
            return _has_like_factors(node) or any(map(_has_brackets, node.args))
    return isinstance(node, Add)


def _uncollected(node: Node) -> str:
    """The fault in a sum, or in a sum that is a factor, whose like terms are still apart."""
    for factor in factors_of(node):
        terms = terms_of(factor)
        is_plain_sum = len(terms) > 1 and not any(map(_has_brackets, terms))
        if is_plain_sum and len(terms) > len(_Polynomials().of(factor)):
            return "collect like terms"
    return ""


def _expanded(node: Node, scope: Scope) -> str:
    if any(map(_has_brackets, terms_of(node))):
        return "multiply everything out"
    return _uncollected(node)


def _shared_factor(fraction: Node) -> bool:
    polynomials = _Polynomials()
    top, bottom = map(polynomials.of, fraction.args)
    if min(len(top), len(bottom)) > 1 and not all(map(polynomials.ring.can_factor, (top, bottom))):
        raise Unsure
    return not polynomials.ring.common_factor(top, bottom).is_one()


def _factored(node: Node, scope: Scope) -> str:
    if isinstance(node, Divide) and _shared_factor(node):
        return "cancel the common factor"
    if isinstance(node, Negate | Multiply | Divide | Power):
        parts = node.args[:1] if isinstance(node, Power) else node.args
        return first_fault(_factored(part, scope) for part in parts)
    if not isinstance(node, Add):
        return ""
    shown, polynomials = excerpt(to_plain(node)), _Polynomials()
    poly = polynomials.of(node)
    if any(_divides(atom) and free_names(atom) for atom in polynomials.atoms):
        return f"{shown} is not a polynomial factor"
    if sum(count for _, count in polynomials.ring.factors(poly)[1]) > 1:
        return f"{shown} can be factored further"
    if len(poly) > 1 and abs(reduce(fmpq.gcd, poly.coeffs()).p) > 1:
        return f"take the common factor out of {shown}"
    if poly.total_degree() > 1 and not polynomials.ring.can_factor(poly):
        raise Unsure
    return f"simplify {shown}" if _expanded(node, scope) else ""


def _single_fraction(node: Node, scope: Scope) -> str:
    node = unsigned(node)
    parts = node.args if isinstance(node, Divide) else [node]
    return "write it as a single fraction" if any(map(_divides, parts)) else ""


def _lowest_terms(node: Node, scope: Scope) -> str:
    if fault := _single_fraction(node, scope):
        return fault
    if not free_names(node) and (fault := _finished(node, scope)):
        return fault
    fraction = unsigned(node)
    if not isinstance(fraction, Divide):
        return _uncollected(node)
    polynomials = _Polynomials()
    top, bottom = map(polynomials.of, fraction.args)
    shared = reduce(fmpq.gcd, top.coeffs() + bottom.coeffs())
    if _shared_factor(fraction) or abs(shared) != 1 or bottom.is_one():
        return "cancel the fraction to its lowest terms"
    return _uncollected(fraction.args[0]) or _uncollected(fraction.args[1])


def _finished(node: Node, scope: Scope) -> str:
    if names := free_names(node):
        return f"work it out to a number, without {names[0]}"
    part = unfinished_part(node, scope)
    return f"work out {excerpt(to_plain(part))}" if part else ""


def _number(node: Node, scope: Scope) -> str:
    return "" if is_literal(node) else _finished(node, scope) or "write it as one number"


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
    if isinstance(node, Listing) or is_call(node, "union"):
        return first_fault(form_fault(form, item, scope) for item in node.args)
    return "" if is_infinite(node) else FORMS[form](node, scope)


def first_fault(faults: Iterable[str]) -> str:
    return next(filter(None, faults), "")


def _functions_in(node: Node) -> Iterator[str]:
    """A power of e counts as exp. Those that are typed as signs do not count."""
    for part in walk(node):
        match part:
            case Call(name) if name not in ("dot", "transpose", "union"):
                yield name
            case Power(args=[Constant("e"), _]):
                yield "exp"


def banned_function(node: Node, only: Collection[str]) -> str:
    for name in _functions_in(node):
        if name not in only:
            allowed = f", using only {', '.join(only)}" if only else ""
            return f"write it without {name}{allowed}"
    return ""
