"""Parts that name earlier parts."""

import pytest

from derive.notation import rational


def test_a_slip_is_followed_through(example):
    first, second = example.questions[2].variants(4)
    slip = rational(first.expected) * 3
    typed, earlier = f"{rational(second.expected) * 3}", {"margin.functional": f"{slip}"}
    assert not second.mark(typed)
    assert (second.mark(typed, earlier).score, second.mark(typed, earlier).followed) == (2, True)
    assert second.mark(second.answer, earlier).score == 2


@pytest.mark.parametrize(
    ("first", "second", "slip", "typed", "status"),
    [
        ("6", "first/5", "5", "1", "correct"),
        ("6", "first/5", "0", "0", "incorrect"),
        ("6", "first/5", "3 - 3", "0", "incorrect"),
        ("6", "first/5", "(1, 2)", "(1/5, 2/5)", "invalid"),
        ("6", "first/5", "(7", "7/5", "undecided"),
        ("6", "first/5", " ", "7/5", "incorrect"),
        ("6", "first^3", "1", "1", "incorrect"),
        ("5", "(3, 4)/first", "1", "(3, 4)", "undecided"),
        ("6", "first/5", "1", "1/5", "correct"),
        ("6", "1/first", "0", "0", "incorrect"),
        ("6", "exp(first)", "0", "1", "undecided"),
        ("6", "sign(first)", "-1", "-1", "correct"),
        ("6", "relu(first)", "-6", "0", "correct"),
        ("3*x^2", "diff(first, x)", "4x^3", "12x^2", "correct"),
        ("3*x^2", "diff(first, x)", "7", "0", "incorrect"),
        ("3*x^2", "diff(first, x)", "x", "1", "incorrect"),
        ("3*x^2", "diff(first, x)", "e^x", "e^x", "incorrect"),
        ("3*x^2", "subs(first, x, 2)", "2x^2", "8", "correct"),
        ("3*x^2", "subs(first, x, 2)", "7 + x - x", "7", "incorrect"),
        ("(3, 4)", "norm(first)", "(5, 12)", "13", "correct"),
        ("(3, 4)", "norm(first)", "(0, 0)", "0", "incorrect"),
    ],
)
def test_follow_through_rewards_slips_and_not_tricks(load, first, second, slip, typed, status):
    bank = load(f"""
        - id: q
          prompt: Well?
          symbols: {{x: real}}
          parts:
            - id: first
              answer: {first}
            - id: second
              let:
                helper: {second}
              answer: helper
        """)
    assert bank["q.second"].variant(1).mark(typed, {"q.first": slip}).status == status


def test_follow_through_passes_over_a_blank_part(load):
    parts = "[{id: a, answer: 5}, {id: b, answer: a + 1}, {id: c, answer: 10*b}]"
    last = load(f"- id: q\n  prompt: Well?\n  parts: {parts}")["q.c"].variant(1)
    assert last.mark("40", {"q.a": "3"})
    assert last.mark("90", {"q.a": "3", "q.b": "9"})


def test_follow_through_reaches_a_find_part(load):
    find = "{id: b, find: {n: real}, such_that: n > a, answer: n = a + 1}"
    last = load(f"- id: q\n  prompt: Well?\n  parts: [{{id: a, answer: 5}}, {find}]")["q.b"]
    marks = [last.variant(1).mark("4", {"q.a": slip}).status for slip in ("5", "3", "0")]
    assert marks == ["incorrect", "correct", "undecided"]
