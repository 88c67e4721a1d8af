"""`derive check` and `derive new`; and the faults that stop a bank from loading."""

import json
import re
from pathlib import Path

import pytest

import derive

# The keys of a question, from line 4; the line at fault; and what is said.
FAULTS = [
    ("anwser: 1", 4, "unknown key `anwser`. Did you mean `answer`"),
    ("answer: 1\ntype: number", 5, "follows from"),
    ("answer: 1\nanswer: 2", 5, "given twice; the first is on line 4"),
    ("hints: Think.", 2, "has no key"),
    ("answer: 1\nterm: one", 4, "does not go with `term`"),
    ("term: one\ntolerance: 1", 5, "does not go with"),
    ("answer: 1\nform: simplest", 5, "Use one of: number"),
    ("answer: 1\npoints: lots", 5, "a number"),
    ("answer: 1\ntolerance: roughly", 5, "tolerance"),
    ("answer: 1\nonly: [sine]", 5, "sine"),
    ("answer: 1\nsign_at_zero: 0", 5, r"-1 or \+1"),
    ("answer: [0,1)", 4, r"single quotes: answer: '\[0,1\)'"),
    ("symbols: {x: real}\nanswer: |x| + 1", 5, "single quotes"),
    ('answer: "\\frac{1}{2}"', 4, r"damages \\frac"),
    ('answer: "\\sqrt{2}"', 4, "single quotes"),
    ("symbols: {A: matrix(2, 2)}\nanswer: A", 4, "splits"),
    ("answer: 1\nhints: See question #3", 5, "drops all after the #"),
    ("answer: 1\nexplanation: $\\input{notes}$", 5, "input"),
    ("answer: 1\nexplanation: |\n  Fine.\n  Not \\var{k}.", 7, "k is not a name"),
    ("answer: 1\nexplanation: \\var{1", 5, "never closed"),
    ("answer: y + 1", 4, "y is not a name.*Declare"),
    ("symbols:\n  sin: real\nanswer: 1", 5, "already has a meaning"),
    ("symbols:\n  x: reel\nanswer: x", 5, "not a kind of symbol"),
    ("symbols: {x: real}\ndraw:\n  x: 1..3\nanswer: x", 6, "would hide the symbol x"),
    ("symbols: {x: vector}\nlet:\n  x1: 3\nanswer: 1", 6, "hide a component"),
    ("draw:\n  w1: 1..2\n  w: vector(2) of 1..2\nanswer: w1", 5, "hide a component"),
    ("draw: {b: 1..2}\nparts:\n- {id: b, answer: 1}\n- {id: c, answer: 2*b}", 6, "would hide"),
    ("parts:\n- {id: e, answer: 1}\n- {id: f, answer: e^2}", 5, "would hide"),
    ("parts:\n- {id: a, answer: 1}\n- {id: a, answer: 2}", 6, "duplicate id a"),
    ("parts:\n- {id: a, answer: b}\n- {id: b, answer: 2}", 5, "b is not a name"),
    ("parts:\n- {id: a, term: two}\n- {id: b, answer: 2*a}", 6, "part a has no number"),
    ("parts:\n- {id: a, answer: k}\n- {id: b, answer: 2*a}", 5, "k is not a name"),
    ("points: 2\nparts:\n- {id: a, answer: 1}", 4, "Move it into a part"),
    ("draw:\n  a: 5..1\nanswer: a", 5, "holds no values"),
    ("draw:\n  a: [1, 2]\nanswer: a", 5, "not a draw"),
    ("draw: {a: 1..4, b: 1..4}\nanswer: 1/(a - b)", 5, "undefined.*a = 1, b = 1"),
    ("draw: {a: 1..40, b: 1..40}\nanswer: 1/(a*b - 1369)", 5, "undefined.*a = 37, b = 37"),
    ("draw: {a: 1..999, b: 1..999}\nanswer: 1/(a - b)", 5, "undefined.*a = 1, b = 1"),
    ("draw: {a: -2..2}\nsymbols: {x: real}\nanswer: x/a", 6, "undefined.*a = 0"),
    ("draw: {a: -2..2}\nsymbols: {x: real}\nanswer: x/a > 1", 6, "undefined.*a = 0"),
    ("draw: {a: 0..2}\nchoices:\n- right: \\var{2/a}\n- wrong: Seven", 6, "undefined.*a = 0"),
    ("draw: {a: 0..2}\nanswer: a\nhints: \\var{1/a}", 6, "undefined.*a = 0"),
    ("draw: {a: 1..4}\nwhere: a > 4\nanswer: a", 5, "no draw"),
    ("draw: {a: 1..4}\nwhere: a + 4\nanswer: a", 5, "not a condition"),
    ("symbols: {x: real}\nwhere: x > 4\nanswer: x", 5, "Use `assume`"),
    ("symbols: {x: real}\nanswer: x^2 - 9\nform: factored", 5, "would not earn full marks"),
    ("draw: {a: 1..4}\nanswer: 2*a\nmistakes:\n- answer: a + a", 7, "always equals the key"),
    ("term: bias\nmistakes:\n- answer: Bias", 6, "always equals the key"),
    ("draw: {a: 1..3}\nchoices:\n- right: \\var{a + a}\n- wrong: \\var{a*a}", 7, "coincide.*a = 2"),
    ("choices:\n- right: $\\frac{1}{2}$\n- wrong: $0.5$", 6, "coincide"),
    ("choices:\n- wrong: One\n- wrong: Two", 4, "no choice is right"),
    ("choices:\n- right: One", 4, "from 2 to 26"),
    (
        "find: {n: real}\nsuch_that: n > 2\nanswer: n = 1",
        6,
        "fails `such_that`.*n should be greater than 2",
    ),
    ("find: {n: real}\nanswer: n = 1", 4, "needs `such_that`"),
    ("find: {n: real, m: real}\nsuch_that: n > m\nanswer: n = 1", 6, "no value for m"),
    ("start: 2 + 2\nanswer: 5", 4, "does not equal the key"),
    ("answer: 4\nsolution:\n- 2 + 2\n- 2 + 3\n- 4", 7, "does not follow"),
    ("answer: 4\nsolution:\n- 2 + 3\n- 4", 6, "but the key is 4"),
    ("answer: 4\nsolution:\n- 2 + 3\n- 5", 7, "but the key is 4"),
    ("symbols: {x: real}\nanswer: x = 2\nsolution: [5 + 1, 6]", 6, "but the key is x = 2"),
    ("answer: 1/3\ntolerance: 0.01\nsolution:\n- 1/3\n- 0.3", 8, "does not follow"),
    ("answer: 4\nsolution:\n- 2 + 3 = 4", 6, "is false"),
    ("draw: {a: -1..3}\nanswer: abs(a)\nsolution:\n- sqrt(a^2)\n- a", 8, "a = -1"),
    ("answer: 1\nsolution: Add them up.", 5, "Put prose under `explanation`"),
    ("answer: 1\nmarks: 2", 5, "Did you mean `points`"),
    ("answer: does not exist", 4, "use `term`"),
    ("symbols: {x: real}\nanswer: x^2 + C", 5, "up_to: constant"),
    ("answer: 1\nmistakes: {answer: 2, credit: 150%}", 5, "from 0 to 1"),
    ("answer: 1\nsolution: clasify", 5, "classify"),
    ("answer: result(distanse)", 4, "distance"),
]


