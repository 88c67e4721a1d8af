"""Applying rules until no derivative is left."""

from collections.abc import Iterator
from dataclasses import replace

from derive.notation import (
    Node,
    NotationError,
    Scope,
    call,
    free_names,
    joined,
    map_args,
    shape_of,
    substitute,
)
from derive.notation.reading import meaning_of
from derive.notation.tree import Add, Derivative, Multiply, Negate, Piecewise
from derive.steps.differentiation.forms import negated, pending, product, size, total
from derive.steps.differentiation.needs import Need, guarded, unsettled
from derive.steps.differentiation.rules import Rule, Rules
from derive.steps.differentiation.tidying import Tidier
from derive.steps.differentiation.vectors import with_dots, without_sums
from derive.steps.evidence import Context

MAX_SIZE = 300
MAX_WORKING = 20_000
_TOO_LARGE = "This is too large to differentiate step by step. Differentiate its parts one by one."


def differentiate(body: Node, variable: Node, scope: Scope) -> Node:
    """The tidy derivative alone, found without SymPy. It has no value at a kink or a jump."""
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
        self.whole = Derivative(args=(self.body, variable))
        taken = {*free_names(self.whole), *scope.symbols}
        self.inner = next(n for n in (*"uvsq", *(f"u{k}" for k in range(999))) if n not in taken)
        self.rules = dict(self.opening(self.whole))

    def tidier(self) -> Tidier:
        return Tidier(self.scope, free_names(self.variable)[0], self.body)

    def rule(self, part: Node) -> Rule:
        if part not in self.rules:
            self.rules[part] = Rules(part.args[1], self.scope, self.inner).rule(part.args[0])
        return self.rules[part]

    def needs_of(self, part: Node) -> list[Need]:
        rule = self.rule(part)
        inherited = (
            replace(need, guards=guards + need.guards)
            for inner, guards in dict.fromkeys(guarded(rule.result))
            for need in self.needs_of(inner)
        )
        return list(dict.fromkeys([*rule.needs, *inherited]))

    def lines(self, line: Node) -> Iterator[tuple[str, Node, list[Node]]]:
        """Each line applies the first derivative's rule to every derivative that takes the same."""
        written = 0
        while waiting := pending(line):
            reason = self.rule(waiting[0]).reason
            chosen = {part: self.rule(part) for part in waiting if self.rule(part).reason == reason}
            line = _applied(line, chosen, self.scope)
            if (written := written + size(line)) > MAX_WORKING:
                raise NotationError(_TOO_LARGE)
            yield reason, line, list(chosen)

    def opening(self, whole: Node) -> Iterator[tuple[Node, Rule]]:
        body, variable = whole.args
        if (dotted := without_sums(body, self.scope)) != body:
            reason = "A sum over all components is a dot product."
            yield whole, Rule(reason, Derivative(args=(dotted, variable)))
        elif body == call("sigmoid", variable):
            # Whoever asks for just this wants to see why, not to have it looked up.
            definition = substitute(meaning_of("sigmoid"), {"u": variable})
            yield whole, Rule("Definition of the sigmoid.", Derivative(args=(definition, variable)))

    def slope(self, body: Node) -> tuple[Node, list[Need]]:
        *_, (_, result, _) = self.lines(whole := Derivative(args=(body, self.variable)))
        return result, self.needs_of(whole)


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
