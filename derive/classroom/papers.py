"""Exam papers, and their keys. Paper N is variant N of every question."""

from collections.abc import Callable, Iterable, Iterator

from derive.bank import Question, Variant
from derive.bank.preview import asked
from derive.classroom.exam import Exam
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


def _points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def _prompt(exam: Exam, variant: Variant) -> Iterator[Block]:
    part = variant.part
    number, question = exam.numbers[part.name], part.question
    if part is question.parts[0]:
        yield Heading(f"Question {number.partition('(')[0]} ({_points(question.points)})", 2)
        if variant.stem:
            yield Paragraph(variant.stem)
    if len(question.parts) > 1:
        yield Heading(f"{number} ({_points(part.points)})", 3)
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
    yield Paragraph(f"Answer every question. The paper is worth {_points(total)}.")
    for question in exam.questions:
        for variant in question.variants(number):
            yield Together([*_prompt(exam, variant), *_room(variant)])


def _worked(exam: Exam, question: Question, number: int) -> Iterator[Block]:
    for variant in question.variants(number):
        key = Paragraph(f"**Key** ({code(variant.part.name)})**:** {variant.key}")
        yield Together([*_prompt(exam, variant), key])
        if solution := variant.solution():
            yield from solution.blocks()
        if variant.explanation:
            yield Paragraph(variant.explanation)


def papers(exam: Exam, numbers: Iterable[int]) -> Document:
    return Document("", [block for number in numbers for block in _paper(exam, number)])


def keys(
    exam: Exam, numbers: Iterable[int], advance: Callable[[float], object] = lambda papers: None
) -> Document:
    blocks: list[Block] = []
    for number in numbers:
        blocks += [PageBreak(f"Key to paper {number}")]
        blocks += [Heading(f"{escape(exam.bank.title)}: key to paper {number}")]
        for question in exam.questions:
            blocks += _worked(exam, question, number)
        advance(1)
    return Document("", blocks)
