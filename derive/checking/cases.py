"""One case of a proof: the signs chosen so far, and the other cases that each choice leaves."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from derive.checking import terms as t
from derive.checking.ring import UNKNOWNS, Generator, Poly, Quotient, Ring
from derive.checking.signs import Constraint, Factor, Signs, power_signs, product_signs
from derive.checking.terms import NEGATIVE, NONZERO, POSITIVE, ZERO, Term, Undefined, Unsure
from derive.notation import Domain

# What is being read: it decides whether a point with no value matters.
ASSUMPTIONS, KEY, ANSWER, TEST = range(4)


class Narrowed(Exception):
    """The case has gained an equation, and must be read again with it."""


class Impossible(Exception):
    """No point lies in this case."""


class Case(Signs):
    """`facts` are the signs chosen. `others` is the proof's list of cases still to be read."""

    def __init__(self, ring: Ring, variables: Mapping[str, Domain], others: list[Case]) -> None:
        super().__init__(ring, variables)
        self.others = others
        self.facts: dict[int, Constraint] = {}
        self.new_equation: Poly = None
        # Whether an equation has left the case with no interior, other than by assumption.
        self.thin = False
        self.forgives_holes = False
        self.reading = TEST
        self.relied_on: dict[object, Any] = {}

    def begin(self) -> None:
        """Make ready for a reading, solving the newest equation if it is linear in something."""
        equation, self.new_equation = self.new_equation, None
        if equation is not None and not self.solve(equation) and self.reading == ASSUMPTIONS:
            self.forgives_holes = False
        self.known, self.relied_on = {}, {}

    def solve(self, equation: Poly) -> bool:
        """Whether the equation gave one unknown in terms of the rest."""
        used = self.ring.generators(equation)

        def is_solvable(g: Generator) -> bool:
            if g.kind not in (*UNKNOWNS, "floor") or equation.degrees()[g.index] > 1:
                return False
            if any(g.index in other.depends_on for other in used if other is not g):
                return False
            slope = equation.derivative(g.index)
            return slope.is_constant() or not self.evident_signs(slope) & ZERO

        def awkwardness(g: Generator) -> tuple[bool, bool, int]:
            return g.integer, not equation.derivative(g.index).is_constant(), g.index

        unknown = min(filter(is_solvable, used), key=awkwardness, default=None)
        if unknown is None:
            return False
        slope = equation.derivative(unknown.index)
        value = slope * unknown.poly - equation, slope
        if unknown.integer and not self.is_whole(self.ring.lowest(value)):
            return False
        self.substitutions[unknown.index] = self.ring.meaning(value)
        return True

    def narrow(self, factor: Factor, signs: int) -> None:
        self.facts[factor.key] = factor.poly, signs
        if signs == ZERO:
            self.new_equation = factor.poly
            self.thin |= self.reading != ASSUMPTIONS and self.is_thin(factor.poly)

    def is_thin(self, poly: Poly) -> bool:
        """Whether every zero of the polynomial has points beside it that are not zeros."""
        used = self.ring.generators(poly)
        inputs = [self.ring.by_index[index] for g in used for index in g.depends_on]
        return all(g.independent for g in used) and not any(g.integer for g in inputs)

    def split(self, factor: Factor, options: list[int]) -> None:
        """Take the first option for the factor's sign, and leave a case for each of the others."""
        for signs in options[1:]:
            self.ring.budget.spend(20)
            other = Case(self.ring, self.variables, self.others)
            other.facts, other.substitutions = dict(self.facts), dict(self.substitutions)
            other.thin, other.forgives_holes = self.thin, self.forgives_holes
            other.reading = self.reading
            other.narrow(factor, signs)
            self.others.append(other)
        self.narrow(factor, options[0])
        if options[0] == ZERO:
            raise Narrowed
        factor.signs = options[0]

    def decide(self, value: Quotient, signs: int, wanted: bool | None = None) -> bool:
        """Whether the value has one of the signs. Cases that are not `wanted` may be dropped."""
        settled, factors = self.sign_factors(value)

        def outcome(changed: Factor | None = None, to: int = 0) -> bool | None:
            """The answer if one factor had the signs `to`, or None while it could go either way."""
            possible = settled
            for factor in factors:
                own = power_signs(to if factor is changed else factor.signs, factor.exponent)
                if not own:
                    raise Impossible
                possible = product_signs(possible, own)
            return None if possible & signs and possible & ~signs else bool(possible & signs)

        while (result := outcome()) is None:
            factor = next(factor for factor in factors if len(_groups(factor, signs)) > 1)
            # Groups that settle the question the same way share a case.
            options: dict[tuple[str, int], int] = {}
            for group in _groups(factor, signs):
                then = outcome(factor, group)
                if then is None:
                    options["open", group] = group
                elif wanted in (None, then):
                    options["settled", then] = options.get(("settled", then), 0) | group
            self.split(factor, list(options.values()))
        return result

    def truth(self, term: Term, wanted: bool | None = None) -> bool:
        match term.op:
            case "is":
                return self.decide(self.value(term.args[0]), term.value, wanted)
            case "same":
                return self.decide(self.ring.difference(*map(self.value, term.args)), ZERO, wanted)
            case "and" | "or":
                return self.joined_truth(term.args, term.op == "or", wanted)
            case "agree":
                first = self.truth(term.args[0])
                second_wanted = None if wanted is None else first == wanted
                return self.truth(term.args[1], second_wanted) == first
        try:  # What is left is "meaningful".
            return self.truth(term.args[0], wanted)
        except Undefined:
            return False

    def joined_truth(self, parts: tuple[Term, ...], decisive: bool, wanted: bool | None) -> bool:
        """One part that is `decisive` settles the whole: true for `or`, and false for `and`."""
        for place, part in enumerate(parts, 1):
            # A part may drop a case only where its being unwanted makes the whole unwanted.
            may_drop = wanted != decisive or place == len(parts)
            if self.truth(part, wanted if may_drop else None) == decisive:
                return decisive
        return not decisive

    def need(self, value: Quotient, signs: int) -> None:
        hole = self.reading == ANSWER and signs == NONZERO and self.forgives_holes
        # Nothing is asked where the key is undefined, or at a removable hole in the answer.
        only_where_defined = self.reading == KEY or (hole and self.is_thin(value[0]))
        if not self.decide(value, signs, wanted=True if only_where_defined else None):
            raise Undefined

    def rely_on(self, key: object, level: Any = 0) -> None:
        """The answer may use what the key has used, since it is defined wherever the key is."""
        if self.reading == KEY:
            self.relied_on[key] = min(level, self.relied_on.get(key, level))
        elif key not in self.relied_on or level < self.relied_on[key]:
            raise Unsure


def _groups(factor: Factor, asked: int) -> list[int]:
    """The factor's possible signs, in the groups that the question can tell apart."""
    sided = factor.exponent % 2 and asked != t.mirrored(asked)
    groups = (POSITIVE, NEGATIVE, ZERO) if sided else (NONZERO, ZERO)
    return [group & factor.signs for group in groups if group & factor.signs]
