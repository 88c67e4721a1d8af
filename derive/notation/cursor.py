"""A place in a list of tokens, and the errors that come of finding the wrong one there."""

from derive.notation.bars import CLOSERS, settle_bars
from derive.notation.errors import NotationError, excerpt
from derive.notation.lexer import Lexer, Token
from derive.notation.scope import SCALAR, Scope, Shape
from derive.notation.shapes import shape_of
from derive.notation.tree import Node, Span

_MAX_RETURNS = 200
_SHOWN = {")|": "|", "\\end": "\\end{...}"}


class Cursor:
    def __init__(self, text: str, scope: Scope) -> None:
        self.text = text
        self.scope = scope
        self.tokens = Lexer(text, scope).run()
        kinds = {token.kind for token in self.tokens}
        if "|" in kinds:
            settle_bars(self.tokens)
        self.kinds = kinds
        self.at = self.returns = 0
        self.expansions: list[str] = []
        self.next = self.last = self.tokens[0]
        # Shapes steer the reading of products and bars, but only where there can be vectors.
        self.has_arrays = bool(scope.arrays or scope.functions)

    def take(self) -> Token:
        self.last = self.next
        self.at += 1
        if self.last.kind != "end":
            self.next = self.tokens[self.at]
        return self.last

    def accept(self, *kinds: str) -> Token | None:
        return self.take() if self.next.kind in kinds else None

    def place(self) -> tuple[int, Token, Token]:
        return self.at, self.next, self.last

    def go_back(self, place: tuple[int, Token, Token]) -> None:
        """Reading again is counted, since nested second tries would double the work each time."""
        self.returns += 1
        if self.returns > _MAX_RETURNS:
            raise NotationError("This is too hard to read. Add brackets.", place[1].span)
        self.at, self.next, self.last = place

    def peek(self, ahead: int = 1) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def since(self, start: int) -> Span:
        return start, self.last.end

    def spanning(self, node: Node, start: int) -> Node:
        """A node that this parser has just made, placed from `start` to here."""
        object.__setattr__(node, "span", (start, self.last.end))
        return node

    def typed(self, start: int, end: int) -> str:
        return excerpt(self.text[start:end])

    def need(self, kind: str, mend: str) -> Token:
        if self.next.kind != kind:
            raise NotationError(mend, self.next.span)
        return self.take()

    def close(self, opener: Token, *kinds: str) -> Token:
        if self.next.kind in kinds:
            return self.take()
        wanted = _SHOWN.get(kinds[0], kinds[0])
        if self.next.kind == "end":
            raise NotationError(f"This is never closed. Add {wanted} where it ends.", opener.span)
        if self.next.kind in CLOSERS:
            raise NotationError(
                f"This does not match {self.typed(*opener.span)}. Type {wanted} here.",
                self.next.span,
            )
        raise self.unexpected()

    def unexpected(self) -> NotationError:
        found = self.typed(*self.next.span)
        if self.next.kind in CLOSERS:
            return NotationError(f"Nothing opens this {found}. Remove it.", self.next.span)
        return NotationError(f"{found} does not belong here. Remove it.", self.next.span)

    def missing_value(self) -> NotationError:
        if self.at == 0 and self.next.kind == "end":
            return NotationError("There is nothing here. Type an answer.", (0, 0))
        place = f"after {self.typed(*self.last.span)}" if self.at else "at the start"
        return NotationError(
            f"Something is missing {place}. Add a number or a name.", self.next.span
        )

    def shape(self, node: Node) -> Shape:
        """A first look at a shape. Faults wait for the check of the whole tree."""
        try:
            return shape_of(node, self.loose_scope()) if self.has_arrays else SCALAR
        except NotationError:
            return SCALAR

    def loose_scope(self) -> Scope:
        """A sum's index is declared only after its body is read."""
        if not self.scope.open and self.kinds & {"sum", "product", "Σ", "Π"}:
            return Scope(self.scope.symbols, open=True)
        return self.scope
