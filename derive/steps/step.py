"""One line of working, with why it is true and how that is known."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from derive.markup import Line
from derive.notation import Node, Scope
from derive.steps.textbook import sides, typeset

Evidence = Literal["proof", "numeric", "cited", "assumption", "undecided", "refuted"]
Link = Literal["", "chain", "<=>", "=>"]

ARROWS = {"<=>": r"\iff", "=>": r"\implies"}
EVIDENCE_WORDS = {
    "proof": "proved",
    "numeric": "tested",
    "assumption": "given",
    "refuted": "wrong",
}


@dataclass(frozen=True)
class Step:
    """A `chain` step carries on from the right side of the step before. An arrow leads from
    `premise`, or without one from the step before. `reason` is Markdown."""

    statement: Node
    reason: str
    evidence: Evidence
    link: Link = ""
    _: KW_ONLY
    scope: Scope
    premise: Node | None = None

    @property
    def latex(self) -> str:
        premise = "" if self.premise is None else typeset(self.premise, self.scope)
        parts = premise, ARROWS.get(self.link), typeset(self.statement, self.scope)
        return " ".join(filter(None, parts))

    def line(self, above: "Step | None" = None) -> Line:
        """The row of a display, without what the row `above` has already said."""
        word = EVIDENCE_WORDS.get(self.evidence, self.evidence)
        arrow = ARROWS.get(self.link, "")
        if self.premise is not None:
            repeated = above is not None and above.statement == self.premise
            left = "" if repeated else typeset(self.premise, self.scope)
            return Line(left, arrow, typeset(self.statement, self.scope), self.reason, word)
        left, sign, right = sides(self.statement, self.scope)
        if self.link == "chain" and above is not None:
            left = ""
        return Line(left, sign, right, self.reason, word, lead=arrow)
