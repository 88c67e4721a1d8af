"""Applying rules until no derivative is left."""

from collections.abc import Iterator
from dataclasses import replace

from derive.notation import (
    Node,
    NotationError,
    Scope,
    call,
    components,
    free_names,
    joined,
    map_args,
    rational,
    shape_of,
    walk,
)
from derive.notation.scope import is_vector
from derive.notation.tree import Add, Derivative, Listing, Multiply, Negate, Piecewise, Series, size
from derive.steps.differentiation.needs import Need, guarded, unsettled
from derive.steps.differentiation.rules import Rules
from derive.steps.differentiation.tidying import Tidier
from derive.steps.differentiation.variable import Rule
from derive.steps.differentiation.vectors import NoVectorRuleError, with_dots
from derive.steps.evidence import Context
from derive.steps.forms import mentions, neater, negated, pending, product, total, unused
from derive.steps.gram import has_open_vector, without_sums
from derive.steps.pieces import written_out

MAX_SIZE = 300
MAX_WORKING = 20_000
_TOO_LARGE = "This is too large to differentiate step by step. Differentiate its parts one by one."


def differentiate(body: Node, variable: Node, scope: Scope) -> Node:
    """The tidy derivative alone, found without SymPy. It has no value at a kink or a jump."""
    shape_of(Derivative(args=(body, variable)), scope)
    expansion = Expansion(body, variable, scope)
    context = Context(scope.including(free_names(expansion.whole)))
    found, needs = expansion.slope(expansion.body)
    *_, (_, tidy) = expansion.tidier().proposals(found)
    result = tidy if tidy == found or context.same(found, tidy) else found
    breaks = [need.statement for need in unsettled([n for n in needs if n.how], context)]
    return Piecewise(args=(result, joined("and", breaks))) if breaks else result


class Expansion:
    def __init__(self, body: Node, variable: Node, scope: Scope) -> None:
        if size(body) > MAX_SIZE:
            raise NotationError(_TOO_LARGE)
        self.body, self.variable, self.scope = with_dots(body, scope), variable, scope
        self.whole: Node = Derivative(args=(self.body, variable))
        self.inner = unused("uvsq", self.whole)
        self.counting = scope.declare(_indices(self.whole))
        self.rules = dict(self.opening(self.whole))
        if shape_of(self.body, scope) and shape_of(variable, scope):
            self.whole = _jacobian(self.body, variable, scope)

    def tidier(self) -> Tidier:
        return Tidier(self.scope, free_names(self.variable)[0], self.body)

    def rule(self, part: Node) -> Rule:
        if part not in self.rules:
            self.rules[part] = Rules(part.args[1], self.counting, self.inner).rule(part.args[0])
        return self.rules[part]

    def needs_of(self, line: Node) -> list[Need]:
        """What the rules need that take a line's derivatives apart, down to the last."""
        needs = (
            replace(need, guards=guards + need.guards)
            for part, guards in dict.fromkeys(guarded(line))
            for need in (*self.rule(part).needs, *self.needs_of(self.rule(part).result))
        )
        return list(dict.fromkeys(needs))

    def lines(self, line: Node) -> Iterator[tuple[str, Node, list[Node]]]:
        """Each line applies the first derivative's rule to every derivative that takes the same."""
        written = 0
        while waiting := pending(line):
            reason = self.rule(waiting[0]).reason
            chosen = {part: self.rule(part) for part in waiting if self.rule(part).reason == reason}
            line = _applied(line, chosen, self.scope)
            written += size(line)
            if written > MAX_WORKING:
                raise NotationError(_TOO_LARGE)
            yield reason, line, list(chosen)

    def opening(self, whole: Node) -> Iterator[tuple[Node, Rule]]:
        body, variable = whole.args
        if (dotted := without_sums(body, self.scope)) != body:
            reason = "A sum over all components is a dot product."
            yield whole, Rule(reason, Derivative(args=(dotted, variable)))
        elif body == call("sigmoid", variable):
            # Whoever asks for just this wants to see why, not to have it looked up.
            definition = written_out(call("sigmoid", variable))
            yield whole, Rule("Definition of the sigmoid.", Derivative(args=(definition, variable)))

    def slope(self, body: Node) -> tuple[Node, list[Need]]:
        whole = Derivative(args=(body, self.variable))
        lines = [line for _, line, _ in self.lines(whole)]
        return lines[-1], self.needs_of(whole)


def _indices(node: Node) -> dict[str, str]:
    """The kinds of the indices of sums, on which the power rule's condition depends."""
    kinds: dict[str, str] = {}
    for part in walk(node):
        if isinstance(part, Series) and not mentions(node, part.index):
            natural = (rational(part.args[1]) or 0) > 0 and kinds.get(part.index) != "integer"
            kinds[part.index] = "natural" if natural else "integer"
    return kinds


def _jacobian(body: Node, variable: Node, scope: Scope) -> Node:
    if not all(is_vector(shape_of(each, scope)) for each in (body, variable)):
        raise NotationError("Only a number or a vector can be differentiated by a vector.")
    if has_open_vector(Derivative(args=(body, variable)), scope):
        raise NoVectorRuleError("Give the vectors a size, as in vector(3).")
    entries, places = (neater(components(vector, scope)).args for vector in (body, variable))
    rows = (tuple(Derivative(args=(entry, place)) for place in places) for entry in entries)
    return Listing("[]", args=tuple(Listing("[]", args=row) for row in rows))


def _applied(node: Node, rules: dict[Node, Rule], scope: Scope) -> Node:
    if isinstance(node, Derivative):
        return rules[node].result if node in rules else node
    changed = map_args(node, lambda part: _applied(part, rules, scope))
    if changed == node:
        return node
    match changed:
        case Add(args=terms):
            return total(*terms)
        case Multiply(args=[*scalars, Negate(args=[last])]) if shape_of(last, scope):
            # A bracketed vector after a multiplication dot would read as a dot product.
            return negated(product(*scalars, last))
        case Multiply(args=factors):
            return product(*factors)
        case Negate(args=[inner]):
            return negated(inner)
    return changed
