import json
import shutil
import subprocess
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derive.perceptron.training import read_dataset, rule, train
from derive.tables import read_table

LI_HANG = "x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n"
XOR = "0,0,0\n0,1,1\n1,0,1\n1,1,0\n"


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "data.csv").write_text(text, encoding="utf-8")
        return tmp_path / "data.csv"

    return write


@pytest.fixture
def trained(run, table):
    return lambda text, *options: json.loads(run("train", table(text), "--json", *options).stdout)


def said(result):
    return " ".join(result.output.split())


def test_the_published_trace(trained):
    result = trained(LI_HANG)
    assert [update["row"] for update in result["updates"]] == [1, 3, 3, 3, 1, 3, 3]
    assert result["updates"][3] == {"row": 3, "epoch": 3, "w": [0, 0], "b": -2}
    assert (result["converged"], result["w"], result["b"]) == (True, [1, 1], -3)
    assert (result["margin"], result["bound"]) == (pytest.approx(0.5**0.5), 26 * 11)


def test_the_bound_counts_the_bias_in_the_margin(trained):
    result = trained("0.1,-1\n0.2,1\n")
    assert len(result["updates"]) == 105 <= result["bound"]


def test_a_tie_is_decided_on_the_digits_typed(trained):
    # After row 1, row 2 scores 0.1 + 0.2 - 1.3 + 1: zero, though not in floats.
    assert [u["row"] for u in trained("1,1,1,1\n0.1,0.2,-1.3,1\n")["updates"]] == [1, 2]
    assert [u["row"] for u in trained("1,1\n-0.99999999999999999999999,1\n")["updates"]] == [1]


def test_fractions_are_exact(run, table, trained):
    # After row 1, row 2 scores -3·(1/3) + 1.
    assert [u["row"] for u in trained("1/3,1\n-3,1\n", "--epochs", 1)["updates"]] == [1, 2]
    assert trained("−½,0.5,1\n", "--rate", "1/3")["w"] == [-1 / 6, 1 / 6]
    assert "w = (1/3, 2)" in said(run("train", table("1/3,2,1\n")))


def by_the_book(rows, epochs):
    v, updates = [Fraction(0)] * 3, []
    for _ in range(epochs):
        for number, (*x, y) in enumerate(rows, 1):
            z = [y * Fraction(component) for component in [*x, 1]]
            if sum(a * b for a, b in zip(v, z, strict=True)) <= 0:
                v = [a + b for a, b in zip(v, z, strict=True)]
                updates.append((number, v))
    return updates


DECIMALS = ["0", "0.1", "-0.2", "0.3", "-1", "2.5", "-10", "1e-17", "1e17"]


def rows_of(numbers):
    number = st.sampled_from(numbers)
    return st.lists(st.tuples(number, number, st.sampled_from([1, -1])), min_size=1, max_size=70)


