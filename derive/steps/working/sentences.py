"""Rows as sentences: a statement, or a calculation that runs on over several rows."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from derive.checking import Key
from derive.errors import InputError
from derive.notation import (
    STATEMENT,
    Node,
    NotationError,
    Scope,
    canonical_name,
    drop_label,
    free_names,
    parse,
    shape_of,
    to_plain,
)
from derive.notation.errors import ambiguous
from derive.notation.functions import SPELLINGS
from derive.notation.tree import Relation
from derive.steps.evidence import has_calculus
from derive.steps.step import Link
from derive.steps.working.margins import SIGN
from derive.steps.working.rows import MAX_ROWS, Row, RowError

_NAME = r"(?:\\[a-zA-Z]+\s*\{\s*\\?\w+\s*\}|\\[a-zA-Z]+|[^\W\d])(?:_\{\w+\}|_?\d+|_[^\W\d]+)?"
_ARGUMENTS = rf"\s*(?:\\left)?\(\s*(?P<arguments>{_NAME}(?:\s*,\s*{_NAME})*)\s*(?:\\right)?\)"
_D = r"(?:d|∂|\\partial|\\mathrm\{d\})\s*"
_ORDER = r"(?:\^\{?(?P<order>\d)\}?\s*)?"
_FUNCTION_HEAD = re.compile(rf"\$?\s*(?P<name>{_NAME}|[A-Za-z]+){_ARGUMENTS}\s*:?=(?![=>])")
_BOTH_SIGNS = re.compile(r"±|\\pm|\+/-")
# Solutions are often numbered: x_1 = 2, x_2 = 3.
_ROOT_NUMBER = r"(?:_?\d|_\{[\d,/]+\}|[₁₂₃,]*[₁₂₃])(?=\s*=)"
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


@dataclass(frozen=True)
class Term:
    """`sign` stands between it and the term before."""

    line: int
    sign: str
    node: Node
    remark: str = ""
    # Whether it starts a row that carries on from the row above.
    runs_on: bool = False


@dataclass
class Sentence:
    """A sentence that is `asserted` must be true in itself; any other must follow."""

    terms: list[Term]
    arrow: Link = ""
    asserted: bool = False
    # Whether its first equation only gives a name a value, as `y = 2x + 1` does.
    defines: bool = False
    # A left side such as `f(x)` or `dL/dw`, as typed. It is no term.
    label: str = ""
    # The first row of a statement.
    typed: str = ""

    def parts(self, scope: Scope) -> tuple[list[Term], list[Term]]:
        """The statement that it opens with, and the calculation that runs on from there.

        In `x = 6/2 = 3` they are `x = 6/2` and `6/2 = 3`; `0 < x < 1` is all statement.
        """
        terms = self.terms
        if shape_of(terms[0].node, scope) == STATEMENT:
            return terms, []
        if self.asserted:
            return (terms[:2], terms[1:]) if self.defines else ([], terms)
        length = 2
        for above, term in pairwise(terms[1:]):
            reworded = term.sign == "=" and {*free_names(above.node)} == {*free_names(term.node)}
            if term.runs_on or reworded:
                break
            length += 1
        return terms[:length], terms[length - 1 :]


@dataclass
class Reader:
    scope: Scope
    sentences: list[Sentence] = field(default_factory=list)
    # What the first row's name stands for.
    meanings: dict[str, Node] = field(default_factory=dict)

    def read(self, rows: list[Row]) -> list[Sentence]:
        steps = 0
        for row in rows:
            try:
                self._add(row)
                steps += max(1, len(re.findall(SIGN, row.text)))
                if steps > MAX_ROWS:
                    raise InputError(f"Working is limited to {MAX_ROWS:,} steps. Split it up.")
            except InputError as error:
                raise RowError(row.line, str(error)) from None
        first, *others = self.sentences
        left = first.terms[0].node
        one_subject = all(sentence.terms[0].node == left for sentence in others)
        if not others or not free_names(whole(first.terms)) or (one_subject and has_calculus(left)):
            first.asserted = True
        for above, sentence in pairwise(self.sentences):
            sentence.asserted |= above.asserted
        return self.sentences

    def _add(self, row: Row) -> None:
        _refuse_decimal_comma(row.text)
        current = self.sentences[-1] if self.sentences else None
        if current is not None:
            row = self._in_full(row, current)
        elif self._opens_with_label(row):
            return
        text = self._with_slopes(row.text)
        if row.sign:
            if current is None:
                raise InputError(f"Nothing comes before this {row.sign}. Start with the left side.")
            self._carry_on(current, row, text)
            return
        node = parse(text, self.scope)
        is_statement = shape_of(node, self.scope) == STATEMENT
        if current and not is_statement:
            solved = self._as_solution(current, text, node)
            if solved is None:
                self._carry_on(current, replace(row, sign="="), text)
                return
            node, is_statement = solved, True
        sentence = Sentence(_terms(node, row), row.arrow, not is_statement or text != row.text)
        sentence.typed = "" if sentence.asserted else row.text
        if current is None and _is_definition(node) and drop_label(text, self.scope) != text:
            sentence.defines = True
            self.meanings[to_plain(node.args[0])] = node.args[1]
        self.sentences.append(sentence)

    def _in_full(self, row: Row, above: Sentence) -> Row:
        """The row without the shorthand that only makes sense beneath the sentence `above`."""
        head, equals, rest = row.text.partition("=")
        if equals and _squeezed(head) == above.label != "":
            return replace(row, sign="=", text=rest)
        left, equals, _ = above.typed.partition("=")
        if row.sign == equals == "=" and _BOTH_SIGNS.search(above.typed + row.text):
            # Two values at once make a statement, which needs its left side again.
            return replace(row, sign="", text=f"{left}= {row.text}")
        match free_names(whole(above.terms[:2])):
            case [name] if name not in self.scope.arrays and not above.asserted:
                if re.match(rf"{name}_?\{{?[1₁]", row.text):
                    return replace(row, text=re.sub(rf"\b{name}{_ROOT_NUMBER}", name, row.text))
        return row

    def _opens_with_label(self, row: Row) -> bool:
        """A first row such as `f(x) = ...` or `dL/dw = ...` only names its right side."""
        head = _FUNCTION_HEAD.match(row.text)
        slope = next(filter(None, (p.match(row.text.lstrip("$ ")) for p in _SLOPES)), None)
        found = head or slope
        rest = drop_label(row.text, self.scope)
        if not found or rest == row.text or _symbol(found["name"]).lower() in SPELLINGS:
            return False
        arguments = [_symbol(name) for name in head["arguments"].split(",")] if head else []
        if _symbol(found["name"]) in arguments:
            return False
        terms = _terms(parse(rest, self.scope), row)
        if head:
            name = _symbol(head["name"])
            self.meanings[name] = terms[0].node
            self.scope = self.scope.with_function(
                f"{name}({','.join(arguments)})", to_plain(terms[0].node)
            )
        label = _squeezed(row.text.partition("=")[0])
        self.sentences.append(Sentence(terms, asserted=True, label=label))
        return True

    def _with_slopes(self, text: str) -> str:
        for pattern in _SLOPES:
            text = pattern.sub(self._slope, text)
        return text

    def _slope(self, found: re.Match[str]) -> str:
        parts = found.groupdict()
        name = _symbol(parts["name"])
        if name.lower() in SPELLINGS and parts.get("by") and name not in self.scope.symbols:
            body = f"{name}({parts['arguments'] or parts['by']})"
        elif name in self.meanings:
            body = to_plain(self.meanings[name])
        elif name.lower() in SPELLINGS or (parts.get("primes") and name in self.scope.arrays):
            return found[0]
        else:
            raise InputError(
                f"{name} has not been given, so its derivative is unknown. "
                f"Give it on the first line, as {name} = ..., or write its formula here."
            )
        macro = self.scope.functions.get(name)
        variables = macro.parameters if macro else free_names(parse(body, self.scope))
        if not parts.get("by") and len(variables) != 1:
            raise InputError(f"Name the variable, as in d{name}/dx or ∇_w {name}.")
        order = parts.get("order") or len(parts.get("primes") or "'")
        slope = f"diff({body}, {parts.get('by') or variables[0]}, {order})"
        if parts.get("primes") and parts["arguments"]:
            return (
                f"subs({slope}, {variables[0]}, {parts['arguments']})"
                if _symbol(parts["arguments"]) != variables[0]
                else slope
            )
        return slope

    def _carry_on(self, sentence: Sentence, row: Row, text: str) -> None:
        sign = parse(f"0 {row.sign.removeprefix(':')} 0", self.scope)
        first, *rest = _terms(parse(text, self.scope), row)
        shapes = (shape_of(term.node, self.scope) for term in (sentence.terms[-1], first))
        if STATEMENT in shapes or not isinstance(sign, Relation):
            raise InputError("This cannot carry on the line before. Write both of its sides.")
        sentence.terms += [replace(first, sign=sign.signs[0], runs_on=True), *rest]

    def _as_solution(self, sentence: Sentence, text: str, node: Node) -> Node | None:
        """`2, 3` or `(1, oo)` as the statement that it makes about the only unknown."""
        if sentence.asserted or free_names(node):
            return None
        read = Key(whole(sentence.terms), self.scope).read(text)
        return read if shape_of(read, self.scope) == STATEMENT else None


def whole(terms: list[Term]) -> Node:
    if not terms[1:]:
        return terms[0].node
    return Relation(tuple(term.sign for term in terms[1:]), args=tuple(term.node for term in terms))


def _terms(node: Node, row: Row) -> list[Term]:
    if not isinstance(node, Relation) or "in" in node.signs:
        return [Term(row.line, "", node, row.remark)]
    signs = ("", *node.signs)
    return [Term(row.line, *pair, row.remark) for pair in zip(signs, node.args, strict=True)]


def _is_definition(node: Node) -> bool:
    """An equation whose left side has symbols that are found nowhere on its right."""
    if not isinstance(node, Relation) or node.signs[0] != "=" or has_calculus(node.args[0]):
        return False
    left, right = map(free_names, node.args[:2])
    return bool(left) and set(left).isdisjoint(right)


def _refuse_decimal_comma(text: str) -> None:
    for found in re.finditer(r"(?<![\d.])(\d+),(\d+)", text):
        before = text[: found.start()]
        if sum(map(before.count, "([{")) <= sum(map(before.count, ")]}")) and before[-1:] != "_":
            error = ambiguous(f"{found[1]}.{found[2]}", f"{found[1]}, {found[2]}", found.span())
            raise NotationError(error.message, error.span, text)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s$:]", "", text)


def _symbol(spelling: str) -> str:
    return canonical_name(
        re.sub(r"\\(?:math\w+|boldsymbol|vec|bm|operatorname|text)|\s", "", spelling)
    )
