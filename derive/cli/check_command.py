"""`derive check`"""

import os

import click

from derive.cli.options import echo_json, json_option
from derive.cli.output import progress
from derive.english import counted
from derive.errors import printable

MOST_CORES = 8


@click.command("check")
@click.argument("banks", nargs=-1, required=True, metavar="BANK...")
@json_option
@click.pass_context
def command(ctx: click.Context, banks: tuple[str, ...], as_json: bool) -> None:
    """Find every fault in each BANK: a file, a folder or a shipped bank's name.

    Each question is tried on every draw, or on a sample where there are more than 2,000.
    Exit status 1 means that there are faults.
    """
    from derive.bank.check import Checker

    checker = Checker(banks)
    with progress("Checking", len(checker.questions)) as advance:
        report = checker.run(advance, min(os.cpu_count() or 1, MOST_CORES))
    for warning in report.warnings:
        place = f"{warning.path}:{warning.line}"
        click.echo(printable(f"{place}: warning: {warning.message}"), err=True)
    if as_json:
        echo_json(
            [{"file": str(f.path), "line": f.line, "message": f.message} for f in report.faults]
        )
    elif report.faults:
        click.echo(printable("\n".join(map(str, report.faults))))
        click.echo(f"{counted(len(report.faults), 'fault')}.")
    else:
        tried = f"{counted(len(checker.questions), 'question')}, {counted(report.draws, 'draw')}"
        click.echo(f"{'No faults' if report.warnings else 'All sound'}: {tried} tried.")
    ctx.exit(1 if report.faults else 0)
