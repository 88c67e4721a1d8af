"""Vectors, matrices and sums spelled out by components, in the order written."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from math import prod

from derive.notation.errors import MAX_COMPONENTS, MAX_NODES, NotationError
from derive.notation.scope import DIMENSION, Scope
from derive.notation.shapes import is_transposed
from derive.notation.tree import (
    Add,
    Call,
    Derivative,
    Divide,
    Index,
    Listing,
    Multiply,
    Name,
    Negate,
    Node,
    Piecewise,
    Power,
    Relation,
    Series,
    call,
    entries,
    free_names,
    is_call,
    joined,
    map_args,
    number,
    product_of,
    rational,
    relation,
    substitute,
    sum_of,
)

_MAX_DETERMINANT = 6
_MAX_MATRIX_POWER = 20


def components(node: Node, scope: Scope, dim: int | None = None) -> Node:
    """The same value with vectors only as outermost lists. `dim` is the value of D."""
    return _Speller(scope, dim).spelled(node)


def _is_array(node: Node) -> bool:
    return isinstance(node, Listing) and node.brackets != "{}"


def _is_matrix(node: Node) -> bool:
    return _is_array(node) and _is_array(node.args[0])


def _is_vector(node: Node) -> bool:
    return _is_array(node) and not _is_array(node.args[0])


def _array(items: Iterable[Node]) -> Node:
    args = tuple(items)
    return Listing("[]" if _is_array(args[0]) else "()", args=args)


def _transposed(node: Node) -> Node:
    if not _is_matrix(node):
        return node
    columns = zip(*(row.args for row in node.args), strict=True)
    return _array(map(_array, columns))


def _minor(matrix: Node, row: int, column: int) -> list[Node]:
    """The rows that are left when one row and one column are struck out."""
    rows = [[*line.args[:column], *line.args[column + 1 :]] for line in matrix.args]
    return [Listing(args=tuple(line)) for place, line in enumerate(rows) if place != row]


class _Speller:
    def __init__(self, scope: Scope, dim: int | None) -> None:
        self.scope = scope
        self.dim = dim
        self.work = 0

    def spend(self, amount: int, node: Node) -> None:
        self.work += amount
        if self.work > 5 * MAX_NODES:
            raise NotationError("This is too large to write out. Simplify it.", node.span)

    def spelled(self, node: Node) -> Node:
        self.spend(1, node)
        match node:
            case Name(name):
                return self.symbol(node, name)
            case Series():
                return self.series(node)
            case Multiply(args=factors):
                return self.product(factors)
            case Relation(("in",), args=[member, Listing() | Call() as among]):
                return replace(node, args=(self.spelled(member), map_args(among, self.spelled)))
        node = map_args(node, self.spelled)
        if not any(map(_is_array, node.args)):
            return call("abs", *node.args) if is_call(node, "norm") else node
        match node:
            case Index(args=[base, *indices]):
                return reduce(self.component, indices, base)
            case Power(args=[matrix, exponent]):
                return self.matrix_power(matrix, int(rational(exponent) or 0))
            case Relation():
                return joined("and", [self.compared(*link) for link in node.links])
            case Call():
                return self.function(node)
            case Add() | Negate() | Divide() | Piecewise() | Derivative():
                return self.each(node)
        return node

    def symbol(self, node: Node, name: str) -> Node:
        if name == DIMENSION and self.dim and self.scope.domain(name):
            return number(self.dim)
        sizes = [
            self.dim if size == DIMENSION else size for size in self.scope.arrays.get(name, ())
        ]
        if None in sizes:
            raise NotationError(f"Give {name} a size, as in vector(3).", node.span)

        def block(indices: tuple[Node, ...]) -> Node:
            if len(indices) == len(sizes):
                return Index(args=(node, *indices)) if indices else node
            count = int(sizes[len(indices)] or 0)
            self.spend(count, node)
            return _array(block((*indices, number(i + 1))) for i in range(count))

        return block(())

    def each(self, node: Node) -> Node:
        """Apply the node's operation component by component; numbers apply to every one."""
        arrays = [arg for arg in node.args if _is_array(arg)]
        if not arrays:
            return node
        size = len(arrays[0].args)
        self.spend(size, node)
        columns = [arg.args if _is_array(arg) else (arg,) * size for arg in node.args]
        return _array(self.each(replace(node, args=args)) for args in zip(*columns, strict=True))

    def whole(self, node: Node) -> int:
        """The value of an index or a limit, which may be a little sum such as D - 1."""
        if isinstance(node, Add | Multiply):
            parts = map(self.whole, node.args)
            return sum(parts) if isinstance(node, Add) else prod(parts)
        value = rational(node)
        if value is None or value.denominator > 1:
            raise NotationError("A whole number is needed here.", node.span)
        return int(value)

    def component(self, array: Node, index: Node) -> Node:
        if free_names(index) and not _is_matrix(array):
            choices = ((x, relation(index, "=", number(i))) for i, x in enumerate(array.args, 1))
            return Piecewise(args=tuple(part for choice in choices for part in choice))
        place = self.whole(index)
        if not 1 <= place <= len(array.args):
            raise NotationError(f"There is no component {place}.", index.span)
        return array.args[place - 1]

    def series(self, node: Series) -> Node:
        body, first, last = node.args
        try:
            places = range(self.whole(self.spelled(first)), self.whole(self.spelled(last)) + 1)
        except NotationError:
            return map_args(node, self.spelled)
        if places.stop - places.start > MAX_COMPONENTS:
            raise NotationError(f"This has more than {MAX_COMPONENTS:,} terms.", node.span)
        terms = [self.spelled(substitute(body, {node.index: number(i)})) for i in places]
        if node.operation == "sum":
            return self.each(sum_of(terms)) if len(terms) > 1 else sum_of(terms)
        return self.product(tuple(terms)) if terms else number(1)

    def product(self, factors: tuple[Node, ...]) -> Node:
        values = list(map(self.spelled, factors))
        if not any(map(_is_array, values)):
            return product_of(values)
        left, is_row = values[0], is_transposed(factors[0])
        for factor, right in zip(factors[1:], values[1:], strict=True):
            if is_transposed(factor) and not is_row and _is_vector(left) and _is_vector(right):
                # A column times a row is their outer product.
                left = _array([self.times(entry, right) for entry in left.args])
            else:
                is_row = is_row if _is_array(left) else is_transposed(factor)
                left = self.times(left, right)
        return left

    def times(self, left: Node, right: Node) -> Node:
        if not _is_array(left) or not _is_array(right):
            return self.each(Multiply(args=(left, right)))
        if _is_matrix(left):
            return _array(self.times(row, right) for row in left.args)
        if _is_matrix(right):
            return _array(self.times(left, column) for column in _transposed(right).args)
        self.spend(len(left.args), left)
        return sum_of([Multiply(args=pair) for pair in zip(left.args, right.args, strict=True)])

    def compared(self, left: Node, sign: str, right: Node) -> Node:
        """Arrays are equal in every entry, or unequal in some. `w = 0` compares each with 0."""
        lefts = entries(left)
        rights = entries(right) if _is_array(right) else [right] * len(lefts)
        parts: list[Node] = [relation(a, sign, b) for a, b in zip(lefts, rights, strict=True)]
        return joined("and" if sign == "=" else "or", parts)

    def function(self, node: Call) -> Node:
        first = node.args[0]
        match node.function:
            case "dot":
                return self.times(*node.args)
            case "norm":
                return call("sqrt", sum_of([Power(args=(x, number(2))) for x in entries(first)]))
            case "transpose":
                return _transposed(first)
            case "trace":
                return sum_of([row.args[place] for place, row in enumerate(first.args)])
            case "det":
                return self.determinant(list(first.args))
            case "inverse":
                return self.matrix_power(first, -1)
            case "cross":
                # The cofactors of a top row, whose own entries do not matter.
                rows = Listing(args=(first, *node.args))
                return _array(self.cofactor(rows, 0, column) for column in range(3))
            case "union":
                return node
        return self.each(node)

    def cofactor(self, matrix: Node, row: int, column: int) -> Node:
        minor = self.determinant(_minor(matrix, row, column))
        return Negate(args=(minor,)) if (row + column) % 2 else minor

    def determinant(self, rows: list[Node]) -> Node:
        if len(rows) > _MAX_DETERMINANT:
            raise NotationError(f"Determinants go up to size {_MAX_DETERMINANT}.", rows[0].span)
        if len(rows) < 2:
            return rows[0].args[0] if rows else number(1)
        matrix = Listing(args=tuple(rows))
        self.spend(len(rows), matrix)
        top_row = enumerate(rows[0].args)
        return sum_of([Multiply(args=(x, self.cofactor(matrix, 0, j))) for j, x in top_row])

    def matrix_power(self, matrix: Node, times: int) -> Node:
        places = range(len(matrix.args))
        if times == 0:
            return _array(_array(number(int(i == j)) for j in places) for i in places)
        if times < 0:
            adjugate = _array(_array(self.cofactor(matrix, j, i) for j in places) for i in places)
            matrix = self.each(Divide(args=(adjugate, self.determinant(list(matrix.args)))))
        if abs(times) > _MAX_MATRIX_POWER:
            raise NotationError(f"Powers of a matrix go up to {_MAX_MATRIX_POWER}.", matrix.span)
        return reduce(self.times, [matrix] * abs(times))
