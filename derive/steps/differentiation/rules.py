"""The rules. Each takes one derivative apart, and leaves those of its parts to be found."""

from dataclasses import replace
from functools import cache
from math import factorial

from derive.notation import (
    TRUE,
    Node,
    NotationError,
    Scope,
    call,
    number,
    parse,
    rational,
    relation,
    shape_of,
    substitute,
    walk,
)
from derive.notation.scope import is_vector
from derive.notation.tree import (
    Add,
    Call,
    Constant,
    Divide,
    Index,
    Listing,
    Multiply,
    Name,
    Negate,
    Number,
    Piecewise,
    Power,
    Relation,
    Series,
    is_call,
)
from derive.steps.differentiation.needs import Need, edges, strict
from derive.steps.differentiation.slopes import BREAKS, JUMP, KINK, SLOPES
from derive.steps.differentiation.variable import Rule
from derive.steps.differentiation.vectors import VectorRules
from derive.steps.forms import (
    ONE,
    TWO,
    ZERO,
    balanced,
    negated,
    nonzero,
    power,
    product,
    quotient,
    total,
)
from derive.steps.pieces import written_out

MOST_FACTORS = 8
HALF = quotient(ONE, TWO)


@cache
def _template(text: str) -> Node:
    return parse(text, Scope(open=True))


