"""`derive quiz` with its input piped."""

import csv
import json
import re
import shlex
import subprocess
import sys
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

import pytest

import derive
from derive.study.turn import utc_now

EXAMPLE = Path(__file__).parents[1] / "cases" / "example-bank.yaml"
BANK = derive.load_bank(EXAMPLE)


@pytest.fixture
def quiz(run):
    """The transcript of answering `names` on variant 1, with its spacing made even."""

    def take(names, *lines, options=(), bank=EXAMPLE):
        only = [word for name in names.split() for word in ("--only", name)]
        typed = "".join(f"{line}\n" for line in lines)
        result = run("quiz", bank, *only, "--variant", 1, *options, input=typed)
        assert result.exit_code == 0, result.output
        return " ".join(result.output.split())

    return take


@pytest.fixture
def progress(run):
    return lambda: json.loads(run("progress", "--json").stdout)


def key(name):
    return BANK[name].variant(1).answer


def asked(output):
    return re.findall(r"\d+ of \d+: (\S+)", output)


def test_a_script_answers_every_kind_with_one_line_each(quiz, progress):
    names = " ".join(question.id for question in BANK.questions)
    shown = quiz(names, *(" ".join(key(part.id).split()) for part in BANK.parts))
    assert f"{len(BANK.parts)} of {len(BANK.parts)} correct" in shown
    assert not re.search(r"\$|\\[A-Za-z{]", shown)
    assert progress()["attempts"] == len(BANK.parts)


def test_a_typo_is_pointed_at_and_costs_no_try(quiz, progress):
    shown = quiz("boundary", "x1 - 2*x2 + > 0", "x1 - 2*x3 > 0", "", "x1 + 4 > 2x2")
    assert shown.count("cost no try") == 2 and "^" in shown
    assert "Read as: x₁ + 4 > 2x₂ Correct." in shown and "1 right first time" in shown
    assert progress()["attempts"] == 1


def test_the_right_value_unfinished_costs_no_try(quiz, progress):
    shown = quiz("worked-example.score", "-11 + 2", "-9", bank="active-recall")
    assert "cost no try" in shown and "1 right first time" in shown
    assert progress()["attempts"] == 1


def test_a_listed_mistake_gets_its_feedback_and_another_try(quiz):
    shown = quiz("distance-formula", "(b + x.w)/|w|", "|w.x + b|/|w|")
    assert re.search("Partly right. That is the signed distance.*2 tries left.*Correct", shown)
    assert "1 right with help" in shown and "turns it into a length" in shown


def test_a_wrong_formula_gets_a_counterexample(quiz):
    point = BANK["boundary"].variant(1).mark("x1 > 0")
    assert point.counterexample["point"]
    assert " ".join(point.message.split()) in quiz("boundary", "x1 > 0")


def test_a_listed_mistake_gets_a_counterexample_too(quiz):
    shown = quiz("boundary.line", "x2 = -1", bank="active-recall")
    found = re.search(r"bias changes sign.* At x = \(.*, (-?1)\), your answer is (\w+)", shown)
    assert found.groups() in [("1", "false"), ("-1", "true")]


def test_a_listed_mistake_in_a_number_keeps_the_key_back(quiz):
    shown = quiz("worked-example.score", -11, bank="active-recall")
    assert "still to be added" in shown and not re.search("[-−]9", shown)


def test_a_part_asked_alone_is_given_the_earlier_prompts_but_not_their_keys(quiz):
    shown = quiz("worked-example.class", bank="active-recall")
    assert re.search(r"not asked now.*\(-1, -1, -3\).*that input", shown) and "-9" not in shown


def test_parts_named_in_order_are_one_question(quiz):
    shown = quiz("margin.functional margin.geometric margin.functional", *[":skip"] * 3)
    assert asked(shown) == ["margin", "margin"] and "not asked" not in shown


def test_a_wrong_number_keeps_the_key_back_until_the_last_try(quiz):
    early, late = quiz("worked-example.score", 3, 4, 5, bank="active-recall").split("> 5")
    assert not re.search("[-−]9", early)
    assert re.search("Answer: [-−]9", late) and "To go over: worked-example" in late


