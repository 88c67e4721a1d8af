import pytest

from derive.notation import NotationError, Scope, drop_label, parse, to_latex, to_plain, to_unicode
from derive.notation.symbolic import resolve

SCOPE = Scope.of(
    {"w": "vector", "v": "vector", "u": "vector(3)", "A": "matrix(3, 3)"}
    | dict.fromkeys(["a", "b", "c", "x", "y", "z", "eta", "y_hat"], "real")
)


@pytest.mark.parametrize(
    ("plain", "spellings"),
    [
        (
            "dot(w, v)",
            ["w.v", "w·v", "w*v", "<w,v>", "w @ v", "w.dot(v)", r"\vec w \cdot \mathbf{v}"],
        ),
        ("w^T*v", ["w^Tv", "w'v", "wᵀv", "w.T @ v", r"w^{\top}v"]),
        ("u1", ["u_1", "u_{1}", "u₁", "u[1]", r"\mathbf{u}_1"]),
        ("A[1, 2]", ["A12", "A_{12}", "A_{1,2}", "A[1][2]"]),
        ("sum(w[i]*v[i], i, 1, D)", ["Σ w_i v_i", r"{\sum }_{i=1}^D{w}_i{v}_i", "np.sum(w*v)"]),
        ("x^2*y", ["x^2y", "x²y", "x**2*y", "x^{2} y"]),
        ("(1/2)*x", ["1/2 x", "½x", r"\frac12x"]),
        ("(a/b)*(c/x)", ["a/b * c/x"]),
        ("eta*y*x", ["ηyx", "etayx", r"\eta yx", "𝜂𝑦𝑥"]),
        ("y_hat", ["ŷ", r"\hat{y}", r"\hat y", "y\u0302"]),
        ("sin(x)^2*cos(2*x)", ["sin^2x cos2x", r"\sin^{2}(x)\cos 2x", "SIN(x)²cos(2x)"]),
        ("asin(x)", ["sin^-1 x", "sin⁻¹(x)", r"\arcsin x"]),
        ("log(x, 2)", ["log2(x)", "log_2 x", r"\log_{2}(x)"]),
        ("abs(a)*b*abs(c)", ["|a|b|c|"]),
        ("abs(x - 2*abs(y))", ["|x - 2|y||", r"\left|x-2\left|y\right|\right|"]),
        ("abs(b)*norm(w)", ["|b|||w||", "|b|‖w‖", r"|b|\lVert w\rVert_2"]),
        ("x = 2 or x = -2", ["x = ±2", "x = 2, -2", "x = 2, x = -2"]),
        ("x = 1 and y = 2", ["x = 1, y = 2", "x == 1 && y == 2"]),
        ("1 if z > 0 else -1", ["1 if z>0, -1 otherwise", "np.where(z > 0, 1, -1)"]),
        ("[[1, 2], [3, 4]]", ["[1, 2; 3, 4]", "np.array([[1, 2], [3, 4]])"]),
        ("a if norm(w) < dot(w, v) else b if norm(w) > a", ["a if ‖w‖ < <w, v> else b if ‖w‖ > a"]),
        ("sin(30*pi/180)", ["sin(30°)"]),
    ],
)
def test_spellings_are_read_alike(plain, spellings):
    assert {to_plain(parse(text, SCOPE)) for text in [plain, *spellings]} == {plain}


@pytest.mark.parametrize(
    ("text", "spot", "words"),
    [
        ("a/bc", "/bc", "a/(b*c) or as (a/b)*c"),
        ("1/2x", "/2x", "1/(2*x) or as (1/2)*x"),
        ("e^2z", "2z", "e^(2z) or as (e^2)*z"),
        ("x^1/2", "1/2", "x^(1/2) or as (x^1)/2"),
        ("sin x/2", "sin x/2", "sin(x/2) or as sin(x)/2"),
        ("1 1/2", "1 1/2", "1 + 1/2 or as 1*1/2"),
        ("√2x", "√2x", "sqrt(2*x) or as sqrt(2)*x"),
        ("y + x2", "x2", "x^2 or as x*2"),
        ("2(x + 1", "(", "Add )"),
        ("x + sigmod(z)", "sigmod", "Did you mean sigmoid?"),
        ("X + 1", "X", "Did you mean x?"),
        ("w + b", "b", "cannot be added"),
        ("u4", "u4", "no component 4"),
        ("x => 1", "=>", "type >="),
        ("x > 1, x < 3", "x > 1, x < 3", "Type the word"),
        ("12..0", "..", "one decimal point"),
        ("diff(x^2, x)", "diff", "Work this out"),
    ],
)
def test_an_error_points_at_the_spot_and_says_what_to_type(text, spot, words):
    with pytest.raises(NotationError) as caught:
        parse(text, SCOPE)
    assert text[slice(*caught.value.span)] == spot
    assert words in caught.value.message


@pytest.mark.parametrize(
    ("text", "latex", "unicode"),
    [
        ("y - (x + 2)", r"y - \left(x + 2\right)", "y − (x + 2)"),
        ("4*(1/3)", r"4 \cdot \frac{1}{3}", "4(1/3)"),
        ("7 + (-1)*(-2)", r"7 + \left(-1\right) \cdot \left(-2\right)", "7 + (−1)·(−2)"),
        ("7 - -2", r"7 - \left(-2\right)", "7 − (−2)"),
        ("(-2)^2", r"\left(-2\right)^{2}", "(−2)²"),
        (
            "w.v/norm(w)",
            r"\frac{\mathbf{w} \cdot \mathbf{v}}{\lVert \mathbf{w} \rVert}",
            "(w·v)/‖w‖",
        ),
        ("eta*u1*sigmoid(z)", r"\eta u_{1} \sigma(z)", "η u₁ σ(z)"),
    ],
)
def test_printing_keeps_order_and_brackets(text, latex, unicode):
    node = parse(text, SCOPE)
    assert (to_latex(node, SCOPE), to_unicode(node)) == (latex, unicode)


@pytest.mark.parametrize(
    "label",
    [
        "d =",
        "ŷ =",
        "σ'(z) =",
        "dL/dw =",
        "∇L =",
        "w_new =",
        r"\frac{\partial L}{\partial w} =",
        "≈",
    ],
)
def test_a_label_is_dropped(label):
    assert drop_label(f"{label} x + 1").strip() == "x + 1"


@pytest.mark.parametrize("text", ["x + 5 = x + 1", "2x = 1", r"\frac{x}{2} = 1", "x == 1"])
def test_what_is_no_label_stays(text):
    assert drop_label(text) == text


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("diff(x^3, x, 2)", "6*x"),
        (r"\frac{d}{dx} x^2", "2*x"),
        ("subs(diff(x^2, x), x, y)", "2*y"),
        (r"\lim_{x \to 0^{+}} sign(x)", "1"),
        ("limit(relu(x)/x, x, 0, -)", "0"),
        ("limit(sign(x - 5), x, oo)", "1"),
    ],
)
def test_an_author_may_write_calculus(text, result):
    assert to_plain(resolve(parse(text, SCOPE.for_author), SCOPE)) == result


@pytest.mark.parametrize("text", ["diff(max(x, asin(2)), x)", "diff(abs(x)*relu(log(-1)), x)"])
def test_calculus_on_what_is_not_real_is_refused(text):
    with pytest.raises(NotationError, match="no real value"):
        resolve(parse(text, SCOPE.for_author), SCOPE)
