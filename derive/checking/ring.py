"""Polynomials and their quotients over generators, which stand for whatever is not polynomial.

Each operation is paid for before it is done, since a call into flint cannot be stopped.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from math import comb
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx, fmpz

from derive.checking import terms as t
from derive.checking.terms import ANY, Budget, Term, Unsure

Poly = Any
Quotient = tuple[Poly, Poly]
# A rational, and polynomials with their exponents.
Factored = tuple[Any, list[tuple[Poly, int]]]

# The kinds of generator that are unknowns in their own right, and not functions of others.
UNKNOWNS = ("var", "total")
_ANALYTIC = (*UNKNOWNS, "exp", "log", "sin", "cos", "root", "whole")
_MAX_DEGREE = 120
_MAX_TERMS_TO_FACTOR = 400


class Restart(Exception):
    """Something was learned that changes the generators. All work so far must be redone."""


class Full(Exception):
    """The ring has no room for another generator."""


@dataclass(slots=True, eq=False)
class Generator:
    """`meaning` is its value. `relation` is zero, and led by its power `degree`.

    Its `kind` is the term's operation, or root, parity (a power of -1), or whole (a polynomial
    whose power is too large to expand).
    """

    kind: str
    index: int
    poly: Poly
    meaning: Term
    argument: Quotient | None
    depends_on: frozenset[int]
    constant: bool
    # Whether no non-zero polynomial in such generators vanishes on a whole region.
    independent: bool
    signs: int = ANY
    integer: bool = False
    relation: Poly = None
    degree: int = 0


class Ring:
    """A newer generator is greater in the term order, so that its relation reduces it."""

    def __init__(self, size: int, budget: Budget) -> None:
        self.context = fmpq_mpoly_ctx.get(("g", size), "lex")
        self.size = size
        # What it costs to look at one term.
        self.width = 1 + size // 6
        self.budget = budget
        self.one, self.zero = self.context.constant(1), self.context.constant(0)
        self.by_key: dict[object, Generator] = {}
        self.by_index: dict[int, Generator] = {}
        self.related: list[Generator] = []
        # For exp, sin, roots and factorials: the step in which arguments are counted.
        self.grains: dict[object, Any] = {}
        self.seen: list[Poly] = []
        self.factored: dict[int, Factored] = {}

    def tag(self, poly: Poly) -> int:
        """A number that only equal polynomials share. They have no hash, and `str` leaks memory."""
        self.budget.spend(len(self.seen) // 32)
        self.seen.append(poly)
        place = self.seen.index(poly)
        if place < len(self.seen) - 1:
            self.seen.pop()
        return place

    def key(self, kind: str, *polys: Poly) -> tuple[Any, ...]:
        return kind, *map(self.tag, polys)

    def constant(self, value: Any) -> Quotient:
        return self.context.constant(value), self.one

    def new(
        self, key: tuple[Any, ...], meaning: Term, argument: Quotient | None = None
    ) -> Generator:
        kind, index = key[0], self.size - 1 - len(self.by_key)
        if index < 0:
            raise Full
        inner = [g for part in argument or () for g in self.generators(part)]
        constant = kind not in UNKNOWNS and all(g.constant for g in inner)
        simple = all(g.constant or g.kind in UNKNOWNS for g in inner)
        polynomial = argument is None or argument[1].is_constant()
        independent = constant or (simple and polynomial and kind in _ANALYTIC)
        depends_on = frozenset([index]).union(*(g.depends_on for g in inner))
        poly = self.context.gen(index)
        made = Generator(kind, index, poly, meaning, argument, depends_on, constant, independent)
        self.by_key[key] = self.by_index[index] = made
        return made

    def relate(self, generator: Generator, degree: int, value: Poly) -> None:
        """Note that the generator's power `degree` is `value`."""
        generator.relation, generator.degree = generator.poly**degree - value, degree
        self.related.insert(0, generator)

    def generators(self, poly: Poly) -> list[Generator]:
        """Those that the polynomial uses, the newest first."""
        self.budget.spend(self.width)
        used = compress(range(self.size), poly.degrees() if poly else ())
        return [self.by_index[index] for index in used]

    def monomials(self, poly: Poly) -> Iterator[tuple[Any, list[tuple[Generator, int]]]]:
        self.budget.spend(3 * len(poly) * self.width)
        for exponents, coefficient in poly.terms():
            yield coefficient, [(self.by_index[i], int(e)) for i, e in enumerate(exponents) if e]

    def grouped(self, poly: Poly, chosen: list[Generator]) -> list[tuple[Poly, Poly]]:
        """Each monomial in the chosen generators, with its coefficient in the others."""
        groups: dict[tuple[int, ...], list[Poly]] = {}
        for coefficient, powers in self.monomials(poly):
            inside, outside = self.one, self.one * coefficient
            for generator, exponent in powers:
                if generator in chosen:
                    inside *= generator.poly**exponent
                else:
                    outside *= generator.poly**exponent
            groups.setdefault(inside.monomial(0), [inside, self.zero])[1] += outside
        return [(monomial, coefficient) for monomial, coefficient in groups.values()]

    def term(self, poly: Poly, values: Mapping[int, Term] | None = None) -> Term:
        """The polynomial in the generators' meanings, or else in these values for them."""

        def raised(generator: Generator, exponent: int) -> Term:
            base = generator.meaning if values is None else values[generator.index]
            return base if exponent == 1 else t.power(base, t.num(exponent))

        parts = self.monomials(poly)
        return t.add(*(t.mul(t.num(c), *(raised(*p) for p in powers)) for c, powers in parts))

    def meaning(self, value: Quotient) -> Term:
        return t.div(self.term(value[0]), self.term(value[1]))

    def times(self, a: Poly, b: Poly) -> Poly:
        if b.is_one() or a.is_zero():
            return a
        if a.is_one() or b.is_zero():
            return b
        bits = a.leading_coefficient().height_bits() + b.leading_coefficient().height_bits()
        self.budget.spend(2 + len(a) * len(b) * (self.width + bits // 50) // 8)
        return a * b

    def expansion_cost(self, poly: Poly, exponent: int) -> int:
        if exponent.bit_length() > 64:
            raise Unsure
        bits = max((c.height_bits() for c in poly.coeffs()), default=0)
        if len(poly) <= 1:
            return 2 + (bits - 1) * exponent // 20
        if exponent > 1000:
            return exponent**2
        count = len(self.generators(poly))
        # The terms of the power: at most the multinomial count, and all monomials of its degree.
        terms = min(
            comb(exponent + len(poly) - 1, exponent),
            comb(exponent * int(poly.total_degree()) + count, count),
        )
        return 2 + terms * len(poly) * (1 + (bits + 2) * exponent // 100) // 4

    def raised(self, poly: Poly, exponent: int) -> Poly:
        if exponent == 1 or poly.is_one():
            return poly
        self.budget.spend(self.expansion_cost(poly, exponent))
        return poly**exponent

    def substituted(self, poly: Poly, generator: Generator, relation: Poly, degree: int) -> Poly:
        """The remainder by a relation that is led by the generator's power `degree`."""
        times = int(poly.degrees()[generator.index]) // degree
        if times <= 0:
            return poly
        self.budget.spend(len(poly) * self.width * self.expansion_cost(relation, times) // 2)
        return poly % relation

    def reduced(self, poly: Poly) -> Poly:
        degrees = poly.degrees() if self.related else ()
        self.budget.spend(len(self.related) // 4 + self.width)
        for generator in self.related:
            if degrees[generator.index] >= generator.degree:
                poly = self.substituted(poly, generator, generator.relation, generator.degree)
                degrees = poly.degrees()
        return poly

    def common_factor(self, a: Poly, b: Poly) -> Poly:
        if a.is_one() or b.is_one():
            return self.one
        size, degree = len(a) + len(b), int(max(a.total_degree(), b.total_degree()))
        if min(len(a), len(b)) > 1 and (degree > _MAX_DEGREE or size > _MAX_TERMS_TO_FACTOR):
            return a.term_content().gcd(b.term_content())
        self.budget.spend(10 + size * min(degree, _MAX_DEGREE))
        return a.gcd(b)

    def sum(self, a: Quotient, b: Quotient) -> Quotient:
        bits = a[0].leading_coefficient().height_bits()
        self.budget.spend(1 + (len(a[0]) + len(b[0])) * self.width // 8 + bits // 50)
        if a[1] == b[1]:
            return a[0] + b[0], a[1]
        common = self.common_factor(a[1], b[1])
        left, right = (a[1], b[1]) if common.is_one() else (a[1] / common, b[1] / common)
        return self.times(a[0], right) + self.times(b[0], left), self.times(a[1], right)

    def difference(self, a: Quotient, b: Quotient) -> Quotient:
        return self.sum(a, (-b[0], b[1]))

    def product(self, a: Quotient, b: Quotient) -> Quotient:
        return self.times(a[0], b[0]), self.times(a[1], b[1])

    def power(self, value: Quotient, exponent: int) -> Quotient:
        top, bottom = value if exponent >= 0 else value[::-1]
        return self.raised(top, abs(exponent)), self.raised(bottom, abs(exponent))

    def lowest(self, value: Quotient) -> Quotient:
        """Reduced and cancelled, with a monic denominator."""
        top, bottom = self.reduced(value[0]), self.reduced(value[1])
        if bottom.is_one():
            return top, bottom
        if bottom.is_zero():
            raise Unsure
        common = self.common_factor(top, bottom) * bottom.leading_coefficient()
        return top / common, bottom / common

    def parts(self, value: Quotient) -> list[tuple[Any, Quotient]]:
        """The value as a sum of rational multiples of monomials, each over a denominator."""
        top, bottom = self.lowest(value)
        if bottom.is_one():
            return [(c, (self.context.term(1, e), bottom)) for e, c in top.terms()]
        self.budget.spend(len(top) * self.expansion_cost(bottom, 1 + int(top.total_degree())))
        whole, rest = divmod(top, bottom)
        proper = [(c, self.lowest((self.context.term(1, e), bottom))) for e, c in rest.terms()]
        return self.parts((whole, self.one)) + proper

    def factors(self, poly: Poly) -> Factored:
        """A rational and monic factors, irreducible unless the polynomial is very large."""
        if poly.is_constant():
            return poly.leading_coefficient(), []
        if poly.total_degree() == 1:
            return poly.leading_coefficient(), [(poly / poly.leading_coefficient(), 1)]
        self.budget.spend(5 + len(poly))
        key = self.tag(poly)
        if key not in self.factored:
            unit, content = poly.leading_coefficient(), poly.term_content()
            found = [(g.poly, e) for _, powers in self.monomials(content) for g, e in powers]
            rest = poly / (content * unit)
            if len(rest) > 1:
                found += [(f / f.leading_coefficient(), int(e)) for f, e in self.split(rest)]
            self.factored[key] = unit, found
        return self.factored[key]

    def can_factor(self, poly: Poly) -> bool:
        most = _MAX_DEGREE if len(self.generators(poly)) == 1 else _MAX_DEGREE // 3
        return bool(poly.total_degree() <= most and len(poly) <= _MAX_TERMS_TO_FACTOR)

    def split(self, poly: Poly) -> list[tuple[Poly, int]]:
        degrees, degree = poly.degrees(), int(poly.total_degree())
        # With no monomial factor, a·x + b is irreducible when a is a single term.
        irreducible = any(d == 1 and len(poly.derivative(i)) == 1 for i, d in enumerate(degrees))
        if irreducible or not self.can_factor(poly):
            return [(poly, 1)]
        count = sum(d > 0 for d in degrees)
        bits = max(c.height_bits() for c in poly.coeffs())
        self.budget.spend(50 + 3 * (len(poly) + degree) * degree * count * (1 + bits // 100))
        return list(poly.factor()[1])


def scaled(value: Quotient, amount: Any) -> Quotient:
    return value[0] * amount, value[1]


def primes(value: Any) -> list[tuple[Any, int]]:
    """The factors of a rational's size with their exponents: primes, and any large remainder."""
    found = []
    for whole, sign in ((abs(value.p), 1), (value.q, -1)):
        pieces = fmpz(whole).factor_smooth(12) if whole.bit_length() < 400 else [(whole, 1)]
        found += [(fmpq(prime), sign * int(exponent)) for prime, exponent in pieces]
    return found
