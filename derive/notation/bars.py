"""Which bars open and which close, settled before parsing, since `|a|b|c|` could be either."""

from functools import cache

from derive.notation.errors import NotationError
from derive.notation.lexer import Token

OPENERS = {"(", "[", "{", "\\{", "⟨", "⌊", "⌈", "cases", "matrix"}
CLOSERS = {")", "]", "}", "\\}", "⟩", "⌋", "⌉", "\\end"}
_ENDS_A_VALUE = CLOSERS | {"number", "vulgar", "name", "constant", "index", "!", "'", "transpose"}
_NEEDS_A_LEFT_SIDE = CLOSERS | {
    *["*", "·", "×", "/", "^", "=", "!=", "<=", ">=", ">", ",", "and", "or", "end"]
}
_MAX_BARS = 200


def settle_bars(tokens: list[Token]) -> None:
    """Turn each `|` into `|(` or `)|`. A bar closes whenever the rest can still pair up."""
    groups: list[list[int]] = [[]]
    for position, token in enumerate(tokens):
        if token.kind == "|":
            groups[-1].append(position)
        elif token.kind in OPENERS:
            groups.append([])
        elif token.kind in CLOSERS and len(groups) > 1:
            _settle(tokens, groups.pop())
    for group in groups:
        _settle(tokens, group)


def _settle(tokens: list[Token], bars: list[int]) -> None:
    if len(bars) > _MAX_BARS:
        raise NotationError(f"More than {_MAX_BARS} bars. Use abs(...).", tokens[bars[0]].span)

    @cache
    def roles(count: int, depth: int, just_closed: bool) -> tuple[str, ...] | None:
        if count == len(bars):
            return None if depth else ()
        at = bars[count]
        before = tokens[at - 1].kind
        after_value = just_closed if before == "|" else before in _ENDS_A_VALUE
        if depth and after_value and tokens[at].value != "l":
            rest = roles(count + 1, depth - 1, True)
            if rest is not None:
                return (")|", *rest)
        if tokens[at].value == "r" or tokens[at + 1].kind in _NEEDS_A_LEFT_SIDE:
            return None
        rest = roles(count + 1, depth + 1, False)
        return None if rest is None else ("|(", *rest)

    settled = roles(0, 0, False) if bars else ()
    if settled is None:
        raise NotationError(
            "These bars do not pair up around anything. Add the missing one, or type abs(...) "
            "or norm(...).",
            (tokens[bars[0]].start, tokens[bars[-1]].end),
        )
    for at, role in zip(bars, settled, strict=True):
        tokens[at].kind = role
