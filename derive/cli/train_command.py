"""`derive train`"""

import json
import sys
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import click

from derive.cli.options import json_option
from derive.cli.output import Output, output_options, progress
from derive.cli.table_input import reading, sheet_option
from derive.errors import InputError
from derive.tables.numbers import MARK_NAMES, plain_number

if TYPE_CHECKING:
    from derive.perceptron.training import Training

MARKS = {name: mark for mark, name in MARK_NAMES.items()}


def _rate(_ctx: object, _option: object, typed: str) -> Decimal | Fraction:
    number = plain_number(typed) or "0"
    if not Fraction("1e-12") <= Fraction(number) <= 10**12:
        raise InputError(f"--rate {typed}: give a number such as 0.1, from 1e-12 to 1e12.")
    return Fraction(number) if "/" in number else Decimal(number)


def _json_lines(run: "Training") -> Iterator[str]:
    """A line an update, so that a long trace is never held whole. Decimals keep every digit."""

    def weights(values: Iterable[Decimal | Fraction]) -> str:
        *w, b = map(str, values if run.data.exact is Decimal else map(float, values))
        return f'"w": [{", ".join(w)}], "b": {b}'

    summary = {
        "converged": run.converged,
        "epochs": len(run.epochs),
        "mistakes": run.mistakes,
        "margin": run.margin,
        "bound": run.bound and float(min(run.bound, Fraction(sys.float_info.max))),
        "passed_over": run.data.passed_over,
        "labels": {name: sign for sign, name in run.data.classes.items()},
    }
    yield f'{json.dumps(summary)[:-1]}, {weights(run.weights)}, "updates": [\n'
    for update in run.updates():
        end = "," if update.number < run.count else "]}"
        yield f'  {{"row": {update.row}, "epoch": {update.epoch}, {weights(update.after)}}}{end}\n'


@click.command("train")
@click.argument("data", type=click.Path(path_type=Path))
@click.option("--rate", "--eta", default="1", callback=_rate, help="The step size η. Default: 1.")
@click.option(
    "--epochs",
    type=click.IntRange(1, 1_000_000),
    metavar="COUNT",
    help="Stop after so many sweeps. Default: 1,000, or once past 200,000 updates.",
)
@click.option("--label", metavar="COLUMN", help="The label's column, by heading or number.")
@click.option("--positive", metavar="LABEL", help="The label that is +1.")
@click.option("--decimal", type=click.Choice(list(MARKS)), help="The table's decimal mark.")
@sheet_option
@click.option("--all", "whole", is_flag=True, help="List every update of a long trace.")
@json_option
@output_options
def command(
    data: Path,
    rate: Decimal | Fraction,
    epochs: int | None,
    label: str | None,
    positive: str | None,
    decimal: str | None,
    sheet: str | None,
    whole: bool,
    as_json: bool,
    output: Output,
) -> None:
    """Run the perceptron rule on DATA, update by update.

    DATA is a CSV or xlsx table with one point a row: its features, then its label. Labels are
    +1 and -1, 1 and 0, or any two names.
    """
    from derive.perceptron.training import read_dataset, train
    from derive.perceptron.training.report import training_document

    with reading(data, sheet) as table:
        dataset = read_dataset(table, label, positive, MARKS.get(decimal or ""))
    with progress("Training", 1) as advance:
        run = train(dataset, rate, epochs, advance)
    if as_json:
        sys.stdout.writelines(_json_lines(run))
    if output.path or not as_json:
        output.write(training_document(run, data.name, whole), sources=[data])
