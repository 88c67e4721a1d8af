import pytest
import sympy

from derive.notation import Scope, parse
from derive.steps import follows

SCOPE = Scope.of({"w": "vector", "v": "vector"}, open=True, author=True)


def status(before, after, *assume):
    return follows(parse(before, SCOPE), parse(after, SCOPE), SCOPE, assume).status


@pytest.mark.parametrize(
    ("calculus", "right", "wrong"),
    [
        ("d/dx x^x", "x^x (1 + ln(x))", "x x^(x - 1)"),
        ("d/dx |x|", "x/|x|", "1"),
        ("d/dx ln(x)", "1/|x|", "ln(x)/x"),
        ("diff(ln(x) if x > 0 else ln(-x), x)", "1/x", "1/|x|"),
        ("diff(x^4, x, 3)", "24x", "12x^2"),
        ("∇_w norm(w)", "w/norm(w)", "w"),
        ("∇_w (v.w)(w.w)", "(w.w) v + 2(v.w) w", "3(w.w) v"),
        ("∇_w sum(w_i v_i, i, 1, D)", "v", "w"),
        ("∇_w relu(1 - v.w)", "-v if v.w < 1 else 0v", "-v"),
        ("diff(v.w + b, w3)", "v3", "v1"),
        ("diff(norm(w)^2, w_i)", "2 w_i", "w_i"),
        ("diff(w.v, w_j)", "v_j", "w_j"),
        ("diff(w_1^2 w_5, w_1)", "2 w_1 w_5", "w_5"),
        ("∇_w sum((w_i - v_i)^2, i, 1, D)", "2(w - v)", "2w"),
        ("subs(diff(x|x|, x), x, 0)", "0", "1"),
        ("limit(x ln(x), x, 0)", "0", "1"),
        ("limit((x + a)^50/x^50, x, oo)", "1", "a"),
        ("diff(t^2 w + v, t)", "2t w", "2t w + v"),
        ("diff(norm(v - t w)^2, t)", "2t w.w - 2 v.w", "2t w.w"),
        ("limit(((x + h)^2 - x^2)/h, h, 0)", "2x", "x"),
        ("limit((1 + 1/n)^n, n, oo)", "e", "1"),
        ("limit(|x|/x, x, 0, -)", "-1", "1"),
        ("limit(1/x^2, x, 0)", "oo", "-oo"),
        ("limit(sign(x), x, 0, +)", "1", "sign(0)"),
    ],
)
def test_derivatives_and_limits(calculus, right, wrong):
    assert (status(calculus, right), status(calculus, wrong)) == ("correct", "incorrect")


@pytest.mark.parametrize(
    "nonexistent",
    [
        "subs(diff(|x|, x), x, 0)",
        "subs(diff(sign(x), x), x, 0)",
        "subs(diff(x if x > 0 else 1, x), x, 0)",
        "limit(sign(x) - 1, x, 0)",
        "limit(sin(1/x), x, 0)",
    ],
)
def test_what_does_not_exist_is_not_zero(nonexistent):
    assert status(nonexistent, "0") == "incorrect"


def test_a_limit_uses_the_assumed_sign():
    limit = "limit(exp(a x), x, oo)"
    assert status(limit, "0", "a < 0") == status(limit, "oo", "a > 0") == "correct"
    assert status(limit, "0") == "undecided"


@pytest.mark.parametrize(
    "hard",
    [
        "d/dx floor(x)",
        "diff(sin(cos(tan(exp(x)))), x, 9)",
        "limit((1 + x)^999, x, 0)",
        "limit((asin(x)^sqrt(x + 1))^cosh((x + 1)^x), x, 0)",
        "limit(1 + sqrt(x), x, 0, -)",
        "limit(1 + x/(x + a), x, 0)",
    ],
)
def test_what_cannot_be_done_is_undecided(hard):
    assert status(hard, "1") == "undecided"


@pytest.mark.parametrize(
    ("method", "calculus"), [("diff", "d/dx x^2"), ("limit", "limit(x, x, 0)")]
)
def test_a_slip_of_sympys_is_caught_on_numbers(method, calculus, monkeypatch):
    monkeypatch.setattr(sympy, method, lambda *_: sympy.Integer(7))
    assert status(calculus, "7") == "undecided"
