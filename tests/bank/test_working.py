"""Questions with a `start`."""

import pytest


@pytest.mark.parametrize(
    ("start", "key", "typed", "status"),
    [
        ("(x^2 - 1)/(x - 1)", "x + 1", "(x + 1)(x - 1)/(x - 1)", "incorrect"),
        ("1/x + 1/(x + 1)", "(2*x + 1)/(x*(x + 1))", "(2x + 1)/(x^2 + x)", "correct"),
        ("x^2 + 4*x + 1", "(x + 2)^2 - 3", "1 + 4x + x^2", "incorrect"),
        ("x^2 + 4*x + 1", "(x + 2)^2 - 3", "x(x + 4) + 1", "undecided"),
        ("x^2 + 4*x + 1", "(x + 2)^2 - 3", "-3 + (2 + x)^2", "correct"),
        ("2*x + 3 = 7", "x = 2", "2x = 7 - 3 = 4; x = 4/2 = 2", "correct"),
        ("2*x + 3 = 7", "x = 2", "x = 10/2 = 2", "incorrect"),
        ("sqrt(x + 6) = x", "x = 3", "x + 6 = x^2; x = 3 or x = -2; x = 3", "correct"),
        ("sqrt(x + 6) = x", "x = 3", "x + 6 = x^2; x = 3 or x = -2", "incorrect"),
        ("sqrt(x + 6) = x", "x = 3", "x + 36 = x^2; x = 3", "incorrect"),
        ("diff(x*sin(x), x)", "sin(x) + x*cos(x)", "d/dx(x sin(x)) = sin(x) + x cos(x)", "correct"),
        ("diff(x^2 + x, x)", "2*x + 1", "diff(x^2, x) + 1 = 2x + 1", "correct"),
        ("diff(x^2 + x, x)", "2*x + 1", "diff(x^2, x) + 1", "incorrect"),
        ("diff(x^2 + x, x)", "2*x + 1", "diff(x^3, x) = 2x + 1", "undecided"),
        ("limit(sin(3*x)/x, x, 0)", "3", "limit(sin(3x)/x, x, 0) = 3", "correct"),
    ],
)
def test_working_as_it_is_written_on_paper(ask, start, key, typed, status):
    variant = ask(f"symbols: {{x: real}}\nstart: {start}\nanswer: {key}")
    assert variant.mark(typed).status == status


def test_a_line_after_an_arrow_need_only_follow(ask):
    variant = ask("symbols: {x: real}\nstart: sqrt(x + 6) = x\nanswer: x = 3")
    assert not variant.mark_line("=> x + 6 = x^2").costs_attempt
    assert variant.mark_line("=> x + 5 = x^2").costs_attempt
    assert variant.mark_line("=> x = 3")


def test_working_is_checked_a_line_at_a_time(example):
    variant = example["sigmoid-working"].variant(1)
    true, false = variant.mark_line("σ(z)^2 exp(-z)"), variant.mark_line("σ(z)^2")
    assert (true.unfinished, true.costs_attempt, true.score) == (True, False, 0)
    assert (false.unfinished, false.costs_attempt) == (False, True)


@pytest.mark.parametrize(
    ("start", "key", "midway", "end"),
    [
        ("(x + 1)^2", "x^2 + 2*x + 1", "(x + 1)(x + 1)", "1 + 2x + x^2"),
        ("x^2 - 9", "(x - 3)*(x + 3)", "x^2 - 3^2", "(x + 3)(x - 3)"),
        ("2*x + 3 = 7", "x = 2", "2x = 4", "2x = 4 => x = 2"),
        ("sin(x)^2 + cos(x)^2 + x", "1 + x", "x + cos(x)^2 + sin(x)^2", "x + 1"),
    ],
)
def test_working_is_never_finished_by_retyping(ask, start, key, midway, end):
    variant = ask(f"symbols: {{x: real}}\nstart: {start}\nanswer: {key}")
    assert variant.mark(start).unfinished
    assert variant.mark(midway).unfinished
    assert variant.mark(end)
    assert variant.mark(variant.answer)


def test_working_that_only_its_length_calls_unfinished_goes_to_review(ask):
    variant = ask("symbols: {x: real}\nstart: sin(x)^2 + cos(x)^2 + x\nanswer: 1 + x")
    assert variant.mark("x + cos(0)").status == "undecided"
    assert variant.mark_line("x + cos(0)").unfinished
