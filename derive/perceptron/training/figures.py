"""Pictures of a run: the boundary as training moves it, and the mistakes in each epoch."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from derive.markup import Boundary, Curve, Figure, Points, escape
from derive.perceptron.training.rule import Training, Update

POINTS_PER_CLASS = 150
# Earlier boundaries take these colours in turn. The classes have blue and red.
EARLIER_COLOURS = (5, 3, 4)
FINAL_COLOUR = 2
# Replaying is slow, and a long run moves the boundary most at its start.
REPLAYED = 2_000


def _spread(count: int, most: int) -> list[int]:
    """At most so many positions below `count`, evenly spaced, with both ends."""
    return sorted(set(map(int, np.linspace(0, count - 1, min(count, most)).round())))


def _classes(run: Training) -> Iterator[Points]:
    for sign, name in sorted(run.data.classes.items(), reverse=True):
        rows = run.screen.z[run.screen.z[:, -1] == sign, :-1] * sign
        chosen = rows[_spread(len(rows), POINTS_PER_CLASS)].tolist()
        points = [(x[0], x[1] if len(x) > 1 else 0.0) for x in chosen]
        label = f"${sign:+}$" if name.lstrip("+") == str(sign) else escape(name)
        yield Points(points, label, int(sign < 0), "plus" if sign > 0 else "ring")


def _boundary(update: Update, colour: int) -> Boundary:
    *w, b = map(float, update.after)
    final = colour == FINAL_COLOUR
    normal = w[0], w[1] if len(w) > 1 else 0.0
    return Boundary(normal, b, f"update {update.number}", colour, dashed=not final, shade=final)


def _padded(values: Sequence[float]) -> tuple[float, float]:
    room = (max(values) - min(values)) / 2 or 1.0
    return min(values) - room, max(values) + room


def _moving_boundary(run: Training) -> Figure:
    classes = list(_classes(run))
    xs, ys = zip(*(point for marks in classes for point in marks.points), strict=True)
    x_range, y_range = _padded(xs), _padded(ys)

    def in_frame(update: Update) -> bool:
        line = _boundary(update, FINAL_COLOUR)
        scores = [line.w[0] * x + line.w[1] * y + line.b for x in x_range for y in y_range]
        return bool(min(scores) < 0 < max(scores))

    earlier = list(filter(in_frame, islice(run.updates(), min(run.count - 1, REPLAYED))))
    chosen = [earlier[at] for at in _spread(len(earlier) + 1, len(EARLIER_COLOURS) + 1)[:-1]]
    lines = list(map(_boundary, chosen, EARLIER_COLOURS))
    caption = "The boundary as training moves it."
    if in_frame(last := next(run.updates(run.count - 1))):
        lines.append(_boundary(last, FINAL_COLOUR))
        caption += f" It ends at update {last.number}."
    if len(xs) < len(run.data.labels):
        caption += f" {len(xs)} of the points are drawn."
    features = enumerate(run.data.features, 1)
    names = [f"$x_{at}$" if name in ("", f"x{at}") else escape(name) for at, name in features]
    x_label, y_label = [*names, ""][:2]
    return Figure([*lines, *classes], caption, x_label, y_label, x_range, y_range)


def _mistakes(run: Training) -> Figure:
    counts = [(at + 1.0, float(len(run.epochs[at]))) for at in _spread(len(run.epochs), 200)]
    y_range = 0.0, 1.1 * max(count for _, count in counts)
    return Figure([Curve(counts)], "Mistakes in each epoch.", "epoch", "mistakes", None, y_range)


def figures(run: Training) -> Iterator[Figure]:
    drawable = len(run.data.features) <= 2
    if drawable:
        yield _moving_boundary(run)
    if len(run.epochs) > (20 if drawable else 2):
        yield _mistakes(run)
