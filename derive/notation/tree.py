"""Mathematics as it was written: nothing is reordered, merged or worked out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from operator import is_

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Node:
    """`args` are the children. Each kind of node says what they mean."""

    args: tuple[Node, ...] = field(default=(), kw_only=True)
    span: Span = field(default=(0, 0), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Number(Node):
    """An integer or a decimal, never negative. `digits` is its spelling."""

    value: Fraction
    digits: str = field(compare=False)


@dataclass(frozen=True, slots=True)
class Name(Node):
    """A symbol, spelled in ASCII: `eta`, `y_hat`, `w1`."""

    name: str


@dataclass(frozen=True, slots=True)
class Constant(Node):
    """`pi`, `e`, `oo`, `true` or `false`."""

    name: str


@dataclass(frozen=True, slots=True)
class Index(Node):
    """A vector and one index, or a matrix and two, counted from 1."""


@dataclass(frozen=True, slots=True)
class Add(Node):
    """Terms. A subtracted term is a `Negate`."""


@dataclass(frozen=True, slots=True)
class Negate(Node):
    """One operand."""


@dataclass(frozen=True, slots=True)
class Multiply(Node):
    """Factors, taken from the left. Two vectors multiply to their dot product."""


@dataclass(frozen=True, slots=True)
class Divide(Node):
    """Numerator and denominator."""


@dataclass(frozen=True, slots=True)
class Power(Node):
    """Base and exponent."""


@dataclass(frozen=True, slots=True)
class Call(Node):
    """The arguments of a row of `functions.FUNCTIONS`: `sqrt`, `abs`, `dot`, `norm` and so on."""

    function: str


@dataclass(frozen=True, slots=True)
class Listing(Node):
    """Items between `brackets`.

    "()" and "[]" hold a vector, or a matrix's rows; "{}" a set; "(]" and "[)" an interval. ""
    is a bare `2, 3`. Next to `in`, two items in "()" or "[]" are an interval too.
    """

    brackets: str = "()"


@dataclass(frozen=True, slots=True)
class Relation(Node):
    """A chain of operands with `=`, `!=`, `<`, `<=`, `>`, `>=` or `in` between them."""

    signs: tuple[str, ...]

    @property
    def links(self) -> Iterator[tuple[Node, str, Node]]:
        """Each sign with the operands on its left and right."""
        return zip(self.args, self.signs, self.args[1:], strict=False)


@dataclass(frozen=True, slots=True)
class Logic(Node):
    """Statements joined by `and` or `or`, or one under `not`."""

    word: str


@dataclass(frozen=True, slots=True)
class Piecewise(Node):
    """Value, condition, value, condition... The first that holds counts; `otherwise` is TRUE."""

    @property
    def pieces(self) -> list[tuple[Node, Node]]:
        return list(zip(self.args[::2], self.args[1::2], strict=True))


@dataclass(frozen=True, slots=True)
class Series(Node):
    """A `sum` or `product`: the body, then the first and last values of `index`."""

    index: str
    operation: str = "sum"


@dataclass(frozen=True, slots=True)
class Derivative(Node):
    """The body, and the `Name` or `Index` that varies. By a vector it is the gradient."""

    order: int = 1


@dataclass(frozen=True, slots=True)
class Limit(Node):
    """The body, and the point that `variable` tends to, from the `side` "+", "-" or both ("")."""

    variable: str
    side: str = ""


@dataclass(frozen=True, slots=True)
class At(Node):
    """The body, and the value that `variable` takes once the body is worked out."""

    variable: str


TRUE = Constant("true")
FALSE = Constant("false")
INFINITY = Constant("oo")


def number(value: int | Fraction) -> Node:
    """A rational in lowest terms, as a person would write it."""
    if value < 0:
        return Negate(args=(number(-value),))
    if value.denominator > 1:
        return Divide(args=(number(value.numerator), number(value.denominator)))
    return Number(Fraction(value), str(value))


def call(function: str, *args: Node) -> Call:
    return Call(function, args=args)


def relation(left: Node, sign: str, right: Node) -> Relation:
    return Relation((sign,), args=(left, right))


def joined(word: str, statements: list[Node]) -> Node:
    """The `and` or the `or` of any number of statements."""
    if not statements:
        return TRUE if word == "and" else FALSE
    return statements[0] if len(statements) == 1 else Logic(word, args=tuple(statements))


def sum_of(terms: Sequence[Node]) -> Node:
    if len(terms) > 1:
        return Add(args=tuple(terms))
    return terms[0] if terms else number(0)


def product_of(factors: Sequence[Node]) -> Node:
    if len(factors) > 1:
        return Multiply(args=tuple(factors))
    return factors[0] if factors else number(1)


def quotient_of(above: Sequence[Node], below: Sequence[Node]) -> Node:
    """One product over another, with no fraction bar if there is nothing below."""
    return Divide(args=(product_of(above), product_of(below))) if below else product_of(above)


def membership(member: Node, among: Node) -> Node:
    """`member in among`, as equations and inequalities."""
    if not isinstance(among, Listing):
        return joined("or", [membership(member, part) for part in among.args])
    if among.brackets in ("{}", ""):
        return joined("or", [relation(member, "=", item) for item in among.args])
    signs = tuple("<" if bracket in "()" else "<=" for bracket in among.brackets)
    return Relation(signs, args=(among.args[0], member, among.args[1]))


def entries(node: Node) -> list[Node]:
    """The items of a list, and of the lists inside it, row by row. Anything else is one entry."""
    if not isinstance(node, Listing):
        return [node]
    return [entry for item in node.args for entry in entries(item)]


def is_finite_set(node: Node) -> bool:
    return isinstance(node, Listing) and node.brackets == "{}"


def is_bare_list(node: Node) -> bool:
    """Whether it is items with no brackets around them, as `2, 3` is."""
    return isinstance(node, Listing) and not node.brackets


def is_call(node: Node, *functions: str) -> bool:
    return isinstance(node, Call) and node.function in functions


def signs_in(node: Node) -> set[str]:
    """The signs of all the relations in a statement."""
    return {sign for part in walk(node) if isinstance(part, Relation) for sign in part.signs}


def size(node: Node) -> int:
    return sum(1 for _ in walk(node))


def unknowns_in(node: Node) -> list[Node]:
    """The names and components in the node, each once, in reading order."""
    if isinstance(node, Name | Index):
        return [node]
    return list(dict.fromkeys(unknown for part in node.args for unknown in unknowns_in(part)))


def has_calculus(node: Node) -> bool:
    """Whether a derivative, a limit or a substitution is still to be carried out."""
    return holds_any(node, (Derivative, Limit, At))


def has_decimals(node: Node) -> bool:
    return any(isinstance(part, Number) and part.value.denominator > 1 for part in walk(node))


def walk(node: Node) -> Iterator[Node]:
    """The node and all beneath it, in reading order."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += node.args[::-1]


