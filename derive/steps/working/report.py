"""Checking a piece of working, and saying what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from derive.english import listed
from derive.errors import InputError
from derive.markup import Document, Paragraph, escape
from derive.notation import Scope
from derive.steps.derivation import Derivation
from derive.steps.evidence import Context, evidence_of, with_names
from derive.steps.step import Step
from derive.steps.working.claims import Claim, claims_of
from derive.steps.working.names import Names
from derive.steps.working.rows import RowError, read_rows
from derive.steps.working.sentences import Reader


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
        findings = [claim.complaint for claim in self.claims if claim.failed]
        findings = findings or ["Every line follows."]
        tested = [c.line for c in self.claims if c.verdict and c.verdict.evidence != "proof"]
        if self.ok and (given := [claim.line for claim in self.claims if claim.verdict is None]):
            verb = "are" if len(given) > 1 else "is"
            findings[0] += f" {_lines(given).capitalize()} {verb} taken as given."
        if tested:
            findings.append(f"Tested at many points, but not proved: {_lines(tested)}.")
        if self.prose:
            findings.append(f"Passed over as prose: {_lines(self.prose)}.")
        return findings

    def derivation(self) -> Derivation:
        steps = tuple(
            Step(
                claim.statement,
                escape(claim.caption),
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
    lines = list(map(str, dict.fromkeys(numbers)))
    if len(lines) > 10:
        lines[9:] = [f"{len(lines) - 9} more"]
    return f"lines {listed(lines)}" if len(lines) > 1 else f"line {lines[0]}"


def verify(text: str, scope: Scope, assume: Sequence[str] = (), source: str = "working") -> Report:
    """Check plain lines or a LaTeX display. `source` names it in messages."""
    scope = replace(scope, author=True, open=True)
    context = Context.supposing(scope, assume)
    names = Names(scope)
    claims = []
    try:
        rows, prose = read_rows(text)
        sentences = Reader(names).read(rows)
        nodes = [term.node for sentence in sentences for term in sentence.terms]
        scope = with_names(names.scope, nodes)
        for claim in claims_of(sentences, replace(context, scope=scope)):
            claims.append(claim)
            if claim.verdict is not None and claim.verdict.status == "incorrect":
                break
    except RowError as error:
        raise InputError(f"{source}:{error.line}: {error}") from None
    if all(claim.verdict is None for claim in claims):
        raise InputError(
            f"{source}: there is no step to check. Write one expression or equation a line, "
            "each following from the one before."
        )
    # A number that has been defined is not one more variable, which would turn d into ∂.
    symbols = {n: kind for n, kind in scope.symbols.items() if kind.shape or n not in names.values}
    return Report(source, replace(scope, symbols=symbols), claims, prose)
