"""Ways to tidy a derivative. Each is only a proposal, which the checker must accept."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm

from derive.notation import Node, call, free_names, map_args, shape_of, walk
from derive.notation.tree import (
    Add,
    Call,
    Listing,
    Multiply,
    Name,
    Negate,
    Piecewise,
    Power,
    Series,
    is_call,
    size,
)
from derive.steps.differentiation.terms import MINUS, Algebra, Term, collected
from derive.steps.forms import ONE, TWO, ZERO, negated, power, product, replaced, total

MOST_TERMS = 60
MOST_FACTORED_TERMS, MOST_FACTORED_DEGREE = 12, 12
WORTH_A_LINE = 1.0
_WEIGHTS = {Call: 2.0, Add: 1.2, Power: 0.2, Multiply: 0.3}
# The square of the first function is 1 plus a multiple of the square of the second.
_SQUARES = [("cos", "sin", -1), ("sin", "cos", -1), ("sec", "tan", 1), ("cosh", "sinh", 1)]


class TooLongError(Exception):
    """Multiplying out would give more terms than anyone would read."""


class Tidier(Algebra):
    def proposals(self, node: Node) -> Iterator[tuple[str, Node]]:
        """Reasons and lines, each simpler than the last."""
        node = self.each(node, self.neat)
        yield "Simplify.", node
        node = self.each(node, self.gathered)
        yield "Gather the multiples of each vector.", node
        tried = [
            ("Multiply out and collect terms.", self.improved(node, self.opened)),
            ("Collect terms and take out common factors.", self.improved(node, self.factored)),
            ("Simplify by a Pythagorean identity.", self.improved(node, self.pythagorean)),
        ]
        reason, node = min(tried, key=lambda proposal: _cost(proposal[1]))
        yield reason, node
        sigmoid = self.improved(node, self.with_sigmoids)
        yield r"Recognise the sigmoid, $\sigma(t) = 1/(1 + e^{-t})$.", sigmoid

    def improved(self, node: Node, way: Callable[[Node], Node]) -> Node:
        """Each scalar, or each vector's coefficient, is changed if that is worth a line."""

        def scalar(part: Node) -> Node:
            try:
                new = way(part)
            except TooLongError:
                return part
            return new if _cost(new) < _cost(part) - WORTH_A_LINE else part

        def entry(part: Node) -> Node:
            if not self.is_array(part):
                return scalar(part)
            multiples = self.multiples(self.terms(part)).items()
            return self.written(
                collected(self.term(scalar(scale)) * Term.of(vector) for vector, scale in multiples)
            )

        return self.each(node, entry)

    def each(self, node: Node, way: Callable[[Node], Node]) -> Node:
        """Tidy each component, piece or summand by itself. What multiplies pieces goes inside."""
        if isinstance(node, Listing):
            return map_args(node, lambda part: self.each(part, way))
        terms = self.terms(node)
        if not terms:
            return self.zero(node)
        powers = terms[0].powers if len(terms) == 1 else {}
        for base, exponent in powers.items():
            rest = terms[0] * Term.of(base, -1)
            if isinstance(base, Piecewise | Listing) and exponent == 1:
                if any(map(self.is_array, rest.powers)) and self.is_array(base):
                    break
                factor = self.written_term(rest)
                parts = (
                    part
                    if at % 2 and isinstance(base, Piecewise)
                    else self.each(self.scaled(factor, part), way)
                    for at, part in enumerate(base.args)
                )
                return replace(base, args=tuple(parts))
            if isinstance(base, Series) and exponent == 1:
                inner = replace(base, args=(way(base.args[0]), *base.args[1:]))
                return self.neat(replaced(node, {base: inner}))
        result = way(node)
        return self.zero(node) if result == ZERO else result

    def zero(self, node: Node) -> Node:
        """A zero of the node's shape."""
        if not (shape := shape_of(node, self.scope)):
            return ZERO
        names = (Name(name) for name in free_names(node) if self.scope.arrays.get(name) == shape)
        return Multiply(args=(ZERO, next(names, node)))

    def scaled(self, factor: Node, part: Node) -> Node:
        whole = product(factor, part)
        return self.neat(whole) if self.terms(whole) else whole

    def expanded(self, terms: list[Term], depth: int = 0) -> list[Term]:
        """Brackets in numerators multiplied out."""
        found = []
        for term in terms:
            sums = [
                base
                for base, exponent in term.powers.items()
                if isinstance(base, Add) and exponent > 0 and exponent.denominator == 1
            ]
            if not sums:
                found.append(self.signless(term))
                continue
            base = sums[0]
            rest = term * Term.of(base, -1)
            if depth > 8:
                raise TooLongError
            found += self.expanded([rest * part for part in self.terms(base)], depth + 1)
            if len(found) > MOST_TERMS:
                raise TooLongError
        return collected(found)

    def opened(self, node: Node) -> Node:
        return self.written(self.by_degree(self.expanded(self.terms(node))))

    def gathered(self, node: Node) -> Node:
        if not self.is_array(node):
            return node
        multiples = self.multiples(self.terms(node)).items()
        return self.written(collected(self.term(scale) * Term.of(v) for v, scale in multiples))

    def multiples(self, terms: list[Term]) -> dict[Node, Node]:
        """Each vector with its coefficient. A bracket that the author wrote stays whole."""
        scales: dict[Node, list[Term]] = {}
        waiting = terms[::-1]
        while waiting:
            vector = next(filter(self.is_array, waiting[-1].powers))
            scale = waiting.pop() * Term.of(vector, -1)
            if isinstance(vector, Add) and vector not in self.given:
                waiting += [scale * part for part in self.terms(vector)[::-1]]
            else:
                scales.setdefault(vector, []).append(scale)
        return {vector: self.written(collected(parts)) for vector, parts in scales.items()}

    def by_degree(self, terms: list[Term]) -> list[Term]:
        def degree(term: Term) -> Fraction:
            return sum(
                (n for base, n in term.powers.items() if self.rank(base, n) == (1, True)),
                Fraction(),
            )

        return sorted(terms, key=degree, reverse=True)

    def factored(self, node: Node, change: Callable[[Term], Term] | None = None) -> Node:
        return self.written([self.signless(self.factors(self.terms(node), change))])

    def factors(self, terms: list[Term], change: Callable[[Term], Term] | None) -> Term:
        """The sum as one product, over a common denominator."""
        common = Term()
        # Multiplying out can bring further denominators, or a new common factor, to light.
        for _ in range(4):
            common *= (shared := _common(terms))
            inside = [term * shared**-1 for term in terms]
            if len(terms) == 1:
                break
            try:
                terms = self.expanded([change(term) for term in inside] if change else inside)
            except TooLongError:
                break
            if not terms:
                return Term(Fraction(0))
            if _common(terms) == Term():
                shorter = min(terms, inside, key=lambda option: size(self.written(option)))
                split = self.split(self.by_degree(terms))
                options = (
                    [split, self.bracketed(shorter)] if split else [self.signed(shorter, common)]
                )
                return min((common * option for option in options), key=self.cost)
        else:
            inside = terms
        if len(inside) > 1:
            return common * self.bracketed(inside)
        for base, exponent in list(common.powers.items()):
            if isinstance(base, Add) and exponent.denominator == 1 and abs(exponent) < 9:
                inner = self.factors(self.terms(base), change)
                if inner.coefficient or exponent > 0:
                    other = common * Term.of(base, -exponent) * inner ** int(exponent)
                    common = min(common, other, key=self.cost)
        return common

    def cost(self, term: Term) -> float:
        return _cost(self.written([term]))

    def signed(self, terms: list[Term], outside: Term) -> Term:
        """A new bracket takes in the minus sign before it, unless it would hold only minuses."""
        terms = self.by_degree(terms)
        signs = {term.coefficient > 0 for term in terms}
        flipped = signs == {False} or (len(signs) == 2 and outside.coefficient < 0)
        if flipped:
            return MINUS * self.bracketed([term * MINUS for term in terms])
        return self.bracketed(terms)

    def split(self, terms: list[Term]) -> Term | None:
        """A small polynomial's factors, if it has any."""
        from flint import fmpz_mpoly_ctx

        bases = _bases(terms)
        exponents = [[term.powers.get(base, Fraction()) for base in bases] for term in terms]
        whole = all(
            n.denominator == 1 and 0 <= n <= MOST_FACTORED_DEGREE for row in exponents for n in row
        )
        if not whole or len(terms) > MOST_FACTORED_TERMS or any(map(self.is_array, bases)):
            return None
        ring = fmpz_mpoly_ctx.get(("t", len(bases)), "lex")
        polynomial = ring.from_dict(
            {
                tuple(map(int, row)): int(t.coefficient)
                for row, t in zip(exponents, terms, strict=True)
            }
        )
        content, factors = polynomial.factor()
        if len(factors) == 1 and factors[0][1] == 1:
            return None
        result = Term(Fraction(int(content)))
        for factor, times in factors:
            parts = [
                Term(
                    Fraction(int(c)),
                    {b: Fraction(int(n)) for b, n in zip(bases, row, strict=True) if n},
                )
                for row, c in factor.to_dict().items()
            ]
            result *= self.bracketed(self.by_degree(parts)) ** int(times)
        return result

    def pythagorean(self, node: Node) -> Node:
        def without(squared: str, other: str, sign: int) -> Callable[[Term], Term]:
            def change(term: Term) -> Term:
                for base, exponent in list(term.powers.items()):
                    if is_call(base, squared) and exponent >= 2:
                        square = power(call(other, *base.args), TWO)
                        same = total(ONE, square if sign > 0 else negated(square))
                        term *= (Term.of(base, -2) * Term.of(same)) ** int(exponent // 2)
                return term

            return change

        used = {part.function for part in walk(node) if isinstance(part, Call)}
        bases = [part.args[0] for part in walk(node) if isinstance(part, Power)]
        options = [
            self.factored(node, without(*row))
            for row in _SQUARES
            if row[1] in used and any(is_call(base, row[0]) for base in bases)
        ]
        plain = _cost(self.factored(node)) if options else 0
        # 1 - 2 sin²x is no better than cos²x - sin²x.
        return min([node, *(o for o in options if _cost(o) + 3 < plain)], key=_cost)

    def with_sigmoids(self, node: Node) -> Node:
        return self.written([self.sigmoid_term(term) for term in self.terms(node)])

    def sigmoid_term(self, term: Term) -> Term:
        """With E = exp(t): E/(1 + E) is σ(t), and 1/(1 + E) is σ(-t), or 1 - σ(t)."""
        for base, exponent in list(term.powers.items()):
            parts = sorted(self.terms(base), key=lambda part: len(part.powers))
            if len(parts) != 2 or parts[0] != Term() or exponent > 0 or exponent.denominator > 1:
                continue
            growth = parts[1]
            if growth.coefficient != 1 or [is_call(b, "exp") for b in growth.powers] != [True]:
                continue
            ((exponential, rate),) = growth.powers.items()
            rising = term.powers.get(exponential, 0) / rate
            falling = -exponent - rising
            if rising.denominator > 1 or min(rising, falling) < 0:
                continue
            inside = self.factor(exponential.args[0]) * Term(rate)
            if not rising or (falling and rate < 0):
                inside, rising, falling = inside * MINUS, falling, rising
            sigmoid = call("sigmoid", self.written([inside]))
            kept = {b: n for b, n in term.powers.items() if b not in (base, exponential)}
            rest = Term.of(total(ONE, negated(sigmoid)), falling)
            term = Term(term.coefficient, kept) * Term.of(sigmoid, rising) * rest
        return term


def _bases(terms: list[Term]) -> list[Node]:
    return list(dict.fromkeys(base for term in terms for base in term.powers))


def _common(terms: list[Term]) -> Term:
    """The greatest common factor over the least common denominator."""
    if len(terms) == 1:
        return terms[0]
    values = [term.coefficient for term in terms]
    coefficient = Fraction(
        gcd(*(v.numerator for v in values)), lcm(*(v.denominator for v in values))
    )
    powers = {}
    for base in _bases(terms):
        exponents = [term.powers.get(base, Fraction()) for term in terms]
        least = min(exponents)
        if is_call(base, "exp"):
            # exp(-x) is a factor, not a denominator.
            alike = len({exponent > 0 for exponent in exponents}) == 1
            least = min(exponents, key=abs) if alike else Fraction()
        if least:
            powers[base] = least
    return Term(coefficient, powers)


def _cost(node: Node) -> float:
    """Roughly the ink it takes, except that σ(1 - σ) is preferred to σ - σ²."""
    match node:
        case Add(args=[one, Negate(args=[Call("sigmoid")])]) if one == ONE:
            return 1
        case Power(args=[Call("sigmoid"), _]):
            return 4 + sum(map(_cost, node.args))
    return _WEIGHTS.get(type(node), 1) + sum(map(_cost, node.args))