def question(keys):
    return "- id: q\n  prompt: Well?\n" + "".join(f"  {line}\n" for line in keys.split("\n"))


@pytest.mark.parametrize(("keys", "line", "said"), FAULTS)
def test_a_fault_is_reported_once_with_its_line(run, write, keys, line, said):
    result = run("check", write(question(keys)), "--json")
    (fault,) = json.loads(result.stdout)
    assert (result.exit_code, fault["line"]) == (1, line)
    assert re.search(said, fault["message"], re.DOTALL), fault["message"]


def test_every_fault_is_reported_in_one_run(run, write):
    quick = [fault for fault in FAULTS if "1..40" not in fault[0]]
    text, lines = "", set()
    for number, (keys, line, _) in enumerate(quick):
        lines.add(text.count("\n") + line)
        text += question(keys).replace("id: q", f"id: q{number}")
    output = run("check", write(text)).output
    assert set(map(int, re.findall(r"bank.yaml:(\d+): ", output))) == lines


def test_one_fault_hides_no_other_in_the_same_question(run, write):
    keys = "draw: {a: 0..2}\nanswer: 1/a\nhint: Think.\nmistakes:\n- answer: k\n- answer: 2/(2*a)"
    found = json.loads(run("check", write(question(keys)), "--json").stdout)
    assert [fault["line"] for fault in found] == [5, 6, 8, 9]


