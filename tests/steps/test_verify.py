import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derive.checking import Verdict
from derive.errors import InputError
from derive.notation import Scope
from derive.steps.evidence import Context
from derive.steps.working import verify as verify_text

VECTORS = ("--symbol", "w, x: vector")


@pytest.fixture
def verify(run, tmp_path):
    def check(text, *options):
        path = tmp_path / "working.txt"
        path.write_text(text, encoding="utf-8")
        return run("verify", path, *options)

    return check


def first_failure(result):
    assert result.exit_code in (0, 1), result.output
    report = json.loads(result.output)
    assert report["ok"] == (report["line"] is None) == (result.exit_code == 0)
    assert report["status"] != "undecided", report["message"]
    return report["line"]


# In each, ? is a digit: 2 makes every line follow, and 3 makes its own line the first to fail.
WORKINGS = [
    "(x + 1)^2\n(x + 1)(x + 1)\nx^2 + ?x + 1",
    "(x + 1)^2\n= x^2 + ?x + 1\n= 1 + x(x + 2)",
    "(x + 1)^2 = x^2 + ?x + 1",
    "(x + 1)^2 = x^2 + ?x + 1\n          = x(x + 2) + 1",
    "(x + 1)^2 =\nx^2 + 2x + 1 =\n= 1 + ?x + x^2\n",
    "(x + 1)^2 = (x + 1)(x + 1) = x^2 + ?x + 1",
    "y = (x + 1)^2\n  = x^2 + ?x + 1",
    "y = (x + 1)^2 = x^2 + ?x + 1",
    "y = (x + 1)^2\ny = x^2 + ?x + 1",
    "f(x) = (x + 1)^2\nf(x) = x^2 + ?x + 1",
    "f(x) = (x + 1)^2\nx^2 + ?x + 1",
    "f(x) = x^2\nf'(x) = ?x",
    "f(x) = x^2\nf'(1) = ?",
    "y = x^2\ndy/dx = ?x",
    "z = wx + b\ny = σ(z)\nL = (y - t)^2\ndL/dw = dL/dy * dy/dz * x\n= ?(y - t)y(1 - y)x",
    "L = (y - t)^2\ny = wx\ndL/dw = ?(y - t)x",
    "w = (1, -1)\nx = (3, 1)\nw.x = ?",
    "f(x) = x^2\ng(x) = f(x) + 1\ng'(1) = ?",
    "Let u = x^2 + 1\nd/dx u^3 = 3u^2 * ?x",
    "x^4 = 2x^2\nlet u = x^2\nu^2 = ?u\nx = 0 or x = ±sqrt(2)",
    "f(x) = x^2 - 4x\nf'(x) = 2x - 4\nSet f'(x) = 0\nx = ?",
    "Assume x > 0\nx^2 = 4\nx = ?",
    "sum(k, k, 1, n)\n= n(n + 1)/?",
    "d/dx x^2 = ?x\nd/dx x^2 - x = x",
    "x^3 = 10\nx = 10^(1/3) ≈ ?.15",
    "7x = 15\nx = 15/7\nx ≈ ?",
    "\\sqrt{2} + 1 &= 1 + \\sqrt{2} \\\\\n&\\approx ?.41",
    "2x + 3 = 7\n2x = 4  therefore x = ?",
    "2x + 3 = 7\n2x = 4 divide by 2 to get x = ?",
    "2x + 3 = 7\nSubtracting 3 gives 2x = 4\nThe answer is x = ?",
    "dL/dw = (w + w)t\n= ?wt",
    "d/dx (x^2) = ?x\nd/dx (x^2) = x + x",
    "d/dx (x^2 - 4x) = 0\n2x - 4 = 0\nx = ?",
    "σ'(z) = e^(-z)/(1 + e^(-z))^?\n= σ(z)(1 - σ(z))",
    "limit(sin(2x)/x, x, 0)\n= ?",
    "2x + 3 = 7\n2x = 4\nx = ?",
    "2x + 3 = 7\n<=> 2x = 4\n⇔ x = ?",
    "2x + 3 = 7 => 2x = 4 => x = ?",
    "2x + 3 = 7\nx = (7 - 3)/2\n  = ?",
    "2x + 3 = 7\nx = 4/2 = ?",
    "x = 2\n=> x^2 = ?x",
    "x = 2\nso x + x = ?x",
    "x^2 = 4\nx = ±?",
    "x^2 = 4\nx = -2 or x = ?",
    "x^2 = 4\n-2, ?",
    "x^2 - 4x + 3 = 0\nx = (4 ± sqrt(4))/2\n= ? ± 1",
    "x^2 - 6x + 8 = 0\nx_1 = ?, x_2 = 4",
    "1 + 1 = ?\n2 = 2 ✓\nQED",
    "x + x\n+?x",
    "x + x + 1\n= ?x\n  + 1",
    "x + x &= 2x \\quad \\text{by algebra} \\quad = ?x",
    "x + y &= 3 & x - y = 1 \\\\\nx &= ? & y = 1",
    "\\frac{d\\sigma}{dz} &= \\frac{e^{-z}}{(1 + e^{-z})^?}",
    "-2x > -4\nx < ?",
    "-1 < 2x + 1 < 5\n-1 < x < ?",
    "x + y = 3, x - y = 1\nx = ?, y = 1",
    "x^2 + 1\n= (x - 1)^2 + 2x\n>= ?x",
    "Question 3\n\n2x + 3 = 7\n\n2x = 4\nx = ?.",
    "# Solving\n2x + 3 = 7  # given\n2x = 4  // take 3 away\nx = ?",
    "1. 2x + 3 = 7\n2. 2x = 4\n3. x = ?",
    "(1) 2x + 3 = 7\n(2) 2x = 4\n(3) x = ?",
    "Step 1: 2x + 3 = 7\nStep 2: 2x = 4\nStep 3: x = ?",
    "Solve 2x + 3 = 7\nSubtract 3 from both sides:\n2x = 4\nAnswer: x = ?",
    "2x + 3 = 7    (1)\n2x = 4 (subtract 3)\nx = ? [divide by 2]",
    "2x + 3 = 7  | -3\n2x = 4\thalve it\nx = ? -- done",
    "2x + 3 = 7\n2x = 4 (so we halve it)\nx = ? (since 2 > 0)",
    "2x + 3 = 7\n2x = 4 (so that only 2x = 4 remains)\nx = ? since 4/2 = 2",
    "- (x + 1)^2\n- = x^2 + ?x + 1",
    "```\n(x + 1)^2\n= x^2 + ?x + 1\n```",
    "$(x + 1)^2$\n$= x^2 + ?x + 1$",
    "$$(x + 1)^2$$\n$$x^2 + ?x + 1$$",
    "(x+1)^2 &= (x+1)(x+1) \\\\\n&= x^2 + ?x + 1",
    "(x+1)^2 &= x^2 + ?x + 1 \\\\\n&= x(x+2) + 1 \\\\",
    "(x+1)^2\n  &= x^2 + ?x + 1 \\\\\n  &= x(x+2) + 1",
    "& (x+1)^2 \\\\\n={}& x^2 + ?x + 1",
    "(x+1)^2 &=& (x+1)(x+1) \\\\\n&=& x^2 + ?x + 1",
    "(x+1)^2 &= x^2 + ?x \\\\\n&\\quad + 1",
    "(x-1)^2 &= x^2 + 1 - ?x \\\\\n&= x^2 + 1 \\\\\n&\\qquad - 2x",
    "\\begin{align*}\n(x+1)^2 &= (x+1)(x+1) && \\text{write it out} \\label{a} \\\\[2pt]\n"
    "&= x^2 + ?x + 1 \\quad \\text{(collect } x\\text{)} \\tag{4} % done\n\\end{align*}",
    "2x + 3 &= 7 \\nonumber \\\\\n\\iff 2x &= 4 & (\\div 2) \\\\\n\\Rightarrow\\quad x &= ?",
    "2x + 3\n&= 7 \\\\\n2x\n&= 4 \\\\\nx &= ?",
    "&& x^2 &= 4 \\\\\n\\Leftrightarrow && x &= ? \\text{ or } x = -2",
    "x + y &= 3 & x - y &= 1 \\\\\nx &= ? & y &= 1",
    "2|x| &= \\begin{cases} ?x & \\text{if } x > 0 \\\\\n -2x & \\text{otherwise} \\end{cases}",
    "\\sigma'(z) &= \\frac{d}{dz} \\frac{1}{1 + e^{-z}} \\\\\n"
    "&= \\frac{e^{-z}}{\\left(1 + e^{-z}\\right)^?}",
    "L &= (wx - t)^2 \\\\\n\\frac{\\partial L}{\\partial w} &= ?x(wx - t)",
    "\\documentclass{article}\n\\begin{document}\nWe expand, taking $x > 0$.\n\\[\n"
    "\\begin{aligned}\n(x+1)^2 &= x^2 + ?x + 1\n\\end{aligned}\n\\]\nThat is all.\n\\end{document}",
]


