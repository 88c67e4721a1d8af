"""Text to tree and back. The nodes are in `tree`, and the bridge to SymPy is in `symbolic`."""

from derive.notation.alphabet import canonical_name
from derive.notation.components import components
from derive.notation.errors import NotationError
from derive.notation.functions import FUNCTIONS
from derive.notation.latex import to_latex
from derive.notation.printing import to_plain, to_unicode
from derive.notation.reading import drop_label, parse
from derive.notation.scope import SCALAR, SET, STATEMENT, Domain, Scope, Shape
from derive.notation.shapes import shape_of
from derive.notation.tree import (
    FALSE,
    TRUE,
    Node,
    call,
    free_names,
    joined,
    map_args,
    number,
    rational,
    relation,
    substitute,
    walk,
)

__all__ = [
    "FALSE",
    "FUNCTIONS",
    "SCALAR",
    "SET",
    "STATEMENT",
    "TRUE",
    "Domain",
    "Node",
    "NotationError",
    "Scope",
    "Shape",
    "call",
    "canonical_name",
    "components",
    "drop_label",
    "free_names",
    "joined",
    "map_args",
    "number",
    "parse",
    "rational",
    "relation",
    "shape_of",
    "substitute",
    "to_latex",
    "to_plain",
    "to_unicode",
    "walk",
]
