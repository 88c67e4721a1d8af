"""A run of the perceptron rule as a document."""

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import islice

from derive.english import counted
from derive.markup import Block, Chain, Document, Heading, Line, Paragraph, Table, escape, math
from derive.perceptron.training.dataset import Exact
from derive.perceptron.training.figures import figures
from derive.perceptron.training.rule import Training, Update, Vector, dot, square_root

# A longer trace keeps this many updates from its start and from its end.
FIRST, LAST = 25, 10
SHOWN = Context(prec=6)
W, X = r"\mathbf{w}", r"\mathbf{x}"
SCORE = rf"{W} \cdot {X} + b"


def _decimal(value: Exact) -> Decimal:
    return SHOWN.divide(*value.as_integer_ratio()).normalize()


def _is_short_fraction(value: Exact) -> bool:
    """Such as 2/3, which no decimal shows."""
    is_short = isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) < 10_000
    return is_short and _decimal(value) != value


def _number(value: Exact) -> str:
    if _is_short_fraction(value):
        return str(value)
    shown = _decimal(value)
    if -5 <= shown.adjusted() < 6 or (shown == value and 0 < shown.adjusted() < 9):
        return f"{shown:f}"
    return rf"{shown.scaleb(-shown.adjusted()):f} \times 10^{{{shown.adjusted()}}}"


def _sign(*values: Exact) -> str:
    exact = all(_decimal(value) == value or _is_short_fraction(value) for value in values)
    return "=" if exact else r"\approx"


def _vector(values: Vector) -> str:
    if len(values) > 4:
        return rf"({_number(values[0])}, \dots, {_number(values[-1])})"
    return f"({', '.join(map(_number, values))})"


def _first_few(names: Sequence[str]) -> str:
    return escape(", ".join(names[:5])) + " and more" * (len(names) > 5)


def _setting(run: Training) -> Iterator[Block]:
    data = run.data
    classes = [
        f"{escape(name)} is {math(f'{sign:+}')}"
        for sign, name in sorted(data.classes.items(), reverse=True)
        if name not in (str(sign), f"{sign:+}")
    ]
    names = f" ({_first_few(data.features)})" if all(data.features) else ""
    yield Paragraph(
        f"The table has {counted(len(data.labels), 'point')} with "
        f"{counted(len(data.features), 'feature')}{names}."
        + f" The label {' and '.join(classes)}." * bool(classes)
        + f" Passed over: {_first_few(data.passed_over)}." * bool(data.passed_over)
    )
    yield Paragraph(
        rf"Start at ${W} = \mathbf{{0}}$, $b = 0$ and sweep the rows in order. A row with "
        rf"$y({SCORE}) \le 0$ is a mistake, and brings the update ${W} \leftarrow {W} + \eta y "
        rf"{X}$, $b \leftarrow b + \eta y$, where $\eta {_sign(run.rate)} {_number(run.rate)}$."
    )


def _trace(run: Training, whole: bool) -> Table:
    with_point = len(run.data.features) <= 2
    header = ["Update", "Epoch", "Row", *[math(X)] * with_point]
    header += [math(latex) for latex in ("y", f"y({SCORE})", W, "b")]
    shown: list[Exact] = []

    def cells(update: Update) -> list[str]:
        *w, b = update.after
        point, margin = run.data.point(update.row - 1), run.margin_of(update.row, update.before)
        shown.extend([*point * with_point, margin, *w, b])
        formulas = [_vector(point)] * with_point
        formulas += [
            f"{run.data.labels[update.row - 1]:+}",
            _number(margin),
            _vector(w),
            _number(b),
        ]
        return [*map(str, (update.number, update.epoch, update.row)), *map(math, formulas)]

    caption = f"Each mistake, with ${W}$ and $b$ after its update."
    if whole or run.count <= FIRST + LAST + 5:
        rows = list(map(cells, run.updates()))
    else:
        rows = [*map(cells, islice(run.updates(), FIRST)), [math(r"\dots")] * len(header)]
        rows += map(cells, run.updates(run.count - LAST))
        caption += f" Updates {FIRST + 1} to {run.count - LAST} are left out."
    if _sign(*shown) != "=":
        caption += f" Numbers are shown to {SHOWN.prec} digits."
    return Table(header, rows, "r" * len(header), caption)