@pytest.mark.parametrize("working", WORKINGS)
def test_working_as_people_type_it(verify, working):
    assert first_failure(verify(working.replace("?", "2"), "--json")) is None
    line = working[: working.index("?")].count("\n") + 1
    found = first_failure(verify(working.replace("?", "3"), "--json"))
    assert found == line


@pytest.mark.parametrize(
    ("working", "options", "line"),
    [
        ("x^2 = 4\nx = 2", (), 2),
        ("x^2 = 4\n=> x = 2", (), 2),
        ("x^2 = 4\nx = 2", ("--assume", "x > 0"), None),
        ("x = 2\nx^2 = 4", (), 2),
        ("sqrt(x) = x - 2\n=> x = (x - 2)^2\nx = 1 or x = 4", (), None),
        ("x^2 = x\nx = 1", (), 2),
        ("-2x > 4\nx > -2", (), 2),
        ("sqrt(x^2)\nx", (), 2),
        ("sqrt(x^2)\nx", ("--symbol", "x: positive"), None),
        ("log(x^2)\n2 log(x)", (), 2),
        ("sign(0)\n1", (), 2),
        ("sign(0)\n1", ("--sign-at-zero", "1"), None),
        ("norm(w + x)^2\nnorm(w)^2 + 2 w.x + norm(x)^2", VECTORS, None),
        ("norm(w + x)^2\nnorm(w)^2 + norm(x)^2", VECTORS, 2),
        ("|w.x + b|/‖w‖\n|w.x + b|", (*VECTORS, "--assume", "norm(w) = 1"), None),
        ("∇_w (w.x + b)^2\n2(w.x + b)x", VECTORS, None),
        ("∇_w (w.x + b)^2\n2(w.x + b)w", VECTORS, 2),
        ("x + 1\nx + 1 = 0", (), 2),
        ("x^2 = -1\nno real solutions", (), None),
        ("x^2 = 1\nno solution", (), 2),
        ("x = 4\nx2 = 4", (), 2),
        ("x^2 = 4\nx_{1,2} = \\pm 2", (), None),
        ("1/0\n1", (), 2),
        ("x = 2\ny = 2", (), 2),
        ("y = mx + c\nx = -c/m\nmx = -c", (), 2),
        ("y = 2x + 3\nx = 5\ny = 13", (), 2),
        ("y = 2x + 3\nlet x = 5\ny = 13", (), None),
        ("y = x + 1\n0 = 0", (), 2),
        ("2x = 4\nlet x = 3\nx = 5", (), 2),
        ("2x = 4\nLet us divide: x = 3", (), 2),
        ("2x = 4\nSet the result: x = 3", (), 2),
        ("z = a + b\ny = σ(z)\ny = 1/(1 + e^z)\ny = 1/(e^z + 1)", (), 3),
        ("2/3\n≈ 0.666", (), 2),
        ("1234\n≈ 1200", (), None),
    ],
)
def test_what_follows_and_what_does_not(verify, working, options, line):
    assert first_failure(verify(working, "--json", *options)) == line


