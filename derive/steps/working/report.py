"""Each claim of a piece of working put to the checker, and what came of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from derive.checking import Verdict, holds
from derive.errors import InputError
from derive.markup import Document, Paragraph, escape
from derive.notation import FALSE, Node, Scope, relation
from derive.notation.tree import Relation
from derive.steps.derivation import Derivation
from derive.steps.evidence import Context, evidence_of, explained
from derive.steps.step import Link, Step
from derive.steps.working.rows import RowError, read_rows
from derive.steps.working.sentences import Reader, Sentence, Term, whole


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


@dataclass(frozen=True)
class Report:
    """The claims, up to the first that is wrong. `prose` are the lines that hold no working."""

    source: str
    scope: Scope
    claims: Sequence[Claim]
    prose: Sequence[int]

    @property
    def line(self) -> int | None:
        """The first line that is wrong, or could not be decided."""
        return next((claim.line for claim in self.claims if claim.failed), None)

    @property
    def ok(self) -> bool:
        return self.line is None

    def findings(self) -> list[str]:
        """Plain sentences, the most important first."""
        findings = [
            f"Line {claim.line} does not follow. {claim.verdict.message}"
            if claim.verdict.status == "incorrect"
            else f"Line {claim.line} could not be decided. {claim.verdict.message}"
            for claim in self.claims
            if claim.verdict is not None and claim.failed
        ] or ["Every line follows."]
        tested = [c.line for c in self.claims if c.verdict and c.verdict.evidence != "proof"]
        if self.ok and self.claims[0].verdict is None:
            findings[0] += f" Line {self.claims[0].line} is taken as given."
        if tested:
            findings.append(f"Tested at many points, but not proved: {_lines(tested)}.")
        if self.prose:
            findings.append(f"Passed over as prose: {_lines(self.prose)}.")
        return findings

    def derivation(self) -> Derivation:
        steps = tuple(
            Step(
                claim.statement,
                escape(f"Line {claim.line}{': ' * bool(claim.remark)}{claim.remark}"),
                "assumption" if claim.verdict is None else evidence_of(claim.verdict),
                claim.link,
                scope=self.scope,
            )
            for claim in self.claims
        )
        return Derivation(
            "verify", escape(f"The working in {self.source}"), self.scope, steps, None
        )

    def document(self) -> Document:
        document = self.derivation().document()
        findings = (Paragraph(escape(finding)) for finding in self.findings())
        return replace(document, blocks=[*document.blocks, *findings])

    def as_json(self) -> dict[str, object]:
        failure = next((claim.verdict for claim in self.claims if claim.failed), None)
        steps = zip(self.claims, self.derivation().steps, strict=True)
        return {
            "ok": self.ok,
            "line": self.line,
            "status": "correct" if failure is None else failure.status,
            "message": self.findings()[0],
            "counterexample": None if failure is None else failure.counterexample,
            "passed_over": list(self.prose),
            "steps": [
                {"line": claim.line, "latex": step.latex, "evidence": step.evidence}
                for claim, step in steps
            ],
        }

    def _repr_html_(self) -> str:
        return self.document()._repr_html_()


def _lines(numbers: Sequence[int]) -> str:
    *most, last = dict.fromkeys(numbers)
    if len(most) > 9:
        return f"lines {', '.join(map(str, most[:9]))} and {len(most) - 8} more"
    return f"lines {', '.join(map(str, most))} and {last}" if most else f"line {last}"


def verify(text: str, scope: Scope, assume: Sequence[str] = (), source: str = "working") -> Report:
    """Check plain lines or a LaTeX display. `source` names it in messages."""
    scope = replace(scope, author=True, open=True)
    context = Context.of(scope, assume)
    if assume and holds(FALSE, scope, context.facts()):
        raise InputError("The assumptions contradict each other. Leave one out.")
    try:
        rows, prose = read_rows(text)
        sentences = Reader(scope).read(rows) if rows else []
    except RowError as error:
        raise InputError(f"{source}:{error.line}: {error}") from None
    claims = []
    for claim in _claims(sentences, context):
        claims.append(claim)
        if claim.verdict is not None and claim.verdict.status == "incorrect":
            break
    if all(claim.verdict is None for claim in claims):
        raise InputError(
            f"{source}: there is no step to check. Write one expression or equation a line, "
            "each following from the one before."
        )
    return Report(source, scope, claims, prose)


def _claims(sentences: Sequence[Sentence], context: Context) -> Iterator[Claim]:
    before: Node | None = None
    for sentence in sentences:
        first = sentence.terms[0]
        opening, rest = sentence.parts(context.scope)
        if opening:
            statement, link = whole(opening), "" if before is None else sentence.arrow or "<=>"
            verdict = None
            if sentence.asserted and not sentence.defines:
                verdict, link = explained(context.check(statement), "", "it"), ""
            elif before is not None:
                verdict = _inferred(context, before, statement, link == "=>")
            yield Claim(first.line, statement, link, first.remark, verdict)
            before = statement
        for above, term in pairwise(rest):
            statement = relation(above.node, term.sign, term.node)
            link = "" if above is first else "chain"
            yield Claim(term.line, statement, link, term.remark, _linked(context, above, term))


def _linked(context: Context, above: Term, term: Term) -> Verdict:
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
    verdict = explained(verdict, "the line before", "this line", "true" * implied)
    if verdict.status == "incorrect" and not implied and context.implies(before, after):
        mend = "It is implied but not equivalent: if that is meant, start it with =>."
        return replace(verdict, message=f"{verdict.message} {mend}")
    return verdict
