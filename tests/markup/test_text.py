import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from derive.markup import (
    Screen,
    code,
    escape,
    faults,
    math_spans,
    math_to_text,
    to_ascii,
    to_text,
    wrap,
)
from derive.markup.symbols import COMMANDS
from derive.notation import call, map_args, number, parse, to_latex
from derive.notation.tree import Constant
from tests.strategies import SCOPE, formulas, known_values

UNWRAPPED = Screen(None)


@pytest.mark.parametrize(
    ("latex", "unicode", "ascii"),
    [
        (r"\frac{a+b}{c+d}", "(a + b)/(c + d)", "(a + b)/(c + d)"),
        (r"\frac{1}{2}x", "(1/2) x", "(1/2) x"),
        (r"\frac1{2x}", "1/(2x)", "1/(2x)"),
        (r"a/\frac{b}{c}", "a/(b/c)", "a/(b/c)"),
        (r"\frac{\frac{a}{b}}{c}", "(a/b)/c", "(a/b)/c"),
        (r"\frac{a}{b}^2", "(a/b)²", "(a/b)^2"),
        (r"{a+b \over c}", "(a + b)/c", "(a + b)/c"),
        (r"\frac{|w\cdot x+b|}{\lVert w\rVert}", "|w · x + b|/‖w‖", "|w * x + b|/||w||"),
        (r"e^{-z}y", "e^(-z) y", "e^(-z) y"),
        (r"x^{2y}", "x^(2y)", "x^(2y)"),
        (r"x^23", "x² 3", "x^2 3"),
        (r"x^{y^2}", "x^(y²)", "x^(y^2)"),
        (r"\sqrt{x}y", "√(x)y", "sqrt(x)y"),
        (r"\sqrt{x+1}", "√(x + 1)", "sqrt(x + 1)"),
        (r"\hat{y} - \eta x_1", "ŷ - ηx₁", "y_hat - eta x_1"),
        (r"\sum_{i=1}^D w_i x_i", "∑[i = 1..D] wᵢxᵢ", "sum[i = 1..D] w_i x_i"),
        (r"\frac{\partial L}{\partial w}", "∂L/∂w", "dL/dw"),
        (r"\frac{d}{dz}\sigma(z)", "d/dz σ(z)", "d/dz sigma(z)"),
        (r"\frac{d}{a+d}x", "(d/(a + d)) x", "(d/(a + d)) x"),
        (r"(\pm 1, -1) \ne 0", "(±1, -1) ≠ 0", "(+/-1, -1) != 0"),
        (r"p(y=1|x)", "p(y = 1 | x)", "p(y = 1 | x)"),
        (r"x \not\in A", "x ∉ A", "x not in A"),
        ("σ² ≤ x₁", "σ² ≤ x₁", "sigma^2 <= x_1"),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "[[1, 2], [3, 4]]", "[[1, 2], [3, 4]]"),
        (
            r"\begin{cases}1 & z>0\\-1&\text{otherwise}\end{cases}",
            "{1 if z > 0; -1 otherwise}",
            "{1 if z > 0; -1 otherwise}",
        ),
    ],
)
def test_formulas_keep_their_meaning(latex, unicode, ascii):
    assert math_to_text(latex) == unicode
    assert math_to_text(latex, unicode=False) == ascii


def without_e(node):
    return call("exp", number(1)) if node == Constant("e") else map_args(node, without_e)


@given(formulas(), st.booleans())
def test_a_printed_formula_reads_back_with_its_value(node, unicode):
    again = without_e(parse(math_to_text(to_latex(node), unicode), SCOPE))
    for _, (before, after) in known_values(node, again):
        assert after == (before if before is None else pytest.approx(before))


