"""How `paper` and `grade` choose the same questions from a bank."""

from collections.abc import Callable

import click


def selection_options(function: Callable[..., None]) -> Callable[..., None]:
    only = click.option(
        "--only", multiple=True, metavar="ID", help="A question to set. Repeatable."
    )
    tag = click.option(
        "--tag", "tags", multiple=True, metavar="TAG", help="Set those with this tag. Repeatable."
    )
    return only(tag(function))
