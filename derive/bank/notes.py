"""Writing the questions in someone's notes as a bank."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import yaml

from derive.bank.cards import find_cards, prose
from derive.bank.spec import FORMAT
from derive.errors import InputError, printable
from derive.files import MEGABYTE, read_text

MAX_NOTES = 5 * MEGABYTE

_COMMON_WORDS = {"the", "what", "does", "and", "for", "you", "are", "has", "with", "that"}


@dataclass(frozen=True)
class Imported:
    bank: str
    count: int
    # What the author should look at, each as `file:line: ...`.
    remarks: list[str]


def import_notes(path: Path) -> Imported:
    cards, doubts = find_cards(read_text(path, MAX_NOTES))
    questions, seen = [], Counter[str]()
    for card in cards:
        prompt, answer = prose(card.question), prose(card.answer)
        if prompt and answer:
            questions.append({"id": _fresh_id(prompt, seen), "prompt": prompt, "recall": answer})
        else:
            doubts.append((card.line, "left out: it has no answer. Add one beneath it."))
    remarks = [f"{path}:{line}: {remark}" for line, remark in sorted(doubts)]
    if not questions:
        raise InputError(
            "\n".join([*remarks, f"{path}: no questions found."])
            + " Write them as `Q:` and `A:` lines, as `> [!question]` callouts, or as alternating"
            " paragraphs under a heading such as `## Active Recall`."
        )
    bank = {"format": FORMAT, "title": printable(path.stem), "questions": questions}
    written = yaml.dump(bank, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)
    return Imported(written, len(questions), remarks)


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        # In a block, backslashes, colons and # all stand for themselves.
        return super().represent_scalar(tag, value, "|" if " " in value or "$" in value else style)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _fresh_id(prompt: str, seen: Counter[str]) -> str:
    words = re.findall(r"[^\W_]{3,}", re.sub(r"\$[^$]*\$", " ", prompt).lower())
    stem = "-".join([word for word in words if word not in _COMMON_WORDS][:4]) or "question"
    seen[stem] += 1
    return stem if seen[stem] == 1 else f"{stem}-{seen[stem]}"
