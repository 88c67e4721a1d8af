"""The grammar of operators, from the loosest binding to the tightest. Atoms are in `atoms`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import pairwise

from derive.notation.bars import CLOSERS, OPENERS
from derive.notation.cursor import Cursor
from derive.notation.errors import MAX_BRACKETS, NotationError, ambiguous
from derive.notation.lexer import Token
from derive.notation.scope import is_array, is_vector
from derive.notation.shapes import is_transposed
from derive.notation.tree import (
    TRUE,
    Add,
    Call,
    Constant,
    Divide,
    Index,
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
    free_names,
    is_call,
    number,
    rational,
)

SIGNS = ("=", "!=", "<", "<=", ">", ">=", "in")
_ADDING = ("+", "-", "±", "∓")
STARTS_A_FACTOR = {
    *["number", "vulgar", "name", "constant", "function", "macro", "result", "∞", "piecewise"],
    *["(", "[", "{", "|(", "⟨", "⌊", "⌈", "√", "frac", "binom", "cases", "matrix"],
    *["Σ", "Π", "sum", "product", "diff", "d/d", "∇", "lim", "subs"],
}
_TIGHTNESS = ["", "*", "·", "×"]
_POSTFIX = {"^", "!", "'", "transpose", "index", "_", "[", ".dot", "°"}


def _vector_product(factors: tuple[Node, ...], marks: list[str]) -> Node:
    """Two vectors multiplied, with any numbers that stand between them."""
    first, *rest = factors
    span = first.span[0], rest[-1].span[1]
    if not is_transposed(first):
        if "×" in marks:
            right = rest[0] if len(rest) == 1 else Multiply(args=tuple(rest), span=span)
            return Call("cross", args=(first, right), span=span)
        if len(rest) == 1:
            return Call("dot", args=factors, span=span)
    return Multiply(args=factors, span=span)


class Grammar(Cursor, ABC):
    depth = 0
    in_cases = False
    in_angle = False

    @abstractmethod
    def atom(self) -> Node: ...

    @abstractmethod
    def indices(self, base: Node) -> list[Node]: ...

    def expression(self) -> Node:
        start = self.next.start
        value = self.logic("or")
        if self.next.kind != "if" or self.in_cases:
            return value
        pieces = [value]
        while self.accept("if"):
            pieces.append(self.logic("or"))
            if self.next.kind in (",", ";") and self.more_pieces():
                self.take()
                self.accept("else", "otherwise")
            elif not self.accept("else", "otherwise"):
                break
            pieces.append(self.logic("or"))
        else:
            self.accept("otherwise", "else")
            pieces.append(TRUE)
        return Piecewise(args=tuple(pieces), span=self.since(start))

    def more_pieces(self) -> bool:
        return any(token.kind in ("if", "otherwise", "else") for token in self.tokens[self.at :])

    def logic(self, word: str) -> Node:
        start = self.next.start
        joiners = (word, "&") if word == "and" and not self.in_cases else (word,)
        parts = [self.logic("and") if word == "or" else self.relation()]
        while self.next.kind in joiners:
            self.take()
            parts.append(self.logic("and") if word == "or" else self.relation())
        if len(parts) == 1:
            return parts[0]
        return Logic(word, args=tuple(parts), span=self.since(start))

    def relation(self) -> Node:
        start = self.next.start
        if self.next.kind == "not":
            self.descend(self.take())
            denied = self.relation()
            self.depth -= 1
            return Logic("not", args=(denied,), span=self.since(start))
        operands, signs = [self.union()], list[str]()
        if self.accept("∉"):
            member = Relation(("in",), args=(operands[0], self.union()))
            return Logic("not", args=(member,), span=self.since(start))
        while self.next.kind in SIGNS:
            second_equals = self.next.kind == "=" and signs == ["="]
            if second_equals and self.ends_with_a_second_unknown(operands):
                raise NotationError("Put and, or, or a comma before this.", self.last.span)
            signs.append(self.take().kind)
            operands.append(self.union())
        if not signs:
            return operands[0]
        return Relation(tuple(signs), args=tuple(operands), span=self.since(start))

    def ends_with_a_second_unknown(self, operands: list[Node]) -> bool:
        """As `x = 1 y` does in `x = 1 y = 2`."""
        first, second = operands
        if not (isinstance(first, Name | Index) and isinstance(second, Multiply | Negate)):
            return False
        name = self.tokens[self.at - 2] if self.last.kind == "index" else self.last
        return name.kind == "name" and name.spaced and len(free_names(second)) == 1

    def union(self) -> Node:
        start = self.next.start
        parts = [self.sum()]
        while self.next.kind == "∪":
            self.take()
            parts.append(self.sum())
        if len(parts) == 1:
            return parts[0]
        return Call("union", args=tuple(parts), span=self.since(start))

    def sum(self) -> Node:
        start = self.next.start
        terms = [self.signed(self.product)]
        while self.next.kind in _ADDING:
            terms.append(self.signed(self.product))
        return terms[0] if len(terms) == 1 else Add(args=tuple(terms), span=self.since(start))

    def descend(self, token: Token) -> None:
        self.depth += 1
        if self.depth > MAX_BRACKETS:
            raise NotationError(
                f"This is nested more than {MAX_BRACKETS} deep. Simplify it.", token.span
            )

    def signed(self, operand: Callable[[], Node]) -> Node:
        if self.next.kind not in _ADDING:
            return operand()
        sign = self.take()
        self.descend(sign)
        value = self.signed(operand)
        self.depth -= 1
        span = self.since(sign.start)
        if sign.kind in "±∓":
            return Call(sign.kind, args=(value,), span=span)
        return Negate(args=(value,), span=span) if sign.kind == "-" else value

    def starts_factor(self) -> bool:
        return self.next.kind in STARTS_A_FACTOR or (self.next.kind == "<" and self.angle_ahead())

    def angle_ahead(self) -> bool:
        """Whether `<` opens `<w, x>`, with a whole vector on each side of the comma."""
        side_has_vector, depth = [False], 0
        for token, after in pairwise(self.tokens[self.at + 1 :]):
            if token.kind in OPENERS:
                depth += 1
            elif token.kind in CLOSERS:
                depth -= 1
            if depth < 0 or token.kind in (*SIGNS, "and", "or", "if", "else"):
                return token.kind in (">", ">=") and side_has_vector == [True, True]
            if token.kind == "," and not depth:
                side_has_vector.append(False)
            elif token.value in self.scope.arrays and after.kind not in ("index", "_", "[", ")|"):
                side_has_vector[-1] = True
        return False

    def product(self) -> Node:
        start = self.next.start
        # Each factor's mark is the multiplication sign before it, if it has one.
        factors, marks = [self.power()], [""]
        while True:
            kind = self.next.kind
            if kind == "/":
                # In `a/b * c/d` the second numerator is c, as on the page.
                after_fraction = len(factors) > 1 and isinstance(factors[0], Divide)
                kept = 1 if after_fraction and not is_array(self.shape(factors[0])) else 0
                begins = factors[1].span[0] if kept else start
                top = self.joined(factors[kept:], marks[kept:], begins)
                factors[kept:], marks = [self.quotient(top, begins)], marks[: kept + 1]
            elif kind in ("*", "·", "×"):
                marks.append(self.take().kind)
                if kind == "·" and self.next.kind == "+":
                    raise self.missing_value()
                factors.append(self.signed(self.power))
            elif self.starts_factor():
                marks.append("")
                factors.append(self.beside(factors[-1]))
            else:
                return self.joined(factors, marks, start)

    def beside(self, left: Node) -> Node:
        """A factor with no sign before it. Numbers placed so are easily misread."""
        before, first = self.last, self.next
        right = self.power()
        span = before.start, self.last.end
        a, b = self.typed(*before.span), self.typed(*right.span)
        if before.kind == "number" and first.kind == "number":
            if first.value.startswith(".") and not first.spaced:
                raise NotationError("A number has one decimal point. Remove the other.", span)
            if self.next.kind == "/" and isinstance(left, Number):
                b = self.typed(first.start, self.peek().end)
                raise ambiguous(f"{a} + {b}", f"{a}*{b}", (before.start, self.peek().end))
            if "." in a + b:
                raise NotationError("Put a comma or a sign between these numbers.", span)
            if isinstance(left, Number | Negate | Divide) or not self.starts_factor():
                raise ambiguous(a + b, f"{a}*{b}", span)
        elif first.kind in ("frac", "vulgar") and isinstance(left, Number) and rational(right):
            raise ambiguous(f"{a} + {b}", f"{a}*{b}", span)
        elif first is self.last and first.kind == "number":
            whole = self.typed(left.span[0], first.start)
            if not first.spaced and not self.starts_factor():
                raise ambiguous(f"{whole}^{b}", f"{whole}*{b}", first.span)
        return right

    def quotient(self, top: Node, start: int) -> Node:
        """A factor straight after the denominator, as in `a/bc`, may be read as part of it."""
        plain_top = self.last.kind == "number" and rational(top) is not None
        slash = self.take()
        bottom = self.signed(self.power)
        whole = Divide(args=(top, bottom), span=self.since(start))
        if not self.starts_factor():
            return whole
        last, after = self.last, self.next
        bracket = after.kind in ("(", "|(", "[", "{")
        if isinstance(bottom, Number) and last.kind == "number":
            clear = after.spaced or (plain_top and bracket)
        else:
            clear = after.spaced and last.kind in (")", ")|", "}") and not bracket
        if clear:
            return whole
        place = self.place()
        following = self.power()
        if isinstance(following, Series) or is_array(self.shape(following)):
            self.go_back(place)
            return whole
        a, b = self.typed(start, slash.start), self.typed(slash.end, last.end)
        c = self.typed(after.start, self.last.end)
        raise ambiguous(f"{a}/({b}*{c})", f"({a}/{b})*{c}", self.since(slash.start))

    def joined(self, factors: list[Node], marks: list[str], start: int) -> Node:
        if len(factors) > 1 and self.has_arrays:
            factors = self.paired(factors, marks)
        if len(factors) == 1:
            return factors[0]
        return Multiply(args=tuple(factors), span=self.since(start))

    def paired(self, factors: list[Node], marks: list[str]) -> list[Node]:
        """Group vectors in pairs: after a T, then at the tightest sign, then from the left."""
        shapes = [self.shape(factor) for factor in factors]
        vectors = [place for place, shape in enumerate(shapes) if is_vector(shape)]
        # A matrix binds to its neighbours, so that only a T can regroup a product that has one.
        loose = all(len(shape) < 2 for shape in shapes)
        pairs = [
            (i, j)
            for i, j in pairwise(vectors)
            if is_transposed(factors[i]) or (loose and not is_transposed(factors[j]))
        ]
        if not pairs:
            return factors

        def precedence(pair: tuple[int, int]) -> tuple[bool, int]:
            i, j = pair
            return is_transposed(factors[i]), max(map(_TIGHTNESS.index, marks[i + 1 : j + 1]))

        i, j = max(pairs, key=precedence)
        product = _vector_product(tuple(factors[i : j + 1]), marks[i + 1 : j + 1])
        regrouped = [*factors[:i], product, *factors[j + 1 :]]
        return self.paired(regrouped, marks[: i + 1] + marks[j + 1 :])

    def power(self) -> Node:
        first = self.next
        self.descend(first)
        node = self.atom()
        while self.next.kind in _POSTFIX and (longer := self.postfix(node, first.start)):
            node = self.spanning(longer, first.start)
        self.depth -= 1
        return node

    def postfix(self, node: Node, start: int) -> Node | None:
        token = self.next
        match token.kind:
            case "^":
                self.take()
                return Power(args=(node, self.exponent(node, start)))
            case "!":
                if self.peek().kind == "!":
                    raise NotationError("Type (n!)! for a factorial of a factorial.", token.span)
                self.take()
                return Call("factorial", args=(node,))
            case "°" if self.in_angle:
                self.take()
                return Divide(args=(Multiply(args=(node, Constant("pi"))), number(180)))
            case "°":
                raise NotationError(
                    "Type the angle without °, in the unit that is asked.", token.span
                )
            case ".dot":
                self.take()
                other = self.atom()
                vectors = is_vector(self.shape(node)) and is_vector(self.shape(other))
                return Call("dot", args=(node, other)) if vectors else Multiply(args=(node, other))
        array = is_array(self.shape(node))
        if token.kind in ("'", "transpose"):
            self.take()
            if not array and token.value == "T":
                return Power(args=(node, Name("T", span=token.span)))
            if not array and token.kind == "'":
                raise NotationError("Work this derivative out, and type the result.", token.span)
            return Call("transpose", args=(node,)) if array else node
        if token.kind == "_" and not array:
            self.take()
            # Only the 2 of ‖w‖₂ is allowed, and it changes nothing.
            is_length = any(is_call(part, "norm", "abs") for part in (node, *node.args))
            if self.atom() != number(2) or not is_length:
                raise NotationError("This takes no subscript. Remove it.", self.since(token.start))
            return node
        if token.kind == "[" and (token.spaced or not array or not isinstance(node, Name)):
            return None
        return Index(args=(node, *self.indices(node)))

    def exponent(self, base: Node, start: int) -> Node:
        """Without braces, what follows may be read as part of it, as in `e^2z` and `x^1/2`."""
        first = self.next
        if first.kind == "{" and self.peek().kind != "end":
            value = self.atom()
            if self.accept("^"):
                return Power(args=(value, self.exponent(value, first.start)))
            return value
        value = self.signed(self.power)
        last, after = self.last, self.next
        if after.spaced or last.kind not in ("number", "name", "constant"):
            return value
        fraction = after.kind == "/" and self.peek().kind == "number" and rational(value) in (1, -1)
        fixed_base = isinstance(base, Constant | Number)
        if last.kind == "number":
            unclear = fixed_base and after.kind in ("name", "constant", "(", "√")
        else:
            unclear = after.kind in ("name", "constant")
        if not fraction and not unclear:
            return value
        if fraction:
            self.take()
        self.atom()
        b, e = self.typed(start, first.start), self.typed(first.start, last.end)
        rest = self.typed(after.start, self.last.end)
        outside = f"({b}{e}){rest}" if fraction else f"({b}{e})*{rest}"
        raise ambiguous(f"{b}({e}{rest})", outside, self.since(first.start))