def test_a_wrong_line_is_shown_with_a_counterexample(verify):
    result = verify("(x + 1)^2\n= x^2 + 1\n= 1 + x^2")
    assert result.exit_code == 1
    said = " ".join(result.output.split())
    assert "Line 2 does not follow. At x = 1, line 1 is 4, but line 2 is 2." in said


def test_a_one_way_step_is_told_about_the_arrow(verify):
    assert "start it with =>" in " ".join(verify("x = 2\nx^2 = 4").output.split())


def test_an_undecided_line_is_not_passed(verify, monkeypatch):
    verdicts = iter([Verdict("undecided", message="Too hard."), Verdict("correct", "proof")])
    monkeypatch.setattr(Context, "check", lambda *_: next(verdicts))
    result = verify("x + x\n2x\nx*2", "--json")
    report = json.loads(result.output)
    assert (result.exit_code, report["ok"], report["line"]) == (1, False, 2)
    assert report["status"] == "undecided"


def test_every_line_taken_as_given_is_named(verify):
    assert "Lines 1 and 2 are taken as given." in verify("a = 2\nb = 3\na + b = 5").output


def test_a_general_solution_is_not_called_wrong(verify):
    report = json.loads(verify("sin(x) = 0\nx = pi k", "--json").output)
    assert (report["ok"], report["status"]) == (False, "undecided")


