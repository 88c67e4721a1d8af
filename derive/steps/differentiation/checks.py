"""Evidence for each line. Nothing here knows the rules that wrote it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import prod

from derive.errors import InputError
from derive.notation import (
    Domain,
    Node,
    NotationError,
    Scope,
    components,
    free_names,
    shape_of,
    walk,
)
from derive.notation.scope import DIMENSION
from derive.notation.tree import Derivative, Index, Listing, Name, Series, holds_any, size
from derive.steps.evidence import Context
from derive.steps.forms import (
    component_names,
    is_numbered,
    mentions,
    pending,
    product,
    replaced,
    total,
)
from derive.steps.gram import has_open_vector
from derive.steps.numeric import DIMENSION_TRIED, agree
from derive.steps.step import Evidence

MAX_BY_COMPONENTS = 700
MOST_ENTRIES = 16


class Referee:
    """SymPy evaluates the derivatives on each side, and the checker compares the sides."""

    def __init__(self, context: Context, whole: Node, lines: Sequence[Node]) -> None:
        scope = _checking_scope(whole, lines, context)
        self.given = replace(context, scope=scope)
        # What holds for smaller matrices has only been tested.
        shrunk = any(
            shape not in (context.scope.arrays[n], (DIMENSION,))
            for n, shape in scope.arrays.items()
        )
        self.at_best: Evidence = "numeric" if shrunk else "proof"
        self.found: dict[tuple[Node, ...], Evidence] = {}
        self.proved: dict[tuple[Node, Node], bool] = {}

    def evidence(self, before: Node, after: Node, conditions: Sequence[Node]) -> Evidence:
        """With numbered components renamed in order, alike partial derivatives are checked once."""
        # A condition on every term of a sum holds the sum's index, which means nothing outside it.
        indices = {part.index for part in walk(before) if isinstance(part, Series)}
        facts = [fact for fact in conditions if indices.isdisjoint(free_names(fact))]
        claim = (before, after, *self.given.assumptions, *facts)
        names = component_names(claim)
        renamed = tuple(replaced(node, names) for node in claim)
        if all(map(is_numbered, names)) and self.given.scope.arrays.keys().isdisjoint(
            name for node in renamed for name in free_names(node)
        ):
            claim = renamed
        if claim not in self.found:
            self.found[claim] = self.weighed(*claim)
        return self.found[claim]

    def weighed(self, before: Node, after: Node, *facts: Node) -> Evidence:
        if self.holds_in_general(before, after):
            return "proof"
        names = (name for node in (before, after, *facts) for name in free_names(node))
        scope = self.given.scope.including(names)
        if verdict := Context(scope, facts).same(before, after):
            return self.at_best if verdict.evidence == "proof" else "numeric"
        if verdict.counterexample:
            return "refuted"
        with suppress(InputError):
            if agree(before, after, scope, facts):
                return "numeric"
        return "undecided"

    def holds_in_general(self, before: Node, after: Node) -> bool:
        """Prove a rule for any inner functions, which keeps the proof small however large they are.

        A first derivative sees only their values and slopes, so straight lines stand for them.
        """
        scope = self.given.scope
        if not isinstance(before, Derivative) or not (inner := pending(after)):
            return False
        (body, variable), t = before.args, Name("along_t")
        stand_ins: dict[Node, Node] = {}
        for place, part in enumerate(dict.fromkeys(inner)):
            if shape_of(part.args[0], scope) or part.args[1] != variable:
                return False
            stand_ins[part] = slope = Name(f"slope_{place}")
            stand_ins[part.args[0]] = total(Name(f"value_{place}"), product(slope, t))
        claim = Derivative(args=(replaced(body, stand_ins), t)), replaced(after, stand_ins)
        names = [name for side in claim for name in free_names(side)]
        if any(mentions(variable, name) or name in scope.arrays for name in names):
            return False
        if claim not in self.proved:
            verdict = Context(scope.including(names)).same(*claim)
            self.proved[claim] = bool(verdict) and verdict.evidence == "proof"
        return self.proved[claim]


def _checking_scope(whole: Node, lines: Sequence[Node], context: Context) -> Scope:
    """Where no line depends on their sizes, long vectors take any dimension and matrices shrink."""
    scope = context.scope
    shapes = {name: scope.arrays[name] for name in free_names(whole) if name in scope.arrays}
    if not shapes or has_open_vector(whole, scope):
        return scope
    sizeless = not any(
        holds_any(node, (Index, Listing, Series)) for node in (whole, *lines, *context.assumptions)
    )
    if sizeless and all(
        not shape[1:] and int(shape[0]) > DIMENSION_TRIED for shape in shapes.values()
    ):
        return scope.declare(dict.fromkeys(shapes, "vector"))
    if sizeless and any(prod(map(int, shape)) > MOST_ENTRIES for shape in shapes.values()):
        small = {
            n: Domain(tuple(min(int(k), DIMENSION_TRIED) for k in shape))
            for n, shape in shapes.items()
        }
        return scope.declare(small)
    if size(components(pending(whole)[0].args[0], scope)) > MAX_BY_COMPONENTS:
        raise NotationError(
            "This has too many components to check. Give its symbols smaller sizes."
        )
    return scope
