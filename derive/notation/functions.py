"""The table of functions. Adding a function is adding a row."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Function:
    """`meaning` defines the function of `u` (and `v`) in our own notation, domain and breakpoints
    included. Rows with none are the primitives, which the checker knows itself."""

    name: str
    meaning: str = ""
    spellings: str = ""
    latex: str = ""
    sympy: str = ""
    inverse: str = ""
    arity: tuple[int, int] = (1, 1)
    # Whether it acts on each component of a vector, as a layer's activation does.
    elementwise: bool = False
    jumps: bool = False


def _pair(name: str, meaning: str, undone: str, elementwise: bool = False) -> list[Function]:
    """A trigonometric or hyperbolic function, and its inverse."""
    aliases = [name.replace("csc", "cosec")] if name.startswith("csc") else []
    prefixes = ["a", "arc", "ar"] if name.endswith("h") else ["a", "arc"]
    inverses = " ".join(prefix + stem for prefix in prefixes for stem in [name, *aliases])
    latex = "" if name in ("sech", "csch") else f"\\{name}"
    known = name in ("sin", "cos", "tan")
    inverse_latex = f"\\arc{name}" if known else f"\\operatorname{{{prefixes[-1]}{name}}}"
    return [
        Function(
            name, meaning, " ".join(aliases), latex, name, f"a{name}", elementwise=elementwise
        ),
        Function(f"a{name}", undone, inverses, inverse_latex, f"a{name}", jumps=name == "cot"),
    ]


_MANY = (2, 100)
_ROWS = [
    Function("exp", latex=r"\exp", sympy="exp", elementwise=True),
    Function("log", spellings="ln", latex=r"\ln", sympy="log", arity=(1, 2)),
    Function("sqrt", "u^(1/2)", sympy="sqrt"),
    Function("root", "u^(1/v)", "nthroot real_root", arity=(2, 2)),
    Function("abs", "u if u >= 0 else -u", "fabs absolute", sympy="Abs"),
    Function("sign", "", "sgn signum", r"\operatorname{sign}", elementwise=True, jumps=True),
    Function("max", "u if u >= v else v", "maximum", r"\max", "Max", arity=_MANY),
    Function("min", "u if u <= v else v", "minimum", r"\min", "Min", arity=_MANY),
    Function("floor", sympy="floor", jumps=True),
    Function("ceil", "-floor(-u)", "ceiling", sympy="ceiling", jumps=True),
    Function("mod", "u - v*floor(u/v)", sympy="Mod", arity=(2, 2), jumps=True),
    Function(
        "round", "(1 if u >= 0 else -1)*floor(abs(u)*10^v + 1/2)/10^v", arity=(1, 2), jumps=True
    ),
    Function("gcd", latex=r"\gcd", arity=(2, 2), jumps=True),
    Function("factorial", sympy="factorial"),
    Function("digamma", sympy="digamma"),
    Function("binomial", spellings="binom comb choose ncr", sympy="binomial", arity=(2, 2)),
    Function("dirac", "0 if u != 0", "diracdelta", r"\delta", "DiracDelta", jumps=True),
    Function(
        "sigmoid",
        "1/(1 + exp(-u))",
        "sigma logistic expit sigm",
        r"\sigma",
        inverse="logit",
        elementwise=True,
    ),
    Function("logit", "log(u/(1 - u))"),
    Function("softplus", "log(1 + exp(u))", elementwise=True),
    Function("relu", "max(0, u)", latex=r"\operatorname{ReLU}", elementwise=True),
    *_pair("sin", "", "piecewise((atan(u/sqrt(1 - u^2)), u^2 < 1), (u*pi/2, u^2 = 1))"),
    *_pair("cos", "", "pi/2 - asin(u)"),
    *_pair("tan", "sin(u)/cos(u)", ""),
    *_pair("sec", "1/cos(u)", "acos(1/u)"),
    *_pair("csc", "1/sin(u)", "asin(1/u)"),
    *_pair("cot", "cos(u)/sin(u)", "atan(1/u) if u != 0 else pi/2"),
    *_pair("sinh", "(exp(u) - exp(-u))/2", "log(u + sqrt(u^2 + 1))"),
    *_pair("cosh", "(exp(u) + exp(-u))/2", "log(u + sqrt(u^2 - 1))"),
    *_pair("tanh", "1 - 2/(exp(2*u) + 1)", "log((1 + u)/(1 - u))/2", elementwise=True),
    *_pair("sech", "1/cosh(u)", "acosh(1/u)"),
    *_pair("csch", "1/sinh(u)", "asinh(1/u)"),
    *_pair("coth", "1/tanh(u)", "atanh(1/u)"),
    Function("dot", spellings="inner vdot", arity=(2, 2)),
    Function("cross", arity=(2, 2)),
    Function("norm"),
    Function("transpose"),
    Function("det", latex=r"\det"),
    Function("trace", latex=r"\operatorname{tr}"),
    Function("inverse", spellings="inv"),
    Function("union", arity=_MANY),
]
FUNCTIONS = {row.name: row for row in _ROWS}
SPELLINGS = {word: row for row in _ROWS for word in [row.name, *row.spellings.split()]}

# Library spellings that are only shorthand: their parameters, and what they stand for.
SHORTHAND = {
    "array": ("u", "u"),
    "arctg": ("u", "atan(u)"),
    "cbrt": ("u", "root(u, 3)"),
    "clip": ("u p q", "min(max(u, p), q)"),
    "ctg": ("u", "cot(u)"),
    "expm1": ("u", "exp(u) - 1"),
    "hypot": ("u v", "sqrt(u^2 + v^2)"),
    "lg": ("u", "log(u, 10)"),
    "log10": ("u", "log(u, 10)"),
    "log1p": ("u", "log(1 + u)"),
    "log2": ("u", "log(u, 2)"),
    "matmul": ("u v", "u*v"),
    "matrix": ("u", "u"),
    "outer": ("u v", "u*v^T"),
    "pow": ("u v", "u^v"),
    "power": ("u v", "u^v"),
    "rational": ("u v", "u/v"),
    "square": ("u", "u^2"),
    "tg": ("u", "tan(u)"),
    "tr": ("u", "trace(u)"),
    "where": ("p u v", "u if p else v"),
}
