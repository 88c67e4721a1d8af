"""A finished derivation, and the documents made from it."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from derive.markup import Block, Chain, Document, Figure, Heading, render
from derive.notation import Scope, to_plain
from derive.notation.tree import Node
from derive.steps.step import Step

if TYPE_CHECKING:
    from sympy import Basic


@dataclass(frozen=True, repr=False)
class Derivation:
    """Steps among prose and figures. `answer` is None where the values given leave no result."""

    name: str
    title: str
    scope: Scope
    parts: tuple[Step | Block, ...]
    answer: Node | None

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(part for part in self.parts if isinstance(part, Step))

    @property
    def result(self) -> Basic | None:
        """The answer as a SymPy expression."""
        from derive.steps.algebra import as_sympy

        return None if self.answer is None else as_sympy(self.answer, self.scope)

    def blocks(self, figures: bool = False) -> list[Block]:
        """The body of a document: each run of steps is one aligned display."""
        blocks: list[Block] = []
        for _, run in groupby(self.parts, lambda part: isinstance(part, Step)):
            parts = list(run)
            if steps := [part for part in parts if isinstance(part, Step)]:
                later = (step.line(above) for above, step in pairwise(steps))
                blocks.append(Chain([steps[0].line(), *later]))
            blocks += [part for part in parts if not isinstance(part, Step)]
        return [block for block in blocks if figures or not isinstance(block, Figure)]

    def section(self) -> list[Block]:
        """The body beneath its title, as a part of a longer document."""
        lowered = (
            Heading(block.text, block.level + 1) if isinstance(block, Heading) else block
            for block in self.blocks(figures=True)
        )
        return [Heading(self.title), *lowered]

    def document(self) -> Document:
        return Document(self.title, self.blocks(figures=True))

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "title": self.title,
            "result": None if self.answer is None else to_plain(self.answer),
            "steps": [
                {"latex": step.latex, "reason": step.reason, "evidence": step.evidence}
                for step in self.steps
            ],
        }

    def latex(self, fragment: bool = False) -> str:
        return render(self.document(), "latex", fragment=fragment)

    def markdown(self) -> str:
        return render(self.document(), "markdown")

    def html(self, fragment: bool = False) -> str:
        return render(self.document(), "html", fragment=fragment)

    def text(self) -> str:
        return render(self.document(), "text")

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.document()._repr_html_()

    def _repr_markdown_(self) -> str:
        return self.markdown()
