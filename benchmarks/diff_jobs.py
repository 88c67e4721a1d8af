"""`derive diff`, and printing documents."""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Job, derive, python

VECTORS = ("--wrt", "w", "--symbol", "w, x: vector")
PRINTING = r"""
from derive.markup import Chain, Document, Line, Paragraph, render
blocks = []
for n in range(COUNT):
    formula = r"\frac{e^{-%d z}}{(1 + e^{-z})^2}" % n
    blocks += [Paragraph(f"**So** ${formula}$."), Chain([Line("f", "=", formula, "By a rule.")])]
for format in ("text", "latex", "markdown", "html"):
    render(Document("Many lines", blocks), format)
"""


def _terms(count: int) -> str:
    draw = random.Random(count)
    shapes = ["{}*x*sin({}*x)", "exp({}*x)/(x + {})", "log({} + x^{})", "sqrt(x^2 + {})/{}"]
    return " + ".join(
        draw.choice(shapes).format(draw.randint(2, 9), draw.randint(2, 9)) for _ in range(count)
    )


def jobs(folder: Path) -> Iterator[Job]:
    yield Job("diff, 2 terms", derive("diff", _terms(2)), derive("diff", _terms(20)), at_most=3)
    entropy = "-(t*log(sigmoid(w.x + b)) + (1 - t)*log(1 - sigmoid(w.x + b)))"
    yield Job("diff, cross-entropy", derive("diff", entropy, *VECTORS), at_most=3)
    page = ("-o", folder / "distance.html")
    distance = derive("diff", "abs(w.x + b)/norm(w)", *VECTORS, *page)
    yield Job("diff, distance as HTML", distance, at_most=3)
    usual, tenfold = (python(PRINTING.replace("COUNT", count)) for count in ("100", "1000"))
    yield Job("100 formulas in four formats", usual, tenfold)
