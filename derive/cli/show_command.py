"""`derive show`: a derivation, all of them, or their names."""

import re
from collections.abc import Iterable
from functools import partial

import click

from derive import perceptron
from derive.cli.options import echo_json, json_option, sign_option
from derive.cli.output import Output, output_options
from derive.errors import InputError
from derive.markup import Document, Paragraph, Table, code
from derive.notation import canonical_name
from derive.notation.errors import excerpt


def _values(_ctx: object, _option: object, typed: Iterable[str]) -> dict[str, str]:
    values = {}
    for setting in (part for text in typed for part in re.split(r"[,;\s]\s*(?=\w+\s*=)", text)):
        name, equals, value = setting.partition("=")
        if not equals or not name.strip():
            raise InputError(f'--set {excerpt(setting)}: write a name and its value, as "w=(1,2)".')
        if (name := canonical_name(name.strip())) in values:
            raise InputError(f"--set gives {excerpt(name)} twice. Keep one value.")
        values[name] = value
    return values


@click.command()
@click.argument("name", required=False)
@click.option("--all", "everything", is_flag=True, help="Every derivation, as one handout.")
@click.option(
    "--set",
    "values",
    multiple=True,
    callback=_values,
    metavar='"NAME=VALUE"',
    help='Work it on numbers, as "w=(1,1,3)". Repeatable.',
)
@click.option("--dim", type=int, metavar="N", help="Write vectors out in N components.")
@sign_option
@json_option
@output_options
def command(
    name: str | None,
    everything: bool,
    values: dict[str, str],
    dim: int | None,
    sign_at_zero: int,
    as_json: bool,
    output: Output,
) -> None:
    """Show the derivation NAME, every line checked. With no name, list them."""
    if everything and name:
        raise InputError("Give a name or --all, not both.")
    if values and not name:
        raise InputError('--set works one derivation. Name it: derive show classify --set "b=2".')
    derived = partial(perceptron.derivation, values=values, dim=dim, sign_at_zero=sign_at_zero)
    data: object
    if everything:
        shown = list(map(derived, perceptron.NAMES))
        data, document = [each.as_json() for each in shown], perceptron.handout(shown)
    elif name:
        derivation = derived(name)
        data, document = derivation.as_json(), derivation.document()
    else:
        data, document = _contents()
    if as_json:
        echo_json(data)
    if output.path or not as_json:
        output.write(document)


def _contents() -> tuple[object, Document]:
    entries = [
        (name, title, list(perceptron.inputs_of(name)))
        for name, title in perceptron.titles().items()
    ]
    rows = [(name, title, ", ".join(inputs)) for name, title, inputs in entries]
    advice = Paragraph(f"Show one with {code('derive show NAME')}, or all with {code('--all')}.")
    return (
        [{"name": name, "title": title, "set": inputs} for name, title, inputs in entries],
        Document("", [Table(["name", "derivation", code("--set")], rows), advice]),
    )
