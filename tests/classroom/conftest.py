import json
from pathlib import Path

import pytest

BANK = """\
id: week3
title: Week 3
symbols:
  x: real
questions:
  - id: square
    prompt: Expand $(x + 1)^2$.
    answer: x^2 + 2x + 1
    mistakes:
      - answer: x^2 + 1
        feedback: The middle term $2x$ is missing.
        credit: 0.5
  - id: half
    prompt: What is σ(0)?
    answer: 1/2
  - id: drawn
    draw:
      a: 2..90
    prompt: Take $a = \\var{a}$.
    parts:
      - id: double
        prompt: What is twice that?
        answer: 2a
      - id: more
        prompt: And one more?
        answer: double + 1
        points: 2
  - id: why
    prompt: Why is XOR hard?
    recall: No line parts the corners.
    points: 3
"""


@pytest.fixture
def example_bank():
    return Path(__file__).parents[1] / "cases/example-bank.yaml"


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "bank.yaml").write_text(BANK, encoding="utf-8")
    return tmp_path / "bank.yaml"


@pytest.fixture
def grade(run, bank, tmp_path):
    """Run `derive grade` on a table with this text."""

    def invoke(text, *options):
        (tmp_path / "answers.csv").write_text(text, encoding="utf-8")
        return run("grade", bank, tmp_path / "answers.csv", *options)

    return invoke


@pytest.fixture
def marks(grade):
    return lambda text, *options: json.loads(grade(text, "--json", *options).stdout)
