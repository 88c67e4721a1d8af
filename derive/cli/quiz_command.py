"""`derive quiz`."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from derive.bank import Variant, load_bank
from derive.cli.tutor.commands import menu
from derive.cli.tutor.console import FAINT, Console
from derive.cli.tutor.dialogue import Dialogue
from derive.cli.tutor.feedback import counted
from derive.cli.tutor.summary import exam_results, outlook, quiz_summary
from derive.errors import InputError
from derive.study.answer_sheet import AnswerSheet
from derive.study.plan import SESSION_SIZE, fresh_variant, queues, selected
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
        if only or exam:
            asked = pool[:count]
            opening = counted(len(asked), "question")
        else:
            due, new, later = queues(pool, records, utc_now())
            asked = (due + new + later * ahead)[: count or SESSION_SIZE]
            reviews = min(len(due), len(asked))
            opening = counted(len(asked), "question") + f", {reviews} for review" * bool(reviews)
        numbered = (
            (parts, fresh_variant(parts, records) if variant is None else variant)
            for parts in asked
        )
        questions = ([part.variant(number) for part in parts] for parts, number in numbered)
        if not asked:
            console.tell("Nothing is due. To practise anyway, add --ahead.")
        elif exam:
            _exam(console, store, list(questions), sheet_path, student)
        else:
            console.tell(f"{opening}. In place of an answer you can type:")
            dialogue = Dialogue(console, store, exam=False)
            try:
                _ask_all(dialogue, questions, len(asked))
            finally:
                quiz_summary(console, dialogue.turns)
        if pool and not no_save:
            outlook(console, pool, store.records(), utc_now())


def _exam(
    console: Console,
    store: Store,
    questions: Sequence[Sequence[Variant]],
    sheet_path: Path | None,
    student: str | None,
) -> None:
    paper = [variant for variants in questions for variant in variants]
    dialogue = Dialogue(console, store, exam=True)
    if sheet_path:
        dialogue.on_answer = AnswerSheet(sheet_path, student or _login_name(), paper).enter
    console.tell(
        f"An exam of {counted(len(questions), 'question')}: one try each, and marks at the end. "
        "Finish your arithmetic: 3 earns the mark, and 1 + 2 does not. "
        "In place of an answer you can type:"
    )
    _ask_all(dialogue, iter(questions), len(questions))
    exam_results(console, paper, dialogue.turns)
    if sheet_path:
        console.tell(f"Your answers are in {sheet_path}")


def _ask_all(dialogue: Dialogue, questions: Iterator[Sequence[Variant]], total: int) -> None:
    dialogue.console.tell(menu(dialogue.exam), FAINT, "  ")
    with suppress(EOFError, KeyboardInterrupt):
        for position, variants in enumerate(questions, 1):
            dialogue.ask(variants, f"{position} of {total}: {variants[0].part.question.name}")


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise InputError("The answers need a name on them. Add --student NAME.") from None
