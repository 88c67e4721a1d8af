"""SymPy's algebra on formulas whose vectors may have any dimension."""

from typing import Any

import sympy

from derive.notation import Node, Scope, shape_of, to_plain
from derive.notation.scope import DIMENSION, is_array
from derive.notation.symbolic import from_sympy, to_sympy
from derive.notation.tree import Name
from derive.steps.forms import component_names, replaced
from derive.steps.gram import Gram, has_open_vector


def as_sympy(node: Node, scope: Scope) -> Any:
    """A vector of any dimension is a D by 1 MatrixSymbol, and a dot product a Sum."""
    if not has_open_vector(node, scope):
        return to_sympy(node, scope)
    gram = Gram(scope)
    index, size = sympy.symbols(["i", DIMENSION], integer=True)
    vectors = {name: sympy.MatrixSymbol(name, size, 1) for name in scope.arrays}

    entries = component_names([node])
    node = replaced(node, entries)

    def scalar(formula: Node) -> Any:
        meanings = {
            product: sympy.Sum(
                vectors[one][index, 0] * vectors[other][index, 0], (index, 0, size - 1)
            )
            for product, (one, other) in gram.products.items()
        }
        for entry, name in entries.items():
            vector, place = entry.args
            meanings[to_plain(name)] = vectors[to_plain(vector)][to_sympy(place, scope) - 1, 0]
        symbols = {sympy.Symbol(name, real=True): value for name, value in meanings.items()}
        return to_sympy(formula, scope).xreplace(symbols | {to_sympy(Name(DIMENSION), scope): size})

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
