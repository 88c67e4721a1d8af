"""`derive import`"""

import pytest
import yaml

FIRST = r"What is $\frac{a}{b}$ if $A = [[1, 2], [3, 4]]$?"
ANSWER = "A ratio: see #3.\n\n$$\nx = 1\n\n+ 2\n$$"
SECOND = "Explain the bias."
PAIRS = [(FIRST, ANSWER), (SECOND, "It moves the boundary.")]
LINKED = "It moves the [[decision-boundary|boundary]]."
AROUND = """---
title: Is this a question?
---
# Notes

Why read on? Because it is short.

> [!info] Is this asked?
> No.

> [!question] Is this answered?

Not by this.

{}

## Related

Anything else?

No.
"""


def quote(text, depth=1):
    return "\n".join(("> " * depth + line).rstrip() for line in text.split("\n"))


SHAPES = {
    "callouts": f"> [!question]- {FIRST}\n{quote(ANSWER)}\n\n> [!tip] Aside\n> Skip.\n\n"
    f"> [!question] {SECOND}\n> {LINKED}",
    "nested": f"> [!FAQ]- {FIRST}\n> > [!SUCCESS]- Answer\n{quote(ANSWER, 2)}\n\n"
    f"> [!FAQ]- Question 2\n> {SECOND}\n>\n>> [!SUCCESS]- Answer\n>> {LINKED}",
    "labels": f"Q: {FIRST}\nA: {ANSWER}\n\nQ: {SECOND}\nA: {LINKED}",
    "bold labels": f"**Q1:** {FIRST}\n\n**A:** {ANSWER}\n\n---\n"
    f"**Q: {SECOND}**\n**Answer**: {LINKED}",
    "paragraphs": f"{FIRST}\n\n{ANSWER}\n\n> [!info] Aside?\n> Skip.\n\n{SECOND}\n\n{LINKED}",
    "numbered": f"1. {FIRST}\n{ANSWER}\n\n2. {SECOND}\n\n{LINKED}",
    "headings": f"### {FIRST}\n{ANSWER}\n### {SECOND}\n{LINKED}",
}


@pytest.fixture
def imported(run, write):
    def pairs(text):
        bank = yaml.safe_load(run("import", write(text, "notes.md")).stdout)
        return [(question["prompt"], question["recall"]) for question in bank["questions"]]

    return pairs


@pytest.mark.parametrize(
    "heading", ["## Active Recall", "## 🧠 Active recall questions", "**Quiz**"]
)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_questions(imported, heading, shape):
    assert imported(AROUND.format(f"{heading}\n\n{SHAPES[shape]}")) == PAIRS


def test_plain_text_notes(imported):
    notes = (
        "Neurons\n\nIs it smooth?\tNo\n\nActive Recall\n\nWhy a bias?\n\nTo shift.\n\n"
        "It also helps.\n\nCompute, given\n\n$$w = 1$$\n\nwhat is $2w$?\n\nTwo.\n\n"
        "Related\n\n• sums"
    )
    assert imported(notes) == [
        ("Why a bias?", "To shift.\n\nIt also helps."),
        ("Compute, given\n\n$$w = 1$$\n\nwhat is $2w$?", "Two."),
    ]


@pytest.mark.parametrize(
    ("notes", "pairs"),
    [
        (
            "Compute $2 + 2$\n\n$$4$$\n\nFind $x$.\n\n5",
            [("Compute $2 + 2$", "$$4$$"), ("Find $x$.", "5")],
        ),
        (
            "Why?\n\nSo.\n\nGiven $w$, find $b$.\n\n5",
            [("Why?", "So."), ("Given $w$, find $b$.", "5")],
        ),
        ("- Why?\n  So.\n- How?\n  Thus.", [("Why?", "So."), ("How?", "Thus.")]),
        (
            "Why?\n\nSo.\n\nFind\xa0it.\n\n![[it.png|300]]",
            [("Why?", "So."), ("Find it.", "it.png")],
        ),
    ],
)
def test_no_question_is_merged_into_its_neighbour(imported, notes, pairs):
    assert imported(f"## Active recall\n\n{notes}") == pairs


def test_a_labelled_answer_keeps_all_its_paragraphs(imported):
    assert imported("Q: Why?\nA: One.\n\nTwo.\n\n# More\n\nText.") == [("Why?", "One.\n\nTwo.")]


def test_the_bank_is_sound_and_what_was_left_out_is_named(run, write, tmp_path):
    notes = write("Q: Why?\nA: So.\n\nQ: Why?\nA: 010\n\nQ: Unanswered?\n", "notes.md")
    result = run("import", notes, "-o", tmp_path / "bank.yaml")
    assert "Wrote 2 questions" in result.stdout
    assert "notes.md:7: left out" in result.stderr
    assert run("check", tmp_path / "bank.yaml").exit_code == 0


def test_nothing_is_overwritten_unasked(run, write, tmp_path):
    notes, bank = write("Q: Why?\nA: So.\n", "notes.md"), write("edited")
    assert run("import", notes, "-o", notes, "--force").exit_code == 2
    assert (run("import", notes, "-o", bank).exit_code, bank.read_text()) == (2, "edited")
    assert run("import", notes, "-o", bank, "--force").exit_code == 0


def test_notes_without_questions_write_nothing(run, write, tmp_path):
    result = run("import", write("# Notes\n\nWhy?\n\nSo.\n", "notes.md"), "-o", tmp_path / "b.yaml")
    assert (result.exit_code, (tmp_path / "b.yaml").exists()) == (2, False)
    assert "no questions found" in result.output
