"""Lines of working, each with a reason and with evidence.

Names are imported on first use, so that reading a derivation's title or result costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derive.steps.board import Board, StepError, chain
    from derive.steps.derivation import Derivation
    from derive.steps.evidence import follows
    from derive.steps.step import Step
    from derive.steps.worksheet import Worksheet

__all__ = ["Board", "Derivation", "Step", "StepError", "Worksheet", "chain", "follows"]

_HOMES = {"StepError": "board", "chain": "board", "follows": "evidence"}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, name.lower())}"), name)
