"""Terms to quotients of polynomials, in which equal formulas come out the same.

Exponentials, logarithms, angles and roots are each broken into shared generators. Whatever
turns on a sign is asked of `decide`, which `cases` supplies.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from flint import fmpq, fmpz

from derive.checking import terms as t
from derive.checking.balls import MAX_FACTORIAL
from derive.checking.lowering import SUMMED
from derive.checking.ring import Generator, Poly, Quotient, Restart, Ring, primes
from derive.checking.terms import NONNEGATIVE, POSITIVE, ZERO, Term, Undefined, Unsure
from derive.notation import Domain
from derive.notation.scope import DIMENSION

_HALF = fmpq(1, 2)
_MOST_MULTIPLES = {"exp": 10_000, "cos": 48, "root": 1_000}
_EXPANDED_UP_TO = 2_000
# cos(kπ/12) for the angles that everyone knows, as the square of twice the value.
_KNOWN_COSINES = {0: 4, 2: 3, 3: 2, 4: 1, 6: 0}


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
            case "sin" | "cos":
                return self.turned(self.value(args[0]))[op == "sin"]
            case "total":
                return self.total(self.value(args[0]), squares=term.value)
            case "undefined":
                raise Undefined
            case "series":
                raise Unsure
        result = getattr(self, "raised" if op == "raise" else op)(*map(self.value, args))
        return result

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
            else:
                *lower, lead = term.value[0]
                rest = sum(c * generator.poly**e for e, c in enumerate(lower))
                self.ring.relate(generator, len(lower), -rest / lead)
        return generator

    def held(self, generator: Generator) -> Quotient:
        """The generator, or the value that this case has found for it."""
        known = self.substitutions.get(generator.index)
        return self.value(known) if known else (generator.poly, self.ring.one)

    def generator(self, kind: str, argument: Quotient, signs: int = t.ANY) -> Generator:
        key = kind, str(argument[0]), str(argument[1])
        if key not in self.ring.by_key:
            inner = self.ring.meaning(argument)
            meanings = {"log": t.apply("log", t.absolute(inner)), "whole": inner}
            meanings["parity"] = t.power(t.MINUS_ONE, inner)
            self.ring.new(key, meanings.get(kind) or t.apply(kind, inner), argument).signs = signs
        return self.ring.by_key[key]

    def counted(self, kind: str, base: Quotient, amount: Any) -> tuple[Any, int]:
        """A grain that all amounts of this base are multiples of, and this one's multiple."""
        key = kind, str(base[0]), str(base[1])
        first = abs(amount) if abs(amount.p) > 12 and kind != "root" else fmpq(1, amount.q)
        grain = self.ring.grains.setdefault(key, first)
        finer = grain.gcd(amount)
        if max(abs(amount), grain) / finer > _MOST_MULTIPLES[kind]:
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

    def factored(self, value: Quotient) -> tuple[Any, list[tuple[Poly, int]]]:
        """A rational, and factors with exponents that are negative in the denominator."""
        top, bottom = self.ring.lowest(value)
        unit, above = self.poly_factors(top)
        divisor, below = self.poly_factors(bottom)
        if divisor == 0:
            raise Unsure
        return unit / divisor, above + [(factor, -exponent) for factor, exponent in below]

    def poly_factors(self, poly: Poly) -> tuple[Any, list[tuple[Poly, int]]]:
        """Factors, with unexpanded powers opened where that is cheap, and 1 - cos² as sin²."""
        ring = self.ring
        unit, factors = ring.factors(poly)
        kinds = {g.kind: g for g in ring.generators(poly)} if factors else {}
        if "whole" in kinds:
            opened = []
            for factor, exponent in factors:
                plain = factor
                for g in ring.generators(factor):
                    if g.kind == "whole" and g.argument and plain.degrees()[g.index] <= 32:
                        plain = ring.substituted(plain, g, g.poly - g.argument[0], 1)
                scale, pieces = ring.factors(ring.reduced(plain))
                unit *= scale**exponent
                opened += [(piece, count * exponent) for piece, count in pieces]
            factors = opened
        for cosine in ring.generators(poly) if "cos" in kinds else []:
            pair = [f for f in factors if f[0] in (cosine.poly - 1, cosine.poly + 1)]
            if cosine.kind == "cos" and cosine.argument and len(pair) == 2:
                shared = min(pair[0][1], pair[1][1])
                factors = [(f, e - shared * ((f, e) in pair)) for f, e in factors]
                factors = [f for f in factors if f[1]]
                factors.append((self.generator("sin", cosine.argument).poly, 2 * shared))
                unit *= (-1) ** shared
        return unit, factors

    def power(self, base: Quotient, exponent: Any) -> Quotient:
        ring = self.ring
        if exponent <= 0:
            self.need(base, t.NONZERO)
        if exponent.q == 1:
            if abs(exponent) < 4 or all(
                ring.expansion_cost(part, abs(int(exponent.p))) < _EXPANDED_UP_TO for part in base
            ):
                return ring.power(base, int(exponent.p))
        elif exponent.q % 2 == 0:
            self.need(base, NONNEGATIVE)
        unit, factors = self.factored(base)
        if unit == 0:
            return ring.constant(0)
        signed = exponent.p % 2 == 1 and exponent.q % 2 == 1
        result = ring.constant(-1 if signed and unit < 0 else 1)
        for factor, count in [*((ring.one * p, e) for p, e in primes(unit)), *factors]:
            piece = self.factor_power(factor, count * exponent, signed and count % 2 == 1)
            result = ring.product(result, piece)
        return result

    def factor_power(self, factor: Poly, exponent: Any, signed: bool = False) -> Quotient:
        """|factor|^exponent for an irreducible factor, times its sign if `signed`."""
        ring, base = self.ring, (factor, self.ring.one)
        if exponent.q == 1 and (exponent.p % 2 == 1) == signed:
            return self.whole_power(factor, int(exponent.p))
        if exponential := self.lone(base, "exp"):
            return self.exp((exponential.argument[0] * exponent, exponential.argument[1]))
        if root := self.lone(base, "root"):
            return self.root_power(root.argument[0], exponent / root.degree)
        if self.decide(base, NONNEGATIVE):
            return self.root_power(factor, exponent)
        top, bottom = self.root_power(-factor, exponent)
        return -top if signed else top, bottom

    def whole_power(self, poly: Poly, exponent: int) -> Quotient:
        """Huge powers stay unexpanded, as powers of a generator that stands for the base."""
        ring, sign = self.ring, 1
        if len(poly) > 1 and ring.expansion_cost(poly, abs(exponent)) >= _EXPANDED_UP_TO // 10:
            sign = -1 if poly.leading_coefficient() < 0 else 1
            poly = self.generator("whole", (poly * sign, ring.one)).poly
        return ring.power((poly * sign, ring.one), exponent)

    def root_power(self, radicand: Poly, exponent: Any) -> Quotient:
        ring, base = self.ring, (radicand, self.ring.one)
        whole = self.whole_power(radicand, int(exponent.trunc()))
        if exponent.q == 1:
            return whole
        grain, count = self.counted("root", base, exponent - exponent.trunc())
        if grain.p != 1:
            raise Unsure
        key = "root", str(radicand), str(grain)
        if key not in ring.by_key:
            root = ring.new(key, t.power(ring.term(radicand), t.num(grain)), base)
            root.signs = POSITIVE if radicand.is_constant() else NONNEGATIVE
            ring.relate(root, int(grain.q), radicand)
        return ring.product(whole, ring.power((ring.by_key[key].poly, ring.one), count))

    def raised(self, base: Quotient, exponent: Quotient) -> Quotient:
        ring = self.ring
        exponent = ring.lowest(exponent)
        if exponent[0].is_constant() and exponent[1].is_one():
            return self.power(base, exponent[0].leading_coefficient())
        if self.decide(base, ZERO):
            self.need(exponent, POSITIVE)
            return ring.constant(0)
        size = self.exp(ring.product(exponent, self.log_size(base)))
        return size if self.decide(base, POSITIVE) else ring.product(size, self.parity(exponent))

    def parity(self, exponent: Quotient) -> Quotient:
        """(-1)^exponent."""
        result, rest = self.ring.one, self.ring.constant(0)
        for amount, base in self.ring.parts(exponent):
            if amount.q > 1 or not self.is_whole(base):
                rest = self.ring.sum(rest, (base[0] * amount, base[1]))
            elif amount.p % 2:
                # A power of an integer is odd just when the integer is.
                odd = self.ring.one
                for generator in self.ring.generators(base[0]):
                    odd *= generator.poly
                result *= -1 if odd.is_one() else self.unit((odd, self.ring.one))
        if not rest[0].is_zero():
            self.rely_on(("parity", str(rest)))
            result *= self.unit(rest)
        return result, self.ring.one

    def unit(self, exponent: Quotient) -> Poly:
        generator = self.generator("parity", exponent, t.NONZERO)
        if not generator.degree:
            generator.integer = True
            self.ring.relate(generator, 2, self.ring.one)
        return generator.poly

    def exp(self, argument: Quotient) -> Quotient:
        ring = self.ring
        result = ring.constant(1)
        for amount, base in ring.parts(argument):
            if logarithm := self.lone(base, "log"):
                piece = self.factor_power(logarithm.argument[0], amount)
            else:
                grain, count = self.counted("exp", base, amount)
                generator = self.generator("exp", (base[0] * grain, base[1]), POSITIVE)
                piece = ring.power((generator.poly, ring.one), count)
            result = ring.product(result, piece)
        return result

    def log(self, argument: Quotient) -> Quotient:
        self.need(argument, t.NONZERO)
        self.need(argument, POSITIVE)
        return self.log_size(argument)

    def log_size(self, argument: Quotient) -> Quotient:
        """log|argument|, which is the sum over its factors whatever their signs."""
        ring = self.ring
        unit, factors = self.factored(argument)
        result = ring.constant(0)
        for factor, count in [*((ring.one * p, e) for p, e in primes(unit)), *factors]:
            base = factor, ring.one
            if exponential := self.lone(base, "exp"):
                piece = exponential.argument
            elif root := self.lone(base, "root"):
                piece = ring.product(
                    self.log_size(root.argument), ring.constant(fmpq(1, root.degree))
                )
            else:
                piece = self.generator("log", base).poly, ring.one
            result = ring.sum(result, (piece[0] * count, piece[1]))
        return result

    def turned(self, angle: Quotient) -> tuple[Quotient, Quotient]:
        """The cosine and the sine, by the addition formulas."""
        ring = self.ring
        x, y, bottom = ring.one, ring.zero, ring.one
        for amount, base in ring.parts(angle):
            count, cosine, sine, divisor = self.rotation(amount, base)
            sine = sine if count > 0 else -sine
            for _ in range(abs(count)):
                x, y = (
                    ring.reduced(ring.times(x, cosine) - ring.times(y, sine)),
                    ring.reduced(ring.times(x, sine) + ring.times(y, cosine)),
                )
                bottom = ring.times(bottom, divisor)
        return (x, bottom), (y, bottom)

    def rotation(self, amount: Any, base: Quotient) -> tuple[int, Poly, Poly, Poly]:
        """How many times to turn, and the cosine and sine of one turn over their denominator."""
        ring = self.ring
        pi = ring.by_key.get(("pi", None))
        if pi and base[1].is_one() and base[0].degrees()[pi.index] == 1:
            turns = base[0] / pi.poly, ring.one
            if turns[0].is_one():
                amount -= 2 * (amount / 2).round()
                if amount.q in (1, 2, 3, 4, 6):
                    twelfths = int((12 * amount).p)
                    return 1, self.known_cosine(twelfths), self.known_cosine(6 - twelfths), ring.one
            elif amount.q == 1 and self.is_whole(turns):
                return 1, self.parity((turns[0] * amount, ring.one))[0], ring.zero, ring.one
        arc = self.lone(base, "atan")
        if arc and amount.q == 1 and abs(amount) <= _MOST_MULTIPLES["cos"]:
            top, bottom = arc.argument
            length = self.power((top * top + bottom * bottom, bottom * bottom), _HALF)
            return int(amount.p), length[1] * bottom, length[1] * top, length[0] * bottom
        grain, count = self.counted("cos", base, amount)
        step = base[0] * grain, base[1]
        cosine, sine = self.generator("cos", step), self.generator("sin", step)
        if not sine.degree:
            ring.relate(sine, 2, 1 - cosine.poly**2)
        return count, cosine.poly, sine.poly, ring.one

    def known_cosine(self, twelfths: int) -> Poly:
        twelfths = abs((twelfths + 12) % 24 - 12)
        square = self.ring.constant(_KNOWN_COSINES[min(twelfths, 12 - twelfths)])
        return self.power(square, _HALF)[0] / (2 if twelfths < 6 else -2)

    def atan(self, argument: Quotient) -> Quotient:
        """An argument and its negative share a generator, and so do it and its reciprocal."""
        ring = self.ring
        top, bottom = ring.lowest(argument)
        if top.is_zero():
            return ring.constant(0)
        sign = 1 if top.leading_coefficient() > 0 else -1
        top *= sign
        square = ring.lowest((top * top, bottom * bottom))
        for known, share in ((1, 4), (3, 3), (fmpq(1, 3), 6)):
            if square[0] == square[1] * known:
                side = sign if self.decide((top, bottom), POSITIVE) else -sign
                return self.value(t.PI)[0] * fmpq(side, share), ring.one
        flipped = ring.lowest((bottom, top))
        if ("atan", str(flipped[0]), str(flipped[1])) not in ring.by_key or self.decide(
            (top, bottom), ZERO
        ):
            return self.generator("atan", (top, bottom)).poly * sign, ring.one
        quarter = self.value(t.PI)[0] / (2 if self.decide((top, bottom), POSITIVE) else -2)
        return (quarter - self.generator("atan", flipped).poly) * sign, ring.one

    def floor(self, argument: Quotient) -> Quotient:
        ring = self.ring
        whole, rest = ring.zero, ring.constant(0)
        for amount, base in ring.parts(argument):
            taken = amount.floor() if self.is_whole(base) else 0
            whole += base[0] * taken
            rest = ring.sum(rest, (base[0] * (amount - taken), base[1]))
        if rest[0].is_constant() and rest[1].is_constant():
            return whole, ring.one
        generator = self.generator("floor", ring.lowest(rest))
        generator.integer = True
        return ring.sum((whole, ring.one), self.held(generator))

    def factorial(self, argument: Quotient) -> Quotient:
        """Counted down from the highest of its kind, which is defined whenever a lower one is."""
        ring = self.ring
        top, bottom = ring.lowest(argument)
        offset = sum((c for c, base in ring.parts(argument) if base[0] == base[1]), fmpq(0)).floor()
        stem = top - bottom * offset, bottom
        if stem[0].is_zero() and offset <= MAX_FACTORIAL:
            if offset < 0:
                raise Undefined
            return ring.constant(fmpz.fac_ui(int(offset)))
        key = "factorial", str(stem)
        above_poles = self.decide((top + bottom, bottom), POSITIVE)
        if not above_poles:
            self.rely_on(key, offset)
        highest = ring.grains.setdefault(key, offset)
        if abs(highest - offset) > 50:
            highest = offset
        if offset > highest:
            ring.grains[key] = offset
            raise Restart
        tallest = self.generator("factorial", (stem[0] + bottom * highest, bottom), t.NONZERO)
        if above_poles:
            self.decide((tallest.poly, ring.one), POSITIVE, wanted=True)
        result = tallest.poly, ring.one
        for step in range(int(offset), int(highest)):
            result = ring.product(result, (bottom, stem[0] + bottom * (step + 1)))
        return result

    def total(self, body: Quotient, squares: bool) -> Quotient:
        """A sum over components, by linearity: w·x and w·w are generators."""
        ring = self.ring
        used = ring.generators(body[0])
        if any(g.kind == "whole" for g in used):
            raise Unsure
        summed = [g for g in used if g.kind == "var" and g.meaning.value.endswith(f"[{SUMMED}]")]
        result = ring.constant(0)
        for monomial, coefficient in ring.grouped(body[0], summed):
            each = (
                self.value(t.var(DIMENSION))
                if monomial.is_one()
                else self.held(self.summed(monomial))
            )
            result = ring.sum(result, ring.product((coefficient, body[1]), each))
        if squares:
            self.decide(result, NONNEGATIVE, wanted=True)
        return result

    def summed(self, monomial: Poly) -> Generator:
        ring, key = self.ring, ("total", str(monomial))
        if key not in ring.by_key:
            even = all(degree % 2 == 0 for degree in monomial.degrees())
            total = ring.new(key, Term("total", (ring.term(monomial),), even), (monomial, ring.one))
            total.signs = NONNEGATIVE if even else t.ANY
        return ring.by_key[key]
