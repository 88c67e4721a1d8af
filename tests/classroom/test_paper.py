import shutil
import subprocess

import pytest

from derive import load_bank


def test_papers_show_their_own_variant_and_only_the_keys_give_it_away(run, bank, tmp_path):
    assert run("paper", bank, "-o", tmp_path / "e.md", "--variants", 2, "--first", 5).exit_code == 0
    papers, keys = ((tmp_path / name).read_text("utf-8") for name in ("e.md", "e-keys.md"))
    for number, paper, key in zip(
        (5, 6), papers.split(": paper ")[1:], keys.split(": key to paper ")[1:], strict=True
    ):
        variant = load_bank(bank)["drawn.double"].variant(number)
        assert paper.startswith(str(number))
        assert variant.stem in paper
        assert variant.key in key
    assert "No line parts the corners" in keys
    assert "No line parts the corners" not in papers


@pytest.mark.skipif(not all(map(shutil.which, ["pdflatex", "pdftotext"])), reason="needs TeX")
def test_every_kind_prints_with_no_overfull_line(run, example_bank, tmp_path):
    assert run("paper", example_bank, "-o", tmp_path / "e.tex", "--variants", 2).exit_code == 0
    printed = {}
    for name in ("e", "e-keys"):
        command = ["pdflatex", "-interaction=nonstopmode", f"{name}.tex"]
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
        assert b"Overfull" not in log
        text = subprocess.check_output(["pdftotext", f"{name}.pdf", "-"], cwd=tmp_path, text=True)
        printed[name] = " ".join(text.split())
    for words in ["Paper 2", "Question 11", "It bends", "All real numbers", "Weight the inputs"]:
        assert words in printed["e"]
    for words in ["Split the fraction", "turns it into a length", "regression"]:
        assert words in printed["e-keys"]
        assert words not in printed["e"]


def test_some_questions_can_be_set(run, example_bank, tmp_path):
    run("paper", example_bank, "-o", tmp_path / "e.txt", "--tag", "geometry", "--only", "margin")
    paper = (tmp_path / "e.txt").read_text("utf-8")
    assert "worth 4 points" in paper
    assert "2(ii)" in paper
    assert run("paper", example_bank, "-o", tmp_path / "e.txt", "--tag", "nope").exit_code == 2


def test_nothing_is_written_over(run, bank, tmp_path):
    source = bank.rename(bank.with_name("e-keys.txt"))
    for options in (["e.txt"], ["a.txt", "--keys", tmp_path / "a.txt"]):
        assert run("paper", source, "-o", tmp_path / options[0], *options[1:]).exit_code == 2
    assert list(tmp_path.iterdir()) == [source]
