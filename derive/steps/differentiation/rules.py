"""The rules. Each takes one derivative apart, and leaves those of its parts to be found."""

from dataclasses import dataclass, replace
from functools import cache
from math import factorial

from derive.markup import math
from derive.notation import (
    TRUE,
    Node,
    NotationError,
    Scope,
    call,
    components,
    free_names,
    number,
    parse,
    rational,
    relation,
    shape_of,
    substitute,
    to_plain,
    walk,
)
from derive.notation.scope import DIMENSION, is_vector
from derive.notation.tree import (
    Add,
    Call,
    Constant,
    Derivative,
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
)
from derive.steps.differentiation.needs import Need, edges, strict
from derive.steps.differentiation.slopes import BREAKS, KINK, SLOPES
from derive.steps.differentiation.vectors import component, pulled_back
from derive.steps.forms import (
    ONE,
    TWO,
    ZERO,
    balanced,
    mentions,
    neater,
    negated,
    nonzero,
    power,
    product,
    quotient,
    total,
    unused,
)
from derive.steps.gram import has_open_vector
from derive.steps.pieces import written_out
from derive.steps.textbook import typeset

MOST_FACTORS = 8


@dataclass(frozen=True)
class Rule:
    reason: str
    result: Node
    needs: tuple[Need, ...] = ()


class NoVectorRuleError(NotationError):
    """A gradient in any dimension that can be written only one component at a time."""


@cache
def _template(text: str) -> Node:
    return parse(text, Scope(open=True))


