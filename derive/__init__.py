"""Checked derivations and automatically marked quizzes for teaching the perceptron."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derive.bank import load_bank
    from derive.checking import Verdict, compare
    from derive.errors import InputError
    from derive.perceptron import derivation

__all__ = ["InputError", "Verdict", "compare", "derivation", "load_bank"]

# Imported on first use, so that `derive --help` and `derive.compare` never wait for SymPy.
_HOMES = {
    "InputError": "derive.errors",
    "Verdict": "derive.checking",
    "compare": "derive.checking",
    "derivation": "derive.perceptron",
    "load_bank": "derive.bank",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'derive' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
