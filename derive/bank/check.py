"""Trying a bank as its learners will meet it, to find every fault in one run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from derive.bank.draws import MAX_TRIES
from derive.bank.faults import BankError, Fault, Faults
from derive.bank.loading import bank_files, note_shared_ids, read_bank
from derive.bank.model import Bank, Part, Question
from derive.bank.solutions import inspect_solution
from derive.bank.spec import DerivationSpec, MistakeSpec
from derive.bank.values import Values
from derive.bank.variant import Variant
from derive.markup import faults as markup_faults
from derive.notation import to_plain

EVERY_DRAW_UP_TO = 2_000
SAMPLE = 300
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


class _Trial:
    """One question on all its draws, or on a sample. A line is blamed once, for the first draw."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.tried = 0
        self._found: dict[int, list[Fault]] = {}
        self._on_any_draw = Faults()
        # The mistakes not yet seen to differ from the key, and the parts whose key has been usable.
        self._idle = {part: list(part.spec.mistakes) for part in question.parts}
        self._errors: dict[int, BankError] = {}
        self._usable: set[Part] = set()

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
        for picks in draws.every() if whole else draws.candidates(1):
            if (values := question.admitted(picks)) is not None:
                yield values
                met += 1
                if met == SAMPLE and not whole:
                    return
        if not met:
            raise question.unmet_where()
        if met < 15 and draws.total > MAX_TRIES:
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
        variant.inspect(faults)
        for prose in part.prose if self.tried == 1 else ():
            with faults:
                for message in markup_faults(variant.fill(prose)):
                    self._on_any_draw.note(prose, message)
        variant.prepare()
        self._usable.add(part)
        self._idle[part] = [one for one in self._idle[part] if not self._is_slip(variant, one)]
        is_shipped = isinstance(part.spec.solution, DerivationSpec)
        if part.spec.solution and not (is_shipped and self.tried > DERIVATIONS_RUN):
            inspect_solution(variant, faults)

    def _is_slip(self, variant: Variant, mistake: MistakeSpec) -> bool:
        try:
            return variant.is_slip(mistake)
        except BankError as error:  # It may yet be defined on another draw.
            self._errors.setdefault(id(mistake), error)
            return False

    def _idle_error(self, part: Part, mistake: MistakeSpec) -> BankError:
        return self._errors.get(id(mistake)) or mistake.answer.error(
            f"the mistake {mistake.answer} always equals the key of {part.id}, so it is never"
            " matched. Correct it or remove it."
        )
