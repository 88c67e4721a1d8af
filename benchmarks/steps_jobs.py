"""Derivations, and checking someone's working."""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Job, derive, python
from derive.perceptron import NAMES


def _working(path: Path, rows: int) -> Path:
    """An align body whose every row adds and takes away something new."""
    draw = random.Random(rows).randint
    lines = [r"\frac{e^{-z}}{(1 + e^{-z})^2}"]
    for _ in range(rows):
        a, b = draw(2, 99), draw(2, 99)
        padding = f"({a}z + {b})^2 - {a * a}z^2 - {2 * a * b}z - {b * b}"
        lines.append(rf"&= \sigma(z)(1 - \sigma(z)) + {padding} && \text{{add zero}}")
    path.write_text(" \\\\\n".join(lines))
    return path


def _values(size: int) -> list[str]:
    draw = random.Random(size).randint
    vectors = (f"{name}={tuple(draw(-9, 9) for _ in range(size))}" for name in "wx")
    return [part for value in (*vectors, "b=3") for part in ("--set", value)]


def jobs(folder: Path) -> Iterator[Job]:
    for name in NAMES:
        yield Job(f"show {name}", derive("show", name), at_most=3, repeats=3)
    yield Job("show --all", derive("show", "--all"), at_most=8, repeats=3)
    yield Job("show --all, HTML", derive("show", "--all", "--format", "html"), at_most=8, repeats=3)
    dimensions = (derive("show", "distance", "--dim", dim) for dim in ("3", "30"))
    yield Job("show --dim", *dimensions, at_most=3)
    yield Job("show --set", *(derive("show", "distance", *_values(n)) for n in (3, 30)), at_most=3)
    workings = (derive("verify", _working(folder / f"{n}.tex", n)) for n in (12, 120))
    yield Job("verify", *workings, at_most=3)
    yield Job(
        "derivation()", python("import derive; derive.derivation('sigmoid').result"), at_most=3
    )
