"""Trees to SymPy and back. No text reaches SymPy: every object is built from the tree."""

import re
from fractions import Fraction
from typing import Any

import sympy

from derive.notation.components import components
from derive.notation.errors import NotationError
from derive.notation.functions import FUNCTIONS
from derive.notation.printing import to_plain
from derive.notation.reading import meaning_of
from derive.notation.scope import REAL, Scope
from derive.notation.tree import (
    FALSE,
    INFINITY,
    TRUE,
    Add,
    At,
    Call,
    Constant,
    Derivative,
    Divide,
    Index,
    Limit,
    Listing,
    Logic,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Piecewise,
    Power,
    Relation,
    Series,
    call,
    map_args,
    number,
    quotient_of,
    rational,
    relation,
    substitute,
)

_CONSTANTS = {
    Constant("pi"): sympy.pi,
    Constant("e"): sympy.E,
    INFINITY: sympy.oo,
    TRUE: sympy.true,
    FALSE: sympy.false,
}
_SIGNS = {
    "=": sympy.Eq,
    "!=": sympy.Ne,
    "<": sympy.Lt,
    "<=": sympy.Le,
    ">": sympy.Gt,
    ">=": sympy.Ge,
}
_WORDS = {"and": sympy.And, "or": sympy.Or, "not": sympy.Not}
_NAMES = {row.sympy: row.name for row in FUNCTIONS.values() if row.sympy}
_MAX_BITS = 20_000


def to_sympy(node: Node, scope: Scope, dim: int | None = None) -> Any:
    """A SymPy expression or matrix, with derivatives and limits evaluated. `dim` is D.

    The component x_1 is the symbol `x[1]`. `sign` and `sigmoid` are written out.
    """
    spelled = components(node, scope, dim)
    try:
        return _convert(spelled, scope)
    except (ValueError, TypeError) as error:
        # SymPy refuses to order complex numbers, and says so only in words.
        if not re.search("not comparable|comparison", str(error)):
            raise
        raise NotationError("Part of this has no real value.", node.span) from None


def _symbol(name: str, scope: Scope) -> Any:
    domain = scope.domain(name) or REAL
    facts = {"integer" if domain.integer else "real": True}
    if domain.nonzero:
        facts["nonzero"] = True
    if domain.within and domain.within.brackets != "{}":
        low = rational(domain.within.args[0])
        if low is not None and low >= 0:
            facts["positive" if low or domain.within.brackets[0] == "(" else "nonnegative"] = True
    return sympy.Symbol(name, **facts)


def _power(base: Any, exponent: Any, node: Node) -> Any:
    if exponent.is_Rational:
        coefficient = base.as_coeff_Mul()[0]
        bits = max(abs(coefficient.p), coefficient.q).bit_length() if coefficient.is_Rational else 1
        if abs(exponent) * max(bits - 1, int(base.is_number)) > _MAX_BITS:
            raise NotationError("This power is too large to work with.", node.span)
        if exponent.q % 2 and exponent.q > 1 and base.is_negative:
            return (-1) ** exponent.p * (-base) ** exponent
    return base**exponent


def _convert(node: Node, scope: Scope) -> Any:
    match node:
        case Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Name(name):
            return _symbol(name, scope)
        case Constant():
            return _CONSTANTS[node]
        case Index(args=[Name(name), *indices]):
            return sympy.Symbol(f"{name}[{','.join(map(to_plain, indices))}]", real=True)
        case Call():
            return _function(node, scope)
        case Relation(("in",)):
            raise NotationError("Write this as inequalities.", node.span)
    args = [_convert(child, scope) for child in node.args]
    match node:
        case Add():
            return sympy.Add(*args)
        case Negate():
            return -args[0]
        case Multiply():
            return sympy.Mul(*args)
        case Divide():
            return args[0] / args[1]
        case Power():
            return _power(args[0], args[1], node)
        case Listing("{}"):
            return sympy.FiniteSet(*args)
        case Listing():
            return sympy.ImmutableMatrix([list(x) if x.is_Matrix else [x] for x in args])
        case Relation(signs):
            links = zip(args, signs, args[1:], strict=False)
            return sympy.And(*(_SIGNS[sign](left, right) for left, sign, right in links))
        case Logic(word):
            return _WORDS[word](*args)
        case Piecewise():
            return sympy.Piecewise(*zip(args[::2], args[1::2], strict=True))
        case Series(index, operation):
            total = sympy.Sum if operation == "sum" else sympy.Product
            return total(args[0], (_symbol(index, scope), *args[1:]))
        case Derivative(order):
            return sympy.diff(args[0], args[1], order)
        case Limit(variable, side):
            return _limit(args[0], _symbol(variable, scope), args[1], side, node)
        case At(variable):
            return args[0].subs(_symbol(variable, scope), args[1])
    raise TypeError(node)


def _limit(body: Any, variable: Any, point: Any, side: str, node: Node) -> Any:
    """SymPy's own limit takes the piece that holds at the point, not the one beside it."""

    def from_side(direction: str) -> Any:
        def eventually(condition: Any) -> Any:
            gap = sympy.sign(condition.lhs - condition.rhs)
            return condition.func(sympy.limit(gap, variable, point, direction), 0)

        settled = body.replace(lambda part: part.is_Relational and part.has(variable), eventually)
        return sympy.limit(settled, variable, point, direction)

    try:
        limits = {from_side(direction) for direction in side or "+-"}
    except (ValueError, TypeError, NotImplementedError):
        raise NotationError("No limit was found here.", node.span) from None
    if len(limits) > 1:
        raise NotationError("The limits from the two sides differ. Name a side.", node.span)
    return limits.pop()


