"""Which question a heading means: by its id, its prompt, or its number on the paper."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from rapidfuzz import process

from derive.bank import Part
from derive.bank.filling import blanked
from derive.classroom.exam import Exam
from derive.markup import Screen, to_text
from derive.notation.errors import shortened

HEADING_LIMIT = 2_000
_ANSWER_WORDS = "response|answer|antwort|antwoord|réponse|respuesta|resposta|risposta"
_NUMBERED = re.compile(
    rf"(?:q|question|(?P<answer>{_ANSWER_WORDS}))?[\s.#]*0*(?P<number>\d{{1,9}})"
    r"[\s.(]*(?P<part>[ivx]*)[).:]?",
    re.I,
)
# A form's own marks, in columns beside the answers.
_FORM_MARKS = re.compile(r"^(?:points|feedback) - |\[(?:score|feedback)\]$", re.I)
# What a form puts around a prompt: "3. " before it, "(2 points)" after it.
_TRIMMINGS = re.compile(
    r"^(?:q|question)?\s*\d+(?:\([ivx]+\)[.:]?|[.):])\s+|\s*[(\[][\d.,]+ (?:point|mark|pt)s?[)\]]$",
    re.I,
)
_ANY_VALUE = "90817263"


def listed(items: Iterable[object], most: int = 8) -> str:
    texts = [shortened(str(item), 60) for item in items]
    return ", ".join(texts[:most]) + f" and {len(texts) - most:,} more" * (len(texts) > most)


def words(heading: str) -> str:
    """`Student_ID:` and `student id` are one heading."""
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


def _gist(markdown: str) -> str:
    """The letters, digits and signs of a prompt, whether pasted as source or as it is shown."""
    shown = unicodedata.normalize("NFKC", to_text(markdown, Screen(width=None)))
    return re.sub(r"[^\w+<>=≤≥≠-]|_", "", shown.casefold().replace("−", "-"))


def is_numbered_answer(heading: str) -> bool:
    """`Response 3`, as Moodle heads its columns."""
    return bool((match := _NUMBERED.fullmatch(heading)) and match["answer"])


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
            (_gist(blanked(prompt, _ANY_VALUE)).split(_ANY_VALUE), part)
            for part in self.exam.parts.values()
            for prompt in {part.prompt, f"{part.question.stem or ''} {part.prompt}".strip()}
        ]

    def _readings(self, heading: str) -> Iterator[list[Part]]:
        yield [self.exam.parts[heading]] if heading in self.exam.parts else []
        yield self.ids.get(words(heading), [])
        if 0 < len(heading) < HEADING_LIMIT and not _FORM_MARKS.search(heading):
            yield [part for part in self.exam.parts.values() if part.prompt.strip() == heading]
            for text in map(_gist, dict.fromkeys([heading, _TRIMMINGS.sub("", heading)])):
                fitting = {part.name: part for pieces, part in self._prompts if _fits(text, pieces)}
                yield list(fitting.values())

    def meanings(self, headings: Iterable[str]) -> dict[str, list[Part]]:
        """The parts that each heading could mean. It is clear where there is just one."""
        found = {heading: next(filter(None, self._readings(heading)), []) for heading in headings}
        return found if any(found.values()) else found | self._by_number(found)

    def _by_number(self, headings: Iterable[str]) -> dict[str, list[Part]]:
        """Numbers are trusted only where they end as the paper's do: it may be another paper."""
        numbered = list(filter(None, map(_NUMBERED.fullmatch, headings)))
        # Moodle has `Question 1` for the prompt beside `Response 1`, and counts every part.
        answers = [match for match in numbered if match["answer"]]
        numbered = answers or numbered
        last = max((int(match["number"]) for match in numbered), default=0)
        if last == len(self.exam.questions):
            numbers: Iterable[object] = self.exam.numbers.values()
        elif answers and last == len(self.exam.parts):
            numbers = range(1, last + 1)
        else:
            return {}
        pairs = zip(numbers, self.exam.parts.values(), strict=True)
        parts = {words(str(number)): [part] for number, part in pairs}
        return {
            match.string: parts.get(words(f"{match['number']} {match['part']}"), [])
            for match in numbered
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
