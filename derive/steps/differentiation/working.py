"""The whole working: rule after rule, then tidying, with every line checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from derive.english import listed
from derive.errors import InputError
from derive.markup import Block, Paragraph, math
from derive.notation import (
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
)
from derive.notation.errors import excerpt
from derive.notation.scope import is_vector
from derive.notation.tree import Index, Name
from derive.steps.derivation import Derivation
from derive.steps.differentiation.breaks import Remarks
from derive.steps.differentiation.checks import Referee
from derive.steps.differentiation.expansion import Expansion
from derive.steps.differentiation.needs import unsettled
from derive.steps.differentiation.variable import component
from derive.steps.differentiation.vectors import NoVectorRuleError, with_dots
from derive.steps.evidence import Context, with_names
from derive.steps.forms import unused
from derive.steps.step import Evidence, Link, Step
from derive.steps.textbook import typeset

MAX_ORDER = 6
_NO_VECTOR_FORM = "No rule keeps this in vector notation, so take a general component."


@dataclass(frozen=True, repr=False)
class Differentiation(Derivation):
    """The answer is the derivative wherever all the `conditions` hold."""

    conditions: tuple[Node, ...] = ()
    variables: tuple[Node, ...] = ()

    def as_json(self) -> dict[str, object]:
        remarks = [part.text for part in self.parts if isinstance(part, Paragraph)]
        return super().as_json() | {
            "wrt": list(map(to_plain, self.variables)),
            "conditions": list(map(to_plain, self.conditions)),
            "remarks": remarks,
        }


def differentiation(
    expression: str, wrt: Sequence[str], scope: Scope, assume: Sequence[str] = ()
) -> Differentiation:
    """Differentiate by each of `wrt` in turn; by the only symbol, if there is none."""
    scope = replace(scope, author=True)
    scope = scope.declare({name: "real" for name in wrt if _is_new_word(name, expression, scope)})
    text = drop_label(expression)
    body = parse(text, scope)
    variables = [_variable(name, scope) for name in wrt or [_only_symbol(body)]]
    facts = Context.supposing(scope, assume).assumptions
    scope = with_names(scope, [body, *variables, *facts])
    if len(variables) > MAX_ORDER:
        raise InputError(f"At most {MAX_ORDER} derivatives can be taken in one go.")
    try:
        if shape_of(body, scope) in (STATEMENT, SET):
            raise NotationError(
                "Only an expression has a derivative. Leave out the relation or set."
            )
        return _worked(body, variables, Context(scope, facts))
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


def _worked(body: Node, variables: list[Node], context: Context) -> Differentiation:
    def shown(node: Node) -> str:
        return math(typeset(node, context.scope))

    parts: list[Step | Block] = []
    if context.assumptions:
        facts = dict.fromkeys(map(shown, context.assumptions))
        parts.append(Paragraph(f"Suppose that {listed(facts)}."))
    body = context.meaning(body)
    conditions: list[Node] = []
    taken: list[Node] = []
    for variable in variables:
        if taken:
            parts.append(Paragraph(f"Now differentiate this by {shown(variable)}."))
        try:
            chain = _Chain(body, variable, context)
        except NoVectorRuleError:
            chain = _general_component(body, variable, context)
            context = replace(context, scope=chain.scope)
            parts.append(Paragraph(_NO_VECTOR_FORM))
        parts += chain.steps
        if chain.needs:
            remarks = Remarks(chain.body, chain.variable, context.scope, chain.slope)
            parts.append(Paragraph(" ".join(remarks.sentences(chain.needs, context.assumptions))))
        new = [need.statement for need in chain.needs]
        body, context = chain.last, context.assuming(*new)
        conditions += new
        taken.append(chain.variable)
    is_gradient = shape_of(chain.variable, chain.scope) and not shape_of(chain.body, chain.scope)
    kind = "Gradient" if is_gradient else "Derivative"
    title = f"{kind} with respect to {' and then '.join(map(shown, taken))}"
    return Differentiation(
        "diff",
        title,
        context.scope,
        tuple(parts),
        body,
        tuple(dict.fromkeys(conditions)),
        tuple(taken),
    )


def _general_component(body: Node, variable: Node, context: Context) -> "_Chain":
    """The derivative by w_j, of a number or of component i of a vector."""
    scope, sides = context.scope, []
    for side, letters in ((with_dots(body, scope), "ipq"), (variable, "jkl")):
        if is_vector(shape_of(side, scope)):
            index = unused(letters, body)
            scope = scope.declare({index: "natural"})
            side = component(side, Name(index), scope)
        sides.append(side)
    return _Chain(sides[0], sides[1], replace(context, scope=scope))


class _Chain(Expansion):
    """The checked lines from one derivative to its tidy value."""

    def __init__(self, body: Node, variable: Node, context: Context) -> None:
        super().__init__(body, variable, context.scope)
        self.last: Node = self.whole
        self.steps: list[Step] = []
        lines = list(self.lines(self.last))
        self.referee = Referee(context, self.last, [line for _, line, _ in lines])
        self.needs = unsettled(self.needs_of(self.last), replace(context, scope=self.counting))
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