def test_hints_run_from_the_authors_to_the_derivation(quiz):
    shown = quiz("distance-formula", "?", ":hint", *[":h"] * 30, bank="geometry")
    first, second, *_ = shown.split("Hint: ")[1:]
    assert first.startswith("Each unit of length") and "=" in second
    assert "no more hints" in shown


def test_the_solution_uses_this_variants_numbers(quiz, progress):
    shown = quiz("worked-example.score", ":solution", bank="active-recall").replace("−", "-")
    assert "-11 + 2" in shown and "1 missed" in shown
    assert (progress()["attempts"], progress()["tags"][0]["due"]) == (0, 0)


def test_each_line_of_working_is_checked(quiz, progress):
    lines = ("sigmoid(z)*exp(-z)/(1 + exp(-z))", "sigmoid(z)^2", "sigmoid(z) - sigmoid(z)^2")
    assert re.search("That follows.*Incorrect.*Correct", quiz("sigmoid-working", *lines))
    assert progress()["attempts"] == 2


def test_a_failed_find_names_its_condition_and_is_plotted(quiz):
    shown = quiz("build-and", "w = (1, 0), b = 0", "w = (2, 2), b = -1").replace("−", "-")
    assert re.search(
        r"Incorrect.*\(1, -1\).*Correct.*class \+1.*your right boundary.*your earlier try", shown
    )


def test_a_slip_is_followed_through(quiz):
    shown = quiz("worked-example", 7, 8, 9, 1, bank="active-recall")
    assert "Correct." in shown.split("(2/3)")[1]


@pytest.mark.parametrize(("reply", "said", "correct"), [("y", "Correct", 1), ("N", "Incorrect", 0)])
@pytest.mark.parametrize("name", ["why-soft", "task"])
def test_words_are_judged_by_the_learner(quiz, progress, name, reply, said, correct):
    shown = quiz(name, "curve fitting", "maybe", reply)
    assert re.search(f"Answer: .*Does yours.*Does yours.*{said}", shown)
    assert (progress()["attempts"], progress()["correct"]) == (1, correct)


def test_prose_is_kept_if_input_ends_before_it_is_judged(quiz, progress):
    assert re.search("Nothing marked. 1 not judged", quiz("why-soft", "It is flat."))
    assert (progress()["attempts"], progress()["correct"]) == (1, 0)


def test_a_near_spelling_left_unjudged_costs_nothing(quiz, progress):
    assert asked(quiz("task bias", "regresion", ":skip")) == ["task", "bias"]
    assert progress()["attempts"] == 0


def test_commands(quiz, progress):
    shown = quiz("boundary task bias", ":what", "HELP", "/sk", "quit", "a")
    assert re.search("The commands here are.*norm\\(w\\).*Skipped.*Summary.*1 skipped", shown)
    assert asked(shown) == ["boundary", "task"] and progress()["attempts"] == 0


def test_a_term_may_be_a_commands_name(quiz, tmp_path):
    (tmp_path / "b.yaml").write_text("questions:\n- id: q\n  prompt: Brine?\n  term: solution\n")
    assert "Correct" in quiz("q", "solution", bank=tmp_path / "b.yaml")


def test_input_as_windows_writes_it_and_bytes_that_are_not_text(run):
    typed = b"\xef\xbb\xbfregression\r\n\xff\x00\x1b[2J\r\nx1 - 2x2 > -4"
    shown = run("quiz", EXAMPLE, "--only", "task", "--only", "boundary", input=typed).output
    assert "2 right first time" in shown and "\x1b" not in shown


def test_any_line_ending_ends_a_piped_answer():
    quiz = [sys.executable, "-m", "derive", "quiz", "--only", "worked-example"]
    assert b"3 of 3 correct" in subprocess.check_output(quiz, input=b"-9\r-1\r\n1\n")


