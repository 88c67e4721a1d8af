"""The grammar of numbers, names, brackets, lists and LaTeX constructs."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from derive.notation.errors import MAX_DIGITS, NotationError
from derive.notation.grammar import Grammar
from derive.notation.lexer import Token
from derive.notation.scope import DIMENSION, is_array, is_vector
from derive.notation.tree import (
    FALSE,
    INFINITY,
    TRUE,
    Call,
    Constant,
    Divide,
    Listing,
    Name,
    Negate,
    Node,
    Number,
    Piecewise,
    Span,
    is_call,
    number,
)

_BARS_BY_RANK = "abs", "norm", "det"
_FIXED = {
    "∞": INFINITY,
    "true": TRUE,
    "otherwise": TRUE,
    "else": TRUE,
    "false": FALSE,
    "∅": Listing("{}"),
    "ℝ": Listing("()", args=(Negate(args=(INFINITY,)), INFINITY)),
}
_CLOSED_BY = {"(": (")", "]"), "[": ("]", ")"), "{": ("}",), "\\{": ("\\}",)}


def _stands_as_a_set(before: str, after: str) -> bool:
    """Whether `{1}` is a set rather than one of LaTeX's groups."""
    return before in ("in", "∉", "∪") or (before == "start" and after in ("end", "∪"))


