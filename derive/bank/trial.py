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
    yield from (line.formula for line in spec.solution_lines)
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
    for text in part.spec.choice_texts:
        if part.spec.shuffle and _NAMES_A_PLACE.search(text):
            yield text.fault(
                "this choice names others by place, and they move. Add `shuffle: false`."
            )


def _readable(part: Part, formulas: Iterable[Text]) -> list[Text]:
    """Each formula that can be read, once. The others have had their faults noted."""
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
        self._faults_on_any_draw = Faults()
        self._faults_by_line: dict[int, list[Fault]] = {}
        self._warnings_by_line: dict[int, Fault] = {}
        parts = question.parts
        self._shown = {part: _readable(part, _placeholders(part.prose)) for part in parts}
        self._asking = {part: _readable(part, _asking(part)) for part in parts}
        self._deciding = {part: _readable(part, _deciding(part)) for part in parts}
        # The parts whose key has been usable on some draw.
        self._usable: set[Part] = set()
        # The mistakes not yet seen to differ from the key, and why any could not be compared.
        self._idle = {part: list(part.spec.mistakes) for part in parts}
        self._errors: dict[MistakeSpec, BankError] = {}
        # Formulas are not tried again on values that an earlier draw gave them.
        self._seen: set[object] = set()
        # The first variant, with its draw, to have shown each set of values.
        self._first_asked: dict[object, tuple[Variant, Values]] = {}

    def report(self) -> Report:
        faults = self._faults_on_any_draw
        with faults, self.question.spec.blamed():
            for drawn in self._draws():
                self.tried += 1
                self._try_draw(drawn)
        for part in self._usable:
            for mistake in self._idle[part]:
                faults += self._idle_error(part, mistake).faults
        faults += chain.from_iterable(self._faults_by_line.values())
        warnings = list(self._warnings_by_line.values())
        for part in self.question.parts:
            warnings += _misplaced_choices(part)
        return Report(list(faults), warnings, self.tried)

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
            for line in {fault.line for fault in faults} - self._faults_by_line.keys():
                self._faults_by_line[line] = [
                    replace(fault, message=fault.message + when)
                    for fault in faults
                    if fault.line == line
                ]

    def _try_variant(self, variant: Variant, faults: Faults) -> None:
        part = variant.part
        if self.tried == 1:
            self._try_markup(variant, faults)
        for shown in self._shown[part]:
            with faults:
                if self._is_new(variant, [shown]):
                    variant.require_value(shown)
        if self._is_new(variant, self._deciding[part]):
            variant.inspect(faults)
            variant.prepare()
            self._usable.add(part)
            if part.spec.solution_lines:
                with faults:
                    variant.solution()
        if isinstance(part.spec.solution, DerivationSpec) and self.tried <= DERIVATIONS_RUN:
            with faults:
                self._run_derivation(variant, part.spec.solution)
        self._idle[part] = [one for one in self._idle[part] if not self._is_slip(variant, one)]

    def _try_markup(self, variant: Variant, faults: Faults) -> None:
        for prose in variant.part.prose:
            with faults:
                for message in markup_faults(variant.fill(prose)):
                    self._faults_on_any_draw.note(prose, message)

    def _run_derivation(self, variant: Variant, spec: DerivationSpec) -> None:
        from derive.bank.solutions import ends_elsewhere

        if (solution := variant.solution()) and ends_elsewhere(variant, solution):
            self._warn(
                spec.derivation,
                f"{spec.derivation} never reaches the key of {variant.part.id}. Compare the two"
                " with `derive preview`.",
            )

    def _warn(self, place: Placed, message: str) -> None:
        self._warnings_by_line.setdefault(place.lineno, place.fault(message))

    def _compare_with_its_twin(self, variant: Variant, drawn: Values) -> None:
        """Two draws that read the same must have the same key."""
        part = variant.part
        place = part.spec.prompt or part.spec
        # A prompt with no mathematics in it yet is a draft.
        is_draft = not re.search(r"[${]", f"{part.question.stem} {part.prompt}")
        is_warned = place.lineno in self._warnings_by_line
        if is_draft or is_warned or not isinstance(variant, Mathematics):
            return
        asked = part, variant.inputs(self._asking[part])
        twin, its_draw = self._first_asked.setdefault(asked, (variant, drawn))
        if twin.expected != variant.expected and variant.mark(twin.answer).status == "incorrect":
            self._warn(
                place,
                f"{part.id} reads the same on the draws {self._spelt(its_draw)} and"
                f" {self._spelt(drawn)}, but its keys differ. Show each value with \\var{{...}}.",
            )

    def _spelt(self, drawn: Values) -> str:
        return ", ".join(f"{name} = {to_plain(drawn[name])}" for name in self.question.names.draws)

    def _is_new(self, variant: Variant, formulas: list[Text]) -> bool:
        case = variant.part, *formulas, variant.inputs(formulas), *variant.earlier_keys.values()
        if case in self._seen:
            return False
        self._seen.add(case)
        return True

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
