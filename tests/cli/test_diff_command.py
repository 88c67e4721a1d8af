import doctest
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from derive import compare

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")

PAGE = Path(__file__).parents[2] / "docs" / "diff.md"


def test_the_examples_in_the_manual(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    transcripts = re.findall(r"\$ derive (.*)\n([^`]*)", PAGE.read_text(encoding="utf-8"))
    assert len(transcripts) == 3
    for command, shown in transcripts:
        assert run(*shlex.split(command)).output == shown
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried > failed == 0


def test_json(run):
    symbols = ["--symbol", "w: vector", "--symbol", "x: vector"]
    done = run("diff", "abs(w.x + b)/norm(w)", "--wrt", "x", *symbols, "--json")
    data = json.loads(done.output)
    kinds = {"w": "vector", "x": "vector", "b": "real"}
    assert compare("sign(w.x + b)*w/norm(w)", data["result"], symbols=kinds)
    assert data["conditions"] == ["dot(w, x) + b != 0"]
    assert all(step["latex"] and step["reason"] for step in data["steps"])
    assert {step["evidence"] for step in data["steps"]} == {"proof"}


def test_a_leading_minus_is_no_option_and_one_symbol_needs_no_wrt(run):
    assert json.loads(run("diff", "-h^3+1", "--json").output)["result"] == "-3*h^2"
    assert json.loads(run("diff", "-cos(x)", "--json").output)["result"] == "sin(x)"


def test_the_variable_may_be_a_word(run):
    assert json.loads(run("diff", "rate^2", "--wrt", "rate", "--json").output)["result"] == "2*rate"


def test_undeclared_vectors_are_pointed_out(run):
    assert "--symbol" in run("diff", "norm(w)^2").stderr


def test_a_second_derivative(run):
    done = run("diff", "x^2*y^3", "--wrt", "x", "--wrt", "y", "--json")
    assert json.loads(done.output)["result"] == "6*x*y^2"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["x*y"], "--wrt x"),
        (["x^", "--wrt", "x"], "^"),
        (["x > 1", "--wrt", "x"], "Only an expression"),
        (["x", "--wrt", "x+1"], "one symbol"),
        (["digamma(x)", "--wrt", "x"], "trigamma"),
        (["x", "--wrt", "x", "--assume", "2"], "give a relation"),
        (["x", "--assume", "x > 1", "--assume", "x < 0"], "contradict"),
        (["A*A", "--symbol", "A: matrix(2, 2)"], "Only a number or a vector"),
        (["*".join(f"sin({k}*x)" for k in range(2, 60))], "too large"),
        (["x+" * 50_000 + "x"], "Shorten"),
        (["x", "-o", "x.docx"], "Use .txt, .tex"),
        (["x", "-o", "x.pdf", "--fragment"], "whole document"),
        (["x", "-o", "x.tex", "--format", "html"], "not html"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_its_mend(run, args, words):
    done = run("diff", *args)
    assert done.exit_code == 2
    assert words in done.stderr


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("d.txt", b"Derivative"),
        ("d.tex", b"\\documentclass"),
        ("d.MD", b"# Derivative"),
        ("d.html", b"<!DOCTYPE"),
        pytest.param("d.pdf", b"%PDF", marks=needs_tex),
    ],
)
def test_the_ending_picks_the_format(run, tmp_path, name, start):
    assert run("diff", "x^2", "-o", tmp_path / name).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_fragment_has_no_preamble(run):
    fragment = run("diff", "x^2", "--format", "latex", "--fragment").output
    assert r"\begin{align*}" in fragment
    assert r"\documentclass" not in fragment