def _outcome(run: Training) -> str:
    effort = f"{counted(run.count, 'update')} in {counted(len(run.epochs), 'epoch')}"
    if run.converged:
        return f"**Converged** after {effort}: every row is on its own side."
    wrong = f"The last weights get {run.mistakes:,} of {len(run.data.labels):,} rows wrong."
    if run.ending == "cycle":
        return (
            f"**Not separated.** After {effort}, the weights are back where an earlier epoch "
            "began, so the rule would go round for ever. It always stops on separable data, so "
            f"no hyperplane separates these points. {wrong}"
        )
    return (
        f"**Not separated** within the limit, after {effort}. Either no hyperplane separates "
        f"these points, or the margin is small and more epochs are needed. {wrong}"
    )


def _term(size: Exact, name: str) -> str:
    if not name:
        return _number(size)
    if _is_short_fraction(size):
        return rf"\tfrac{{{size.numerator}}}{{{size.denominator}}} {name}"
    return name if size == 1 else rf"{_number(size)} \, {name}"


def _left_side(weights: Vector) -> str:
    """`x_1 - 2 x_2 + 3`"""
    names = [f"x_{{{index}}}" for index in range(1, len(weights))]
    pairs = zip(weights, [*names, ""], strict=True)
    terms = [f"{'-' if value < 0 else '+'} {_term(abs(value), x)}" for value, x in pairs if value]
    return " ".join(terms).removeprefix("+ ")


def _hyperplane(run: Training) -> Iterator[Block]:
    *w, b = run.weights
    lines = [Line("b", _sign(b), _number(b))]
    if len(w) <= 4:
        lines.insert(0, Line(W, _sign(*w), _vector(w)))
    else:
        rows = [
            [math(f"w_{{{index}}}"), escape(name), math(_number(value))]
            for index, (name, value) in enumerate(zip(run.data.features, w, strict=True), 1)
        ]
        caption = "" if _sign(*w) == "=" else f"Weights are shown to {SHOWN.prec} digits."
        yield Table(["Weight", "Feature", "Value"], rows, "llr", caption)
    if any(w):
        left, sign = (_left_side(run.weights), _sign(*w, b)) if len(w) <= 4 else (SCORE, "=")
        lines.append(Line(left, sign, "0", "The hyperplane."))
    yield Chain(lines)
    if not any(w):
        yield Paragraph(rf"With ${W} = \mathbf{{0}}$ there is no hyperplane, and so no margin.")


def _root(square: Exact) -> str:
    """`= 3`, `= √26 ≈ 5.09902` or `≈ 1.23457`"""
    exact = Fraction(square)
    root = _decimal(square_root(exact))
    if Fraction(root) ** 2 == exact:
        return f"= {_number(root)}"
    if _sign(exact) == "=":
        return rf"= \sqrt{{{_number(exact)}}} \approx {_number(root)}"
    return rf"\approx {_number(root)}"


def _guarantee(run: Training, bound: Fraction) -> Iterator[Block]:
    smallest, row = run.nearest
    w = run.weights[:-1]

    def root_line(left: str, square: Exact, reason: str) -> Line:
        sign, right = _root(square).split(" ", 1)
        return Line(left, sign, right, reason)

    def over_length(vector: Vector) -> Fraction:
        return Fraction(smallest) ** 2 / Fraction(dot(vector, vector))

    lines = [Line("m", _sign(smallest), _number(smallest), f"The least $y({SCORE})$: row {row}.")]
    if any(w):
        reason = "The margin: how far that point is from the hyperplane."
        lines.append(root_line(rf"m / \lVert {W} \rVert", over_length(w), reason))
    rounded = rf" \approx {_number(_decimal(bound))}" * _is_short_fraction(bound)
    lines += [
        root_line(r"\gamma", over_length(run.weights), rf"That is $m / \lVert ({W}, b) \rVert$."),
        root_line("R", run.radius_squared, rf"The largest $\lVert ({X}, 1) \rVert$."),
        Line(r"(R/\gamma)^2", _sign(bound), _number(bound) + rounded, "Novikoff's bound."),
    ]
    yield Heading("Margin and bound")
    yield Chain(lines)
    yield Paragraph(
        f"By Novikoff's theorem, no order of these rows takes more updates than that. This one "
        f"took {run.count:,}. A hyperplane with a larger $\\gamma$ would give a tighter bound."
    )


def training_document(run: Training, name: str = "", whole: bool = False) -> Document:
    """`whole` keeps every update of a long trace."""
    blocks = [*_setting(run), Heading("Updates"), _trace(run, whole)]
    blocks += [Heading("Result"), Paragraph(_outcome(run)), *_hyperplane(run), *figures(run)]
    if run.bound is not None:
        blocks += _guarantee(run, run.bound)
    return Document("The perceptron rule", blocks, escape(name))
