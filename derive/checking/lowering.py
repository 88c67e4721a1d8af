"""Trees to terms: functions become their meanings, and vectors their components."""

from collections.abc import Callable
from dataclasses import replace
from math import factorial

from flint import fmpq

from derive.checking import terms as t
from derive.checking.terms import Term
from derive.notation import FUNCTIONS, Domain, NotationError, Scope, components, to_plain
from derive.notation.errors import MAX_NODES
from derive.notation.reading import meaning_of
from derive.notation.scope import REAL
from derive.notation.shapes import infinite_sign, is_infinite
from derive.notation.tree import (
    TRUE,
    Add,
    Call,
    Constant,
    Divide,
    Index,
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
    entries,
    holds_any,
    joined,
    membership,
    relation,
)

SIGNS = {
    "=": t.ZERO,
    "!=": t.NONZERO,
    "<": t.NEGATIVE,
    "<=": t.NONPOSITIVE,
    ">": t.POSITIVE,
    ">=": t.NONNEGATIVE,
}
_ARITHMETIC: dict[type, Callable[..., Term]] = {
    Add: t.add,
    Negate: t.neg,
    Multiply: t.mul,
    Divide: t.div,
}
_CONSTANTS = {"pi": t.PI, "e": t.apply("exp", t.ONE)}
_MAX_FALLING_FACTORS = 50
# A key's terms and variables, and whether it jumps, for each way in which it has been lowered.
Memory = dict[object, tuple[list[Term], dict[str, Domain], bool]]


