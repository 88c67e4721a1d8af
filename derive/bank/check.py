"""Trying a bank as its learners will meet it, to find every fault in one run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from derive.bank.draws import MAX_TRIES
from derive.bank.faults import BankError, Fault, Faults, Text
from derive.bank.filling import placeholders
from derive.bank.loading import bank_files, note_shared_ids, read_bank
from derive.bank.model import Bank, Part, Question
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


@dataclass(frozen=True)
class Report:
    faults: list[Fault]
    questions: int
    draws: int


class Checker:
    """Reads the banks at once. `run` then tries their draws, which takes longer."""

    def __init__(self, sources: Sequence[str | Path]) -> None:
        self._faults = Faults()
        self.questions: list[Question] = []
        self._total = 0
        banks: list[Bank] = []
        for path in bank_files(sources):
            with self._faults:
                banks.append(read_bank(path, self._faults))
        note_shared_ids(banks, self._faults)
        for question in (question for bank in banks for question in bank.questions):
            self._total += 1
            question.vet(self._faults)
            if len(question.names.draws) == len(question.spec.draw):
                self.questions.append(question)

    def run(self, advance: Callable[[int], object] = lambda _: None) -> Report:
        draws = 0
        blamed = {(fault.path, fault.line) for fault in self._faults}
        for question in self.questions:
            trial = _Trial(question)
            self._faults += (new for new in trial.faults() if (new.path, new.line) not in blamed)
            draws += trial.tried
            advance(1)
        return Report(sorted(set(self._faults)), self._total, draws)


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


def _readable(part: Part, formulas: Iterable[Text]) -> list[Text]:
    """The others have had their faults noted."""
    readable = []
    for text in dict.fromkeys(formulas):
        with suppress(BankError):
            part.names.formula(text)
            readable.append(text)
    return readable


class _Trial:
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
        self._deciding = {part: _readable(part, _deciding(part)) for part in question.parts}

    def faults(self) -> list[Fault]:
        faults = self._on_any_draw
        with faults, self.question.spec.blamed():
            for drawn in self._draws():
                self.tried += 1
                self._try_draw(drawn)
        for part in self._usable:
            for mistake in self._idle[part]:
                faults += self._idle_error(part, mistake).faults
        return [*faults, *(fault for found in self._found.values() for fault in found)]

    def _draws(self) -> Iterator[Values]:
        question, draws = self.question, self.question.draws
        whole = draws.total <= EVERY_DRAW_UP_TO
        met = 0
        sample = chain(islice(draws.corners(), CORNERS), draws.candidates(1))
        for tries, picks in enumerate(draws.every() if whole else sample):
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
        if faults:
            draw = ", ".join(
                f"{name} = {to_plain(drawn[name])}" for name in self.question.draws.names
            )
            when = f" (On the draw {draw}.)" if draw else ""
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
                if self._is_new(part, shown, variant.inputs([shown])):
                    variant.defined(shown, rf"\var{{{shown}}}")
        if self._is_new(part, variant.inputs(self._deciding[part])):
            variant.inspect(faults)
            variant.prepare()
            self._usable.add(part)
            if isinstance(part.spec.solution, tuple):
                with faults:
                    variant.solution()
        if isinstance(part.spec.solution, DerivationSpec) and self.tried <= DERIVATIONS_RUN:
            with faults:
                variant.solution()
        self._idle[part] = [one for one in self._idle[part] if not self._is_slip(variant, one)]

    def _is_new(self, *case: object) -> bool:
        count = len(self._seen)
        self._seen.add(case)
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
