import re
import subprocess
import sys
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import derive
from derive.checking import approximate
from derive.notation import STATEMENT, Scope, components, number, shape_of, to_plain, walk
from derive.notation.shapes import is_infinite
from derive.notation.tree import Add, Logic, Multiply, Name, Relation
from derive.perceptron import NAMES, derivation, inputs_of, result_of
from derive.steps import Board, Step, StepError

general = cache(derivation)
VALUES = {
    "w": (3, 4),
    "b": -5,
    "x": (1, -1),
    "y": 1,
    "t": 1,
    "z": 2,
    "eta": 0.5,
    "R": 3,
    "gamma": 2,
}


def values_for(name):
    return {symbol: VALUES[symbol] for symbol in inputs_of(name) if symbol in VALUES}


def words(name, sign_at_zero=-1, **values):
    return " ".join(derivation(name, values, sign_at_zero=sign_at_zero).text().split())


@pytest.mark.parametrize("name", NAMES)
def test_every_line_has_a_reason_and_is_proved_or_cited(name):
    steps = general(name).steps
    assert all(step.reason.endswith(".") for step in steps)
    unproved = [(step.latex, step.evidence) for step in steps if step.evidence != "proof"]
    assert [evidence for _, evidence in unproved] == ["cited"] * {"sign": 1, "convergence": 2}.get(
        name, 0
    ), unproved


@pytest.mark.parametrize("name", NAMES)
def test_the_stated_result_is_the_one_derived(name):
    assert general(name).answer == result_of(name)[0]
    assert isinstance(general(name).result, sympy.Basic)


def corruptions(node, scope):
    """Wrong versions of a line, or of the right side of one."""
    shape = shape_of(node, scope)
    if shape == STATEMENT:
        yield Logic("not", args=(node,))
        if isinstance(node, Relation) and node.signs == ("=",):
            for wrong in corruptions(node.args[1], scope):
                if shape_of(wrong, scope) == shape_of(node.args[0], scope):
                    yield Relation(("=",), args=(node.args[0], wrong))
    elif is_infinite(node):
        yield number(1)
    elif shape and shape == scope.arrays.get("x"):
        yield Add(args=(node, Name("x")))
    elif shape:
        yield Multiply(args=(number(2), node))
    else:
        yield Add(args=(node, number(Fraction(1, 1000))))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("on_numbers", [False, True])
def test_each_line_is_refused_when_corrupted(name, on_numbers, monkeypatch):
    refused = set()

    def try_wrong_lines_first(method):
        write = getattr(Board, method)

        def sabotaged(board, *args):
            *sign, formula, reason = args
            node = board.read(formula)
            if sign and sign != ["="]:
                wrong = [({"<": ">=", "<=": ">", ">": "<=", ">=": "<"}[sign[0]], node)]
            elif shape_of(board.last, board.scope) not in ((), STATEMENT) and node == number(0):
                wrong = [(*sign, Name("x"))]
            else:
                wrong = [(*sign, each) for each in corruptions(node, board.scope)]
            for line in wrong:
                with pytest.raises(StepError) as refusal:
                    write(board, *line, reason)
                assert refusal.value.verdict.status == "incorrect", str(refusal.value)
                refused.add(refusal.value.index)
            write(board, *args)

        monkeypatch.setattr(Board, method, sabotaged)

    for method in ("then", "state", "cite", "iff", "implies"):
        try_wrong_lines_first(method)
    steps = derivation(name, values_for(name) if on_numbers else {}).steps
    assert refused == set(range(len(steps))) != set()


@pytest.mark.parametrize("name", ["sign", "xor", "classify", "margins", "hard-vs-soft"])
def test_the_other_sign_convention_is_derived_too(name):
    assert {step.evidence for step in derivation(name, sign_at_zero=1).steps} <= {"proof", "cited"}


