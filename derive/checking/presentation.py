"""What a key asks of an answer besides its value: its shape, its form and its functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derive.checking import forms
from derive.checking.judging import holds
from derive.checking.solved import gives_every_value, stated_values, values_in
from derive.notation import (
    FALSE,
    SET,
    STATEMENT,
    Node,
    Shape,
    number,
    rational,
    shape_of,
    to_plain,
    walk,
)
from derive.notation.errors import excerpt
from derive.notation.scope import DIMENSION, REAL
from derive.notation.shapes import describe, is_infinite
from derive.notation.tree import Logic, Relation, is_finite_set

if TYPE_CHECKING:
    from derive.checking.key import Key


def shape_fault(key: Key, answer: Node, shape: Shape) -> str:
    wanted = key.shape
    if wanted == SET:
        if not answer.args or not key.node.args:
            return ""
        shape, wanted = _shape_of_members(answer, key), _shape_of_members(key.node, key)
    if shape == wanted:
        return ""
    # A matrix of one row or one column will do for a vector.
    if len(shape) != len(wanted) and _squeezed(shape) == _squeezed(wanted):
        return ""
    if DIMENSION in wanted:
        return f"This is {describe(shape)}, but the answer must hold in any dimension."
    return f"This has {describe(shape)} where {describe(wanted)} is wanted."


def _shape_of_members(node: Node, key: Key) -> Shape:
    return shape_of(node.args[0], key.scope) if is_finite_set(node) else ()


def _squeezed(shape: Shape) -> Shape:
    return tuple(size for size in shape if size != 1)


def form_fault(key: Key, answer: Node) -> str:
    """What is left to do in an answer whose value is right."""
    if key.only is not None and (fault := forms.banned_function(answer, key.only)):
        return fault
    form = key.form
    if form == "any" or (form == "finished" and key.names and key.shape != STATEMENT):
        return ""
    if form == "number" and not key.tolerance and _is_irrational(key):
        form = "finished"
    if key.shape != STATEMENT:
        parts = [answer]
    elif gives_every_value(key.node, key.scope):
        if (pairs := stated_values(answer)) is None:
            return f"solve it for {', '.join(key.names)}"
        if spurious := _impossible_part(key, answer):
            return f"leave out {excerpt(to_plain(spurious))}, which is impossible here"
        parts = [value for _, value in pairs]
    else:
        parts = [] if form in ("finished", "number") else _sides(answer)
        if form == "factored" and number(0) in _sides(key.node) and number(0) not in parts:
            return "write it as a product that equals 0"
    return forms.first_fault(forms.form_fault(form, part, key.scope) for part in parts)


def _sides(statement: Node) -> list[Node]:
    return [side for part in walk(statement) if isinstance(part, Relation) for side in part.args]


def _is_irrational(key: Key) -> bool:
    values = (value for _, value in values_in(key.model_answer))
    return any(rational(value) is None and not is_infinite(value) for value in values)


def _impossible_part(key: Key, answer: Node) -> Node | None:
    """A listed solution that has no real value, or that the question rules out."""
    if not (isinstance(answer, Logic) and answer.word == "or"):
        return None
    unrestricted = not key.assumptions and all(x == REAL for x in key.scope.symbols.values())
    for part in answer.args:
        if unrestricted and all(rational(value) is not None for _, value in values_in(part)):
            continue
        if holds(FALSE, key.scope, [part, *key.assumptions_about(answer)]):
            return part
    return None
