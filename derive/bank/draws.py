"""What may be drawn, and the fixed recipe that picks from it. The recipe must never change."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate, count, product
from math import prod

from derive.errors import InputError
from derive.notation import SCALAR, Node, Scope, Shape, number, parse, shape_of
from derive.notation.scope import read_domain
from derive.notation.tree import Listing, Negate, Number

MAX_TRIES = 10_000

_NUMBER = r"[-+−]?(?:\d{1,18}(?:\.\d{1,9})?|\.\d{1,9})"
_RANGE = re.compile(rf"({_NUMBER}) ?\.\.(?!\.) ?({_NUMBER})(?: step ({_NUMBER}))?")
_ARRAY = re.compile(r"((?:vector|matrix) ?\([^)]*\)) of (.+)")

Picks = tuple[int, ...]


def digest(*words: object) -> int:
    return int.from_bytes(sha256("\n".join(map(str, words)).encode()).digest(), "big")


def shuffled(size: int, *seed: object) -> list[int]:
    return sorted(range(size), key=lambda position: digest(*seed, "shuffle", position))


def decimal(value: Fraction) -> Node:
    """The value with a decimal point, if that takes few digits."""
    digits = Decimal(abs(value.numerator)) / value.denominator
    if value.denominator == 1 or 10**9 % value.denominator or Fraction(digits) != abs(value):
        return number(value)
    size = Number(abs(value), f"{digits:f}")
    return Negate(args=(size,)) if value < 0 else size


@dataclass(frozen=True)
class Pool:
    """The values that one component may take, in the order written."""

    size: int
    at: Callable[[int], Node]
    shape: Shape = SCALAR


@dataclass(frozen=True)
class Draw:
    pool: Pool
    layout: tuple[int, ...] = ()

    @property
    def shape(self) -> Shape:
        return self.layout or self.pool.shape

    def value(self, picks: Iterator[int]) -> Node:
        brackets = "[]" if len(self.layout) > 1 else "()"

        def filled(layout: tuple[int, ...]) -> Node:
            if not layout:
                return self.pool.at(next(picks))
            items = tuple(filled(layout[1:]) for _ in range(layout[0]))
            return Listing(brackets, args=items)

        return filled(self.layout)


def read_draw(text: str, scope: Scope) -> Draw:
    text = " ".join(text.split())
    if not (array := _ARRAY.fullmatch(text)):
        return Draw(_pool(text, scope))
    pool = _pool(array[2], scope)
    if pool.shape != SCALAR:
        raise InputError(f"the components of a {array[1]} are numbers. Draw them as -3..3.")
    return Draw(pool, tuple(map(int, read_domain(array[1]).shape)))


def _pool(text: str, scope: Scope) -> Pool:
    if bounds := _RANGE.fullmatch(text):
        return _range(bounds)
    if not text.startswith("one of "):
        raise InputError(
            f"{text} is not a draw. Write -5..5, 0.1..0.9 step 0.1, one of 1, 2, 4, or"
            " vector(3) of -3..3. A value that follows from others belongs in `let`."
        )
    written = split_outside_brackets(text.removeprefix("one of "), ",")
    items = [_item(item.strip(), scope) for item in written]
    if len({item.shape for item in items}) > 1:
        raise InputError("these values have different shapes. Make them all alike.")
    *starts, size = accumulate((item.size for item in items), initial=0)

    def at(index: int) -> Node:
        place = bisect_right(starts, index) - 1
        return items[place].at(index - starts[place])

    return Pool(size, at, items[0].shape)


def _item(text: str, scope: Scope) -> Pool:
    if bounds := _RANGE.fullmatch(text):
        return _range(bounds)
    node = parse(text, scope)
    return Pool(1, lambda _: node, shape_of(node, scope))


def _range(bounds: re.Match[str]) -> Pool:
    first, last, step = (Fraction((text or "1").replace("−", "-")) for text in bounds.groups())
    if not bounds[3] and (first.denominator > 1 or last.denominator > 1):
        raise InputError(f"{bounds[0]} needs a step. Write {bounds[0]} step 0.1.")
    if step <= 0 or last < first:
        raise InputError(f"{bounds[0]} holds no values. Write the smaller end first, and step up.")
    at = lru_cache(maxsize=256)(lambda index: decimal(first + index * step))
    return Pool((last - first) // step + 1, at)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    pieces, start, depth = [], 0, 0
    for position, character in enumerate(text):
        if character in "([{":
            depth += 1
        elif character in ")]}":
            depth -= 1
        elif character == separator and depth <= 0:
            pieces.append(text[start:position])
            start = position + 1
    return [*pieces, text[start:]]


class Draws:
    """All of a question's draws. `Picks` hold a position in its pool for every component."""

    def __init__(self, seed: str, draws: dict[str, Draw]) -> None:
        self._seed, self._draws = seed, draws
        self._slots = [
            (name, component, draw.pool.size)
            for name, draw in draws.items()
            for component in range(prod(draw.layout))
        ]
        self.sizes = [size for _, _, size in self._slots]
        self.total = prod(self.sizes)

    def candidates(self, variant: int) -> Iterator[Picks]:
        """The draws that a variant tries in turn, without repeats."""
        seen: set[Picks] = set()
        for attempt in count():
            picks = tuple(
                digest(self._seed, variant, attempt, name, component) % size
                for name, component, size in self._slots
            )
            if picks not in seen:
                seen.add(picks)
                yield picks
            if len(seen) == min(self.total, MAX_TRIES):
                return

    def every(self) -> Iterator[Picks]:
        return product(*map(range, self.sizes))

    def corners(self) -> Iterator[Picks]:
        """Each name at the start, middle or end of its pool, where zeros and ties tend to lie."""
        for halves in product(range(3), repeat=len(self._draws)):
            half = dict(zip(self._draws, halves, strict=True))
            yield tuple((size - 1) * half[name] // 2 for name, _, size in self._slots)

    def values(self, picks: Sequence[int]) -> dict[str, Node]:
        remaining = iter(picks)
        return {name: draw.value(remaining) for name, draw in self._draws.items()}
