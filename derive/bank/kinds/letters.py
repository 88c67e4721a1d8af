"""Questions answered by the letters of their options: choice, match and order."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from string import ascii_lowercase

from derive.bank.draws import shuffled
from derive.bank.faults import Faults, Text
from derive.bank.kinds.web_forms import gist, spellings_of, spelt_out
from derive.bank.names import Names
from derive.bank.spec import PartSpec
from derive.bank.variant import Answers, Mark, Option, Reading, Variant
from derive.checking import Key
from derive.english import listed
from derive.errors import InputError
from derive.notation import SCALAR, NotationError, parse, shape_of

_BETWEEN_LETTERS = re.compile(r"\b(?:and|then)\b|->|[\s,;.()\[\]{}<>→&+'\"]")
_NUMBERED = re.compile(r"(\d{1,2})[\s.):=>→–-]*([a-z?])(?![a-z])")
_ABOUT_FORM = re.compile(r"(?i)\bform\b|factor|expand|simpl|lowest|writ(e|ten)|notation|\bstep")


class Lettered(Variant):
    """Options that read alike on some draw are one answer, so none is marked by luck."""

    @classmethod
    @abstractmethod
    def written(cls, spec: PartSpec) -> Sequence[Text]:
        """The options in the author's order."""

    @classmethod
    def vet(cls, spec: PartSpec, names: Names, faults: Faults) -> None:
        if not 2 <= (count := len(cls.written(spec))) <= len(ascii_lowercase):
            message = (
                f"`{cls.marker}` needs from 2 to 26 options, and has {count}. List one a line."
            )
            raise spec.written[cls.marker].error(message)

    def prepare(self) -> None:
        self.require_values(self.written(self.spec))

    def inspect(self, faults: Faults) -> None:
        written = self.written(self.spec)
        for first, second in combinations(range(len(written)), 2):
            if self._coincide(first, second):
                mend = "Rule that out with `where`." if self.names.draws else "Change one."
                faults.note(
                    written[second],
                    f"in {self.part.id} the choices {written[first]} (line {written[first].lineno})"
                    f" and {written[second]} coincide. {mend}",
                )

    def _coincide(self, first: int, second: int) -> bool:
        return self._gists[first] == self._gists[second]

    @cached_property
    def _texts(self) -> list[str]:
        return list(map(self.fill, self.written(self.spec)))

    @cached_property
    def _gists(self) -> list[str]:
        return list(map(gist, self._texts))

    @cached_property
    def _shown(self) -> list[int]:
        """For each letter in turn, its option's place in the author's order."""
        size = len(self._texts)
        return shuffled(size, self.part.id, self.number) if self.spec.shuffle else [*range(size)]

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(Option(self._letter(place), self._texts[place]) for place in self._shown)

    def _letter(self, place: int) -> str:
        return ascii_lowercase[self._shown.index(place)]

    def _spelt(self, places: Iterable[int | None]) -> str:
        return ", ".join("?" if place is None else self._letter(place) for place in places)

    def _labelled(self, place: int) -> str:
        return f"({self._letter(place)}) {self._texts[place]}"

    def _places(self, text: str) -> list[int]:
        """The options that an answer names: by their letters, or in full."""
        words = _BETWEEN_LETTERS.sub(" ", text.lower()).split()
        known = ascii_lowercase[: len(self._shown)]
        by_letter = bool(words) and set("".join(words)) <= set(known)
        # Letters that are run together, as in "bad", may be an option's own text.
        spaced_out = by_letter and all(len(word) == 1 for word in words)
        if not spaced_out and (places := self._in_full(text)):
            return places
        if not by_letter:
            raise NotationError(f"The options are {known[0]} to {known[-1]}. {self.how}")
        return [self._shown[known.index(letter)] for letter in "".join(words)]

    def _by_number(self, text: str, count: int) -> str:
        """The letters of `2b 1a` in their numbers' order, with ? for a gap. Empty if unnumbered."""
        if not (numbered := _NUMBERED.findall(text.lower())):
            return ""
        given = {int(number): letter for number, letter in numbered}
        stray = _BETWEEN_LETTERS.sub("", _NUMBERED.sub("", text.lower())).strip("-–")
        if stray or len(given) < len(numbered) or not set(given) <= set(range(1, count + 1)):
            raise NotationError(f"Use the numbers 1 to {count}, once each. {self.how}")
        return "".join(given.get(number, "?") for number in range(1, count + 1))

    def _in_full(self, text: str) -> list[int]:
        return spelt_out(text, self._spellings)

    @cached_property
    def _spellings(self) -> set[tuple[str, int]]:
        return {
            (label.format(self._letter(place)) + spelling, place)
            for label in ("", "{})", "({})", "{}.")
            for place, text in enumerate(self._texts)
            for spelling in spellings_of(text)
        }

    def _correct(self, given: Iterable[int | None]) -> Mark:
        return self.scored("correct", "Right.", read_as=self._spelt(given))

    def _incorrect(self, given: Iterable[int | None], hint: str, share: Fraction | int = 0) -> Mark:
        message = f"{hint} The key is {self.answer}."
        return self.scored("incorrect", message, share, hint=hint, read_as=self._spelt(given))


