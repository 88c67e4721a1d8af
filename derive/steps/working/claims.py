"""What each line of a piece of working claims, put to the checker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from derive.checking import Verdict, holds
from derive.notation import FALSE, Node, call, free_names, number, relation, to_plain, walk
from derive.notation.errors import excerpt
from derive.notation.tree import Constant, Multiply, Number, Relation
from derive.steps.evidence import Context, explained
from derive.steps.forms import ZERO, mentions, negated, total
from derive.steps.step import Link
from derive.steps.working.rows import RowError
from derive.steps.working.sentences import Sentence, Term, whole


@dataclass(frozen=True)
class Claim:
    """What one line asserts. It has no verdict if it is taken as given."""

    line: int
    statement: Node
    link: Link
    remark: str
    verdict: Verdict | None

    @property
    def failed(self) -> bool:
        return self.verdict is not None and not self.verdict

    @property
    def complaint(self) -> str:
        assert self.verdict is not None
        fault = "does not follow" if self.verdict.status == "incorrect" else "could not be decided"
        return f"Line {self.line} {fault}. {self.verdict.message}"

    @property
    def caption(self) -> str:
        return f"Line {self.line}: {self.remark}" if self.remark else f"Line {self.line}"


def claims_of(sentences: Sequence[Sentence], context: Context) -> Iterator[Claim]:
    before: Node | None = None
    # While a definition is itself being rearranged, its name must not be replaced.
    rearranged: list[str] = []
    for sentence in sentences:
        first = sentence.terms[0]
        opening, rest = sentence.parts(context.scope)
        if opening:
            statement, verdict = whole(opening), None
            link: Link = ""
            if sentence.role == "assume":
                context = context.assuming(statement)
                if holds(FALSE, context.scope, context.facts()):
                    raise RowError(first.line, "This contradicts the other assumptions.")
            elif sentence.defines:
                context = context.defining(to_plain(first.node), opening[1].node)
                if not sentence.asserted:
                    rearranged.append(to_plain(first.node))
            elif sentence.role == "set":
                rearranged = []
            elif sentence.asserted:
                verdict = explained(context.check(statement), "", "it")
            elif before is not None:
                link = sentence.arrow or "<=>"
                verdict = _inferred(context.without(*rearranged), before, statement, link == "=>")
            yield Claim(first.line, statement, link, first.remark, verdict)
            if not sentence.is_aside:
                before = statement
        for above, term in pairwise(rest):
            statement = relation(above.node, term.sign, term.node)
            verdict = _linked(context, above, term)
            opens = above is first
            if opens and not term.runs_on and sentence is not sentences[0] and term.node == ZERO:
                mend = 'If it is an equation to solve, start it with "set".'
                verdict = replace(verdict, message=f"{verdict.message} {mend}")
            yield Claim(term.line, statement, "" if opens else "chain", term.remark, verdict)


def _rounds(context: Context, exact: Node, rounded: Node) -> Verdict:
    """To as many decimals as are shown or, for 1200, to the nearest hundred."""
    digits = next(part.digits for part in walk(rounded) if isinstance(part, Number))
    shown = Decimal(digits) if "." in digits else Decimal(digits).normalize()
    half = Fraction(10) ** int(shown.as_tuple().exponent) / 2
    error = call("abs", total(exact, negated(rounded)))
    verdict = context.check(relation(error, "<=", number(half)))
    if verdict.status != "incorrect":
        return verdict
    message = f"{excerpt(to_plain(exact))} does not round to {to_plain(rounded)}."
    return replace(verdict, message=message)


def _linked(context: Context, above: Term, term: Term) -> Verdict:
    if term.sign == "≈":
        return _rounds(context, above.node, term.node)
    verdict = context.check(relation(above.node, term.sign, term.node))
    if term.sign != "=":
        return explained(verdict, "", "it")
    if above.line == term.line:
        return explained(verdict, "the left side", "the right side")
    return explained(verdict, f"line {above.line}", f"line {term.line}")


def _inferred(context: Context, before: Node, after: Node, implied: bool) -> Verdict:
    verdict = (context.implies if implied else context.same)(before, after)
    match verdict.status, before, after:
        case "undecided", Relation(signs), Relation(others) if signs == others:
            # The same relation between equal sides says the same, however hard it is to solve.
            sides = [context.same(*pair) for pair in zip(before.args, after.args, strict=True)]
            if all(sides):
                return min(sides, key=lambda side: side.evidence == "proof")
        case "incorrect", _, _ if _is_general_solution(before, after):
            message = (
                "A general solution cannot be checked. List those in a range, set by --assume."
            )
            return Verdict("undecided", message=message)
    verdict = explained(verdict, "the line before", "this line", "true" if implied else "")
    if verdict.status == "incorrect" and not implied and context.implies(before, after):
        mend = "It is implied but not equivalent: if that is meant, start it with =>."
        return replace(verdict, message=f"{verdict.message} {mend}")
    return verdict


def _is_general_solution(before: Node, after: Node) -> bool:
    """Whether a new name counts turns, as k does in x = 2πk."""
    turns = (
        part for part in walk(after) if isinstance(part, Multiply) and Constant("pi") in part.args
    )
    return any(not mentions(before, name) for part in turns for name in free_names(part))
