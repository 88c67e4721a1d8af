"""Evidence for each line. Nothing here knows the rules that wrote it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from derive.errors import InputError
from derive.notation import (
    Node,
    NotationError,
    Scope,
    components,
    free_names,
    shape_of,
    walk,
)
from derive.notation.scope import DIMENSION
from derive.notation.tree import Derivative, Index, Listing, Name, Series
from derive.steps.evidence import Context, evidence_of
from derive.steps.forms import (
    mentions,
    pending,
    product,
    replaced,
    size,
    total,
)
from derive.steps.numeric import DIMENSION_TRIED, agree
from derive.steps.step import Evidence

MAX_BY_COMPONENTS = 700


class Referee:
    """SymPy evaluates the derivatives on each side, and the checker compares the sides."""

    def __init__(self, context: Context, whole: Node, lines: Sequence[Node]) -> None:
        self.given = replace(context, scope=_checking_scope(whole, lines, context))
        self.proved: dict[tuple[Node, Node], bool] = {}

    def evidence(self, before: Node, after: Node, conditions: Sequence[Node]) -> Evidence:
        if self.holds_in_general(before, after):
            return "proof"
        scope = self.given.scope
        # A condition on every term of a sum holds the sum's index, which means nothing outside it.
        indices = {part.index for part in walk(before) if isinstance(part, Series)}
        facts = [
            *self.given.assumptions,
            *(c for c in conditions if not indices & {*free_names(c)}),
        ]
        if verdict := Context(scope, tuple(facts)).same(before, after):
            return evidence_of(verdict)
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
    """Long vectors are checked in every dimension at once, which is far less work."""
    scope = context.scope
    parts = (part for node in (whole, *lines, *context.assumptions) for part in walk(node))
    shapes = {name: scope.arrays[name] for name in free_names(whole) if name in scope.arrays}
    if any(DIMENSION in shape for shape in shapes.values()):
        return scope
    long = all(len(shape) == 1 and int(shape[0]) > DIMENSION_TRIED for shape in shapes.values())
    if long and not any(isinstance(part, Index | Listing | Series) for part in parts):
        return scope.declare(dict.fromkeys(shapes, "vector"))
    if shapes and size(components(pending(whole)[0].args[0], scope)) > MAX_BY_COMPONENTS:
        raise NotationError(
            "This has too many components to check. Give its symbols smaller sizes."
        )
    return scope
