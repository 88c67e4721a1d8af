"""Lowering for every dimension at once: a dot product is a total over one typical component."""

from dataclasses import replace

from derive.checking import terms as t
from derive.checking.lowering import Lowering
from derive.checking.terms import Term, Unsure
from derive.notation import shape_of
from derive.notation.scope import DIMENSION
from derive.notation.tree import (
    Add,
    Call,
    Index,
    Listing,
    Multiply,
    Name,
    Negate,
    Node,
    Number,
    Power,
    Series,
    number,
    rational,
)

# A vector is one component: `w[#]` under a total, and `w[*]` outside it.
_SUMMED, _ANY_ONE = "#", "*"


def is_summed(term: Term) -> bool:
    return term.op == "var" and term.value.endswith(f"[{_SUMMED}]")


class AnyDimension(Lowering):
    """Raises Unsure for whatever bilinearity cannot reach."""

    slot = _ANY_ONE
    # The index of the written sum that is being lowered, if any.
    index = ""

    def spelled(self, node: Node) -> Node:
        return node

    def inner(self, left: Node, right: Node) -> Term:
        return self.total(Multiply(args=(left, right)), squared=left == right)

    def is_vector(self, node: Node) -> bool:
        return bool(shape_of(node, replace(self.scope, open=True)))

    def total(self, node: Node, index: str = "", squared: bool = False) -> Term:
        """The sum of a body over `index`, or with no index, of a product of whole vectors."""
        outer = self.slot, self.index
        self.slot, self.index = _SUMMED, index
        body = self.term(node) if index else t.mul(*map(self.term, node.args))
        self.slot, self.index = outer
        _check_polynomial(body)
        squared = squared or (isinstance(node, Power) and rational(node.args[1]) == 2)
        return Term("total", (body,), squared)

    def term(self, node: Node) -> Term:
        if self.defining:
            return super().term(node)
        match node:
            case Name(name) if name in self.scope.arrays:
                if self.scope.arrays[name] != (DIMENSION,) or self.index:
                    raise Unsure
                return self.variable(f"{name}[{self.slot}]")
            case Index(args=[Name(name), Name(index)]) if index == self.index:
                return self.variable(f"{name}[{_SUMMED}]")
            case Name(name) | Index(args=[_, Name(name)]) if self.scope.domain(name) is None:
                raise Unsure
            case Index(args=[base, *indices]):
                plain_indices = all(isinstance(i, Number | Name) for i in indices)
                if not isinstance(base, Name) or not plain_indices:
                    raise Unsure
            case Call("dot", args=[left, right]) if self.is_vector(left):
                return self.inner(left, right)
            case Call("norm", args=[vector]) if self.is_vector(vector):
                return t.sqrt(self.inner(vector, vector))
            case Multiply(args=factors):
                vectors = [place for place, x in enumerate(factors) if self.is_vector(x)]
                if len(vectors) > 1:  # The first two vectors make a dot product.
                    end = vectors[1] + 1
                    pair = self.total(Multiply(args=factors[:end]))
                    return t.mul(pair, self.term(Multiply(args=factors[end:])))
            case Series(index, operation, args=[body, *limits]):
                shadows = self.scope.domain(index) is not None
                if operation != "sum" or limits != [number(1), Name(DIMENSION)] or shadows:
                    raise Unsure
                return self.total(body, index)
            case Listing() | Call("det" | "trace" | "inverse" | "cross"):
                raise Unsure
        return super().term(node)

    def comparison(self, left: Node, signs: int, right: Node) -> Term:
        """Vectors are equal when their difference has no length."""
        if self.defining or not self.is_vector(left):
            return super().comparison(left, signs, right)
        gap = Add(args=(left, Negate(args=(right,)))) if self.is_vector(right) else left
        return t.has_sign(self.inner(gap, gap), signs)


def _check_polynomial(body: Term) -> None:
    """A total is linear, so its body must be a polynomial in the components."""
    seen: dict[Term, bool] = {}

    def varies(term: Term) -> bool:
        if term.op in ("var", "total"):
            return is_summed(term)
        if term not in seen:
            each = [varies(arg) for arg in term.args]  # Every one is checked.
            seen[term] = any(each)
            natural = term.op == "pow" and term.value.q == 1 and term.value > 0
            if seen[term] and term.op not in ("add", "mul") and not natural:
                raise Unsure
        return seen[term]

    varies(body)
