"""Trees to terms: functions become their meanings, and vectors their components."""

from collections.abc import Callable
from dataclasses import replace
from math import factorial

from flint import fmpq

from derive.checking import terms as t
from derive.checking.terms import Term, Unsure
from derive.notation import FUNCTIONS, Domain, NotationError, Scope, components, shape_of, to_plain
from derive.notation.errors import MAX_NODES
from derive.notation.reading import meaning_of
from derive.notation.scope import DIMENSION, REAL
from derive.notation.shapes import is_infinite
from derive.notation.tree import (
    INFINITY,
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
    holds_any,
    joined,
    number,
    rational,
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
# In any dimension a vector is one component: `w[#]` under a total, and `w[*]` outside it.
SUMMED, ANY_ONE = "#", "*"
Memory = dict[object, tuple[list[Term], dict[str, Domain], bool]]


def membership(member: Node, among: Node) -> Node:
    """`member in among`, as equations and inequalities."""
    if not isinstance(among, Listing):
        return joined("or", [membership(member, part) for part in among.args])
    if among.brackets in ("{}", ""):
        return joined("or", [relation(member, "=", item) for item in among.args])
    signs = tuple("<" if bracket in "()" else "<=" for bracket in among.brackets)
    return Relation(signs, args=(among.args[0], member, among.args[1]))


def entries(node: Node) -> list[Node]:
    is_list = isinstance(node, Listing)
    return [entry for item in node.args for entry in entries(item)] if is_list else [node]


class Lowering:
    """Lowers trees in one dimension, and notes their variables and whether they jump."""

    def __init__(self, scope: Scope, dim: int | None = None) -> None:
        self.scope = scope
        self.dim = dim
        self.variables: dict[str, Domain] = {}
        self.jumps = False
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
            return Term("num", (), fmpq(*node.value.as_integer_ratio()))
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
                self.jumps |= not self.defining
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
        name = {"norm": "abs"}.get(node.function, node.function)
        row, (first, *others) = FUNCTIONS[name], map(self.term, node.args)
        self.jumps |= row.jumps
        if row.meaning:
            outer = self.bound, self.defining
            for second in others or [first]:
                self.bound, self.defining = {"u": first, "v": second}, True
                first = self.term(meaning_of(name))
            self.bound, self.defining = outer
            return first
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

    def condition(self, node: Node, guarded: bool = False, denied: bool = False) -> Term:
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
            case Relation(signs, args=operands):
                links = map(relation, operands, signs, operands[1:])
                return self.condition(joined("and", list(links)), guarded, denied)
        return t.ALWAYS if (node == TRUE) != denied else t.NEVER

    def comparison(self, left: Node, signs: int, right: Node) -> Term:
        if is_infinite(left) or is_infinite(right):
            a, b = ((x == INFINITY or -1) if is_infinite(x) else 0 for x in (left, right))
            return t.has_sign(t.num(a - b), signs)
        return t.has_sign(t.sub(self.term(left), self.term(right)), signs)


def _binomial(total: Term, chosen: Term) -> Term:
    if chosen.op == "num" and chosen.value.q == 1 and 0 < chosen.value <= 50:
        count = int(chosen.value.p)
        falling = (t.add(total, t.num(-step)) for step in range(count))
        return t.mul(t.num(fmpq(1, factorial(count))), *falling)
    left = t.sub(total, chosen)
    top, first, second = (t.apply("factorial", part) for part in (total, chosen, left))
    inside = t.every(t.has_sign(part, t.NONNEGATIVE) for part in (chosen, left))
    outside = t.choice(t.has_sign(total, t.NONNEGATIVE), t.NOUGHT, t.UNDEFINED)
    return t.choice(inside, t.div(top, t.mul(first, second)), outside)


class AnyDimension(Lowering):
    """Lowers for every dimension at once. Raises Unsure for whatever bilinearity cannot reach."""

    slot = ANY_ONE
    index = ""

    def spelled(self, node: Node) -> Node:
        return node

    def inner(self, left: Node, right: Node) -> Term:
        return self.total(Multiply(args=(left, right)), squared=left == right)

    def is_vector(self, node: Node) -> bool:
        return bool(shape_of(node, replace(self.scope, open=True)))

    def total(self, node: Node, index: str = "", squared: bool = False) -> Term:
        outer = self.slot, self.index
        self.slot, self.index = SUMMED, index
        body = t.mul(*map(self.term, node.args)) if not index else self.term(node)
        self.slot, self.index = outer
        _check_polynomial(body)
        squared = squared or (isinstance(node, Power) and rational(node.args[1]) == 2)
        return Term("total", (body,), squared)

    def term(self, node: Node) -> Term:
        match node:
            case _ if self.defining:
                pass
            case Name(name) if name in self.scope.arrays:
                if self.scope.arrays[name] != (DIMENSION,) or self.index:
                    raise Unsure
                return self.variable(f"{name}[{self.slot}]")
            case Index(args=[Name(name), Name(index)]) if index == self.index:
                return self.variable(f"{name}[{SUMMED}]")
            case Name(name) | Index(args=[_, Name(name)]) if self.scope.domain(name) is None:
                raise Unsure
            case Index(args=[base, *indices]):
                if not isinstance(base, Name) or not all(
                    isinstance(i, Number | Name) for i in indices
                ):
                    raise Unsure
            case Call("dot", args=[left, right]) if self.is_vector(left):
                return self.inner(left, right)
            case Call("norm", args=[vector]) if self.is_vector(vector):
                return t.sqrt(self.inner(vector, vector))
            case Multiply(args=factors):
                vectors = [place for place, x in enumerate(factors) if self.is_vector(x)]
                if len(vectors) > 1:
                    pair = self.total(Multiply(args=factors[: vectors[1] + 1]))
                    return t.mul(pair, self.term(Multiply(args=factors[vectors[1] + 1 :])))
            case Series(index, operation, args=[body, *limits]):
                shadows = self.scope.domain(index) is not None
                if operation != "sum" or limits != [number(1), Name(DIMENSION)] or shadows:
                    raise Unsure
                return self.total(body, index)
            case Listing():
                raise Unsure
        return super().term(node)

    def function(self, node: Call) -> Term:
        if node.function in ("det", "trace", "inverse", "cross"):
            raise Unsure
        return super().function(node)

    def comparison(self, left: Node, signs: int, right: Node) -> Term:
        if self.defining or not self.is_vector(left):
            return super().comparison(left, signs, right)
        gap = Add(args=(left, Negate(args=(right,)))) if self.is_vector(right) else left
        return t.has_sign(self.inner(gap, gap), signs)


def _check_polynomial(body: Term) -> None:
    """A total is linear, so its body must be a polynomial in the components."""
    seen: dict[Term, bool] = {}

    def varies(term: Term) -> bool:
        if term not in seen:
            if term.op == "var":
                return bool(term.value.endswith(f"[{SUMMED}]"))
            seen[term] = term.op != "total" and True in list(map(varies, term.args))
            natural = term.op == "pow" and term.value.q == 1 and term.value > 0
            if seen[term] and term.op not in ("add", "mul") and not natural:
                raise Unsure
        return seen[term]

    varies(body)