def test_an_assumption_must_be_a_relation(verify):
    assert "give a relation" in verify("x\nx", "--assume", "2").stderr


def test_lines_passed_over_are_named(verify):
    assert "Passed over as prose: line 1." in verify("My homework\nx + x\n2x").output


@pytest.mark.parametrize(
    ("working", "complaint"),
    [
        ("", "no step to check"),
        ("x + 1", "no step to check"),
        ("y = x + 1", "no step to check"),
        ("x + 1\n\n1 + (x", "working.txt:3:"),
        ("x + 1\n1/2x", "can be read as"),
        ("x + 1\nthis is not mathematics\n1 + x", "working.txt:2:"),
        ("= x + 1\n= 1 + x", "Nothing comes before"),
        ("2x = 1\nx = 0,5", "as 0.5 or as 0, 5"),
        ("3x = 1\nx ≈ 0.33", "Give the exact value first"),
        ("Assume x > 0\nAssume x < 0\nx\n2x", "working.txt:2: This contradicts"),
        ("2x = 4 (so x = 3)", 'Put "so x = 3" on a line of its own'),
        ("2x + 1 = 5\n2x = 4 [hence x = 3].", "working.txt:2: What stands in brackets"),
        ("7 % 2\n7", "working.txt:1:"),
        ("- x + 1\n- 1 + x", "bullet or a minus sign"),
        ("x + 1 = 2\ndL/dx = 1", "L has not been given"),
        ("x\n__import__('os').getcwd()", "working.txt:2:"),
        pytest.param(
            "x = x => " * 500 + "x = x\n" + "x = " * 1000 + "x\n" + "x = " * 600 + "x",
            "2,000 steps",
            id="steps",
        ),
        pytest.param("x\n" * 2001, "2,000 rows", id="rows"),
        pytest.param("x\n" + "x + " * 2000 + "x", "5,000 characters", id="characters"),
    ],
)
def test_unusable_working_is_refused_with_its_place(verify, working, complaint):
    result = verify(working)
    assert result.exit_code == 2
    assert complaint in result.output


def test_remarks_stay_text_in_documents(verify):
    working = "x + x\n2x # \\input{secret} <script>"
    assert r"\input{" not in verify(working, "--format", "latex").output
    assert "<script>" not in verify(working, "--format", "html").output


def test_standard_input_and_output_files(run, tmp_path):
    page = tmp_path / "report.html"
    result = run("verify", "-", "-o", page, input="x + x\r\n3x\r\n")
    assert result.exit_code == 1
    assert "Line 2 does not follow" in result.output and "<math" in page.read_text("utf-8")


def test_the_working_is_never_overwritten(verify, tmp_path):
    assert verify("x + x\n2x", "-o", tmp_path / "working.txt").exit_code == 2
    assert (tmp_path / "working.txt").read_text() == "x + x\n2x"


PIECES = [
    *"x2=+-()&{}$#|<\n\n\n",
    "=>",
    r"\\",
    r"\text{so}",
    r"\begin{cases}",
    "f(x)",
    "y'",
    " or ",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gets_a_report_or_a_refusal(text):
    try:
        report = verify_text(text, Scope())
    except InputError as error:
        assert str(error).startswith("working:")
    else:
        assert report.as_json()["ok"] == all(c.verdict is None or c.verdict for c in report.claims)