class Choice(Lettered):
    kind, marker, allows = "choice", "choices", ("shuffle",)

    @classmethod
    def written(cls, spec: PartSpec) -> list[Text]:
        return spec.choice_texts

    @classmethod
    def vet(cls, spec: PartSpec, names: Names, faults: Faults) -> None:
        super().vet(spec, names, faults)
        for choice in spec.choices:
            if bool(choice.right) == bool(choice.wrong):
                faults.note(
                    choice, "a choice has `right` or `wrong`. Start each with its own dash."
                )
        if not any(choice.right for choice in spec.choices):
            faults.note(spec.written["choices"], "no choice is right. Write one as `- right: ...`.")

    def _coincide(self, first: int, second: int) -> bool:
        if super()._coincide(first, second):
            return True
        if {first, second} <= set(self._right) or _ABOUT_FORM.search(self.spec.prompt or ""):
            return False
        one, other = (self._texts[place].strip("$. ") for place in (first, second))
        key = self._key_of(one)
        return bool(key and self._key_of(other) and key.mark(other))

    def _key_of(self, formula: str) -> Key | None:
        """For a choice that is one formula. (0, 1) and [0, 1] may differ, so lists are left."""

        def key() -> Key | None:
            with suppress(InputError):
                node = parse(formula, self.scope)
                if shape_of(node, self.scope) == SCALAR:
                    return Key(node, self.scope)
            return None

        return self.names.remembered((Key, formula), key)

    @cached_property
    def _right(self) -> list[int]:
        return [place for place in self._shown if self.spec.choices[place].right]

    @property
    def several(self) -> bool:
        return len(self._right) > 1

    @property
    def how(self) -> str:
        if self.several:
            return "Choose all that apply: give their letters, with commas between."
        return "Give one letter."

    @property
    def answer(self) -> str:
        return self._spelt(self._right)

    @property
    def key(self) -> str:
        return "\n\n".join(map(self._labelled, self._right))

    def feedback(self) -> Iterator[tuple[str, str]]:
        for place in self._shown:
            if feedback := self.spec.choices[place].feedback:
                yield self._letter(place), self.fill(feedback)

    def _picked(self, text: str) -> list[int]:
        picked = sorted(set(self._places(text)), key=self._shown.index)
        if len(picked) > 1 and not self.several:
            raise NotationError(f"Only one choice is right. {self.how}")
        return picked

    def _read(self, text: str) -> Reading:
        return Reading(self._spelt(self._picked(text)))

    def _mark(self, text: str, earlier: Answers) -> Mark:
        picked = self._picked(text)
        rights = {self._gists[place] for place in self._right}
        found = rights & {self._gists[place] for place in picked}
        wrong = [place for place in picked if self._gists[place] not in rights]
        if found == rights and not wrong:
            return self._correct(picked).with_feedback(self._feedback_on(picked))
        if not self.several:
            hint = "That is not the right choice."
        elif wrong:
            hint = f"{len(wrong)} of those {'are' if len(wrong) > 1 else 'is'} wrong."
        else:
            hint = "Right so far, but there is more."
        share = Fraction(max(0, len(found) - len(wrong)), len(rights))
        mark = self._incorrect(picked, hint, share)
        if wrong:
            choice = self.spec.choices[min(wrong)]
            mark = replace(mark, mistake=str(choice.feedback or choice.wrong))
        return mark.with_feedback(self._feedback_on(wrong))

    def _feedback_on(self, places: list[int]) -> str:
        choices = (self.spec.choices[place] for place in places)
        return " ".join(self.fill(choice.feedback) for choice in choices if choice.feedback)


