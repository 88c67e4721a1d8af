"""`derive.compare` and `derive compare`: evidence, messages, options and limits."""

import json
import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from derive import InputError, compare
from derive.checking import Key, UndefinedError, evaluate, holds, tidy
from derive.notation import Scope, parse, to_plain

VECTORS = {"w": "vector", "x": "vector", "b": "real"}


@pytest.mark.parametrize(
    ("expected", "given", "words"),
    [
        ("x - y", "y - x", "Check the sign"),
        ("x^2/2", "x^2", "constant factor"),
        ("x + 1", "x + 3", "added constant"),
        ("1/3", "0.33", "an exact value is wanted"),
        ("x = sqrt(2)", "1.414", "an exact value is wanted"),
        ("x = 2 or x = 3", "x = 2 and x = 3", '"and" or "or"'),
        ("3/7", "7/3", "reciprocal"),
        ("x > 1", "x >= 1", "is the inequality strict"),
        ("x > 1", "x < 1", "flipped"),
        ("x^2 = 4", "x = 2", "A solution is lost"),
        ("x = 2", "x^2 = 4", "no solution"),
        ("(1, 2, 3)", "(1, 5, 3)", "component 2"),
        ("(1, 2, 3)", "(1, 3, 2)", "Components 2 and 3 are swapped"),
        ("x1 + 2*x2", "x2 + 2*x1", "x1 and x2 are swapped"),
        ("{1, 2}", "{1}", "missing"),
        ("log(x^2)", "2*log(x)", "where your answer is defined"),
    ],
)
def test_a_common_slip_is_named(expected, given, words):
    verdict = compare(expected, given)
    assert words in verdict.hint
    assert verdict.message.endswith(verdict.hint)


@pytest.mark.parametrize(
    ("expected", "given"),
    [
        ("-x", "abs(x)"),
        ("100", "99.0"),
        ("sigmoid(x)", "sigmoid(min(x, 500))"),
        ("x", "x + relu(0.01 - abs(x - 7.5))"),
    ],
)
def test_a_slip_that_fits_only_some_points_is_not_named(expected, given):
    verdict = compare(expected, given)
    assert (verdict.status, verdict.hint) == ("incorrect", "")


@pytest.mark.parametrize(
    ("expected", "given", "point", "values"),
    [
        ("(x + 1)^2", "x^2 + 1", {"x": "1"}, ("4", "2")),
        ("sign(z)", "z/abs(z)", {"z": "0"}, ("-1", "undefined")),
        ("x", "x if x^2 != 2 else 0", {"x": "-sqrt(2)"}, ("-1.41421", "0")),
        ("x = 2 or x = 3", "x = 2", {"x": "3"}, ("true", "false")),
        ("1", "1 + exp(-1000)", {}, ("1", "1 + 5.07596e-435")),
        ("{sqrt(2), 1}", "{1, 1.41421}", {}, ("{1.41421356237, 1}", "{1, 1.41421}")),
        ("{1, 2}", "{2 + 10^-50, 1}", {}, ("{1, 2}", "a set very near {1, 2}")),
    ],
)
def test_a_counterexample_is_simple_and_has_both_values(expected, given, point, values):
    found = compare(expected, given).counterexample
    assert found == {"point": point, "expected": values[0], "given": values[1]}


def test_a_value_out_of_reach_is_not_called_undefined():
    assert "undefined" not in compare("x + 1", "exp(exp(exp(exp(exp(9)))))").message


def test_an_answer_right_only_in_the_plane_is_refuted_in_space():
    verdict = compare("dot(w, x)", "w1*x1 + w2*x2", VECTORS)
    assert verdict.counterexample["point"] == {"w": "(0, 0, 1)", "x": "(0, 0, 1)"}


def test_sampling_is_never_called_proof():
    verdict = compare("sum(k, k, 1, n)", "n(n + 1)/2", {"n": "natural"})
    assert (verdict.status, verdict.evidence) == ("correct", "numeric")


@pytest.mark.parametrize(
    ("expected", "given", "options", "status"),
    [
        ("12500", "12 500", {}, "invalid"),
        ("12500", "12,500", {}, "invalid"),
        ("x = 1/2", "x = 0,5", {}, "correct"),
        ("3*x + y = 6", "y = 6 - 3*x", {}, "correct"),
        ("1.1", "1.0", {"tolerance": 0.1}, "correct"),
        ("1.1", "1.2", {"tolerance": 0.1}, "correct"),
        ("-50", "-50.5", {"tolerance": "2%"}, "correct"),
        ("1", "1.0005", {"tolerance": "5e-4"}, "correct"),
        ("0.00003", "0", {}, "incorrect"),
        ("x^2 - 9", "x*(x - 9/x)", {"form": "factored"}, "incorrect"),
        ("t < 4", "w < 4", {"symbols": {"t": "real"}}, "invalid"),
        ("t < 4", "w < 4", {}, "incorrect"),
        ("x + y - 1 = 0", "x - 5*y = 0", {}, "incorrect"),
        ("2*e - 1", "2e-1", {}, "invalid"),
    ],
)
def test_faults_met_in_other_graders(expected, given, options, status):
    assert compare(expected, given, **options).status == status


