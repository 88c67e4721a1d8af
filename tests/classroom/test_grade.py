import csv
import datetime
import json
import random
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from derive import load_bank
from derive.bank import Variant
from derive.classroom import workers
from derive.tables import read_table, write_table

LONG = "student,question,answer\n"


def outcome(rows):
    return [(row["status"], row["score"]) for row in rows]


def table(path):
    header, *rows = (row.cells for row in read_table(path))
    return [dict(zip(header, row + [""] * len(header), strict=False)) for row in rows]


def rewrite(path, rows):
    write_table(path, list(rows[0]), [list(row.values()) for row in rows])


def said(result):
    return " ".join(result.output.split())


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_every_kind_earns_full_marks_for_its_key(run, example_bank, tmp_path, ending):
    parts = [part for part in load_bank(example_bank).parts if part.kind != "recall"]
    rows = [[f"s{n}", part.name, n, part.variant(n).answer] for n in range(1, 6) for part in parts]
    write_table(tmp_path / f"a.{ending}", ["student", "question", "variant", "answer"], rows)
    marks = json.loads(run("grade", example_bank, tmp_path / f"a.{ending}", "--json").stdout)
    assert outcome(marks) == [("correct", part.points) for part in parts] * 5


@pytest.mark.parametrize(
    "text",
    [
        LONG + "élève-1,square,x^2+1\nélève-1,half,0.5\n",
        "\ufeffstudent,square,half\nélève-1,x^2+1,1/2\n",
        "Week 3\n\nAnswer;Question;Student ID\nx^2+1;Square;élève-1\n0,5;half;ÉLÈVE-1\n",
        "Timestamp,Email Address,Expand $(x + 1)^2$.,What is σ(0)?\n2/1/27,élève-1,x^2+1,=1/2\n",
        "ID,Name,1. Expand (x+1)²,2. What is σ(0)? (1 point)\n1,élève-1,x^2+1,'1/2\n",
        "Zeitstempel\tMatrikelnummer\tsquare\thalf\n9:30\télève-1\tx^2+1\t1/2\t\n",
    ],
)
def test_tables_as_people_save_them(marks, text):
    assert [(m["student"], m["question"], m["score"], m["max"]) for m in marks(text)] == [
        ("élève-1", "square", 0.5, 1),
        ("élève-1", "half", 1, 1),
    ]


def test_other_columns_are_named(grade):
    text = said(grade("Timestamp,student,square,halff\nnoon,ann,x,1\n"))
    assert "Columns passed over: Timestamp, halff" in text
    assert "Did you mean half?" in text


def test_numbers_from_the_paper_serve_only_for_the_same_paper(grade, marks):
    rows = marks("student,Q1,Q2\nann,1/2,Corners\n", "--only", "half", "--only", "why")
    assert [row["question"] for row in rows] == ["half", "why"]
    assert grade("student,Q1,Q2\nann,1/2,Corners\n").exit_code == 2
    rows = marks("student,paper,3(i),3(ii),4\nann,1,,,\n")
    assert [row["question"] for row in rows] == ["drawn.double", "drawn.more", "why"]


def test_a_part_follows_through_whatever_the_order_of_the_rows(marks):
    text = "student,variant,question,answer\na,3,drawn.more,1002\na,3,drawn.double,1001\n"
    assert outcome(marks(text)) == [("correct", 2), ("incorrect", 0)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("ann,sqare,x", "Did you mean square?"),
        ("ann,drawn,4", "drawn.double or drawn.more"),
        ("ann,drawn.double,4", "No variant"),
        ("ann,square,(1,2)", "more cells than the header"),
        (",half,1/2", "names no student"),
        ("ann,square,#NAME?", "as a formula"),
        *((f"ann,half,{d}", "date") for d in ["2-Jan", "2027-01-02", "1/2/2027", "01. Feb"]),
        ("ann,square,x +* 1", ""),
        ("ann,why,Corners", ""),
    ],
)
def test_what_cannot_be_marked_is_named_and_never_zero(marks, row, message):
    bad, *good = marks(f"{LONG}{row}\nbob,half,1/2\ncy,half,1/2\n")
    assert bad["score"] is None
    assert bad["status"] in ("invalid", "undecided")
    assert message in bad["message"]
    assert outcome(good) == [("correct", 1)] * 2


def test_a_shifted_row_gives_no_marks_even_if_it_ends_in_a_blank(marks):
    rows = marks("student,square,half,why\nann,0,5,1/2,\nbob,,1/2,\n")
    assert [row["score"] for row in rows] == [None, None, None, 0, 1, 0]


