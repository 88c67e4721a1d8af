"""Whether a tree is a number, a vector, a matrix, a set or a statement, and whether it fits."""

from derive.notation.errors import MAX_COMPONENTS, MAX_DEPTH, MAX_NODES, NotationError
from derive.notation.functions import FUNCTIONS
from derive.notation.scope import (
    DIMENSION,
    SCALAR,
    SET,
    STATEMENT,
    Scope,
    Shape,
    is_array,
    is_vector,
)
from derive.notation.tree import (
    INFINITY,
    Add,
    At,
    Call,
    Constant,
    Derivative,
    Divide,
    Index,
    Limit,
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
    is_call,
    is_finite_set,
    rational,
)
from derive.notation.words import unknown_name


def describe(shape: Shape) -> str:
    if not is_array(shape):
        return {SCALAR: "a number", STATEMENT: "an equation or inequality", SET: "a set"}[shape]
    if len(shape) == 2:
        return f"a {shape[0]} by {shape[1]} matrix"
    return "a vector" if shape == (DIMENSION,) else f"a vector of length {shape[0]}"


def is_infinite(node: Node) -> bool:
    return infinite_sign(node) != 0


def infinite_sign(node: Node) -> int:
    """1 for infinity, -1 for its negative, and 0 for anything finite."""
    return -infinite_sign(node.args[0]) if type(node) is Negate else int(node == INFINITY)


def is_transposed(node: Node) -> bool:
    """Whether a vector is written as a row. A list with a T is, by custom, a column."""
    return is_call(node, "transpose") and not isinstance(node.args[0], Listing)


def shape_of(node: Node, scope: Scope) -> Shape:
    """The node's shape. Raises NotationError where parts do not fit or a name is unknown."""
    return _Shapes(scope).of(node)