def test_the_infinite_limit_of_sign_changes_sides_with_the_convention():
    def infinite_side(at_zero):
        steps = derivation("sign", sign_at_zero=at_zero).steps
        (step,) = (step for step in steps if is_infinite(step.statement.args[1]))
        return step.statement.args[0].side

    assert (infinite_side(-1), infinite_side(1)) == ("+", "-")


def test_results_agree_with_plain_sympy():
    (z,) = general("sigmoid").result.free_symbols
    assert sympy.simplify(general("sigmoid").result - sympy.diff(1 / (1 + sympy.exp(-z)), z)) == 0
    assert sympy.simplify(general("tanh").result - sympy.diff(sympy.tanh(z), z)) == 0
    in_the_plane = general("distance").result.subs(sympy.Symbol("D", integer=True), 2)
    assert str(in_the_plane.doit()) == (
        "Abs(b + w[0, 0]*x[0, 0] + w[1, 0]*x[1, 0])/sqrt(w[0, 0]**2 + w[1, 0]**2)"
    )
    assert derive.derivation("distance", {"w": (3, 4), "b": -5, "x": (1, 2)}).result * 5 == 6


@pytest.mark.parametrize("name", ["distance", "hyperplane", "learning-rule", "cross-entropy"])
def test_a_dimension_spells_out_components(name):
    spelled = derivation(name, dim=3)
    assert "x3" in to_plain(spelled.answer) and "dot" not in to_plain(spelled.answer)
    assert not any(r"\mathbf{w} \cdot" in step.latex for step in spelled.steps[:-1])


def test_lines_spelled_in_components_are_still_true():
    spelled = derivation("margins", dim=2)
    kinds = {"w": "vector(2)", "x": "vector(2)", "y": "{-1, 1}", "c": "positive"}
    board = Board(Scope.of(kinds, open=True), ["w != 0"])
    inferences = [step for step in spelled.steps[1:] if step.premise]
    for step in inferences:
        board.start(step.premise)
        board.iff(step.statement, "")
    assert len(board.parts) == len(inferences) == 3


vectors = st.lists(st.integers(-9, 9), min_size=3, max_size=3)


@settings(max_examples=8)
@given(vectors.filter(any), st.integers(-9, 9), vectors, st.sampled_from([-1, 1]))
def test_worked_examples_agree_with_numpy(w, b, x, y):
    score, length = np.dot(w, x) + b, np.linalg.norm(w)
    expected = {
        "classify": [1 if score > 0 else -1],
        "distance": [abs(score) / length],
        "margins": [y * score / length],
        "regression": (score - 1) * np.array(x),
        "cross-entropy": (1 / (1 + np.exp(-score)) - 1) * np.array(x),
        "learning-rule": w + 2 * y * np.array(x) * (y * score <= 0),
    }
    values = {"w": np.array(w), "b": b, "x": x, "y": y, "t": 1, "eta": 2}
    for name, numbers in expected.items():
        worked = derivation(name, {symbol: values[symbol] for symbol in inputs_of(name)})
        items = (
            components(worked.answer, worked.scope).args if len(numbers) > 1 else [worked.answer]
        )
        found = [approximate(item, worked.scope) for item in items]
        assert found == pytest.approx(list(numbers), abs=1e-9), name


def test_classify_does_its_sums_in_the_order_written():
    steps = derivation("classify", {"w": (1, 1, 3), "b": 2, "x": (-1, -1, -3)}).steps
    assert [to_plain(step.statement.args[1]) for step in steps] == [
        "1*(-1) + 1*(-1) + 3*(-3)",
        "-1 - 1 - 9",
        "-11",
        "-11 + 2",
        "-9",
        "sign(-9)",
        "-1",
    ]


@pytest.mark.parametrize("at_zero", [-1, 1])
def test_a_point_on_the_boundary_follows_the_convention(at_zero):
    values = {"w": (2, -1), "b": 0, "x": (3, 6)}
    assert derivation("classify", values, sign_at_zero=at_zero).result == at_zero
    assert re.search("on the boundary.*convention", words("classify", at_zero, **values))


