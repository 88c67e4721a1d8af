"""Each kind of question, marked through `derive.load_bank`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derive.markup import to_text


def letter(variant, text):
    return next(option.letter for option in variant.options if text in option.text)


@pytest.mark.parametrize("number", [0, 1, 2, 17])
def test_every_answer_in_the_example_earns_full_marks(example, number):
    for part in example.parts:
        variant = part.variant(number)
        mark = variant.mark(variant.answer)
        assert (mark.status, mark.score) == ("correct", part.points), part
        assert not variant.read(variant.answer).problem
        assert r"\var" not in variant.stem + variant.prompt + variant.key


@settings(max_examples=80)
@given(st.text("abcwxz12 ,;=()[]?-.\n\x1b", max_size=14) | st.text(max_size=8))
def test_no_text_raises_or_scores_out_of_range(example, text):
    for part in example.parts:
        variant = part.variant(1)
        mark = variant.mark(text, {"margin.functional": text})
        assert 0 <= mark.score <= mark.max
        assert mark.message
        assert not (variant.read(text).problem and mark)


@pytest.mark.parametrize(
    ("name", "typed", "status", "score"),
    [
        ("distance-formula", "|w·x + b|/‖w‖", "correct", 1),
        ("distance-formula", "b/||w|| + <w,x>/||w||", "incorrect", 0.5),
        ("distance-formula", "|w·x + b|", "incorrect", 0),
        ("boundary", "x2 < x1/2 + 2", "correct", 1),
        ("boundary", "x2 <= x1/2 + 2", "incorrect", 0),
        ("classify", "sign(dot(w, x) + b)", "invalid", 0),
        ("classify", "", "invalid", 0),
        ("build-and", "w = (2, 2), b = -3", "correct", 1),
        ("build-and", "b=-1; w=[1,1]", "correct", 1),
        ("build-and", "w=(1,1) b=-1", "correct", 1),
        ("build-and", "w = 1, 1 and b = -0,5", "correct", 1),
        ("build-and", r"$\mathbf{w} = (1, 1)$, $b = -\frac{1}{2}$", "correct", 1),
        ("build-and", "w_1 = 1\nw_2 = 1\nb = -sqrt(2)", "correct", 1),
        ("build-and", "w = (1, 1), b = 0", "correct", 1),
        ("build-and", "w = (1, 1), b = -2", "incorrect", 0),
        ("build-and", "w = (1, 1, 1), b = -1", "incorrect", 0),
        ("build-and", "w = (1, 1), b = 1/0", "incorrect", 0),
        ("build-and", "w = (1, 1), b = -1, b = 5", "invalid", 0),
        ("build-and", "w = (1, 1), w1 = 5, b = -1", "invalid", 0),
        ("build-and", "(1, 1), -1", "invalid", 0),
        ("build-and", "w = (1, 1), b = b", "invalid", 0),
        ("sigmoid-working", "σ(z)σ(-z)", "correct", 1),
        ("sigmoid-working", "σ'(z) = σ(z)^2 e^(-z) = σ(z)(1 - σ(z))", "correct", 1),
        ("sigmoid-working", "= σ(z)^2 e^(-z)\n= σ(z)(1 - σ(z))", "correct", 1),
        ("sigmoid-working", "σ(z)^2 e^z\nσ(z)(1 - σ(z))", "incorrect", 0),
        ("sigmoid-working", "exp(-z)/(1 + exp(-z))^2", "incorrect", 0),
        ("task", " Linear-Regression! ", "correct", 1),
        ("task", "regresion", "undecided", 0),
        ("task", "not regression", "undecided", 0),
        ("task", "classification", "incorrect", 0),
        ("why-soft", "Because it is flat.", "undecided", 0),
    ],
)
def test_example_marks(example, name, typed, status, score):
    mark = example[name].variant(1).mark(typed)
    assert (mark.status, mark.score) == (status, score), mark.message


def test_a_failed_find_names_its_condition(example):
    mark = example["build-and"].variant(1).mark("w = (2, 1), b = 0")
    assert "out(1, -1) should be −1, but your values make it 1" in mark.hint


@pytest.mark.parametrize(
    ("kind", "typed", "status"),
    [
        ("natural", "3", "correct"),
        ("natural", "2.5", "incorrect"),
        ("(0, 3)", "3", "incorrect"),
        ("'{2, 5}'", "n = 5", "correct"),
        ("'{2, 5}'", "4", "incorrect"),
    ],
)
def test_found_values_keep_to_their_kind(ask, kind, typed, status):
    variant = ask(f"find:\n  n: {kind}\nsuch_that: n > 1\nanswer: n = 2")
    assert variant.mark(typed).status == status


def test_find_conditions_hold_for_every_value_of_the_symbols(ask):
    variant = ask("symbols: {x: real}\nfind: {c: real}\nsuch_that: x^2 + c > 2*x\nanswer: c = 2")
    assert [variant.mark(c).status for c in ("1.5", "1", "2x")] == [
        "correct",
        "incorrect",
        "invalid",
    ]


@pytest.mark.parametrize(
    ("condition", "example", "typed", "status"),
    [
        ("c > 5", "6", "oo", "incorrect"),
        ("2/(x^2 - 1) = c/(x - 1) - c/(x + 1)", "1", "1", "correct"),
        ("2/(x^2 - 1) = c/(x - 1) - c/(x + 1)", "1", "-1", "incorrect"),
        ("sqrt(c*x^2) = 0", "0", "-1", "incorrect"),
    ],
)
def test_found_values_are_finite_and_identities_may_have_poles(
    ask, condition, example, typed, status
):
    keys = f"symbols: {{x: real}}\nfind: {{c: real}}\nsuch_that: {condition}\nanswer: {example}"
    assert ask(keys).mark(typed).status == status


def test_a_failed_condition_is_stated_with_its_values(ask):
    keys = "let:\n  p: (1, -2)\n  k: -3\nfind: {w: vector(2)}\nsuch_that: dot(w, p) = 2k"
    assert "dot(w, (1, -2)) should be −6" in ask(keys + "\nanswer: (0, 3)").mark("(1, 1)").hint


@pytest.mark.parametrize(
    ("prompt", "typed", "status"),
    [
        ("What is the domain of $f$?", "[0, 1]", "correct"),
        ("What is the domain of $f$?", "(0, 1)", "incorrect"),
        ("On which closed interval does it fall?", "[0, 1)", "incorrect"),
        ("On which closed interval does it fall?", "[0, 1/2] U [1/2, 1]", "correct"),
        ("Give the lowest point on the interval $[0, 3]$.", "(0, 1)", "correct"),
        ("Give the weights.", "(0, 1)", "correct"),
    ],
)
def test_a_pair_is_an_interval_where_the_prompt_asks_for_one(ask, prompt, typed, status):
    variant = ask(f"prompt: {prompt}\nanswer: [0, 1]")
    assert (variant.answer, variant.mark(typed).status) == ("[0, 1]", status)


@pytest.mark.parametrize(("credit", "score"), [("1/10", 0.2), ("12.5%", 0.25), ("100%", 2)])
def test_credit_is_any_share(ask, credit, score):
    assert (
        ask(f"points: 2\nanswer: 1\nmistakes: {{answer: 2, credit: {credit}}}").mark("2").score
        == score
    )


def test_names_may_be_listed_with_commas(ask):
    variant = ask("""
        tags: trig, week 2
        symbols:
          x, y: real
        draw:
          a, b: 2..2
        answer: a*sin(x) + b*cos(y)
        only: sin, cos
        """)
    assert variant.part.question.tags == ("trig", "week 2")
    assert variant.mark("2cos(y) + 2sin(x)")


def test_retyping_arithmetic_earns_nothing_and_costs_no_attempt(ask):
    mark = ask("answer: -11 + 2").mark("-11 + 2")
    assert (mark.score, mark.costs_attempt) == (0, False)


def test_true_or_false_is_not_answered_by_retyping(ask):
    variant = ask("let: {a: 3}\nanswer: a > 7")
    marks = [variant.mark(text).status for text in ("F", "no.", "True", "3 > 7")]
    assert marks == ["correct", "correct", "incorrect", "invalid"]


def test_the_whole_banks_symbols_are_offered_only_where_they_matter(load):
    bank = load("""
        symbols: {x: real}
        questions:
          - {id: sum, prompt: Add 2 and 3., answer: 5}
          - {id: slope, prompt: Differentiate $5 x$., answer: 5}
        """)
    assert ["use x" in part.variant(1).how for part in bank.parts] == [False, True]


def test_the_key_beats_a_mistake_that_coincides_with_it(ask):
    variant = ask("let: {a: 2}\nanswer: a + a\nmistakes:\n  - answer: a*a\n    credit: 0.5")
    assert (variant.mark("4").score, variant.mark("4").mistake) == (1, "")


def test_choices(example):
    variant = example["bias"].variant(1)
    right, turns = letter(variant, "slides"), letter(variant, "turns about")
    for spelling in (right, f"({right.upper()})", f"{right}.", "it slides without turning"):
        assert variant.mark(spelling)
    assert variant.mark(turns).hint == "The direction comes from the weights alone."
    assert [variant.mark(text).status for text in ("a, b", "d", "2")] == ["invalid"] * 3


@pytest.mark.parametrize(
    ("typed", "score"), [("abc", 3), ("c and a", 2), ("a b d", 1), ("a,d,e", 0), ("a, a", 1)]
)
def test_several_right_choices(ask, typed, score):
    choices = "[right: p, right: q, right: r, wrong: s, wrong: t]"
    assert ask(f"points: 3\nshuffle: false\nchoices: {choices}").mark(typed).score == score


def test_options_in_full_as_web_forms_save_them(ask, example):
    variant = ask("choices:\n- right: Big, and red.\n- right: Small\n- wrong: Big")
    assert variant.mark("Big, and red., Small")
    assert variant.mark("Small;Big, and red.;")
    assert variant.mark("Big, Small").score == 0
    steps = "Weight the inputs;Add them up with the bias;Apply the activation;"
    assert example["forward-pass"].variant(1).mark(steps)


def test_mathematics_and_pairs_as_web_forms_save_them(ask, example):
    assert ask("choices:\n- right: $\\sigma(z)$\n- wrong: $z^2$").mark("σ(z)")
    match = example["outputs"].variant(1)
    assert match.mark("sign -> {-1, +1}; sigmoid -> (0, 1); tanh -> (-1, 1)")
    assert match.mark("tanh -> (0, 1); sigmoid -> (0, 1)").score == pytest.approx(1 / 3)
    assert match.mark("tanh -> (0, 1); tanh -> (-1, 1)").status == "invalid"


def test_choices_that_read_alike_are_marked_alike(ask):
    variant = ask("let: {a: 2}\nchoices:\n- right: \\var{a + a}\n- wrong: \\var{a*a}")
    assert variant.mark("a") and variant.mark("b")


def test_match_and_order(example):
    match, order = example["outputs"].variant(3), example["forward-pass"].variant(3)
    sign, sigmoid, words = (letter(match, text) for text in ("+1", "(0, 1)", "Strictly"))
    assert match.mark(f"{sign}, {sigmoid}, {words}")
    assert match.mark(f"3-{words}, 1) {sign}").score == pytest.approx(2 / 3)
    assert match.mark(sign).status == "invalid"
    first, second, third = (letter(order, text) for text in ("Weight", "Add", "Apply"))
    assert order.mark(f"{first} -> {second} -> {third}")
    assert order.mark(first + third + second).score == 0
    assert order.mark(f"2. {second} 1. {first} 3. {third}")
    assert not order.mark(f"1. {first} 3. {second} 2. {third}")
    assert order.mark(first * 3).status == "invalid"


@pytest.mark.parametrize(
    ("term", "typed"),
    [("-1", "1"), ("3:20", "320"), ("0.5", "05"), ("5", ".5"), ("f'(x)", "f(x)"), ("n!", "n")],
)
def test_signs_and_points_in_a_term_are_not_punctuation(ask, term, typed):
    variant = ask(f"term: {term}")
    assert variant.mark(term)
    assert not variant.mark(typed)


@pytest.mark.parametrize(
    ("term", "typed", "status"),
    [
        ("the chain rule", "chain rule", "undecided"),
        (r"$\lambda$", "λ", "correct"),
        ("k-NN", "knn", "correct"),
    ],
)
def test_other_spellings_of_a_term(ask, term, typed, status):
    assert ask(f"term: {term}").mark(typed).status == status


def test_hints_run_from_the_authors_to_the_solution_and_stop_short(ask):
    variant = ask("""
        let: {a: -2}
        answer: 3*a + 10
        hints: Start from \\var{a}.
        solution:
          - {line: 3*a + 10, reason: Put it in.}
          - {line: -6 + 10, reason: Multiply.}
          - {line: 4, reason: Add.}
        """)
    hints = [to_text(hint) for hint in variant.hints()]
    assert (hints[0], hints[-1]) == ("Start from -2.", "Add.")
    assert "-6 + 10" in hints[-2]
    assert not any("4" in hint for hint in hints)


def test_a_shipped_solution_runs_on_the_variants_numbers(example):
    for number in range(4):
        variant = example["classify"].variant(number)
        assert variant.solution().answer == variant.expected


def test_a_key_from_a_derivation_has_it_as_its_solution(example):
    assert example["distance-formula"].variant(1).solution().name == "distance"


def test_components_in_a_solution_are_their_values(ask):
    variant = ask("let:\n  w: (4, -2)\nanswer: w1*w2\nsolution: [w1*w2, -8]")
    assert "4 · (-2)" in variant.solution().text()


@pytest.mark.parametrize(("key", "shown"), [("sigmoid(2)", "σ(2) ≈ 0.881"), ("14/5", "14/5 = 2.8")])
def test_a_key_with_a_tolerance_is_shown_in_decimals_too(ask, key, shown):
    assert to_text(ask(f"answer: {key}\ntolerance: 0.005").key) == shown


def test_the_innermost_sign_convention_wins(load):
    bank = load("""
        sign_at_zero: +1
        questions:
          - id: q
            prompt: Well?
            parts:
              - {id: outer, answer: sign(0)}
              - {id: inner, answer: sign(0), sign_at_zero: -1}
        """)
    assert [part.variant(1).answer for part in bank.parts] == ["1", "-1"]
