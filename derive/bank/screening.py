"""Looking over far more draws than can be tried. Floats only nominate those worth trying."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import shake_256
from itertools import combinations, product
from math import prod

import numpy as np

from derive.bank.draws import Draw, Picks
from derive.bank.faults import Text
from derive.bank.filling import blanked, placeholders
from derive.bank.model import Part, Question
from derive.bank.values import Values, carried_out, with_lets
from derive.checking.floats import Array, as_function, on_arrays
from derive.checking.lowering import Lowering
from derive.errors import InputError
from derive.notation import SET, STATEMENT, Node, free_names, shape_of, substitute, walk
from derive.notation.tree import Relation

SCREENED = 100_000
MOST_COMPONENTS = 40
# Of a longer pool, this many evenly spaced values are looked at.
WIDEST_POOL = 1_001
NOMINATED = 3
# A denominator that should be zero may be left a rounding error.
HUGE = 1e12
# Where a learner's symbols are put: inside most domains, and no drawn value's root.
SOMEWHERE = 0.6180339887


def suspects(question: Question) -> Iterator[Picks]:
    r"""Draws on which a key or a \var seems to be undefined, or two choices seem to coincide."""
    draws = question.names.draws
    is_numeric = not any(
        draw.shape in (SET, STATEMENT) or free_names(draw.pool.at(0)) for draw in draws.values()
    )
    if is_numeric and len(question.draws.sizes) <= MOST_COMPONENTS:
        with suppress(InputError):
            yield from _Screen(question).suspects()


class _Screen:
    """A question's formulas on arrays that hold one draw at each position."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.arrays: dict[str, Array] = {}
        for part in question.parts:
            for name, domain in part.names.learner.symbols.items():
                for place, component in enumerate(_components(name, domain.shape)):
                    self.arrays[component] = SOMEWHERE / (place + 1)
        self.picks: list[Array] = []
        sizes = [min(size, WIDEST_POOL) for size in question.draws.sizes]
        columns = iter(_positions(sizes, question.id))
        for name, draw in question.names.draws.items():
            self._fill(name, draw, columns)

    def _fill(self, name: str, draw: Draw, columns: Iterator[Array]) -> None:
        pool, scope = draw.pool, self.question.names.learner
        count = min(pool.size, WIDEST_POOL)
        places = [step * (pool.size - 1) // max(count - 1, 1) for step in range(count)]
        table = np.array([np.ravel(as_function(pool.at(place), scope)()) for place in places])
        taken = [next(columns) for _ in range(prod(draw.layout))]
        self.picks += (np.array(places, dtype=np.uint64)[column] for column in taken)
        values = (component for column in taken for component in table[column].T)
        self.arrays.update(zip(_components(name, draw.shape), values, strict=True))

    def suspects(self) -> Iterator[Picks]:
        lets = with_lets({}, self.question.names)
        admitted = self._admitted(lets)
        keys: dict[str, Node] = {}
        for part in self.question.parts:
            named = {name: keys[id] for name, id in part.nameable.items() if id in keys}
            known = with_lets({**lets, **named}, part.names)
            if part.spec.answer and not part.spec.find:
                keys[part.id] = substitute(part.names.formula(part.spec.answer), known)
            for is_suspect in self._doubts(part, known, keys.get(part.id)):
                for position in np.flatnonzero(is_suspect & admitted)[:NOMINATED]:
                    yield tuple(int(picks[position]) for picks in self.picks)

    def _admitted(self, lets: Values) -> Array:
        """Which draws meet those conditions of `where` that floats can follow."""
        names = self.question.names
        admitted = np.ones(len(self.picks[0]), dtype=bool)
        for condition in self.question.spec.where:
            with suppress(InputError):
                node = carried_out(substitute(names.formula(condition), lets), names.author)
                term = Lowering(names.author).statement(node)
                admitted &= on_arrays([term], self.arrays)[0] == 1
        return admitted

    def _doubts(self, part: Part, known: Values, key: Node | None) -> Iterator[Array]:
        def shown_in(text: Text) -> list[Array]:
            nodes = (part.names.formula(one.formula) for one in placeholders(text))
            return [each for node in nodes for each in self._values(substitute(node, known), part)]

        shown = {text: shown_in(text) for text in part.prose}
        for values in (self._values(key, part) if key else [], *shown.values()):
            yield from (~(np.abs(value) < HUGE) for value in values)
        for one, other in combinations(part.spec.choice_texts, 2):
            if _wording(one) == _wording(other) and len(shown[one]) == len(shown[other]):
                yield np.all(list(map(np.isclose, shown[one], shown[other])), axis=0)

    def _values(self, node: Node, part: Part) -> list[Array]:
        """Its components, or a statement's sides. Nothing, where floats cannot follow it."""
        scope = part.names.author
        try:
            node = carried_out(node, scope, bounded=True)
            sides = [node]
            if shape_of(node, scope) == STATEMENT:
                sides = [
                    side for one in walk(node) if isinstance(one, Relation) for side in one.args
                ]
            terms = [term for side in sides for term in Lowering(scope).values(side)]
        except InputError:
            return []
        return on_arrays(terms, self.arrays)


def _positions(sizes: list[int], seed: str) -> Array:
    """A row for each component: every draw if there are few enough, or else a repeatable sample."""
    if prod(sizes) <= SCREENED:
        return np.stack(np.unravel_index(np.arange(prod(sizes)), sizes))
    noise = np.frombuffer(shake_256(seed.encode()).digest(4 * len(sizes) * SCREENED), "<u4")
    return noise.reshape(len(sizes), -1) % np.array(sizes, dtype=np.uint32)[:, None]


def _components(name: str, shape: tuple[int | str, ...]) -> list[str]:
    """As `as_function` names them. A vector of any dimension has none."""
    places = product(*(range(1, size + 1) if isinstance(size, int) else () for size in shape))
    return [f"{name}[{','.join(map(str, place))}]" if place else name for place in places]


def _wording(text: Text) -> str:
    return blanked(text, "").strip("$ ")
