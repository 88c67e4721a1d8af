"""An expression as a sum of products of powers, which keeps the order of what was written."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from derive.notation import (
    TRUE,
    Node,
    Scope,
    call,
    free_names,
    map_args,
    number,
    rational,
    shape_of,
    to_plain,
    walk,
)
from derive.notation.tree import (
    Add,
    Call,
    Constant,
    Divide,
    Index,
    Multiply,
    Name,
    Negate,
    Number,
    Piecewise,
    Power,
    Series,
    has_decimals,
    is_call,
)
from derive.steps.forms import ONE, ZERO, decimal, negated, power, product, quotient, total

HALF = Fraction(1, 2)
# Larger powers of numbers are left as they are written.
_MOST_BITS = 200


@dataclass(frozen=True)
class Term:
    coefficient: Fraction = Fraction(1)
    powers: dict[Node, Fraction] = field(default_factory=dict)

    @staticmethod
    def of(base: Node, exponent: Fraction | int = 1) -> Term:
        return Term(Fraction(1), {base: Fraction(exponent)})

    def __mul__(self, other: Term) -> Term:
        powers = dict(self.powers)
        for base, exponent in other.powers.items():
            powers[base] = powers.get(base, 0) + exponent
        return Term(self.coefficient * other.coefficient, {b: n for b, n in powers.items() if n})

    def __pow__(self, times: int) -> Term:
        powers = {base: exponent * times for base, exponent in self.powers.items() if times}
        return Term(self.coefficient**times, powers)

    @property
    def likeness(self) -> frozenset[tuple[Node, Fraction]]:
        return frozenset(self.powers.items())


MINUS = Term(Fraction(-1))


def collected(terms: Iterable[Term]) -> list[Term]:
    alike: dict[object, Term] = {}
    for term in terms:
        first = alike.get(term.likeness, replace(term, coefficient=Fraction(0)))
        alike[term.likeness] = replace(first, coefficient=first.coefficient + term.coefficient)
    return [term for term in alike.values() if term.coefficient]


class Algebra:
    """Reads trees as terms and writes them back. A sum keeps the spelling it was first met in."""

    def __init__(self, scope: Scope, name: str, original: Node) -> None:
        """`name` is the variable's. Brackets and decimals follow the style of the `original`."""
        self.scope, self.name = scope, name
        self.decimals = has_decimals(original)
        self.sums: dict[object, Node] = {}
        self.known: dict[Node, list[Term]] = {}
        for part in walk(original):
            if isinstance(part, Add) and part is not original:
                self.factor(part)
        self.given = set(self.sums.values())

    def neat(self, node: Node) -> Node:
        """Numbers multiplied, powers merged and like terms collected."""
        return self.written(self.terms(node))

    def terms(self, node: Node) -> list[Term]:
        if node not in self.known:
            if isinstance(node, Add):
                found = [term for part in node.args for term in self.terms(part)]
            else:
                found = [self.signless(self.term(node))]
                # A bracket that nothing multiplies is opened.
                if list(found[0].powers.values()) == [1] and abs(found[0].coefficient) == 1:
                    (base,) = found[0].powers
                    if isinstance(base, Add):
                        found = [term * Term(found[0].coefficient) for term in self.terms(base)]
            self.known[node] = collected(found)
        return self.known[node]

    def term(self, node: Node) -> Term:
        if (value := rational(node)) is not None:
            return Term(value)
        match node:
            case Negate(args=[inner]):
                return MINUS * self.term(inner)
            case Multiply(args=factors):
                arrays = [factor for factor in factors if self.is_array(factor)]
                term = Term()
                for factor in factors:
                    if factor not in arrays or not arrays[1:]:
                        term *= self.term(factor)
                # Products of matrices do not commute, so they stay whole.
                return term * Term.of(product(*map(self.neat, arrays))) if arrays[1:] else term
            case Divide(args=[top, bottom]):
                return self.term(top) * self.raised(bottom, Fraction(-1))
            case Power(args=[Constant("e"), exponent]) | Call("exp", args=[exponent]):
                inside = self.factor(exponent)
                if not inside.powers:
                    return Term() * Term.of(call("exp", ONE), inside.coefficient)
                bare = self.written([replace(inside, coefficient=Fraction(1))])
                return Term.of(call("exp", bare), inside.coefficient)
            case Power(args=[base, exponent]) if not self.is_array(base):
                if (value := rational(self.neat(exponent))) is not None:
                    return self.raised(base, value)
            case Call("sqrt", args=[base]):
                return self.raised(base, HALF)
            case Call("log", args=[Constant("e")]):
                return Term()
            case Add():
                return self.factor(node)
            case Index() | Name():
                return Term.of(node)
            case Piecewise():
                parts = (part if at % 2 else self.inner(part) for at, part in enumerate(node.args))
                pieces = replace(node, args=tuple(parts))
                one_formula = len(set(pieces.args[::2])) == 1 and node.args[-1] == TRUE
                return self.term(pieces.args[0]) if one_formula else Term.of(pieces)
            case Series(_, "sum", args=[body, *limits]):
                inside = self.factor(body)
                bare = self.written([replace(inside, coefficient=Fraction(1))])
                return Term(inside.coefficient) * Term.of(replace(node, args=(bare, *limits)))
        return Term.of(map_args(node, self.inner))

    def inner(self, node: Node) -> Node:
        """An argument, tidied, in the spelling that it has elsewhere."""
        terms = self.terms(node)
        if not terms and self.is_array(node):
            return node
        spelled = self.sums.get(_identity(terms))
        return self.written(terms) if spelled is None else spelled

    def factor(self, node: Node) -> Term:
        return self.bracketed(self.terms(node))

    def bracketed(self, terms: list[Term]) -> Term:
        """A sum as one factor."""
        if len(terms) < 2:
            return terms[0] if terms else Term(Fraction(0))
        opposite = _identity([term * MINUS for term in terms])
        if _identity(terms) not in self.sums and opposite in self.sums:
            return MINUS * Term.of(self.sums[opposite])
        return Term.of(self.sums.setdefault(_identity(terms), self.written(terms)))

    def raised(self, base: Node, exponent: Fraction) -> Term:
        term = self.factor(base)
        value = term.coefficient
        bits = (max(abs(value.numerator), value.denominator).bit_length() - 1) * abs(exponent)
        if exponent.denominator == 1 and value and bits <= _MOST_BITS:
            return term ** int(exponent)
        return Term.of(self.inner(base), exponent)

    def signless(self, term: Term) -> Term:
        """u sign(u) is |u|, and |u| sign(u) is u."""
        for sign in [base for base in term.powers if is_call(base, "sign")]:
            inside, size = sign.args[0], Term.of(call("abs", sign.args[0]))
            value, count = self.factor(inside), term.powers[sign]
            absolute = term.powers.get(call("abs", inside), Fraction(0))
            held = [term.powers.get(base, 0) / exponent for base, exponent in value.powers.items()]
            if count != 1 or not value.coefficient:
                continue
            if absolute and absolute.denominator == 1:
                # sign(u) is u/|u| to any odd power. This one leaves at most one |u| over.
                times = int(absolute)
                if times % 2 == 0:
                    times += 1 if times < 0 else -1
                term *= Term.of(sign, -1) * (value * size**-1) ** times
            elif held and min(held) >= 1:
                term *= Term.of(sign, -1) * size * value**-1
        return term

    def is_array(self, node: Node) -> bool:
        return bool(shape_of(node, self.scope))

    def written(self, terms: list[Term]) -> Node:
        if len(terms) == 2 and terms[0].coefficient < 0 < terms[1].coefficient:
            terms = terms[::-1]
        return total(*map(self.written_term, terms))

    def written_term(self, term: Term) -> Node:
        value = term.coefficient
        if not value:
            return ZERO
        tops, bottoms, after = [number(abs(value.numerator))], [number(value.denominator)], []
        if self.decimals and isinstance(short := decimal(abs(value)), Number):
            tops, bottoms = [short], []
        for base, exponent in sorted(term.powers.items(), key=self.order):
            if is_call(base, "exp"):
                scaled = self.factor(base.args[0]) * Term(exponent)
                whole = self.written_term(scaled)
                tops.append(Constant("e") if whole == ONE else call("exp", whole))
            elif self.is_array(base) or (isinstance(base, Series | Piecewise) and exponent == 1):
                after.append(base)
            else:
                size = abs(exponent)
                factor = call("sqrt", base) if size == HALF else power(base, number(size))
                (tops if exponent > 0 else bottoms).append(factor)
        top, bottom = product(*tops), product(*bottoms)
        if top == ONE and len(after) == 1 and isinstance(after[0], Name | Add | Multiply):
            top, after = after[0], []
        whole = product(quotient(top, bottom), *after)
        return negated(whole) if value < 0 else whole

    def order(self, factor: tuple[Node, Fraction]) -> tuple[int, bool, str]:
        """By rank, and letters of one rank alphabetically."""
        base, exponent = factor
        spelling = to_plain(base) if isinstance(base, Name | Index) else "~"
        return *self.rank(base, exponent), spelling

    def rank(self, base: Node, exponent: Fraction) -> tuple[int, bool]:
        """Constants, letters, brackets, exponentials, then functions, as a textbook has them."""
        varies = self.name in free_names(base)
        if not free_names(base) and not isinstance(base, Call):
            return 0, False
        if isinstance(base, Name | Index):
            return 1, varies or isinstance(base, Index)
        if exponent.denominator > 1 and not is_call(base, "exp"):
            return 5, varies
        if isinstance(base, Add):
            # As in σ(z)(1 - σ(z)), a bracket follows the functions that it holds.
            terms = self.terms(base)
            simple = all(self.rank(*item)[0] < 3 for term in terms for item in term.powers.items())
            return (2 if simple else 6), varies
        if is_call(base, "dot"):
            return 2, varies
        return (3 if is_call(base, "exp") or isinstance(base, Power) else 4), not varies


def _identity(terms: list[Term]) -> object:
    return frozenset((term.coefficient, term.likeness) for term in terms)
