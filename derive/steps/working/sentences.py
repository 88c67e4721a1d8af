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
    drop_label,
    free_names,
    parse,
    shape_of,
)
from derive.notation.errors import ambiguous
from derive.notation.tree import Name, Negate, Number, Relation
from derive.steps.evidence import has_calculus
from derive.steps.forms import mentions
from derive.steps.step import Link
from derive.steps.working.margins import SIGN, has_open_bracket
from derive.steps.working.names import Names, opens_with_slope
from derive.steps.working.rows import MAX_ROWS, Row, RowError

_BOTH_SIGNS = re.compile(r"±|\\pm|\+/-")
# Solutions are often numbered: x_1 = 2, x_2 = 3.
_ROOT_NUMBER = r"(?:_?\d|_\{[\d,/]+\}|[₁₂₃,]*[₁₂₃])(?=\s*=)"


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
    # `let` and `assume` stand beside the argument, and `set` starts a new one.
    role: str = ""
    # A left side such as `f(x)` or `dL/dw`, as typed. It is no term.
    label: str = ""
    # The first row of a statement.
    typed: str = ""

    @property
    def is_aside(self) -> bool:
        return self.role in ("let", "assume")

    def parts(self, scope: Scope) -> tuple[list[Term], list[Term]]:
        """The statement that it opens with, and the calculation that runs on from there.

        In `x = 6/2 = 3` they are `x = 6/2` and `6/2 = 3`; `0 < x < 1` is all statement.
        """
        terms = self.terms
        if shape_of(terms[0].node, scope) == STATEMENT or self.role == "assume":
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
    names: Names
    sentences: list[Sentence] = field(default_factory=list)
    # Whether an equation has been given to work on. From then on, a new name needs `let`.
    solving: bool = False

    @property
    def scope(self) -> Scope:
        return self.names.scope

    def read(self, rows: list[Row]) -> list[Sentence]:
        steps = 0
        for row in rows:
            try:
                if not row.rounded or not self._repeats_subject(row):
                    self._add(row, last=row is rows[-1])
                if row.rounded:
                    self._round(row)
                steps += max(1, len(re.findall(SIGN, row.text)))
                if steps > MAX_ROWS:
                    raise InputError(f"Working is limited to {MAX_ROWS:,} steps. Split it up.")
            except InputError as error:
                raise RowError(row.line, str(error)) from None
        argument = [sentence for sentence in self.sentences if not sentence.is_aside]
        if argument and _stands_alone(argument):
            argument[0].asserted = True
        for above, sentence in pairwise(argument):
            sentence.asserted = sentence.role != "set" and (sentence.asserted or above.asserted)
        return self.sentences

    def _add(self, row: Row, last: bool) -> None:
        _refuse_decimal_comma(row.text)
        current = self.sentences[-1] if self.sentences else None
        if current is not None:
            row = self._in_full(row, current)
        may_define = not row.sign and not row.arrow and (row.role == "let" or not self.solving)
        if may_define and self._opens_with_label(row):
            return
        text = self.names.with_slopes(row.text)
        if row.sign:
            self._carry_on(row, text)
            return
        if may_define:
            self.names.take_shape(text)
        node = parse(text, self.scope)
        is_statement = shape_of(node, self.scope) == STATEMENT
        uses_name = not self.names.values.keys().isdisjoint(free_names(node))
        starts_afresh = current and (current.is_aside or (current.defines and uses_name))
        if current and not is_statement and not starts_afresh:
            solved = self._as_solution(current, text, node)
            if solved is None:
                self._carry_on(replace(row, sign="="), text)
                return
            node, is_statement = solved, True
        asserted = not is_statement or text != row.text or (uses_name and has_calculus(node))
        sentence = Sentence(_terms(node, row), row.arrow, asserted)
        sentence.role = row.role if is_statement and row.role != "let" else ""
        sentence.typed = "" if asserted else row.text
        # A last line that names something new has defined it for nothing: it is a slip.
        needed = not last or current is None or len(sentence.terms) > 2
        explicit = row.role == "let" and not self.solving
        if may_define and needed and not sentence.role and self.names.define(node, explicit):
            sentence.defines = True
            sentence.asserted = bool(current)
            sentence.role = "let" if self.solving else ""
        elif not sentence.is_aside:
            above = current is not None and current.asserted
            self.solving |= sentence.role == "set" or not (asserted or above)
        self.names.used.update(free_names(node))
        self.sentences.append(sentence)

    def _repeats_subject(self, row: Row) -> bool:
        """Whether only a ≈ is new in the row, as in `x ≈ 0.8` beneath `x = 4/5`."""
        if not row.text or row.sign:
            return not row.text
        node = parse(self.names.with_slopes(row.text), self.scope)
        if self.sentences and node == self.sentences[-1].terms[0].node:
            return True
        if isinstance(node, Name):
            raise InputError(
                f"Give the exact value first, as {node.name} = ..., and then round it."
            )
        return False

    def _round(self, row: Row) -> None:
        _refuse_decimal_comma(row.rounded)
        value = parse(row.rounded, self.scope)
        if not isinstance(value.args[0] if isinstance(value, Negate) else value, Number):
            raise InputError("After ≈, write one rounded number, as in ≈ 0.33.")
        self._extend("≈", _terms(value, row))

    def _in_full(self, row: Row, above: Sentence) -> Row:
        """The row without the shorthand that only makes sense beneath the sentence `above`."""
        head, equals, rest = row.text.partition("=")
        if equals and above.label and _squeezed(head) == above.label:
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
        """A row such as `f(x) = ...`, or a first `dL/dw = ...`, only names its right side."""
        rest = drop_label(row.text)
        head = self.names.function_head(row.text)
        if rest == row.text or not (head or (not self.sentences and opens_with_slope(row.text))):
            return False
        terms = _terms(parse(self.names.with_slopes(rest), self.scope), row)
        if head:
            self.names.define_function(head, terms[0].node)
        label = _squeezed(row.text.partition("=")[0])
        role = "let" if self.solving else ""
        self.sentences.append(Sentence(terms, asserted=True, role=role, label=label))
        return True

    def _carry_on(self, row: Row, text: str) -> None:
        sign = parse(f"0 {row.sign.removeprefix(':')} 0", self.scope)
        assert isinstance(sign, Relation)
        self._extend(sign.signs[0], _terms(parse(text, self.scope), row))

    def _extend(self, sign: str, terms: list[Term]) -> None:
        if not self.sentences:
            raise InputError(f"Nothing comes before this {sign}. Start with the left side.")
        sentence, (first, *rest) = self.sentences[-1], terms
        shapes = (shape_of(term.node, self.scope) for term in (sentence.terms[-1], first))
        if STATEMENT in shapes or sentence.role == "assume":
            raise InputError("This cannot carry on the line before. Write both of its sides.")
        sentence.terms += [replace(first, sign=sign, runs_on=True), *rest]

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


def _stands_alone(sentences: list[Sentence]) -> bool:
    """Whether the first sentence is a claim in itself, rather than an equation to work on."""
    first, *others = sentences
    left, *right = (term.node for term in first.terms)
    if first.role == "set":
        return False
    if not others or not free_names(whole(first.terms)):
        return True
    # A derivative may be set to a constant. Anything else is what it has been found to be.
    found = any(mentions(side, name) for side in right for name in free_names(left))
    one_subject = all(sentence.terms[0].node == left for sentence in others)
    return has_calculus(left) and (found or one_subject)


def _refuse_decimal_comma(text: str) -> None:
    for found in re.finditer(r"(?<![\d.])(\d+),(\d+)", text):
        before = text[: found.start()]
        if not has_open_bracket(before) and not before.endswith("_"):
            error = ambiguous(f"{found[1]}.{found[2]}", f"{found[1]}, {found[2]}", found.span())
            raise NotationError(error.message, error.span, text)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s$:]", "", text)
