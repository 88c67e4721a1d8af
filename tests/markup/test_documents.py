import random
import re
import shutil
import subprocess
from math import exp, nan
from xml.etree import ElementTree

import pytest

from derive.errors import InputError
from derive.markup import (
    AnswerSpace,
    Bars,
    Boundary,
    Chain,
    Curve,
    Document,
    Figure,
    Heading,
    Items,
    Label,
    Line,
    PageBreak,
    Paragraph,
    Points,
    Region,
    Screen,
    Segment,
    Table,
    Together,
    code,
    escape,
    faults,
    render,
    to_pdf,
    to_text,
)
from derive.markup.pdf import compiled
from derive.markup.symbols import CHARACTERS, COMMANDS

needs_tex = pytest.mark.skipif(
    not all(map(shutil.which, ("pdflatex", "pdftotext"))), reason="needs TeX"
)

LONG = " + ".join(rf"w_{{{i}}} x_{{{i}}}" for i in range(1, 25))
TYPED = r"Élève Dvořák σ² ≤ ‖w‖ 100% a_b ~ ^ # & {x} <b> \input{x} ^^5c $ 中 ½ °"
FORMS = [
    *("%s + %s", "%s - %s", "%s %s", r"\frac{%s}{%s}", r"\left(%s\right)^{%s}", "(%s, %s)"),
    *(r"\sqrt{%s} \cdot %s", r"e^{%s} \sin(%s)", r"\lVert %s \rVert_{%s}", r"\sum_{i=1}^D %s %s"),
    r"\begin{cases} %s & \text{if } %s \end{cases}",
]
FIGURES = [
    Figure([Curve([(z, 1 / (1 + exp(-z)) if z else nan) for z in range(-6, 7)], "$σ$")], "Soft."),
    Figure(
        [
            Boundary((1, 1), -3, "right", shade=True),
            Boundary((0, 0), 1, "none", dashed=True),
            Points([(3, 3), (4, 3), (1e200, 0)], "plus", shape="plus"),
            Segment((1, 1), (1e9, 1e9), arrow=True),
            Region([(0, 0), (9, 0), (0, 9)], "region"),
            Label((3, 3), "$p$", "above right"),
        ],
        x_range=(0, 5),
        y_range=(0, 5),
        equal=True,
    ),
    Figure([]),
    Figure([Points([(1e12, 1e-12)])]),
    Bars(["a", escape(TYPED) * 3, "c"], [0.5, -0.25, nan], "Bars.", "r"),
    Bars([], []),
]


def formula(draw, depth):
    if not depth or draw.random() < 0.1:
        return draw.choice(["x", "12345", r"\mathbf{w}", r"\sigma(z)", "W_{m}", r"\hat{y}"])
    return draw.choice(FORMS) % (formula(draw, depth - 1), formula(draw, depth - 1))


def everything():
    draw = random.Random(1)
    symbols = " ".join(f"$a \\{name} b$" for name in COMMANDS) + escape(" ".join(CHARACTERS))
    return Document(
        "The sigmoid $\\sigma$ " + escape(TYPED),
        [
            PageBreak("Paper 1 & 2"),
            Heading("Text"),
            Paragraph(f"{escape(TYPED)} {code(TYPED)} {'x' * 300} ${LONG}$ $${LONG}$$ {symbols}"),
            Paragraph("- a\n  1. b\n\n```\n\\end{verbatim}  x\n\ny\n```\n\n$$a &= b \\\\ &= [c]$$"),
            Chain(
                [
                    Line("a", "=", rf"\frac{{{LONG}}}{{\sqrt{{{LONG}}}}}", "Why " * 20, "proved"),
                    Line(LONG, r"\le", "b", f"As ${LONG}$.", lead=r"\iff"),
                    Line("", "", "9" * 200),
                ]
            ),
            *(
                Chain([Line(formula(draw, 2), "=", formula(draw, depth), "A reason.")])
                for depth in [3, 4, 5] * 8
            ),
            Table(["n", "note"], [[str(n), "long words " * n] for n in range(16)], "rl", "Notes"),
            Table([f"column {n}" for n in range(24)], [["-1234.5"] * 24]),
            Together([Items(["[a]", r"$\frac12$"], "box"), AnswerSpace(2, "Answer")]),
            *FIGURES,
        ],
    )


def right_edge(pdf):
    boxes = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True).stdout
    return max(map(float, re.findall(rb'xMax="([\d.]+)"', boxes)))


