"""The shipped banks: sound, wide, and with keys that plain NumPy agrees with."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.linalg import norm

import derive
from derive.checking import approximate
from derive.markup import Screen, to_text
from derive.notation import Scope
from derive.notation.tree import Listing
from derive.perceptron import NAMES

BANK = derive.load_bank()


def sign(z):
    return np.where(z > 0, 1, -1)


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def slope(function, at=0.0):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def gradient(function, at):
    return [slope(lambda h, e=e: function(at + h * e)) for e in np.eye(len(at))]


def logit(p):
    return np.log(p) - np.log1p(-p)


def score(v, x=None):
    return v.w @ (v.x if x is None else x) + v.b


def nearest(v, x):
    """By least squares, and not by the formula that the questions teach."""
    return x - np.linalg.lstsq([v.w], [score(v, x)])[0]


def trained(examples, w=(0, 0), b=0, eta=1):
    for x, y in examples:
        if y * (np.dot(w, x) + b) <= 0:
            w, b = w + eta * y * x, b + eta * y
    return w, b


def margin_after_update(v):
    w, b = trained([(v.x, v.y)], b=v.m * v.y, eta=v.eta)
    return v.y * (w @ v.x + b)


def cross_entropy_gradient(v):
    def loss(w):
        s = sigmoid(w @ v.x + logit(v.s))
        return -v.t * np.log(s) - (1 - v.t) * np.log(1 - s)

    return gradient(loss, np.zeros(2))


def hidden(v):
    return sign(np.array([v.first, v.second]) @ v.x + [v.a, v.c])


def fitted(v):
    return np.polyfit([v.p, v.q], [v.m * v.p + v.c, v.m * v.q + v.c], 1)


NUMBERS = {
    "weighted-sum": lambda v: np.sum(v.w * v.x),
    "classify.score": score,
    "classify.class": lambda v: sign(score(v)),
    "negative-weight": lambda v: np.diff(np.array([[1, 1], [1, 1 + v.k]]) @ [v.w1, v.w2] + v.b)[0],
    "count-parameters": lambda v: np.append(np.ones((int(v.rows), int(v.columns))), 1).size,
    "tie.strict": lambda v: 1 if score(v) > 0 else -1,
    "tie.inclusive": lambda v: -1 if score(v) < 0 else 1,
    "threshold": lambda v: -v.theta,
    "tipping-point": lambda v: np.roots([v.w[1], v.w[0] * v.k + v.b])[0],
    "predict-a-number.minutes": lambda v: v.w @ v.x + v.c,
    "predict-a-number.extra": lambda v: v.w @ np.add(v.x, (0, 1)) - v.w @ v.x,
    "fit-a-line.weight": lambda v: fitted(v)[0],
    "fit-a-line.bias": lambda v: fitted(v)[1],
    "slope-intercept.slope": lambda v: slope(lambda x1: np.roots([v.w[1], v.w[0] * x1 + v.b])[0]),
    "slope-intercept.height": lambda v: np.roots([v.w[1], v.b])[0],
    "place-the-boundary.point": lambda v: np.roots([1, v.u @ v.p])[0],
    "place-the-boundary.origin": lambda v: np.roots([1, v.u @ np.zeros(2)])[0],
    "offset": lambda v: nearest(v, np.zeros(2)) @ v.w / norm(v.w),
    "which-side.score": score,
    "point-distance": lambda v: norm(v.x - nearest(v, v.x)),
    "nearest-point": lambda v: nearest(v, v.x),
    "two-margins.functional": lambda v: v.y * score(v),
    "two-margins.geometric": lambda v: v.y * sign(score(v)) * norm(v.x - nearest(v, v.x)),
    "rescale.functional": lambda v: v.k * v.gap * v.length,
    "rescale.geometric": lambda v: v.k * v.gap * v.length / (v.k * v.length),
    "margin-of-a-set": lambda v: min(norm(x - nearest(v, x)) for x in (v.p, v.q, v.r)),
    "soft-output": lambda v: sigmoid(score(v)),
    "score-from-probability": lambda v: logit(v.p),
    "sigmoid-slope": lambda v: slope(sigmoid, logit(v.s)),
    "steepest.place": lambda v: np.roots([v.k, v.b])[0],
    "steepest.slope": lambda v: slope(lambda x: sigmoid(v.k * x + v.b), -v.b / v.k),
    "mirror": lambda v: sigmoid(-logit(v.s)),
    "tanh-slope": lambda v: slope(np.tanh, np.arctanh(v.h)),
    "relu-unit.output": lambda v: np.maximum(score(v), 0),
    "relu-unit.slope": lambda v: gradient(lambda w: np.maximum(w @ v.x + v.b, 0), v.w)[0],
    "sharpen.output": lambda v: (1 + np.tanh(1e6 * v.z / 2)) / 2,
    "sharpen.slope": lambda v: slope(lambda z: (1 + np.tanh(1e6 * z / 2)) / 2, v.z),
    "hard-and-soft-gradient.soft": lambda v: slope(lambda h: sigmoid(logit(v.s) + h * v.x[0])),
    "hard-and-soft-gradient.hard": lambda v: slope(lambda h: sign(logit(v.s) + h * v.x[0])),
    "descent-step.error": lambda v: v.w @ v.x + v.c - v.t,
    "descent-step.weights": lambda v: (
        v.w - np.multiply(v.eta, gradient(lambda w: (w @ v.x + v.c - v.t) ** 2 / 2, v.w))
    ),
    "cross-entropy-gradient": cross_entropy_gradient,
    "one-update.weights": lambda v: trained([(v.x, v.y)], v.w, v.b, v.eta)[0],
    "one-update.bias": lambda v: trained([(v.x, v.y)], v.w, v.b, v.eta)[1],
    "margin-gain": margin_after_update,
    "first-pass.weights": lambda v: trained([(v.p, 1), (v.q, -1)])[0],
    "first-pass.bias": lambda v: trained([(v.p, 1), (v.q, -1)])[1],
    "mistake-bound.radius": lambda v: norm([*v.p, 1]),
    "mistake-bound.updates": lambda v: (norm([*v.p, 1]) / v.gamma) ** 2,
    "run-a-network.hidden": hidden,
    "run-a-network.score": lambda v: v.v @ hidden(v) + v.d,
}


def linear(w, b):
    return " + ".join([*(f"({weight:g})*x{i}" for i, weight in enumerate(w, 1)), f"({b:g})"])


def band(v):
    return f"a = {-v.middle + 0.25}, c = {-v.middle - 0.25}, v = (2, -2), d = -3"


def separator(v):
    sums = np.array([v.p, v.q, v.r]) @ v.u
    return f"w = {tuple(v.u.tolist())}, b = {-(sums[:2].min() + sums[2]) / 2}"


def stacked(v):
    return "{:g}x + {:g}".format(*np.polyadd(v.r * np.array([v.p, v.q]), [v.s])).replace(
        "+ -", "- "
    )


# Where the key is not a number, NumPy writes an answer, and that must be marked correct.
ANSWERS = {
    "boundary-equation": lambda v: f"{linear(2 * v.w, 2 * v.b)} = 0",
    "positive-side": lambda v: f"{linear([-v.w1, -v.w2], -v.b)} < 0",
    "normal-and-point": lambda v: f"{linear(v.w, -v.w @ v.p)} = 0",
    "all-but-one": lambda v: f"w = {tuple((-3 * v.p).tolist())}, b = 5",
    "separate-the-points": separator,
    "at-least": lambda v: f"b > {-v.k:g} and b <= {-(v.k - 1):g}",
    "stacked-lines": stacked,
    "build-a-band.network": band,
}


def numeric(node):
    if isinstance(node, Listing):
        return np.array([numeric(item) for item in node.args])
    return approximate(node, Scope.of({}))


def values(variant):
    return SimpleNamespace(**{name: numeric(node) for name, node in variant.values.items()})


@pytest.mark.parametrize("name", NUMBERS)
def test_numpy_computes_the_same_key(name):
    for variant in map(BANK[name].variant, range(1, 13)):
        key = numeric(variant.read(variant.answer).node)
        assert key == pytest.approx(np.array(NUMBERS[name](values(variant))), abs=1e-6)


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer_from_numpy_is_correct(name):
    for variant in map(BANK[name].variant, range(1, 9)):
        assert variant.mark(ANSWERS[name](values(variant)))


def test_every_drawn_key_is_recomputed():
    drawn = {
        part.id for part in BANK.parts if part.question.drawn and part.kind in ("math", "find")
    }
    assert drawn == {*NUMBERS, *ANSWERS}


def test_the_banks_pass_check(run):
    result = run("check", *BANK.paths)
    assert result.exit_code == 0, result.output


def test_there_are_sixty_questions_and_half_are_drawn():
    assert len(BANK.questions) >= 60
    assert 2 * sum(question.drawn for question in BANK.questions) >= len(BANK.questions)
    assert all(question.name == question.id and question.tags for question in BANK.questions)


def test_every_derivation_has_a_question_that_leads_to_it():
    solutions = {getattr(part.spec.solution, "derivation", None) for part in BANK.parts}
    explanations = " ".join(text for part in BANK.parts for text in part.explanations)
    pointed_to = set(re.findall(r"`derive show ([\w-]+)`", explanations))
    assert solutions - {None} | pointed_to == set(NAMES)


@pytest.mark.parametrize("question", BANK.questions, ids=lambda question: question.id)
def test_a_question_teaches(question):
    variants = question.variants(1)
    assert variants[-1].explanation
    for variant in variants:
        assert variant.mark(variant.answer).score == variant.points
        assert variant.kind not in ("math", "working") or variant.spec.mistakes
        assert all(mistake.feedback for mistake in variant.spec.mistakes)
        texts = [variant.stem, variant.prompt, variant.key, variant.explanation]
        shown = to_text("\n\n".join(texts), Screen(60, unicode=False))
        assert shown.isascii() and not set(shown) & set("\\$")


@pytest.mark.parametrize("name", ["worked-example", "classify", "on-the-boundary"])
def test_the_working_of_a_score_does_not_give_the_class_away(name):
    assert "sign" not in BANK[f"{name}.score"].variant(1).solution().text()


def test_the_longest_choice_is_not_the_way_to_guess():
    picks = [part.variant(1) for part in BANK.parts if part.kind == "choice"]
    picks = [variant for variant in picks if not variant.several]
    longest = [max(v.options, key=lambda option: len(option.text)).letter for v in picks]
    assert 3 * sum(bool(v.mark(letter)) for v, letter in zip(picks, longest, strict=True)) <= len(
        picks
    )


@pytest.mark.parametrize(
    ("name", "given", "status"),
    [
        ("worked-example.score", "-9", "correct"),
        ("worked-example.class", "-1", "correct"),
        ("worked-example.second", "+1", "correct"),
        ("remove-sign.output", "b + sum(w_i*x_i, i, 1, D)", "correct"),
        ("remove-sign.task", "Linear Regression", "correct"),
        ("boundary.line", "x2 = 1", "correct"),
        ("boundary.line", "0*x1 + x2 - 1 = 0", "correct"),
        ("boundary.region", "x_2 > 1", "correct"),
        ("boundary.region", "x2 >= 1", "incorrect"),
        ("xor.network", "u = (1, -1), a = -1, v = (1, -1), c = 1, w = (-1, 1), b = -1", "correct"),
        ("xor.network", "u = (1, 1), a = 0, v = (1, 1), c = 0, w = (1, 1), b = 0", "incorrect"),
        ("hard-vs-soft.hard", "0", "correct"),
        ("hard-vs-soft.soft", "e^-z/(1 + e^-z)^2", "correct"),
        ("on-the-boundary.class", "0", "incorrect"),
        ("on-the-boundary.class", "-1", "correct"),
        ("on-the-boundary.line", "x2 = 2x1", "correct"),
    ],
)
def test_active_recall_marks_what_learners_type(name, given, status):
    assert derive.load_bank("active-recall")[name].variant(1).mark(given).status == status
