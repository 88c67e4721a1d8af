"""Reading an answer in the light of what kind of thing the key is."""

from dataclasses import dataclass

from derive.checking import habits
from derive.checking.solved import stated_values
from derive.notation import SCALAR, SET, STATEMENT, NotationError, Scope, Shape, shape_of
from derive.notation.errors import MAX_CHARACTERS
from derive.notation.reading import parse_shaped
from derive.notation.scope import is_array, is_same_kind
from derive.notation.shapes import describe
from derive.notation.tree import (
    Listing,
    Name,
    Node,
    Relation,
    free_names,
    is_bare_list,
    is_finite_set,
    joined,
    relation,
    signs_in,
)


def read_answer(text: str, key: Node, shape: Shape, scope: Scope) -> tuple[Node, Shape]:
    """The answer's tree and shape. Raises NotationError if it is not the kind of thing asked."""
    try:
        return _Reader(key, shape, scope).read(text)
    except NotationError as error:
        error.text = error.text or text
        raise


def _kind(node: Node, shape: Shape) -> str:
    if is_bare_list(node):
        return f"a list of {len(node.args)} values"
    return "a formula" if shape == SCALAR and free_names(node) else describe(shape)


@dataclass
class _Reader:
    key: Node
    shape: Shape
    scope: Scope

    def read(self, text: str) -> tuple[Node, Shape]:
        plainer = self.plainer(text) if len(text) <= MAX_CHARACTERS else text
        node, found = parse_shaped(plainer, self.scope)
        if self.shape == STATEMENT and found != STATEMENT:
            return self.as_statement(node, found), STATEMENT
        if self.shape == SET:
            return self.as_set(node, found), SET
        if is_finite_set(node) and len(node.args) == 1:  # LaTeX's braces around the whole.
            node, found = node.args[0], shape_of(node.args[0], self.scope)
        if not is_same_kind(found, self.shape):
            raise self.wrong_kind(node, found, _kind(self.key, self.shape))
        return node, found

    def wrong_kind(self, node: Node, found: Shape, wanted: str) -> NotationError:
        return NotationError(f"This is {_kind(node, found)}. Type {wanted}.", node.span)

    @property
    def unknown(self) -> str | None:
        """The question's one unknown, where it has just one."""
        names = free_names(self.key)
        alone = len(self.scope.symbols) == len(names) == 1 and not self.scope.arrays
        return names[0] if alone else None

    def plainer(self, text: str) -> str:
        """The text in the notation proper, without the habits that this kind of key explains."""
        key, shape = self.key, self.shape
        if shape in (STATEMENT, SET):
            text = habits.as_solutions(text, self.unknown if shape == STATEMENT else "x")
        if shape != STATEMENT:
            text = habits.without_label(text, self.scope, key)
        if is_array(shape):
            return habits.with_commas(text)
        if "," in text and self.asks_for_one_number():
            return habits.with_decimal_point(text)
        return text

    def asks_for_one_number(self) -> bool:
        if isinstance(self.key, Relation):
            return self.key.signs == ("=",) and bool(stated_values(self.key))
        return self.shape == SCALAR

    def as_set(self, node: Node, found: Shape) -> Node:
        """Members may be listed without braces, and a pair may be an interval."""
        if found == SET:
            return node
        finite = is_finite_set(self.key)
        bracketed = isinstance(node, Listing) and not is_bare_list(node)
        if bracketed and found == (2,) and not finite:
            return node
        of_points = finite and any(isinstance(member, Listing) for member in self.key.args)
        if found == STATEMENT or (bracketed and len(found) == 1 and not of_points):
            wanted = "a set, as in {1, 2}" if finite else "an interval, as in [0, 1)"
            raise self.wrong_kind(node, found, wanted)
        lists_members = is_bare_list(node) or (bracketed and len(found) == 2)
        return Listing("{}", args=node.args if lists_members else (node,), span=node.span)

    def as_statement(self, node: Node, found: Shape) -> Node:
        """Values may be listed, or given as a set or an interval, where it is clear whose."""
        names, signs = free_names(self.key), signs_in(self.key)
        equations = signs <= {"=", "in"}
        bracketed = isinstance(node, Listing) and node.brackets in ("()", "[]")
        if self.unknown and not free_names(node):
            unknown, pair = Name(self.unknown), bracketed and found == (2,)
            if pair and signs == {"="}:
                words = "This could be an interval. List values in braces, as in {2, 3}."
                raise NotationError(words, node.span)
            if pair or (found == SET and not (is_finite_set(node) and node.args)):
                return relation(unknown, "in", node)
            values = node.args if isinstance(node, Listing) else [node]
            if (equations or found == SET) and not any(isinstance(x, Listing) for x in values):
                return joined("or", [relation(unknown, "=", value) for value in values])
        # `(1, 2)` gives x and y, if they are declared in that order and are all that there is.
        in_order = list(self.scope.symbols) == sorted(names) and not self.scope.arrays
        if bracketed and in_order and equations and found == (len(names),) and not free_names(node):
            return relation(Listing(args=tuple(map(Name, sorted(names)))), "=", node)
        wanted = "an equation" if equations else "an inequality"
        raise self.wrong_kind(node, found, f"{wanted} in {', '.join(names)}")
