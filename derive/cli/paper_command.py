"""`derive paper`"""

from pathlib import Path

import click

from derive.cli.class_options import selection_options
from derive.cli.output import Output, progress
from derive.errors import InputError
from derive.files import refuse_overwriting

FILE = click.Path(path_type=Path, dir_okay=False)
PRINTED_LIMIT = 50_000


@click.command("paper")
@click.argument("bank")
@click.option(
    "-o",
    "--output",
    "path",
    type=FILE,
    required=True,
    help="The papers. The ending picks the format: .pdf, .tex, .html, .md or .txt.",
)
@click.option("--keys", "keys_path", type=FILE, help="The keys. Default: FILE with -keys added.")
@click.option(
    "--variants",
    type=click.IntRange(1, 2_000),
    default=1,
    metavar="COUNT",
    help="How many different papers. Default: 1.",
)
@click.option(
    "--first",
    type=click.IntRange(0, 10**9),
    default=1,
    metavar="N",
    help="The first paper's number. Default: 1.",
)
@selection_options
def command(
    bank: str,
    path: Path,
    keys_path: Path | None,
    variants: int,
    first: int,
    only: tuple[str, ...],
    tags: tuple[str, ...],
) -> None:
    """Write numbered exam papers from BANK, and their keys in a second file.

    A paper's number is the variant that `derive grade` needs to mark it.
    """
    from derive.bank import load_bank
    from derive.classroom.exam import Exam
    from derive.classroom.papers import keys, papers

    papers_output = Output(path)
    keys_path = keys_path or path.with_stem(f"{path.stem}-keys")
    keys_output = Output(keys_path)
    if str(keys_path.resolve()).casefold() == str(path.resolve()).casefold():
        raise InputError(f"--keys {keys_path}: the papers go there. Choose another name.")
    exam = Exam.of(load_bank(bank), only, tags)
    if variants * len(exam.parts) > PRINTED_LIMIT:
        raise InputError(
            f"{variants:,} papers of {len(exam.parts):,} answers pass the limit of "
            f"{PRINTED_LIMIT:,} in all. Print them in batches, with --first."
        )
    for target in (path, keys_path):
        refuse_overwriting(target, exam.bank.paths)
    numbers = range(first, first + variants)
    # The keys come first, so that a fault in a solution leaves no papers without them.
    with progress("Working the keys", variants) as advance:
        worked = keys(exam, numbers, advance)
    papers_output.write(papers(exam, numbers))
    keys_output.write(worked)
