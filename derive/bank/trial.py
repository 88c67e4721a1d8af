"""Trying one question on its draws."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from derive.bank.draws import MAX_TRIES, Picks
from derive.bank.faults import BankError, Fault, Faults, Placed, Text
from derive.bank.filling import placeholders
from derive.bank.kinds.mathematics import Mathematics
from derive.bank.model import Part, Question
from derive.bank.spec import DerivationSpec, MistakeSpec
from derive.bank.values import Values
from derive.bank.variant import Variant
from derive.markup import faults as markup_faults
from derive.notation import to_plain

EVERY_DRAW_UP_TO = 2_000
SAMPLE = 300
CORNERS = 81
# With fewer than this in MAX_TRIES meeting `where`, a variant might find none.
FEWEST = 20
# Shipped derivations are verified for all values already; a few draws show that they fit.
DERIVATIONS_RUN = 3

_NAMES_A_PLACE = re.compile(
    r"(?i:\b(all|none|both|neither|any) of the (above|below)\b)"
    r"|^(?i:both|neither) \(?[a-eA-E]\)? (and|nor) \(?[a-eA-E]\)?\.?$"
)


@dataclass
class Report:
    faults: list[Fault] = field(default_factory=list)
    # Most likely slips, though the bank works as it is.
    warnings: list[Fault] = field(default_factory=list)
    draws: int = 0


def _placeholders(texts: Iterable[Text]) -> Iterator[Text]:
    for text in texts:
        with suppress(BankError):
            yield from (placeholder.formula for placeholder in placeholders(text))


def _deciding(part: Part) -> Iterator[Text]:
    """The formulas on which a part's key, options and solution depend."""
    spec = part.spec
    yield from filter(None, (spec.answer, spec.start, *spec.such_that, *part.names.assume))
    if isinstance(spec.solution, tuple):
        yield from (line.formula for line in spec.solution)
    if not spec.answer:
        yield from _placeholders(part.prose)
    if spec.find:
        yield from (spec.id.reworded(name) for name in part.names.draws)


def _asking(part: Part) -> Iterator[Text]:
    """The formulas whose values a learner has seen by the time they answer."""
    parts = part.question.parts
    for seen in parts[: parts.index(part) + 1]:
        yield from filter(None, [seen.spec.start])
        yield from _placeholders(filter(None, [part.question.stem, seen.spec.prompt]))


def _misplaced_choices(part: Part) -> Iterator[Fault]:
    for choice in part.spec.choices if part.spec.shuffle else ():
        if (text := choice.right or choice.wrong) and _NAMES_A_PLACE.search(text):
            message = "this choice names others by place, and they move. Add `shuffle: false`."
            yield from text.error(message).faults


def _readable(part: Part, formulas: Iterable[Text]) -> list[Text]:
    """The others have had their faults noted."""
    readable = []
    for text in dict.fromkeys(formulas):
        with suppress(BankError):
            part.names.formula(text)
            readable.append(text)
    return readable


