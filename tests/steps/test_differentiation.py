import shutil
from dataclasses import replace
from fractions import Fraction
from math import isclose, isfinite

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from derive.checking import compare, truth
from derive.errors import InputError
from derive.markup import Document, render
from derive.markup.pdf import compiled
from derive.notation import (
    FUNCTIONS,
    Scope,
    components,
    map_args,
    number,
    parse,
    to_plain,
)
from derive.notation.symbolic import to_sympy
from derive.notation.tree import Add, Index, Name
from derive.steps.differentiation import differentiate, differentiation
from derive.steps.differentiation.rules import Rules
from derive.steps.differentiation.slopes import SLOPES
from derive.steps.numeric import approximately

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")

VECTORS = {"w": "vector", "x": "vector"}
SIZED = {"w": "vector(2)", "x": "vector(2)", "A": "matrix(2, 2)"}


def worked(expression, wrt="x", symbols=None, assume=()):
    return differentiation(expression, wrt.split(), Scope.of(symbols, open=True), assume)


def written(text, symbols=None):
    return to_plain(parse(text, Scope.of(symbols, open=True)))


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("5", "0"),
        ("3x^2 + 2x + 1", "6x + 2"),
        ("0.5x^2 - 0.1x", "x - 0.1"),
        ("x^2 sin(x)", "2x sin(x) + x^2 cos(x)"),
        ("(a x + b)/(c x + d)", "(a d - b c)/(c x + d)^2"),
        ("x/sqrt(1 + x^2)", "1/(1 + x^2)^(3/2)"),
        ("log(x + sqrt(x^2 + 1))", "1/sqrt(x^2 + 1)"),
        ("x^x", "x^x (log(x) + 1)"),
        ("x exp(-x)", "(1 - x) exp(-x)"),
        ("atan(x/a)", "a/(x^2 + a^2)"),
        ("sin(x)/(1 + cos(x))", "1/(1 + cos(x))"),
        ("x^2 (2x + 1)^100", "2x (2x + 1)^99 (102x + 1)"),
        ("sigmoid(x)", "sigmoid(x) (1 - sigmoid(x))"),
        ("y = 1/(1 + e^(-x))", "sigmoid(x) (1 - sigmoid(x))"),
        ("log(1 + exp(x))", "sigmoid(x)"),
        ("log(abs(x))", "1/x"),
        ("x abs(x)", "2 abs(x)"),
        ("(x, x^2)", "(1, 2x)"),
        ("log(x) if x > 0 else log(-x)", "1/x"),
    ],
)
def test_results_are_tidy(expression, result):
    derivation = worked(expression)
    assert to_plain(derivation.answer) == written(result)
    assert {step.evidence for step in derivation.steps} == {"proof"}


GRADIENTS = [
    ("log(1 + exp(-y*dot(w, x)))", "w", "-y*sigmoid(-y*dot(w, x))*x"),
    ("-t*log(sigmoid(w.x)) - (1 - t)*log(1 - sigmoid(w.x))", "w", "(sigmoid(w.x) - t)*x"),
    ("1/2*(y - w^T x - b)^2", "w", "-(y - w.x - b)*x"),
    ("abs(w.x + b)/norm(w)", "x", "(sign(w.x + b)/norm(w))*w"),
    ("y*(w.x + b)/norm(w)", "w", "(y/norm(w))*x - (y*(w.x + b)/norm(w)^3)*w"),
    ("(w.x + b)/(2*w.x + 2*b)", "w", "0*w"),
    ("norm(w - x)^2", "w", "2*(w - x)"),
    ("norm(w)", "w_1", "w_1/norm(w)"),
    ("norm(w + t*x)^2", "t", "2*dot(w + t*x, x)"),
    ("sum(w_i*x_i, i, 1, D) + b", "w", "x"),
    ("sum(w_i^4, i, 1, D) + w.x", "w_j", "4*w_j^3 + x_j"),
    ("norm(w - x)", "w", "(w - x)/norm(w - x)"),
]


@pytest.mark.parametrize(("expression", "wrt", "result"), GRADIENTS)
def test_gradients_stay_in_vector_notation(expression, wrt, result):
    assert to_plain(worked(expression, wrt, VECTORS).answer) == written(result, VECTORS)


@pytest.mark.parametrize(
    ("expression", "wrt", "result"),
    [
        ("x^T A x", "x", "A x + A^T x"),
        ("norm(A x - w)^2", "x", "2 A^T (A x - w)"),
        ("w1*w2^2", "w", "(w2^2, 2*w1*w2)"),
        ("det(A)", "A", "[[A[2,2], -A[2,1]], [-A[1,2], A[1,1]]]"),
        ("w1^2*w2", "w w", "[[2*w2, 2*w1], [2*w1, 0]]"),
        ("A x", "x", "A"),
        ("dot(w, relu(x))", "w", "(relu(x1), relu(x2))"),
        ("dot(w, tanh(x))", "x", "(w1/cosh(x1)^2, w2/cosh(x2)^2)"),
    ],
)
def test_sized_vectors_and_matrices(expression, wrt, result):
    assert compare(result, to_plain(worked(expression, wrt, SIZED).answer), symbols=SIZED)


