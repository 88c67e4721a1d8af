"""From a settled claim to a verdict."""

from collections.abc import Iterable
from dataclasses import replace

from derive.checking.claims import Claim, Outcome
from derive.checking.options import read_statements
from derive.checking.reporting import Report, coordinates
from derive.checking.ring import Full
from derive.checking.slips import slip
from derive.checking.terms import Exhausted, Unsure
from derive.checking.verdict import Verdict
from derive.notation import STATEMENT, Scope, Shape, to_unicode
from derive.notation.tree import TRUE, Node, free_names


def undecided(read_as: str) -> Verdict:
    words = "This could be shown neither right nor wrong. It may help to write it another way."
    return Verdict("undecided", None, read_as, words, hint=words)


def verdict_on(claim: Claim, outcome: Outcome, shape: Shape, read_as: str) -> Verdict:
    match outcome.finding.kind:
        case "proof":
            return Verdict("correct", "proof", read_as, "Correct.")
        case "numeric":
            words = "Correct: it agrees at every point tried, though no proof was found."
            return Verdict("correct", "numeric", read_as, words)
        case "unknown":
            return undecided(read_as)
    report = Report(claim, outcome, shape)
    found = report.counterexample()
    try:
        hint = slip(report)
    except Exhausted:
        hint = ""
    words = f"{report.sentence(found)} {hint}".strip()
    return Verdict("incorrect", "counterexample", read_as, words, found, hint)


def holds(statement: str | Node, scope: Scope, assume: Iterable[str | Node] = ()) -> Verdict:
    """Whether a statement is true at every point where the assumptions are."""
    assumptions = read_statements(assume, scope)
    node = read_statements(statement, scope)[0]
    scope = scope.including(name for x in (node, *assumptions) for name in free_names(x))
    claim, read_as = Claim(TRUE, node, scope, assumptions), to_unicode(node)
    try:
        verdict = verdict_on(claim, claim.settle(claim.same_solutions), STATEMENT, read_as)
    except (Exhausted, Unsure, Full):
        return undecided(read_as)
    if found := verdict.counterexample:
        where = f" at {coordinates(found['point'])}" if found["point"] else ""
        return replace(verdict, message=f"This is false{where}.", hint="")
    return verdict
