"""Questions with their keys, for their author to look over."""

from collections.abc import Iterable, Iterator

from derive.bank.variant import Variant
from derive.english import counted
from derive.markup import Block, Heading, Items, Paragraph, code, display, escape
from derive.notation import to_latex, to_plain


def asked(variant: Variant) -> Iterator[Block]:
    """A part as a learner sees it, beneath its question's stem."""
    if variant.prompt:
        yield Paragraph(variant.prompt)
    if variant.start is not None:
        yield Paragraph(display(to_latex(variant.start, variant.scope)))
    if variant.items:
        yield Items(variant.items, "number")
    if variant.options:
        yield Items([option.text for option in variant.options], "letter")


def blocks(variants: Iterable[Variant]) -> Iterator[Block]:
    question = None
    for variant in variants:
        part = variant.part
        if part.question is not question and variant.stem:
            yield Heading(escape(part.question.name))
            yield Paragraph(variant.stem)
        question = part.question
        title = f"{escape(part.name)} ({counted(part.points, 'point')})"
        yield Heading(title, 2 if variant.stem else 1)
        yield from asked(variant)
        yield Paragraph(f"*{escape(variant.how)}*")
        yield from _answered(variant)


def _answered(variant: Variant) -> Iterator[Block]:
    if variant.kind in ("match", "order") or variant.several:
        yield Paragraph(f"**Key:** {code(variant.answer)}\n\n{variant.key}")
    else:
        yield Paragraph(f"**Key:** {variant.key}")
    for hint in variant.spec.hints:
        yield Paragraph(f"**Hint:** {variant.fill(hint)}")
    for slip, feedback in variant.feedback():
        yield Paragraph(f"**If they answer** {slip}: {feedback}")
    if solution := variant.solution():
        yield Paragraph("**Solution:**")
        yield from solution.blocks()
    if variant.explanation:
        yield Paragraph(f"**Explanation:** {variant.explanation}")


def as_json(variant: Variant) -> dict[str, object]:
    solution = variant.solution()
    return {
        "id": variant.part.name,
        "kind": variant.kind,
        "points": variant.points,
        "prompt": "\n\n".join(filter(None, [variant.stem, variant.prompt])),
        "start": variant.start and to_plain(variant.start),
        "items": variant.items,
        "options": dict(variant.options),
        "values": {name: to_plain(value) for name, value in variant.values.items()},
        "answer": variant.answer,
        "solution": solution and solution.as_json()["steps"],
        "explanation": variant.explanation,
    }
