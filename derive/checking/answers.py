"""Reading an answer in the light of what kind of thing the key is."""

import re

from derive.checking.solved import stated_values
from derive.notation import SCALAR, SET, STATEMENT, NotationError, Scope, Shape, drop_label
from derive.notation.errors import MAX_CHARACTERS, ambiguous
from derive.notation.reading import parse_shaped
from derive.notation.scope import is_array
from derive.notation.shapes import describe
from derive.notation.tree import Listing, Name, Node, Relation, free_names, joined, relation, walk

_COMMA_NUMBER = re.compile(
    r"(?:[^=,]*=)?[\s$]*[-+−]?\s*(?P<whole>\d+)(?P<rest>(?:(?:,|\{,\})\d+)+)[\s$.]*"
)
_ADDED_CONSTANT = re.compile(r"\+\s*([CcKk]|const(?:ant)?)(?=[\s$.]*$)|^\s*([CcKk])\s*(?=[-+])")
_SET_BUILDER = re.compile(
    r"\s*\\?\{\s*\w+\s*(?:(?:in|∈)\s*[Rℝ]\s*)?(?:\||:|\\mid)(.*?)\\?\}\s*", re.DOTALL
)
_PHRASES = {
    "{}": re.compile(
        r"\s*(?:no (?:real )?(?:solution|root)s?|none|empty(?: set)?)\.?\s*", re.IGNORECASE
    ),
    "ℝ": re.compile(r"\s*(?:all (?:reals|real numbers)|R)\.?\s*", re.IGNORECASE),
}


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _decimal_comma(text: str) -> str:
    match = _COMMA_NUMBER.fullmatch(text)
    if not match:
        return text
    whole, groups = match["whole"], re.findall(r"\d+", match["rest"])
    span = match.start("whole"), match.end("rest")
    if len(groups) > 1:
        raise NotationError("One number is needed. Type it without commas.", span, text)
    if len(groups[0]) == 3 and len(whole) <= 3 and not whole.startswith("0"):
        error = ambiguous(whole + groups[0], f"{whole}.{groups[0]}", span)
        raise NotationError(error.message, span, text)
    return f"{text[: span[0]]}{whole}.{groups[0]}{text[span[1] :]}"


def read_answer(
    text: str, key: Node, shape: Shape, scope: Scope, constant_free: bool
) -> tuple[Node, Shape]:
    """The answer's tree and shape. Raises NotationError if it is not the kind of thing asked."""
    if len(text) <= MAX_CHARACTERS:
        text = _plainer(text, key, shape, scope, constant_free)
    node, found = parse_shaped(text, scope)
    bare = isinstance(node, Listing) and not node.brackets
    if shape == STATEMENT and found != STATEMENT:
        return _as_statement(node, found, key, scope, text), STATEMENT
    if shape == SET and found != STATEMENT:
        return _as_set(node, found, key), SET
    if found == SET and isinstance(node, Listing) and len(node.args) == 1:
        return parse_shaped(
            re.sub(r"\\?\{(.*?)\\?\}\s*$", r"(\1)", text, count=1, flags=re.DOTALL), scope
        )
    if found != shape and not (is_array(found) and is_array(shape)):
        what = f"a list of {len(node.args)} values" if bare else describe(found)
        raise NotationError(f"This is {what}. Type {describe(shape)}.", node.span, text)
    return node, found


def _plainer(text: str, key: Node, shape: Shape, scope: Scope, constant_free: bool) -> str:
    if shape != STATEMENT and ("=" in text or not text.isascii() or "\\" in text):
        text = drop_label(text, scope)
    if "," in text and (
        shape == SCALAR
        or (isinstance(key, Relation) and key.signs == ("=",) and stated_values(key))
    ):
        text = _decimal_comma(text)
    if (
        constant_free
        and (added := _ADDED_CONSTANT.search(text))
        and (added[1] or added[2]) not in scope.symbols
    ):
        text = _blanked(text, *added.span())
    if shape in (STATEMENT, SET) and text.strip() not in scope.symbols:
        text = next((sign for sign, phrase in _PHRASES.items() if phrase.fullmatch(text)), text)
        if shape == STATEMENT and (builder := _SET_BUILDER.fullmatch(text)):
            text = " " * builder.start(1) + builder[1]
    return text


def is_finite_set(node: Node) -> bool:
    return isinstance(node, Listing) and node.brackets == "{}"


def _as_set(node: Node, found: Shape, key: Node) -> Node:
    if found == SET:
        return node
    listed = isinstance(node, Listing) and not node.brackets
    if isinstance(node, Listing) and found == (2,) and not listed and not is_finite_set(key):
        return node
    of_points = is_finite_set(key) and any(isinstance(member, Listing) for member in key.args)
    if isinstance(node, Listing) and not listed and len(found) == 1 and not of_points:
        raise NotationError("Type a set in braces, as in {1, 2}.", node.span)
    spread = listed or (isinstance(node, Listing) and len(found) == 2)
    return Listing("{}", args=node.args if spread else (node,), span=node.span)


def _as_statement(node: Node, found: Shape, key: Node, scope: Scope, text: str) -> Node:
    """With one unknown, its values may be listed or given as a set or an interval."""
    names = free_names(key)
    signs = {sign for part in walk(key) if isinstance(part, Relation) for sign in part.signs}
    equations = signs <= {"=", "in"}
    if len(scope.symbols) == len(names) == 1 and not scope.arrays and not free_names(node):
        unknown = Name(names[0])
        pair = isinstance(node, Listing) and found == (2,) and bool(node.brackets)
        if pair and signs == {"="}:
            raise NotationError(
                "This could be an interval. List values in braces, as in {2, 3}.", node.span, text
            )
        if (found == SET and not (is_finite_set(node) and node.args)) or pair:
            return relation(unknown, "in", node)
        if is_finite_set(node) or (equations and len(found) < 2):
            values = node.args if isinstance(node, Listing) else [node]
            if not any(isinstance(value, Listing) for value in values):
                return joined("or", [relation(unknown, "=", value) for value in values])
    wanted = "an equation" if equations else "an inequality"
    raise NotationError(
        f"This is {describe(found)}. Type {wanted} in {', '.join(names)}.", node.span, text
    )
