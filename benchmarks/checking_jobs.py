"""Starting up, and marking single answers."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Job, derive, python

BAD_ANSWERS = Path(__file__).parents[1] / "tests/cases/bad-answers.jsonl"
MARK_MANY = """
import derive
for n in range({count}):
    derive.compare(f"sigmoid({{n}}*z)*(1 - sigmoid({{n}}*z))", f"1/(4cosh^2({{n}}z/2))")
"""
MARK_BAD = f"""
import derive, json
for case in map(json.loads, open({str(BAD_ANSWERS)!r}, encoding="utf-8")):
    given = case.get("given", "".join(text * count for text, count in case.get("repeat", [])))
    derive.compare("x + 1", given, dict.fromkeys("xyz", "real"))
"""


def reordered(count: int) -> list[str]:
    terms = [f"{n}*sin({n % 7}*x)*exp(-y)^{n % 5}" for n in range(1, count + 1)]
    return [" + ".join(terms), " + ".join(reversed(terms))]


def jobs(folder: Path) -> Iterator[Job]:
    yield Job("--help", derive("--help"), at_most=0.5)
    yield Job("compare, 10 terms", *(derive("compare", *reordered(n)) for n in (10, 100)))
    usual, tenfold = (python(MARK_MANY.format(count=count)) for count in (500, 5000))
    yield Job("derive.compare, 500 answers", usual, tenfold, repeats=3)
    yield Job("derive.compare, all 34 bad answers", python(MARK_BAD), repeats=3)