@settings(max_examples=60)
@given(rows_of(DECIMALS) | rows_of([*DECIMALS, "1/3", "-2/3", "3", "22/7"]))
def test_it_agrees_with_the_rule_in_plain_fractions(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("data") / "a.csv"
    path.write_text("".join(f"{a},{b},{y}\n" for a, b, y in rows))
    run = train(read_dataset(read_table(path)), epochs=6)
    expected = by_the_book(rows, len(run.epochs))
    assert [(u.row, list(map(Fraction, u.after))) for u in run.updates()] == expected
    assert run.converged == (by_the_book(rows, 7) == expected)


@pytest.mark.parametrize(
    "text",
    [
        "1.5,3,1\n4,3,+1\n-0.5,1,-1\n",
        "Week 3\n\nx1;x2;Klasse\n1,5;3;1\n4;3;1,0\n−0,5;1;0\n;;\nSource: notes\n",
        ",x,y,label\n0,1.5,3,Yes\n1,4,3,yes\n2,-.5,1,no\n",
        "0,1,label\n1.5,3,True\n4,3,TRUE\n-0.5,1,False\n",
        "y,x1,x2,notes\n1,1.5,3,first\n1,4,3,\n-1,-0.5,1,\n",
        "kind,a,b\nspam,1.5,3\nspam,4,3.0\nham,-0.5,1\n",
        "class,a,b\nspam,1.5,3\nspam,4,3\nham,-0.5,1\n",
        ',a,b,y,\n,"1,5",3,1,\n,4,3,1,\n,"-0,5",1,-1,\n',
        "Sample ID,a,b,y,Remarks\n7,3/2,3,1,ok\n8,4,3,1,\n9,-1/2,1,-1,\nTotal,5,7,1,\n",
        "a,b,y\n1.5,3,good\n4,3,good\n-0.5,1,average\n",
        "# a comment, with commas, in it\n1.5  3 1\n4 3   1\n-5e-1 1 -1\n",
    ],
)
def test_tables_as_people_save_them(trained, text):
    clean = trained("a,b,y\n1.5,3,1\n4,3,1\n-0.5,1,-1\n")
    assert trained(text)["updates"] == clean["updates"]


def test_a_workbook(run, trained, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Points"], [], ["a", "b", "y"], [3, 3.0, 1], [4, "3", 1], [1, 1, -1]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    result = json.loads(run("train", tmp_path / "a.xlsx", "--json").stdout)
    assert result == trained(LI_HANG) | {"passed_over": ["line 1"]}


def test_options(trained):
    assert trained(LI_HANG, "--rate", "0.1")["b"] == -0.3
    assert trained(LI_HANG, "--positive", "-1")["w"] == [-1, -1]
    assert trained("1,3,3\n1,4,3\n-1,1,1\n", "--label", "1")["w"] == [1, 1]
    assert trained("1.500;1\n", "--decimal", "comma")["w"] == [1500]
    assert trained("1.500;0,5;1\n")["w"] == [1500, 0.5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no data found"),
        ("3,3O,1\n1,1,-1\n", ':1: column 2 holds "3O"'),
        ("O.1,cat\n0.2,dog\n0.3,cat\n", ':1: column 1 holds "O.1"'),
        ("a,b,y\n3,,1\n1,1,-1\n", ':2: column "b" is empty'),
        ("a,b,y\n3,3,1\nnan,1,-1\n", ':3: column "a" holds "nan"'),
        ("a,b,y\n#DIV/0!,3,1\n1,1,-1\n", ':2: column "a" holds "#DIV/0!"'),
        ("a,b,y\n3,3,1\n1e999,1,-1\n", "exponent"),
        ("a,b,y\n3,3,1\n1,1\n", ":3: no label"),
        ("a,b,y\n3,3,1\n2,2,1\n1,5,1,-1\n", ":4: this row has more cells"),
        ("a,b,y\n1,5,2,5,1\n0,5,1,5,-1\n", ":1: this has fewer cells"),
        ("a,y\n1,5,1\n0,5,-1\n", ":1: this has fewer cells"),
        ("1,1\n1/0,-1\n", ':2: column 1 holds "1/0"'),
        ("1,1\n1 1/2,-1\n", ':2: column 1 holds "1 1/2"'),
        ("1,1\n1½,-1\n", ':2: column 1 holds "1½"'),
        ("".join(f"1/{n},1\n" for n in range(2, 400)), "common denominator"),
        ("1,a\n2,b\n3,c\n", ':3: "c" is a third label'),
        ("1,500;1\n2,250;-1\n", "could be 1.500 or 1500"),
    ],
)
def test_faults_name_their_place(run, table, text, message):
    result = run("train", table(text))
    assert result.exit_code == 2
    assert message in result.stderr


def test_data_that_is_not_separated_is_reported(run, table, trained, monkeypatch):
    assert trained(XOR)["converged"] is False
    assert "no hyperplane separates these points" in said(run("train", table(XOR)))
    assert "Not separated within the limit" in said(run("train", table(LI_HANG), "--epochs", 2))
    assert trained(LI_HANG, "--epochs", 5)["converged"]
    monkeypatch.setattr(rule, "UPDATE_LIMIT", 3)
    assert trained(LI_HANG)["epochs"] == 2


def test_a_long_trace_is_abridged(run, table):
    path = table("0.1,-1\n0.2,1\n")
    short, whole = (run("train", path, *option).stdout.splitlines() for option in [[], ["--all"]])
    rows = [
        [line.split() for line in lines if line.split()[:1] == ["105"]] for lines in (short, whole)
    ]
    assert rows[0] == rows[1] != []
    assert len(whole) - len(short) > 60


WIDE = "".join(
    ",".join(f"{(7 * row + 3 * at) % 11 * -1234.56789:.5f}" for at in range(count))
    + f",{row % 2}\n"
    for count in [4]
    for row in range(9)
)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
@pytest.mark.parametrize(
    "text", [LI_HANG, XOR, WIDE, "1/3,-2/7,1\n1,1/9,0\n", "a_%,$b&,y\n0,0,#1\n0,0,\\end\n"]
)
def test_the_document_compiles_with_no_overfull_line(run, table, tmp_path, text):
    assert run("train", table(text), "-o", tmp_path / "run.tex").exit_code == 0
    command = ["pdflatex", "-interaction=nonstopmode", "run.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert b"Overfull" not in log


def test_the_page_draws_the_boundary_and_the_data_is_never_overwritten(run, table):
    path = table(LI_HANG)
    page = run("train", path, "--format", "html").stdout
    assert "<svg" in page
    assert "update 7" in page
    source = path.rename(path.with_suffix(".txt"))
    assert run("train", source, "-o", source).exit_code == 2
    assert source.read_text() == LI_HANG
