"""The whole working: rule after rule, then tidying, with every line checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from derive.checking import holds
from derive.errors import InputError
from derive.markup import Block, Paragraph, math
from derive.notation import (
    FALSE,
    SET,
    STATEMENT,
    Node,
    NotationError,
    Scope,
    drop_label,
    free_names,
    map_args,
    parse,
    relation,
    shape_of,
    to_plain,
    walk,
)
from derive.notation.tree import Add, At, Derivative, Index, Limit, Multiply, Name, Negate
from derive.steps.derivation import Derivation
from derive.steps.differentiation.breaks import Remarks
from derive.steps.differentiation.checks import Referee
from derive.steps.differentiation.forms import negated, product, size, total
from derive.steps.differentiation.rules import Need, Rule, Rules
from derive.steps.differentiation.tidying import Tidier
from derive.steps.differentiation.vectors import with_dots, without_sums
from derive.steps.evidence import Context
from derive.steps.step import Link, Step
from derive.steps.textbook import typeset

MAX_SIZE = 300
MAX_WORKING = 12_000
MAX_ORDER = 6
_TOO_LARGE = "This is too large to differentiate step by step. Differentiate its parts one by one."


@dataclass(frozen=True, repr=False)
class Differentiation(Derivation):
    """The answer is the derivative wherever all the `conditions` hold."""

    conditions: tuple[Node, ...] = ()

    def as_json(self) -> dict[str, object]:
        remarks = [part.text for part in self.parts if isinstance(part, Paragraph)]
        conditions = list(map(to_plain, self.conditions))
        return super().as_json() | {"conditions": conditions, "remarks": remarks}


def differentiation(
    expression: str, wrt: Sequence[str], scope: Scope, assume: Sequence[str] = ()
) -> Differentiation:
    """Differentiate by each of `wrt` in turn; by the only symbol, if there is none."""
    scope = replace(scope, author=True)
    text = drop_label(expression, scope)
    body = parse(text, scope)
    variables = [_variable(name, scope) for name in wrt or [_only_symbol(body)]]
    facts = [_fact(fact, scope) for fact in assume]
    scope = scope.including(name for n in (body, *variables, *facts) for name in free_names(n))
    if len(variables) > MAX_ORDER:
        raise InputError(f"At most {MAX_ORDER} derivatives can be taken in one go.")
    if facts and holds(FALSE, scope, facts):
        raise InputError("The assumptions contradict each other. Leave one out.")
    try:
        if shape_of(body, scope) in (STATEMENT, SET):
            raise NotationError(
                "Only an expression has a derivative. Leave out the relation or set."
            )
        return _worked(body, variables, Context(scope, tuple(facts)))
    except NotationError as error:
        error.text = error.text or text
        raise


def _only_symbol(body: Node) -> str:
    names = free_names(body)
    if len(names) != 1:
        raise InputError(f"Say what varies, as in --wrt {(names or ['x'])[0]}.")
    return names[0]


def _variable(text: str, scope: Scope) -> Node:
    node = parse(text, scope)
    if not isinstance(node.args[0] if isinstance(node, Index) else node, Name):
        raise InputError(f"--wrt {text}: give one symbol or component, as in x, w or w_1.")
    return node


def _fact(text: str, scope: Scope) -> Node:
    if shape_of(node := parse(text, scope), scope) != STATEMENT:
        raise InputError(f'--assume {text}: give a relation, as in "x > 0".')
    return node


def _worked(body: Node, variables: list[Node], context: Context) -> Differentiation:
    scope = context.scope
    shape_of(reduce(lambda inner, by: Derivative(args=(inner, by)), variables, body), scope)
    parts: list[Step | Block] = []
    if context.assumptions:
        given = " and ".join(math(typeset(fact, scope)) for fact in context.assumptions)
        parts.append(Paragraph(f"Suppose that {given}."))
    if any(isinstance(part, Derivative | Limit | At) for part in walk(body)):
        body = context.meaning(body)
    conditions: list[Node] = []
    for position, variable in enumerate(variables):
        if position:
            parts.append(Paragraph(f"Now differentiate this by {math(typeset(variable, scope))}."))
        chain = _Chain(with_dots(body, scope), variable, context)
        parts += chain.steps
        if chain.needs:
            remarks = Remarks(chain.body, variable, scope, chain.slope)
            parts.append(Paragraph(" ".join(remarks.sentences(chain.needs, context.assumptions))))
        body, context = chain.last, chain.referee.context
        conditions += (need.condition for need in chain.needs)
    kind = "Gradient" if shape_of(variables[-1], scope) else "Derivative"
    by = " and then ".join(math(typeset(variable, scope)) for variable in variables)
    title = f"{kind} with respect to {by}"
    return Differentiation(
        "diff", title, scope, tuple(parts), body, tuple(dict.fromkeys(conditions))
    )


class _Chain:
    """The checked lines from one derivative to its tidy value."""

    def __init__(self, body: Node, variable: Node, context: Context) -> None:
        if size(body) > MAX_SIZE:
            raise NotationError(_TOO_LARGE)
        self.body, self.variable, self.scope = body, variable, context.scope
        taken = {*free_names(body), *free_names(variable), *self.scope.symbols}
        self.inner = next(n for n in (*"uvsq", *(f"u{k}" for k in range(999))) if n not in taken)
        self.last: Node = Derivative(args=(body, variable))
        lines = list(self.lines(body))
        self.needs = _open([need for rule in lines for need in rule.needs], context)
        known = (*context.assumptions, *(need.condition for need in self.needs))
        self.referee = Referee(replace(context, assumptions=known))
        self.steps: list[Step] = []
        for rule in lines:
            if not self.write(rule.reason, rule.result):
                raise NotationError(
                    f"The line {to_plain(rule.result)[:200]} could not be checked, "
                    "so no working is shown. Differentiate the parts one by one."
                )
        tidier = Tidier(self.scope, free_names(variable)[0], body)
        for reason, line in tidier.proposals(self.last):
            if typeset(line, self.scope) != typeset(self.last, self.scope):
                self.write(reason, line)

    def write(self, reason: str, line: Node) -> bool:
        evidence = self.referee.evidence(self.last, line)
        if evidence not in ("proof", "numeric"):
            return False
        link: Link = "chain" if self.steps else ""
        step = Step(relation(self.last, "=", line), reason, evidence, link, scope=self.scope)
        self.steps.append(step)
        self.last = line
        return True

    def lines(self, body: Node) -> Iterator[Rule]:
        """Each line applies the first derivative's rule to every derivative that takes the same."""
        line: Node = Derivative(args=(without_sums(body, self.scope), self.variable))
        if line.args[0] != body:
            yield Rule("A sum over all components is a dot product.", line)
        rules: dict[Node, Rule] = {}
        written = 0
        while pending := _pending(line):
            for part in pending:
                if part not in rules:
                    rules[part] = Rules(part.args[1], self.scope, self.inner).rule(part.args[0])
            reason = rules[pending[0]].reason
            chosen = {part: rules[part] for part in pending if rules[part].reason == reason}
            line = _applied(line, chosen)
            if (written := written + size(line)) > MAX_WORKING:
                raise NotationError(_TOO_LARGE)
            yield Rule(reason, line, tuple(need for rule in chosen.values() for need in rule.needs))

    def slope(self, body: Node) -> tuple[Node, list[Need]]:
        lines = list(self.lines(body))
        return lines[-1].result, [need for line in lines for need in line.needs]