@pytest.mark.parametrize(
    ("name", "values", "said"),
    [
        ("hyperplane", {"w": (0, 0), "b": 1}, "there is no hyperplane"),
        ("hyperplane", {"w": (2, 0), "b": -1}, "vertical, so it has no slope"),
        ("hyperplane", {"w": (0, 1), "b": -1}, "horizontal"),
        ("hyperplane", {"w": (2, -1), "b": 0}, "passes through the origin"),
        ("hyperplane", {"w": (1, 2), "p": (2, 1)}, "Its slope is -1/2"),
        ("distance", {"w": (0, 0), "b": 1, "x": (1, 1)}, "distance is undefined"),
        ("distance", {"w": (2, -1), "b": 0, "x": (3, 6)}, "on the boundary"),
        ("margins", {"w": (0, 0), "b": 1, "x": (1, 1), "y": 1}, "margin is undefined"),
        ("margins", {"w": (1, 0), "b": 0, "x": (1, 1), "y": -1}, "wrong side"),
        ("classify", {"w": (0, 0), "b": 1, "x": (1, 1)}, "there is no hyperplane"),
        ("sign", {"z": 0}, "no derivative at zero"),
        ("relu", {"z": 0}, "kink"),
        ("hard-vs-soft", {"w": (1, 1), "b": 0, "x": (1, -1), "t": 1}, "has no derivative"),
        ("learning-rule", {"w": (0, 0), "b": 0, "x": (3, 3), "y": 1}, "counts as a mistake"),
        ("learning-rule", {"w": (1, 1), "b": 0, "x": (3, 3), "y": 1}, "stay as they are"),
        ("xor", {"x": (0, 1)}, "not a corner"),
        ("convergence", {"R": 1, "gamma": 2}, "No data has these values"),
    ],
)
def test_special_values_get_the_right_words(name, values, said):
    assert said in words(name, **values)


def test_where_there_is_no_result_none_is_given():
    worked = derivation("distance", {"w": (0, 0), "b": 1, "x": (1, 1)})
    assert worked.result is worked.as_json()["result"] is None


@pytest.mark.parametrize("name", NAMES)
def test_any_one_value_may_be_given_alone(name):
    for symbol, value in values_for(name).items():
        worked = derivation(name, {symbol: value})
        assert Name(symbol) not in walk(worked.answer) or (name, symbol) == ("hyperplane", "x")
        assert {step.evidence for step in worked.steps} == {"proof"}


@pytest.mark.parametrize("name", ["distance", "cross-entropy"])
def test_the_largest_dimension_is_still_proved(name):
    values = {"w": range(-25, 25), "b": 1, "x": range(50)}
    for worked in derivation(name, dim=50), derivation(name, values):
        assert {step.evidence for step in worked.steps} == {"proof"}


def test_decimals_stay_decimals():
    values = {"w": (0.5, 0), "b": 0, "x": (-1, 3), "y": 1, "eta": 0.1}
    assert to_plain(derivation("learning-rule", values).answer) == "(0.4, 0.3)"


def test_the_counterexample_to_the_loose_bound_is_counted():
    assert "The rule makes 105." in " ".join(general("convergence").text().split())


def test_jupyter_gets_mathml():
    assert "<math" in general("sigmoid")._repr_html_()
    assert all(isinstance(step, Step) for step in general("sigmoid").steps)


def test_results_and_worked_examples_need_no_sympy():
    code = (
        "import sys; from derive.perceptron import *; import derive.perceptron as p;"
        "[p.result_of(name) for name in p.NAMES];"
        "p.derivation('distance', {'w': (3, 4), 'b': 1, 'x': (1, 2)}).text();"
        "sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("name", ["sign", "sigmoid", "tanh", "relu"])
def test_a_function_of_one_variable_has_no_partial_sign(name):
    assert "∂" not in derivation(name).text()


@pytest.mark.parametrize("name", NAMES)
def test_no_markup_is_left_in_the_text(name):
    assert not re.search(r"[`$]|\\[a-z]", derivation(name).text())
