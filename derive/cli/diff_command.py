"""`derive diff`: a derivative or gradient, step by step."""

import re
from itertools import pairwise

import click

from derive.cli.options import (
    MATHEMATICAL_ARGUMENTS,
    assume_option,
    echo_json,
    json_option,
    sign_option,
    symbol_option,
)
from derive.cli.output import Output, output_options

_VECTOR_NOTATION = re.compile(r"\b(dot|norm)\(|‖|\|\||Vert|\^T|[a-z]\.[a-z]")


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click would find the option -o inside `-cos(x)`. A space in front hides it."""
        hidden = [
            " " + arg if re.match("-[^-].*o|-o.", arg) and before not in ("-o", "--output") else arg
            for before, arg in pairwise(["", *args])
        ]
        return super().parse_args(ctx, hidden)


@click.command("diff", cls=_Command, context_settings=MATHEMATICAL_ARGUMENTS)
@click.argument("expression")
@click.option(
    "--wrt",
    multiple=True,
    metavar="NAME",
    help="What varies: a symbol, a vector or a component. Repeat it for a higher derivative.",
)
@symbol_option
@assume_option
@sign_option
@json_option
@output_options
def command(
    expression: str,
    wrt: tuple[str, ...],
    symbols: dict[str, str],
    assume: tuple[str, ...],
    sign_at_zero: int,
    as_json: bool,
    output: Output,
) -> None:
    """Differentiate EXPRESSION, one named rule a line, and check every line.

    \b
    derive diff "x^2 * sin(x)" --wrt x
    derive diff "log(1 + exp(-y*dot(w, x)))" --wrt w --symbol "w, x: vector" -o loss.pdf
    """
    from derive.notation import Scope
    from derive.steps.differentiation import differentiation

    worked = differentiation(expression, wrt, Scope.of(symbols, sign_at_zero, open=True), assume)
    if not symbols and _VECTOR_NOTATION.search(expression):
        click.echo(
            'Every symbol is taken as a number. For a vector, add --symbol "w: vector".', err=True
        )
    if as_json:
        echo_json(worked.as_json())
    if output.path or not as_json:
        output.write(worked.document())
