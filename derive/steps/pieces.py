"""The smooth formula that a function with breaks follows beside a point."""

from collections.abc import Callable

from derive.notation import (
    FUNCTIONS,
    Node,
    NotationError,
    call,
    map_args,
    relation,
    substitute,
)
from derive.notation.reading import meaning_of
from derive.notation.tree import Call, Piecewise
from derive.steps.forms import ONE, ZERO, mentions, negated


def written_out(node: Call) -> Node:
    """The definition of a function, at these arguments."""
    first, *others = node.args
    second = [call(node.function, *others)] if others[1:] else others
    return substitute(meaning_of(node.function), dict(zip("uv", [first, *second], strict=False)))


def piece(node: Node, variable: str, applies: Callable[[Node], bool | None]) -> Node:
    """The formula without its choices. `applies` settles a condition, or gives None."""
    match node:
        case _ if not mentions(node, variable):
            return node
        case Call("abs" | "relu" | "max" | "min"):
            return piece(written_out(node), variable, applies)
        case Call("sign", args=[inside]):
            above, below = (relation(inside, sign, ZERO) for sign in "><")
            pieces: list[tuple[Node, Node]] = [(ONE, above), (negated(ONE), below)]
        case Call(function) if FUNCTIONS[function].jumps:
            pieces = []
        case Piecewise():
            pieces = node.pieces
        case _:
            return map_args(node, lambda child: piece(child, variable, applies))
    for value, condition in pieces:
        if (settled := applies(condition)) is None:
            break
        if settled:
            return piece(value, variable, applies)
    raise NotationError("It is unclear which piece applies near this point.", node.span)
