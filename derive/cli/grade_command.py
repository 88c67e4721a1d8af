"""`derive grade`"""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from derive.cli.class_options import selection_options
from derive.cli.options import json_option
from derive.cli.output import Output, progress
from derive.cli.table_input import reading, sheet_option, watching
from derive.errors import printable

if TYPE_CHECKING:
    from derive.classroom.analysis import Item
    from derive.classroom.marks import Marks, Repeats
    from derive.classroom.results import Destination
    from derive.markup import Document

PATH = click.Path(path_type=Path)
# Each worker holds its own copy of the bank and the checker.
MOST_CORES = 4


def _say(text: str) -> None:
    click.echo(printable(text), err=True)


def _json_lines(marks: "Marks") -> Iterator[str]:
    from derive.classroom.results import MARK_COLUMNS, mark_rows

    for index, row in enumerate(mark_rows(marks)):
        yield f"{',' if index else '['}\n  {json.dumps(dict(zip(MARK_COLUMNS, row, strict=True)))}"
    yield "\n]\n"


def _show(marks: "Marks", items: "Sequence[Item]", as_json: bool) -> None:
    from derive.classroom.report import class_report

    if as_json:
        sys.stdout.writelines(_json_lines(marks))
        for note in marks.notes:
            _say(note)
    else:
        Output().write(class_report(marks, items, full=False))


def _write_files(
    files: "Destination", marks: "Marks", report: "Document", decisions: Sequence[Path]
) -> None:
    from derive.classroom import results
    from derive.classroom.review import write_review
    from derive.tables import write_table

    write_review(files.review, marks)
    with files.replacing():
        with watching("Writing", results.mark_rows(marks), len(marks.rows)) as rows:
            write_table(files.marks, results.MARK_COLUMNS, rows, decisions)
        columns = results.gradebook_columns(marks)
        write_table(files.gradebook, columns, results.gradebook_rows(marks), decisions)
        _say(f"Wrote {files.marks}\nWrote {files.gradebook}\nWrote {files.review}")
        Output(files.report).write(report)
    if waiting := sum(row.awaits_review for row in marks.rows):
        _say(
            f"To review: {waiting:,}. Fill in the decision column of {files.review}, and run again."
        )


@click.command("grade")
@click.argument("bank")
@click.argument("responses", type=PATH)
@click.option(
    "-o",
    "--output",
    type=PATH,
    help="A folder for the marks, the gradebook, the list for review and the report. "
    "Or NAME.xlsx or NAME.csv for the marks, with the others beside it.",
)
@click.option(
    "--decisions",
    type=PATH,
    multiple=True,
    help="A table of your own decisions. The list for review in --output is always read.",
)
@click.option("--report", type=PATH, help="Write the report here too: .html, .pdf, .md.")
@click.option("--student", metavar="COLUMN", help="The heading of the column that says who.")
@click.option(
    "--variant", type=click.IntRange(0), metavar="N", help="The paper, where the table gives none."
)
@click.option(
    "--repeats",
    type=click.Choice(["review", "first", "last"]),
    default="review",
    help="Which counts where a student gave different answers. Default: you review them.",
)
@selection_options
@sheet_option
@click.option("--jobs", type=click.IntRange(1, 60), metavar="N", help="Use at most so many cores.")
@json_option
def command(
    bank: str,
    responses: Path,
    output: Path | None,
    decisions: tuple[Path, ...],
    report: Path | None,
    student: str | None,
    variant: int | None,
    repeats: "Repeats",
    only: tuple[str, ...],
    tags: tuple[str, ...],
    sheet: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Mark a class's RESPONSES against BANK.

    RESPONSES is a CSV or xlsx table. It has the columns student, question, answer and variant;
    or a row for each student, with a variant column and one for each question.

    An answer that cannot be marked has no score until you decide it. Fill in the decision column
    of the list for review, and run the same command again.
    """
    from derive.bank import load_bank
    from derive.classroom.analysis import analyse
    from derive.classroom.exam import Exam
    from derive.classroom.marks import mark_class
    from derive.classroom.report import class_report
    from derive.classroom.responses import read_responses
    from derive.classroom.results import Destination
    from derive.classroom.review import Review, apply_decisions

    exam = Exam.of(load_bank(bank), only, tags)
    sources = [responses, *exam.bank.paths]
    files = Destination.of(output) if output else None
    page = Output(report) if report and not (files and report == files.report) else None
    with reading(responses, sheet, formulas=True) as table:
        answers = read_responses(table, exam, student, variant)
    if files:
        files.prepare(sources)
    reviews = list(map(Review.read, [*(files.reviews if files else ()), *decisions]))

    analysed = bool(files or page or not as_json)
    with progress("Marking", sum(bool(one.answer) for one in answers.items)) as advance:
        cores = jobs or min(os.cpu_count() or 1, MOST_CORES)
        marks = mark_class(exam, answers, repeats, cores, analysed, advance)
    apply_decisions(marks, reviews)

    items = list(analyse(marks)) if analysed else []
    try:
        _show(marks, items, as_json)
    finally:  # A pager that is closed early must not cost the files.
        if files:
            _write_files(files, marks, class_report(marks, items, full=True), decisions)
        if page:
            page.write(class_report(marks, items, full=True), sources=[*sources, *decisions])
    if not (files or as_json):
        _say("Add -o FOLDER to save the marks, a gradebook, a list for review and a report.")
