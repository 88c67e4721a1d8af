"""Training, printing papers and marking a class."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.harness import Job, Measure, Timer, derive, python
from derive.tables import write_table

EXAMPLE_BANK = Path(__file__).parents[1] / "tests/cases/example-bank.yaml"
QUESTIONS, SAMPLE = 20, 200
# A key, and a spelling of it that SymPy reads too. Each student's {k} makes the answer distinct.
FAMILIES = [
    ("(x + {n})^2", "x**2 + {n}*x*2 + {n}**2 + {k} - {j}"),
    ("exp(-{n}*x)/(1 + exp(-{n}*x))^2", "{k}*exp({n}*x)/({j}*(1 + exp({n}*x))**2)"),
    ("1/x + {n}/y", "({k}*y + {k}*{n}*x)/({j}*x*y)"),
    ("({n}*x + y)/sqrt(x^2 + y^2 + 1)", "{k}*(y + {n}*x)/sqrt({j}**2*(1 + y**2 + x**2))"),
    ("{n}*sin(2*x)", "2*{n}*{k}*sin(x)*cos(x)/{j}"),
]


def points(path: Path, count: int, noise: float) -> Path:
    """Twenty features. With no `noise` in the labels, a clear margin parts the classes."""
    draw = random.Random(count)
    normal = [draw.gauss(0, 1) for _ in range(20)]

    def rows() -> Iterator[list[float]]:
        while True:
            x = [round(draw.gauss(0, 1), 4) for _ in normal]
            score = sum(a * b for a, b in zip(normal, x, strict=True)) + 0.5
            if abs(score) > 0.2:
                yield [*x, 1 if (score > 0) != (draw.random() < noise) else -1]

    write_table(path, [*(f"x{n}" for n in range(1, 21)), "label"], islice(rows(), count))
    return path


def answers(students: int) -> Iterator[tuple[int, int, str, str]]:
    """Student, question, key and answer. Three in ten are wrong."""
    draw = random.Random(students)
    for student in range(students):
        for question in range(QUESTIONS):
            key, answer = FAMILIES[question % len(FAMILIES)]
            n, k = question + 2, student + 2
            j = k + (draw.random() < 0.3)
            yield student, question, key.format(n=n), answer.format(n=n, k=k, j=j)


def responses(path: Path, students: int) -> Path:
    rows = ([f"s{who}", f"q{number}", answer] for who, number, _, answer in answers(students))
    write_table(path, ["student", "question", "answer"], rows)
    return path


def simplify_baseline(students: int) -> Timer:
    """What `simplify` would take for the whole class, from a sample, less SymPy's import."""
    pairs = [(key.replace("^", "**"), given) for _, _, key, given in answers(students)]
    sample = random.Random(0).sample(pairs, SAMPLE)
    code = (
        "from sympy import parse_expr, simplify\n"
        "for key, given in {}: simplify(parse_expr(key) - parse_expr(given))"
    )

    def run() -> Measure:
        marking, start = (python(code.format(cases))() for cases in (sample, sample[:1]))
        return Measure((marking.seconds - start.seconds) * len(pairs) / (SAMPLE - 1))

    return run


def jobs(folder: Path) -> Iterator[Job]:
    for name, file, count, noise in [
        ("100 rows of 20", "csv", 100, 0),
        ("10,000 rows of 20", "csv", 10_000, 0),
        ("10,000 rows of 20, not separable", "csv", 10_000, 0.1),
        ("10,000 rows of 20, xlsx", "xlsx", 10_000, 0),
    ]:
        tables = [points(folder / f"{size}.{file}", size, noise) for size in (count, 10 * count)]
        yield Job(f"train, {name}", *(derive("train", table) for table in tables), repeats=2)

    for file in ("exam.tex", "exam.pdf"):
        printing = "paper", EXAMPLE_BANK, "-o", folder / file, "--variants"
        usual, tenfold = derive(*printing, "10"), derive(*printing, "100")
        yield Job(f"paper, 10 papers as {file[-3:]}", usual, tenfold, repeats=2)

    bank = folder / "bank.yaml"
    entries = (
        f"  - id: q{number}\n    prompt: Question {number}\n    answer: {key}\n"
        for _, number, key, _ in answers(1)
    )
    bank.write_text("symbols:\n  x: real\n  y: real\nquestions:\n" + "".join(entries))
    usual, tenfold = (
        derive("grade", bank, responses(folder / f"{size}.csv", size), "-o", folder / "marks")
        for size in (1_000, 10_000)
    )
    baseline = simplify_baseline(1_000)
    yield Job("grade, 1,000 students by 20", usual, tenfold, 1 / 20, baseline, "simplify", 1)
