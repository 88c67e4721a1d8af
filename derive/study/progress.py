"""What is known, weak and due."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from derive.bank import Bank
from derive.study.plan import Records, topic
from derive.study.schedule import Memory
from derive.study.store import Topic

# From worst to best. A question stands where its worst part does.
STANDINGS = ("weak", "new", "learning", "known")
UNTAGGED = "(no tag)"


@dataclass(frozen=True)
class Standing:
    bank: str
    question: str
    tags: Sequence[str]
    standing: str
    due: datetime | None

    def is_due(self, now: datetime) -> bool:
        return self.due is not None and self.due <= now


@dataclass(frozen=True)
class Mastery:
    tag: str
    questions: int
    known: int
    learning: int
    weak: int
    new: int
    due: int


def standings(bank: Bank, records: Records, now: datetime, elsewhere: bool) -> list[Standing]:
    """Each question of `bank`; with `elsewhere`, also those on record from any other bank."""
    parts: dict[Topic, list[Memory | None]] = defaultdict(list)
    tags: dict[Topic, Sequence[str]] = {}
    for part in bank.parts:
        question, record = Topic(part.question.bank_id, part.question.id), records.get(topic(part))
        parts[question].append(record.memory if record else None)
        tags[question] = part.question.tags
    loaded = {question.bank for question in parts}
    for (bank_id, part_id), record in records.items():
        if elsewhere and bank_id not in loaded:
            question = Topic(bank_id, part_id.partition(".")[0])
            parts[question].append(record.memory)
            tags[question] = record.tags
    return [
        Standing(
            *question,
            tags[question],
            min((memory.standing if memory else "new" for memory in memories), key=STANDINGS.index),
            min((memory.due_at(now) for memory in memories if memory), default=None),
        )
        for question, memories in parts.items()
    ]


def mastery(questions: Iterable[Standing], now: datetime) -> list[Mastery]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for question in questions:
        for tag in question.tags or [UNTAGGED]:
            counts[tag].update(
                {"questions": 1, question.standing: 1, "due": int(question.is_due(now))}
            )
    columns = ("questions", "due", *STANDINGS)
    return [
        Mastery(tag, **{column: count[column] for column in columns})
        for tag, count in sorted(counts.items())
    ]
