"""Asking the bank for marks, on more cores the longer the job lasts."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache, lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from derive.bank import Bank, Variant, load_bank
from derive.bank.cores import shared
from derive.classroom.values import LETTERED, fingerprint, spelled_out
from derive.errors import InputError
from derive.markup import Screen, to_text

BATCH = 200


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


@lru_cache(maxsize=256)
def _plain(markdown: str) -> str:
    return to_text(markdown, Screen(width=None))


@lru_cache(maxsize=64)
def _key_of(variant: Variant) -> str:
    """Letters alone mean nothing away from the paper."""
    if variant.kind in LETTERED:
        return f"{variant.answer}: {_plain(spelled_out(variant, variant.answer))}"
    return variant.answer


def _outcome(variant: Variant, answer: str, earlier: Mapping[str, str], grouped: bool) -> Outcome:
    try:
        mark = variant.mark(answer, earlier)
        is_wrong = mark.status == "incorrect"
        value = fingerprint(variant, answer, mark.mistake) if grouped and is_wrong else 0
    except InputError:  # The bank's fault, and so every student's.
        raise
    except Exception as bug:  # The rest of the class must still be marked.
        return Outcome("undecided", None, f"A bug in derive stopped this mark: {bug!r}.")
    message = mark.message
    if mark.span and mark.status == "invalid":  # A caret beneath the text is no use in a cell.
        message = f"{mark.hint} (At character {mark.span[0] + 1}.)"
    elif mark.markdown:
        message = _plain(message)
    score = mark.score if mark.status in ("correct", "incorrect") else None
    note = message if mark.markdown else "The right value, in the wrong form." * mark.unfinished
    return Outcome(mark.status, score, message, mark.read_as, _key_of(variant), value, note)


def _outcomes(bank: Bank, grouped: bool, script: Script) -> Iterator[Outcome]:
    earlier: dict[str, str] = {}
    for name, answer in script.answers:
        part = bank[name]
        yield _outcome(part.variant(script.variant), answer, earlier, grouped)
        earlier[part.id] = answer


def _mark(bank: Bank, grouped: bool, batch: Sequence[Script]) -> list[list[Outcome]]:
    return [list(_outcomes(bank, grouped, script)) for script in batch]


_load_once = cache(load_bank)


def _load_and_mark(
    paths: list[Path], grouped: bool, batch: Sequence[Script]
) -> list[list[Outcome]]:
    return _mark(_load_once(*paths), grouped, batch)


def mark_scripts(
    bank: Bank, scripts: Iterator[Script], cores: int, grouped: bool
) -> Generator[list[Outcome]]:
    """A key is compiled once for all the neighbours that share it.

    `grouped`: give wrong answers their `value`, which only the item analysis needs.
    """
    batches = iter(lambda: list(islice(scripts, BATCH)), [])
    here, elsewhere = partial(_mark, bank, grouped), partial(_load_and_mark, [*bank.paths], grouped)
    with closing(shared(here, elsewhere, batches, cores)) as results:
        yield from chain.from_iterable(results)
