"""Novikoff's theorem."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.notation import Node, relation

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "Convergence of the perceptron rule"
SYMBOLS = {"R": "positive", "gamma": "positive"}
RESULT = "(R/gamma)^2"


SETTING = (
    r"Join the bias to the weights as $\boldsymbol{\theta} = (\mathbf{w}, b)$, and write each "
    r"point as $\mathbf{v} = (\mathbf{x}, 1)$, with label `y in {-1, 1}`. Suppose that every "
    "point has `norm(v) <= R`, and that some `u` with `norm(u) = 1` separates them all with "
    "margin `gamma > 0`, so that `y*dot(u, v) >= gamma`. The learning rate is `eta > 0`."
)


def derive(board: Worksheet) -> None:
    if board.dim:
        board.dim += 1  # The bias is one more component.
    board.declare(
        theta="vector", v="vector", u="vector", y="{-1, 1}", eta="positive", k="nonnegative"
    )
    with board.case(SETTING):
        board.heading("What one update does")
        board.suppose("A point is a mistake when `y*dot(theta, v) <= 0`.")
        board.let("It gives `theta_new = theta + eta*y*v`, which is further along `u`.")
        board.start("dot(u, theta_new)")
        board.equals("dot(u, theta) + eta*y*dot(u, v)", "Multiply out.")
        board.then(">=", "dot(u, theta) + eta*gamma", "The margin is at least `gamma`.")
        further = relation(board.read("dot(u, theta_new)"), ">=", board.last)
        board.say("But it is not much longer.")
        board.start("norm(theta_new)^2")
        board.equals(
            "norm(theta)^2 + 2*eta*y*dot(theta, v) + eta^2*norm(v)^2", "Expand, with `y^2 = 1`."
        )
        board.then("<=", "norm(theta)^2 + eta^2*norm(v)^2", "It was a mistake.")
        board.then("<=", "norm(theta)^2 + eta^2*R^2", "Use `norm(v) <= R`.")
        longer = relation(board.read("norm(theta_new)^2"), "<=", board.last)

    with board.section("After many updates"):
        board.say("Start from zero weights, and make `k` updates.")
        _by_induction(board, "dot(u, theta) >= k*eta*gamma", further)
        _by_induction(board, "norm(theta)^2 <= k*eta^2*R^2", longer)
        board.suppose("Since `norm(u) = 1`, the two bounds meet.")
        board.start("k*eta*gamma")
        board.then("<=", "dot(u, theta)", "The first bound.")
        board.then("<=", "norm(theta)", "Cauchy–Schwarz.")
        board.then("<=", "eta*R*sqrt(k)", "The second bound.")

    board.declare(k="positive")
    board.say("The left side grows faster than the right, so the updates must stop.")
    board.start("k*eta*gamma <= eta*R*sqrt(k)")
    board.iff("k^2*gamma^2 <= k*R^2", "Cancel `eta`, and square.")
    board.iff("k*gamma^2 <= R^2", "Divide by `k`.")
    board.solves(f"k <= {RESULT}", "Solve for `k`.")
    board.conclude(value=RESULT)
    board.say(
        "This is Novikoff's bound. It depends on neither the learning rate nor the dimension."
    )
    _warning(board)


def _by_induction(board: Board, bound: str, one_update: Node) -> None:
    """The bound holds at the start, and what one update does carries it to the next `k`."""
    board.confirm(f"subs(subs({bound}, theta, 0*theta), k, 0)")
    with board.case(bound, theta_new="vector"):
        board.assume(one_update)
        board.confirm(f"subs(subs({bound}, theta, theta_new), k, k + 1)")
    board.assume(bound)
    board.cite(bound, "Induction on `k`.")


def _warning(board: Board) -> None:
    from derive.perceptron.training import Dataset, train

    updates = train(Dataset(["0.1", "0.2"], [-1, 1], ["x"], {-1: "-1", 1: "+1"})).count
    board.heading("The bias must be counted")
    board.recall(
        "With the ordinary geometric margin the bound is false. Label `0.1` with $-1$ and `0.2` "
        "with $+1$: no point is longer than `0.2` and the best margin is `0.05`, which suggests "
        f"at most `(0.2/0.05)^2 = 16` updates. The rule makes {updates}."
    )


def example(board: Worksheet) -> None:
    board.say(
        r"Here `R` is the largest $\lVert (\mathbf{x}, 1) \rVert$, and `gamma` is the margin with "
        r"$\lVert (\mathbf{w}, b) \rVert = 1$."
    )
    if board.knows("gamma > R"):
        board.say("No data has these values: a margin is never more than `R`.")
        return
    board.work(RESULT)
    board.conclude()
    board.say(f"From zero weights, the number of updates is at most `=floor({RESULT})`.")
