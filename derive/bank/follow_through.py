"""Marking a part against what follows from the learner's own earlier answers.

An honest slip is paid for once. An answer that leaves a later part nothing to do earns nothing.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from derive.bank.values import Values
from derive.bank.variant import Answers, Mark, Variant
from derive.checking import Key
from derive.checking.verdict import Status
from derive.errors import InputError
from derive.notation import Node, Scope, free_names, number, shape_of, substitute, walk
from derive.notation.scope import REAL
from derive.notation.tree import Listing, Multiply, Name, Piecewise, is_call, size

# Functions that often give back their argument, or zero, when the work is honestly done.
_SELECTING = {"sign", "abs", "relu", "max", "min", "step", "heaviside", "floor", "ceil", "round"}
_REASONS: dict[Status, str] = {
    "incorrect": "that answer leaves nothing to work out here",
    "undecided": "that answer makes this part much easier",
}


class _Slip(NamedTuple):
    true: Node
    given: Node


def followed_through(
    variant: Variant, wrong: Mark, earlier: Answers, mark_with: Callable[[Values], Mark]
) -> Mark:
    """The `wrong` mark, or a better one. `mark_with` marks on other values of earlier parts."""
    if not (earlier and variant.sources) or wrong.status == "invalid":
        return wrong
    values, slips = _own_values(variant, earlier)
    try:
        mark = mark_with(values) if slips else wrong
        if mark and (status := _triviality(variant, values, slips)):
            return _remarked(
                wrong, status, f"This follows from your earlier answer, but {_REASONS[status]}."
            )
    except InputError:  # Nothing follows: their answer divides this key by zero, say.
        return wrong
    if mark:
        message = "This follows from your earlier answer, so it earns the marks."
        return replace(mark, followed=True, message=message)
    if unread := next(_unread(variant, earlier), None):
        said = f"This may follow from the answer to {unread}, which could not be read."
        return _remarked(wrong, "undecided", said)
    return mark if mark.unfinished or mark.status == "undecided" else wrong


def _remarked(wrong: Mark, status: Status, said: str) -> Mark:
    return replace(wrong, status=status, message=f"{said} {wrong.message}", hint=said)


def _unread(variant: Variant, earlier: Answers) -> Iterator[str]:
    for source in variant.sources.values():
        if not (text := earlier.get(source.part.id, "")).strip():
            yield from _unread(source, earlier)
        elif source.read(text).problem:
            yield source.part.id


def _own_values(variant: Variant, earlier: Answers) -> tuple[Values, list[_Slip]]:
    values, slips = dict(variant.earlier_keys), []
    for name, source in variant.sources.items():
        given = _own_value(source, earlier)
        if given is not None and given != values[name]:
            slips.append(_Slip(values[name], given))
            values[name] = given
    return values, slips


def _own_value(source: Variant, earlier: Answers) -> Node | None:
    """What the learner takes a part's value to be, whether or not they wrote it down."""
    assert source.expected and source.spec.answer
    if node := source.read(earlier.get(source.part.id, "")).node:
        fits = shape_of(node, source.scope) == shape_of(source.expected, source.scope)
        return node if fits else None
    values, slips = _own_values(source, earlier)
    try:
        honest = slips and not _triviality(source, values, slips)
        return source.formula(source.spec.answer, values) if honest else None
    except InputError:
        return None


def _triviality(variant: Variant, values: Values, slips: list[_Slip]) -> Status | None:
    """`incorrect` where following through earns nothing; `undecided` where a person must say."""
    scope = variant.scope.including(name for slip in slips for name in free_names(slip.true))
    if any(_loses_symbol(true, given, scope) for true, given in slips):
        return "incorrect"
    zeroed = any(_is_zero(given, scope) and not _is_zero(true, scope) for true, given in slips)
    written, key = variant.spec.answer, variant.expected
    if written and key and not variant.spec.find:
        followed = variant.formula(written, values)
        formula = variant.with_values(variant.names.formula(written))
        vanishes = zeroed and _is_zero(followed, scope)
        copied = not _selects(formula) and any(
            _same(followed, given, scope) and not _same(key, true, scope) for true, given in slips
        )
        if vanishes or copied or _loses_symbol(key, followed, scope):
            return "incorrect"
        if _scales_by_one(formula, followed, slips, variant):
            return "undecided"
    simpler = any(free_names(true) and 3 * size(given) <= size(true) for true, given in slips)
    return "undecided" if zeroed or simpler else None


def _selects(formula: Node) -> bool:
    return any(isinstance(node, Piecewise) or is_call(node, *_SELECTING) for node in walk(formula))


def _scales_by_one(formula: Node, followed: Node, slips: list[_Slip], variant: Variant) -> bool:
    """With 1 for the length, w/length is the w that the question gave."""
    scope, earlier = variant.scope, variant.sources.keys()
    if not any(_same(number(1), slip.given, scope) for slip in slips):
        return False
    givens = (part for part in walk(formula) if not part.args or isinstance(part, Listing))
    return any(
        not earlier & set(free_names(part)) and _same(followed, part, scope) for part in givens
    )


def _same(one: Node, other: Node, scope: Scope) -> bool:
    try:
        return bool(Key(one, scope).mark(other))
    except InputError:
        return False


def _is_zero(node: Node, scope: Scope) -> bool:
    return _same(Multiply(args=(number(0), node)), node, scope)


def _loses_symbol(true: Node, given: Node, scope: Scope) -> bool:
    return any(
        _depends(true, name, scope) and not _depends(given, name, scope)
        for name in free_names(true)
    )


def _depends(node: Node, name: str, scope: Scope) -> bool:
    """In value, and not just in spelling: x - x does not depend on x."""
    twin = f"{name}_twin"
    both = scope.declare({twin: scope.domain(name) or REAL})
    return name in free_names(node) and not _same(node, substitute(node, {name: Name(twin)}), both)
