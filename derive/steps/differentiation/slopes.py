"""The table of derivatives. Adding a function is adding a row."""

from typing import NamedTuple

# Each function's derivative at u, and where it has one.
SLOPES = {
    "exp": ("exp(u)", ""),
    "log": ("1/u", "u > 0"),
    "sqrt": ("1/(2*sqrt(u))", "u > 0"),
    "abs": ("sign(u)", "u != 0"),
    "relu": ("piecewise((1, u > 0), (0, u < 0))", "u != 0"),
    "sign": ("0", "u != 0"),
    "dirac": ("0", "u != 0"),
    "floor": ("0", "u != floor(u)"),
    "ceil": ("0", "u != floor(u)"),
    "factorial": ("u!*digamma(u + 1)", "u > -1"),
    "sigmoid": ("sigmoid(u)*(1 - sigmoid(u))", ""),
    "logit": ("1/(u*(1 - u))", "0 < u < 1"),
    "softplus": ("sigmoid(u)", ""),
    "sin": ("cos(u)", ""),
    "cos": ("-sin(u)", ""),
    "tan": ("sec(u)^2", "cos(u) != 0"),
    "sec": ("sec(u)*tan(u)", "cos(u) != 0"),
    "csc": ("-csc(u)*cot(u)", "sin(u) != 0"),
    "cot": ("-csc(u)^2", "sin(u) != 0"),
    "asin": ("1/sqrt(1 - u^2)", "-1 < u < 1"),
    "acos": ("-1/sqrt(1 - u^2)", "-1 < u < 1"),
    "atan": ("1/(1 + u^2)", ""),
    "asec": ("1/(abs(u)*sqrt(u^2 - 1))", "abs(u) > 1"),
    "acsc": ("-1/(abs(u)*sqrt(u^2 - 1))", "abs(u) > 1"),
    "acot": ("-1/(1 + u^2)", "u != 0"),
    "sinh": ("cosh(u)", ""),
    "cosh": ("sinh(u)", ""),
    "tanh": ("1 - tanh(u)^2", ""),
    "sech": ("-sech(u)*tanh(u)", ""),
    "csch": ("-csch(u)*coth(u)", "u != 0"),
    "coth": ("-csch(u)^2", "u != 0"),
    "asinh": ("1/sqrt(u^2 + 1)", ""),
    "acosh": ("1/sqrt(u^2 - 1)", "u > 1"),
    "atanh": ("1/(1 - u^2)", "-1 < u < 1"),
    "asech": ("-1/(u*sqrt(1 - u^2))", "0 < u < 1"),
    "acsch": ("-1/(abs(u)*sqrt(1 + u^2))", "u != 0"),
    "acoth": ("1/(1 - u^2)", "abs(u) > 1"),
}


class Break(NamedTuple):
    """What happens where a condition fails: `surely` if u is linear, and otherwise `perhaps`."""

    surely: str
    perhaps: str


KINK, JUMP = Break("has a kink", "can have a kink"), Break("jumps", "can jump")
BREAKS = {
    **dict.fromkeys(("abs", "relu"), KINK),
    **dict.fromkeys(("sign", "floor", "ceil", "acot"), JUMP),
    "dirac": Break("has no value", "has no value"),
}
