"""Every example in docs/banks.md does what the page says."""

import json
import re
from pathlib import Path

import pytest

from derive.markup import to_text

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "banks.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```\n(\n\| typed .*?\n\n)?", PAGE, re.DOTALL)


def rows(heading):
    table = PAGE[PAGE.index(heading) :].partition("\n\n")[0]
    return cells(table)


def cells(table):
    lines = table.strip().splitlines()[2:]
    split = [re.split(r"(?<!\\)\|", line)[1:-1] for line in lines]
    return [[cell.strip().strip("`").replace("\\|", "|") for cell in row] for row in split]


@pytest.mark.parametrize(
    ("bank", "table"), EXAMPLES, ids=[re.search("id: (.*)", e[0])[1] for e in EXAMPLES]
)
def test_example_is_sound_and_marks_as_shown(run, write, load, bank, table):
    result = run("check", write(bank))
    assert result.exit_code == 0, result.output
    parts = load(bank).questions[0].parts
    for typed, status, score in cells(table):
        answers = dict(zip((part.id for part in parts), typed.split("` then `"), strict=True))
        mark = parts[-1].variant(1).mark(answers[parts[-1].id], answers)
        assert (mark.status, mark.score) == (status, float(score)), typed


def test_variants_are_those_in_the_table(run, write):
    vectors = rows("| N | w | x | b |")
    assert len(vectors) == 5
    for number, w, x, b in vectors:
        shown = run("preview", write(EXAMPLES[0][0]), "--variant", number, "--json")
        assert json.loads(shown.stdout)[0]["values"] == {"w": w, "x": x, "b": b}


@pytest.mark.parametrize(("text", "reads"), rows("| text | reads |"))
def test_values_read_as_shown(ask, text, reads):
    variant = ask(f"symbols: {{x: real}}\nlet: {{a: -3, b: 1}}\nprompt: {text}\nanswer: 1")
    assert to_text(variant.prompt).replace(" ", "") == reads.replace(" ", "")


@pytest.mark.parametrize(("good", "bad"), [row[:2] for row in rows("| write | not |")])
def test_quoting_advice(run, write, good, bad):
    def checked(line):
        other = "answer: 1" if line.startswith("prompt") else "prompt: Well?"
        return run("check", write(f"- id: q\n  {line}\n  {other}\n  symbols:\n    x: real\n"))

    assert checked(good).exit_code == 0
    assert re.search(r"bank.yaml:3: .*single quotes", checked(bad).output)


def test_notes_example(run, write, load):
    notes = write(re.search(r"```markdown\n(.*?)```", PAGE, re.DOTALL)[1], "notes.md")
    assert [part.variant(1).answer for part in load(run("import", notes).stdout).parts] == [
        "It slides the boundary along $w$.",
        r"When $w \neq 0$.",
        "No: see the XOR problem.",
        "One half.",
    ]


def test_the_published_schema_is_the_one_that_new_writes(run, tmp_path):
    run("new", tmp_path / "bank.schema.json")
    schema = (tmp_path / "bank.schema.json").read_text()
    assert schema == (DOCS / "bank.schema.json").read_text()
    for key in set(re.findall(r'"(\w+)": \{\n\s+"description"', schema)):
        assert re.search(rf"`{key}`|\b{key}:", PAGE), f"{key} is not in the manual"
