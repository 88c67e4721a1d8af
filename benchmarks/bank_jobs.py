"""Loading, checking, previewing and importing banks."""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Job, derive, python

QUESTIONS = (
    r"""
    draw:
      w: vector(2) of -{a}..{a}
      b: -{b}..{b}
    where: norm(w) > 0
    prompt: With $w = \var{{w}}$ and $b = \var{{b}}$, what is the score at $({a}, {b})$?
    answer: dot(w, ({a}, {b})) + b
    mistakes:
      - answer: dot(w, ({a}, {b}))
        feedback: Add the bias.""",
    r"""
    symbols:
      x: real
    draw:
      k: 2..9
    prompt: Multiply out $(x + \var{{k}})(x + {a})$.
    answer: x^2 + (k + {a})*x + {a}*k
    form: expanded
    solution:
      - line: x*(x + {a}) + k*(x + {a})
        reason: Take a term at a time.
      - line: x^2 + (k + {a})*x + {a}*k
        reason: Collect the terms.""",
    """
    prompt: Is {a} a weight or a bias?
    choices:
      - right: A weight
      - wrong: A bias
        feedback: The bias is {b}.
      - wrong: Neither
    explanation: It multiplies an input.""",
    """
    symbols:
      x: vector(2)
    prompt: Which points does $w = ({a}, -{b})$ put in class $+1$?
    answer: {a}*x1 - {b}*x2 > 0
    hints:
      - The score must be positive.""",
)


def bank(folder: Path, count: int) -> Path:
    draw, path = random.Random(count), folder / f"bank-{count}.yaml"
    questions = (
        f"  - id: q{number}"
        + QUESTIONS[number % len(QUESTIONS)].format(a=draw.randint(2, 99), b=draw.randint(2, 99))
        for number in range(count)
    )
    path.write_text("\n".join(["questions:", *questions]))
    return path


def notes(folder: Path, count: int) -> Path:
    path = folder / f"notes-{count}.md"
    cards = (f"What is $x_{{{n}}}$ in [[layer|layer {n}]]?\n\nAn input.\n" for n in range(count))
    path.write_text("\n".join(["## Active recall\n", *cards]))
    return path


def jobs(folder: Path) -> Iterator[Job]:
    small, medium, large, huge = (bank(folder, count) for count in (20, 200, 1_000, 10_000))
    load = "import derive; derive.load_bank({!r}).parts[-1].variant(1)"
    usual, tenfold = python(load.format(str(large))), python(load.format(str(huge)))
    yield Job("load_bank, 1,000 questions", usual, tenfold, at_most=3)
    fresh = itertools.count()
    yield Job("new", lambda: derive("new", folder / f"new-{next(fresh)}.yaml")())
    yield Job("check, 20 questions", derive("check", small), derive("check", medium), repeats=2)
    yield Job("preview, 20 questions", derive("preview", small), derive("preview", medium))
    usual, tenfold = (derive("import", notes(folder, count)) for count in (100, 1_000))
    yield Job("import, 100 questions", usual, tenfold)
