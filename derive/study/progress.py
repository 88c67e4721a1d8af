"""What is known, weak and due."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from derive.bank import Bank
from derive.study.plan import Records, topic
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
    # From a bank that is known only from the record, which a quiz asks only if it is named.
    elsewhere: bool

    @property
    def name(self) -> str:
        return f"{self.question} (in {self.bank})" if self.elsewhere else self.question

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
    tags: dict[Topic, Sequence[str]] = {topic(part): part.question.tags for part in bank.parts}
    loaded = {key.bank for key in tags}
    if elsewhere:
        tags |= {key: record.tags for key, record in records.items() if key.bank not in loaded}
    questions: dict[tuple[str, str], list[Topic]] = defaultdict(list)
    for key in tags:
        questions[key.bank, key.question.partition(".")[0]].append(key)

    def standing(bank_id: str, question_id: str, parts: list[Topic]) -> Standing:
        memories = [records[key].memory for key in parts if key in records]
        each = (records[key].memory.standing if key in records else "new" for key in parts)
        due = min((memory.due_at(now) for memory in memories), default=None)
        worst = min(each, key=STANDINGS.index)
        return Standing(bank_id, question_id, tags[parts[-1]], worst, due, bank_id not in loaded)

    return [standing(*ids, parts) for ids, parts in questions.items()]


def mastery(questions: Iterable[Standing], now: datetime) -> list[Mastery]:
    by_tag: dict[str, list[Standing]] = defaultdict(list)
    for question in questions:
        for tag in question.tags or [UNTAGGED]:
            by_tag[tag].append(question)

    def of(tag: str, tagged: list[Standing]) -> Mastery:
        count = Counter(question.standing for question in tagged)
        due = sum(question.is_due(now) for question in tagged)
        return Mastery(tag, len(tagged), due=due, **{name: count[name] for name in STANDINGS})

    return [of(tag, by_tag[tag]) for tag in sorted(by_tag)]
