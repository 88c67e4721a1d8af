"""Two trees to a Verdict. Nothing is called right or wrong without evidence."""

from derive.checking.constants import UndefinedError, approximate, truth
from derive.checking.judging import holds
from derive.checking.key import Key, compare
from derive.checking.tidying import evaluate, tidy
from derive.checking.verdict import Counterexample, Verdict

__all__ = [
    "Counterexample",
    "Key",
    "UndefinedError",
    "Verdict",
    "approximate",
    "compare",
    "evaluate",
    "holds",
    "tidy",
    "truth",
]