class Order(Lettered):
    kind, marker, allows = "order", "order", ("shuffle",)

    @classmethod
    def written(cls, spec: PartSpec) -> Sequence[Text]:
        return spec.order

    @cached_property
    def _shown(self) -> list[int]:
        shown = super()._shown
        # Two items always shown the wrong way round would give themselves away too.
        gives_away = self.spec.shuffle and shown == sorted(shown) and len(shown) > 2
        return shown[1:] + shown[:1] if gives_away else shown

    @property
    def how(self) -> str:
        return "Give all the letters in order, with commas between."

    @property
    def answer(self) -> str:
        return self._spelt(range(len(self._texts)))

    @property
    def key(self) -> str:
        return "\n\n".join(map(self._labelled, range(len(self._texts))))

    def _ordered(self, text: str) -> list[int]:
        is_worded = re.search(r"[,;]\s*\w\w", text)
        places = self._in_full(text) if is_worded else []
        if not places:
            letters = self._by_number(text, len(self._shown)) or re.sub(r"[-–]", " ", text)
            places = self._places(letters)
        if sorted(places) != sorted(self._shown):
            raise NotationError(f"Use each of the {len(self._shown)} letters once. {self.how}")
        return places

    def _read(self, text: str) -> Reading:
        return Reading(self._spelt(self._ordered(text)))

    def _mark(self, text: str, earlier: Answers) -> Mark:
        places = self._ordered(text)
        if [self._gists[place] for place in places] == self._gists:
            return self._correct(places)
        return self._incorrect(places, "That is not the order.")


class Match(Lettered):
    kind, marker, allows = "match", "match", ("distractors", "shuffle")

    @classmethod
    def written(cls, spec: PartSpec) -> list[Text]:
        shared = dict.fromkeys(text for accepted in spec.match.values() for text in accepted)
        return [*shared, *spec.distractors]

    @classmethod
    def vet(cls, spec: PartSpec, names: Names, faults: Faults) -> None:
        super().vet(spec, names, faults)
        for item, accepted in spec.match.items():
            if not accepted:
                faults.note(item, f"{item} has no match. Write one after the colon.")

    @cached_property
    def items(self) -> tuple[str, ...]:
        return tuple(map(self.fill, self.spec.match))

    @cached_property
    def _accepted(self) -> list[list[int]]:
        written = self.written(self.spec)
        return [list(map(written.index, accepted)) for accepted in self.spec.match.values()]

    @property
    def how(self) -> str:
        return "Give a letter for each numbered item in turn, with commas between."

    @property
    def answer(self) -> str:
        return self._spelt(places[0] for places in self._accepted)

    @property
    def key(self) -> str:
        return "\n".join(
            f"{number}. {item}: {' or '.join(map(self._labelled, places))}"
            for number, (item, places) in enumerate(zip(self.items, self._accepted, strict=True), 1)
        )

    @cached_property
    def _pair_spellings(self) -> set[tuple[str, tuple[int, int]]]:
        return {
            (left + arrow + right, (item, place))
            for item, text in enumerate(self.items)
            for left in spellings_of(text)
            for arrow in ("->", "→")
            for right, place in self._spellings
        }

    def _paired(self, text: str) -> list[int | None]:
        """An option for each item, or None where it is left open with ? or -."""
        count = len(self.items)
        pairs = spelt_out(text, self._pair_spellings) if re.search(r"->|→", text) else []
        if pairs and len(given := dict(pairs)) == len(pairs):
            return [given.get(item) for item in range(count)]
        unhyphenated = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text.lower())
        letters = self._by_number(text, count) or _BETWEEN_LETTERS.sub("", unhyphenated)
        places = [None if letter in "?-_" else self._places(letter)[0] for letter in letters]
        if len(places) != count:
            raise NotationError(f"There are {count} items. {self.how} Type ? for one you leave.")
        return places

    def _read(self, text: str) -> Reading:
        return Reading(self._spelt(self._paired(text)))

    def _mark(self, text: str, earlier: Answers) -> Mark:
        places = self._paired(text)
        wrong = [
            str(number)
            for number, (place, accepted) in enumerate(zip(places, self._accepted, strict=True), 1)
            if place is None or self._gists[place] not in (self._gists[one] for one in accepted)
        ]
        if not wrong:
            return self._correct(places)
        items = f"Items {listed(wrong)} are" if len(wrong) > 1 else f"Item {wrong[0]} is"
        return self._incorrect(places, f"{items} wrong.", 1 - Fraction(len(wrong), len(places)))