@pytest.mark.parametrize(
    "keys",
    [
        "draw: {a: 1..3}\nanswer: a + a\nmistakes:\n- answer: a*a\n- answer: 1/(a - 1)",
        "draw: {a: 0..3}\nlet: {r: 1/a}\nwhere: a != 0\nanswer: r",
        "answer: sigmoid(2)\ntolerance: 0.005\nsolution: [1/(1 + exp(-2)), ≈ 0.881]",
        "draw:\n  a: 1..2001\n  s: one of {1, 2}, {3}\nanswer: s",
        "answer: 1 # a comment\nhints: Think.  # another",
        "choices:\n- right: $(0, 1)$\n- wrong: $[0, 1]$",
        "draw: {b: 1..2}\nparts:\n- {id: a, answer: b}\n- {id: sign, answer: a}\n"
        "- {id: b, answer: sign(a)}",
        "symbols: {x: real}\ndraw:\n  f: one of sin(x), x^3\nanswer: diff(f, x)",
        "draw:\n  A: matrix(2, 2) of 0..2\nwhere: det(A) != 0\nanswer: inverse(A)",
        "draw:\n  u: vector(3) of 0..1\nanswer: cross(u, (1, 2, 3))",
    ],
)
def test_a_sound_question_gets_no_noise(run, write, keys):
    result = run("check", write(question(keys)))
    assert (result.exit_code, len(result.output.splitlines())) == (0, 1), result.output


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("draw: {a: 1..60, b: 1..60, c: 1..9}\nanswer: c/(a*b - 1369)", "a = 37, b = 37"),
        ("draw: {a: 1..900, b: 2..900}\nanswer: log(abs(a - 3*b - 5))", "undefined"),
        (
            "draw:\n  v: vector(2) of 1..60\nsymbols: {x: real}\nlet: {d: v1*v2 - 1369}\n"
            "parts:\n- {id: a, answer: d}\n- {id: b, answer: x/a > 1}",
            r"q.b is undefined.*v = \(37, 37\)",
        ),
        (
            "draw: {a: 2..90, b: 1..90}\nchoices:\n- right: \\var{a*b}\n- wrong: \\var{b + 1332}",
            "coincide",
        ),
    ],
)
def test_a_rare_fault_among_many_draws_is_found(run, write, keys, said):
    (fault,) = json.loads(run("check", write(question(keys)), "--json").stdout)
    assert re.search(said, fault["message"])


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (r"prompt: What is $a + \var{b}$?, answer: a + b", "reads the same on the draws a = 1"),
        (r"prompt: What is $\var{a + b}$ doubled?, answer: 2*a + 2*b", None),
        (r"prompt: Scale $\var{a}$., answer: '(b, a*b)', up_to: scale", None),
        ("prompt: Hm, choices: [right: Red, wrong: None of the above]", "shuffle: false"),
        ("prompt: Hm, choices: [right: Red, wrong: None of the above], shuffle: false", None),
    ],
)
def test_likely_slips_get_a_warning(run, write, keys, said):
    keys = re.sub(r", (?=answer|up_to|choices|shuffle)", "\n  ", keys)
    result = run("check", write(f"- id: q\n  draw: {{a: 1..3, b: 1..3}}\n  {keys}"))
    assert result.exit_code == 0
    assert re.search(f"yaml:\\d: warning: .*{said}", result.stderr) if said else not result.stderr


def test_a_derivation_that_misses_the_key_gets_a_warning(run, write):
    keys = "let:\n  w: (1, 2)\n  x: (1, 1)\n  b: 4\nanswer: {}\nsolution: classify"
    warned = [run("check", write(question(keys.format(key)))).stderr for key in (1, 7, -1)]
    assert ["never reaches the key" in text for text in warned] == [False, False, True]


def test_several_cores_find_the_same_faults(run, write, monkeypatch):
    keys = "draw: {a: 1..9, b: 1..9}\nanswer: 1/(a - b)"
    path = write("".join(question(keys).replace("id: q", f"id: q{n}") for n in range(12)))
    alone = run("check", path).output
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("derive.bank.cores.SECONDS_TO_START", 1e-9)
    assert run("check", path).output == alone
    assert "12 faults" in alone


def test_the_example_is_sound(run, example_path):
    assert run("check", example_path).exit_code == 0


def test_a_bank_on_another_subject(run):
    path = Path(__file__).with_name("calculus.yaml")
    assert run("check", path).exit_code == 0
    bank = derive.load_bank(path)
    for row in json.loads(run("preview", path, "--variant", 9, "--json").stdout):
        assert bank[row["id"]].variant(9).mark(row["answer"]), row


def test_the_starter_is_sound_and_overwrites_nothing(run, tmp_path):
    path = tmp_path / "mine.yaml"
    assert run("new", path).exit_code == 0
    assert run("check", path).exit_code == 0
    assert "Add the bias too." in run("preview", path).output
    path.write_text("precious")
    assert (run("new", path).exit_code, path.read_text()) == (2, "precious")


def test_a_solution_that_misses_the_key_is_never_shown(run, write):
    result = run("preview", write(question("answer: 4\nsolution: [2 + 3, 5]")))
    assert (result.exit_code, result.stdout) == (2, "")


def test_loading_refuses_a_bad_declaration(load):
    with pytest.raises(derive.InputError, match=r"bank.yaml:5: sin already has a meaning"):
        load(question("symbols:\n  sin: real\nanswer: 1"))


def test_a_missing_bank_could_not_be_used(run):
    result = run("check", "active-recal")
    assert (result.exit_code, "Did you mean active-recall?" in result.output) == (2, True)