class Trial:
    """One question on all its draws, or on a sample. A line is blamed once, for the first draw."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.tried = 0
        self._found: dict[int, list[Fault]] = {}
        self._on_any_draw = Faults()
        # The mistakes not yet seen to differ from the key, and the parts whose key has been usable.
        self._idle = {part: list(part.spec.mistakes) for part in question.parts}
        self._errors: dict[MistakeSpec, BankError] = {}
        self._usable: set[Part] = set()
        # A draw is passed over for whatever it gives the same values as an earlier draw did.
        self._seen: set[object] = set()
        self._shown = {part: _readable(part, _placeholders(part.prose)) for part in question.parts}
        self._asking = {part: _readable(part, _asking(part)) for part in question.parts}
        self._first_asked: dict[object, tuple[Variant, Values]] = {}
        self._warnings: dict[int, Fault] = {}
        self._deciding = {part: _readable(part, _deciding(part)) for part in question.parts}

    def report(self) -> Report:
        faults = self._on_any_draw
        with faults, self.question.spec.blamed():
            for drawn in self._draws():
                self.tried += 1
                self._try_draw(drawn)
        for part in self._usable:
            for mistake in self._idle[part]:
                faults += self._idle_error(part, mistake).faults
        warnings = chain(self._warnings.values(), *map(_misplaced_choices, self.question.parts))
        return Report([*chain(faults, *self._found.values())], list(warnings), self.tried)

    def _sample(self) -> Iterator[Picks]:
        from derive.bank.screening import suspects

        draws = self.question.draws
        yield from dict.fromkeys([*islice(draws.corners(), CORNERS), *suspects(self.question)])
        yield from draws.candidates(1)

    def _draws(self) -> Iterator[Values]:
        question, draws = self.question, self.question.draws
        whole = draws.total <= EVERY_DRAW_UP_TO
        met = 0
        for tries, picks in enumerate(draws.every() if whole else self._sample()):
            if not whole and (met == SAMPLE or (tries >= EVERY_DRAW_UP_TO and met >= FEWEST)):
                return
            if (values := question.admitted(picks)) is not None:
                met += 1
                yield values
        if not met:
            raise question.unmet_where()
        if met < FEWEST and draws.total > MAX_TRIES:
            raise question.spec.written["where"].error(
                f"only {met} in {MAX_TRIES:,} draws meet this `where`, so some variants would find"
                " none. Loosen it, or work a value out in `let` rather than draw it."
            )

    def _try_draw(self, drawn: Values) -> None:
        faults = Faults()
        for variant in self.question.variants_on(drawn, self.tried):
            if variant.part.usable:
                with faults:
                    self._try_variant(variant, faults)
                    self._compare_with_its_twin(variant, drawn)
        if faults:
            when = f" (On the draw {self._spelt(drawn)}.)" if self.question.drawn else ""
            for line in {fault.line for fault in faults} - self._found.keys():
                self._found[line] = [
                    replace(fault, message=fault.message + when)
                    for fault in faults
                    if fault.line == line
                ]

    def _try_variant(self, variant: Variant, faults: Faults) -> None:
        part = variant.part
        for prose in part.prose if self.tried == 1 else ():
            with faults:
                for message in markup_faults(variant.fill(prose)):
                    self._on_any_draw.note(prose, message)
        for shown in self._shown[part]:
            with faults:
                if self._is_new(variant, [shown]):
                    variant.defined(shown, rf"\var{{{shown}}}")
        if self._is_new(variant, self._deciding[part]):
            variant.inspect(faults)
            variant.prepare()
            self._usable.add(part)
            if isinstance(part.spec.solution, tuple):
                with faults:
                    variant.solution()
        if isinstance(part.spec.solution, DerivationSpec) and self.tried <= DERIVATIONS_RUN:
            with faults:
                self._run_derivation(variant, part.spec.solution)
        self._idle[part] = [one for one in self._idle[part] if not self._is_slip(variant, one)]

    def _run_derivation(self, variant: Variant, spec: DerivationSpec) -> None:
        from derive.bank.solutions import ends_elsewhere

        if (solution := variant.solution()) and ends_elsewhere(variant, solution):
            self._warn(
                spec.derivation,
                f"{spec.derivation} never reaches the key of {variant.part.id}. Compare the two"
                " with `derive preview`.",
            )

    def _warn(self, place: Placed, message: str) -> None:
        self._warnings.setdefault(place.lineno, Fault(place.path, place.lineno, message))

    def _compare_with_its_twin(self, variant: Variant, drawn: Values) -> None:
        """Two draws that read the same must have the same key."""
        part = variant.part
        place = part.spec.prompt or part.spec
        # A prompt with no mathematics in it yet is a draft.
        is_draft = not re.search(r"[${]", f"{part.question.stem} {part.prompt}")
        if is_draft or not isinstance(variant, Mathematics) or place.lineno in self._warnings:
            return
        asked = part, variant.inputs(self._asking[part])
        twin, its_draw = self._first_asked.setdefault(asked, (variant, drawn))
        differs = twin.expected and twin.expected != variant.expected
        if differs and variant.mark(twin.answer).status == "incorrect":
            self._warn(
                place,
                f"{part.id} reads the same on the draws {self._spelt(its_draw)} and"
                f" {self._spelt(drawn)}, but its keys differ. Show each value with \\var{{...}}.",
            )

    def _spelt(self, drawn: Values) -> str:
        return ", ".join(f"{name} = {to_plain(drawn[name])}" for name in self.question.draws.names)

    def _is_new(self, variant: Variant, formulas: list[Text]) -> bool:
        count = len(self._seen)
        self._seen.add(
            (variant.part, *formulas, variant.inputs(formulas), *variant.earlier_keys.values())
        )
        return len(self._seen) > count

    def _is_slip(self, variant: Variant, mistake: MistakeSpec) -> bool:
        try:
            return variant.is_slip(mistake)
        except BankError as error:  # It may yet be defined on another draw.
            self._errors.setdefault(mistake, error)
            return False

    def _idle_error(self, part: Part, mistake: MistakeSpec) -> BankError:
        return self._errors.get(mistake) or mistake.answer.error(
            f"the mistake {mistake.answer} always equals the key of {part.id}, so it is never"
            " matched. Correct it or remove it."
        )
