"""`derive quiz`."""

import getpass
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from derive.bank import Variant, load_bank
from derive.cli.tutor.console import Console
from derive.cli.tutor.dialogue import Dialogue
from derive.cli.tutor.summary import exam_results, outlook, quiz_summary
from derive.english import counted
from derive.errors import InputError
from derive.study.answer_sheet import AnswerSheet
from derive.study.plan import SESSION_SIZE, Parts, fresh_variant, queues, selected
from derive.study.store import Store, progress_file
from derive.study.turn import utc_now


@click.command()
@click.argument("banks", nargs=-1, metavar="[BANK]...")
@click.option("--only", multiple=True, metavar="ID", help="Ask this, due or not. Repeatable.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Keep to a topic. Repeatable.")
@click.option(
    "-n",
    "count",
    type=click.IntRange(min=1),
    metavar="COUNT",
    help=f"Ask at most this many questions.  [default: {SESSION_SIZE}]",
)
@click.option("--ahead", is_flag=True, help="Go on to questions that are not due yet.")
@click.option(
    "--variant",
    type=click.IntRange(0, 10**15),
    metavar="N",
    help="Use the numbers of variant N, not fresh ones.",
)
@click.option("--exam", is_flag=True, help="Every question, one try, no feedback until the end.")
@click.option(
    "-o",
    "--output",
    "sheet_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save an exam's answers for `derive grade`, as .csv or .xlsx.",
)
@click.option("--student", metavar="NAME", help="The name on them.  [default: your login name]")
@click.option("--no-save", is_flag=True, help="Neither read nor write your progress.")
def command(
    banks: tuple[str, ...],
    only: tuple[str, ...],
    tags: tuple[str, ...],
    count: int | None,
    ahead: bool,
    variant: int | None,
    exam: bool,
    sheet_path: Path | None,
    student: str | None,
    no_save: bool,
) -> None:
    """Take a quiz: what is due, then what is new.

    BANK is a file, a folder or a shipped bank's name. With none, every shipped bank is used.
    In place of an answer, type :hint, :skip, :solution, :help or :quit.
    """
    if sheet_path and not exam:
        raise InputError(f"{sheet_path}: only an exam's answers are saved to a file. Add --exam.")
    pool, console = selected(load_bank(*banks), only, tags), Console()
    with Store(None if no_save else progress_file()) as store:
        records = store.records()
        due, new, later = queues(pool, records, utc_now())
        if only or exam:
            asked, reviews = pool[:count], 0
        else:
            asked = (due + new + (later if ahead else []))[: count or SESSION_SIZE]
            reviews = min(len(due), len(asked))

        def variants_of(parts: Parts) -> list[Variant]:
            number = fresh_variant(parts, records) if variant is None else variant
            return [part.variant(number) for part in parts]

        if not asked:
            console.tell("Nothing is due. To practise anyway, add --ahead.")
        elif exam:
            _exam(console, store, list(map(variants_of, asked)), sheet_path, student)
        else:
            _quiz(console, store, map(variants_of, asked), len(asked), reviews)
        console.stop()
        if not no_save:
            outlook(console, pool, store.records(), utc_now())


def _quiz(
    console: Console, store: Store, questions: Iterable[Sequence[Variant]], total: int, reviews: int
) -> None:
    to_review = f", {reviews} for review" if reviews else ""
    console.tell(f"{counted(total, 'question')}{to_review}.")
    dialogue = Dialogue(console, store, exam=False)
    try:
        dialogue.run(questions, total)
    finally:
        with console.together():
            quiz_summary(console, dialogue.turns)


def _exam(
    console: Console,
    store: Store,
    questions: Sequence[Sequence[Variant]],
    sheet_path: Path | None,
    student: str | None,
) -> None:
    paper = [variant for variants in questions for variant in variants]
    sheet = AnswerSheet(sheet_path, student or _login_name(), paper) if sheet_path else None
    dialogue = Dialogue(console, store, exam=True, sheet=sheet)
    console.tell(
        f"An exam of {counted(len(questions), 'question')}: one try each, and marks at the end. "
        "Finish your arithmetic: 3 earns the mark, and 1 + 2 does not."
    )
    dialogue.run(questions, len(questions))
    exam_results(console, paper, dialogue.turns)
    if sheet_path:
        console.tell(f"Your answers are in {sheet_path}")


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise InputError("The answers need a name on them. Add --student NAME.") from None
