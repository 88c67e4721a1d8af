"""The end of a session: how it went, and when to come back."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil

from derive.bank import Variant
from derive.cli.tutor import feedback
from derive.cli.tutor.console import BOLD, Console
from derive.cli.tutor.feedback import INDENT
from derive.english import counted
from derive.study.plan import Parts, Records, due_at, queues
from derive.study.schedule import days_between
from derive.study.turn import OUTCOMES, Turn


def when(due: datetime, now: datetime) -> str:
    wait, days = due - now, days_between(now, due)
    if wait <= timedelta(0):
        return "now"
    if wait <= timedelta(hours=1):
        return f"in {counted(ceil(wait.total_seconds() / 60), 'minute')}"
    if days == 0:
        return "later today"
    day = due.astimezone()
    return "tomorrow" if days == 1 else f"in {days} days, on {day:%a} {day.day} {day:%b}"


def outlook(console: Console, pool: Sequence[Parts], records: Records, now: datetime) -> None:
    due, new, _ = queues(pool, records, now)
    if due:
        console.tell(f"Still due: {counted(len(due), 'question')}. Come back when you are ready.")
    elif dates := [date for parts in pool if (date := due_at(parts, records, now))]:
        console.tell(f"Come back {when(min(dates), now)}, when your next review is due.")
    if new:
        console.tell(f"{counted(len(new), 'new question')} to go, whenever you like.")


def quiz_summary(console: Console, turns: Sequence[Turn]) -> None:
    console.rule("Summary")
    outcomes = Counter(turn.outcome for turn in turns)
    right = sum(turn.solved for turn in turns)
    marked = right + outcomes["missed"]
    console.tell(f"{right} of {marked} correct." if marked else "Nothing marked.", BOLD)
    for outcome in OUTCOMES:
        if outcomes[outcome]:
            console.tell(f"{outcomes[outcome]} {outcome}", indent=INDENT)
    missed = (turn.variant.part.question.name for turn in turns if turn.outcome == "missed")
    console.tell(", ".join(dict.fromkeys(missed)), indent="To go over: ")


def exam_results(console: Console, paper: Sequence[Variant], turns: Sequence[Turn]) -> None:
    answered = [turn for turn in turns if turn.tries]
    for turn in answered:
        with console.together():
            _exam_result(console, turn)
    marks = [turn.tries[-1].mark for turn in answered]
    score, total = sum(mark.score for mark in marks), sum(variant.points for variant in paper)
    console.rule("Summary")
    console.tell(f"{round(score, 2):g} of {counted(total, 'point')}.", BOLD)
    if open_points := sum(mark.max for mark in marks if mark.status == "undecided"):
        console.tell(f"For a person to judge: {counted(open_points, 'point')} more.")
    if blank := len(paper) - len(answered):
        console.tell(f"Not answered: {blank} of {len(paper)}.")


def _exam_result(console: Console, turn: Turn) -> None:
    variant, (text, mark) = turn.variant, turn.tries[-1]
    earned = "?" if mark.status == "undecided" else f"{mark.score:.3g}"
    console.rule(f"{variant.part.name}: {earned} of {mark.max:g}")
    console.say(variant.stem)
    feedback.question(console, variant)
    console.tell(mark.read_as or text, indent=f"{INDENT}You gave: ")
    feedback.verdict(console, variant, mark, final=True)
    if not mark:
        feedback.key(console, variant)
    feedback.explanation(console, variant)