def _function(node: Call, scope: Scope) -> Any:
    row = FUNCTIONS[node.function]
    if not row.sympy and row.meaning:
        values = dict(zip("uv", node.args, strict=False))
        return _convert(substitute(meaning_of(row.name), values), scope)
    args = [_convert(child, scope) for child in node.args]
    if row.name == "sign":
        positive = args[0] >= 0 if scope.sign_at_zero > 0 else args[0] > 0
        return sympy.Piecewise((1, positive), (-1, True))
    if row.name in ("factorial", "binomial") and any(x.is_number and abs(x) > 2000 for x in args):
        raise NotationError("This is too large to work with.", node.span)
    if not row.sympy:
        raise NotationError(f"{row.name} cannot be worked out here.", node.span)
    return getattr(sympy, row.sympy)(*args)


def _is_reciprocal(expression: Any) -> bool:
    return bool(expression.is_Pow and expression.exp.is_Rational and expression.exp < 0)


def _fraction(expression: Any) -> Node:
    coefficient, rest = expression.as_coeff_Mul(rational=True)
    above = [] if abs(coefficient.p) == 1 else [number(abs(coefficient.p))]
    below = [] if coefficient.q == 1 else [number(coefficient.q)]
    for factor in rest.as_ordered_factors():
        if _is_reciprocal(factor):
            below.append(from_sympy(factor.base**-factor.exp))
        else:
            above.append(from_sympy(factor))
    whole = quotient_of(above, below)
    return Negate(args=(whole,)) if coefficient < 0 else whole


def from_sympy(expression: Any) -> Node:
    """The tree of a SymPy expression, in SymPy's printing order."""
    if isinstance(expression, sympy.MatrixBase):
        rows = [tuple(map(from_sympy, row)) for row in expression.tolist()]
        if expression.cols == 1:
            return Listing("()", args=tuple(row[0] for row in rows))
        return Listing("[]", args=tuple(Listing("[]", args=row) for row in rows))
    for constant, value in _CONSTANTS.items():
        if expression is value:
            return constant
    if expression is sympy.S.NegativeInfinity:
        return Negate(args=(INFINITY,))
    if expression.is_Rational:
        return number(Fraction(expression.p, expression.q))
    if expression.is_Symbol:
        name, _, indices = expression.name.rstrip("]").partition("[")
        places = [number(int(i)) if i.isdigit() else Name(i) for i in indices.split(",") if i]
        return Index(args=(Name(name), *places)) if places else Name(name)
    if expression.is_Add:
        terms = list(map(from_sympy, expression.as_ordered_terms()))
        if len(terms) == 2 and isinstance(terms[0], Negate) and not isinstance(terms[1], Negate):
            terms.reverse()  # 1 - x reads better than -x + 1.
        return Add(args=tuple(terms))
    if expression.is_Mul or _is_reciprocal(expression):
        return _fraction(expression)
    return _applied(expression)


def _applied(expression: Any) -> Node:
    if isinstance(expression, sympy.Piecewise):
        return Piecewise(args=tuple(from_sympy(part) for pair in expression.args for part in pair))
    if isinstance(expression, sympy.Sum | sympy.Product) and len(expression.limits) == 1:
        index, *limits = expression.limits[0]
        operation = "sum" if isinstance(expression, sympy.Sum) else "product"
        return Series(
            index.name, operation, args=tuple(map(from_sympy, [expression.function, *limits]))
        )
    args = tuple(map(from_sympy, expression.args))
    kind = type(expression)
    if expression.is_Pow:
        return call("sqrt", args[0]) if expression.exp is sympy.S.Half else Power(args=args)
    if kind in (sympy.sign, sympy.Heaviside):
        # These arise as slopes of abs and max, which have none at the kink.
        below = number(-1 if kind is sympy.sign else 0)
        sides = [relation(args[0], sign, number(0)) for sign in "><"]
        return Piecewise(args=(number(1), sides[0], below, sides[1]))
    if kind is sympy.gamma:
        return call("factorial", from_sympy(expression.args[0] - 1))
    if kind is sympy.polygamma and expression.args[0] == 0:
        return call("digamma", args[1])
    if kind is sympy.FiniteSet:
        return Listing("{}", args=args)
    for sign, known in _SIGNS.items():
        if kind is known:
            return Relation((sign,), args=args)
    for word, known in _WORDS.items():
        if kind is known:
            return Logic(word, args=args)
    if kind.__name__ in _NAMES and len(args) <= FUNCTIONS[_NAMES[kind.__name__]].arity[1]:
        return call(_NAMES[kind.__name__], *args)
    raise NotationError(f"The result, {str(expression)[:60]}, has no real value in this notation.")


def resolve(node: Node, scope: Scope) -> Node:
    """The tree with its derivatives, limits and substitutions evaluated by SymPy."""
    node = map_args(node, lambda child: resolve(child, scope))
    if isinstance(node, At):
        return substitute(node.args[0], {node.variable: node.args[1]})
    return from_sympy(to_sympy(node, scope)) if isinstance(node, Derivative | Limit) else node
