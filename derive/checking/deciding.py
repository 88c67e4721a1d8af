"""Settling a goal: one probe, then proof, then a search for what the proof left in doubt."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from derive.checking import terms as t
from derive.checking.goal import Goal
from derive.checking.proving import Doubt, doubts
from derive.checking.sampling import choices, grid, probe, scattered
from derive.checking.terms import Budget, Exhausted, Point, Unsure
from derive.checking.trials import Result, Trials, truth_at

PROOF_BUDGET = 200_000
SEARCH_BUDGET = 250_000
_SCATTERED = 60
_FEWEST_AGREEING = 8
_MOST_DOUBTS = 40
_SIMPLIFIED_VARIABLES = 24
_SIMPLIFYING_BUDGET = 60_000
# A variable with more values than this to try is taken to range over a line.
_FEW_VALUES = 12
_MOST_LINES = 4


@dataclass
class Finding:
    """`point` is the counterexample."""

    kind: Literal["proof", "numeric", "counterexample", "unknown"]
    point: Point | None = None


class _Refuted(Exception):
    def __init__(self, point: Point, result: Result) -> None:
        self.point, self.result = point, result


def is_proved(goal: Goal, budget: Budget) -> bool:
    try:
        return next(doubts(goal, budget), None) is None
    except Exhausted:
        return False


class Decider:
    """One answer's budgets, shared by all the goals that it gives rise to."""

    def __init__(self) -> None:
        self.proof = Budget(PROOF_BUDGET)
        self.search = Budget(SEARCH_BUDGET)

    def probe(self, goal: Goal) -> Finding | None:
        """What one ordinary point settles: most wrong answers, and most constants."""
        point = probe(goal)
        try:
            result = Trials(goal, self.search).quick(point)
        except Exhausted:
            return None
        if result is Result.FAILS or (result is Result.UNDEFINED and not point):
            return _simplest(goal, point, result, seen_quickly=True)
        return Finding("proof") if not point and result is Result.HOLDS else None

    def decide(self, goal: Goal) -> Finding:
        return self.probe(goal) or self.settle(goal)

    def settle(self, goal: Goal) -> Finding:
        search = _Search(goal, self.search)
        try:
            with suppress(Exhausted):
                for doubt in islice(doubts(goal, self.proof), _MOST_DOUBTS):
                    search.follow(doubt)
                if not search.doubts:
                    return Finding("proof")
                search.mapped = len(search.doubts) < _MOST_DOUBTS
            agrees = search.run(self.proof)
        except _Refuted as refuted:
            return _simplest(goal, refuted.point, refuted.result)
        except (Exhausted, Unsure):
            return Finding("unknown")
        return Finding("numeric" if agrees and not goal.statements else "unknown")


def _simplest(goal: Goal, point: Point, result: Result, seen_quickly: bool = False) -> Finding:
    """Make each coordinate in turn as simple as it can be and still show the fault."""
    trials = Trials(goal, Budget(_SIMPLIFYING_BUDGET))
    with suppress(Exhausted, Unsure):
        seen_quickly = seen_quickly or trials.quick(point) is result
        for name in islice(goal.variables, _SIMPLIFIED_VARIABLES):
            for value in choices(goal.variables[name]).simple:
                if point[name].op == "num" == value.op and value.value == point[name].value:
                    break
                trial = {**point, name: value}
                found = trials.quick(trial) if seen_quickly else trials.careful(trial, exact=True)
                if found in (result, Result.FAILS) and trials.refutes(trial, found):
                    point, result = trial, found
                    break
    return Finding("counterexample", point)


def _is_ordinary(point: Point) -> bool:
    return all(x.op == "num" and abs(x.value) <= 5 for x in point.values())


