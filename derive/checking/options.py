"""Reading the options that an author gives with a key."""

import re
from collections.abc import Collection, Iterable
from fractions import Fraction

from derive.checking.claims import Tolerance
from derive.checking.constants import resolved
from derive.errors import InputError
from derive.notation import STATEMENT, Scope, parse, shape_of
from derive.notation.errors import excerpt
from derive.notation.functions import SPELLINGS
from derive.notation.tree import Node

UP_TO = ("scale", "positive scale", "constant")
_DECIMAL = r"(?:\d{1,30}\.?\d{0,40}|\.\d{1,40})(?:[eE][-+]?\d{1,3})?"
_FRACTION = r"\d{1,30}/0*[1-9]\d{0,30}"
_TOLERANCE = re.compile(rf"\s*±?\s*(?P<amount>{_DECIMAL}|{_FRACTION})\s*(?P<percent>%?)\s*")


def read_tolerance(written: object) -> Tolerance | None:
    if written is None:
        return None
    if not (match := _TOLERANCE.fullmatch(str(written))):
        raise InputError(f'tolerance "{excerpt(str(written))}" cannot be read. Write 0.01 or 2%.')
    amount, relative = Fraction(match["amount"]), bool(match["percent"])
    return Tolerance(amount / 100 if relative else amount, relative)


def one_of(option: str, written: str | None, known: Collection[str]) -> str | None:
    if written is None:
        return None
    value = re.sub(r"[\s_-]+", " ", str(written).strip().lower())
    if value not in known:
        raise InputError(
            f'{option} "{excerpt(value)}" is unknown. Choose from: {", ".join(known)}.'
        )
    return value


def read_statements(written: str | Node | Iterable[str | Node], scope: Scope) -> list[Node]:
    each = [written] if isinstance(written, str | Node) else written or ()
    nodes = [resolved(parse(x, scope) if isinstance(x, str) else x, scope) for x in each]
    if any(shape_of(node, scope) != STATEMENT for node in nodes):
        raise InputError("An assumption must be an equation or an inequality, such as norm(w) > 0.")
    return nodes


def read_function(spelling: str) -> str:
    name = "sigmoid" if spelling == "σ" else spelling.lower()
    if name not in SPELLINGS:
        raise InputError(f"{excerpt(spelling)} is not a known function. List names such as exp.")
    return SPELLINGS[name].name