def test_a_plain_quiz_asks_what_is_due_then_what_is_new(run, monkeypatch):
    run("quiz", EXAMPLE, "--only", "task", "--only", "boundary", input="regression\n:solution\n")
    today = run("quiz", EXAMPLE, input=":skip\n" * 20).output
    assert asked(today)[0] == "classify" and not {"task", "boundary"} & set(asked(today))
    assert "Come back in 10 minutes" in today
    monkeypatch.setattr("derive.cli.quiz_command.utc_now", lambda: utc_now() + timedelta(days=3))
    later = run("quiz", EXAMPLE, input=":skip\n" * 20).output
    assert asked(later)[:3] == ["boundary", "task", "classify"] and len(asked(later)) == 10


def test_with_nothing_due_it_says_when_to_come_back(run):
    margins = ("quiz", EXAMPLE, "--tag", "Geometry")
    run(*margins, input="|w.x + b|/|w|\n")
    assert re.match("Nothing is due.*\nCome back in 2 days", run(*margins).output)
    assert asked(run(*margins, "--ahead").output) == ["distance-formula"]


def test_numbers_are_fresh_each_time(run):
    shown = [run("quiz", "--only", "mirror", input=":solution\n").output for _ in range(12)]
    outputs = [re.search(r"outputs ([\d.]+)", text)[1] for text in shown]
    assert all(this != that for this, that in pairwise(outputs))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--only", "boundry"], "boundary"),
        (["--tag", "geometri"], "Choose from: geometry"),
        (["-o", "answers.csv"], "Add --exam"),
        (["--exam", "-o", "answers.doc"], ".csv"),
        (["-n", "0"], "-n"),
    ],
)
def test_a_bad_option_is_told_its_mend(run, arguments, said):
    result = run("quiz", EXAMPLE, *arguments)
    assert result.exit_code == 2 and said in result.stderr


def test_an_exam_gives_one_try_and_no_feedback_until_the_end(quiz):
    lines = (":hint", "x1 >", "x1 > 0", "regression")
    during, after = quiz("boundary task", *lines, options=["--exam"]).split("boundary: 0 of 1")
    assert not re.search("orrect|Hint|Answer:", during) and "cost no try" in during
    assert re.search("Incorrect.*Answer: .*Correct.*1 of 2 points", after)


def test_an_exams_answers_are_marked_the_same_by_grade(run, quiz, tmp_path):
    sheet = tmp_path / "answers.csv"
    lines = (key("margin.functional"), "-77", key("outputs"), ":skip", "x1 >", ":quit")
    options = ["--exam", "-o", sheet, "--student", "Zoë"]
    assert "2 of 7 points" in quiz("margin outputs task boundary bias", *lines, options=options)
    with sheet.open(encoding="utf-8-sig") as file:
        assert [row["answer"] for row in csv.DictReader(file)][3:] == ["", "", ""]
    marks = json.loads(run("grade", EXAMPLE, sheet, "--json").stdout)
    assert {mark["student"] for mark in marks} == {"Zoë"}
    assert sum(mark["score"] or 0 for mark in marks) == 2

    before = sheet.read_bytes()
    assert run("quiz", EXAMPLE, *options).exit_code == 2
    assert sheet.read_bytes() == before


def test_oversized_and_malformed_lines_leave_the_session_whole(quiz):
    lines = (
        "(" * 100_000,
        "9^9^9^9 > x1",
        "__import__('os')",
        "x1 = " + "1+" * 2000,
        key("boundary"),
    )
    shown = quiz("boundary", *lines)
    assert "1 of 1 correct" in shown and len(shown) < 5000


def test_a_faulty_solution_is_named_and_the_session_goes_on(quiz, tmp_path):
    question = "- id: q\n  prompt: Two?\n  answer: 2\n  solution:\n  - line: 1 + 1\n  - line: 3\n"
    (tmp_path / "b.yaml").write_text(f"questions:\n{question}")
    shown = quiz("q q", ":solution", "2", bank=tmp_path / "b.yaml")
    assert re.search("The bank has a fault.*:7: .*Correct", shown)


def test_the_manuals_commands_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[2] / "docs" / "learner.md").read_text(encoding="utf-8")
    commands = re.findall(r"(?m)(?:`|^)derive ([^`\n]+)", manual)
    assert len(commands) > 10
    for command in commands:
        assert run(*shlex.split(command), input="hyperplane\n").exit_code == 0, command