@dataclass(frozen=True)
class Rules:
    """The rules for differentiating by `variable`. `inner` is a free name for inner functions."""

    variable: Node
    scope: Scope
    inner: str = "u"

    @property
    def name(self) -> str:
        return free_names(self.variable)[0]

    def d(self, body: Node) -> Node:
        return Derivative(args=(body, self.variable))

    def varies(self, node: Node) -> bool:
        """Other numbered components are constants when one of them is the variable."""
        if isinstance(node, Index) and isinstance(self.variable, Index):
            places = (*node.args[1:], *self.variable.args[1:])
            if isinstance(node.args[0], Name) and None not in map(rational, places):
                return node == self.variable
        return mentions(node, self.name) and (not node.args or any(map(self.varies, node.args)))

    def shown(self, node: Node) -> str:
        return math(typeset(node, self.scope))

    def zero(self, body: Node) -> Node:
        arrays = [part for part in (self.variable, body) if shape_of(part, self.scope)]
        return Multiply(args=(ZERO, *arrays)) if arrays else ZERO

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

    def needs_components(self, body: Node) -> bool:
        """Whether vector notation would break down further on, and leave a mixture."""
        if len(shape_of(self.variable, self.scope)) > 1:
            # A matrix has a rule only where it multiplies a constant vector.
            products = (part for part in walk(body) if isinstance(part, Multiply))
            applied = sum(
                part.args[-2] == self.variable
                and not self.varies(part.args[-1])
                and is_vector(shape_of(part, self.scope))
                and not any(shape_of(factor, self.scope) for factor in part.args[:-2])
                for part in products
            )
            if applied < sum(part == self.variable for part in walk(body)):
                return True
        return any(
            isinstance(part, Index | Listing)
            or (isinstance(part, Call) and part.function in SLOPES and shape_of(part, self.scope))
            for part in walk(body)
            if self.varies(part)
        )

    def linear(self, body: Node) -> Node | None:
        """The coefficient of the variable, if the body is a multiple of it plus a constant."""
        if body == self.variable:
            return ONE
        varying = [part for part in body.args if self.varies(part)]
        if len(varying) != 1:
            return None
        if isinstance(body, Call) and body.function == "dot" and Name(self.name) in body.args:
            return self.projected(next(part for part in body.args if part not in varying))
        if (slope := self.linear(varying[0])) is None:
            return None
        others = [part for part in body.args if part not in varying]
        match body:
            case Add():
                return slope
            case Negate():
                return negated(slope)
            case Multiply() if not any(shape_of(part, self.scope) for part in varying):
                return product(*others, slope)
            case Divide(args=[top, bottom]) if top in varying:
                return quotient(slope, bottom)
        return None

    def curved(self, *parts: Node) -> bool:
        return any(self.varies(part) and self.linear(part) is None for part in parts)

    def projected(self, gradient: Node) -> Node:
        """A partial derivative is one component of the gradient."""
        if isinstance(self.variable, Index):
            return component(gradient, self.variable.args[1], self.scope)
        return gradient

    def compound(self, body: Node) -> Rule | None:
        d = self.d
        match body:
            case Add(args=terms):
                kept = [
                    negated(d(term.args[0])) if isinstance(term, Negate) else d(term)
                    for term in filter(self.varies, terms)
                ]
                return Rule(
                    "Sum rule."
                    if len(kept) == len(terms)
                    else "Sum rule; a constant adds nothing.",
                    total(*kept),
                )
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

    def entry(self, body: Index) -> Rule | None:
        vector, place, *further = body.args
        if further or not isinstance(self.variable, Index) or self.variable.args[2:]:
            return None
        if vector == Name(self.name):
            same = relation(self.variable.args[1], "=", place)
            reason = r"No component depends on another: $\delta$ is 1 for equal indices, else 0."
            return Rule(reason, Piecewise(args=(ONE, same, ZERO, TRUE)))
        inside = component(vector, place, self.scope)
        return None if inside == body else Rule("Take the component.", self.d(inside))

    def series(self, body: Series) -> Rule | None:
        term, *limits = body.args
        if any(map(self.varies, limits)):
            raise NotationError("There is no derivative by a number of terms.", body.span)
        is_counted = not any(map(free_names, limits))
        if body.operation != "sum":
            rates = replace(body, operation="sum", args=(quotient(self.d(term), term), *limits))
            needs = tuple(map(Need, nonzero(term)))
            return None if is_counted else Rule("Product rule.", product(body, rates), needs)
        if isinstance(self.variable, Index) and ((rule := self.one_term(body)) or is_counted):
            return rule
        return Rule("Sum rule, term by term.", replace(body, args=(self.d(term), *limits)))

    def one_term(self, body: Series) -> Rule | None:
        """In a sum over every component, one term holds the component that varies."""
        term, first, last = body.args
        vector, place, *further = self.variable.args
        uses = [part for part in walk(term) if part == vector]
        own = [part for part in walk(term) if part == Index(args=(vector, Name(body.index)))]
        length = shape_of(vector, self.scope)[0]
        whole = first == ONE and to_plain(last) == str(length)
        if further or not whole or len(uses) > len(own):
            return None
        reason = f"Only one term holds {self.shown(self.variable)}."
        return Rule(reason, self.d(substitute(term, {body.index: place})))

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
        if isinstance(base, Call) and base.function == "norm" and exponent == TWO:
            (inside,) = base.args
            if is_vector(shape_of(inside, self.scope)) and (
                rule := self.norm(inside, squared=True)
            ):
                return rule
        value = rational(exponent)
        lower = total(exponent, number(-1)) if value is None else number(value - 1)
        slope = ZERO if value == 0 else product(exponent, power(u, lower))
        needs = [Need(relation(u, sign, ZERO)) for sign in self.base_signs(exponent)]
        rule = self.chain(Power(args=(u, exponent)), slope, base, *needs)
        return replace(rule, reason="Power rule.") if base == self.variable else rule

    def base_signs(self, exponent: Node) -> list[str]:
        """How a base must compare with 0 for the power rule to hold."""
        if (value := rational(exponent)) is not None:
            return [">"] if value.denominator % 2 == 0 else ["!="] * (value < 1 and value != 0)
        domain = self.scope.domain(exponent.name) if isinstance(exponent, Name) else None
        if domain and domain.integer:
            return ["!="] * (not domain.within or rational(domain.within.args[0]) != 1)
        return [">"]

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
            case name, _ if name not in SLOPES:
                raise NotationError(
                    f"The derivative of {name} needs the digamma function, which has no notation "
                    "here. Write it as a product.",
                    body.span,
                )
        u = {"u": Name(self.inner)}
        slope, condition = SLOPES[body.function]
        how = BREAKS.get(body.function, ("", ""))[self.curved(first)]
        needs = [Need(substitute(_template(condition), u), how=how)] if condition else []
        outer = call(body.function, u["u"])
        return self.chain(outer, substitute(_template(slope), u), first, *needs)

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
        need = Need(balanced(relation(first, "!=", second)), body, KINK[self.curved(first, second)])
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

    def gradient(self, vector: Node, held: Node) -> Node | None:
        """The derivative of `vector`·`held`, if `held` were constant."""
        if not self.varies(vector):
            return self.zero(ONE)
        if self.name not in self.scope.arrays:
            return call("dot", held, self.d(vector))
        return pulled_back(vector, held, self)

    def dot(self, left: Node, right: Node) -> Rule | None:
        first, second = self.gradient(left, right), self.gradient(right, left)
        if first is None or second is None:
            return None
        return Rule("Product rule for a dot product.", total(first, second))

    def norm(self, vector: Node, squared: bool = False) -> Rule | None:
        if (half := self.gradient(vector, vector)) is None:
            return None
        length, inner = call("norm", vector), rf"\mathbf{{{self.inner}}}"
        outer = rf"\lVert {inner} \rVert" + "^2" * squared
        naming = math(f"{inner} = {typeset(vector, self.scope)}")
        reason = f"Chain rule on {math(outer)}, with inner function {naming}."
        if vector == Name(self.name):
            reason = f"Derivative of the {'squared ' * squared}length."
        if squared:
            return Rule(reason, product(TWO, half))
        need = Need(balanced(relation(vector, "!=", ZERO)), length, KINK[self.curved(vector)])
        return Rule(reason, quotient(half, length), (need,))

    def by_components(self, body: Node) -> Rule:
        if has_open_vector(self.d(body), self.scope):
            return self.as_sum(body)
        spelled = neater(components(body, self.scope))
        if shape_of(self.variable, self.scope):
            slopes = components(self.d(spelled), self.scope)
            return Rule("One partial derivative for each component.", slopes)
        if spelled == body:
            raise NotationError("This has no rule. Write it out.", body.span)
        return Rule("Write out the components.", self.d(spelled))

    def as_sum(self, body: Node) -> Rule:
        """In any dimension, the components of a dot product or a length are the terms of a sum."""
        if (
            not isinstance(body, Call)
            or body.function not in ("dot", "norm")
            or shape_of(self.variable, self.scope)
        ):
            raise NoVectorRuleError("Give the vectors a size, as in vector(3).", body.span)
        index = unused("iklm", self.d(body))
        factors = [component(vector, Name(index), self.scope) for vector in body.args]
        term = product(*factors) if factors[1:] else power(factors[0], TWO)
        whole = Series(index, args=(term, ONE, Name(DIMENSION)))
        return Rule("Write it as a sum.", self.d(whole if factors[1:] else call("sqrt", whole)))
