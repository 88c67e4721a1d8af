"""The questions that are set, numbered as the paper prints them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from derive.bank import Bank, Part, Question
from derive.errors import InputError


@dataclass(frozen=True)
class Exam:
    bank: Bank
    questions: Sequence[Question]

    @classmethod
    def of(cls, bank: Bank, only: Collection[str] = (), tags: Collection[str] = ()) -> "Exam":
        """Whole questions, in the bank's order: those named or tagged, or else all."""
        named = {part.question.name for name in only for part in bank.select(name)}
        known = {tag for question in bank.questions for tag in question.tags}
        if unknown := [tag for tag in tags if tag not in known]:
            offer = f"Choose from: {', '.join(sorted(known))}." if known else "Leave --tag out."
            raise InputError(f"--tag {unknown[0]}: no question has this tag. {offer}")
        chosen = [
            question
            for question in bank.questions
            if not (only or tags) or question.name in named or set(tags) & set(question.tags)
        ]
        return cls(bank, chosen)

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.name: part for question in self.questions for part in question.parts}

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.parts)}

    @cached_property
    def numbers(self) -> dict[str, str]:
        """`3`, or `3(ii)` for a part. Letters are left for the choices."""
        return {
            part.name: f"{number}({roman(place)})" if len(question.parts) > 1 else str(number)
            for number, question in enumerate(self.questions, 1)
            for place, part in enumerate(question.parts, 1)
        }


def roman(number: int) -> str:
    units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
    return "x" * (number // 10) + units[number % 10]
