"""One part of a question being answered: its tries, its hints, and what goes on record."""

from datetime import UTC, datetime
from typing import NamedTuple

from derive.bank import Mark, Variant
from derive.study.plan import topic
from derive.study.schedule import rate
from derive.study.store import Attempt, Review, Store, stamp

TYPED_TRIES = 3
LETTERED_TRIES = 2
OUTCOMES = ("right first time", "right with help", "missed", "not judged", "skipped")


def utc_now() -> datetime:
    return datetime.now(UTC)


class Try(NamedTuple):
    text: str
    mark: Mark


class Turn:
    """Every method that marks has saved the attempt by the time that it returns.

    `answers` is shared by the parts of a question, so that a slip is followed through.
    """

    def __init__(
        self, variant: Variant, store: Store, answers: dict[str, str], exam: bool = False
    ) -> None:
        self.variant, self.exam = variant, exam
        self.tries: list[Try] = []
        self.hints_taken = 0
        self.over = self.solution_seen = False
        self._store, self._answers = store, answers
        self._hints = variant.hints()
        self._unjudged_row: int | None = None

    @property
    def tries_left(self) -> int:
        allowed = LETTERED_TRIES if self.variant.options else TYPED_TRIES
        return (1 if self.exam else allowed) - len(self.tries)

    @property
    def solved(self) -> bool:
        return bool(self.tries and self.tries[-1].mark)

    @property
    def skipped(self) -> bool:
        return not self.tries and not self.solution_seen

    @property
    def outcome(self) -> str:
        if self.skipped:
            return "skipped"
        if self.solved:
            return "right with help" if self.helps else "right first time"
        if self.tries and self.tries[-1].mark.status == "undecided":
            return "not judged"
        return "missed"

    @property
    def helps(self) -> int:
        """The hints and the earlier tries behind the latest answer."""
        return self.hints_taken + len(self.tries[1:])

    def hint(self) -> str | None:
        hint = next(self._hints, None)
        if hint is not None:
            self.hints_taken += 1
        return hint

    def answer(self, text: str) -> Mark:
        if self.variant.kind == "working" and not self.exam:
            mark = self.variant.mark_line(text)
        else:
            mark = self.variant.mark(text, self._answers)
        if mark.needs_judge and not self.exam:
            self.tries.append(Try(text, mark))
            # A near spelling is no attempt until the learner has judged it.
            if mark.costs_attempt or self.variant.kind == "recall":
                self._unjudged_row = self._store.save(self._attempt())
        # To say that an exam answer is right but unfinished would be feedback, so it stands.
        elif mark.costs_attempt or (self.exam and mark.status != "invalid"):
            self.tries.append(Try(text, mark))
            self._conclude(over=bool(mark) or not self.tries_left)
        return mark

    def judge(self, share: float) -> Mark:
        """The learner's own decision on words that the bank cannot mark."""
        mark = self.variant.judged(share)
        self.tries[-1] = Try(self.tries[-1].text, mark)
        self._conclude(over=True)
        return mark

    def leave(self, solution_seen: bool = False) -> None:
        """Move on unanswered. That is a lapse after a wrong try or the solution, else nothing."""
        if not self.over and (solution_seen or any(mark.costs_attempt for _, mark in self.tries)):
            self._store.save(None, self._review())
        self.over, self.solution_seen = True, solution_seen

    def _conclude(self, over: bool) -> None:
        text, mark = self.tries[-1]
        ending = self._review() if over and mark.status != "undecided" else None
        self._store.save(self._attempt(), ending, self._unjudged_row)
        self._answers[self.variant.part.id] = text
        self.over = over

    def _attempt(self) -> Attempt:
        text, mark = self.tries[-1]
        return Attempt(
            stamp(utc_now()),
            *topic(self.variant.part),
            variant=self.variant.number,
            answer=text,
            status=mark.status,
            score=mark.score,
            points=mark.max,
            hints=self.hints_taken,
            mistake=mark.mistake,
            mode="exam" if self.exam else "quiz",
        )

    def _review(self) -> Review:
        part = self.variant.part
        # A second pick from a short list is a guess by elimination, and shows no recall.
        guessed = self.variant.kind == "choice" and not self.variant.several and len(self.tries) > 1
        rating = rate(self.solved and not guessed, self.helps)
        return Review(topic(part), part.question.tags, self.variant.number, rating, utc_now())
