"""The whole working: rule after rule, then tidying, with every line checked."""

import re
from collections.abc import Sequence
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
    canonical_name,
    drop_label,
    free_names,
    parse,
    relation,
    shape_of,
    to_plain,
    walk,
)
from derive.notation.errors import excerpt
from derive.notation.tree import At, Derivative, Index, Limit, Name
from derive.steps.derivation import Derivation
from derive.steps.differentiation.breaks import Remarks
from derive.steps.differentiation.checks import Referee
from derive.steps.differentiation.expansion import Expansion
from derive.steps.differentiation.needs import unsettled
from derive.steps.evidence import Context
from derive.steps.step import Evidence, Link, Step
from derive.steps.textbook import typeset

MAX_ORDER = 6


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
    scope = scope.declare({name: "real" for name in wrt if _is_new_word(name, expression, scope)})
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


def _is_new_word(name: str, expression: str, scope: Scope) -> bool:
    """With --wrt rate, `rate` is one symbol and not a product of four."""
    return (
        name.isalpha()
        and canonical_name(name) not in scope.symbols
        and name in re.findall(r"[^\W\d_]+", expression)
    )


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
        chain = _Chain(body, variable, context)
        parts += chain.steps
        if chain.needs:
            remarks = Remarks(chain.body, variable, scope, chain.slope)
            parts.append(Paragraph(" ".join(remarks.sentences(chain.needs, context.assumptions))))
        new = [need.statement for need in chain.needs]
        body, context = chain.last, replace(context, assumptions=(*context.assumptions, *new))
        conditions += new
    kind = "Gradient" if shape_of(variables[-1], scope) else "Derivative"
    by = " and then ".join(math(typeset(variable, scope)) for variable in variables)
    title = f"{kind} with respect to {by}"
    return Differentiation(
        "diff", title, scope, tuple(parts), body, tuple(dict.fromkeys(conditions))
    )


class _Chain(Expansion):
    """The checked lines from one derivative to its tidy value."""

    def __init__(self, body: Node, variable: Node, context: Context) -> None:
        super().__init__(body, variable, context.scope)
        self.last: Node = self.whole
        self.steps: list[Step] = []
        lines = list(self.lines(self.last))
        self.referee = Referee(context, self.last, [line for _, line, _ in lines])
        self.needs = unsettled(self.needs_of(self.last), context)
        for reason, line, parts in lines:
            found = [self.evidence(part) for part in parts]
            if not self.write(reason, line, found):
                raise NotationError(
                    f"The line {excerpt(to_plain(line))} could not be checked, so no working is "
                    "shown. See that the expression has a value, or split it up."
                )
        for reason, line in self.tidier().proposals(self.last):
            if typeset(line, self.scope) != typeset(self.last, self.scope):
                self.write(reason, line, [self.referee.evidence(self.last, line, ())])

    def evidence(self, part: Node) -> Evidence:
        conditions = [need.statement for need in self.needs_of(part)]
        return self.referee.evidence(part, self.rule(part).result, conditions)

    def write(self, reason: str, line: Node, found: list[Evidence]) -> bool:
        """`found` is the evidence for each substitution that turns the last line into this one."""
        if set(found) - {"proof", "numeric"}:
            return False
        evidence: Evidence = "numeric" if "numeric" in found else "proof"
        link: Link = "chain" if self.steps else ""
        statement = relation(self.last, "=", line)
        self.steps.append(Step(statement, reason, evidence, link, scope=self.scope))
        self.last = line
        return True
