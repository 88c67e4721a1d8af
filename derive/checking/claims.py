"""What it means for an answer to match a key, as a goal, and settling that in every dimension."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq

from derive.checking import terms as t
from derive.checking.bilinear import AnyDimension
from derive.checking.deciding import Decider, Finding, is_proved
from derive.checking.goal import Goal
from derive.checking.lowering import Lowering, Memory
from derive.checking.sampling import plainest, probe, scattered
from derive.checking.terms import Budget, Exhausted, Term, Unsure
from derive.checking.trials import Result, Trials
from derive.notation import Node, NotationError, Scope, rational, walk
from derive.notation.scope import DIMENSION
from derive.notation.tree import Index, Name, Series


@dataclass(frozen=True)
class Tolerance:
    amount: Fraction
    relative: bool

    def allows(self, key: Term, answer: Term) -> Term:
        amount = t.num(fmpq(self.amount.numerator, self.amount.denominator))
        room = t.mul(amount, t.absolute(key)) if self.relative else amount
        gap = t.sub(answer, key)
        return t.every(t.has_sign(t.add(room, side), t.NONNEGATIVE) for side in (gap, t.neg(gap)))


@dataclass
class Outcome:
    finding: Finding
    goal: Goal
    dim: int | None = None


@dataclass
class Claim:
    """An answer beside a key. Each of the public methods makes a goal in one dimension."""

    key: Node
    answer: Node
    scope: Scope
    assumptions: Sequence[Node] = ()
    tolerance: Tolerance | None = None
    up_to: str | None = None
    memory: Memory = field(default_factory=dict)
    # The names that stand for any constant, as the C of `+ C` does.
    free_constants: Collection[str] = ()
    adjustments: list[Term] = field(default_factory=list)

    def goal(self, lowering: Lowering, test: Term) -> Goal:
        assumed = [lowering.statement(assumption) for assumption in self.assumptions]
        return Goal(lowering.variables, lowering.domains() + assumed, test, jumps=lowering.jumps)

    def same_values(self, lowering: Lowering) -> Goal:
        keys = lowering.remembered(self.key, self.memory)
        continuous = not lowering.jumps
        answers = lowering.values(self.answer)
        goal = self.goal(lowering, t.ALWAYS)
        goal.keys, goal.answers, goal.continuous = keys, answers, continuous
        if self.up_to:
            self.adjust(goal)
        goal.test = t.every(map(self.matches, goal.keys, answers))
        return goal

    def matches(self, key: Term, answer: Term) -> Term:
        return (
            self.tolerance.allows(key, answer) if self.tolerance else t.apply("same", key, answer)
        )

    def adjust(self, goal: Goal) -> None:
        """Shift or scale the key to meet the answer at one point. It must then meet it at all."""
        shift = self.up_to == "constant"
        if not self.adjustments:
            wanted = t.POSITIVE if self.up_to == "positive scale" else t.NONZERO
            ratio = t.div(goal.answers[0], goal.keys[0])
            goal.test = t.ALWAYS if shift else t.has_sign(ratio, wanted)
            trials = Trials(goal, Budget(100_000))
            tried = [*plainest(goal), probe(goal), *scattered(goal, 30)]
            point = next((p for p in tried if trials.quick(p) is Result.HOLDS), None)
            if point and shift:
                point = {n: x for n, x in point.items() if n not in self.free_constants}
            changes = list(map(t.sub, goal.answers, goal.keys)) if shift else [ratio]
            neutral = t.NOUGHT if shift else t.ONE
            self.adjustments = [neutral if point is None else t.at(x, point) for x in changes]
        if len(self.adjustments) != len(goal.keys):
            raise NotationError("Vectors of any dimension cannot be compared up to a constant.")
        goal.keys = list(map(t.add if shift else t.mul, self.adjustments, goal.keys))

    def same_direction(self, lowering: Lowering) -> Goal:
        """Vectors are parallel just when Cauchy-Schwarz is an equality."""
        up_to, self.up_to = self.up_to, None
        goal = self.same_values(lowering)
        self.up_to = up_to
        key, answer = self.key, self.answer
        kk, ka, aa = (lowering.inner(*p) for p in ((key, key), (key, answer), (answer, answer)))
        parallel = t.apply("same", t.mul(ka, ka), t.mul(kk, aa))
        if self.tolerance:
            rescaled = (t.mul(entry, t.div(kk, ka)) for entry in goal.answers)
            parallel = t.every(map(self.tolerance.allows, goal.keys, rescaled))
        along = t.has_sign(ka, t.POSITIVE if up_to == "positive scale" else t.NONZERO)
        both_zero = t.every(t.has_sign(square, t.ZERO) for square in (kk, aa))
        goal.test = t.some([t.every([along, parallel]), both_zero])
        return goal

    def same_members(self, lowering: Lowering) -> Goal:
        keys = [lowering.values(member) for member in self.key.args]
        continuous = not lowering.jumps
        answers = [lowering.values(member) for member in self.answer.args]
        if len(keys) * len(answers) > 10_000:
            raise NotationError("This set has too many members to compare.")
        table = [[t.every(map(self.matches, key, answer)) for answer in answers] for key in keys]
        columns = [[row[place] for row in table] for place in range(len(answers))]
        goal = self.goal(lowering, t.every(map(t.some, table + columns)))
        goal.keys, goal.answers = (
            [x for member in side for x in member] for side in (keys, answers)
        )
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
        try:
            found = Trials(goal, Budget(100_000)).quick(probe(goal)) is Result.FAILS
        except Exhausted:
            return False
        return not found and is_proved(goal, Budget(20_000))

    def is_proved(self, make: Callable[[Lowering], Goal], decider: Decider) -> bool:
        lowering = Lowering if self.dimensions() == [None] else AnyDimension
        try:
            return is_proved(make(lowering(self.scope)), decider.proof)
        except Unsure:
            return False

    def dimensions(self) -> list[int | None]:
        """The dimensions to try, the most natural first. None where there is no vector of any."""
        if (DIMENSION,) not in self.scope.arrays.values():
            return [None]
        nodes = [part for node in (self.key, self.answer, *self.assumptions) for part in walk(node)]

        def is_free(node: Node) -> bool:
            return isinstance(node, Name) and (
                node.name == DIMENSION or self.scope.arrays.get(node.name) == (DIMENSION,)
            )

        if not any(map(is_free, nodes)):
            return [None]
        named = (rational(n.args[1]) for n in nodes if isinstance(n, Index) and is_free(n.args[0]))
        least = int(max((place for place in named if place), default=1))
        return [2, 1, 3, 5, 8] if least == 1 else [least + step for step in (0, 1, 2, 4, 7)]

    def counts_dimensions(self) -> bool:
        """Whether D is used other than as the end of a sum, so that a few values say little."""
        nodes = [*walk(self.key), *walk(self.answer)]
        ends = sum(isinstance(node, Series) and node.args[2] == Name(DIMENSION) for node in nodes)
        return nodes.count(Name(DIMENSION)) > ends

    def settle(self, make: Callable[[Lowering], Goal], decider: Decider) -> Outcome:
        first, *others = self.dimensions()
        goal = make(Lowering(self.scope, first))
        if not others:
            return Outcome(decider.decide(goal), goal)
        if (found := decider.probe(goal)) and found.point is not None:
            return Outcome(found, goal, first)
        if self.is_proved(make, decider):
            return Outcome(Finding("proof"), goal)
        agrees = not goal.statements and not (goal.jumps and self.counts_dimensions())
        for turn, dim in enumerate([first, *others]):
            try:
                goal = make(Lowering(self.scope, dim))
            except NotationError:  # It names a component that this dimension lacks.
                continue
            found = decider.decide(goal) if turn < 3 else decider.probe(goal)
            if found and found.point is not None:
                return Outcome(found, goal, dim)
            agrees &= found is None or found.kind != "unknown"
        return Outcome(Finding("numeric" if agrees else "unknown"), goal)