def _pending(line: Node) -> list[Node]:
    return [part for part in walk(line) if isinstance(part, Derivative)]


def _applied(node: Node, rules: dict[Node, Rule]) -> Node:
    if isinstance(node, Derivative):
        return rules[node].result if node in rules else node
    changed = map_args(node, lambda part: _applied(part, rules))
    if changed == node:
        return node
    match changed:
        case Add(args=terms):
            return total(*terms)
        case Multiply(args=factors):
            return product(*factors)
        case Negate(args=[inner]):
            return negated(inner)
    return changed


def _open(needs: list[Need], context: Context) -> list[Need]:
    """The needs that do not follow from the assumptions, or from the other needs."""
    scope, facts = context.scope, list(context.assumptions)
    # Where the function has no value, a kink in one of its parts is beside the point.
    domain = {need.condition for need in needs if not need.how}
    distinct = dict.fromkeys(
        Need(need.condition) if need.condition in domain else need for need in needs
    )
    kept = [need for need in distinct if not holds(need.condition, scope, facts)]
    if kept and holds(FALSE, scope, [*facts, *(need.condition for need in kept)]):
        raise NotationError("There is no point at which all its parts have a derivative.")
    for need in sorted(kept, key=lambda need: (bool(need.how), -size(need.condition))):
        others = [other.condition for other in kept if other is not need]
        if others and not need.how and holds(need.condition, scope, [*facts, *others]):
            kept.remove(need)
    return kept
