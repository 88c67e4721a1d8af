"""Vectors of any dimension as scalar algebra, which SymPy can do.

By bilinearity a formula depends on its vectors only through their dot products. Each product
becomes a symbol, so that what is derived holds in every dimension.
"""

from derive.notation import (
    Node,
    NotationError,
    Scope,
    call,
    free_names,
    map_args,
    shape_of,
    substitute,
    to_plain,
)
from derive.notation.scope import DIMENSION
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
    Power,
    Series,
    number,
)
from derive.steps.forms import ONE, TWO, ZERO, power, product

Term = tuple[Node, str]


def has_open_vector(node: Node, scope: Scope) -> bool:
    return (DIMENSION,) in map(scope.arrays.get, free_names(node))


def without_sums(node: Node, scope: Scope) -> Node:
    """Each sum over all components of a product of two, as a dot product."""
    node = map_args(node, lambda child: without_sums(child, scope))
    if not isinstance(node, Series) or node.operation != "sum" or node.args[1] != ONE:
        return node
    index, last = Name(node.index), node.args[2]

    def vector(part: Node) -> Node | None:
        """The vector of which this is a component."""
        if isinstance(part, Index) and part.args[1:] == (index,):
            (length,) = shape_of(part.args[0], scope)
            whole = to_plain(last) == str(length)
            return part.args[0] if whole else None
        varying = [each for each in part.args if node.index in free_names(each)]
        linear = (
            isinstance(part, Negate)
            or (isinstance(part, Add) and len(varying) == len(part.args))
            or (isinstance(part, Multiply) and len(varying) == 1)
        )
        found = {each: vector(each) for each in varying} if linear else {part: None}
        if None in found.values() or not found:
            return None
        return map_args(part, lambda each: found.get(each) or each)

    match node.args[0]:
        case Power(args=[base, exponent]) if exponent == TWO and (whole := vector(base)):
            return power(call("norm", whole), TWO)
        case Multiply(args=factors):
            vectors = [vector(part) for part in factors if node.index in free_names(part)]
            constants = [part for part in factors if node.index not in free_names(part)]
            if len(vectors) == 2 and vectors[0] and vectors[1]:
                return product(*constants, call("dot", vectors[0], vectors[1]))
    return node


class Gram:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        # The symbol for each dot product, and its two vectors.
        self.products: dict[str, tuple[str, str]] = {}

    def scalar(self, node: Node) -> Node:
        """A number, with a symbol for each dot product."""
        match node:
            case Call("norm", args=[vector]) if self._is_vector(vector):
                return call("sqrt", self._dot(vector, vector))
            case Call("dot", args=[left, right]) if self._is_vector(left):
                return self._dot(left, right)
            case Name() | Multiply() if self._is_vector(node):
                raise _unsupported(node)
            case Multiply(args=factors) if any(map(self._is_vector, factors)):
                vectors = list(filter(self._is_vector, factors))
                numbers = [self.scalar(factor) for factor in factors if factor not in vectors]
                return Multiply(args=(*numbers, *map(self._dot, vectors[::2], vectors[1::2])))
            case Series() if (dotted := without_sums(node, self.scope)) != node:
                return self.scalar(dotted)
            case Index() | Listing():
                raise _unsupported(node)
        return map_args(node, self.scalar)

    def terms(self, node: Node) -> list[Term]:
        """A vector, as multiples of named vectors."""
        match node:
            case Name(name) if self._is_vector(node):
                return [(ONE, name)]
            case Call("transpose", args=[vector]):
                return self.terms(vector)
            case Add(args=vectors):
                return [term for vector in vectors for term in self.terms(vector)]
            case Negate(args=[vector]):
                return self._scaled(vector, number(-1))
            case Divide(args=[vector, divisor]):
                return self._scaled(vector, Divide(args=(ONE, divisor)))
            case Multiply(args=factors):
                last = max(i for i, factor in enumerate(factors) if self._is_vector(factor))
                others = (*factors[:last], *factors[last + 1 :])
                return self._scaled(factors[last], Multiply(args=(ONE, *others)))
            case Piecewise():
                pieces = [(self.terms(vector), self.scalar(when)) for vector, when in node.pieces]
                names = dict.fromkeys(name for terms, _ in pieces for _, name in terms)
                return [(_piecewise_multiple(name, pieces), name) for name in names]
        raise _unsupported(node)

    def restored(self, node: Node) -> Node:
        dots = {name: call("dot", *map(Name, pair)) for name, pair in self.products.items()}
        return substitute(node, dots)

    def _is_vector(self, node: Node) -> bool:
        if len(shape := shape_of(node, self.scope)) > 1:
            raise _unsupported(node)
        return bool(shape)

    def _scaled(self, vector: Node, factor: Node) -> list[Term]:
        factor = self.scalar(factor)
        return [(Multiply(args=(factor, size)), name) for size, name in self.terms(vector)]

    def _dot(self, left: Node, right: Node) -> Node:
        products = []
        for size, name in self.terms(left):
            for other_size, other in self.terms(right):
                first, second = sorted((name, other))
                self.products[f"{first}·{second}"] = first, second
                products.append(Multiply(args=(size, other_size, Name(f"{first}·{second}"))))
        return Add(args=tuple(products))


def _piecewise_multiple(name: str, pieces: list[tuple[list[Term], Node]]) -> Node:
    parts: list[Node] = []
    for terms, when in pieces:
        parts += [Add(args=(ZERO, *(size for size, each in terms if each == name))), when]
    return Piecewise(args=tuple(parts))


def _unsupported(node: Node) -> NotationError:
    return NotationError(
        "This cannot be worked out in every dimension. Write it with dot products, or give "
        "the vectors a size, as in vector(3).",
        node.span,
    )
