"""Proof by cases: a goal holds when no case in which it fails has a point."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from derive.checking import terms as t
from derive.checking.cases import ANSWER, ASSUMPTIONS, KEY, TEST, Case, Impossible, Narrowed
from derive.checking.goal import Goal
from derive.checking.linear import contradictory
from derive.checking.ring import Full, Restart, Ring
from derive.checking.solving import constraints_of, solve
from derive.checking.terms import Budget, Exhausted, Point, Term, Undefined, Unsure

T = TypeVar("T")
# Tried in turn, since small rings are much quicker to factor in.
_RING_SIZES = 8, 16, 48, 256
# A case with this many facts is first checked for a contradiction.
_PRUNED_FROM = 4
_SOLVER_BUDGET = 60_000


@dataclass
class Doubt:
    """A case in which the goal may fail: where it lies, and a point to try, if one was found."""

    region: Term
    point: Point | None
    # Whether the region has no interior, so that sampling would miss it.
    thin: bool = False


def doubts(goal: Goal, budget: Budget) -> Iterator[Doubt]:
    """Yielding nothing is a proof. Raises Exhausted."""
    return _in_a_ring(len(goal.variables), budget, lambda ring: _search(goal, ring))


def exactly_at(point: Point, budget: Budget, ask: Callable[[Case], T]) -> T:
    """Ask something of the case that is just this point. It settles zeros that balls cannot."""

    def answer(ring: Ring) -> Iterator[T]:
        case = Case(ring, {}, [])
        case.substitutions = {case.symbol(t.var(name)).index: x for name, x in point.items()}
        yield ask(case)

    try:
        return next(_in_a_ring(len(point), budget, answer))
    except (Narrowed, Impossible):
        raise Unsure from None


def _in_a_ring(variables: int, budget: Budget, work: Callable[[Ring], Iterator[T]]) -> Iterator[T]:
    """Do the work, starting again when the generators change or outgrow the ring."""
    for size in _RING_SIZES:
        if size < variables + 2:
            continue
        ring = Ring(size, budget)
        while True:
            try:
                yield from work(ring)
                return
            except Restart:
                budget.spend(50)
            except Full:
                break
    raise Exhausted


def _search(goal: Goal, ring: Ring) -> Iterator[Doubt]:
    """Read the goal in one case after another. Each choice of sign adds the others to `cases`."""
    cases: list[Case] = []
    everywhere = Case(ring, goal.variables, cases)
    everywhere.forgives_holes = goal.continuous
    cases.append(everywhere)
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
    if forgiven and not passed:  # An answer that is nothing but holes.
        yield Doubt(t.ALWAYS, None)


def _applies(goal: Goal, case: Case) -> bool:
    """Whether the assumptions hold in the case, and the key is defined there."""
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
    """None if the case is shown to have no point."""
    ring, point = case.ring, None
    with ring.budget.capped(_SOLVER_BUDGET), suppress(Unsure, Exhausted, Undefined):
        values = solve(constraints_of(case), ring)
        if values is None:
            return None
        point = dict.fromkeys(goal.variables, t.ONE)
        for index, generator in ring.by_index.items():
            if generator.kind == "var":
                point[generator.meaning.value] = case.substitutions.get(index) or values[index]
    # The region is the piece of the formulas, without the signs on which the test itself turned.
    facts = [fact for key, fact in case.facts.items() if before_test is None or key in before_test]
    region = t.every(t.has_sign(ring.term(poly), signs) for poly, signs in facts)
    return Doubt(region, point, thin=any(signs == t.ZERO for _, signs in facts))