class Lowering:
    """Lowers trees in one dimension, and notes their variables and whether they jump."""

    def __init__(self, scope: Scope, dim: int | None = None) -> None:
        self.scope = scope
        self.dim = dim
        self.variables: dict[str, Domain] = {}
        self.jumps = False
        # The indices of open sums, or a function's arguments while it is `defining`.
        self.bound: dict[str, Term] = {}
        self.defining = False
        self.work = 0

    def spelled(self, node: Node) -> Node:
        plain = not self.scope.arrays and not holds_any(node, (Listing, Series))
        return node if plain else components(node, self.scope, self.dim)

    def values(self, node: Node) -> list[Term]:
        """A number, or the entries of a vector or a matrix."""
        return [self.term(entry) for entry in entries(self.spelled(node))]

    def remembered(self, node: Node, memory: Memory) -> list[Term]:
        """`values` for a key, which is lowered once however many answers it meets."""
        way = type(self), self.dim
        if way not in memory:
            memory[way] = self.values(node), dict(self.variables), self.jumps
        values, variables, self.jumps = memory[way]
        self.variables |= variables
        return values

    def inner(self, left: Node, right: Node) -> Term:
        return t.add(*map(t.mul, self.values(left), self.values(right)))

    def statement(self, node: Node) -> Term:
        """True just on the solution set: a comparison with no meaning is false."""
        return self.condition(self.spelled(node), guarded=True)

    def domains(self) -> list[Term]:
        """That each variable so far is within its bounds. Being whole is left to the callers."""
        return [
            self.condition(replace(domain, integer=False).condition(Name(name)))
            for name, domain in list(self.variables.items())
            if domain.within or domain.nonzero
        ]

    def variable(self, name: str, domain: Domain = REAL) -> Term:
        self.variables[name] = domain
        return t.var(name)

    def term(self, node: Node) -> Term:
        self.work += 1
        if self.work > 3 * MAX_NODES:
            raise NotationError("This is too large to check. Simplify it.", node.span)
        if type(node) is Name:
            name = node.name
            return self.bound.get(name) or self.variable(name, self.scope.domain(name) or REAL)
        if type(node) is Number:
            return t.from_fraction(node.value)
        if operation := _ARITHMETIC.get(type(node)):
            return operation(*map(self.term, node.args))
        match node:
            case Call():
                return self.function(node)
            case Power(args=[Constant("e"), exponent]):
                return t.apply("exp", self.term(exponent))
            case Power(args=[base, exponent]):
                return t.power(self.term(base), self.term(exponent))
            case Constant("oo"):
                raise NotationError("Infinity is no number to calculate with.", node.span)
            case Constant(name):
                return _CONSTANTS[name]
            case Index(args=[Name(name), *indices]):
                return self.variable(f"{name}[{','.join(map(to_plain, indices))}]")
            case Piecewise():
                self.jumps |= not self.defining  # A function's row says whether it jumps.
                rest = t.UNDEFINED
                for piece, condition in reversed(node.pieces):
                    rest = t.choice(self.condition(condition), self.term(piece), rest)
                return rest
            case Series():
                return self.series(node)
        raise NotationError("This must be worked out first.", node.span)

    def series(self, node: Series) -> Term:
        first, last = map(self.term, node.args[1:])
        outer, dummy = self.bound, f"{node.index}'{len(self.bound)}"
        self.bound = {**outer, node.index: t.var(dummy)}
        body = self.term(node.args[0])
        self.bound = outer
        return Term("series", (body, first, last), (dummy, node.operation))

    def function(self, node: Call) -> Term:
        """By now a norm, a dot product or a transpose is of numbers only."""
        name = "abs" if node.function == "norm" else node.function
        first, *others = map(self.term, node.args)
        self.jumps |= FUNCTIONS[name].jumps
        if FUNCTIONS[name].meaning:
            return self.by_definition(name, first, others)
        match name, others:
            case "sign", _:
                above = t.NONNEGATIVE if self.scope.sign_at_zero > 0 else t.POSITIVE
                return t.choice(t.has_sign(first, above), t.ONE, t.MINUS_ONE)
            case "log", [base]:
                return t.div(t.apply("log", first), t.apply("log", base))
            case "binomial", [chosen]:
                return _binomial(first, chosen)
            case "gcd", [other]:
                return t.apply("gcd", first, other)
            case "dot" | "transpose", _:
                return t.mul(first, *others)
        return t.apply(name, first)

    def by_definition(self, name: str, value: Term, others: list[Term]) -> Term:
        """More than two arguments are folded from the left, as in max(a, b, c)."""
        outer = self.bound, self.defining
        for second in others or [value]:
            self.bound, self.defining = {"u": value, "v": second}, True
            value = self.term(meaning_of(name))
        self.bound, self.defining = outer
        return value

    def condition(self, node: Node, guarded: bool = False, denied: bool = False) -> Term:
        """`not` is carried down as `denied`. If `guarded`, an undefined comparison is false."""
        match node:
            case Logic("not", args=[inner]):
                return self.condition(inner, guarded, not denied)
            case Logic(word, args=parts):
                join = t.every if (word == "and") != denied else t.some
                return join(self.condition(part, guarded, denied) for part in parts)
            case Relation(("in",), args=[member, among]):
                return self.condition(self.spelled(membership(member, among)), guarded, denied)
            case Relation((sign,), args=[left, right]):
                test = self.comparison(left, t.ANY - SIGNS[sign] if denied else SIGNS[sign], right)
                return t.apply("meaningful", test) if guarded else test
            case Relation():
                each: list[Node] = [relation(*link) for link in node.links]
                return self.condition(joined("and", each), guarded, denied)
        return t.ALWAYS if (node == TRUE) != denied else t.NEVER

    def comparison(self, left: Node, signs: int, right: Node) -> Term:
        if not is_infinite(left) and not is_infinite(right):
            return t.has_sign(t.sub(self.term(left), self.term(right)), signs)
        # Infinity settles the sign, but a formula on the other side must still have a value.
        gap = t.num(infinite_sign(left) - infinite_sign(right))
        for side in (left, right):
            if side.args and not is_infinite(side):
                gap = t.add(gap, t.mul(t.NOUGHT, self.term(side)))
        return t.has_sign(gap, signs)


def _binomial(total: Term, chosen: Term) -> Term:
    """A polynomial where few are chosen. Otherwise factorials, and 0 outside Pascal's triangle."""
    if t.is_whole_number(chosen) and 0 < chosen.value <= _MAX_FALLING_FACTORS:
        count = int(chosen.value.p)
        falling = (t.add(total, t.num(-step)) for step in range(count))
        return t.mul(t.num(fmpq(1, factorial(count))), *falling)
    left = t.sub(total, chosen)
    top, first, second = (t.apply("factorial", part) for part in (total, chosen, left))
    inside = t.every(t.has_sign(part, t.NONNEGATIVE) for part in (chosen, left))
    outside = t.choice(t.has_sign(total, t.NONNEGATIVE), t.NOUGHT, t.UNDEFINED)
    return t.choice(inside, t.div(top, t.mul(first, second)), outside)
