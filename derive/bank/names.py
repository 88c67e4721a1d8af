"""The names that a question or a part gives meaning to, and its formulas read with them."""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar

from derive.bank.draws import Draw, read_draw
from derive.bank.faults import BankError, Faults, Text
from derive.bank.filling import placeholders, replace_placeholders
from derive.bank.spec import LevelSpec, PartSpec
from derive.errors import InputError
from derive.notation import (
    SET,
    STATEMENT,
    Domain,
    Node,
    Scope,
    Shape,
    canonical_name,
    free_names,
    parse,
    shape_of,
)

T = TypeVar("T")
MAX_REMEMBERED = 2_000

_UNKNOWN = object()
_COMPONENT = re.compile(r"(.+?)_?\d+")


class Names:
    """Built from the outside in: the bank's names, then a question's, then a part's."""

    def __init__(self) -> None:
        self.learner = Scope()
        self.author = Scope(author=True)
        # The values that a `find` question asks for.
        self.unknowns = Scope()
        self.assume: tuple[Text, ...] = ()
        self.draws: dict[str, Draw] = {}
        self.can_draw = True
        self.lets: dict[str, Text] = {}
        # Where each of the author's own names is written.
        self._own: dict[str, Text] = {}
        # Names whose declaration has a fault: a formula that uses one is not blamed as well.
        self._broken: list[str] = []
        # Earlier parts whose ids mean something else too, which no formula may therefore use.
        self._unusable: list[Text] = []
        # Earlier parts whose answers are words, letters or relations.
        self._valueless: list[Text] = []
        self._formulas: dict[str, Node] = {}
        self._uses: dict[str, list[str]] = {}
        self._memory: dict[Hashable, Any] = {}

    def inner(self, spec: LevelSpec, faults: Faults) -> "Names":
        """These names, with the symbols and conventions of a level within."""
        names = Names()
        names.draws, names._own, names._broken = {**self.draws}, {**self._own}, [*self._broken]
        names.assume = self.assume if spec.assume is None else spec.assume
        sign = self.learner.sign_at_zero
        if spec.sign_at_zero:
            sign = 1 if spec.sign_at_zero in ("1", "+1") else -1
        names.learner = replace(self.learner, sign_at_zero=sign)
        names.author = replace(self.author, sign_at_zero=sign, results=lambda n: _result(n, sign))
        for name, kind in _singly(spec.symbols):
            with faults, name.blamed(), names._declaring(name):
                names._refuse_hiding(name, symbol=True)
                names.learner = names.learner.declare({name: kind})
                names.author = names.author.declare({name: kind})
        return names

    @contextmanager
    def _declaring(self, name: str) -> Iterator[None]:
        """The name is left broken if the block fails."""
        self._broken.append(name)
        yield
        self._broken.pop()

    def add_draws(self, draws: dict[Text, Text], faults: Faults) -> None:
        written = _singly(draws)
        for name, text in written:
            with faults, text.blamed(), self._declaring(name):
                draw = read_draw(text, self.learner)
                self.draws[self._declare(name, Domain(draw.shape))] = draw
        self.can_draw = len(self.draws) == len(written)

    def add_own(self, spec: PartSpec, faults: Faults) -> None:
        """The names in `find`, then those in `let`, each of which may use the ones before."""
        for name, kind in spec.find.items():
            with faults, kind.blamed(), self._declaring(_head(name)):
                self._declare(name, kind)
                self.unknowns = self.unknowns.declare({name: kind})
        for name, text in spec.let.items():
            head = _head(name)
            with faults, text.blamed(), self._declaring(head):
                if head == name:
                    shape = shape_of(self.formula(text), self.author)
                    self.lets[self._declare(name, Domain(shape))] = text
                else:
                    self._refuse_hiding(head)
                    self.author = self.author.with_function(name, _bracketed(text))
                    self._own[canonical_name(head)] = head

    def add_part(self, id: Text, shape: Shape | None) -> str | None:
        """Let formulas use an earlier part's answer. Gives its name, if it can have one."""
        name = canonical_name(id)
        if name in (*self.author.symbols, *self.author.functions, "e") or self._hidden_by(name):
            self._unusable.append(id)
        elif shape in (None, SET, STATEMENT):
            self._valueless.append(id)
        else:
            # An id such as `sign` or `x-axis` is no name, and hides none.
            with suppress(InputError):
                return self._declare(id, Domain(shape or ()))
        return None

    def _declare(self, name: Text, kind: Domain | str) -> str:
        self._refuse_hiding(name)
        with name.blamed():
            self.author = self.author.declare({name: kind})
        self._own[canonical_name(name)] = name
        return canonical_name(name)

    def _refuse_hiding(self, spelling: Text, symbol: bool = False) -> None:
        name = canonical_name(spelling)
        if name in self._own:
            other = f"the {name} on line {self._own[name].lineno}"
        elif not symbol and name in self.learner.symbols:
            other = f"the symbol {name}"
        elif vector := self._hidden_by(name):
            other = f"a component of {vector}"
        else:
            return
        raise spelling.error(f"{spelling} would hide {other}. Rename one of them.")

    def _hidden_by(self, name: str) -> str | None:
        component = _COMPONENT.fullmatch(name)
        return component[1] if component and component[1] in self.author.arrays else None

    def refuse_hidden_components(self) -> None:
        """A vector x declared after the name x1 is hidden just as much."""
        for name, spelling in self._own.items():
            if vector := self._hidden_by(name):
                raise spelling.error(f"{name} would hide a component of {vector}. Rename it.")

    def formula(self, text: Text) -> Node:
        if text not in self._formulas:
            self._formulas[text] = self._read(text)
        return self._formulas[text]

    def filled_formula(self, text: Text) -> Node:
        """One with a draw's values written in. There are too many of these to keep them all."""
        return self.remembered(text, lambda: self._read(text))

    def remembered(self, case: Hashable, work: Callable[[], T]) -> T:
        """Most formulas use few of a draw's values, so many draws give them the same result."""
        result: T = self._memory.get(case, _UNKNOWN)
        if result is _UNKNOWN:
            if len(self._memory) > MAX_REMEMBERED:
                self._memory.clear()
            result = self._memory[case] = work()
        return result

    def used_by(self, text: Text) -> list[str]:
        if text not in self._uses:
            self._uses[text] = free_names(self.formula(text))
        return self._uses[text]

    def _read(self, text: Text) -> Node:
        for id in self._unusable:
            if _mentions(text, id):
                raise id.error(
                    f"the part id {id} would hide the other {id} in the formula on line"
                    f" {text.lineno}. Rename the part."
                )
        try:
            return parse(_bracketed(text), self.author)
        except InputError as error:
            if any(_mentions(text, name) for name in self._broken):
                raise BankError([]) from None
            message, _, pointer = str(error).partition("\n")
            if part := next((id for id in self._valueless if _mentions(text, id)), None):
                message = f"the part {part} has no number, formula or vector to give. Leave it out."
            elif "not a name in this question" in message:
                message = re.sub(r" Use (numbers )?only.*", "", message)
                message += f" {_mend_for_name(text)}"
            raise text.error(f"{message}\n{pointer}".strip()) from None

    def statement(self, text: Text) -> Node:
        node = self.formula(text)
        if shape_of(node, self.author) != STATEMENT:
            raise text.error(f"{text} is not a condition. Write an equation or an inequality.")
        return node

    def read_placeholders(self, prose: Text, faults: Faults) -> None:
        with faults:
            for placeholder in placeholders(prose):
                with faults:
                    self.formula(placeholder.formula)


def _singly(table: dict[Text, Text]) -> list[tuple[Text, Text]]:
    """`x, y: real` declares both."""
    return [(name, text) for names, text in table.items() for name in names.names()]


def _head(name: Text) -> Text:
    """The f of f(x)."""
    return name.reworded(name.partition("(")[0].strip())


def _mend_for_name(formula: str) -> str:
    if re.search(r"\+ ?[Cc]$", formula):
        return "For an antiderivative, leave the constant out and write `up_to: constant`."
    mend = "Declare names under `symbols`, `draw` or `let`."
    is_words = re.fullmatch("[A-Za-z ]{2,}", formula)
    return f"{mend} For an answer in words, use `term`." if is_words else mend


def _bracketed(text: Text) -> str:
    r"""In a formula, \var{a + b} is just (a + b)."""
    return replace_placeholders(text, lambda formula: f"({formula})")


def _mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<![^\W\d]){re.escape(name)}(?![^\W\d_])", text) is not None


def _result(name: str, sign_at_zero: int) -> Node:
    from derive.perceptron import result_of

    return result_of(name, sign_at_zero)[0]
