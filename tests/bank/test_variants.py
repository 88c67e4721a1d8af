"""Drawing values, and putting them into texts."""

import hashlib
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import derive
from derive.notation import to_plain


def values(part, number):
    return {name: to_plain(value) for name, value in part.variant(number).values.items()}


def digest(*words):
    return int(hashlib.sha256("\n".join(map(str, words)).encode()).hexdigest(), 16)


def test_draws_follow_the_documented_recipe(load):
    part = load("""
        - id: q
          draw:
            η: 0.1..0.5 step 0.2
            A: matrix(2, 2) of one of -1, 5..6
            n: 1..4
          where: n > 3
          prompt: Well?
          answer: n
        """)["q"]
    for number in range(12):
        attempt = next(t for t in range(99) if digest("q", number, t, "n", 0) % 4 == 3)
        a, b, c, d = ([-1, 5, 6][digest("q", number, attempt, "A", k) % 3] for k in range(4))
        eta = ["0.1", "0.3", "0.5"][digest("q", number, attempt, "eta", 0) % 3]
        assert values(part, number) == {"eta": eta, "A": f"[[{a}, {b}], [{c}, {d}]]", "n": "4"}


def test_shuffles_follow_the_documented_recipe(load):
    part = load("- id: q\n  prompt: Well?\n  order: [p, q, r]")["q"]
    for number in range(30):
        places = sorted(range(3), key=lambda place: digest("q", number, "shuffle", place))
        shown = "".join(option.text for option in part.variant(number).options)
        assert shown == ("qrp" if places == [0, 1, 2] else "".join("pqr"[p] for p in places))


def test_pinned_variants_of_the_example(run, example_path):
    shown = {row["id"]: row for row in json.loads(run("preview", example_path, "--json").stdout)}
    assert shown["margin.geometric"]["values"] == {
        "w": "(3, 4)",
        "x": "(-1, -3)",
        "b": "1",
        "y": "1",
        "z": "-14",
    }
    assert [shown[name]["answer"] for name in ("bias", "outputs", "forward-pass")] == [
        "c",
        "e, c, d",
        "b, c, a",
    ]


def test_rewording_and_reordering_change_no_variant(load):
    one = load("- {id: q, draw: {a: 1..999, b: 1..999}, prompt: One, answer: a}")
    other = load("""
        id: other
        questions:
          - {id: first, prompt: New, answer: 1}
          - {id: q, draw: {b: 1..999, a: 1..999}, prompt: Two, answer: a + b}
        """)
    assert all(values(one["q"], n) == values(other["q"], n) for n in range(10))


def test_an_undefined_key_is_passed_over_as_where_would(load):
    question = "- id: q\n  draw: {a: 1..3, b: 1..3}\n  prompt: Well?\n  answer: 1/(a - b)\n"
    faulty, mended = load(question)["q"], load(question + "  where: a != b")["q"]
    assert all(values(faulty, n) == values(mended, n) for n in range(30))


def test_a_key_that_is_never_defined_is_never_shown(load):
    with pytest.raises(derive.InputError, match=r"bank.yaml:2: the key of q is undefined"):
        load("- {id: q, draw: {a: 1..3}, prompt: Hm, answer: 1/(a - a)}")["q"].variant(1)


def test_a_rare_draw_is_still_found(load):
    bank = load("- {id: q, draw: {a: 1..20, b: 1..20}, where: a*b = 400, prompt: Hm, answer: a}")
    assert bank["q"].variant(5).answer == "20"


CONTEXTS = [
    ("@^2", "(@)^2"),
    ("7 - @", "7 - (@)"),
    ("7 + @", "7 + (@)"),
    ("-@", "-(@)"),
    ("2@", "2*(@)"),
    ("@@", "(@)*(@)"),
    ("@ x", "(@)*x"),
    ("x@", "x*(@)"),
    (r"3 \cdot @", "3*(@)"),
    (r"@ \times 3", "(@)*3"),
    ("12/@", "12/(@)"),
    ("@/7", "(@)/7"),
    ("2^@", "2^(@)"),
    (r"@ 5", "(@)*5"),
    (r"\frac{@}{2} - @", "(@)/2 - (@)"),
    ("|x|@", "abs(x)*(@)"),
    (r"\sin @", "sin(@)"),
]
VALUES = ["-3", "12", "2/3", "-1/2", "0.5", "x - 1", "-x", "2*x", "x^2", "1 + sqrt(2)", "sqrt(2)"]
VALUES += ["exp(x)"]


@settings(max_examples=204, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(CONTEXTS), st.sampled_from(VALUES))
def test_a_value_never_changes_the_meaning(ask, context, value):
    text = context[0].replace("@", r"\var{a}")
    prompt = ask(f"symbols: {{x: real}}\nlet:\n  a: {value}\nprompt: ${text}$\nanswer: 1").prompt
    assert derive.compare(context[1].replace("@", value), prompt), prompt


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        (r"$b = \var{a}$, $(\var{a}, \var{a})$, $|\var{a}|$", "$b = -3$, $(-3, -3)$, $|-3|$"),
        (r"$\var{a}x \le \var{a} \text{ or } \var{a}$", r"$-3x \le -3 \text{ or } -3$"),
        (r"Take \var{a}, then 5 - \var{a} and \var{a}^2.", "Take -3, then 5 - (-3) and (-3)^2."),
        (r"A \var{-a}-input unit, $x_\var{a^2 + 1}$", "A 3-input unit, $x_{10}$"),
        (
            r"$\sin \var{-a}x + \cos^2\var{a} t + \ln \var{a}$",
            r"$\sin 3x + \cos^2 -3 t + \ln \left(-3\right)$",
        ),
        (r"$\var{exp(a)}^2$", r"$\left(e^{-3}\right)^2$"),
        (r"Half is \var{a/2}, or \var{0.5*a}", r"Half is $-\frac{3}{2}$, or -1.5"),
    ],
)
def test_brackets_come_only_where_they_are_needed(ask, text, filled):
    assert ask(f"let: {{a: -3}}\nprompt: {text}\nanswer: 1").prompt == filled
