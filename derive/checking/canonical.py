"""Terms to quotients of polynomials, in which equal formulas come out the same.

`powers`, `angles` and `counting` add the rules that break each function into shared generators.
Whatever turns on a sign is asked of `decide`, which `cases` supplies.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from flint import fmpq

from derive.checking import terms as t
from derive.checking.bilinear import is_summed
from derive.checking.ring import Factored, Generator, Poly, Quotient, Restart, Ring
from derive.checking.terms import NONNEGATIVE, POSITIVE, Term, Undefined, Unsure
from derive.notation import Domain
from derive.notation.scope import DIMENSION

MOST_MULTIPLES = {"exp": 10_000, "cos": 48, "root": 1_000}
_MAX_POWER_TO_OPEN = 32


def _meaning(kind: str, argument: Term) -> Term:
    match kind:
        case "log":
            return t.apply("log", t.absolute(argument))
        case "parity":
            return t.power(t.MINUS_ONE, argument)
        case "whole":
            return argument
    return t.apply(kind, argument)


class Canonical(ABC):
    def __init__(self, ring: Ring, variables: Mapping[str, Domain]) -> None:
        self.ring = ring
        self.variables = variables
        self.substitutions: dict[int, Term] = {}
        self.known: dict[Term, Quotient] = {}

    @abstractmethod
    def decide(self, value: Quotient, signs: int, wanted: bool | None = None) -> bool: ...

    @abstractmethod
    def truth(self, term: Term, wanted: bool | None = None) -> bool: ...

    @abstractmethod
    def need(self, value: Quotient, signs: int) -> None:
        """Raise Undefined unless the value has one of the signs."""

    @abstractmethod
    def rely_on(self, key: object, level: Any = 0) -> None:
        """Note something whose domain we cannot describe, or raise Unsure if that will not do."""

    @abstractmethod
    def power(self, base: Quotient, exponent: Any) -> Quotient: ...

    def value(self, term: Term) -> Quotient:
        value = self.known.get(term)
        if value is None:
            self.ring.budget.spend(3)
            value = self.known[term] = self.computed(term)
        return value

    def computed(self, term: Term) -> Quotient:
        ring, op, args = self.ring, term.op, term.args
        match op:
            case "num":
                return ring.constant(term.value)
            case "var" | "pi" | "algebraic":
                return self.held(self.symbol(term))
            case "add" | "mul":
                combine = ring.sum if op == "add" else ring.product
                result = self.value(args[0])
                for arg in args[1:]:
                    result = combine(result, self.value(arg))
                return result
            case "pow":
                return self.power(self.value(args[0]), term.value)
            case "if":
                return self.value(args[1] if self.truth(args[0]) else args[2])
            case "total":
                return self.total(self.value(args[0]), squares=term.value)
            case "undefined":
                raise Undefined
            case "series" | "gcd" | "crossing":
                raise Unsure
        # Each remaining operation has a rule of its own name in a subclass.
        rule: Callable[..., Quotient] = getattr(self, "raised" if op == "raise" else op)
        return rule(*map(self.value, args))

    def symbol(self, term: Term) -> Generator:
        key = term.op, term.value
        generator = self.ring.by_key.get(key)
        if generator is None:
            generator = self.ring.new(key, term)
            if term.op == "var":
                domain = self.variables.get(term.value)
                generator.integer = domain is not None and domain.integer
            elif term.op == "pi":
                generator.signs = POSITIVE
            else:  # An algebraic number is a root of its polynomial.
                *lower, lead = term.value[0]
                rest = sum(c * generator.poly**e for e, c in enumerate(lower))
                self.ring.relate(generator, len(lower), -rest / lead)
        return generator

    def held(self, generator: Generator) -> Quotient:
        """The generator, or the value that this case has found for it."""
        known = self.substitutions.get(generator.index)
        return self.value(known) if known else (generator.poly, self.ring.one)

    def generator(self, kind: str, argument: Quotient, signs: int = t.ANY) -> Generator:
        key = self.ring.key(kind, *argument)
        if key not in self.ring.by_key:
            made = self.ring.new(key, _meaning(kind, self.ring.meaning(argument)), argument)
            made.signs = signs
        return self.ring.by_key[key]

    def counted(self, kind: str, base: Quotient, amount: Any) -> tuple[Any, int]:
        """A grain that all amounts of this base are multiples of, and this one's multiple.

        So exp(x/2) and exp(x/3) are the cube and the square of one generator, exp(x/6).
        """
        key = self.ring.key(kind, *base)
        first = abs(amount) if abs(amount.p) > 12 and kind != "root" else fmpq(1, amount.q)
        grain = self.ring.grains.setdefault(key, first)
        finer = grain.gcd(amount)
        if max(abs(amount), grain) / finer > MOST_MULTIPLES[kind]:
            return abs(amount), 1 if amount > 0 else -1
        if finer != grain:
            self.ring.grains[key] = finer
            raise Restart
        return grain, int((amount / grain).p)

    def lone(self, value: Quotient, kind: str) -> Any:
        """The generator of that kind which the value is, if it is one."""
        if value[1].is_one() and len(value[0]) == 1 and value[0].total_degree() == 1:
            generator = self.ring.generators(value[0])[0]
            return generator if generator.kind == kind else None
        return None

    def is_whole(self, value: Quotient) -> bool:
        """Whether the value is plainly an integer wherever its variables are."""
        whole = value[1].is_one() and all(c.q == 1 for c in value[0].coeffs())
        return whole and all(g.integer for g in self.ring.generators(value[0]))

    def factored(self, value: Quotient) -> Factored:
        """A rational, and factors with exponents that are negative in the denominator."""
        top, bottom = self.ring.lowest(value)
        unit, above = self.poly_factors(top)
        divisor, below = self.poly_factors(bottom)
        if divisor == 0:
            raise Unsure
        return unit / divisor, above + [(factor, -exponent) for factor, exponent in below]

    def poly_factors(self, poly: Poly) -> Factored:
        unit, factors = self.ring.factors(poly)
        kinds = {g.kind for g in self.ring.generators(poly)} if factors else set()
        if "whole" in kinds:
            unit, factors = self.opened(unit, factors)
        if "cos" in kinds:
            for generator in self.ring.generators(poly):
                if generator.kind == "cos":
                    unit, factors = self.with_sine(generator, unit, factors)
        return unit, factors

    def opened(self, unit: Any, factors: list[tuple[Poly, int]]) -> Factored:
        """The same product, factored again with unexpanded powers opened where that is cheap."""
        ring, found = self.ring, []
        for factor, exponent in factors:
            plain = factor
            for g in ring.generators(factor):
                cheap = plain.degrees()[g.index] <= _MAX_POWER_TO_OPEN
                if g.kind == "whole" and g.argument and not g.constant and cheap:
                    plain = ring.substituted(plain, g, g.poly - g.argument[0], 1)
            scale, pieces = ring.factors(ring.reduced(plain))
            if (change := t.exact_power(scale, fmpq(exponent))) is None:
                raise Unsure
            unit *= change
            found += [(piece, count * exponent) for piece, count in pieces]
        return unit, found

    def with_sine(self, cosine: Generator, unit: Any, factors: list[tuple[Poly, int]]) -> Factored:
        """The same product, with (cos - 1)(cos + 1) as -sin²."""
        pair = cosine.poly - 1, cosine.poly + 1
        exponents = [exponent for factor, exponent in factors if factor in pair]
        if len(exponents) != 2 or not cosine.argument:
            return unit, factors
        shared = min(exponents)
        left = [(f, exponent - shared if f in pair else exponent) for f, exponent in factors]
        kept = [(f, exponent) for f, exponent in left if exponent]
        sine = self.generator("sin", cosine.argument).poly
        return unit * (-1) ** shared, [*kept, (sine, 2 * shared)]

    def total(self, body: Quotient, squares: bool) -> Quotient:
        """A sum over components, by linearity: w·x and w·w are generators."""
        ring = self.ring
        used = ring.generators(body[0])
        if any(g.kind == "whole" for g in used):
            raise Unsure
        summed = [g for g in used if is_summed(g.meaning) and g.kind == "var"]
        result = ring.constant(0)
        for monomial, coefficient in ring.grouped(body[0], summed):
            if monomial.is_one():
                each = self.value(t.var(DIMENSION))
            else:
                each = self.held(self.summed(monomial))
            result = ring.sum(result, ring.product((coefficient, body[1]), each))
        if squares:
            self.decide(result, NONNEGATIVE, wanted=True)
        return result

    def summed(self, monomial: Poly) -> Generator:
        ring, key = self.ring, self.ring.key("total", monomial)
        if key not in ring.by_key:
            even = all(degree % 2 == 0 for degree in monomial.degrees())
            total = ring.new(key, Term("total", (ring.term(monomial),), even), (monomial, ring.one))
            total.signs = NONNEGATIVE if even else t.ANY
        return ring.by_key[key]
