"""What it means for an answer to match a key, as a goal, and settling that in every dimension."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from derive.checking import terms as t
from derive.checking.bilinear import AnyDimension
from derive.checking.deciding import PROOF_BUDGET, Decider, Finding, is_proved
from derive.checking.goal import Goal
from derive.checking.lowering import Lowering, Memory
from derive.checking.sampling import plainest, probe, scattered
from derive.checking.terms import Budget, Exhausted, Point, Term, Unsure
from derive.checking.trials import Result, Trials
from derive.notation import Node, NotationError, Scope, rational, walk
from derive.notation.scope import DIMENSION
from derive.notation.tree import Index, Name, Series

_MAX_PAIRS_OF_MEMBERS = 10_000
# So many of the dimensions tried are searched in full. The others get one probe each.
_SEARCHED_DIMENSIONS = 3
GoalMaker = Callable[[Lowering], Goal]


@dataclass(frozen=True)
class Tolerance:
    amount: Fraction
    relative: bool

    def allows(self, key: Term, answer: Term) -> Term:
        amount = t.from_fraction(self.amount)
        room = t.mul(amount, t.absolute(key)) if self.relative else amount
        gap = t.sub(answer, key)
        return t.every(t.has_sign(t.add(room, side), t.NONNEGATIVE) for side in (gap, t.neg(gap)))


def _point_where(test: Term, goal: Goal) -> Point | None:
    """A plain point at which both sides are defined and the test holds."""
    trials = Trials(replace(goal, test=test), Budget(100_000))
    tried = [*plainest(goal), probe(goal), *scattered(goal, 30)]
    return next((point for point in tried if trials.quick(point) is Result.HOLDS), None)


@dataclass
class Outcome:
    finding: Finding
    goal: Goal
    dim: int | None = None


@dataclass
class Claim:
    """An answer beside a key. Each of the `same_` methods makes a goal in one dimension."""

    key: Node
    answer: Node
    scope: Scope
    assumptions: Sequence[Node] = ()
    tolerance: Tolerance | None = None
    up_to: str | None = None
    memory: Memory = field(default_factory=dict)
    # The names that stand for any constant, as the C of `+ C` does.
    free_constants: Collection[str] = ()
    # Under `up_to`, what each entry of the key is shifted or scaled by.
    adjustments: list[Term] = field(default_factory=list)

    def goal(self, lowering: Lowering, test: Term) -> Goal:
        assumed = [lowering.statement(assumption) for assumption in self.assumptions]
        return Goal(lowering.variables, lowering.domains() + assumed, test, jumps=lowering.jumps)

    def side_by_side(self, lowering: Lowering) -> Goal:
        """A goal with the values of both sides, and no test yet."""
        keys = lowering.remembered(self.key, self.memory)
        continuous = not lowering.jumps
        answers = lowering.values(self.answer)
        goal = self.goal(lowering, t.ALWAYS)
        goal.keys, goal.answers, goal.continuous = keys, answers, continuous
        return goal

    def same_values(self, lowering: Lowering) -> Goal:
        goal = self.side_by_side(lowering)
        if self.up_to:
            goal.keys = self.adjusted_keys(goal)
        goal.test = t.every(map(self.matches, goal.keys, goal.answers))
        return goal

    def matches(self, key: Term, answer: Term) -> Term:
        if self.tolerance:
            return self.tolerance.allows(key, answer)
        return t.apply("same", key, answer)

    def adjusted_keys(self, goal: Goal) -> list[Term]:
        """Shift or scale the key to meet the answer at one point. It must then meet it at all."""
        is_shifted = self.up_to == "constant"
        if not self.adjustments:
            self.adjustments = self.shifts(goal) if is_shifted else [self.scale(goal)]
        if len(self.adjustments) != len(goal.keys):
            raise NotationError("Vectors of any dimension cannot be compared up to a constant.")
        return list(map(t.add if is_shifted else t.mul, self.adjustments, goal.keys))

    def shifts(self, goal: Goal) -> list[Term]:
        gaps = list(map(t.sub, goal.answers, goal.keys))
        point = _point_where(t.ALWAYS, goal)
        if point is None:
            return [t.NOUGHT] * len(gaps)
        fixed = {name: value for name, value in point.items() if name not in self.free_constants}
        return [t.at(gap, fixed) for gap in gaps]

    def scale(self, goal: Goal) -> Term:
        ratio = t.div(goal.answers[0], goal.keys[0])
        point = _point_where(t.has_sign(ratio, self.signs_of_scale), goal)
        return t.ONE if point is None else t.at(ratio, point)

    @property
    def signs_of_scale(self) -> int:
        return t.POSITIVE if self.up_to == "positive scale" else t.NONZERO

    def same_direction(self, lowering: Lowering) -> Goal:
        """Vectors are parallel just when Cauchy-Schwarz is an equality."""
        goal = self.side_by_side(lowering)
        key, answer = self.key, self.answer
        kk, ka, aa = (lowering.inner(*p) for p in ((key, key), (key, answer), (answer, answer)))
        parallel = t.apply("same", t.mul(ka, ka), t.mul(kk, aa))
        if self.tolerance:
            rescaled = (t.mul(entry, t.div(kk, ka)) for entry in goal.answers)
            parallel = t.every(map(self.tolerance.allows, goal.keys, rescaled))
        along = t.has_sign(ka, self.signs_of_scale)
        both_zero = t.every(t.has_sign(square, t.ZERO) for square in (kk, aa))
        goal.test = t.some([t.every([along, parallel]), both_zero])
        return goal

    def same_members(self, lowering: Lowering) -> Goal:
        """Each member of either set matches some member of the other."""
        keys = [lowering.values(member) for member in self.key.args]
        continuous = not lowering.jumps
        answers = [lowering.values(member) for member in self.answer.args]
        if len(keys) * len(answers) > _MAX_PAIRS_OF_MEMBERS:
            raise NotationError("This set has too many members to compare.")
        table = [[t.every(map(self.matches, key, answer)) for answer in answers] for key in keys]
        columns = [[row[place] for row in table] for place in range(len(answers))]
        goal = self.goal(lowering, t.every(map(t.some, table + columns)))
        goal.keys = [entry for member in keys for entry in member]
        goal.answers = [entry for member in answers for entry in member]
        goal.continuous = continuous
        return goal

    def same_solutions(self, lowering: Lowering) -> Goal:
        key, answer = lowering.statement(self.key), lowering.statement(self.answer)
        goal = self.goal(lowering, t.apply("agree", key, answer))
        goal.statements = key, answer
        return goal

    def is_vacuous(self) -> bool:
        """Whether the key is shown to be defined nowhere, so that anything would match it."""
        lowering = Lowering(self.scope, self.dimensions()[0])
        keys = lowering.remembered(self.key, self.memory)
        goal = self.goal(lowering, t.NEVER)
        goal.keys = keys
        # A goal that never holds fails just where the key has a value.
        try:
            has_value = Trials(goal, Budget(100_000)).quick(probe(goal)) is Result.FAILS
        except Exhausted:
            return False
        return not has_value and is_proved(goal, Budget(20_000))

    def is_proved(self, make: GoalMaker, budget: Budget) -> bool:
        lowering = Lowering if self.dimensions() == [None] else AnyDimension
        try:
            return is_proved(make(lowering(self.scope)), budget)
        except Unsure:
            return False

    def is_easily_proved(self, make: GoalMaker) -> bool:
        """For naming a slip, which is worth little time."""
        return self.is_proved(make, Budget(PROOF_BUDGET // 20))

    def dimensions(self) -> list[int | None]:
        """The dimensions to try, the most natural first. None where there is no vector of any."""
        if (DIMENSION,) not in self.scope.arrays.values():
            return [None]
        nodes = [part for node in (self.key, self.answer, *self.assumptions) for part in walk(node)]

        def has_any_size(node: Node) -> bool:
            return isinstance(node, Name) and (
                node.name == DIMENSION or self.scope.arrays.get(node.name) == (DIMENSION,)
            )

        if not any(map(has_any_size, nodes)):
            return [None]
        indices = [x.args[1] for x in nodes if isinstance(x, Index) and has_any_size(x.args[0])]
        least = int(max(filter(None, map(rational, indices)), default=1))
        return [2, 1, 3, 5, 8] if least == 1 else [least + step for step in (0, 1, 2, 4, 7)]

    def counts_dimensions(self) -> bool:
        """Whether D is used other than as the end of a sum, so that a few values say little."""
        nodes = [*walk(self.key), *walk(self.answer)]
        ends = sum(isinstance(node, Series) and node.args[2] == Name(DIMENSION) for node in nodes)
        return nodes.count(Name(DIMENSION)) > ends

    def settle(self, make: GoalMaker) -> Outcome:
        decider = Decider()
        first, *others = self.dimensions()
        goal = make(Lowering(self.scope, first))
        if not others:
            return Outcome(decider.decide(goal), goal)
        if (found := decider.probe(goal)) and found.point is not None:
            return Outcome(found, goal, first)
        if self.is_proved(make, decider.proof):
            return Outcome(Finding("proof"), goal)
        agrees = not goal.statements and not (goal.jumps and self.counts_dimensions())
        for turn, dim in enumerate([first, *others]):
            try:
                goal = make(Lowering(self.scope, dim))
            except NotationError:  # It names a component that this dimension lacks.
                continue
            found = decider.decide(goal) if turn < _SEARCHED_DIMENSIONS else decider.probe(goal)
            if found and found.point is not None:
                return Outcome(found, goal, dim)
            agrees &= found is None or found.kind != "unknown"
        return Outcome(Finding("numeric" if agrees else "unknown"), goal)