class Atoms(Grammar):
    @abstractmethod
    def application(self, token: Token) -> Node | None: ...

    def atom(self) -> Node:
        token = self.next
        kind = token.kind
        if kind == "number":
            return self.number(self.take())
        if kind == "name":
            return self.name(self.take())
        if kind == "constant":
            return Constant(self.take().value, span=token.span)
        if kind in _CLOSED_BY:
            return self.bracket(self.take())
        node = self.application(token) or self.construct(token)
        if node is None:
            raise self.missing_value()
        return self.spanning(node, token.start)

    def number(self, token: Token) -> Node:
        digits = token.value
        scale = digits.lower().partition("e")[2]
        if len(digits) > MAX_DIGITS or (scale and abs(int(scale)) > MAX_DIGITS):
            raise NotationError(
                f"This number has more than {MAX_DIGITS:,} digits. Write it as a power.", token.span
            )
        value = Fraction(int(digits)) if digits.isdigit() else Fraction(digits)
        if self.next.kind == "vulgar" and digits.isdigit():
            return number(value + Fraction(self.take().value))
        return Number(value, digits, span=token.span)

    def name(self, token: Token) -> Node:
        if token.value == DIMENSION and self.scope.domain(DIMENSION) is None:
            sizes = {shape[0] for shape in self.scope.arrays.values() if is_vector(shape)}
            if len(sizes) == 1:
                return replace(number(int(sizes.pop())), span=token.span)
        return Name(token.value, span=token.span)

    def construct(self, token: Token) -> Node | None:
        match token.kind:
            case kind if kind in _FIXED:
                self.take()
                return replace(_FIXED[kind])  # A copy, since its span is about to be set.
            case "vulgar":
                return number(Fraction(self.take().value))
            case "frac":
                self.take()
                return Divide(args=(self.argument(), self.argument()))
            case "binom":
                self.take()
                return Call("binomial", args=(self.argument(), self.argument()))
            case "⌊" | "⌈":
                inside = self.enclosed("⌋" if token.kind == "⌊" else "⌉")
                return Call("floor" if token.kind == "⌊" else "ceil", args=(inside,))
            case "|(":
                return self.bars()
            case "⟨" | "<":
                return self.angle(self.take())
            case "cases":
                return self.cases(self.take())
            case "matrix":
                return self.matrix(self.take())
        return None

    def enclosed(self, closer: str) -> Node:
        opener = self.take()
        inside = self.sum()
        self.close(opener, closer)
        return inside

    def argument(self) -> Node:
        """A LaTeX command's argument: a group, or else one character, as in `\\frac15`."""
        token = self.next
        if token.kind == "number" and token.value.isdigit() and len(token.value) > 1:
            digit, token.value = token.value[0], token.value[1:]
            token.start += 1
            return Number(Fraction(digit), digit, span=(token.start - 1, token.start))
        self.descend(token)
        node = self.atom()
        self.depth -= 1
        return node

    def items(self) -> list[Node]:
        """Whatever stands between commas, up to a closing bracket."""
        outer, self.in_cases = self.in_cases, False
        items = [self.expression()]
        while self.next.kind == "," and self.peek().kind != "]":
            self.take()
            items.append(self.expression())
        self.in_cases = outer
        return items

    def bracket(self, opener: Token) -> Node:
        braces = opener.kind in ("{", "\\{")
        if braces and self.accept(*_CLOSED_BY[opener.kind]):
            return Listing("{}", span=self.since(opener.start))
        before = self.tokens[self.at - 2].kind if self.at > 1 else "start"
        rows = [self.items()]
        if self.accept("choose"):
            rows = [[Call("binomial", args=(rows[0][0], self.sum()))]]
        while self.accept(";"):
            rows.append(self.items())
        # `[3,]` is a vector with one component, where `[3]` is only a number in brackets.
        single = not self.accept(",") and len(rows) == 1 and len(rows[0]) == 1
        nested = self.last.kind == "]"
        # Only an interval, which has two ends, may close with the other kind of bracket.
        closers = _CLOSED_BY[opener.kind]
        closer = self.close(opener, *(closers if sum(map(len, rows)) == 2 else closers[:1]))
        span = self.since(opener.start)
        if single:
            inside = rows[0][0]
            is_set = opener.kind == "\\{" or (braces and _stands_as_a_set(before, self.next.kind))
            is_row = opener.kind == "[" and nested and isinstance(inside, Listing)
            if not is_row and (not is_set or isinstance(inside, Piecewise)):
                return self.spanning(inside, opener.start) if inside.args else inside
        return self.listed(rows, "{}" if braces else opener.kind + closer.kind, span)

    def listed(self, rows: list[list[Node]], brackets: str, span: Span) -> Node:
        self.has_arrays = True
        if len(rows) == 1 or all(len(row) == 1 for row in rows):
            return Listing(brackets, args=tuple(item for row in rows for item in row), span=span)
        inner = tuple(Listing("[]", args=tuple(row), span=span) for row in rows)
        return Listing("[]", args=inner, span=span)

    def bars(self) -> Node:
        """`|x|` is a size, a length or a determinant, and `||x||` is one pair of bars, not two."""
        opens_twice = self.peek().kind == "|("
        inside = self.enclosed(")|")
        doubled = opens_twice and inside.span[1] >= self.last.start
        if doubled and is_call(inside, "abs", "norm", "det"):
            return Call("abs" if is_call(inside, "abs") else "norm", args=inside.args)
        return Call(_BARS_BY_RANK[self.rank(inside)], args=(inside,))

    def rank(self, node: Node) -> int:
        """0 for a number, 1 for a vector and 2 for a matrix."""
        shape = self.shape(node)
        return len(shape) if is_array(shape) else 0

    def angle(self, opener: Token) -> Node:
        items = [self.sum()]
        while self.accept(","):
            items.append(self.sum())
        if self.next.kind == ">=":  # In `<w, x>= 0` the lexer has run two signs together.
            self.next.kind = "="
        else:
            self.close(opener, ">" if opener.kind == "<" else "⟩")
        if len(items) == 1:
            raise NotationError("Something is missing before this.", opener.span)
        if len(items) == 2 and self.rank(items[0]):
            return Call("dot", args=tuple(items))
        if len(items) == 2 and all(isinstance(item, Name) for item in items):
            raise NotationError(
                "These are not vectors. Type a*b for a product, or (a, b) for a pair.",
                self.since(opener.start),
            )
        return self.listed([items], "()", opener.span)

    def rows(self, opener: Token, row: Callable[[], list[Node]]) -> list[list[Node]]:
        outer, self.in_cases = self.in_cases, True
        rows = [row()]
        while self.accept("row") and self.next.kind != "\\end":
            rows.append(row())
        self.close(opener, "\\end")
        self.in_cases = outer
        return rows

    def cases(self, opener: Token) -> Node:
        def piece() -> list[Node]:
            value = self.expression()
            while self.accept(",", "&", "if"):
                pass
            condition = self.expression()
            self.accept(",", ";", "·")
            return [value, condition]

        return Piecewise(args=tuple(part for row in self.rows(opener, piece) for part in row))

    def matrix(self, opener: Token) -> Node:
        def entries() -> list[Node]:
            row = [self.expression()]
            while self.accept("&"):
                row.append(self.expression())
            return row

        table = self.listed(self.rows(opener, entries), "()", self.since(opener.start))
        return Call("det", args=(table,)) if opener.value == "vmatrix" else table

    def indices(self, base: Node) -> list[Node]:
        token = self.take()
        if token.kind == "index":
            text = token.value
            if len(text) > 9:
                raise NotationError("There is no such component.", token.span)
            parts = list(text) if self.rank(base) == 2 and len(text) == 2 else [text]
            return [number(int(p)) if p.isdigit() else Name(p, span=token.span) for p in parts]
        if token.kind == "[":
            indices = self.items()
            self.close(token, "]")
            more = self.next.kind == "[" and len(indices) < self.rank(base)
            return indices + (self.indices(base) if more else [])
        index = self.argument()
        if self.rank(base) == 2 and isinstance(index, Number) and len(index.digits) == 2:
            return [number(int(digit)) for digit in index.digits if digit.isdigit()]
        return list(index.args) if self.rank(base) == 2 and index.args else [index]
