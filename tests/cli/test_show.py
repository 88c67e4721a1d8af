import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from derive import compare
from derive.perceptron import NAMES

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")

MANUAL = (Path(__file__).parents[2] / "docs" / "derivations.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_with_no_name_it_lists_them(run):
    listed = json.loads(run("show", "--json").output)
    assert [entry["name"] for entry in listed] == list(NAMES)
    assert all(entry["title"] for entry in listed)
    assert all(name in run("show").output and f"`{name}`" in MANUAL for name in NAMES)


def test_json_results_read_back(run):
    shown = json.loads(run("show", "distance", "--dim", 2, "--json").output)
    symbols = {"w": "vector(2)", "x": "vector(2)", "b": "real"}
    assert compare("|w·x + b|/‖w‖", shown["result"], symbols=symbols)
    assert all({"latex", "reason", "evidence"} <= set(step) for step in shown["steps"])


def test_the_terminal_gets_no_raw_latex(run):
    shown = run("show", "sigmoid").output
    assert "σ(z)(1 - σ(z))" in shown and "\\" not in shown and "$" not in shown


@pytest.mark.parametrize(
    "settings",
    [
        ["w=(1,1,3)", "b=2", "x=(-1,-1,-3)"],
        ["w = [1, 1, 3], b = 2; x = [-1, -1, -3]"],
        ["w=1,1,3 b=4/2 x=−1,−1,−3"],
    ],
)
def test_values_as_people_type_them(run, settings):
    options = [part for setting in settings for part in ("--set", setting)]
    assert json.loads(run("show", "classify", "--json", *options).output)["result"] == "-1"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("sigmod", "Did you mean sigmoid?"),
        ("distance --all", "not both"),
        ("--set b=1", "Name it"),
        ("distance --set w", "a name and its value"),
        ("distance --set q=1", "Give values to w, b, x."),
        ("distance --set b=1 --set b=2", "twice"),
        ("distance --set b=(1,2)", "one number"),
        ("distance --set b=1/0", "The value of b"),
        ("distance --set b=oo", "The value of b"),
        ("distance --set b=9^9^9^9", "The value of b"),
        ("distance --set w=(1,2) --set x=(1,2,3)", "x has 3 components"),
        ("distance --set w=(1,2) --dim 3", "w has 2 components"),
        ("distance --dim 0", "from 1 to 50"),
        ("margins --set y=0", "y cannot be 0"),
        ("learning-rule --set eta=-1", "eta cannot be -1"),
    ],
)
def test_bad_requests_say_what_to_do(run, arguments, complaint):
    result = run("show", *arguments.split())
    assert result.exit_code == 2
    assert complaint in result.output


@pytest.mark.parametrize(
    "arguments",
    [
        "--all",
        "distance --dim 3",
        "hard-vs-soft --dim 12",
        "margins --set w=(0.5,-1),b=2,x=(3,1),y=-1",
    ],
)
@needs_tex
def test_documents_compile_with_no_overfull_line(run, tmp_path, arguments):
    assert run("show", *arguments.split(), "-o", tmp_path / "notes.tex").exit_code == 0
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "notes.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert log.returncode == 0, log.stdout[-2000:]
    assert "Overfull" not in log.stdout


@needs_tex
def test_the_manuals_examples(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples("sh")).splitlines():
        assert run(*shlex.split(line)[1:]).exit_code == 0, line
    for program in examples("python"):
        exec(program, {})
    working, ending = examples("text")
    assert run("verify", "-", input=working).output.endswith(ending)
