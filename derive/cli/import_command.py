"""`derive import`"""

from pathlib import Path

import click

from derive.english import counted
from derive.errors import InputError, printable
from derive.files import refuse_overwriting, write_atomically

FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("import")
@click.argument("notes", type=FILE)
@click.option("-o", "--output", type=FILE, metavar="BANK", help="Default: print the bank.")
@click.option("--force", is_flag=True, help="Replace BANK, and any changes you made to it.")
def command(notes: Path, output: Path | None, force: bool) -> None:
    """Make a bank of `recall` questions from Markdown or plain-text NOTES.

    It takes `Q:` and `A:` lines, `> [!question]` and `> [!faq]` callouts, and alternating
    paragraphs under a heading such as `## Active Recall`.
    """
    from derive.bank.notes import import_notes

    if output:
        refuse_overwriting(output, [notes])
        if output.exists() and output.stat().st_size and not force:
            raise InputError(f"{output}: this file exists. Choose another name, or add --force.")
    imported = import_notes(notes)
    for remark in imported.remarks:
        click.echo(printable(remark), err=True)
    if output:
        write_atomically(output, imported.bank)
        questions = counted(imported.count, "question")
        click.echo(printable(f"Wrote {questions} to {output}. Next: derive check {output}"))
    else:
        click.echo(imported.bank.encode(), nl=False)
