"""The names that a piece of working gives to its formulas, and their derivatives."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from derive.errors import InputError
from derive.notation import (
    Domain,
    Node,
    NotationError,
    Scope,
    canonical_name,
    free_names,
    parse,
    shape_of,
    to_plain,
)
from derive.notation.functions import SPELLINGS
from derive.notation.scope import is_array
from derive.notation.tree import Listing, Name, Relation

_NAME = r"(?:\\[a-zA-Z]+\s*\{\s*\\?\w+\s*\}|\\[a-zA-Z]+|[^\W\d])(?:_\{\w+\}|_?\d+|_[^\W\d]+)?"
_ARGUMENTS = rf"\s*(?:\\left)?\(\s*(?P<arguments>{_NAME}(?:\s*,\s*{_NAME})*)\s*(?:\\right)?\)"
_D = r"(?:d|∂|\\partial|\\mathrm\{d\})\s*"
_ORDER = r"(?:\^\{?(?P<order>\d)\}?\s*)?"
_FUNCTION_HEAD = re.compile(rf"\$?\s*(?P<name>{_NAME}|[A-Za-z]+){_ARGUMENTS}\s*:?=(?![=>])")
_NAME_HEAD = re.compile(rf"\$?\s*(?P<name>{_NAME})\s*:?=(?P<value>[^=$]+)")
# Derivatives of a name that an earlier row has given a meaning: dy/dx, f'(x), ∇_w L.
_SLOPES = [
    re.compile(pattern)
    for pattern in (
        rf"\\d?frac\s*\{{\s*{_D}{_ORDER}(?P<name>{_NAME})(?:{_ARGUMENTS})?\s*\}}"
        rf"\s*\{{\s*{_D}(?P<by>{_NAME})(?:\^\{{?\d\}}?)?\s*\}}",
        rf"(?<![\w\\]){_D}{_ORDER}(?P<name>{_NAME})(?:{_ARGUMENTS})?\s*/\s*{_D}(?P<by>{_NAME})(?:\^\d)?",
        rf"(?:∇|\\nabla)(?:_\{{?(?P<by>{_NAME})\}}?)?\s*(?P<name>{_NAME})(?:{_ARGUMENTS})?(?=\s*=)",
        rf"(?<![\w\\])(?P<name>{_NAME})(?P<primes>['′’]+)"
        r"(?:\s*(?:\\left)?\(\s*(?P<arguments>[^()]+?)\s*(?:\\right)?\)|(?=\s*=))",
    )
]


@dataclass
class Names:
    """`values` are the formulas of the names defined, and `used` all the names met so far."""

    scope: Scope
    values: dict[str, Node] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)

    def define(self, equation: Node, explicit: bool) -> bool:
        """Take `name = formula` as a definition, if it can be one or is said to be."""
        match equation:
            case Relation(("=", *_), args=[Name(name), value, *_]) if name not in self.values:
                # Beneath a formula in x, `x = ...` solves for it unless it brings in a new name.
                is_new = not self.used.issuperset([name, *free_names(value)])
                if (explicit or is_new) and name not in self.symbols_in(value):
                    self.values[name] = value
                    return True
        return False

    def symbols_in(self, node: Node) -> list[str]:
        """The names that it depends on, directly or by way of definitions."""
        found = free_names(node)
        for name in found:
            if name in self.values:
                found += [each for each in free_names(self.values[name]) if each not in found]
        return found

    def take_shape(self, text: str) -> None:
        """Declare the new name in a row such as `w = (3, 4)`."""
        head = _NAME_HEAD.match(text)
        if not head or (name := _symbol(head["name"])) in {*self.used, *self.scope.symbols}:
            return
        with suppress(NotationError):
            value = parse(head["value"], self.scope)
            solutions = isinstance(value, Listing) and not value.brackets
            if is_array(shape := shape_of(value, self.scope)) and not solutions:
                self.scope = self.scope.declare({name: Domain(shape)})

    def function_head(self, text: str) -> str:
        """The `f(x)` of a row that defines a new function."""
        if not (head := _FUNCTION_HEAD.match(text)):
            return ""
        name, arguments = _symbol(head["name"]), list(map(_symbol, head["arguments"].split(",")))
        known = {*arguments, *self.used, *self.scope.functions}
        if name in known or name.lower() in SPELLINGS:
            return ""
        return f"{name}({','.join(arguments)})"

    def define_function(self, head: str, body: Node) -> None:
        self.scope = self.scope.with_function(head, to_plain(body))
        self.used.update(free_names(body))

    def with_slopes(self, text: str) -> str:
        """The row with `dy/dx`, `f'(x)` and `∇_w L` spelled as the parser reads them."""
        for pattern in _SLOPES:
            text = pattern.sub(self._slope, text)
        return text

    def _slope(self, found: re.Match[str]) -> str:
        parts = found.groupdict()
        name, by, primes = _symbol(parts["name"]), parts.get("by"), parts.get("primes")
        built_in = name.lower() in SPELLINGS and name not in self.scope.symbols
        if primes and name in self.scope.arrays:
            return found[0]  # A transpose.
        if macro := self.scope.functions.get(name):
            body, variables = macro.body, list(macro.parameters)
        elif name in self.values:
            body = name
            variables = [each for each in self.symbols_in(Name(name)) if each not in self.values]
        elif built_in and by:
            body, variables = f"{name}({parts['arguments'] or by})", []
        elif built_in:
            return found[0]
        else:
            raise InputError(
                f"{name} has not been given, so its derivative is unknown. "
                f"Give it on an earlier line, as {name} = ..., or write its formula here."
            )
        if not by and len(variables) != 1:
            raise InputError(f"Name the variable, as in d{name}/dx or ∇_w {name}.")
        by = by or variables[0]
        order = len(primes) if primes else parts.get("order") or 1
        slope = f"diff({body}, {by}, {order})"
        point = parts["arguments"] if primes else None
        return f"subs({slope}, {by}, {point})" if point and _symbol(point) != by else slope


def opens_with_slope(text: str) -> bool:
    found = next(filter(None, (pattern.match(text.lstrip("$ ")) for pattern in _SLOPES)), None)
    return found is not None and _symbol(found["name"]).lower() not in SPELLINGS


def _symbol(spelling: str) -> str:
    return canonical_name(
        re.sub(r"\\(?:math\w+|boldsymbol|vec|bm|operatorname|text)|\s", "", spelling)
    )
