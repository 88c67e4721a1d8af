"""Settling a goal: one probe, then proof, then a search for what the proof left in doubt."""

from collections.abc import Iterator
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

    def __init__(self, share: float = 1) -> None:
        self.proof = Budget(int(PROOF_BUDGET * share))
        self.search = Budget(int(SEARCH_BUDGET * share))

    def probe(self, goal: Goal) -> Finding | None:
        """What one ordinary point settles: most wrong answers, and most constants."""
        point = probe(goal)
        try:
            result = Trials(goal, self.search).quick(point)
        except Exhausted:
            return None
        if result is Result.FAILS or (result is Result.UNDEFINED and not point):
            return self.simplest(goal, point, result)
        return Finding("proof") if not point and result is Result.HOLDS else None

    def decide(self, goal: Goal) -> Finding:
        return self.probe(goal) or self.settle(goal)

    def settle(self, goal: Goal) -> Finding:
        search = _Search(goal, self.search)
        try:
            try:
                for doubt in islice(doubts(goal, self.proof), _MOST_DOUBTS):
                    search.follow(doubt)
                if not search.doubts:
                    return Finding("proof")
                search.mapped = len(search.doubts) < _MOST_DOUBTS
            except Exhausted:
                pass
            agrees = search.run(self.proof)
        except _Refuted as refuted:
            return self.simplest(goal, refuted.point, refuted.result)
        except (Exhausted, Unsure):
            return Finding("unknown")
        return Finding("numeric" if agrees and not goal.statements else "unknown")

    def simplest(self, goal: Goal, point: Point, result: Result) -> Finding:
        """Make each coordinate in turn as simple as it can be and still show the fault."""
        trials = Trials(goal, Budget(60_000))
        try:
            subtle = trials.quick(point) is not result
            for name in list(goal.variables)[:_SIMPLIFIED_VARIABLES]:
                for value in choices(goal.variables[name]).simple:
                    if point[name].op == "num" == value.op and value.value == point[name].value:
                        break
                    trial = {**point, name: value}
                    found = trials.careful(trial, exact=True) if subtle else trials.quick(trial)
                    if found in (result, Result.FAILS) and trials.refutes(trial, found):
                        point, result = trial, found
                        break
        except (Exhausted, Unsure):
            pass
        return Finding("counterexample", point)


class _Search:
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
        outside = [
            p
            for p in [probe(goal), *scattered(goal, _SCATTERED)]
            if self.visit(p) is Result.OUTSIDE
        ]
        # Huge values may be out of reach. An ordinary one that is could hide anything.
        blind = any(
            all(x.op == "num" and abs(x.value) <= 5 for x in p.values()) for p in self.unsure
        )
        for point in grid(goal) if any(x.op == "raise" for x in t.subterms(*goal.terms)) else ():
            self.visit(point)
        if len(self.agreeing) < _FEWEST_AGREEING:
            for point in self.moved_inside(outside, proof):
                self.visit(point)
        moving = [name for name, domain in goal.variables.items() if len(choices(domain).wide) > 12]
        from derive.checking.breakpoints import along, edges  # NumPy is slow to import.

        if moving and edges(goal):
            bases = [*(d.point for d in self.doubts if d.point), *self.agreeing[:1], probe(goal, 1)]
            for base in bases[-1 if len(goal.variables) == 1 else -3 :]:
                for name in moving[:4]:
                    for point in along(goal, base, name, self.budget):
                        self.visit(point)
        # A search along one line finds every piece but a single point at which a value jumps.
        pieces = len(moving) > 1 and any(x.op in ("if", "floor") for x in t.subterms(*goal.terms))
        hidden = [doubt for doubt in self.doubts if pieces or (goal.jumps and doubt.thin)]
        if ((pieces or goal.jumps) and not self.mapped) or not all(map(self.reached, hidden)):
            return False
        enough = _FEWEST_AGREEING if moving else 1
        return len(self.agreeing) >= max(enough, 2 * len(self.unsure)) and not blind

    def reached(self, doubt: Doubt) -> bool:
        seen = self.holes + self.agreeing
        return any(truth_at(doubt.region, point, self.budget) for point in seen)

    def moved_inside(self, points: list[Point], proof: Budget) -> Iterator[Point]:
        """Points that meet the assumptions, found by solving for one variable at a time."""
        names = list(self.goal.variables)
        for turn, point in enumerate(points if self.goal.assumptions and len(names) > 1 else []):
            if len(self.agreeing) >= 2 * _FEWEST_AGREEING:
                return
            free = names[turn % len(names)]
            fixed = {name: value for name, value in point.items() if name != free}
            assumptions = [t.at(assumption, fixed) for assumption in self.goal.assumptions]
            anywhere = Goal({free: self.goal.variables[free]}, assumptions, t.NEVER)
            doubt = next(doubts(anywhere, proof), None)
            if doubt and doubt.point:
                yield {**doubt.point, **fixed}