def holds_any(node: Node, kinds: tuple[type[Node], ...]) -> bool:
    """Whether the node, or any beneath it, is of one of these kinds."""
    nodes = [node]
    for part in nodes:  # The list grows as it is read, which is quicker than `walk`.
        if type(part) in kinds:
            return True
        nodes += part.args
    return False


def rational(node: Node) -> Fraction | None:
    """The value of a node written as a number or a fraction, perhaps negative."""
    match node:
        case Number(value):
            return value
        case Negate(args=[operand]) if (inner := rational(operand)) is not None:
            return -inner
        case Divide(args=[top, Number(bottom)]) if bottom and not isinstance(top, Divide):
            return None if (inner := rational(top)) is None else inner / bottom
    return None


def map_args(node: Node, change: Callable[[Node], Node]) -> Node:
    """The node with each child changed. It is the same object if no child is."""
    args = tuple(map(change, node.args))
    return node if all(map(is_, args, node.args)) else replace(node, args=args)


_BINDERS = Series, Limit, At


def _bound_name(node: Node) -> str | None:
    """The name that is a dummy within the node's first child."""
    if isinstance(node, Series):
        return node.index
    return node.variable if isinstance(node, Limit | At) else None


def free_names(node: Node) -> list[str]:
    """The symbols that the node depends on, in reading order."""
    names: dict[str, None] = {}
    stack = [node]
    while stack:
        part = stack.pop()
        if type(part) is Name:
            names[part.name] = None
        elif isinstance(part, _BINDERS):
            bound = _bound_name(part)
            names |= {name: None for name in free_names(part.args[0]) if name != bound}
            stack += reversed(part.args[1:])
        else:
            stack += part.args[::-1]
    return list(names)


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """Put values in place of names, all at once, with nothing worked out."""
    if isinstance(node, Name):
        return values.get(node.name, node)
    if isinstance(node, Derivative):
        # A variable takes its value after the differentiation, not before.
        for name in free_names(node.args[1]):
            if name in values:
                return substitute(At(name, args=(node, Name(name))), values)
    if (bound := _bound_name(node)) in values:
        others = {name: value for name, value in values.items() if name != bound}
        limits = (substitute(child, values) for child in node.args[1:])
        return replace(node, args=(substitute(node.args[0], others), *limits))
    return map_args(node, lambda child: substitute(child, values))