@pytest.mark.parametrize(
    ("expected", "given", "status"),
    [
        ("x > 0", "log(x) < oo", "correct"),
        ("x in (-oo, oo)", "log(x) < oo", "incorrect"),
        ("x != 0", "1/x in (-oo, oo)", "correct"),
        ("x", "x if sqrt(x) < oo else 0", "incorrect"),
        ("x > 0", "0 < x < -(-oo)", "correct"),
        ("oo", "-(-oo)", "correct"),
        ("-oo", "-(-oo)", "incorrect"),
    ],
)
def test_infinity_keeps_its_sign_and_the_domain_of_what_it_bounds(expected, given, status):
    assert compare(expected, given).status == status


def test_a_number_within_a_tolerance_is_shown_as_a_decimal():
    key = Key("x = sqrt(2)", Scope(open=True), tolerance="0.001", form="number")
    assert to_plain(key.model_answer) == "x = 1.414"


def test_retyping_a_banned_function_earns_nothing():
    key = Key("sqrt(1 - x^2)", Scope(open=True), only=["sqrt"])
    assert key.mark("sin(acos(x))").evidence == "form"


@pytest.mark.parametrize(
    ("form", "expected", "good", "bad"),
    [
        ("finished", "-9", ["-9", "-18/2"], ["-11 + 2", "-3*3", "-3^2", "--(-9)", "-abs(9)"]),
        (
            "finished",
            "3/5",
            ["6/10", "3/sqrt(25)", "6*10^-1"],
            ["3/sqrt(9 + 16)", "3/norm((3, 4))"],
        ),
        ("finished", "sign(6 - 6)", ["-1"], ["sign(6 - 6)", "sign(0)", "cos(pi)"]),
        ("finished", "(2, 4)", ["(2, 4)"], ["2(1, 2)", "(1, 1) + (1, 3)", "(1 + 1, 4)"]),
        (
            "finished",
            "x = 2 or x = -2",
            ["x = ±2", "2, -2", "{-2, 2}"],
            ["x^2 = 4", "x = ±(1 + 1)"],
        ),
        ("finished", "x > 1", ["1 < x", "(1, oo)", "{x | x > 1}"], ["2x > 2", "x - 1 > 0"]),
        ("finished", "2*x + y = 0", ["y + 2x = 1 - 1"], []),
        ("number", "2", ["2", "2.0"], ["sqrt(4)", "1 + 1"]),
        ("expanded", "x^2 + 2*x", ["2x + x*x"], ["x(x + 2)", "x^2 + x + x"]),
        ("factored", "2*x^2 - 2", ["2(x - 1)(x + 1)"], ["2(x^2 - 1)", "(2x - 2)(x + 1)"]),
        ("single fraction", "1 + 1/x", ["(x + 1)/x"], ["1 + 1/x", "(1 + 1/x)/1"]),
        ("lowest terms", "(x + 1)/x", ["(1 + x)/x"], ["(2x + 2)/(2x)", "(x^2 + x)/x^2"]),
    ],
)
def test_a_form_accepts_and_refuses(form, expected, good, bad):
    assert [compare(expected, given, form=form).status for given in good] == ["correct"] * len(good)
    assert [compare(expected, given, form=form).evidence for given in bad] == ["form"] * len(bad)


@pytest.mark.parametrize(
    ("expected", "options", "words"),
    [
        ("x +", {}, "missing after"),
        ("1/0", {}, "no real value"),
        ("sqrt(-1 - x^2)", {}, "no real value"),
        ("x", {"assume": ["x > 1", "x < 0"]}, "assumptions"),
        ("x", {"assume": "x + 1"}, "must be an equation"),
        ("x", {"symbols": {"y": "real"}}, "x is not a name"),
        ("x", {"symbols": {"x": "big"}}, "not a kind of symbol"),
        ("x", {"symbols": {"x": "(1/0, 2)"}}, "1/0 cannot be the end of an interval"),
        ("x", {"symbols": {"x": "(0, 9^9^9)"}}, "cannot be the end of an interval"),
        ("x", {"symbols": {"x": "{oo}"}}, "Infinity is no number"),
        ("x", {"symbols": {"sin": "real"}}, "already has a meaning"),
        ("x", {"tolerance": "-1"}, "0.01 or 2%"),
        ("x", {"form": "nice"}, "Choose from"),
        ("x", {"up_to": "sign"}, "Choose from"),
        ("x", {"sign_at_zero": 0}, "-1 or"),
        ("x^2 = 2", {"tolerance": 0.1}, "Solve the key"),
    ],
)
def test_an_authors_error_raises(expected, options, words):
    with pytest.raises(InputError, match=words):
        compare(expected, "1", **options)


