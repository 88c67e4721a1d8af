"""The `derive` command. A subcommand's module is imported only when it runs."""

import gc
import io
import sys
from importlib import import_module

import click

from derive.errors import InputError, printable

# Each is the attribute `command` of the module derive.cli.<name>_command.
COMMANDS = {
    "Learn": {
        "quiz": "Take a quiz: what is due, then what is new.",
        "progress": "See what is known, weak and due.",
    },
    "Derive": {
        "show": "Show a derivation, or list them.",
        "diff": "Differentiate an expression, step by step.",
        "verify": "Check your own working, line by line.",
        "train": "Run the perceptron rule on a table.",
        "compare": "Mark one answer against a key.",
    },
    "Teach": {
        "new": "Write a starter bank.",
        "import": "Make a bank from the questions in your notes.",
        "check": "Find every fault in a bank.",
        "preview": "Show a bank's questions with their keys.",
        "paper": "Write numbered exam papers and their keys.",
        "grade": "Mark a class's answers.",
    },
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        # Imports make many objects and no garbage; collecting meanwhile costs tens of milliseconds.
        gc.set_threshold(50_000)
        command: click.Command = import_module(f"derive.cli.{cmd_name}_command").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(8), job) for name, job in section.items()])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(printable(str(error)), err=True)
            ctx.exit(2)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="perceptron-derive")
def main() -> None:
    """Checked derivations and marked quizzes for teaching the perceptron.

    Exit status: 0 done, or it holds; 1 the thing checked is wrong; 2 the input could not be used.
    """
    if sys.stdin is None:  # Closed by the shell: there is no input, which is not an error.
        sys.stdin = io.StringIO()
    # A terminal without Unicode, or bytes that are not text, must not end in a traceback.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
