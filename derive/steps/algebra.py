"""SymPy's algebra on formulas whose vectors may have any dimension."""

from typing import Any

import sympy

from derive.notation import Node, Scope, shape_of
from derive.notation.scope import DIMENSION, is_array
from derive.notation.symbolic import from_sympy, to_sympy
from derive.steps.gram import Gram, has_open_vector


def as_sympy(node: Node, scope: Scope) -> Any:
    """A vector of any dimension is a D by 1 MatrixSymbol, and a dot product a Sum."""
    if not has_open_vector(node, scope):
        return to_sympy(node, scope)
    gram = Gram(scope)
    index, size = sympy.symbols(["i", DIMENSION], integer=True)
    vectors = {name: sympy.MatrixSymbol(name, size, 1) for name in scope.arrays}

    def scalar(formula: Node) -> Any:
        sums = {
            sympy.Symbol(product, real=True): sympy.Sum(
                vectors[one][index, 0] * vectors[other][index, 0], (index, 0, size - 1)
            )
            for product, (one, other) in gram.products.items()
        }
        return to_sympy(formula, scope).xreplace(sums)

    if not is_array(shape_of(node, scope)):
        return scalar(gram.scalar(node))
    return sympy.MatAdd(
        *(scalar(factor) * vectors[name] for factor, name in gram.terms(node))
    ).doit(deep=False)


def solution(equation: Node, unknown: Node, scope: Scope) -> Node:
    """SymPy's one solution of an equation, or of the boundary of an inequality."""
    gram = Gram(scope)
    if has_open_vector(equation, scope):
        equation = gram.scalar(equation)
    left, right, symbol = (to_sympy(part, scope) for part in (*equation.args, unknown))
    (root,) = sympy.solve(left - right, symbol, check=False, simplify=False)
    return gram.restored(from_sympy(root))
