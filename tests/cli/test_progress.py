import csv
import json
from datetime import datetime, timedelta

import pytest

from derive.cli.tutor.summary import when

BANK = r"""
questions:
  - id: double
    tags: [sums, doubling]
    draw:
      n: 3..9
    prompt: Twice $\var{n}$?
    answer: 2*n
    mistakes:
      - answer: 0
        feedback: Twice $\var{\frac{n}{1}}$ is more than nothing.
  - id: pair
    tags: sums
    prompt: Count.
    parts:
      - id: first
        prompt: One?
        answer: 1
      - id: second
        prompt: Two?
        answer: 2
  - id: unseen
    prompt: Three?
    answer: 3
"""


@pytest.fixture
def bank(run, tmp_path):
    """A bank of the learner's own, with one question missed and one right."""
    path = tmp_path / "mine.yaml"
    path.write_text(BANK)
    run("quiz", path, input="0\n0\n-1\n1\n2\n")
    return path


def test_a_newcomer_is_told_where_to_start(run):
    assert "No attempts yet. Start with derive quiz" in run("progress").output


def test_mastery_by_tag(run, bank):
    report = json.loads(run("progress", bank, "--json").stdout)
    assert (report["attempts"], report["correct"], report["due"]) == (5, 2, 0)
    counts = {tag["tag"]: [tag[s] for s in ("learning", "weak", "new")] for tag in report["tags"]}
    assert counts == {"sums": [1, 1, 0], "doubling": [0, 1, 0], "(no tag)": [0, 0, 1]}


def test_a_bank_need_not_be_named_or_even_exist(run, bank):
    bank.unlink()
    shown = " ".join(run("progress").output.split())
    assert "5 attempts, 2 correct" in shown and "sums - 1 1 - -" in shown
    assert "double, 2 times: Twice ... is more than nothing." in shown
    assert "in 10 minutes: double (in mine)" in shown and ": pair" in shown


def test_naming_a_bank_leaves_the_others_out(run, bank):
    report = json.loads(run("progress", "basics", "--json").stdout)
    assert (report["attempts"], report["mistakes"]) == (0, [])


def test_the_history_is_exported(run, bank, tmp_path):
    assert "5 attempts" in run("progress", "--export", tmp_path / "history.csv").stderr
    with (tmp_path / "history.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["question"], row["status"]) for row in csv.DictReader(file)]
    assert rows == [("double", "incorrect")] * 3 + [
        ("pair.first", "correct"),
        ("pair.second", "correct"),
    ]


@pytest.mark.parametrize(
    ("hours", "said"),
    [
        (-1, "now"),
        (0.01, "in 1 minute"),
        (3, "later today"),
        (13, "tomorrow"),
        (60, "in 3 days, on Thu 5 Mar"),
    ],
)
def test_when_to_come_back(hours, said):
    noon = datetime(2026, 3, 2, 12).astimezone()
    assert when(noon + timedelta(hours=hours), noon) == said
