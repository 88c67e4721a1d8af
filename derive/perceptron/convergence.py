"""Novikoff's theorem."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derive.steps import Board, Worksheet

TITLE = "Convergence of the perceptron rule"
SYMBOLS = {"R": "positive", "gamma": "positive"}
RESULT = "(R/gamma)^2"


def derive(board: Board) -> None:
    board.declare(theta="vector", v="vector", u="vector", y="{-1, 1}", eta="positive", k="natural")
    if board.dim:
        board.dim += 1  # The bias is one more component.
    board.suppose(
        r"Join the bias to the weights as $\boldsymbol{\theta} = (\mathbf{w}, b)$, and write each "
        r"point as $\mathbf{v} = (\mathbf{x}, 1)$, with label `y in {-1, 1}`. Suppose that every "
        "point has `norm(v) <= R`, and that some `u` with `norm(u) = 1` separates them all with "
        "margin `gamma > 0`, so that `y*dot(u, v) >= gamma`."
    )

    with board.section("What one update does"):
        board.suppose("A mistake, `y*dot(theta, v) <= 0`, adds `eta*y*v` to `theta`.")
        board.say("That carries `theta` a fixed way along `u`.")
        board.start("dot(u, theta + eta*y*v)")
        board.equals("dot(u, theta) + eta*y*dot(u, v)", "Multiply out.")
        board.then(">=", "dot(u, theta) + eta*gamma", "The margin is at least `gamma`.")
        board.say("But it cannot add much to the length of `theta`.")
        board.start("norm(theta + eta*y*v)^2")
        board.equals(
            "norm(theta)^2 + 2*eta*y*dot(theta, v) + eta^2*norm(v)^2", "Expand, with `y^2 = 1`."
        )
        board.then("<=", "norm(theta)^2 + eta^2*norm(v)^2", "The point was a mistake.")
        board.then("<=", "norm(theta)^2 + eta^2*R^2", "No point is longer than `R`.")

    with board.section("After many updates"):
        board.suppose(
            "Start from zero. By induction on the two bounds above, `k` updates leave "
            "`dot(u, theta) >= k*eta*gamma` and `norm(theta)^2 <= k*eta^2*R^2`."
        )
        board.start("k*eta*gamma")
        board.then("<=", "dot(u, theta)", "The first bound.")
        board.then("<=", "norm(u)*norm(theta)", "The Cauchy–Schwarz inequality.")
        board.equals("norm(theta)", "`u` has length 1.")
        board.then("<=", "sqrt(k)*eta*R", "The second bound.")

    board.say("The left side grows faster than the right, so the updates must stop.")
    board.start("k*eta*gamma <= sqrt(k)*eta*R")
    board.iff("sqrt(k) <= R/gamma", "Divide by `sqrt(k)*eta*gamma`.")
    board.solves(f"k <= {RESULT}", "Square both sides.")
    board.conclude(RESULT, RESULT)
    board.say(
        "This is Novikoff's bound. It depends on neither the learning rate nor the dimension."
    )
    _warning(board)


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
    board.say(f"From zero weights, the rule makes at most `=floor({RESULT})` updates.")
