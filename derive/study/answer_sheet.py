"""An exam's answers, in the table that `derive grade` reads."""

from collections.abc import Sequence
from pathlib import Path

from derive.bank import Variant
from derive.errors import InputError

HEADER = ("student", "bank", "question", "variant", "answer")


class AnswerSheet:
    """Written whole at the start and after each answer, so that stopping loses nothing."""

    def __init__(self, path: Path, student: str, paper: Sequence[Variant]) -> None:
        if path.exists():
            raise InputError(f"{path}: this file exists, and is kept. Choose another name.")
        self._path, self._student, self._paper = path, student, paper
        self._answers: dict[str, str] = {}
        self._write()

    def enter(self, variant: Variant, text: str) -> None:
        self._answers[variant.part.name] = text
        self._write()

    def _write(self) -> None:
        from derive.tables import write_table

        rows = []
        for variant in self._paper:
            part, answer = variant.part, self._answers.get(variant.part.name, "")
            rows.append((self._student, part.question.bank_id, part.id, variant.number, answer))
        write_table(self._path, HEADER, rows)
