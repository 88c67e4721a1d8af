"""Which question a heading means: by its id, its prompt, or its number on the paper."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from rapidfuzz import process

from derive.bank import Part
from derive.classroom.exam import Exam
from derive.markup import Screen, to_text

HEADING_LIMIT = 2_000
_NUMBERED = re.compile(r"(?:q|question|response|answer)?[\s.#]*(\d+)[\s.(]*([ivx]*)[).:]?", re.I)
# What a form puts around a prompt: "3. " before it, "(2 points)" after it.
_TRIMMINGS = re.compile(
    r"^(?:q|question)?\s*\d+(?:\([ivx]+\)[.:]?|[.):])\s+|\s*[(\[][\d.,]+ (?:point|mark|pt)s?[)\]]$",
    re.I,
)
_VALUE = re.compile(r"\\var\{(?:[^{}]|\{[^{}]*\})*\}")
_ANY_VALUE = "90817263"


def listed(items: Iterable[object], most: int = 8) -> str:
    texts = [text if len(text) <= 60 else f"{text[:57]}..." for text in map(str, items)]
    return ", ".join(texts[:most]) + f" and {len(texts) - most:,} more" * (len(texts) > most)


def words(heading: str) -> str:
    """`Student_ID:` and `student id` are one heading."""
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


@lru_cache(maxsize=1024)
def gist(markdown: str) -> str:
    """The letters, digits and signs of a prompt, whether pasted as source or as it is shown."""
    shown = unicodedata.normalize("NFKC", to_text(markdown, Screen(width=None)))
    return re.sub(r"[^\w+<>=≤≥≠-]|_", "", shown.casefold().replace("−", "-"))


def _fits(heading: str, pieces: list[str]) -> bool:
    """Whether the heading is these pieces with anything between them."""
    if len(pieces) == 1:
        return heading == pieces[0]
    first, *middle, last = pieces
    at = len(first)
    for piece in middle:
        if (at := heading.find(piece, at)) < 0:
            return False
        at += len(piece)
    return any(pieces) and heading.startswith(first) and heading[at:].endswith(last)


class Headings:
    def __init__(self, exam: Exam) -> None:
        self.exam = exam
        self.ids: dict[str, list[Part]] = {}
        for part in exam.parts.values():
            ids = part.id, part.question.id
            for name in {
                words(f"{bank} {id}") for bank in ("", part.question.bank_id) for id in ids
            }:
                self.ids.setdefault(name, []).append(part)

    @cached_property
    def _prompts(self) -> list[tuple[list[str], Part]]:
        return [
            (gist(_VALUE.sub(_ANY_VALUE, prompt)).split(_ANY_VALUE), part)
            for part in self.exam.parts.values()
            for prompt in {part.prompt, f"{part.question.stem or ''} {part.prompt}".strip()}
        ]

    def _readings(self, heading: str) -> Iterator[list[Part]]:
        yield [self.exam.parts[heading]] if heading in self.exam.parts else []
        yield self.ids.get(words(heading), [])
        if 0 < len(heading) < HEADING_LIMIT:
            for text in map(gist, dict.fromkeys([heading, _TRIMMINGS.sub("", heading)])):
                fitting = {part.name: part for pieces, part in self._prompts if _fits(text, pieces)}
                yield list(fitting.values())

    def meanings(self, headings: Iterable[str]) -> dict[str, list[Part]]:
        """The parts that each heading could mean. It is clear where there is just one."""
        found = {heading: next(filter(None, self._readings(heading)), []) for heading in headings}
        return found if any(found.values()) else found | self._by_number(found)

    def _by_number(self, headings: Iterable[str]) -> dict[str, list[Part]]:
        """Numbers are trusted only where they end as the paper's do: it may be another paper."""
        numbered = {
            heading: match for heading in headings if (match := _NUMBERED.fullmatch(heading))
        }
        last = max((match[1].zfill(9) for match in numbered.values()), default="")
        if last != f"{len(self.exam.questions):09}":
            return {}
        parts = {words(self.exam.numbers[name]): [part] for name, part in self.exam.parts.items()}
        return {
            heading: parts.get(words(f"{match[1].lstrip('0')} {match[2]}"), [])
            for heading, match in numbered.items()
        }

    def advice(self, heading: str, meanings: list[Part]) -> str:
        """What to write in place of a heading that is not clear, where something is near."""
        if not meanings and heading in self.exam.bank:
            return "It is in the bank, but --only or --tag leaves it out."
        names = [part.name for part in meanings[:4]]
        if not names and len(heading) < HEADING_LIMIT:
            near = process.extractOne(heading.casefold(), list(self.exam.parts), score_cutoff=87)
            names = [near[0]] if near else []
        return f"Did you mean {' or '.join(names)}?" if names else ""
