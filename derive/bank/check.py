"""Trying a bank as its learners will meet it, to find every fault in one run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from derive.bank.cores import shared
from derive.bank.faults import Faults
from derive.bank.loading import bank_files, note_shared_ids, read_bank
from derive.bank.model import Bank
from derive.bank.trial import Report, Trial


class Checker:
    """Reads the banks at once. `run` then tries their draws, which takes longer."""

    def __init__(self, sources: Sequence[str | Path]) -> None:
        self._faults = Faults()
        self._paths = tuple(bank_files(sources))
        banks: list[Bank] = []
        for path in self._paths:
            with self._faults:
                banks.append(read_bank(path, self._faults))
        note_shared_ids(banks, self._faults)
        self.questions = [question for bank in banks for question in bank.questions]
        for question in self.questions:
            question.vet(self._faults)

    def run(self, advance: Callable[[], object] = lambda: None, cores: int = 1) -> Report:
        whole = Report(list(self._faults))
        blamed = {(fault.path, fault.line) for fault in self._faults}
        elsewhere = partial(_try_elsewhere, self._paths)
        for report in shared(self.try_question, elsewhere, range(len(self.questions)), cores):
            whole.faults += (new for new in report.faults if (new.path, new.line) not in blamed)
            whole.warnings += report.warnings
            whole.draws += report.draws
            advance()
        return replace(whole, faults=sorted(set(whole.faults)))

    def try_question(self, place: int) -> Report:
        question = self.questions[place]
        return Trial(question).report() if question.names.can_draw else Report()


_checker = cache(Checker)


def _try_elsewhere(paths: tuple[Path, ...], place: int) -> Report:
    return _checker(paths).try_question(place)
