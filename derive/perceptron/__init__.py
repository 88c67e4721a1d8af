"""The subject: one module a derivation, each imported only when it is asked for.

A module has a `TITLE`, the `SYMBOLS` that may be given values, and its `RESULT`. Its `derive`
writes the general argument on a board, and its `example` works it on the values given.
"""

from __future__ import annotations

from collections.abc import Mapping
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from derive.errors import InputError
from derive.notation import Node, Scope, free_names, parse
from derive.notation.errors import excerpt

if TYPE_CHECKING:
    from derive.markup import Document
    from derive.steps.derivation import Derivation

NAMES = (
    "classify",
    "hyperplane",
    "distance",
    "margins",
    "learning-rule",
    "convergence",
    "xor",
    "regression",
    "sign",
    "sigmoid",
    "tanh",
    "relu",
    "hard-vs-soft",
    "cross-entropy",
)


def _module(name: str) -> ModuleType:
    spelled = name.strip().lower().replace("_", "-")
    if spelled not in NAMES:
        near = get_close_matches(spelled[:40], NAMES, 1)
        mend = f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(NAMES)}."
        raise InputError(f'There is no derivation called "{excerpt(name)}". {mend}')
    return import_module(f"{__name__}.{spelled.replace('-', '_')}")


def titles() -> dict[str, str]:
    return {name: _module(name).TITLE for name in NAMES}


def inputs_of(name: str) -> dict[str, str]:
    """The symbols that can be given values, with their kinds."""
    return dict(_module(name).SYMBOLS)


def result_of(name: str, sign_at_zero: int = -1) -> tuple[Node, dict[str, str]]:
    """A derivation's last line and the symbols in it, without the cost of deriving it."""
    symbols = inputs_of(name)
    result = parse(_module(name).RESULT, Scope.of(symbols, sign_at_zero))
    return result, {symbol: symbols[symbol] for symbol in free_names(result)}


def derivation(
    name: str,
    values: Mapping[str, object] | None = None,
    *,
    dim: int | None = None,
    sign_at_zero: int = -1,
) -> Derivation:
    """The derivation, every line checked. With `values` it is worked on those numbers."""
    from derive.steps.worksheet import Worksheet

    module = _module(name)
    board = Worksheet(Scope.of(module.SYMBOLS, sign_at_zero), dim=dim)
    if values:
        board.give(values)
        module.example(board)
    else:
        module.derive(board)
        board.spell_out_result()
    name = module.__name__.rpartition(".")[2].replace("_", "-")
    return board.finish(name, module.TITLE, board.answer)


def handout(derivations: list[Derivation]) -> Document:
    """Several derivations as the sections of one document."""
    from derive.markup import Document

    blocks = [block for each in derivations for block in each.section()]
    return Document("The mathematics of the perceptron", blocks)
