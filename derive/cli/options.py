"""Options that several commands share."""

import json
from collections.abc import Iterable

import click

from derive.errors import InputError

# For commands whose arguments are mathematics: `-9` and `-h+1` are not options.
MATHEMATICAL_ARGUMENTS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def _declarations(_ctx: object, _option: object, typed: Iterable[str]) -> dict[str, str]:
    symbols: dict[str, str] = {}
    for declaration in typed:
        names, colon, domain = declaration.partition(":")
        if not colon:
            raise InputError(f'--symbol {declaration}: write a name and its kind, as "w: vector".')
        symbols |= {name.strip(): domain.strip() for name in names.split(",")}
    return symbols


symbol_option = click.option(
    "--symbol",
    "symbols",
    multiple=True,
    callback=_declarations,
    metavar='"NAME: KIND"',
    help='Declare a symbol, as "w: vector". Others are real. Repeatable.',
)
assume_option = click.option(
    "--assume",
    multiple=True,
    metavar="RELATION",
    help='Take a relation as given, as "norm(w) = 1". Repeatable.',
)
sign_option = click.option(
    "--sign-at-zero",
    type=click.Choice(["-1", "1", "+1"]),
    default="-1",
    show_default=True,
    callback=lambda _ctx, _option, typed: int(typed),
    help="The value of sign(0).",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))
