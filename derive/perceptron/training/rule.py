"""The perceptron rule, exactly. Floats only nominate the rows that may be mistakes.

A point x with label y is kept as z = y·(x, 1), and the weights as v = (w, b)/η. Then a mistake
is v·z ≤ 0 and an update is v ← v + z. From a start at zero, η only scales the result.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from operator import add, mul, sub
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from derive.perceptron.training.dataset import Dataset, Exact

# Unless a number of epochs is asked for, training ends with the epoch that passes either.
EPOCH_LIMIT = 1_000
UPDATE_LIMIT = 200_000
EXACT = Context(prec=MAX_PREC)
EPSILON = float(np.finfo(float).eps)

Vector = Sequence[Exact]


def dot(u: Vector, v: Vector) -> Exact:
    with localcontext(EXACT):
        return sum(map(mul, u, v))


def square_root(square: Fraction) -> Decimal:
    """To 28 digits, also where the square is beyond the range of floats."""
    return (Decimal(square.numerator) / square.denominator).sqrt()


def _moved(data: Dataset, v: Vector, row: int, direction: int = 1) -> Vector:
    with localcontext(EXACT):
        return list(map(add if data.labels[row] == direction else sub, v, _augmented(data, row)))


def _scaled(factor: Exact, v: Vector) -> Vector:
    with localcontext(EXACT):
        return v if factor == 1 else [factor * component for component in v]


def _augmented(data: Dataset, row: int) -> Vector:
    return [*data.point(row), data.exact(1)]


def _functional_margin(data: Dataset, v: Vector, row: int) -> Exact:
    return dot(v, _scaled(data.labels[row], _augmented(data, row)))


def _quotient(text: str) -> float:
    top, _, bottom = text.partition("/")
    return int(top) / int(bottom) if bottom else float(top)


class Screen:
    """The points as floats, to find the few rows that need exact arithmetic."""

    def __init__(self, data: Dataset) -> None:
        read = _quotient if data.exact is Fraction else None
        features = np.loadtxt(data.points, delimiter="\t", ndmin=2, converters=read)
        self.z = np.column_stack([features, np.ones(len(features))])
        self.z *= np.array(data.labels)[:, None]
        self.lengths = np.sqrt(np.einsum("ij,ij->i", self.z, self.z))
        self.units = self.z / self.lengths[:, None]
        self.rounding = 4 * EPSILON * (self.z.shape[1] + 4)

    def rounded(self, v: Vector) -> tuple[NDArray[np.float64], float]:
        """The weights as floats, and a bound on their length."""
        floats = np.array(v, dtype=float)
        return floats, float(np.abs(floats).sum())

    def margins(self, v: Vector) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Bounds below and above on every point's functional margin."""
        floats, reach = self.rounded(v)
        margins, error = self.z @ floats, self.rounding * reach * self.lengths
        return margins - error, margins + error


def _sweep(data: Dataset, screen: Screen, v: Vector) -> Iterator[tuple[int, Vector]]:
    """One epoch: each row that is a mistake when its turn comes, and the weights after it."""
    floats, reach = screen.rounded(v)
    error = screen.rounding * reach
    row, stride = 0, 32
    while row < len(screen.z):
        scores = screen.units[row : row + stride].dot(floats)
        first = int((scores <= error).argmax())
        if (score := scores[first]) > error:
            row, stride = row + stride, 2 * stride
            continue
        row, stride = row + first, 32 + first
        if close := score >= -error:
            floats, reach = screen.rounded(v)
            error = screen.rounding * reach
        if not close or _functional_margin(data, v, row) <= 0:
            v = _moved(data, v, row)
            floats += screen.z[row]
            reach += screen.lengths.item(row)
            error += screen.rounding * reach
            yield row, v
        row += 1


@dataclass(frozen=True)
class Update:
    """`number`, `epoch` and `row` count from 1. The weights are (w, b), before and after."""

    number: int
    epoch: int
    row: int
    before: Vector
    after: Vector


