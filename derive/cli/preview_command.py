"""`derive preview`"""

from collections.abc import Iterator

import click

from derive.cli.options import echo_json, json_option
from derive.cli.output import Output, output_options, progress
from derive.errors import InputError
from derive.markup import Document, escape


@click.command("preview")
@click.argument("source", metavar="BANK")
@click.option(
    "--variant", "number", type=click.IntRange(0), default=1, metavar="N", help="Default: 1."
)
@click.option("--only", multiple=True, metavar="ID", help="Just this question or part. Repeatable.")
@json_option
@output_options
def command(source: str, number: int, only: tuple[str, ...], as_json: bool, output: Output) -> None:
    """Show one variant of BANK's questions, with keys, hints and worked solutions."""
    from derive.bank import Variant, load_bank, preview

    if as_json and output.path:
        raise InputError("--json is printed. Leave out -o, and redirect it with >.")
    bank = load_bank(source)
    parts = [part for name in only for part in bank.select(name)] or bank.parts
    with progress("Drawing", len(parts)) as advance:

        def variants() -> Iterator[Variant]:
            for part in parts:
                advance()
                yield part.variant(number)

        if as_json:
            echo_json(list(map(preview.as_json, variants())))
            return
        blocks = list(preview.blocks(variants()))
    output.write(Document(escape(bank.title), blocks, f"Variant {number}"), bank.paths)