def test_every_symbol_has_an_ascii_spelling():
    for name in COMMANDS:
        text = math_to_text(f"a \\{name} b", unicode=False)
        assert text.isascii()
        assert "<U+" not in text


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("It costs $5 and $10, or $x$.", "It costs $5 and $10, or x."),
        ("5 $ or 10 $ each", "5 $ or 10 $ each"),
        (r"$ a+b $, \(c+d\) and $2x$", "a + b, c + d and 2x"),
        ("2*x*y and x**2 + y**2", "2*x*y and x**2 + y**2"),
        ("w_1 and y_hat_2, *not* **this**", "w_1 and y_hat_2, not this"),
        ("> 0", "> 0"),
        ("- x", "- x"),
        ("<w, x> &amp; [i]", "<w, x> &amp; [i]"),
        ("`$x$` is typed", "$x$ is typed"),
        ("a\x1b[2Jb\x07", "a[2Jb"),
        ("One\ntwo\n\n3. a\n4. b", "One two\n\n  3. a\n  4. b"),
        ("So\n$$a\n- b$$\nholds", "So\n    a - b\nholds"),
        ("| a | b |\n|--|--:|\n| $|x|$ | 22 |", "a     b\n───  ──\n|x|  22"),
    ],
)
def test_markdown(markdown, text):
    assert to_text(markdown) == text


PIECES = [*"\\`*_$|[]()#-+.:/<>&{}!~ 1aσ", "[a](http://b)", r"\begin{align}x\end{align}"]
awkward = st.lists(st.sampled_from(PIECES)).map("".join)


@given(awkward)
def test_escaped_text_reads_as_itself(plain):
    expected = " ".join(plain.split())
    assert to_text(escape(plain), UNWRAPPED) == expected
    assert to_text(f"a\n\n{escape(plain)}\n\nb", UNWRAPPED).split() == ["a", *plain.split(), "b"]
    assert to_text(code(expected), UNWRAPPED) == expected


def test_a_short_formula_is_never_broken_and_a_long_one_fits():
    long = " + ".join(f"x_{i}" for i in range(9)) * 3
    text = to_text(rf"The boundary is the line $w \cdot x + b = 0$ and ${long}$", Screen(30), "a) ")
    assert "w · x + b = 0" in text
    assert max(map(len, text.split("\n"))) <= 30
    assert all(line.startswith("   ") for line in text.split("\n")[1:])


def test_colour_only_when_asked():
    assert to_text("**a**", Screen(colour=True)) == "\x1b[1ma\x1b[0m"
    assert to_text("**a**") == "a"


@pytest.mark.parametrize(
    ("plain", "ascii"),
    [
        ("‖w‖² ≠ ηy·x₁", "||w||^2 != eta y*x_1"),
        ("x²y + e⁻ᶻ", "x^2 y + e^(-z)"),
        ("2√3x", "2 sqrt(3)x"),
        ("élève ½ 中", "eleve (1/2) <U+4E2D>"),
    ],
)
def test_ascii(plain, ascii):
    assert to_ascii(plain) == ascii
    assert wrap(plain, Screen(unicode=False)) == ascii


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        (r"$\frc{1}{2}$", r"Did you mean \frac?"),
        (r"$\input{notes}$", r"\input is not allowed"),
        (r"$\text{\write18{x}}$", r"\write is not allowed"),
        (r"$\frac{1}{2$", "a } is missing"),
        (r"$\left( x$", r"a \right is missing"),
        (r"$x^$", "^ lacks an argument"),
        ("$x^2^3$", "Group them"),
        (r"$\begin{tikzpicture}\end{tikzpicture}$", "not allowed"),
        (r"$2\\pi$", "two backslashes"),
        ("the point $x is", "never closed"),
        (r"with \eta = 1", "outside mathematics"),
        ("$\frac{1}{2}$", r"backslash of \frac"),
        ("$2 \times 3$", r"backslash of \times"),
        ("$" + "{" * 5000 + "$", "nested"),
        ("$" + "(" * 5000 + "$", "nested"),
        ("$" + ("{" + "(" * 50) * 50 + "$", "nested"),
        ("$" + r"\sqrt" * 5000 + "$", "nested"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_faults_name_the_mend(markdown, words):
    (fault,) = faults(markdown)
    assert words in fault
    assert to_text(markdown)


def test_sound_text_has_no_faults():
    assert faults(r"Pay $5 or \$6 for $\{-1, +1\}$, `\n`, $[0, 1)$ and $$\R^D$$") == []


def test_math_spans():
    text = r"`$a$` $b$ costs \$3 $$c$$"
    assert [text[start:end] for start, end in math_spans(text)] == ["b", "c"]


def test_a_plain_prompt_imports_no_library():
    script = "import sys, derive.markup as m; m.to_text('Is $x^2$ big?'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "derive.markup" in modules
    assert not re.search("markdown_it|sympy|numpy|rich", modules)
