"""The grammar of functions, sums, derivatives and limits: whatever is applied to something."""

import re
from dataclasses import replace

from derive.notation.atoms import Atoms
from derive.notation.errors import NotationError, ambiguous
from derive.notation.functions import FUNCTIONS, SHORTHAND, Function
from derive.notation.lexer import Token
from derive.notation.scope import DIMENSION, Domain, Macro, Scope, is_vector
from derive.notation.shapes import shape_of
from derive.notation.tree import (
    Add,
    At,
    Call,
    Derivative,
    Index,
    Limit,
    Listing,
    Multiply,
    Name,
    Node,
    Piecewise,
    Power,
    Series,
    free_names,
    holds_any,
    is_call,
    map_args,
    number,
    rational,
    substitute,
    walk,
)

_TAKE_DEGREES = ("sin", "cos", "tan", "sec", "csc", "cot")
_WHOLE_VECTOR = re.compile(r"norm|dot|‖|\|\||\\\||\\l?Vert")
_SIMPLE = ("name", "constant")
_CLOSER_OF = {"(": ")", "[": "]", "{": "}", "\\{": "\\}"}
_MAX_EXPANSIONS = 500


class Parser(Atoms):
    def application(self, token: Token) -> Node | None:
        match token.kind:
            case "function" if token.value != "sqrt":
                return self.function(self.take())
            case "function" | "√":
                return self.radical(self.take())
            case "macro":
                return self.macro(self.take())
            case "piecewise":
                return self.piecewise(self.take())
            case "Σ" | "Π" | "sum" | "product":
                return self.series(self.take())
            case "diff" | "d/d" | "∇" | "lim" | "subs" | "result":
                self.for_authors(token)
                return self.calculus(self.take())
        return None

    def for_authors(self, token: Token) -> None:
        if not self.scope.author:
            raise NotationError("Work this out, and type the result.", token.span)

    def arguments(self, token: Token) -> list[Node]:
        if self.next.kind not in _CLOSER_OF:
            name = self.typed(*token.span)
            raise NotationError(f"{name} needs an argument. Type {name}(...).", token.span)
        opener = self.take()
        items = self.items()
        self.close(opener, _CLOSER_OF[opener.kind])
        return items

    def function(self, token: Token) -> Node:
        row = FUNCTIONS[token.value]
        base = [self.script()] if row.name == "log" and self.accept("_") else []
        primes = 0
        while self.next.kind == "'":
            self.for_authors(self.take())
            primes += 1
        exponent = self.script() if self.accept("^") else None
        if exponent and rational(exponent) == -1:
            if not row.inverse:
                raise NotationError("For a reciprocal, type 1/f(x).", self.since(token.start))
            row, exponent = FUNCTIONS[row.inverse], None
        outer, self.in_angle = self.in_angle, row.name in _TAKE_DEGREES
        bare = self.next.kind not in _CLOSER_OF and self.next.kind != "end"
        args = [self.bare_argument(token)] if bare else self.arguments(token)
        self.in_angle = outer
        node = self.called(row, args + base, token)
        if primes:
            variable = args[0] if isinstance(args[0], Name) else Name("u")
            slope = Derivative(primes, args=(Call(row.name, args=(variable,)), variable))
            node = slope if variable is args[0] else At("u", args=(slope, args[0]))
        return Power(args=(node, exponent)) if exponent else node

    def script(self) -> Node:
        """The small thing after ^ or _ on a function or a sum."""
        self.descend(self.next)
        node = self.signed(self.atom)
        self.depth -= 1
        return node

    def called(self, row: Function, args: list[Node], token: Token) -> Node:
        fewest, most = row.arity
        span = self.since(token.start)
        if not fewest <= len(args) <= most:
            count = "one argument" if fewest == 1 else "two arguments"
            or_more = " or more" if most > 2 else ""
            raise NotationError(f"{row.name} takes {count}{or_more}.", span)
        name = "norm" if row.name == "abs" and self.rank(args[0]) == 1 else row.name
        if name == "dot" and 2 in map(self.rank, args):
            return Multiply(args=tuple(args), span=span)
        if name == "round" and len(args) == 1:
            args = [*args, number(0)]
        return Call(name, args=tuple(args), span=span)

    def bare_argument(self, token: Token) -> Node:
        """The `2x` of `sin 2x`. It ends at a space, a sign or the next function."""
        if not self.starts_factor() and self.next.kind != "-":
            return self.arguments(token)[0]
        if self.next.kind == "|(":
            return self.argument()
        start = self.next.start
        factors = [self.signed(self.power)]
        while self.next.kind in _SIMPLE and not self.next.spaced:
            factors.append(self.power())
        after = self.next
        divided = after.kind == "/" and self.peek().kind != "function"
        crowded = after.kind in _SIMPLE or (after.kind == "(" and not after.spaced)
        # After `sin 2` or `sin pi`, a further factor may well belong to the angle.
        if self.in_angle and not any(map(free_names, factors)) and after.kind != "function":
            crowded |= after.kind in ("*", "·", "×") or self.starts_factor()
        exponential_next = after.spaced and after.value == "e" and self.peek().kind == "^"
        if divided or (crowded and not exponential_next):
            name, inside = self.typed(*token.span), self.typed(start, self.last.end)
            self.accept("/", "*", "·", "×")
            begins = self.next.start
            self.signed(self.power)
            rest = ("/" if divided else "*") + self.typed(begins, self.last.end)
            raise ambiguous(
                f"{name}({inside}{rest})", f"{name}({inside}){rest}", self.since(token.start)
            )
        if len(factors) == 1:
            return factors[0]
        return Multiply(args=tuple(factors), span=self.since(start))

    def radical(self, token: Token) -> Node:
        degree = [number(int(token.value))] if token.value.isdigit() else []
        if self.next.kind == "[" and (self.text[token.start] == "\\" or self.peek(3).kind == "{"):
            degree = [self.enclosed("]")]
        if self.next.kind in ("(", "[", "{") or not self.starts_factor():
            args = self.arguments(token)
        else:
            args = [self.power()]
            if self.next.kind in _SIMPLE and not self.next.spaced:
                inside, rest = self.typed(*args[0].span), self.typed(*self.next.span)
                span = token.start, self.next.end
                raise ambiguous(f"sqrt({inside}*{rest})", f"sqrt({inside})*{rest}", span)
        return self.called(FUNCTIONS["root" if degree else "sqrt"], args + degree, token)

    def macro(self, token: Token) -> Node:
        macro = self.scope.functions.get(token.value)
        if macro is None:
            parameters, body = SHORTHAND[token.value]
            macro = Macro(tuple(parameters.split()), body, Scope())
        args = self.arguments(token)
        span = self.since(token.start)
        if len(args) != len(macro.parameters):
            raise NotationError(f"Type {token.value}({', '.join(macro.parameters)}).", span)
        values = dict(zip(macro.parameters, args, strict=True))
        shapes = {name: Domain(shape_of(arg, self.loose_scope())) for name, arg in values.items()}
        scope = macro.scope.declare(shapes)
        try:
            parser = Parser(macro.body, scope)
            parser.depth = self.depth
            parser.expansions = self.expansions
            self.expansions.append(token.value)
            if len(self.expansions) > _MAX_EXPANSIONS:
                raise NotationError("it uses too many functions. Simplify it.")
            meaning = parser.whole()
            shape_of(meaning, scope)
        except NotationError as error:
            raise NotationError(f"In {token.value}: {error.message}"[-300:], span) from None
        node = substitute(meaning, values)
        shape_of(node, replace(self.scope, open=True))
        return replace(node)  # A copy, since its span is about to be set.

    def whole(self) -> Node:
        items = self.items()
        while self.accept(";"):
            items += self.items()
        if self.next.kind != "end":
            raise self.unexpected()
        return items[0] if len(items) == 1 else Listing("", args=tuple(items), span=self.since(0))

    def piecewise(self, token: Token) -> Node:
        pieces = self.arguments(token)
        for piece in pieces:
            if not isinstance(piece, Listing) or len(piece.args) != 2:
                raise NotationError("Type each piece as (value, condition).", piece.span)
        return Piecewise(args=tuple(part for piece in pieces for part in piece.args))

    def series(self, token: Token) -> Node:
        operation = "sum" if token.kind in ("Σ", "sum") else "product"
        if token.kind == operation and self.next.kind == "(":
            body, *limits = self.arguments(token)
            if len(limits) == 1 and isinstance(limits[0], Listing):
                limits = list(limits[0].args)
        else:
            limits = self.scripted_limits()
            body = self.product()
        if len(limits) <= 1:
            body, limits = self.over_components(body, limits)
        if len(limits) != 3 or not isinstance(limits[0], Name):
            raise NotationError(
                f"Give the index and both limits, as in {operation}(w_i, i, 1, D).",
                self.since(token.start),
            )
        return Series(limits[0].name, operation, args=(body, *limits[1:]))

    def scripted_limits(self) -> list[Node]:
        """The index and limits in `_{i=1}^{D}`, as many as are given."""
        scripts = {}
        while self.next.kind in ("_", "^") and self.next.kind not in scripts:
            kind = self.take().kind
            scripts[kind] = self.script()
        limits: list[Node] = []
        if lower := scripts.get("_"):
            limits += lower.args or [lower]
        if upper := scripts.get("^"):
            limits.append(upper)
        return limits

    def over_components(self, body: Node, limits: list[Node]) -> tuple[Node, list[Node]]:
        """The limits that `Σ w_i x_i` and NumPy's `sum(w*x)` leave unsaid."""
        vectors = {name for name, shape in self.scope.arrays.items() if is_vector(shape)}
        sizes = {self.scope.arrays[name][0] for name in free_names(body) if name in vectors}
        if len(sizes) != 1:
            return body, []
        used = [
            n.args[1] for n in walk(body) if isinstance(n, Index) and isinstance(n.args[1], Name)
        ]
        index = (limits or used or [Name("i")])[0]

        def by_component(node: Node) -> Node:
            if isinstance(node, Name) and node.name in vectors:
                return Index(args=(node, index))
            if isinstance(node, Call) and _WHOLE_VECTOR.match(self.text, node.span[0]):
                return node
            changed = map_args(node, by_component)
            if is_call(node, "dot"):
                return Multiply(args=changed.args)
            return Call("abs", args=changed.args) if is_call(node, "norm") else changed

        size = sizes.pop()
        last = Name(DIMENSION) if size == DIMENSION else number(int(size))
        each = body if limits or used else by_component(body)
        return each, [index, number(1), last] if holds_any(each, (Index,)) else []

    def calculus(self, token: Token) -> Node:
        if token.kind == "result":
            if self.scope.results is None or not token.value:
                raise NotationError("In a bank, type result(name of a derivation).", token.span)
            self.has_arrays = True
            return replace(self.scope.results(token.value))
        if token.kind in ("d/d", "∇"):
            if token.kind == "∇":
                self.need("_", "Name the variable, as in ∇_w.")
            variable = self.argument()
            return self.derivative(self.operand(), variable, number(int(token.value or 1)))
        if token.kind == "lim":
            return self.limit(token)
        match token.kind, self.arguments(token):
            case "diff", [body, variable]:
                return self.derivative(body, variable, number(1))
            case "diff", [body, variable, order]:
                return self.derivative(body, variable, order)
            case "subs", [body, Name(name), value]:
                return At(name, args=(body, value))
        usage = "diff(f, x)" if token.kind == "diff" else "subs(f, x, value)"
        raise NotationError(f"Type {usage}.", self.since(token.start))

    def operand(self) -> Node:
        """What d/dx acts on: the whole product, unless a bracket plainly closes it off."""
        place, opener = self.place(), self.next
        if opener.kind in ("(", "["):
            inside = self.power()
            delimits = opener.kind == "[" or not opener.spaced or not isinstance(inside, Add)
            goes_on = self.next.kind == "/" or (self.next.kind == "(" and not self.next.spaced)
            if delimits and not goes_on and self.last.kind in (")", "]"):
                return inside
            self.go_back(place)
        return self.product()

    def derivative(self, body: Node, variable: Node, order: Node) -> Node:
        if not isinstance(variable, Name | Index):
            raise NotationError("Differentiate by a name, as in diff(f, x).", variable.span)
        times = rational(order)
        if times is None or times not in range(1, 10):
            raise NotationError("The order of a derivative is from 1 to 9.", order.span)
        return Derivative(int(times), args=(body, variable))

    def limit(self, token: Token) -> Node:
        usage = "Type limit(f, x, 0), or limit(f, x, 0, +) for one side."
        scripted = self.accept("_")
        opener = self.need("{" if scripted else "(", usage)
        body = None if scripted else self.expression()
        if body:
            self.need(",", usage)
        variable = self.need("name", usage).value
        self.need("→" if scripted else ",", usage)
        point = self.signed(self.atom) if scripted else self.sum()
        side = ""
        if self.accept("^", ","):
            braced = self.accept("{")
            side = (self.accept("+") or self.need("-", usage)).kind
            if braced:
                self.close(braced, "}")
        self.close(opener, "}" if scripted else ")")
        return Limit(variable, side, args=(body or self.product(), point))
