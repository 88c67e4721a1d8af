"""`derive compare`: one verdict."""

from dataclasses import asdict

import click

from derive.checking import Key
from derive.checking.forms import FORMS
from derive.checking.options import UP_TO
from derive.cli import options
from derive.errors import InputError, printable
from derive.notation import Scope

_EXIT = {"correct": 0, "incorrect": 1, "undecided": 1, "invalid": 2}


@click.command("compare", context_settings=options.MATHEMATICAL_ARGUMENTS)
@click.argument("expected")
@click.argument("given")
@options.symbol_option
@options.assume_option
@options.sign_option
@click.option("--tolerance", metavar="AMOUNT", help="Absolute, as 0.01, or relative, as 2%.")
@click.option("--form", metavar="FORM", help=f"One of: {', '.join(FORMS)}.")
@click.option("--up-to", metavar="WHAT", help=f"One of: {', '.join(UP_TO)}.")
@options.json_option
def command(
    expected: str,
    given: str,
    symbols: dict[str, str],
    assume: tuple[str, ...],
    sign_at_zero: int,
    tolerance: str | None,
    form: str | None,
    up_to: str | None,
    as_json: bool,
) -> None:
    """Mark the answer GIVEN against the key EXPECTED.

    Exit status: 0 correct; 1 incorrect or undecided; 2 unreadable.
    """
    scope = Scope.of(symbols, sign_at_zero, open=True)
    try:
        key = Key(expected, scope, assume, tolerance, form, up_to)
    except InputError as error:
        raise InputError(f"The key cannot be used: {error}") from None
    verdict = key.mark(given)
    if as_json:
        options.echo_json(asdict(verdict))
    else:
        lines = [verdict.status + f" ({verdict.evidence})" * bool(verdict.evidence)]
        lines += [f"Read as: {verdict.read_as}"] * bool(verdict.read_as)
        lines += [verdict.message] * (verdict.evidence != "proof")
        click.echo(printable("\n".join(lines)))
    raise SystemExit(_EXIT[verdict.status])