class _Shapes:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.bound: list[str] = []
        self.depth = self.nodes = 0

    def of(self, node: Node) -> Shape:
        if isinstance(node, Number):
            return SCALAR
        if isinstance(node, Name):
            return self.name(node)
        self.depth += 1
        self.nodes += len(node.args)
        if self.depth > MAX_DEPTH or self.nodes > MAX_NODES:
            raise NotationError("This is too large or deeply nested. Simplify it.", node.span)
        shape = self.compound(node)
        self.depth -= 1
        return shape

    def name(self, node: Name) -> Shape:
        if node.name in self.bound:
            return SCALAR
        if domain := self.scope.domain(node.name):
            return domain.shape
        base, _, subscript = node.name.partition("_")
        if subscript in self.bound:
            raise NotationError(f"{base} has no components. Declare it as a vector.", node.span)
        if self.scope.open:
            return SCALAR
        raise unknown_name(node.name, self.scope, node.span)

    def expect(self, node: Node, wanted: Shape) -> Shape:
        if (found := self.of(node)) != wanted:
            raise NotationError(
                f"This is {describe(found)}, where {describe(wanted)} is needed.", node.span
            )
        return wanted

    def all(self, nodes: tuple[Node, ...], wanted: Shape) -> Shape:
        for node in nodes:
            self.expect(node, wanted)
        return wanted

    def value(self, node: Node) -> Shape:
        """The shape of a number, a vector or a matrix. A set or a statement is refused."""
        shape = self.of(node)
        return shape if not shape or is_array(shape) else self.expect(node, SCALAR)

    def alike(self, nodes: tuple[Node, ...], verb: str) -> Shape:
        first = self.value(nodes[0])
        for node in nodes[1:]:
            if (other := self.value(node)) != first:
                raise NotationError(
                    f"{describe(first).capitalize()} and {describe(other)} cannot be {verb}. "
                    "Give both the same shape.",
                    node.span,
                )
        return first

    def compound(self, node: Node) -> Shape:
        args = node.args
        match node:
            case Add():
                return self.alike(args, "added")
            case Multiply():
                return self.product(args)
            case Negate():
                return self.value(args[0])
            case Divide():
                shape = self.value(args[0])
                self.expect(args[1], SCALAR)
                return shape
            case Power():
                return self.power(*args)
            case Call():
                return self.call(node)
            case Constant(name):
                return STATEMENT if name in ("true", "false") else SCALAR
            case Index():
                return self.index(node)
            case Listing():
                return self.listing(node)
            case Relation():
                for left, sign, right in node.links:
                    self.relation(left, sign, right)
                return STATEMENT
            case Logic():
                return self.all(args, STATEMENT)
            case Piecewise():
                self.all(args[1::2], STATEMENT)
                return self.alike(args[::2], "pieces of one formula")
            case Derivative():
                body, variable = self.value(args[0]), self.value(args[1])
                if body and variable:
                    raise NotationError(
                        "Only a number can be differentiated by a vector.", node.span
                    )
                return body or variable
            case Series(name) | Limit(name) | At(name):
                wanted = self.scope.arrays.get(name, SCALAR) if isinstance(node, At) else SCALAR
                self.all(args[1:], wanted)
                self.bound.append("" if wanted else name)
                shape = self.of(args[0]) if isinstance(node, At) else self.value(args[0])
                self.bound.pop()
                return shape
        raise TypeError(node)

    def product(self, factors: tuple[Node, ...]) -> Shape:
        left, is_row = SCALAR, False
        for factor in factors:
            right = self.value(factor)
            if not left or not right:
                is_row = is_row or (bool(right) and is_transposed(factor))
                left = left or right
            elif len(left) == len(right) == 1 and is_transposed(factor) and not is_row:
                # A column times a row is their outer product.
                if DIMENSION in left + right:
                    raise NotationError(
                        "For a dot product, put the T on the first vector.", factor.span
                    )
                left += right
            elif left[-1] == right[0]:
                left, is_row = left[:-1] + right[1:], is_row and len(right) == 2
            else:
                raise NotationError(
                    f"{describe(left).capitalize()} cannot multiply {describe(right)}. "
                    "Check their sizes.",
                    factor.span,
                )
        return left

    def power(self, base: Node, exponent: Node) -> Shape:
        shape = self.value(base)
        self.expect(exponent, SCALAR)
        if is_vector(shape):
            raise NotationError("A vector has no powers. For w·w, type norm(w)^2.", base.span)
        if not shape:
            return SCALAR
        times = rational(exponent)
        if shape[0] != shape[1] or times is None or times.denominator > 1:
            raise NotationError("Only a square matrix has powers, and only whole ones.", base.span)
        return shape

    def call(self, node: Call) -> Shape:
        args = node.args
        match node.function:
            case "dot":
                shape = self.alike(args, "multiplied")
                return SCALAR if len(shape) < 2 else self.expect(args[0], (DIMENSION,))
            case "cross":
                shape = self.alike(args, "multiplied")
                return shape if shape == (3,) else self.expect(args[0], (3,))
            case "norm":
                self.value(args[0])
                return SCALAR
            case "transpose":
                return self.value(args[0])[::-1]
            case "det" | "trace" | "inverse":
                shape = self.value(args[0])
                if len(shape) != 2 or shape[0] != shape[1]:
                    raise NotationError(f"{node.function} needs a square matrix.", node.span)
                return shape if node.function == "inverse" else SCALAR
            case "union":
                for part in args:
                    self.collection(part)
                return SET
        if node.function in FUNCTIONS and FUNCTIONS[node.function].elementwise:
            return self.value(args[0])
        return self.all(args, SCALAR)

    def index(self, node: Node) -> Shape:
        shape, indices = self.value(node.args[0]), node.args[1:]
        if len(indices) != len(shape):
            needs = ["has no components", "takes one index", "takes two indices"][len(shape)]
            raise NotationError(f"{describe(shape).capitalize()} {needs}.", node.span)
        for size, index in zip(shape, indices, strict=True):
            self.expect(index, SCALAR)
            place = rational(index)
            last = size if isinstance(size, int) else MAX_COMPONENTS
            if place is not None and not (place.denominator == 1 and 1 <= place <= last):
                raise NotationError(
                    f"There is no component {place}. They count from 1 to {size}.", node.span
                )
        return SCALAR

    def listing(self, node: Listing) -> Shape:
        if not node.args:
            return SET
        item = self.alike(node.args, "listed together")
        if node.brackets == "{}":
            return SET
        if node.brackets in ("(]", "[)") or any(map(is_infinite, node.args)):
            if item or len(node.args) != 2:
                raise NotationError("An interval has two ends, as in [0, 1).", node.span)
            return SET
        if len(item) > 1 or item == (DIMENSION,):
            raise NotationError("A list holds numbers, or rows of numbers.", node.span)
        return (len(node.args), *item)

    def collection(self, node: Node) -> Shape:
        """The shape of the members of a set or an interval."""
        if self.of(node) != (2,) or not isinstance(node, Listing):
            self.expect(node, SET)
        return self.of(node.args[0]) if is_finite_set(node) and node.args else SCALAR

    def relation(self, left: Node, sign: str, right: Node) -> None:
        if sign == "in":
            self.expect(left, self.collection(right))
        elif sign not in ("=", "!="):
            self.all((left, right), SCALAR)
        elif rational(right) == 0:
            self.value(left)
        else:
            self.alike((left, right), "compared")
