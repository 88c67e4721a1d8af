import pytest

from derive.notation import Scope, parse
from derive.steps import Board, StepError, chain, follows

SCOPE = Scope.of({"x": "real", "w": "vector"})


def lines(*texts):
    return [(parse(text, SCOPE), "Because.") for text in texts]


def test_an_assumption_ends_with_its_case():
    board = Board(SCOPE)
    with board.case("Take `x > 0`."):
        board.state("abs(x) = x", "It is positive.")
    with pytest.raises(StepError, match="At x = -1"):
        board.state("abs(x) = x", "It is positive.")
    assert len(board.finish("", "", None).steps) == 1


def test_statements_in_prose_are_checked():
    board = Board(SCOPE)
    board.recall("Recall that `x^2 >= 0`.")
    board.refute("Not both `x > 1` and `x < 0`.")
    with pytest.raises(StepError):
        board.recall("Recall that `0 <= x^2 < 1`.")
    with pytest.raises(StepError):
        board.refute("Not both `x > 0` and `x < 1`.")


def test_a_derivative_sees_through_definitions():
    board = Board(SCOPE)
    board.let("Write `u = x^2` and `L = 3*u`.")
    board.state("diff(L, u) = 3", "By the inner name.")
    board.state("diff(L, x) = 6*x", "By the variable.")
    with pytest.raises(StepError):
        board.state("diff(L, x) = 0", "It does not mention it.")


def test_an_implication_may_lose_information_and_an_equivalence_may_not():
    (one, _), (two, _) = lines("x = 2", "x^2 = 4")
    assert follows(one, two, SCOPE).message == (
        "At x = -2, the line before is false, but this line is true."
    )
    board = Board(SCOPE)
    board.start(one)
    board.implies(two, "Square it.")
    with pytest.raises(StepError):
        board.implies(one, "Take the root.")


def test_an_authors_lines_become_a_derivation():
    solution = chain(lines("x^2 + 2x + 1", "x(x + 2) + 1"), SCOPE, start=parse("(x + 1)^2", SCOPE))
    assert [step.evidence for step in solution.steps] == ["proof", "proof"]
    assert solution.text().count("(x + 1)²") == 1
    with pytest.raises(StepError) as refusal:
        chain(lines("2x = 4", "x = 2", "x = 3"), SCOPE)
    assert (refusal.value.index, refusal.value.verdict.status) == (2, "incorrect")


@pytest.mark.parametrize(
    ("statement", "latex"),
    [
        ("w - w = 0", r"\mathbf{w} - \mathbf{w} = \mathbf{0}"),
        ("2*(-x) = -2*x", r"2 \cdot (-x) = -2 x"),
        ("(1/x)*(1/x) = 1/x^2", r"\frac{1}{x} \cdot \frac{1}{x} = \frac{1}{x^{2}}"),
        ("diff(sigmoid(x), x) > 0", r"\sigma'(x) > 0"),
    ],
)
def test_lines_are_set_as_in_a_textbook(statement, latex):
    board = Board(SCOPE)
    board.state(statement, "Plainly.")
    assert board.finish("", "", None).steps[0].latex == latex
