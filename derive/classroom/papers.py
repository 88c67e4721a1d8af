"""Exam papers, and their keys. Paper N is variant N of every question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from derive.bank import Question, Variant
from derive.bank.preview import asked
from derive.classroom.exam import Exam
from derive.english import counted
from derive.markup import (
    AnswerSpace,
    Block,
    Document,
    Heading,
    PageBreak,
    Paragraph,
    Together,
    code,
    escape,
)

# Lines to write on, before the one for the final answer.
ROOM = {"math": 2, "find": 2, "working": 6, "recall": 5}


def _prompt(exam: Exam, variant: Variant) -> Iterator[Block]:
    part = variant.part
    number, question = exam.numbers[part.name], part.question
    if part is question.parts[0]:
        yield Heading(
            f"Question {number.partition('(')[0]} ({counted(question.points, 'point')})", 2
        )
        if variant.stem:
            yield Paragraph(variant.stem)
    if len(question.parts) > 1:
        yield Heading(f"{number} ({counted(part.points, 'point')})", 3)
    yield from asked(variant)


def _room(variant: Variant) -> Iterator[Block]:
    if variant.how:
        yield Paragraph(f"*{escape(variant.how)}*")
    if variant.kind in ROOM:
        yield AnswerSpace(ROOM[variant.kind])
    if variant.kind not in ("working", "recall"):
        yield AnswerSpace(1, "Answer")


def _paper(exam: Exam, number: int) -> Iterator[Block]:
    total = sum(question.points for question in exam.questions)
    yield PageBreak(f"Paper {number}")
    yield Heading(f"{escape(exam.bank.title)}: paper {number}")
    yield AnswerSpace(1, "Name")
    yield Paragraph(f"Answer every question. The paper is worth {counted(total, 'point')}.")
    for question in exam.questions:
        parts = [Together([*_prompt(exam, one), *_room(one)]) for one in question.variants(number)]
        # Parts that fit on a page stay beside the values that they share.
        yield Together(parts)


def _key(variant: Variant) -> Block:
    """With the part's name, which heads its column in the table of answers."""
    letters = escape(variant.answer) if variant.options else ""
    lead = f"**Key** to {code(variant.part.name)}:"
    if "\n" in variant.key.strip():
        return Paragraph(f"{lead} {letters}\n\n{variant.key}")
    return Paragraph(f"{lead} {variant.key}")


def _solution(variant: Variant) -> Iterator[Block]:
    solution = variant.solution()
    for block in solution.blocks() if solution else ():
        yield replace(block, level=3) if isinstance(block, Heading) else block


def _worked(exam: Exam, question: Question, number: int, first: int) -> Iterator[Block]:
    for variant in question.variants(number):
        yield Together([*_prompt(exam, variant), _key(variant)])
        if question.drawn or number == first:
            yield from _solution(variant)
        elif variant.has_solution:
            yield Paragraph(f"This is worked out in the key to paper {first}.")
        if variant.explanation:
            yield Paragraph(variant.explanation)


def papers(exam: Exam, numbers: Sequence[int]) -> Document:
    return Document("", [block for number in numbers for block in _paper(exam, number)])


def keys(
    exam: Exam, numbers: Sequence[int], advance: Callable[[float], object] = lambda papers: None
) -> Document:
    blocks: list[Block] = []
    for number in numbers:
        blocks += [PageBreak(f"Key to paper {number}")]
        blocks += [Heading(f"{escape(exam.bank.title)}: key to paper {number}")]
        for question in exam.questions:
            blocks += _worked(exam, question, number, numbers[0])
        advance(1)
    return Document("", blocks)
