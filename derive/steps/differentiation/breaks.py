"""Saying where a derivative holds, and what happens at the points left out."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from derive.checking import evaluate, holds, truth
from derive.errors import InputError
from derive.markup import math
from derive.notation import Node, Scope, free_names, map_args, number, relation, substitute
from derive.notation.reading import meaning_of
from derive.notation.tree import Call, Name, Piecewise, Relation
from derive.steps.differentiation.forms import ONE, ZERO, negated, total
from derive.steps.differentiation.needs import Need
from derive.steps.differentiation.terms import Algebra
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
        return self.condition(need.condition) + f" (if {guards})" * bool(guards)

    def sentences(self, needs: Sequence[Need], assume: Sequence[Node]) -> Iterator[str]:
        *others, last = dict.fromkeys(map(self.guarded, needs))
        yield f"This holds where {', '.join(others)}{' and ' * bool(others)}{last}."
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
            sides = [self.branch(self.body, point + side * gap) for side in (-1, 1)]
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

    def branch(self, node: Node, near: Fraction) -> Node:
        """The formula without its choices, as they fall at `near`."""

        def true(condition: Node) -> bool:
            known = truth(
                substitute(condition, {free_names(self.variable)[0]: number(near)}), self.scope
            )
            if known is None:
                raise InputError("It is unclear which piece applies.")
            return known

        match node:
            case Call("sign", args=[inside]):
                return ONE if true(relation(inside, ">", ZERO)) else negated(ONE)
            case Call("abs" | "relu" | "max" | "min" as name) if len(node.args) < 3:
                node = substitute(meaning_of(name), dict(zip("uv", node.args, strict=False)))
                return self.branch(node, near)
            case Piecewise():
                for value, condition in node.pieces:
                    if true(condition):
                        return self.branch(value, near)
                raise InputError("No piece applies.")
        return map_args(node, lambda part: self.branch(part, near))