class Rules(VectorRules):
    def rule(self, body: Node) -> Rule:
        if not self.varies(body):
            return Rule(f"It does not depend on {self.shown(self.variable)}.", self.zero(body))
        if (slope := self.linear(body)) is not None:
            by = self.shown(self.variable)
            plain = body == self.variable
            return Rule(
                f"Derivative of {by}." if plain else f"Linear in {by}: keep its coefficient.", slope
            )
        if shape_of(self.variable, self.scope) and self.needs_components(body):
            return self.by_components(body)
        return self.compound(body) or self.by_components(body)

    def compound(self, body: Node) -> Rule | None:
        d = self.d
        match body:
            case Add(args=terms):
                kept = [
                    negated(d(term.args[0])) if isinstance(term, Negate) else d(term)
                    for term in filter(self.varies, terms)
                ]
                has_constant = len(kept) < len(terms)
                reason = "Sum rule; a constant adds nothing." if has_constant else "Sum rule."
                return Rule(reason, total(*kept))
            case Negate() | Multiply() | Divide():
                return self.factors(body)
            case Power(args=[base, exponent]) if not shape_of(base, self.scope):
                return self.power(base, exponent)
            case Call("dot" | "norm") if is_vector(shape_of(body.args[0], self.scope)):
                return self.dot(*body.args) if body.function == "dot" else self.norm(body.args[0])
            case Call() if not any(shape_of(part, self.scope) for part in body.args):
                return self.function(body)
            case Piecewise():
                return self.pieces(body)
            case Listing():
                return Rule("Each component in turn.", replace(body, args=tuple(map(d, body.args))))
            case Series():
                return self.series(body)
            case Index():
                return self.entry(body)
        return None

    def factors(self, body: Node) -> Rule | None:
        d = self.d
        if isinstance(body, Divide) and self.varies(body.args[1]):
            top, bottom = body.args
            needs, square = tuple(map(Need, nonzero(bottom))), power(bottom, TWO)
            if not self.varies(top):
                slope = product(negated(quotient(top, square)), d(bottom))
                return Rule("Reciprocal rule.", slope, needs)
            difference = total(product(bottom, d(top)), negated(product(top, d(bottom))))
            return Rule("Quotient rule.", quotient(difference, square), needs)
        if isinstance(body, Negate) and isinstance(body.args[0], Multiply | Divide):
            inner = self.factors(body.args[0])
            return inner and replace(inner, result=negated(inner.result))
        parts = body.args
        varying = [part for part in parts if self.varies(part)]
        arrays = [part for part in parts if shape_of(part, self.scope)]
        if arrays and (arrays[1:] or shape_of(self.variable, self.scope)):
            return None
        if isinstance(body, Multiply):
            constants = [part for part in parts if not self.varies(part)]
        else:
            constants = [number(-1) if isinstance(body, Negate) else quotient(ONE, parts[1])]
        if not constants:
            terms = (product(*parts[:i], *parts[i + 1 :], d(part)) for i, part in enumerate(parts))
            return Rule("Product rule.", total(*terms))
        rest = product(*varying)
        if isinstance(rest, Power) and rest.args[0] == self.variable:
            inner = self.power(*rest.args)
            return replace(inner, result=product(*constants, inner.result))
        return Rule("Constant multiple rule.", product(*constants, d(rest)))

    def chain(self, outer: Node, slope: Node, inside: Node, *needs: Need) -> Rule:
        """`outer`, its `slope` and the `needs` are written in the name `self.inner`."""

        def put(node: Node) -> Node:
            return substitute(node, {self.inner: inside})

        needs = tuple(Need(balanced(put(need.condition)), put(outer), need.how) for need in needs)
        slope = balanced(put(slope))
        if inside == self.variable:
            return Rule(f"Derivative of {self.shown(put(outer))}.", slope, needs)
        naming = relation(Name(self.inner), "=", inside)
        reason = f"Chain rule on {self.shown(outer)}, with inner function {self.shown(naming)}."
        result = self.zero(inside) if slope == ZERO else product(slope, self.d(inside))
        return Rule(reason, result, needs)

    def power(self, base: Node, exponent: Node) -> Rule:
        u = Name(self.inner)
        if base == Constant("e"):
            return self.function(call("exp", exponent))
        if self.varies(exponent):
            whole, positive = Power(args=(base, exponent)), Need(relation(base, ">", ZERO))
            if self.varies(base):
                slope = product(whole, self.d(product(exponent, call("log", base))))
                return Rule("Logarithmic differentiation.", slope, (positive,))
            outer = Power(args=(base, u))
            return self.chain(outer, product(outer, call("log", base)), exponent, positive)
        if is_call(base, "norm") and exponent == TWO:
            of_vector = is_vector(shape_of(base.args[0], self.scope))
            if of_vector and (rule := self.norm(base.args[0], squared=True)):
                return rule
        value = rational(exponent)
        lower = total(exponent, number(-1)) if value is None else number(value - 1)
        slope = ZERO if value == 0 else product(exponent, power(u, lower))
        sign = self.base_sign(exponent)
        needs = [Need(relation(u, sign, ZERO))] if sign else []
        rule = self.chain(Power(args=(u, exponent)), slope, base, *needs)
        return replace(rule, reason="Power rule.") if base == self.variable else rule

    def base_sign(self, exponent: Node) -> str | None:
        """How a base must compare with 0 for the power rule to hold, if it matters."""
        if (value := rational(exponent)) is not None:
            if value.denominator % 2 == 0:
                return ">"
            return "!=" if value < 1 and value != 0 else None
        domain = self.scope.domain(exponent.name) if isinstance(exponent, Name) else None
        if domain and domain.integer:
            from_one = domain.within and rational(domain.within.args[0]) == 1
            return None if from_one else "!="
        return ">"

    def function(self, body: Call) -> Rule:
        first, *others = body.args
        match body.function, others:
            case "log", [base]:
                return Rule(
                    "Change of base.", self.d(quotient(call("log", first), call("log", base)))
                )
            case "root", [degree]:
                return Rule(
                    "A root is a power.", self.d(Power(args=(first, quotient(ONE, degree))))
                )
            case "mod", _:
                return Rule("Write it out.", self.d(written_out(body)))
            case "norm", _:
                return Rule("The length of a number is its size.", self.d(call("abs", first)))
            case "dot" | "transpose", _:
                return Rule("Write it out.", self.d(product(*body.args)))
            case "binomial", [Number(count)] if count in range(MOST_FACTORS + 1):
                falling = (total(first, number(-less)) for less in range(int(count)))
                written = quotient(product(*falling), number(factorial(int(count))))
                return Rule("Write it out.", self.d(written))
            case "max" | "min", _:
                return self.extreme(body)
            case "round", _ if not any(map(self.varies, others)):
                shift = (power(number(10), places) for places in others if places != ZERO)
                halfway = total(product(*shift, first), HALF)
                off_edge = relation(halfway, "!=", call("floor", halfway))
                need = Need(off_edge, body, self.foretold(JUMP, first))
                return Rule("Rounding is constant between its jumps.", self.zero(body), (need,))
            case "binomial", _:
                raise NotationError("Write this with factorials, as n!/(k!(n - k)!).", body.span)
            case "digamma", _:
                raise NotationError(
                    "Its derivative is the trigamma function, which has no notation here.",
                    body.span,
                )
            case name, _ if name not in SLOPES:
                raise NotationError(
                    f"{name} takes a whole number, so it has no derivative.", body.span
                )
        return self.looked_up(body.function, first)

    def looked_up(self, function: str, inside: Node) -> Rule:
        u = Name(self.inner)
        slope, condition = SLOPES[function]
        how = self.foretold(BREAKS[function], inside) if function in BREAKS else ""
        needs = [Need(substitute(_template(condition), {"u": u}), how=how)] if condition else []
        return self.chain(call(function, u), substitute(_template(slope), {"u": u}), inside, *needs)

    def piece(self, value: Node) -> Node:
        return self.d(value) if self.varies(value) else self.zero(value)

    def extreme(self, body: Call) -> Rule:
        """The derivative of whichever argument is strictly the largest, or the smallest."""
        first, *others = body.args
        second = call(body.function, *others) if others[1:] else others[0]
        if not self.varies(first):
            first, second = second, first
        wins, loses = "><" if body.function == "max" else "<>"
        cases: tuple[Node, ...] = (self.d(first), relation(first, wins, second))
        cases += (self.piece(second), relation(first, loses, second))
        slope = balanced(Piecewise(args=cases))
        unequal = balanced(relation(first, "!=", second))
        need = Need(unequal, body, self.foretold(KINK, first, second))
        word = "larger" if body.function == "max" else "smaller"
        return Rule(f"Differentiate whichever is the {word}.", slope, (need,))

    def pieces(self, body: Piecewise) -> Rule:
        needs, args = [], []
        for value, condition in body.pieces:
            for part in filter(self.varies, walk(condition)):
                if isinstance(part, Relation):
                    needs += [Need(edge, None, "changes piece") for edge in edges(part)]
            args += [self.piece(value), condition if condition == TRUE else strict(condition)]
        return Rule("Each piece in turn.", Piecewise(args=tuple(args)), tuple(needs))
