"""What the names in a piece of mathematics stand for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import prod

from derive.errors import InputError
from derive.notation.alphabet import KEYWORDS, canonical_name
from derive.notation.errors import MAX_COMPONENTS, NotationError, excerpt
from derive.notation.functions import SPELLINGS
from derive.notation.tree import INFINITY, Listing, Node, call, joined, number, relation

Shape = tuple[int | str, ...]
DIMENSION = "D"
SCALAR: Shape = ()
STATEMENT: Shape = ("statement",)
SET: Shape = ("set",)


def is_array(shape: Shape) -> bool:
    return shape not in (SCALAR, STATEMENT, SET)


def is_vector(shape: Shape) -> bool:
    return len(shape) == 1 and is_array(shape)


def is_same_kind(a: Shape, b: Shape) -> bool:
    """Whether both are numbers, statements, sets, or arrays of whatever size."""
    return a == b or (is_array(a) and is_array(b))


@dataclass(frozen=True)
class Domain:
    """The values that a symbol may take. `within` is an interval or a finite set."""

    shape: Shape = SCALAR
    within: Listing | None = None
    integer: bool = False
    nonzero: bool = False

    def condition(self, value: Node) -> Node:
        """The statement that a value of the right shape lies in this domain."""
        parts: list[Node] = []
        if self.within:
            parts.append(relation(value, "in", self.within))
        if self.nonzero:
            parts.append(relation(value, "!=", number(0)))
        if self.integer:
            parts.append(relation(value, "=", call("floor", value)))
        return joined("and", parts)


REAL = Domain()
_NAMED = {
    "real": REAL,
    "positive": Domain(within=Listing("()", args=(number(0), INFINITY))),
    "nonnegative": Domain(within=Listing("[)", args=(number(0), INFINITY))),
    "nonzero": Domain(nonzero=True),
    "integer": Domain(integer=True),
    "natural": Domain(within=Listing("[)", args=(number(1), INFINITY)), integer=True),
    "vector": Domain((DIMENSION,)),
}
_SIZED = re.compile(r"vector\((\d{1,9})\)|matrix\((\d{1,9})[,x](\d{1,9})\)")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")


@lru_cache(maxsize=256)
def read_domain(text: str) -> Domain:
    from derive.notation.reading import parse  # The parser needs scopes itself.

    squeezed = re.sub(r"[\s-]", "", text).lower()
    if squeezed in _NAMED:
        return _NAMED[squeezed]
    if sized := _SIZED.fullmatch(text.replace(" ", "").lower()):
        sizes = [int(size) for size in sized.groups() if size]
        if not 0 < prod(sizes) <= MAX_COMPONENTS:
            raise InputError(f"{text} must have from 1 to {MAX_COMPONENTS:,} components.")
        return Domain(tuple(sizes))
    try:
        match parse(text, Scope()):
            case Listing(brackets, args=items) as within if items and brackets:
                flat = not any(isinstance(item, Listing) for item in items)
                if flat and (brackets == "{}" or len(items) == 2):
                    return Domain(within=within)
    except NotationError:
        pass
    raise InputError(
        f'"{excerpt(text)}" is not a kind of symbol. Write {", ".join(_NAMED)}, vector(3), '
        "matrix(2, 2), an interval such as (0, 1), or a set such as {-1, 1}."
    )


def _new_name(spelling: str) -> str:
    name = canonical_name(spelling) if isinstance(spelling, str) else ""
    if len(name) > 60 or not _NAME.fullmatch(name):
        raise InputError(
            f'"{excerpt(str(spelling))}" cannot be a name. Write it like x, w1 or y_hat.'
        )
    if name != "sigma" and (name in SPELLINGS or name in KEYWORDS or name == "pi"):
        raise InputError(f"{name} already has a meaning in formulas. Choose another name.")
    return name


@dataclass(frozen=True)
class Macro:
    """An author's function. Its body is read at each use, when the arguments' shapes are known."""

    parameters: tuple[str, ...]
    body: str
    scope: Scope


@dataclass(frozen=True)
class Scope:
    """In an `open` scope undeclared names are real. An `author` may write calculus."""

    symbols: Mapping[str, Domain] = field(default_factory=dict)
    sign_at_zero: int = -1
    open: bool = False
    author: bool = False
    functions: Mapping[str, Macro] = field(default_factory=dict)
    results: Callable[[str], Node] | None = None

    @staticmethod
    def of(
        symbols: Mapping[str, str | Domain] | None = None,
        sign_at_zero: int = -1,
        open: bool = False,
        author: bool = False,
    ) -> Scope:
        if sign_at_zero not in (-1, 1):
            raise InputError("sign_at_zero must be -1 or +1.")
        return Scope({}, sign_at_zero, open, author).declare(symbols or {})

    def declare(self, symbols: Mapping[str, str | Domain]) -> Scope:
        declared = dict(self.symbols)
        for spelling, kind in symbols.items():
            declared[_new_name(spelling)] = (
                kind if isinstance(kind, Domain) else read_domain(str(kind))
            )
        return Scope(
            declared, self.sign_at_zero, self.open, self.author, self.functions, self.results
        )

    def including(self, names: Iterable[str]) -> Scope:
        """This scope, in which any of `names` that it lacks are real."""
        new = {name: REAL for name in names if self.domain(name) is None}
        return replace(self, symbols={**self.symbols, **new}) if new else self

    def with_function(self, head: str, body: str) -> Scope:
        parts = re.fullmatch(r"\s*([^\s(]+)\s*\((.+)\)\s*", head)
        if not parts:
            raise InputError(f'"{excerpt(head)}" is not the head of a function. Write f(x).')
        macro = Macro(tuple(map(_new_name, parts[2].split(","))), body, self)
        return replace(self, functions={**self.functions, _new_name(parts[1]): macro})

    def domain(self, name: str) -> Domain | None:
        if name == DIMENSION and (DIMENSION,) in self.arrays.values():
            return _NAMED["natural"]
        return self.symbols.get(name)

    @cached_property
    def for_author(self) -> Scope:
        return Scope(self.symbols, self.sign_at_zero, self.open, True, self.functions, self.results)

    @cached_property
    def arrays(self) -> dict[str, Shape]:
        """The shapes of the symbols that are vectors or matrices."""
        return {name: d.shape for name, d in self.symbols.items() if is_array(d.shape)}
