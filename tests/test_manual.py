"""The examples in the README and in the pages on marking and on Python."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from derive import compare

ROOT = Path(__file__).parent.parent
MARKING = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def rows(heading):
    lines = MARKING[MARKING.index(heading) :].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip().strip("`") for cell in line.split("|")[1:-1]] for line in lines]


def test_the_python_page():
    page = ROOT / "docs" / "python.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)


@pytest.mark.parametrize(("command", "shown"), re.findall(r"\$ derive (.*)\n([^$`]*)", MARKING))
def test_transcripts(run, command, shown):
    assert run(*shlex.split(command)).output == shown


@pytest.mark.parametrize(("key", "answer", "options", "status"), rows("| key | answer |"))
def test_the_table_of_what_is_equal(run, key, answer, options, status):
    assert run("compare", key, answer, *shlex.split(options)).output.split()[0] == status


@pytest.mark.parametrize(("form", "_", "good", "bad"), rows("| form | asks for |"))
def test_the_table_of_forms(form, _, good, bad):
    assert compare(good, good, form=form).status == "correct"
    assert compare(good, bad, form=form).evidence == "form"


@pytest.mark.parametrize(("_", "cell"), rows("| for | type any of |"))
def test_the_table_of_notation(_, cell):
    symbols = {"w": "vector", "v": "vector", "x": "real", "y": "real"}
    first, *others = cell.split("`, `")
    assert {compare(first, other, symbols).status for other in others} == {"correct"}


def test_the_listed_ambiguities_are_refused():
    for text in re.findall("`(.*?)`", re.search(r"readings shown: (.*)", MARKING)[1]):
        assert "can be read as" in compare("1", text).message


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_transcript_is_real(run):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    command, *lines = re.search(r"```console\n\$ derive (.*?)```", readme, re.DOTALL)[
        1
    ].splitlines()
    typed = "".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))
    shown = iter(run(*shlex.split(command), input=typed).output.splitlines())
    assert [line for line in lines if line not in shown] == []


def test_ci_runs_the_readmes_test_command():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert re.search(".*pytest.*", readme)[0] in (ROOT / ".ci" / "run").read_text().splitlines()