def test_a_gradient_by_a_matrix_is_an_outer_product():
    found = worked("norm(A x - w)^2", "A", SIZED).answer
    assert to_plain(found) == written("2 (A x - w) x^T", SIZED)


@pytest.mark.parametrize(
    ("expression", "wrt", "result"),
    [
        ("sum(abs(w_i), i, 1, D)", "w", "sign(w_j)"),
        ("log(sum(exp(w_i), i, 1, D))", "w", "exp(w_j)/sum(exp(w_i), i, 1, D)"),
        ("dot(x, tanh(w))", "w", "x_j (1 - tanh(w_j)^2)"),
        ("w_1^2", "w", "2 w_1 if j = 1 else 0"),
        ("(w.x)^2", "w w", "2 x_i x_j"),
    ],
)
def test_without_a_vector_form_the_general_component_is_given(expression, wrt, result):
    data = worked(expression, wrt, VECTORS).as_json()
    assert (data["result"], data["wrt"][-1]) == (written(result, VECTORS), "w[j]")


@pytest.mark.parametrize(
    ("expression", "result", "conditions"),
    [
        ("binomial(x, 2)", "x - 1/2", []),
        ("sum(k x^k, k, 1, n)", "sum(k^2 x^(k - 1), k, 1, n)", []),
        (
            "product(x + k, k, 1, n)",
            "product(x + k, k, 1, n)*sum(1/(x + k), k, 1, n)",
            ["x + k != 0"],
        ),
    ],
)
def test_sums_and_products(expression, result, conditions):
    data = worked(expression).as_json()
    assert (data["result"], data["conditions"]) == (written(result), conditions)


def test_a_component_of_any_vector_is_an_entry_of_a_sympy_matrix():
    w = sympy.MatrixSymbol("w", sympy.Symbol("D", integer=True), 1)
    assert worked("norm(w)^2", "w_1", VECTORS).result == 2 * w[0, 0]


def test_a_large_matrix_is_tested_at_a_smaller_size():
    symbols = {"A": "matrix(30, 20)", "x": "vector(20)", "y": "vector(30)"}
    derivation = worked("norm(A x - y)^2", "x", symbols)
    assert to_plain(derivation.answer) == written("2 A^T (A x - y)", symbols)
    assert derivation.steps[0].evidence == "numeric"


def test_a_vector_by_one_component():
    found = worked("b*relu(x) + w_1*x", "w_1", VECTORS).answer
    assert to_plain(found) == "x"


def test_a_chain_is_set_as_in_a_textbook():
    latex = " ".join(step.latex for step in worked("y*cos(x)^2").steps)
    assert r"\cos^{2}(x)" in latex
    assert r"\partial" in latex and r"\frac{d}" not in latex


def test_each_line_names_its_rule():
    assert [step.reason for step in worked("x*sin(x^2)/(x + 1)").steps][:2] == [
        "Quotient rule.",
        "Product rule.",
    ]
    assert "inner function $u = x^{2}$" in worked("sin(x^2)").steps[0].reason
    assert "inner function $v = u x$" in worked("sin(u*x)").steps[0].reason


@pytest.mark.parametrize("name", SLOPES)
def test_every_row_of_the_table_checks(name):
    assert worked(f"{name}(2x)").steps[0].evidence in ("proof", "numeric")


def test_every_function_of_numbers_has_a_rule():
    special = {"root", "max", "min", "mod", "round", "gcd", "digamma", "binomial", "union"}
    of_arrays = {"dot", "cross", "norm", "transpose", "det", "trace", "inverse"}
    assert set(FUNCTIONS) - set(SLOPES) == special | of_arrays


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("abs(x)", "At x = 0 there is a kink: the slope is -1 from the left and 1 from the right"),
        ("max(0, 1 - x)", "At x = 1 there is a kink: the slope is -1 from the left and 0 from"),
        ("abs(x^2 - 1)", "At x = -1 there is a kink"),
        ("sign(x)", "At x = 0 the function jumps"),
        ("x + 1 if x > 2 else x", "At x = 2 the function jumps"),
        ("x*abs(x)", "so the derivative there is 0"),
        ("round(x)", "where x + 1/2 is not a whole number"),
        ("round(x, 1)", "where 10x + 1/2 is not a whole number"),
        ("floor(x)", "where x is not a whole number"),
        ("relu(a*x + b)", "Where ax + b = 0, ReLU(ax + b) has a kink"),
        ("abs(a*x^2)", "|ax²| can have a kink"),
        ("sqrt(abs(x))", "there may be no derivative"),
        ("log(x) if x > 0 else log(-x)", "This holds where x ≠ 0. At x = 0 the function has no"),
        ("log(x + 5) if x < 1 else 0", "x > -5 (if x < 1)"),
        ("sum(log(x + k), k, 1, n)", "x + k > 0 for every k"),
        ("log(x - 1)", "This holds where x > 1."),
    ],
)
def test_kinks_jumps_and_domains_are_stated(expression, words):
    assert words in " ".join(worked(expression).text().split())


