"""Item analysis: how hard each question was, whom it told apart, and how it went wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import StatisticsError, correlation, fmean

from derive.bank import Part
from derive.classroom.marks import Marked, Marks
from derive.classroom.values import LETTERED, same_value_as, spelled_out

# A correlation of fewer scores than this is noise.
FEWEST_STUDENTS = 5
# Groups are confirmed by the checker, the largest first, and only as far as anyone reads.
GROUPS_CONFIRMED = 8


@dataclass(frozen=True)
class WrongAnswer:
    """One value, in each spelling that students gave it, the commonest first."""

    count: int
    spellings: list[str]
    # The author's feedback on a listed mistake, or that only the form is wrong.
    note: str
    # Given only where it differs from paper to paper.
    key: str


@dataclass(frozen=True)
class Item:
    part: Part
    marked: int
    blank: int
    waiting: int
    # The share of its points that the class earned: the higher, the easier.
    difficulty: float | None
    # The correlation of its score with the rest of the paper's.
    discrimination: float | None
    wrong_answers: list[WrongAnswer]


def _split_by_value(part: Part, rows: list[Marked]) -> Iterator[list[Marked]]:
    """Rows with one fingerprint, parted where the checker does not find them equal."""
    for _ in range(GROUPS_CONFIRMED):
        if len(rows) < 2 or rows[0].outcome.note:
            break
        typed = Counter(row.response.answer for row in rows)
        [(commonest, _)] = typed.most_common(1)
        same = same_value_as(part.variant(rows[0].response.variant or 0), commonest)
        equal = set(filter(same, typed))
        yield [row for row in rows if row.response.answer in equal]
        rows = [row for row in rows if row.response.answer not in equal]
    else:
        return
    if rows:
        yield rows


def _wrong_answers(part: Part, rows: Sequence[Marked]) -> list[WrongAnswer]:
    alike: dict[int, list[Marked]] = defaultdict(list)
    for row in rows:
        if row.outcome.status == "incorrect" and not row.decided:
            alike[row.outcome.value].append(row)
    largest = islice(sorted(alike.values(), key=len, reverse=True), GROUPS_CONFIRMED)
    groups = [group for bucket in largest for group in _split_by_value(part, bucket)]

    def described(group: list[Marked]) -> WrongAnswer:
        first = group[0].response
        typed = Counter(row.response.answer for row in group)
        spellings = [text for text, _ in typed.most_common()]
        if part.kind in LETTERED:
            spellings = [spelled_out(part.variant(first.variant or 0), first.answer)]
        keys = {row.outcome.key for row in group}
        varies = part.question.drawn and part.kind not in LETTERED
        key = keys.pop() if varies and len(keys) == 1 else ""
        return WrongAnswer(len(group), spellings, group[0].outcome.note, key)

    return list(map(described, sorted(groups, key=len, reverse=True)[:GROUPS_CONFIRMED]))


def _discrimination(scores: Sequence[float], rests: Sequence[float]) -> float | None:
    try:
        return correlation(scores, rests) if len(scores) >= FEWEST_STUDENTS else None
    except StatisticsError:  # Everyone has the same score.
        return None


def totals(marks: Marks) -> list[float]:
    return [sum(filter(None, scores)) for scores in marks.scores.values()]


def analyse(marks: Marks) -> Iterator[Item]:
    """Answers that await review are left out of their own question's figures."""
    sums = totals(marks)
    for name in marks.asked:
        part = marks.exam.parts[name]
        rows = [marks.counted(student, name) for student in marks.scores]
        pairs = [
            (row.outcome.score, round(total - row.outcome.score, 9))
            for row, total in zip(rows, sums, strict=True)
            if row and row.outcome.score is not None
        ]
        scores, rests = [score for score, _ in pairs], [rest for _, rest in pairs]
        given = list(filter(None, rows))
        # Blanks are marked at once, so they would speak for a class whose prose is still unread.
        telling = 2 * len(pairs) >= len(given)
        yield Item(
            part,
            len(pairs),
            sum(row.outcome.status == "blank" for row in given),
            len(given) - len(pairs),
            fmean(scores) / part.points if telling and scores and part.points else None,
            _discrimination(scores, rests) if telling else None,
            _wrong_answers(part, given),
        )