def test_a_workbook_gives_back_what_was_typed(run, bank, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["student", "square", "half"])
    book.active.append([17, "=+x^2+2*x+1", datetime.date(2027, 1, 2)])
    book.save(tmp_path / "a.xlsx")
    rows = json.loads(run("grade", bank, tmp_path / "a.xlsx", "--json").stdout)
    assert (rows[0]["student"], outcome(rows)) == ("17", [("correct", 1), ("invalid", None)])


def test_a_workbook_does_not_take_components_for_cells(run, example_bank, tmp_path):
    book = openpyxl.Workbook()
    for row in ["student", "boundary"], ["a", "=X1-2*X2+4>0"], ["b", "=-X1+ABS(2)*X2<4"]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    rows = json.loads(run("grade", example_bank, tmp_path / "a.xlsx", "--json").stdout)
    assert outcome(rows) == [("correct", 1)] * 2


def test_a_choice_needs_its_variant_only_when_given_by_letter(run, example_bank, tmp_path):
    (tmp_path / "a.csv").write_text("student,bias\na,It slides without turning.\nb,c\n")
    rows = json.loads(run("grade", example_bank, tmp_path / "a.csv", "--json").stdout)
    assert outcome(rows) == [("correct", 1), ("invalid", None)]


def test_rows_between_stray_quotes_are_named(grade):
    assert "starts on line 2" in said(grade(LONG + 'a,why,"Flat\nb,half,1/2\nc,why,Steep"\n'))


def test_repeats(marks):
    assert outcome(marks(LONG + "a,half,1/2\n" * 2)) == [("correct", 1), ("repeated", None)]
    assert outcome(marks("student,half,half\na,1,1/2\n")) == [("undecided", None)] * 2
    differing = LONG + "a,half,1\na,half,1/2\n"
    assert "line 2, 3" in marks(differing)[0]["message"]
    assert outcome(marks(differing, "--repeats", "last")) == [("repeated", None), ("correct", 1)]
    assert outcome(marks(differing, "--repeats", "first")) == [("incorrect", 0), ("repeated", None)]


def test_rows_of_another_bank_are_not_marked(marks):
    rows = marks("student,bank,question,answer\na,week3,half,1/2\na,week4,half,1/2\n")
    assert outcome(rows) == [("correct", 1), ("invalid", None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header"),
        ("a,b\n1,2\n", "no header"),
        ("Name,Frage,Antwort\na,half,1\nb,square,x\nc,half,2\n", "no header"),
        (LONG, "no answers"),
        ("student,question,answer,answer\na,half,1,2\n", "two columns"),
        (LONG + 'a,half,"1\nb,half,2\n', ":2: a quotation mark"),
    ],
)
def test_a_table_that_cannot_be_used(grade, text, message):
    result = grade(text)
    assert result.exit_code == 2
    assert message in result.stderr


CLASS = "student,half,why\n007,1/2,Corners\n=bob,1/,\n"


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_decisions_are_fed_back_and_kept(grade, tmp_path, ending):
    output = "-o", tmp_path / f"m.{ending}"
    review, gradebook = (tmp_path / f"m-{name}.{ending}" for name in ("review", "gradebook"))
    grade(CLASS, *output)
    assert [(row["why"], row["percent"]) for row in table(gradebook)] == [("review", ""), ("0", "")]

    bob, prose = table(review)
    # A spreadsheet turns 007 into 7.
    prose |= {"student": "7", "decision": "2,5", "comment": "Nearly.", "mine": "see me"}
    rewrite(review, [prose, bob | {"decision": "correct"}])
    grade(CLASS + "cy,1/2,Lines\n", *output)
    assert [row["total"] for row in table(gradebook)] == ["3.5", "1", "1"]
    assert table(output[1])[1]["message"] == "Nearly."
    assert table(review)[0] == prose
    assert [row["student"] for row in table(review)] == ["7", "=bob", "cy"]

    result = grade(CLASS.replace("Corners", "Other words"), *output)
    assert "line 2 is not used" in said(result)
    assert table(gradebook)[0]["why"] == "review"
    assert table(review)[0] == prose


def decide(review, decision, saved_as=None):
    rewrite(saved_as or review, [row | {"decision": decision} for row in table(review)])


def test_a_decision_does_not_settle_an_answer_that_came_later(grade, marks, tmp_path):
    text, output = LONG + "a,why,Lines\n", ("-o", tmp_path / "out")
    grade(text, *output)
    decide(tmp_path / "out/review.csv", "1")
    text += "a,why,No line parts them\n"
    assert outcome(marks(text, *output)) == [("undecided", None)] * 2
    assert outcome(marks(text, *output, "--repeats", "last"))[1] == ("undecided", None)
    assert outcome(marks(text, *output, "--repeats", "first"))[0] == ("incorrect", 1)