def test_the_bare_derivative_has_no_value_at_a_kink():
    scope = Scope.of({"x": "real"})
    assert to_plain(differentiate(parse("x^3", scope), Name("x"), scope)) == "3*x^2"
    key = to_plain(differentiate(parse("abs(x)", scope), Name("x"), scope))
    assert compare(key, "x/abs(x)")
    assert compare(key, "sign(x)")


def test_an_assumption_removes_a_condition():
    assert worked("abs(x) + log(x)", assume=["x > 0"]).conditions == ()


def test_a_wrong_rule_is_never_shown(monkeypatch):
    right = Rules.rule

    def wrong(rules, body):
        rule = right(rules, body)
        return (
            replace(rule, result=Add(args=(rule.result, number(1))))
            if "Power" in rule.reason
            else rule
        )

    monkeypatch.setattr(Rules, "rule", wrong)
    for expression, wrt in [("sin(x^2)", "x"), ("sum(x^k, k, 1, n)", "x")]:
        with pytest.raises(InputError, match="could not be checked"):
            worked(expression, wrt)


def formulas(leaves):
    unary = ["sin(%s)", "exp(%s)", "log(%s)", "sqrt(%s)", "sigmoid(%s)", "abs(%s)", "relu(%s)"]
    unary += ["(%s)^2", "(%s)^(-1)", "-(%s)", "tanh(%s)", "atan(%s)", "cos(%s)"]
    binary = ["(%s) + (%s)", "(%s) - (%s)", "(%s)*(%s)", "(%s)/(%s)"]

    def grown(parts):
        return st.builds(str.__mod__, st.sampled_from(unary), parts) | st.builds(
            str.__mod__, st.sampled_from(binary), st.tuples(parts, parts)
        )

    return grown(st.recursive(st.sampled_from(leaves), grown, max_leaves=3))


def at(node, point):
    return point[node] if node in point else map_args(node, lambda part: at(part, point))


def check_against_peers(expression, wrt, symbols, values):
    """At one point, in three dimensions: a central difference, and SymPy by components."""
    try:
        derivation = worked(expression, wrt, symbols)
    except InputError as error:
        assert "no point" in str(error)
        return
    scope = derivation.scope
    body, answer, by = (
        components(node, scope, 3)
        for node in (parse(expression, scope), derivation.answer, Name(wrt))
    )
    unknowns = [Name("b"), Name("z")] + [
        Index(args=(Name(name), number(i))) for name in "wx" for i in (1, 2, 3)
    ]
    point = dict(zip(unknowns, map(number, values), strict=True))
    if not all(truth(at(components(c, scope, 3), point), scope) for c in derivation.conditions):
        return
    step = Fraction(1, 10**30)
    for variable, entry in zip(by.args or [by], answer.args if by.args else [answer], strict=True):
        here = values[unknowns.index(variable)]
        ahead, behind = (
            to_plain(at(body, point | {variable: number(here + h)})) for h in (step, -step)
        )
        measured = approximately(parse(f"(({ahead}) - ({behind}))*10^30/2", scope), scope)
        if isfinite(measured):
            value = approximately(at(entry, point), scope)
            assert isclose(value, measured, rel_tol=1e-9, abs_tol=1e-12)
            line, symbol = at(body, point | {variable: Name("s")}), sympy.Symbol("s", real=True)
            peer = to_sympy(line, scope).diff(symbol).subs(symbol, sympy.Rational(here)).evalf(30)
            assert isclose(value, complex(peer).real, rel_tol=1e-9, abs_tol=1e-12)


points = st.lists(
    st.integers(-150, 150).map(lambda n: Fraction(2 * n + 1, 202)), min_size=8, max_size=8
)


@settings(max_examples=50)
@given(formulas(["z", "z", "b", "2", "3*z + 1"]), points)
def test_derivatives_agree_with_sympy_and_finite_differences(expression, values):
    check_against_peers(expression, "z", {}, values)


@settings(max_examples=30)
@given(formulas(["w.x + b", "norm(w)", "dot(w, w - 2*x)", "norm(b*w - x)^2", "b"]), points)
def test_gradients_agree_with_sympy_and_finite_differences(expression, values):
    check_against_peers(expression, "w", VECTORS, values)


@needs_tex
def test_the_working_compiles_with_no_overfull_line():
    derivations = [worked(expression, wrt, VECTORS) for expression, wrt, _ in GRADIENTS]
    derivations.append(worked("sin(x^2 + 1)^3*exp(x/(1 + x))/sqrt(1 + log(x)^2)"))
    document = Document("", [block for each in derivations for block in each.section()])
    assert "Overfull" not in compiled(render(document, "latex")).log
