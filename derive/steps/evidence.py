"""Whether a line is true, or follows from another, given what has been assumed and defined."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import isnan

from derive.checking import Key, Verdict, holds
from derive.errors import InputError
from derive.notation import (
    FALSE,
    STATEMENT,
    Node,
    NotationError,
    Scope,
    free_names,
    map_args,
    parse,
    rational,
    relation,
    shape_of,
    substitute,
    walk,
)
from derive.notation.scope import is_array
from derive.notation.shapes import describe, is_infinite
from derive.notation.tree import At, Derivative, Limit, Multiply, Name, Relation, Series, holds_any
from derive.steps.forms import negated, quotient, total
from derive.steps.numeric import approximately
from derive.steps.step import Evidence

PROVED = Verdict("correct", "proof")


@dataclass(frozen=True)
class Context:
    """What is known at one place in a derivation."""

    scope: Scope
    assumptions: tuple[Node, ...] = ()
    definitions: Mapping[str, Node] = field(default_factory=dict)

    @staticmethod
    def of(scope: Scope, assume: Sequence[str | Node] = ()) -> "Context":
        facts = (parse(fact, scope) if isinstance(fact, str) else fact for fact in assume)
        return Context(scope, tuple(facts))

    @staticmethod
    def supposing(scope: Scope, assume: Sequence[str]) -> "Context":
        """The context of a user's assumptions, which must be relations that can all hold."""
        context = Context.of(scope, assume)
        for text, fact in zip(assume, context.assumptions, strict=True):
            if shape_of(fact, scope) != STATEMENT:
                raise InputError(f'--assume {text}: give a relation, as in "x > 0".')
        if assume and holds(FALSE, scope, context.facts()):
            raise InputError("The assumptions contradict each other. Leave one out.")
        return context

    def assuming(self, *facts: Node) -> "Context":
        return replace(self, assumptions=(*self.assumptions, *facts))

    def defining(self, name: str, value: Node) -> "Context":
        return replace(self, definitions={**self.definitions, name: value})

    def without(self, *names: str) -> "Context":
        """With these names no longer defined."""
        kept = {name: value for name, value in self.definitions.items() if name not in names}
        return replace(self, definitions=kept)

    def meaning(self, node: Node, held: frozenset[str] = frozenset()) -> Node:
        """The node with definitions put in, except those `held`, and its calculus done."""
        match node:
            case Name(name) if name in self.definitions and name not in held:
                return self.meaning(self.definitions[name], held)
            case At(name, args=[body, value]):
                inside = self.meaning(body, held | {name})
                found = substitute(inside, {name: self.meaning(value, held)})
                is_slope = body.args and body == Derivative(args=(body.args[0], Name(name)))
                if is_slope and not free_names(found) and isnan(approximately(found, self.scope)):
                    return self.meaning(_by_definition(body.args[0], name, value), held)
                return found
            case Derivative(args=[body, variable]):
                from derive.steps.calculus import derivative

                within = held | set(free_names(variable)[:1])
                node = replace(node, args=(self.meaning(body, within), variable))
                return self.meaning(derivative(node, self.scope, self.facts(within)), held)
            case Limit(name, args=[body, point]):
                from derive.steps.limits import limit

                node = replace(
                    node, args=(self.meaning(body, held | {name}), self.meaning(point, held))
                )
                return limit(node, self.scope, self.facts(held))
        return map_args(node, lambda child: self.meaning(child, held))

    def facts(self, held: frozenset[str] = frozenset()) -> list[Node]:
        return [self.meaning(fact, held) for fact in self.assumptions]

    def check(self, statement: Node) -> Verdict:
        """Is it true wherever the assumptions hold? In `a = b`, wherever `a` is defined."""
        match statement:
            case Relation(("=",), args=[left, right]):
                return self.same(left, right)
            case Relation(signs, args=sides) if signs[1:]:
                links = map(relation, sides, signs, sides[1:])
                return min(map(self.check, links), key=_strength)
        return self._decide(
            lambda facts, claim: holds(claim, self.scope, facts), statement, lean=True
        )

    def same(self, before: Node, after: Node) -> Verdict:
        """Are two expressions equal, or two statements equivalent?"""
        return self._decide(self._compare, before, after)

    def implies(self, before: Node, after: Node) -> Verdict:
        return self._decide(lambda facts, a, b: holds(b, self.scope, [*facts, a]), before, after)

    def _compare(self, facts: list[Node], before: Node, after: Node) -> Verdict:
        shape, other = shape_of(before, self.scope), shape_of(after, self.scope)
        if is_array(shape) and rational(after) == 0:
            after = Multiply(args=(after, before))
        elif shape != other:
            message = f"This is {describe(other)}, but it follows {describe(shape)}."
            return Verdict("incorrect", "shape", message=message, hint=message)
        if is_infinite(before) or is_infinite(after):
            message = "Only one side is infinite, or they are infinite in opposite directions."
            return PROVED if before == after else Verdict("incorrect", message=message)
        try:
            key = Key(before, self.scope, assume=tuple(facts))
        except NotationError:
            raise
        except InputError:
            message = "What comes before it has no real value."
            return Verdict("incorrect", message=message, hint=message)
        return key.mark(after)

    def _decide(self, judge: Callable[..., Verdict], *nodes: Node, lean: bool = False) -> Verdict:
        """A proof from less is still a proof, and often easier. If `lean`, that is tried first."""
        names = {name for node in nodes for name in free_names(node)}
        about = tuple(fact for fact in self.assumptions if names.issuperset(free_names(fact)))
        bare = Context(self.scope, about)
        # A derivative by a name depends on the definitions, so they cannot be left out.
        can_lean = bare != self and not any(map(has_calculus, nodes))
        if can_lean and lean and (verdict := bare._ask(judge, nodes)).evidence == "proof":
            return verdict
        verdict = self._ask(judge, nodes)
        if can_lean and not lean and verdict.status != "incorrect" and verdict.evidence != "proof":
            return max(verdict, bare._ask(judge, nodes), key=lambda v: v.evidence == "proof")
        return verdict

    def _ask(self, judge: Callable[..., Verdict], nodes: Sequence[Node]) -> Verdict:
        try:
            verdict = judge(self.facts(), *map(self.meaning, nodes))
        except NotationError as error:
            return Verdict("undecided", message=error.message)
        return replace(verdict, status="undecided") if verdict.status == "invalid" else verdict


