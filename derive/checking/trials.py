"""Trying a goal at one point, with certainty or not at all."""

from dataclasses import dataclass
from enum import Enum, auto

from flint import arb, fmpq

from derive.checking import terms as t
from derive.checking.balls import BITS, Balls, Value, magnitude, precision
from derive.checking.cases import Case
from derive.checking.goal import Goal
from derive.checking.proving import exactly_at
from derive.checking.terms import Budget, Exhausted, Point, Term, Undefined, Unsure
from derive.notation.tree import is_finite_set

_MAX_BITS = 8_192
_EXACT_BUDGET = 30_000
_MOST_DIRECTIONS = 12


class Result(Enum):
    OUTSIDE = auto()  # The assumptions fail, or the key is undefined.
    HOLDS = auto()
    CLOSE = auto()  # The values agree as far as they were computed.
    FAILS = auto()
    UNDEFINED = auto()  # The answer has no value, though the key has.
    UNSURE = auto()


def _is_whole(value: Term) -> Term:
    return t.has_sign(t.sub(value, t.apply("floor", value)), t.ZERO)


def _moved(point: Point, direction: dict[str, int], distance: fmpq) -> Point:
    start = {name: t.at(value, point) for name, value in point.items()}
    return start | {name: t.add(start[name], t.num(k * distance)) for name, k in direction.items()}


def _result(goal: Goal, point: Point, reader: Balls | Case) -> Result:
    try:
        for name, domain in goal.variables.items():
            value = point[name]
            if value.op != "num":
                reader.value(value)  # A coordinate may itself be undefined.
            if domain.integer and not reader.truth(_is_whole(value)):
                return Result.OUTSIDE
        if not all(map(reader.truth, goal.assumptions)):
            return Result.OUTSIDE
        for key in goal.keys:
            reader.value(key)
    except Undefined:
        return Result.OUTSIDE
    try:
        for answer in goal.answers:
            reader.value(answer)
        return Result.HOLDS if reader.truth(goal.test) else Result.FAILS
    except Undefined:
        return Result.UNDEFINED


def _jumps(there: Value, near: Value, nearer: Value) -> bool:
    """Whether a value fails to close in on the one at a point as the point is approached."""
    with precision(4 * BITS):
        return bool(abs(nearer - there) > abs(near - there) * fmpq(9, 10))


@dataclass
class Trials:
    goal: Goal
    budget: Budget

    def quick(self, point: Point) -> Result:
        return self.with_balls(point, BITS)[0]

    def with_balls(self, point: Point, bits: int) -> tuple[Result, Balls]:
        with precision(bits):
            balls = Balls(point, self.budget)
            try:
                result = _result(self.goal, point, balls)
            except Unsure:
                return Result.UNSURE, balls
        return Result.CLOSE if result is Result.HOLDS and balls.gaps else result, balls

    def exact(self, point: Point) -> Result:
        try:
            with self.budget.capped(_EXACT_BUDGET):
                return exactly_at(point, self.budget, lambda case: _result(self.goal, point, case))
        except (Unsure, Exhausted):
            return Result.UNSURE

    def careful(self, point: Point, exact: bool = False) -> Result:
        """With enough precision to see the smallest part of the formula beside the largest.

        With `exact`, values that look equal are also subtracted symbolically.
        """
        result, balls = self.with_balls(point, 2 * BITS)
        if result is Result.UNSURE or (exact and result is Result.CLOSE):
            if (settled := self.exact(point)) is not Result.UNSURE:
                return settled
            if result is Result.UNSURE:
                result, balls = self.with_balls(point, 8 * BITS)
        return self.confirmed(point, balls) if result is Result.CLOSE else result

    def confirmed(self, point: Point, balls: Balls) -> Result:
        """Close values count only once their gap is far below the formula's smallest part."""
        result = Result.CLOSE
        sizes = [magnitude(v) for v in balls.known.values() if v != 0] + [0]
        sizes += [magnitude(x.value) for x in t.subterms(self.goal.test) if x.op == "num"]
        spread = max(sizes) - min(sizes)
        if 2 * spread + 2 * BITS > _MAX_BITS:
            return Result.UNSURE
        if spread > BITS // 2:
            result, balls = self.with_balls(point, 2 * spread + 2 * BITS)
        with precision(BITS):
            unseen = any(not gap.rad() < arb(2) ** (min(sizes) - BITS) for gap in balls.gaps)
        return Result.UNSURE if unseen and result is Result.CLOSE else result

    def refutes(self, point: Point, result: Result) -> bool:
        return result is Result.FAILS or (result is Result.UNDEFINED and not self.is_hole(point))

    def is_hole(self, point: Point) -> bool:
        """Whether the answer is defined just beside the point, and the key does not jump there."""
        keys = self.key_values(point)
        defined = False
        for direction in self.directions():
            sides = [self.beside(point, direction, side, keys) for side in (1, -1)]
            if Result.FAILS in sides:
                return False
            if self.moves_an_integer(direction):
                defined |= all(side is Result.HOLDS for side in sides)
            else:
                defined |= Result.HOLDS in sides
        return defined

    def directions(self) -> list[dict[str, int]]:
        """Along each axis, and along one line that is oblique to them all."""
        movable = [
            name
            for name, domain in self.goal.variables.items()
            if not (domain.within and is_finite_set(domain.within))
        ]
        directions = [{name: 1} for name in movable[:_MOST_DIRECTIONS]]
        if len(movable) > 1:
            directions.append({name: 2 * place + 3 for place, name in enumerate(movable)})
        return directions

    def moves_an_integer(self, direction: dict[str, int]) -> bool:
        return any(self.goal.variables[name].integer for name in direction)

    def beside(
        self, point: Point, direction: dict[str, int], side: int, keys: list[Value] | None
    ) -> Result:
        """FAILS where the key jumps on this side, and HOLDS where the answer has a value."""
        near, nearer = (_moved(point, direction, fmpq(side, 10**digits)) for digits in (40, 80))
        # Whole numbers may move too, so their bounds are left out.
        assumptions = [] if self.moves_an_integer(direction) else self.goal.assumptions
        is_defined = Goal({}, assumptions, t.ALWAYS, self.goal.keys, self.goal.answers)
        result = Trials(is_defined, self.budget).careful(nearer)
        if result is Result.UNSURE:
            raise Unsure
        if result is Result.OUTSIDE:
            return result
        values = [keys, self.key_values(near), self.key_values(nearer)]
        if None not in values and any(_jumps(*each) for each in zip(*values, strict=True)):
            return Result.FAILS
        return Result.UNDEFINED if result is Result.UNDEFINED else Result.HOLDS

    def key_values(self, point: Point) -> list[Value] | None:
        values = [value_at(key, point, self.budget, 4 * BITS) for key in self.goal.keys]
        return None if any(value is None for value in values) else values


def value_at(term: Term, point: Point, budget: Budget, bits: int = BITS) -> Value | None:
    """The value, None where it is undefined, or NaN where it is out of reach."""
    with precision(bits):
        try:
            try:
                return Balls(point, budget).value(term)
            except Unsure:
                plain = exactly_at(point, budget, lambda case: case.ring.meaning(case.value(term)))
                return Balls({}, budget).value(plain)
        except Undefined:
            return None
        except Unsure:
            return arb.nan()


def truth_at(statement: Term, point: Point, budget: Budget) -> bool | None:
    result = Trials(Goal({}, [], statement), budget).careful(point, exact=True)
    return {Result.HOLDS: True, Result.FAILS: False}.get(result)
