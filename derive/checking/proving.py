"""Proof by cases: a goal holds when no case in which it fails has a point."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from derive.checking import terms as t
from derive.checking.cases import ANSWER, ASSUMPTIONS, KEY, TEST, Case, Impossible, Narrowed
from derive.checking.goal import Goal
from derive.checking.linear import contradictory
from derive.checking.ring import Full, Restart, Ring, with_room
from derive.checking.solving import constraints_of, solve
from derive.checking.terms import Budget, Exhausted, Point, Term, Undefined, Unsure

T = TypeVar("T")
_PRUNED_FROM = 4
_SOLVER_BUDGET = 60_000


@dataclass
class Doubt:
    """A case in which the goal may fail: where it lies, and a point to try, if one was found."""

    region: Term
    point: Point | None
    thin: bool = False


def doubts(goal: Goal, budget: Budget) -> Iterator[Doubt]:
    """Yielding nothing is a proof. Raises Exhausted."""
    for size in with_room(len(goal.variables) + 2):
        ring = Ring(size, budget)
        try:
            while True:
                try:
                    yield from _search(goal, ring)
                    return
                except Restart:
                    budget.spend(50)
        except Full:
            continue


def _search(goal: Goal, ring: Ring) -> Iterator[Doubt]:
    cases: list[Case] = []
    cases.append(Case(ring, goal.variables, cases))
    cases[0].forgives_holes = goal.continuous
    passed = forgiven = False
    while cases:
        case = cases.pop()
        ring.budget.spend(30)
        before_test: list[int] | None = None
        try:
            case.begin()
            if len(case.facts) >= _PRUNED_FROM and contradictory(list(case.facts.values()), ring):
                continue
            if not _applies(goal, case):
                continue
            case.reading = ANSWER
            for answer in goal.answers:
                case.value(answer)
            case.reading, before_test = TEST, list(case.facts)
            if case.truth(goal.test, wanted=False):
                passed = True
                continue
        except Narrowed:
            cases.append(case)
            continue
        except Impossible:
            continue
        except Undefined:
            if case.reading == ANSWER and case.thin and case.forgives_holes:
                forgiven = True
                continue
        except Unsure:
            pass
        if doubt := _doubt(case, goal, before_test):
            yield doubt
    if forgiven and not passed:
        yield Doubt(t.ALWAYS, None)


def _applies(goal: Goal, case: Case) -> bool:
    case.reading = ASSUMPTIONS
    try:
        if not all(case.truth(assumption, wanted=True) for assumption in goal.assumptions):
            return False
        case.reading = KEY
        for key in goal.keys:
            case.value(key)
    except Undefined:
        return False
    return True


def _doubt(case: Case, goal: Goal, before_test: list[int] | None) -> Doubt | None:
    ring, whole = case.ring, case.ring.budget
    share = min(whole.left, _SOLVER_BUDGET)
    ring.budget = Budget(share)
    point = None
    try:
        values = solve(constraints_of(case), ring)
        if values is None:
            return None
        point = dict.fromkeys(goal.variables, t.ONE)
        for index, generator in ring.by_index.items():
            if generator.kind == "var":
                point[generator.meaning.value] = case.substitutions.get(index) or values[index]
    except (Unsure, Exhausted, Undefined):
        pass
    finally:
        whole.spend(share - ring.budget.left)
        ring.budget = whole
    facts = [fact for key, fact in case.facts.items() if before_test is None or key in before_test]
    region = t.every(t.has_sign(ring.term(poly), signs) for poly, signs in facts)
    return Doubt(region, point, thin=any(signs == t.ZERO for _, signs in facts))


def exactly_at(point: Point, budget: Budget, ask: Callable[[Case], T]) -> T:
    """Ask something of the case that is just this point. It settles zeros that balls cannot."""
    for size in with_room(len(point) + 2):
        ring = Ring(size, budget)
        try:
            while True:
                case = Case(ring, {}, [])
                case.substitutions = {case.symbol(t.var(n)).index: v for n, v in point.items()}
                try:
                    return ask(case)
                except Restart:
                    budget.spend(50)
        except Full:
            continue
        except (Narrowed, Impossible):
            break
    raise Unsure
