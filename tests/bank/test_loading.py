"""Reading YAML as people write it, and finding banks."""

import subprocess
import sys

import pytest

import derive

QUESTION = "questions:\n- id: q\n  prompt: Où est σ − 1 ?\n  answer: 1\n"


@pytest.mark.parametrize(
    "text", ["no", "010", "3:20", "+1", "0.10", "null", "2027-01-02", "{a, b}"]
)
def test_scalars_stay_as_typed(ask, text):
    assert ask(f"term: {text}").answer == text


@pytest.mark.parametrize(
    ("keys", "right", "wrong"),
    [
        ("answer: {1,2}", "{2, 1}", "{1}"),
        ("answer: [(1,2),(3,4)]", "[[1, 2], [3, 4]]", "[[1, 2], [4, 3]]"),
        ("answer: [[1, 2],\n  [3, 4]]", "[[1, 2], [3, 4]]", "[[1, 2], [4, 3]]"),
        ("answer: 1\ntolerance: 5e-4", "1.0005", "1.00051"),
        ("answer: 0.00003", "3e-5", "0"),
        ("symbols:\n  y: {-1, 1}\nanswer: y^2", "1", "y"),
        ("draw: {a: 1..9}\nwhere: [max(a, 8) = 9, a > 0]\nanswer: a", "9", "8"),
    ],
)
def test_mathematics_that_yaml_takes_for_structure(ask, keys, right, wrong):
    variant = ask(keys)
    assert variant.mark(right)
    assert not variant.mark(wrong)


def test_prose_that_yaml_takes_for_structure(ask):
    variant = ask("shuffle: no\norder: [(1,2), (3, 4)]\nhints:\n- Note: count first")
    assert [option.text for option in variant.options] == ["(1,2)", "(3, 4)"]
    assert list(variant.hints()) == ["Note: count first"]
    match = ask("shuffle: no\nmatch:\n  tanh: [-1, 1]\n  sign: {-1, 1}")
    assert [option.text for option in match.options] == ["[-1, 1]", "{-1, 1}"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_as_windows_saves_it(tmp_path, encoding, newline):
    path = tmp_path / "bank.yml"
    path.write_bytes(f"---\n{QUESTION}---\n".replace("\n", newline).encode(encoding))
    assert derive.load_bank(path)["q"].prompt == "Où est σ − 1 ?"


def test_anchors_and_merges(load):
    bank = load("- &base {id: a, prompt: Hm, answer: 1}\n- {<<: *base, id: b, answer: 2}")
    assert [(part.id, part.variant(1).answer) for part in bank.parts] == [("a", "1"), ("b", "2")]


REPEATS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
DOUBLING = "".join(f"    v{n + 1}: v{n}*sin(v{n})\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", ":1: this bank is empty"),
        ("just words", ":1: a bank starts with"),
        ("questions: []", ":1: this bank has no questions"),
        ("format: 2\nnovel: 1", ":1: this release reads format 1"),
        ("questions:\n\t- id: q", ":2: YAML cannot be indented with tabs"),
        ("questions:\n- id: q\n  prompt: Hm\n answer: 1", ":4: this is not YAML"),
        ("format:\xa01\n" + QUESTION, ":1: this line has a no-break"),
        (QUESTION.replace("id: q", "id:q"), ":2: a key's colon needs a space"),
        (f"```yaml\n{QUESTION}```", ":1: this is a Markdown fence"),
        ("questions:\n- id: \x01", ":2: this line holds the control character"),
        (QUESTION + "---\n" + QUESTION, ":6: a second bank"),
        (QUESTION + QUESTION[11:], ":5: duplicate id q: it is on line 2"),
        ("questions: " + "[" * 100_000, ":1: .*nest"),
        (REPEATS, "aliases repeat more than"),
        (QUESTION + "  symbols: {v0: real}\n  let:\n" + DOUBLING, "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(load, text, said):
    with pytest.raises(derive.InputError, match=said):
        load(text).parts[0].variant(1)


def test_a_folder_is_one_bank_and_a_shared_id_takes_its_banks_name(write, tmp_path):
    write(QUESTION, "one.yaml")
    write(QUESTION + "- {id: r, prompt: Hm, answer: 2}", "two.yml")
    bank = derive.load_bank(tmp_path)
    assert [part.name for part in bank.parts] == ["one/q", "two/q", "r"]
    assert bank["two/q"].question.bank_id == "two"
    with pytest.raises(derive.InputError, match="one/q, two/q"):
        bank["q"]


def test_parts_are_named_by_their_question(example):
    assert [part.points for part in example.select("margin")] == [1, 2]
    with pytest.raises(derive.InputError, match=r"Did you mean margin\.geometric"):
        example["margin.geometrik"]


def test_a_shipped_bank_marks_without_sympy():
    script = (
        "import derive, sys\n"
        "assert derive.load_bank('active-recall')['boundary.line'].variant(1).mark('x2 = 1')\n"
        "assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