def test_decisions_saved_as_a_workbook_count(grade, marks, tmp_path):
    grade(CLASS, "-o", tmp_path / "out")
    decide(tmp_path / "out/review.csv", "1", saved_as=tmp_path / "out/review.xlsx")
    decide(tmp_path / "out/review.csv", "0")
    assert [row["score"] for row in marks(CLASS, "-o", tmp_path / "out")] == [1, 1, 1, 0]
    assert "review.xlsx:2 overrules" in grade(CLASS, "--json", "-o", tmp_path / "out").stderr


def test_decisions_saved_during_the_marking_are_kept(grade, tmp_path, monkeypatch):
    review = tmp_path / "out/review.csv"
    grade(CLASS, "-o", review.parent)
    monkeypatch.setattr("derive.classroom.review.apply_decisions", lambda *_: decide(review, "1"))
    grade(CLASS + "cy,1/2,Lines\n", "-o", review.parent)
    assert [row["decision"] for row in table(review)] == ["1", "1", ""]


@pytest.mark.parametrize(("name", "column"), [("marks.csv", "score"), ("gradebook.csv", "why")])
def test_marks_that_were_edited_are_not_replaced(grade, tmp_path, name, column):
    path = tmp_path / "out" / name
    grade(CLASS, "-o", path.parent)
    rewrite(path, edited := [row | {column: "1"} for row in table(path)])
    assert "would be lost" in grade(CLASS, "-o", path.parent).stderr
    assert table(path) == edited


def test_an_edited_copy_of_the_marks_changes_only_what_was_edited(marks, tmp_path):
    before = marks(CLASS)
    rewrite(tmp_path / "mine.csv", [before[0], before[1] | {"score": 2}, *before[2:]])
    after = marks(CLASS, "--decisions", tmp_path / "mine.csv")
    assert (after.pop(1)["score"], before.pop(1)["score"]) == (2, None)
    assert after == before


def test_a_decision_can_overrule_any_mark_within_its_points(grade, marks, tmp_path):
    decisions = tmp_path / "mine.csv"
    decisions.write_text("student,question,score\n007,half,0.5\n")
    assert outcome(marks(CLASS, "--decisions", decisions))[0] == ("incorrect", 0.5)
    decisions.write_text("student,question,score\n007,half,2\n")
    assert "mine.csv:2" in grade(CLASS, "--decisions", decisions).stderr


def test_one_decision_settles_a_repeat(grade, marks, tmp_path):
    text, review = LONG + "a,half,1\na,half,1/2\n", tmp_path / "out/review.csv"
    grade(text, "-o", review.parent)
    first, second = table(review)
    rewrite(review, [first, second | {"decision": "1"}])
    assert outcome(marks(text, "--decisions", review)) == [("repeated", None), ("correct", 1)]


def test_no_input_is_overwritten_and_typed_text_stays_text(grade, tmp_path):
    assert grade(CLASS, "-o", tmp_path / "answers.csv").exit_code == 2
    assert (tmp_path / "answers.csv").read_text() == CLASS
    result = grade("student,square\n<b>=a\x1b[2J,<img src=x>\n@b,-x\n", "-o", tmp_path / "out")
    assert "\x1b" not in result.output
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;" in page
    assert "<img" not in page
    assert "<svg" in page
    with (tmp_path / "out/marks.csv").open(encoding="utf-8-sig", newline="") as file:
        last = list(csv.DictReader(file))[-1]
    assert (last["student"], last["answer"]) == ("'@b", "'-x")


@pytest.mark.parametrize("name", ["marks.csv", "gradebook.csv", "review.csv", "report.html"])
def test_the_instructors_own_tables_are_not_replaced(grade, tmp_path, name):
    (tmp_path / name).write_text("name,essay\nann,71\n")
    assert grade(CLASS, "-o", tmp_path).exit_code == 2
    assert (tmp_path / name).read_text() == "name,essay\nann,71\n"


def test_a_part_that_may_follow_from_an_unreadable_one_is_not_zero(marks):
    text = "student,variant,drawn.double,drawn.more\na,3,2-Jan,3/2\nb,3,(1001,1002\n"
    assert outcome(marks(text)) == [("invalid", None), ("undecided", None)] * 2
    unnumbered = "student,question,answer,variant\na,drawn.double,1001,\na,drawn.more,1002,3\n"
    assert outcome(marks(unnumbered)) == [("invalid", None), ("undecided", None)]
    repeated = LONG + "a,drawn.double,999\na,drawn.double,1001\na,drawn.more,1002\n"
    assert outcome(marks(repeated, "--variant", 3)) == [("undecided", None)] * 3


