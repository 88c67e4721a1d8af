"""The checker against itself, and against mpmath."""

import contextlib
import operator
from fractions import Fraction
from itertools import product

import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st

from derive import InputError, compare
from derive.checking import Key, UndefinedError, approximate, evaluate
from derive.checking.floats import as_function
from derive.notation import Scope, number, parse, substitute, to_latex, to_plain, to_unicode
from derive.notation.symbolic import to_sympy
from tests.strategies import SCOPE, SYMBOLS, formulas, known_values

IDENTITIES = [
    ("sin(A + B)", "sin(A)*cos(B) + cos(A)*sin(B)"),
    ("exp(A)*exp(B)", "exp(A + B)"),
    ("sigmoid(-A)", "1 - sigmoid(A)"),
    ("tanh(A)", "2*sigmoid(2*A) - 1"),
    ("(A + B)^2", "A^2 + 2*A*B + B^2"),
    ("max(A, B)", "(A + B + abs(A - B))/2"),
    ("abs(A)", "sqrt(A^2)"),
    ("log(1 + exp(A))", "A + log(1 + exp(-A))"),
    ("A", "relu(A) - relu(-A)"),
    ("B", "B*(cosh(A)^2 - sinh(A)^2)"),
]
MUTATIONS = ["A + 10^(-30)", "A + exp(-200)", "A + relu(x - 1000)", "A + (1 if x = 5/7 else 0)"]


def filled(template, **parts):
    return to_plain(substitute(parse(template, Scope(open=True)), parts))


def at(node, point):
    return substitute(node, {name: number(value) for name, value in point.items()})


@given(formulas(), st.sampled_from([to_plain, to_unicode, to_latex]))
def test_print_then_parse_keeps_the_value(formula, printer):
    read_back = parse(printer(formula), SCOPE)
    for point, (before,) in known_values(formula):
        if before is None:
            with pytest.raises(UndefinedError):
                approximate(at(read_back, point), SCOPE)
        else:
            assert approximate(at(read_back, point), SCOPE) == pytest.approx(float(before))


@given(formulas())
def test_balls_floats_and_sympy_agree(formula):
    for point, (value,) in known_values(formula):
        if value is not None:
            expected = pytest.approx(float(value), rel=1e-6, abs=1e-9)
            assert approximate(at(formula, point), SCOPE) == expected
            assert (
                as_function(formula, SCOPE)(**{k: float(v) for k, v in point.items()}) == expected
            )
            assert float(sympy.N(to_sympy(at(formula, point), SCOPE), 30, chop=True)) == expected


@given(st.sampled_from(IDENTITIES), formulas(total=True, leaves=3), formulas(total=True, leaves=3))
def test_rewriting_by_an_identity_stays_correct(identity, a, b):
    left, right = (filled(side, A=a, B=b) for side in identity)
    assert compare(left, right, SYMBOLS).status == "correct"


@given(st.sampled_from(MUTATIONS), formulas(total=True, leaves=4))
def test_a_mutation_that_changes_the_value_is_never_correct(mutation, formula):
    assert compare(to_plain(formula), filled(mutation, A=formula), SYMBOLS).status != "correct"


@given(formulas(leaves=4), formulas(leaves=4))
def test_a_correct_answer_agrees_wherever_the_key_is_defined(key, answer):
    try:
        verdict = compare(to_plain(key), to_plain(answer), SYMBOLS)
    except InputError:
        assert all(value is None for _, (value,) in known_values(key))
        return
    values = [pair for _, pair in known_values(key, answer) if pair[0] is not None]
    if verdict.status == "correct":
        assert all(b is not None and abs(a - b) < 1e-30 for a, b in values)
    else:
        assert verdict.status != "invalid"


@given(formulas(leaves=5))
def test_a_key_worked_out_earns_full_marks(formula):
    constant = at(formula, {"x": Fraction(3), "y": Fraction(-2)})
    with contextlib.suppress(UndefinedError):
        answer = to_plain(evaluate(constant, SCOPE))
        assert Key(constant, SCOPE, form="finished").mark(answer).status == "correct", answer


COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, ">=": operator.ge}
SIDES = {
    "x": lambda x, y: x,
    "y": lambda x, y: y,
    "0": lambda x, y: 0,
    "1": lambda x, y: 1,
    "x*y": lambda x, y: x * y,
    "x^2": lambda x, y: x * x,
    "x^2 + y^2": lambda x, y: x * x + y * y,
    "abs(x - y)": lambda x, y: abs(x - y),
    "1/x": lambda x, y: 1 / x,
    "x + y": lambda x, y: x + y,
}
ATOMS = st.tuples(*map(st.sampled_from, [list(SIDES), list(COMPARISONS), list(SIDES)]))
STATEMENTS = st.tuples(st.sampled_from(["and", "or"]), st.lists(ATOMS, min_size=1, max_size=2))


def typed(statement):
    word, atoms = statement
    return f" {word} ".join(map(" ".join, atoms))


def is_true(statement, x, y):
    def holds(left, sign, right):
        with contextlib.suppress(ZeroDivisionError):
            return COMPARISONS[sign](SIDES[left](x, y), SIDES[right](x, y))
        return False

    word, atoms = statement
    return (all if word == "and" else any)(holds(*atom) for atom in atoms)


@given(STATEMENTS, STATEMENTS)
def test_statements_are_equal_just_when_their_solutions_are(key, answer):
    verdict = compare(typed(key), typed(answer), SYMBOLS)
    if verdict.status == "correct":
        grid = product([Fraction(n, 2) for n in range(-5, 6)], repeat=2)
        assert verdict.evidence == "proof"
        assert all(is_true(key, *point) == is_true(answer, *point) for point in grid)
    else:
        assert verdict.status == "incorrect"
        figures = [verdict.counterexample["point"].get(name, "0") for name in "xy"]
        assume(not set("s.") & set("".join(figures)))
        point = [Fraction(figure) for figure in figures]
        assert is_true(key, *point) != is_true(answer, *point)
