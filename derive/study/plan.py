"""Which questions a session asks, and with which numbers."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from derive.bank import Bank, Part
from derive.errors import InputError, printable
from derive.study.store import Record, Topic

SESSION_SIZE = 10
# How many variants to look through for numbers that differ from the last ones.
_FRESH_TRIES = 8

# The parts of one question that are to be asked.
Parts = Sequence[Part]
Records = Mapping[Topic, Record]


def topic(part: Part) -> Topic:
    # The id may be a file's name, with bytes that are not text.
    return Topic(printable(part.question.bank_id), part.id)


def selected(bank: Bank, names: Sequence[str] = (), tags: Iterable[str] = ()) -> list[Parts]:
    """The questions named, in that order, or else all; of those, the ones with any of `tags`."""
    pool = _named(bank, names) or [question.parts for question in bank.questions]
    offered = {tag for parts in pool for tag in _tags(parts)}
    wanted = {tag.casefold() for tag in tags}
    if unknown := sorted(wanted - offered):
        mend = f"Choose from: {', '.join(sorted(offered))}." if offered else "Leave out --tag."
        raise InputError(f"--tag {unknown[0]}: none of these questions has that tag. {mend}")
    return [parts for parts in pool if not wanted or wanted & _tags(parts)]


def _named(bank: Bank, names: Sequence[str]) -> list[Parts]:
    """Parts of one question that are named in their own order are asked as one question."""
    pool: list[Parts] = []
    for part in (part for name in names for part in bank.select(name)):
        siblings = part.question.parts
        if pool and pool[-1][-1] in siblings[: siblings.index(part)]:
            pool[-1] = (*pool[-1], part)
        else:
            pool.append((part,))
    return pool


def _tags(parts: Parts) -> set[str]:
    return {tag.casefold() for tag in parts[0].question.tags}


def _met(parts: Parts, records: Records) -> list[Record]:
    return [records[key] for key in map(topic, parts) if key in records]


def due_at(parts: Parts, records: Records, now: datetime) -> datetime | None:
    """When the first of the parts that have been met falls due."""
    return min((record.memory.due_at(now) for record in _met(parts, records)), default=None)


def queues(
    pool: Iterable[Parts], records: Records, now: datetime
) -> tuple[list[Parts], list[Parts], list[Parts]]:
    """What is due, longest waiting first; what is new, in order; the rest, soonest first."""
    due: list[Parts] = []
    new: list[Parts] = []
    later: list[Parts] = []
    for parts in pool:
        if (date := due_at(parts, records, now)) and date <= now:
            due.append(parts)
        elif len(_met(parts, records)) < len(parts):
            new.append(parts)
        else:
            later.append(parts)
    for queue in (due, later):
        queue.sort(key=lambda parts: due_at(parts, records, now) or now)
    return due, new, later


def fresh_variant(parts: Parts, records: Records) -> int:
    """The next variant after the last one met, passing over any that repeats its numbers."""
    last = max((record.variant for record in _met(parts[0].question.parts, records)), default=0)
    if not last or not parts[0].question.drawn:
        return last + 1
    seen = parts[0].variant(last).values
    candidates = range(last + 1, last + 1 + _FRESH_TRIES)
    return next((n for n in candidates if parts[0].variant(n).values != seen), last + 1)
