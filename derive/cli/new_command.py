"""`derive new`"""

import json
from importlib.resources import files
from pathlib import Path

import click

from derive.errors import InputError, printable
from derive.files import write_atomically


@click.command("new")
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--schema", is_flag=True, help="Write the format's JSON Schema, for your editor.")
def command(file: Path, schema: bool) -> None:
    """Write a starter bank to FILE, with a commented example of each common question."""
    if file.exists():
        raise InputError(f"{file}: this file already exists. Choose another name.")
    if schema or file.suffix.lower() == ".json":
        from derive.bank.spec import json_schema

        write_atomically(file, json.dumps(json_schema(), indent=2) + "\n")
        advice = f"Start a bank with the line:\n# yaml-language-server: $schema={file.name}"
    else:
        write_atomically(file, files("derive").joinpath("bank/starter.yaml").read_bytes())
        advice = f"Edit it, then run: derive check {file}"
    click.echo(printable(f"Wrote {file}. {advice}"))