def with_names(scope: Scope, nodes: Sequence[Node]) -> Scope:
    """The scope with the nodes' new names in it: real, unless one counts the terms of a sum."""
    names = [name for node in nodes for name in free_names(node) if scope.domain(name) is None]
    sums = (part for node in nodes for part in walk(node) if isinstance(part, Series))
    counts = {name for part in sums for end in part.args[1:] for name in free_names(end)}
    return scope.declare(dict.fromkeys(counts.intersection(names), "natural")).including(names)


def _by_definition(body: Node, name: str, point: Node) -> Node:
    """The derivative at a point where its formula fails, as that of x|x| does at 0."""
    rise = total(body, negated(substitute(body, {name: point})))
    return Limit(name, args=(quotient(rise, total(Name(name), negated(point))), point))


def has_calculus(node: Node) -> bool:
    return holds_any(node, (Derivative, Limit))


def evidence_of(verdict: Verdict) -> Evidence:
    if verdict:
        return "proof" if verdict.evidence == "proof" else "numeric"
    return "refuted" if verdict.status == "incorrect" else "undecided"


def _strength(verdict: Verdict) -> tuple[bool, bool, bool]:
    return verdict.status != "incorrect", bool(verdict), verdict.evidence == "proof"


def follows(before: Node, after: Node, scope: Scope, assume: Sequence[str | Node] = ()) -> Verdict:
    """Does `after` equal `before` or, if they are statements, say the same?"""
    context = Context.of(scope.including([*free_names(before), *free_names(after)]), assume)
    return explained(context.same(before, after), "the line before", "this line")


def explained(verdict: Verdict, first: str, second: str, given: str = "") -> Verdict:
    """The verdict, with its counterexample told of two named things in place of key and answer."""
    if not (example := verdict.counterexample):
        return verdict
    values = ", ".join(f"{name} = {value}" for name, value in example["point"].items())
    message = f"{second} is {example['given']}."
    if first:
        message = f"{first} is {given or example['expected']}, but {message}"
    message = f"At {values}, {message}" if values else message[0].upper() + message[1:]
    return replace(verdict, message=message)