class _Search:
    """Visits points until one refutes the goal, and then raises _Refuted."""

    def __init__(self, goal: Goal, budget: Budget) -> None:
        self.goal = goal
        self.budget = budget
        self.trials = Trials(goal, budget)
        self.doubts: list[Doubt] = []
        # Whether the doubts cover every place where the goal could fail.
        self.mapped = False
        self.agreeing: list[Point] = []
        self.holes: list[Point] = []
        self.unsure: list[Point] = []

    def visit(self, point: Point, exact: bool = False) -> Result:
        result = self.trials.careful(point, exact or len(self.agreeing) < 2)
        if self.trials.refutes(point, result):
            raise _Refuted(point, result)
        if result in (Result.HOLDS, Result.CLOSE):
            self.agreeing.append(point)
        elif result is Result.UNDEFINED:
            self.holes.append(point)
        elif result is Result.UNSURE:
            self.unsure.append(point)
        return result

    def follow(self, doubt: Doubt) -> None:
        self.doubts.append(doubt)
        if doubt.point is not None:
            self.visit(doubt.point, exact=True)

    def run(self, proof: Budget) -> bool:
        """Whether the goal held, as far as could be seen, on enough points of every piece."""
        goal = self.goal
        outside = []
        for point in [probe(goal), *scattered(goal, _SCATTERED)]:
            if self.visit(point) is Result.OUTSIDE:
                outside.append(point)
        # Huge values may be out of reach. An ordinary one that is could hide anything.
        blind = any(map(_is_ordinary, self.unsure))
        if t.uses(goal.terms, "raise"):
            for point in grid(goal):
                self.visit(point)
        if len(self.agreeing) < _FEWEST_AGREEING:
            for point in self.moved_inside(outside, proof):
                self.visit(point)
        moving = [
            n for n, domain in goal.variables.items() if len(choices(domain).wide) > _FEW_VALUES
        ]
        if moving:
            self.visit_breakpoints(moving)
        if not self.saw_every_piece(moving) or blind:
            return False
        enough = _FEWEST_AGREEING if moving else 1
        return len(self.agreeing) >= max(enough, 2 * len(self.unsure))

    def visit_breakpoints(self, moving: list[str]) -> None:
        from derive.checking.breakpoints import along, crossings, edges  # NumPy is slow to import.

        goal = self.goal
        if not edges(goal):
            return
        bases = [*(d.point for d in self.doubts if d.point), *self.agreeing[:1], probe(goal, 1)]
        # With one variable, every base lies on the same line.
        for base in bases[-1:] if len(goal.variables) == 1 else bases[-3:]:
            for name in moving[:_MOST_LINES]:
                for point in along(goal, base, name, self.budget):
                    self.visit(point)
        if len(goal.variables) == 1:
            for point in crossings(goal, moving[0], self.budget):
                if self.trials.quick(point) is Result.FAILS:
                    raise _Refuted(point, Result.FAILS)

    def saw_every_piece(self, moving: list[str]) -> bool:
        """A search along one line finds every piece but a single point at which a value jumps."""
        if len(moving) > 1 and t.uses(self.goal.terms, "if", "floor"):
            easily_missed = self.doubts
        elif self.goal.jumps:
            easily_missed = [doubt for doubt in self.doubts if doubt.thin]
        else:
            return True
        return self.mapped and all(map(self.reached, easily_missed))

    def reached(self, doubt: Doubt) -> bool:
        seen = self.holes + self.agreeing
        return any(truth_at(doubt.region, point, self.budget) for point in seen)

    def moved_inside(self, points: list[Point], proof: Budget) -> Iterator[Point]:
        """Points that meet the assumptions, found by solving for one variable at a time."""
        names = list(self.goal.variables)
        if not self.goal.assumptions or len(names) < 2:
            return
        for turn, point in enumerate(points):
            if len(self.agreeing) >= 2 * _FEWEST_AGREEING:
                return
            free = names[turn % len(names)]
            fixed = {name: value for name, value in point.items() if name != free}
            assumptions = [t.at(assumption, fixed) for assumption in self.goal.assumptions]
            anywhere = Goal({free: self.goal.variables[free]}, assumptions, t.NEVER)
            # Any point of the assumptions is a doubt about a goal that never holds.
            doubt = next(doubts(anywhere, proof), None)
            if doubt and doubt.point:
                yield {**doubt.point, **fixed}
