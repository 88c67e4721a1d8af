"""The values of trees that name no variable."""

from contextlib import suppress
from fractions import Fraction

from flint import arb, fmpq

from derive.checking import terms as t
from derive.checking.balls import BITS, Balls, precision
from derive.checking.cases import Case
from derive.checking.lowering import Lowering
from derive.checking.proving import exactly_at
from derive.checking.terms import Budget, Exhausted, Point, Term, Undefined, Unsure
from derive.checking.trials import truth_at, value_at
from derive.errors import InputError
from derive.notation import Node, Scope, call, number, to_plain
from derive.notation.errors import MAX_DIGITS, excerpt
from derive.notation.tree import (
    Add,
    Constant,
    Multiply,
    Power,
    has_calculus,
)

_BUDGET = 100_000
_MAX_BITS = 3 * MAX_DIGITS


class UndefinedError(InputError):
    """A formula has no real value."""

    def __init__(self, node: Node) -> None:
        super().__init__(f"{excerpt(to_plain(node))} has no real value.")


def resolved(node: Node, scope: Scope) -> Node:
    """An author's tree with its calculus done. SymPy is imported only if there is any."""
    if not has_calculus(node):
        return node
    from derive.notation.symbolic import resolve

    return resolve(node, scope)


def closed(node: Node, scope: Scope, statement: bool = False) -> Term:
    """The term for a number or a statement. Raises InputError if it names a variable."""
    lowering = Lowering(scope)
    node = resolved(node, scope)
    term = lowering.statement(node) if statement else lowering.values(node)[0]
    if lowering.variables:
        raise InputError(f"{next(iter(lowering.variables))} has no value here. Give it one.")
    return term


def truth(node: Node, scope: Scope) -> bool | None:
    """Whether a statement about numbers holds, or None where that cannot be established."""
    try:
        return truth_at(closed(node, scope, statement=True), {}, Budget(_BUDGET))
    except Exhausted:
        return None


def approximate(node: Node, scope: Scope) -> float:
    try:
        value = value_at(closed(node, scope), {}, Budget(_BUDGET), 4 * BITS)
    except Exhausted:
        return float("nan")
    if value is None:
        raise UndefinedError(node)
    with precision(BITS):
        ball = arb(value)
        return 0.0 if ball.is_finite() and ball.contains(0) else float(ball)


def canonical(term: Term, point: Point, budget: Budget) -> Term:
    """The value at a point, in as few generators as can be. Raises as the prover does."""

    def plainest(case: Case) -> Term:
        value = case.ring.lowest(case.value(term))
        return t.NOUGHT if value[0].is_zero() else case.ring.meaning(value)

    return exactly_at(point, budget, plainest)


def plain_value(node: Node, scope: Scope) -> Fraction | Node | None:
    """A number's value if it is a rational or needs only roots and pi. Raises UndefinedError."""
    try:
        term = _worked_out(closed(node, scope), Budget(_BUDGET // 5))
    except Undefined:
        raise UndefinedError(node) from None
    except (Unsure, Exhausted):
        return None
    if any(part.op not in ("num", "add", "mul", "pow", "pi") for part in t.subterms(term)):
        return None
    if term.op == "num" and term.value.height_bits() < _MAX_BITS:
        return _fraction(term.value)
    return as_node(term)


def _worked_out(term: Term, budget: Budget) -> Term:
    """Plain arithmetic is much the quicker, where it comes to a rational."""
    if term.op == "num":
        return term
    with suppress(Unsure), precision(BITS):
        value = Balls({}, budget).value(term)
        if type(value) is fmpq:
            return t.num(value)
    return canonical(term, {}, budget)


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def as_node(term: Term) -> Node | None:
    """A constant term as a tree, if the notation can spell it."""
    spelled = [as_node(arg) for arg in term.args]
    args = tuple(arg for arg in spelled if arg is not None)
    if len(args) < len(spelled):
        return None
    match term.op:
        case "num" if term.value.height_bits() < _MAX_BITS:
            return number(_fraction(term.value))
        case "add":
            return Add(args=args)
        case "mul":
            return Multiply(args=args)
        case "pow" if term.value == fmpq(1, 2):
            return call("sqrt", *args)
        case "pow" if term.value.height_bits() < _MAX_BITS:
            return Power(args=(*args, number(_fraction(term.value))))
        case "pi":
            return Constant("pi")
        case "exp" | "log" | "sin" | "cos" | "atan" | "floor" | "factorial":
            return call(term.op, *args)
    return None
