"""Telling which wrong answers have one value. Floats bring them together; the checker confirms."""

import re
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from itertools import product
from typing import Any
from zlib import crc32

from derive.bank import Variant
from derive.checking import Key
from derive.checking.terms import Exhausted, Unsure
from derive.errors import InputError
from derive.notation import SET, STATEMENT, Node, Scope, free_names, shape_of
from derive.notation.tree import TRUE, Add, Negate, Piecewise, Relation, number

LETTERED = ("choice", "order", "match")
DIMENSION = 3


@cache
def _samples(name: str, grid: bool) -> Any:
    """A few values of both signs or, for a statement, a shuffled grid of quarters."""
    import numpy as np

    draw = np.random.default_rng(crc32(name.encode()))
    if grid:
        return draw.permutation(np.arange(-100, 101) / 4)
    return draw.uniform(0.1, 1, 5) * [1, 3, -1, -3, draw.choice([-9, 9])]


def _floats(node: Node, scope: Scope, grid: bool = False) -> Any:
    from derive.checking.floats import as_function

    arrays = {}
    for name in free_names(node):
        shape = domain.shape if (domain := scope.domain(name)) else ()
        places = (range(1, 1 + (size if isinstance(size, int) else DIMENSION)) for size in shape)
        for place in product(*places):
            component = f"{name}[{','.join(map(str, place))}]" if place else name
            arrays[component] = _samples(component, grid)
    return as_function(node, scope, DIMENSION)(**arrays)


def _signature(node: Node, scope: Scope) -> object:
    shape = shape_of(node, scope)
    if shape == SET:
        return None
    if shape != STATEMENT:
        values = _floats(node, scope).ravel().tolist()
    elif _is_curve(node, scope):  # No grid lands on one, so compare its two sides up to scale.
        left, right = node.args
        values = _floats(Add(args=(left, Negate(args=(right,)))), scope).ravel().tolist()
        values = [value / (values[0] or 1) for value in values]
    else:
        truth = Piecewise(args=(number(1), node, number(0), TRUE))
        values = _floats(truth, scope, grid=True).ravel().tolist()
    if len(set(digits := [f"{round(value, 10) + 0:.7g}" for value in values])) == 1:
        return digits[0]  # `x - x` has five samples, and `0` has one.
    return digits


def _is_curve(node: Node, scope: Scope) -> bool:
    domains = [scope.domain(name) for name in free_names(node)]
    several = len(domains) > 1 or any(domain and domain.shape for domain in domains)
    return isinstance(node, Relation) and node.signs == ("=",) and several


def spelled_out(variant: Variant, answer: str) -> str:
    """The options that these letters stand for on this paper, as Markdown."""
    texts = {option.letter: " ".join(option.text.split()) for option in variant.options}
    chosen = [texts.get(letter, "?") for letter in re.findall(r"[a-z?]", variant.read(answer).text)]
    return "; ".join(sorted(chosen) if variant.kind == "choice" else chosen)


def fingerprint(variant: Variant, answer: str, mistake: str) -> int:
    """The same for wrong answers of one value to one key, and for one listed mistake."""
    facts: object
    if variant.kind in LETTERED:
        facts = spelled_out(variant, answer)
    elif mistake:
        facts = mistake
    else:
        reading = variant.read(answer)
        nodes = [reading.node] if reading.node else reading.values.values()
        try:
            value = [_signature(node, variant.scope) for node in nodes] or reading.text or answer
        except (InputError, Exhausted, Unsure):  # It is too big to work out.
            value = reading.text
        facts = variant.answer, value
    return int.from_bytes(blake2b(ascii(facts).encode(), digest_size=7).digest())


def same_value_as(variant: Variant, answer: str) -> Callable[[str], bool]:
    """A test for other answers that have this one's fingerprint."""
    if (node := variant.read(answer).node) is None:
        return lambda other: True
    try:
        key = Key(node, variant.scope, variant.assumptions, up_to=variant.spec.up_to)
    except InputError:
        return answer.__eq__
    return lambda other: other == answer or bool(key.mark(variant.read(other).node or other))
