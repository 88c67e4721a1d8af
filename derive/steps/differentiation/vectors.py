"""Rules for vectors and sums. They keep to vector notation where they can."""

from dataclasses import replace

from derive.markup import math
from derive.notation import (
    TRUE,
    Node,
    NotationError,
    Scope,
    call,
    components,
    free_names,
    map_args,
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
    Divide,
    Index,
    Listing,
    Multiply,
    Name,
    Negate,
    Piecewise,
    Series,
    is_call,
)
from derive.steps.differentiation.needs import Need
from derive.steps.differentiation.slopes import KINK, SLOPES
from derive.steps.differentiation.variable import Rule, Variable, component
from derive.steps.forms import (
    ONE,
    TWO,
    ZERO,
    balanced,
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
from derive.steps.textbook import typeset


class NoVectorRuleError(NotationError):
    """A gradient in any dimension that can be written only one component at a time."""


def with_dots(node: Node, scope: Scope) -> Node:
    """Each product of vectors that is a number, as a `dot`. Other products then commute."""
    node = map_args(node, lambda child: with_dots(child, scope))
    if not isinstance(node, Multiply) or not any(name in scope.arrays for name in free_names(node)):
        return node
    factors: list[Node] = []
    run: list[Node] = []
    for factor in node.args:
        (run if shape_of(factor, scope) else factors).append(factor)
        if run[1:] and not shape_of(Multiply(args=tuple(run)), scope):
            first = run[0]
            row = is_call(first, "transpose")
            factors.append(call("dot", first.args[0] if row else first, product(*run[1:])))
            run = []
    return product(*factors, *run)


class VectorRules(Variable):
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

    def pulled_back(self, vector: Node, held: Node) -> Node | None:
        """The derivative of `vector`·`held` with `held` fixed, or None if it needs components."""
        if vector == Name(self.name):
            return self.projected(held)
        match vector:
            case Call("transpose", args=[inner]):
                return self.pulled_back(inner, held)
            case Negate(args=[inner]):
                pulled = self.pulled_back(inner, held)
                return pulled and negated(pulled)
            case Add(args=terms):
                parts = [self.pulled_back(term, held) for term in filter(self.varies, terms)]
                return None if None in parts else total(*filter(None, parts))
            case Divide(args=[inner, divisor]):
                return self.pulled_back(Multiply(args=(quotient(ONE, divisor), inner)), held)
            case Multiply(args=factors):
                return self.pulled_through(factors, held)
        return None

    def pulled_through(self, factors: tuple[Node, ...], held: Node) -> Node | None:
        """`pulled_back` for a product of numbers, matrices and a vector."""
        arrays = [factor for factor in factors if shape_of(factor, self.scope)]
        scale = product(*(factor for factor in factors if factor not in arrays))
        inner, (first, *rest) = product(*arrays), arrays
        by_scale = [product(call("dot", inner, held), self.d(scale))] if self.varies(scale) else []
        if not self.varies(inner):
            return total(*by_scale)
        if rest and first == self.variable:
            return total(product(scale, held, call("transpose", product(*rest))), *by_scale)
        if rest:
            if self.varies(first) or len(shape_of(first, self.scope)) != 2:
                return None
            inner, held = product(*rest), product(call("transpose", first), held)
        pulled = self.pulled_back(inner, held)
        return pulled and total(product(scale, pulled), *by_scale)

    def gradient(self, vector: Node, held: Node) -> Node | None:
        """The derivative of `vector`·`held`, if `held` were constant."""
        if not self.varies(vector):
            return self.zero(ONE)
        if self.name not in self.scope.arrays:
            return call("dot", held, self.d(vector))
        return self.pulled_back(vector, held)

    def dot(self, left: Node, right: Node) -> Rule | None:
        first, second = self.gradient(left, right), self.gradient(right, left)
        if first is None or second is None:
            return None
        return Rule("Product rule for a dot product.", total(first, second))

    def norm(self, vector: Node, squared: bool = False) -> Rule | None:
        if (half := self.gradient(vector, vector)) is None:
            return None
        length, inner = call("norm", vector), rf"\mathbf{{{self.inner}}}"
        if vector == Name(self.name):
            reason = "Derivative of the squared length." if squared else "Derivative of the length."
        else:
            outer = rf"\lVert {inner} \rVert" + ("^2" if squared else "")
            naming = math(f"{inner} = {typeset(vector, self.scope)}")
            reason = f"Chain rule on {math(outer)}, with inner function {naming}."
        if squared:
            return Rule(reason, product(TWO, half))
        need = Need(balanced(relation(vector, "!=", ZERO)), length, self.foretold(KINK, vector))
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
