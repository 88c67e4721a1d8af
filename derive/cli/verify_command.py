"""`derive verify`: the first line of someone's working that does not follow."""

import sys
from pathlib import Path

import click

from derive.cli.options import assume_option, echo_json, json_option, sign_option, symbol_option
from derive.cli.output import Output, output_options
from derive.errors import InputError
from derive.files import MEGABYTE, read_text
from derive.notation import Scope
from derive.steps.working import verify

LIMIT = MEGABYTE // 5


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@symbol_option
@assume_option
@sign_option
@json_option
@output_options
def command(
    file: Path,
    symbols: dict[str, str],
    assume: tuple[str, ...],
    sign_at_zero: int,
    as_json: bool,
    output: Output,
) -> None:
    """Check the working in FILE: plain lines or a LaTeX align body. Use - for standard input.

    Each line must equal, or be equivalent to, the one before. After => it need only be implied.
    """
    piped = file == Path("-")
    text = sys.stdin.read(LIMIT + 1).removeprefix("\ufeff") if piped else read_text(file, LIMIT)
    if len(text) > LIMIT:
        raise InputError(
            f"The input is larger than the limit of {LIMIT / MEGABYTE:g} MB. Split it up."
        )
    report = verify(text, Scope.of(symbols, sign_at_zero), assume, "input" if piped else str(file))
    if as_json:
        echo_json(report.as_json())
    if output.path or not as_json:
        output.write(report.document(), sources=[file])
    if output.path and not as_json:
        click.echo(report.findings()[0])
    sys.exit(not report.ok)
