"""When to ask a question again. FSRS models the memory; days are the learner's calendar days."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import fsrs

RETRY_AFTER = timedelta(minutes=10)
# A question is known once it is expected to stay in mind for this many days.
KNOWN_DAYS = 7


class Rating(IntEnum):
    """FSRS's ratings, by its own numbers. A mark cannot show that a question was Easy."""

    AGAIN = 1
    HARD = 2
    GOOD = 3


def rate(solved: bool, helps: int) -> Rating:
    """`helps` counts the wrong tries and the hints on the way."""
    if not solved or helps > 2:
        return Rating.AGAIN
    return Rating.HARD if helps else Rating.GOOD


@dataclass(frozen=True, slots=True)
class Memory:
    """How well one question is held, as of its last review."""

    stability: float
    difficulty: float
    rating: Rating
    reviewed: datetime
    due: datetime

    def due_at(self, now: datetime) -> datetime:
        # A review dated well ahead was made under a wrong clock, so its due date means nothing.
        return now if self.reviewed > now + timedelta(days=1) else self.due

    @property
    def standing(self) -> str:
        if self.rating < Rating.GOOD:
            return "weak"
        return "known" if self.stability >= KNOWN_DAYS else "learning"


@cache
def _scheduler() -> "fsrs.Scheduler":
    import fsrs

    return fsrs.Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
    )


def days_between(earlier: datetime, later: datetime) -> int:
    """The local midnights from one moment to another."""
    return (later.astimezone().date() - earlier.astimezone().date()).days


def review(memory: Memory | None, rating: Rating, now: datetime) -> Memory:
    import fsrs

    now = now.astimezone(UTC)
    card = fsrs.Card(card_id=0, due=now)
    if memory:
        # FSRS counts whole 24-hour periods, and would take last night's review for today's.
        elapsed = timedelta(days=max(0, days_between(memory.reviewed, now)))
        card.state, card.step, card.last_review = fsrs.State.Review, None, now - elapsed
        card.stability, card.difficulty = memory.stability, memory.difficulty
    card, _ = _scheduler().review_card(card, fsrs.Rating(rating), now)
    assert card.stability is not None and card.difficulty is not None
    midnight = datetime.combine(now.astimezone().date() + (card.due - now), time.min)
    due = now + RETRY_AFTER if rating is Rating.AGAIN else midnight
    return Memory(card.stability, card.difficulty, rating, now, due.astimezone(UTC))