def test_bad_answers_do_not_stop_a_class(run, bank, tmp_path):
    lines = (Path(__file__).parents[1] / "cases/bad-answers.jsonl").read_text("utf-8").splitlines()
    cases = list(map(json.loads, lines))
    typed = [c.get("given", "".join(t * n for t, n in c.get("repeat", []))) for c in cases]
    rows = [[f"s{n}", "square", text] for n, text in enumerate([*typed, "(x + 1)^2"])]
    write_table(tmp_path / "a.csv", ["student", "question", "answer"], rows)
    result = run("grade", bank, tmp_path / "a.csv", "--json", "-o", tmp_path / "out")
    marks = json.loads(result.stdout)
    assert [row["status"] == "correct" for row in marks] == [False] * len(cases) + [True]
    assert not any("bug" in row["message"] for row in marks)


def test_a_bug_in_one_mark_is_called_a_bug_and_spares_the_rest(marks, monkeypatch):
    real = Variant.mark
    monkeypatch.setattr(
        Variant, "mark", lambda v, text, e: real(v, text, e) if text != "7" else 1 / 0
    )
    broken, sound = marks("student,half\na,7\nb,1/2\n")
    assert outcome([broken, sound]) == [("undecided", None), ("correct", 1)]
    assert "bug in derive" in broken["message"]


def test_another_process_gives_the_same_marks(bank):
    scripts = [
        workers.Script(n % 3, (("drawn.double", str(n)), ("drawn.more", f"{n}+{n % 2}")))
        for n in range(12)
    ]
    with get_context("spawn").Pool(1) as pool:
        elsewhere = pool.apply(workers._load_and_mark, ([bank], True, scripts))
    assert elsewhere == list(workers.mark_scripts(load_bank(bank), iter(scripts), 1, True))


@pytest.mark.parametrize(
    ("key", "groups"),
    [
        ("x", [["2x", "x+x", "x*2"], ["2|x|", "sqrt(4x^2)"], ["2x+10^(-30)"]]),
        ("x > 1", [["x>=1", "1<=x", "2x>=2"], ["x^2>1", "|x|>1"], ["x=1"]]),
        ("x = 1", [["x=1/3", "3x=1", "x-1/3=0"], ["x=±2", "x^2=4"], ["x=1/7"]]),
        ("v1 = v2", [["v1=2v2", "v2=v1/2", "2v2-v1=0"], ["v1>v2", "v2<v1"], ["v1>=v2"]]),
        ("w.w", [["|w|", "norm(w)", "sqrt(w.w)"], ["2w.w", "2|w|^2"], ["0"]]),
        ("(1, 2)", [["(2,1)", "[2,1]", "(2.0,1)"], ["(0,0)", "(0.0,0)"], ["(1,1)"]]),
        ("'{1, 2}'", [["{1,3}", "{3,1}", "{3.0,1}"], ["{2}", "{2.0}"], ["{4}"]]),
    ],
)
def test_wrong_answers_are_grouped_by_value(run, tmp_path, key, groups):
    symbols = "symbols:\n  x: real\n  v: vector(2)\n  w: vector\n"
    question = f"questions:\n  - id: q\n    prompt: What?\n    answer: {key}\n"
    (tmp_path / "b.yaml").write_text(symbols + question)
    answers = [answer for group in groups for answer in group]
    write_table(tmp_path / "a.csv", ["student", "q"], enumerate(answers))
    text = said(run("grade", tmp_path / "b.yaml", tmp_path / "a.csv"))
    assert f"q 3 {' or '.join(groups[0])} 2 {' or '.join(groups[1])} Students" in text


def test_wrong_choices_are_grouped_whatever_their_letter(run, example_bank, tmp_path):
    variants = [load_bank(example_bank)["bias"].variant(n) for n in range(1, 9)]
    rows = [
        [v.number, v.number, o.letter] for v in variants for o in v.options if "bends" in o.text
    ]
    assert len({letter for _, _, letter in rows}) > 1
    write_table(tmp_path / "a.csv", ["student", "variant", "bias"], rows)
    assert "bias 8 It bends." in said(run("grade", example_bank, tmp_path / "a.csv"))


def test_difficulty_and_discrimination(grade):
    draw = random.Random(3)
    right = np.array([[draw.random() < n / 30 for _ in range(2)] for n in range(30)])
    rows = (f"s{n},{'(x+1)^2' if a else 0},{'1/2' if b else 0}\n" for n, (a, b) in enumerate(right))
    figures = f"square 30 0 0 {right[:, 0].mean():.2f} {np.corrcoef(right.T)[0, 1]:.2f}"
    assert figures in said(grade("student,square,half\n" + "".join(rows)))
