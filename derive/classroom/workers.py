"""Asking the bank for marks, on every core once the job is big enough to repay starting them."""

import signal
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from derive.bank import Bank, Variant, load_bank
from derive.classroom.values import fingerprint
from derive.errors import InputError

BATCH = 100
# Starting a worker takes about half of this.
SECONDS_WORTH_SHARING = 1.0


class Script(NamedTuple):
    """One student's answers to the parts of one question, as (part's name, answer)."""

    variant: int
    answers: tuple[tuple[str, str], ...]


class Outcome(NamedTuple):
    """`score` is None while a person has yet to decide. Every text is plain."""

    status: str
    score: float | None
    message: str
    read_as: str = ""
    key: str = ""
    # For a wrong answer: equal for equal values, and seldom otherwise.
    value: int = 0
    # What the author or the checker says of every answer with that value.
    note: str = ""


@lru_cache(maxsize=64)
def _key_of(variant: Variant) -> str:
    """One string for all who share the variant, rather than a copy each."""
    return variant.answer


def _outcome(variant: Variant, answer: str, earlier: Mapping[str, str]) -> Outcome:
    try:
        mark = variant.mark(answer, earlier)
        value = fingerprint(variant, answer, mark.mistake) if mark.status == "incorrect" else 0
    except InputError as fault:  # The bank's, and so every student's. Subclasses may not pickle.
        raise InputError(str(fault)) from None
    except Exception as bug:  # The rest of the class must still be marked.
        return Outcome("undecided", None, f"A bug in derive stopped this mark: {bug!r}.")
    message = mark.message
    if mark.span and mark.status == "invalid":  # A caret beneath the text is no use in a cell.
        message = f"{mark.hint} (At character {mark.span[0] + 1}.)"
    elif mark.markdown:
        from derive.markup import Screen, to_text

        message = to_text(message, Screen(width=None))
    score = mark.score if mark.status in ("correct", "incorrect") else None
    note = message if mark.markdown else "The right value, in the wrong form." * mark.unfinished
    return Outcome(mark.status, score, message, mark.read_as, _key_of(variant), value, note)


def _mark(bank: Bank, scripts: Sequence[Script]) -> list[list[Outcome]]:
    def outcomes(script: Script) -> Iterator[Outcome]:
        earlier: dict[str, str] = {}
        for name, answer in script.answers:
            part = bank[name]
            yield _outcome(part.variant(script.variant), answer, earlier)
            earlier[part.id] = answer

    distinct = {script: list(outcomes(script)) for script in dict.fromkeys(scripts)}
    return [distinct[script] for script in scripts]


_load_once = cache(load_bank)


def _mark_in_worker(paths: Sequence[Path], scripts: Sequence[Script]) -> list[list[Outcome]]:
    return _mark(_load_once(*paths), scripts)


def _marked_batches(
    bank: Bank, batches: Sequence[Sequence[Script]], workers: int
) -> Iterator[list[list[Outcome]]]:
    began = time.perf_counter()
    for done, batch in enumerate(batches, 1):
        yield _mark(bank, batch)
        if done == 1:  # Its time went on imports.
            began = time.perf_counter()
        elif workers > 1:
            to_come = (time.perf_counter() - began) / (done - 1) * (len(batches) - done)
            if to_come > 2 * SECONDS_WORTH_SHARING:
                count = min(workers, int(to_come / SECONDS_WORTH_SHARING))
                yield from _shared(bank, batches[done:], count)
                return


def _shared(
    bank: Bank, batches: Sequence[Sequence[Script]], workers: int
) -> Iterator[list[list[Outcome]]]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Ctrl-C is for this process to answer.
    deaf = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, deaf)
    try:
        yield from pool.map(_mark_in_worker, [bank.paths] * len(batches), batches)
    finally:
        pool.shutdown(cancel_futures=True)


def mark_scripts(
    bank: Bank, scripts: Sequence[Script], workers: int, advance: Callable[[float], object]
) -> Iterator[list[Outcome]]:
    """Give the scripts sorted: a key is compiled once for all the neighbours that share it.

    `advance` is told each share of the work done.
    """
    batches = [scripts[start : start + BATCH] for start in range(0, len(scripts), BATCH)]
    for outcomes in _marked_batches(bank, batches, workers):
        yield from outcomes
        advance(len(outcomes) / len(scripts))