@dataclass(frozen=True)
class Training:
    data: Dataset
    screen: Screen
    rate: Exact
    # The rows that were mistakes, from 0, in each epoch.
    epochs: Sequence[Sequence[int]]
    ending: Literal["separated", "cycle", "limit"]
    v: Vector

    @property
    def converged(self) -> bool:
        return self.ending == "separated"

    @cached_property
    def count(self) -> int:
        return sum(map(len, self.epochs))

    @cached_property
    def weights(self) -> Vector:
        return _scaled(self.rate, self.v)

    def updates(self, start: int = 0) -> Iterator[Update]:
        """Replayed rather than stored. A late `start` is reached by undoing the last updates."""
        turns = [(epoch, row) for epoch, rows in enumerate(self.epochs, 1) for row in rows][start:]
        v: Vector = self.v if start else [self.data.exact(0)] * len(self.v)
        for _, row in turns if start else ():
            v = _moved(self.data, v, row, -1)
        after = _scaled(self.rate, v)
        for number, (epoch, row) in enumerate(turns, start + 1):
            v = _moved(self.data, v, row)
            before, after = after, _scaled(self.rate, v)
            yield Update(number, epoch, row + 1, before, after)

    def margin_of(self, row: int, weights: Vector) -> Exact:
        """The functional margin y(w·x + b) of a row, counted from 1."""
        return _functional_margin(self.data, weights, row - 1)

    @cached_property
    def mistakes(self) -> int:
        """How many rows the final weights get wrong."""
        low, high = self.screen.margins(self.weights)
        close = _rows((low <= 0) & (high > 0))
        return int((high <= 0).sum()) + sum(self.margin_of(row, self.weights) <= 0 for row in close)

    @cached_property
    def nearest(self) -> tuple[Exact, int]:
        """The smallest functional margin, and the first row that has it."""
        low, high = self.screen.margins(self.weights)
        return min((self.margin_of(row, self.weights), row) for row in _rows(low <= high.min()))

    @cached_property
    def radius_squared(self) -> Exact:
        """R², the largest ‖(x, 1)‖²."""
        lengths = self.screen.lengths
        longest = _rows(lengths >= lengths.max() * (1 - self.screen.rounding))
        return max(dot(z, z) for z in (_augmented(self.data, row - 1) for row in longest))

    @property
    def margin(self) -> float | None:
        """The distance from the final hyperplane to the nearest point, if it separates them."""
        w = self.weights[:-1]
        if not (self.converged and any(w)):
            return None
        return float(square_root(Fraction(self.nearest[0]) ** 2 / Fraction(dot(w, w))))

    @property
    def bound(self) -> Fraction | None:
        """Novikoff's (R/γ)², where γ is the final weights' margin once ‖(w, b)‖ = 1."""
        if not self.converged:
            return None
        length_squared = Fraction(dot(self.weights, self.weights))
        return Fraction(self.radius_squared) * length_squared / Fraction(self.nearest[0]) ** 2


def _rows(chosen: NDArray[np.bool_]) -> Iterable[int]:
    return map(int, np.flatnonzero(chosen) + 1)


def train(
    data: Dataset,
    rate: Exact = 1,
    epochs: int | None = None,
    advance: Callable[[float], object] = lambda share: None,
) -> Training:
    """Sweep the rows in order from zero weights. `advance` is told the share of the limit used."""
    if isinstance(rate, Fraction):
        data = replace(data, exact=Fraction)
    rate, screen = data.exact(rate), Screen(data)
    v: Vector = [data.exact(0)] * screen.z.shape[1]
    history: list[list[int]] = []
    seen = {tuple(v)}
    updates, used = 0, 0.0
    while used < 1:
        history.append(mistakes := [])
        for row, moved in _sweep(data, screen, v):
            mistakes.append(row)
            v = moved
        if not mistakes or tuple(v) in seen:
            return Training(data, screen, rate, history, "cycle" if mistakes else "separated", v)
        seen.add(tuple(v))
        updates += len(mistakes)
        share = max(len(history) / (epochs or EPOCH_LIMIT), 0 if epochs else updates / UPDATE_LIMIT)
        advance(share - used)
        used = share
    stopped = Training(data, screen, rate, history, "limit", v)
    return stopped if stopped.mistakes else Training(data, screen, rate, history, "separated", v)
