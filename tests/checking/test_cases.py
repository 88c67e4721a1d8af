"""Every labelled answer in tests/cases."""

import json
from pathlib import Path

import pytest

from derive import compare

CASES = Path(__file__).parent.parent / "cases"
OPTIONS = ("symbols", "sign_at_zero", "tolerance", "form", "up_to", "assume")


def read(*names):
    lines = (line for name in names for line in (CASES / name).read_text("utf-8").splitlines())
    return list(map(json.loads, lines))


ANSWERS = read("answers.jsonl", "more-answers.jsonl", "further-answers.jsonl", "hard-answers.jsonl")


def verdict_on(case):
    options = {name: case[name] for name in OPTIONS if name in case}
    return compare(case["expected"], case["given"], **options)


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: case["id"])
def test_an_answer_gets_its_label_with_evidence(case):
    verdict = verdict_on(case)
    assert verdict.status in (case["verdict"], case.get("also"))
    assert verdict.message
    if verdict.evidence == "counterexample":
        assert verdict.counterexample["expected"] != verdict.counterexample["given"]
    assert (verdict.evidence is None) == (verdict.status in ("invalid", "undecided"))


def test_nine_in_ten_correct_answers_are_proved():
    evidence = [verdict_on(case).evidence for case in ANSWERS if case["verdict"] == "correct"]
    assert evidence.count("proof") >= 0.9 * len(evidence)


@pytest.mark.parametrize("case", read("bad-answers.jsonl"), ids=lambda case: case["id"])
def test_a_bad_answer_gets_a_short_clean_verdict(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given = case.get("given", "".join(text * count for text, count in case.get("repeat", [])))
    verdict = compare("x + 1", given, dict.fromkeys("xyz", "real"))
    shown = verdict.message + verdict.read_as
    assert verdict.status != "correct"
    assert len(shown) < 400
    assert shown.replace("\n", "").isprintable()
    assert not list(tmp_path.iterdir())