@needs_tex
def test_a_document_compiles_within_its_margins():
    pdf, log = compiled(render(everything(), "latex"))
    assert "Overfull" not in log
    assert "mktexpk" not in log
    assert right_edge(pdf) < (210 - 25 + 1) / 25.4 * 72


@needs_tex
def test_a_fragment_compiles_with_the_packages_that_it_names():
    fragment = render(everything(), "latex", fragment=True)
    packages = re.match("% Needs (.*)", fragment)[1]
    body = f"\\begin{{document}}\\sloppy\n{fragment}\\end{{document}}"
    assert "Overfull" not in compiled(rf"\documentclass{{article}}{packages}{body}").log


@pytest.mark.parametrize(
    "text",
    [
        r"\input{secret}",
        r"$\input{secret}$",
        r"$\text{\input{secret}}$",
        r"$\operatorname{\input{secret}}$",
        r"$\begin{array}{@{\input{secret}}l}a\end{array}$",
        "$^^5cinput{secret}$ ^^5cinput",
        r"`\input{secret}`",
    ],
)
def test_text_never_becomes_a_tex_command(text):
    assert r"\input" not in to_tex(text)
    assert "^^" not in to_tex(text)


@needs_tex
def test_any_formula_without_faults_compiles():
    draw = random.Random(2)
    tokens = [*"x2^_{}'()[]|&+=,é", "\\\\", r"\text{a}", r"\begin{cases}", r"\end{cases}"]
    tokens += [r"\frac", r"\sqrt", r"\left(", r"\right)", r"\hat", r"\big|", r"\mathbf", r"\sum"]
    tokens += [r"\,", r"\not", r"\over", r"\middle|", r"\sin", r"\overset", r"\mathbb"]
    texts = ("$" + " ".join(draw.choices(tokens, k=draw.randint(1, 6))) + "$" for _ in range(4000))
    sound = [text for text in texts if not faults(text)]
    assert len(sound) > 300
    assert to_pdf(Document("", [Paragraph(text) for text in sound])).startswith(b"%PDF")
    for text in sound:
        ElementTree.fromstring(to_html(text))
        assert to_text(text, Screen(unicode=False)).isascii()


def test_html_is_self_contained_and_keeps_text_as_text():
    page = render(everything(), "html")
    assert "<mfrac>" in page
    assert "<b>" not in page
    assert not re.search("<script|<link|src=|href=", page)
    for element in re.findall("<math.*?</math>|<svg.*?</svg>", page, re.DOTALL):
        ElementTree.fromstring(element)
    assert "<script" not in to_html(r"<script>1</script> $\text{<script>}$ `<script>`")


@pytest.mark.parametrize("width", [40, 60, 120])
def test_terminal_text_fits(width):
    text = render(everything(), "text", screen=Screen(width, unicode=False))
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= width


def test_a_chain_is_aligned_with_its_reasons():
    chain = Chain([Line("f(x)", "=", "x + x", "Given."), Line("", "=", "2x", "Add.", "proved")])
    assert render(Document("", [chain]), "text") == (
        "  f(x) = x + x   Given.\n       = 2x      Add. [proved]\n"
    )


def test_markdown_keeps_bars_and_typed_text_out_of_its_syntax():
    table = Table(["a"], [[r"$|x| + \|w\|$"], [escape("|*b*| <i>")]])
    assert render(Document("T", [table]), "markdown").splitlines()[-2:] == [
        r"| $\vert{}x\vert{} + \Vert{}w\Vert{}$ |",
        r"| \|\*b\*\| \<i> |",
    ]


def test_a_terminal_plot_puts_things_in_their_places():
    marks = [Boundary((0, 1), -1, "edge"), Points([(0, 2)], "in", shape="plus")]
    figure = Figure(marks, x_range=(0, 2), y_range=(0, 2))
    rows = render(Document("", [figure]), "text").splitlines()
    assert rows[0].lstrip().startswith("2 ┤+")
    assert any(row.lstrip().startswith("1 ┤•••••") for row in rows)
    assert rows[-1] == "  ••• edge   + in"


def test_a_pdf_without_tex_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"needs TeX.*\.html"):
        to_pdf(Document("A", []))


def to_tex(text):
    return render(Document("", [Paragraph(text)]), "latex", fragment=True)


def to_html(text):
    return render(Document("", [Paragraph(text)]), "html", fragment=True).partition("</style>")[2]


def test_latex_is_spaced_as_a_person_would_type_it():
    formula = r"\sigma(-z) = \max(0, e^{-z}) - 1"
    assert f"${formula}$" in to_tex(f"${formula}$")
