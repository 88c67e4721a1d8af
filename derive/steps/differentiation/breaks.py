"""Saying where a derivative holds, and what happens at the points left out."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from derive.checking import evaluate, holds, truth
from derive.english import listed
from derive.errors import InputError
from derive.markup import math
from derive.notation import Node, Scope, free_names, number, relation, substitute
from derive.notation.tree import Call, Name, Relation
from derive.steps.differentiation.needs import Need
from derive.steps.differentiation.terms import Algebra
from derive.steps.forms import negated, total
from derive.steps.pieces import piece
from derive.steps.textbook import typeset

# The derivative of a formula, and what that needs.
Slope = Callable[[Node], tuple[Node, Sequence[Need]]]
_MOST_DEGREE, _MOST_POINTS = 6, 8


class Remarks:
    def __init__(self, body: Node, variable: Node, scope: Scope, slope: Slope) -> None:
        self.body, self.variable, self.scope, self.slope = body, variable, scope, slope

    def shown(self, node: Node) -> str:
        return math(typeset(node, self.scope))

    def condition(self, node: Node) -> str:
        match node:
            case Relation(("!=",), args=[inside, Call("floor", args=[same])]) if inside == same:
                return f"{self.shown(inside)} is not a whole number"
        return self.shown(node)

    def guarded(self, need: Need) -> str:
        guards = " and ".join(map(self.shown, need.guards))
        condition = self.condition(need.condition)
        return f"{condition} (if {guards})" if guards else condition

    def everywhere(self, need: Need) -> str:
        """A condition on the terms of a sum must hold for each of them."""
        free = {*free_names(self.body), *free_names(self.variable)}
        indices = [self.shown(Name(n)) for n in free_names(need.statement) if n not in free]
        return self.guarded(need) + (f" for every {listed(indices)}" if indices else "")

    def sentences(self, needs: Sequence[Need], assume: Sequence[Node]) -> Iterator[str]:
        conditions = dict.fromkeys(map(self.everywhere, needs))
        yield f"This holds where {listed(conditions)}."
        breaks = [need for need in needs if need.how]
        points = self.points(breaks)
        if points is not None:
            for point in points:
                there = relation(self.variable, "=", number(point))
                if not holds(relation(self.variable, "!=", number(point)), self.scope, assume):
                    yield f"At {self.shown(there)} {self.at(point, points)}."
            return
        for need in breaks:
            where = self.guarded(need).replace(r"\ne ", "= ", 1).replace(" is not ", " is ")
            culprit = self.shown(need.culprit) if need.culprit else "the function"
            yield f"Where {where}, {culprit} {need.how}."
        if breaks:
            yield "The formula does not apply there, and there may be no derivative."

    def points(self, breaks: Sequence[Need]) -> list[Fraction] | None:
        """Every break of a function of one variable, if they are a few rational numbers."""
        from flint import fmpq, fmpq_poly

        if not isinstance(self.variable, Name) or free_names(self.body) != [self.variable.name]:
            return None
        if self.variable.name in self.scope.arrays:
            return None
        algebra = Algebra(self.scope, self.variable.name, self.body)
        found: set[Fraction] = set()
        for need in breaks:
            left, right = need.condition.args
            polynomial = fmpq_poly(0)
            for term in algebra.terms(total(left, negated(right))):
                degree = term.powers.get(self.variable, Fraction())
                if term.powers.keys() - {self.variable} or degree not in range(_MOST_DEGREE + 1):
                    return None
                value = fmpq(term.coefficient.numerator, term.coefficient.denominator)
                polynomial += fmpq_poly([0] * int(degree) + [value])
            factors = [factor for factor, _ in polynomial.factor()[1]]
            if not factors or any(factor.degree() > 1 for factor in factors):
                return None
            roots = (-factor[0] / factor[1] for factor in factors)
            found |= {Fraction(int(root.p), int(root.q)) for root in roots}
        return sorted(found) if len(found) <= _MOST_POINTS else None

    def at(self, point: Fraction, points: Sequence[Fraction]) -> str:
        """Each side has a smooth formula of its own, so their values and slopes decide."""
        gap = min([Fraction(1), *(abs(other - point) for other in points if other != point)]) / 2
        here = {free_names(self.variable)[0]: number(point)}
        try:
            value = evaluate(substitute(self.body, here), self.scope)
        except InputError:
            return "the function has no value, so it has no derivative"
        try:
            sides = [self.branch(point + side * gap) for side in (-1, 1)]
            limits = [evaluate(substitute(side, here), self.scope) for side in sides]
            if not all(self.equal(limit, value) for limit in limits):
                return "the function jumps, so it has no derivative"
            slopes = []
            for slope, needs in map(self.slope, sides):
                if not all(truth(substitute(need.statement, here), self.scope) for need in needs):
                    raise InputError("A side is not smooth at the point.")
                slopes.append(evaluate(substitute(slope, here), self.scope))
            left, right = map(self.shown, slopes)
            if self.equal(*slopes):
                return f"the slope is {left} on both sides, so the derivative there is {left}"
        except InputError:
            return "the formula does not apply, and there may be no derivative"
        return (
            f"there is a kink: the slope is {left} from the left and {right} from the right, "
            "so there is no derivative"
        )

    def equal(self, first: Node, second: Node) -> bool:
        if (known := truth(relation(first, "=", second), self.scope)) is None:
            raise InputError("The two sides could not be compared.")
        return known

    def branch(self, near: Fraction) -> Node:
        name = free_names(self.variable)[0]
        there = {name: number(near)}
        return piece(self.body, name, lambda when: truth(substitute(when, there), self.scope))
