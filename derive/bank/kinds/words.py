"""Questions answered in words: a term, or prose."""

import re
import unicodedata
from functools import cached_property

from derive.bank.faults import Faults
from derive.bank.filling import replace_placeholders
from derive.bank.names import Names
from derive.bank.spec import PartSpec
from derive.bank.variant import Answers, Mark, Reading, Variant
from derive.errors import printable
from derive.markup import to_text
from derive.notation import NotationError, to_plain

# A sign, and a mark between digits, are mathematics and not punctuation: -1 is not 1.
_MEANINGFUL = re.compile(r"[^\W_]|[+<>=≤≥≠∞]|(?<!\w)[-.](?=\d)|(?<=\d)[-.:/^](?=\d)")
# It has an operator, a prime or a bracket, and no word of three letters.
_FORMULA = re.compile(r"(?!.*[^\W\d_]{3}).*['!^/*(|].*")


def _folded(words: str) -> str:
    return unicodedata.normalize("NFKC", words).casefold().replace("−", "-").replace("’", "'")


def essence(words: str) -> str:
    """Without case, spacing and punctuation."""
    folded = _folded(words)
    return "".join(c for at, c in enumerate(folded) if _counts(folded, at))


def _counts(text: str, at: int) -> bool:
    return bool(_MEANINGFUL.match(text, at)) or unicodedata.category(text[at]).startswith("M")


def _tidied(text: str) -> str:
    return " ".join(printable(text).split())


class Term(Variant):
    kind, marker, allows = "term", "term", ("mistakes",)

    @classmethod
    def vet(cls, spec: PartSpec, names: Names, faults: Faults) -> None:
        for term in spec.term:
            if not essence(term):
                faults.note(term, f"{term} is all punctuation, which is set aside. Use `choices`.")

    def prepare(self) -> None:
        self.require_values(self.spec.term)

    @cached_property
    def _terms(self) -> list[str]:
        return [
            replace_placeholders(term, lambda formula: to_plain(self.value(formula)))
            for term in self.spec.term
        ]

    @cached_property
    def _spellings(self) -> list[str]:
        r"""As written and as shown, so that $\lambda$ may be typed λ."""
        return self._terms + [to_text(term) for term in self._terms if "\\" in term]

    @property
    def how(self) -> str:
        return "Give a word or a short phrase."

    @property
    def answer(self) -> str:
        return self._terms[0]

    @property
    def key(self) -> str:
        first, *others = map(self.fill, self.spec.term)
        return f"{first} (or {'; '.join(others)})" if others else first

    def _read(self, text: str) -> Reading:
        if not essence(text):
            raise NotationError(f"This has no letters. {self.how}")
        return Reading(_tidied(text).lower().strip(".!"))

    def _mark(self, text: str, earlier: Answers) -> Mark:
        read_as, given = self._read(text).text, essence(text)
        if any(_is_same(text, term) for term in self._spellings):
            return self.scored("correct", "Right.", read_as=read_as)
        wrong = self.scored(
            "incorrect",
            f"This is not a listed term. The key is {self.answer}.",
            hint="This is not a listed term.",
            read_as=read_as,
            needs_judge=True,
        )
        for mistake in self.spec.mistakes:
            if essence(self.fill(mistake.answer)) == given:
                return self.slipped(mistake, wrong)
        if any(_is_near(given, term) for term in map(essence, self._spellings)):
            return self.scored(
                "undecided",
                f"This is near the key, {self.answer}, and may or may not mean the same.",
                hint="This is near a listed term, and may or may not mean the same.",
                read_as=read_as,
                needs_judge=True,
            )
        return wrong


def _is_same(given: str, term: str) -> bool:
    """In a formula such as f'(x) or n!, every mark counts."""
    if _FORMULA.fullmatch(term):
        return re.sub(r"[\s$]|\.$", "", _folded(given)) == re.sub(r"[\s$]", "", _folded(term))
    return essence(given) == essence(term)


def _is_near(given: str, term: str) -> bool:
    """Spelt much like the term, or holding it among other words, or the most of it."""
    from rapidfuzz.distance import OSA

    if not any(map(str.isalpha, term)) or len(term) < 3:
        return given == term
    slack = 1 + (len(term) > 5) + (len(term) > 12)
    within = term in given or (given in term and 2 * len(given) >= len(term))
    return within or OSA.distance(given, term, score_cutoff=slack) <= slack


class Recall(Variant):
    kind, marker = "recall", "recall"

    @property
    def how(self) -> str:
        return "Answer in your own words."

    @property
    def answer(self) -> str:
        return self.key

    @property
    def key(self) -> str:
        return self.fill(self.spec.recall)

    def _read(self, text: str) -> Reading:
        return Reading(_tidied(text))

    def _mark(self, text: str, earlier: Answers) -> Mark:
        if text.split() == self.key.split():
            return self.scored("correct", "This is the model answer.", read_as=_tidied(text))
        message = "Prose needs a person to compare it with the model answer."
        return self.scored("undecided", message, read_as=_tidied(text), needs_judge=True)