@pytest.mark.parametrize(
    "given",
    [
        "(1+x/10^12)^(10^12)",
        "x ᵀx ᵀx",
        "x^7" + "-" * 60 + "5x",
        "tan(" * 30 + "x" + ")" * 30,
        "+".join(f"sqrt({n}+x)" for n in range(150)),
        "+".join(f"1/{n}^3000" for n in range(2, 200)),
        "(x+y+1)^30*(x-y+2)^30",
        "\ud800",
    ],
    ids=range(8),
)
def test_inputs_found_by_fuzzing_get_a_verdict(given):
    assert compare("x + y", given, up_to="constant").status != "correct"


def test_threads_get_the_same_verdicts_and_limits():
    pairs = [("x + 1", "1 + x"), ("x + 1", "9^9^9^9"), ("sqrt(2)", "1.4142135623730951")] * 8
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda pair: compare(*pair), pairs))
    assert together == [compare(*pair) for pair in pairs]


def test_a_spawned_process_can_mark():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(compare, "7", "7").result().status == "correct"


def test_a_script_needs_no_main_guard_and_no_sympy(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, derive\n"
        "print(derive.compare('x + 1', '3^(10^10)').status, 'sympy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert done.stdout == "incorrect False\n"


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (["-9", "-9"], 0, "correct (proof)"),
        (["-x+1", "-h+1"], 1, "At x = 0, h = 1"),
        (["w·w", "1", "--symbol", "w: vector", "--assume", "norm(w) = 1"], 0, "correct"),
        (["sign(0)", "1", "--sign-at-zero", "+1"], 0, "correct"),
        (["1/3", "0.33", "--tolerance", "1%"], 0, "correct"),
        (["x", "1/2x"], 2, "1/(2*x) or as (1/2)*x"),
        (["x +", "1"], 2, "The key cannot be used"),
        (["x", "x", "--symbol", "x"], 2, "write a name and its kind"),
    ],
)
def test_the_command(run, args, code, words):
    result = run("compare", *args)
    assert result.exit_code == code
    assert words in result.output


def test_the_command_prints_json(run):
    printed = json.loads(run("compare", "x^2", "2x", "--json").output)
    assert printed["status"] == "incorrect"
    assert printed["read_as"] == "2x"
    assert printed["counterexample"] == {"point": {"x": "1"}, "expected": "1", "given": "2"}


@pytest.mark.parametrize(
    ("statement", "assume", "status"),
    [
        ("dot(w, x)^2 <= norm(w)^2*norm(x)^2", [], "correct"),
        ("sigmoid(b)*(1 - sigmoid(b)) <= 1/4", [], "correct"),
        ("b > 0", ["b^3 > 1"], "correct"),
        ("dot(w, x) >= 0", [], "incorrect"),
    ],
)
def test_a_statement_holds_everywhere_or_is_refuted(statement, assume, status):
    assert holds(statement, Scope.of(VECTORS), assume).status == status


@pytest.mark.parametrize(
    ("written", "worked"),
    [
        ("x^2 + (-3)*x + 0", "x^2 - 3*x"),
        ("1*x + (-1)*y - (-2)", "x - y + 2"),
        ("abs(dot((1, 1, 3), (-1, -1, -3)) + 2)/norm((1, 1, 3))", "9/sqrt(11)"),
        ("sqrt(8)/4 + sin(pi/4)", "sqrt(2)"),
        ("(3, 4)/norm((3, 4))", "(3/5, 4/5)"),
        ("0.1*3", "0.3"),
        ("0*x + 1*y - 1", "y - 1"),
        ("(1 + sqrt(2))^2 + log(2) + log(8)", "3 + 2*sqrt(2) + 4*log(2)"),
        ("sigmoid(1 + 1)", "sigmoid(2)"),
        ("x = 6/2 or x = 1 + 2", "x = 3"),
    ],
)
def test_tidying_does_the_arithmetic(written, worked):
    scope = Scope(open=True)
    assert to_plain(tidy(parse(written, scope), scope)) == worked


def test_evaluating_an_undefined_value_raises():
    with pytest.raises(UndefinedError):
        evaluate(parse("1/(2 - 2)", Scope()), Scope())


@pytest.mark.parametrize(
    ("given", "status"), [("digamma(x) + 1/x", "correct"), ("digamma(x)", "incorrect")]
)
def test_digamma_has_its_recurrence(given, status):
    assert compare("digamma(x + 1)", given, {"x": "positive"}).status == status
