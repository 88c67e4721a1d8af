"""`derive progress`."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import click

from derive.bank import load_bank
from derive.bank.filling import blanked
from derive.cli.options import echo_json, json_option
from derive.cli.output import screen
from derive.cli.tutor.summary import when
from derive.english import counted
from derive.errors import printable
from derive.markup import Block, Document, Heading, Items, Paragraph, Table, code, escape, render
from derive.study.progress import Mastery, Standing, mastery, standings
from derive.study.schedule import KNOWN_DAYS
from derive.study.store import Attempt, Mistake, Store, progress_file, stamp
from derive.study.turn import utc_now

MOST_LISTED = 8


@click.command()
@click.argument("banks", nargs=-1, metavar="[BANK]...")
@click.option(
    "-o",
    "--export",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write every attempt to a .csv or .xlsx file.",
)
@json_option
def command(banks: tuple[str, ...], export: Path | None, as_json: bool) -> None:
    """See what is known, weak and due.

    With no BANK, this covers the shipped banks and every other that you have answered from.
    """
    now, bank, path = utc_now(), load_bank(*banks), progress_file()
    with Store(path, writing=False) as store:
        questions = standings(bank, store.records(), now, elsewhere=not banks)
        bank_ids = {question.bank for question in questions}

        def covered(bank_id: str) -> bool:
            return not banks or bank_id in bank_ids

        counts = [count for bank_id, count in store.counts().items() if covered(bank_id)]
        mistakes = [mistake for mistake in store.recurring_mistakes() if covered(mistake.bank)]
        if export:
            from derive.tables import write_table

            history = [attempt for attempt in store.history() if covered(attempt.bank)]
            write_table(export, Attempt._fields, history, [path, *bank.paths])
            click.echo(printable(f"Wrote {counted(len(history), 'attempt')} to {export}"), err=True)
    attempts, correct = sum(tried for tried, _ in counts), sum(right for _, right in counts)
    tags = mastery(questions, now)
    if as_json:
        echo_json(
            {
                "attempts": attempts,
                "correct": correct,
                "due": sum(question.is_due(now) for question in questions),
                "tags": list(map(asdict, tags)),
                "mistakes": [mistake._asdict() for mistake in mistakes],
                "questions": [asdict(q) | {"due": q.due and stamp(q.due)} for q in questions],
            }
        )
    elif not export:
        blocks = [
            Paragraph(
                f"{counted(attempts, 'attempt')}, {correct} correct."
                if attempts
                else "No attempts yet. Start with `derive quiz`."
            ),
            *_mastery(tags),
            *_weak(questions),
            *_mistakes(mistakes),
            *_due(questions, now),
        ]
        click.echo(render(Document("Progress", blocks), "text", screen=screen()), nl=False)


def _mastery(tags: Sequence[Mastery]) -> list[Block]:
    columns = ("known", "learning", "weak", "new", "due")
    rows = [
        [escape(tag.tag), *(str(getattr(tag, column) or "-") for column in columns)] for tag in tags
    ]
    return [
        Table(["tag", *columns], rows, "lrrrrr"),
        Paragraph(
            f"Known: likely to stay with you for {KNOWN_DAYS} days or more. "
            "Weak: missed or needed help last time."
        ),
    ]


def _names(questions: Sequence[Standing]) -> str:
    names = [question.name for question in questions[:MOST_LISTED]]
    rest = len(questions) - len(names)
    return escape(", ".join(names)) + (f" and {rest} more" if rest else "")


def _weak(questions: Sequence[Standing]) -> list[Block]:
    weak = [question for question in questions if question.standing == "weak"]
    return [Heading("Weak"), Paragraph(_names(weak))] if weak else []


def _mistakes(mistakes: Sequence[Mistake]) -> list[Block]:
    items = [
        f"{code(mistake.question)}, {mistake.times} times: {blanked(mistake.mistake, '...')}"
        for mistake in mistakes[:MOST_LISTED]
    ]
    return [Heading("Recurring mistakes"), Items(items)] if items else []


def _due(questions: Sequence[Standing], now: datetime) -> list[Block]:
    groups: dict[str, list[Standing]] = {}
    for question in sorted(questions, key=lambda question: question.due or now):
        if question.due:
            groups.setdefault(when(question.due, now), []).append(question)
    items = [f"{time}: {_names(group)}" for time, group in groups.items()]
    return [Heading("Due"), Items(items[:MOST_LISTED])] if items else []
