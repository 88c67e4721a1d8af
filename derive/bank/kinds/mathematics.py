"""Questions whose answer is a number, a formula, a vector, a set or a relation."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

from derive.bank.faults import Faults
from derive.bank.follow_through import followed_through
from derive.bank.names import Names
from derive.bank.spec import MistakeSpec, PartSpec
from derive.bank.values import Values
from derive.bank.variant import Answers, Mark, Reading, Variant
from derive.checking import Key, Verdict, approximate
from derive.checking.solved import gives_every_value
from derive.english import listed
from derive.errors import InputError
from derive.markup import math
from derive.notation import (
    FALSE,
    SCALAR,
    SET,
    STATEMENT,
    TRUE,
    Node,
    NotationError,
    Shape,
    call,
    canonical_name,
    free_names,
    rational,
    shape_of,
    to_latex,
    to_plain,
    to_unicode,
    walk,
)
from derive.notation.tree import Call, Divide, Listing, Power, Relation, holds_any, signs_in

_FORMS = {
    "number": "Give a plain number.",
    "expanded": "Multiply it out.",
    "factored": "Factor it fully.",
    "single fraction": "Write it as a single fraction.",
    "lowest terms": "Write it in lowest terms.",
}
_FREEDOMS = {
    "scale": "Any non-zero multiple will do.",
    "positive scale": "Any positive multiple will do.",
    "constant": "You may add + C.",
}

_TRUTHS = dict.fromkeys(("true", "t", "yes", "y"), "true")
_TRUTHS |= dict.fromkeys(("false", "f", "no", "n"), "false")
_ASKS_FOR_INTERVAL = re.compile(
    r"(?i)\b(?:(?:which|what|give (?:an?|the)|as an?|(?:find|state|is) the)(?: \w+){0,2}? interval"
    r"|interval notation|(?:what is|find|give|state) (?:the|its)(?: \w+)? (?:domain|range))\b"
)


def _typeable(name: str, shape: Shape) -> str:
    match shape:
        case ():
            return name
        case (2 | 3 as length,):
            return f"{name} = ({', '.join(f'{name}{at}' for at in range(1, length + 1))})"
        case (_,):
            return f"the vector {name}"
    return f"the matrix {name}"


class Mathematics(Variant):
    kind, marker = "math", "answer"
    allows = ("tolerance", "form", "up_to", "only", "mistakes")

    @classmethod
    def vet(cls, spec: PartSpec, names: Names, faults: Faults) -> None:
        for text in (spec.answer, spec.start, *(mistake.answer for mistake in spec.mistakes)):
            if text:
                with faults:
                    names.formula(text)

    def prepare(self) -> None:
        if self._key.shape != STATEMENT:
            return
        # To the checker, a relation with an undefined side is merely false.
        relations = (part for part in walk(self.expected) if isinstance(part, Relation))
        for side in (side for relation in relations for side in relation.args):
            if holds_any(side, (Divide, Call, Power)):
                self._require_defined(side)

    def _require_defined(self, node: Node) -> None:
        try:
            Key(node, self.scope)
        except InputError:
            raise self.undefined(self._written, f"the key of {self.part.id}") from None

    def inspect(self, faults: Faults) -> None:
        with faults:
            if verdict := self._key.mark(self.answer):
                return
            if verdict.evidence != "form":
                mend = ""
            elif self.spec.only is None:
                mend = "Write it in that form, or change `form`."
            else:
                mend = "Write it so, or change `form` or `only`."
            said = f"the key {self.answer} would not earn full marks itself. {verdict.message}"
            faults.note(self._written, f"{said} {mend}")

    def is_slip(self, mistake: MistakeSpec) -> bool:
        with mistake.answer.blamed("this mistake cannot be used: "):
            slip = self._key_for(self.formula(mistake.answer), "any", None)
        return not self.any_form.mark(slip.model_answer)

    # Keys

    @cached_property
    def expected(self) -> Node:
        return self.defined(self._written, f"the key of {self.part.id}")

    def _is_interval(self, node: Node) -> bool:
        """[0, 1] is a vector, unless the prompt asks for an interval."""
        is_pair = isinstance(node, Listing) and node.brackets in ("()", "[]")
        asked = is_pair and _ASKS_FOR_INTERVAL.search(self.spec.prompt or "")
        return bool(asked) and shape_of(node, self.scope) == (2,)

    @cached_property
    def _form(self) -> str:
        return self.spec.form or "finished"

    def _key_for(self, node: Node, form: str, only: tuple[str, ...] | None) -> Key:
        if self._is_interval(node):  # In a union, a pair can only be an interval.
            node = call("union", node, node)
        return self.part.shared_key(node, self.assumptions, form, only)

    def _strict_key(self, node: Node) -> Key:
        return self._key_for(node, self._form, self.spec.only)

    @cached_property
    def _key(self) -> Key:
        try:
            return self._strict_key(self.expected)
        except InputError as error:
            raise self._blamed_option(error) from None

    @cached_property
    def any_form(self) -> Key:
        return self._key_for(self.expected, "any", None)

    def _blamed_option(self, error: InputError) -> InputError:
        """The error, at the line of the first option without which the key can be used."""
        options: dict[str, Any] = {}
        with self._written.blamed():
            shape_of(self.expected, self.scope)
        self._require_defined(self.expected)
        for option in ("assume", "tolerance", "up_to", "only", "form"):
            written = self.names.assume if option == "assume" else getattr(self.spec, option)
            if written:
                options[option] = self.assumptions if option == "assume" else written
                with (written[0] if isinstance(written, tuple) else written).blamed():
                    Key(self.expected, self.scope, **options)
        return self._written.error(str(error))

    @cached_property
    def _slips(self) -> list[tuple[MistakeSpec, Key]]:
        slips = []
        for mistake in self.spec.mistakes:
            with suppress(InputError):  # Undefined on this draw, so nobody can make it.
                slips.append((mistake, self._strict_key(self.formula(mistake.answer))))
        return slips

    # What is shown

    @property
    def _model(self) -> Node:
        return self.expected if self._is_interval(self.expected) else self._key.model_answer

    @cached_property
    def answer(self) -> str:
        return to_plain(self._model)

    @property
    def key(self) -> str:
        return math(to_latex(self._model, self.scope) + self._in_decimals)

    @property
    def _in_decimals(self) -> str:
        """Where a rounded number will do, the shortest that does."""
        key = self._key.model_answer
        is_number = not free_names(key) and shape_of(key, self.scope) == SCALAR
        if self.spec.tolerance and is_number and not re.fullmatch(r"-?([\d.]+|oo)", self.answer):
            value = approximate(key, self.scope)
            for text in (f"{value:.{digits}g}" for digits in range(3, 16)):
                if re.fullmatch(r"-?[\d.]+", text) and self._key.mark(text):
                    sign = "=" if rational(key) == Fraction(text) else r"\approx"
                    return f" {sign} {text}"
        return ""

    @property
    def how(self) -> str:
        if self._is_true_or_false:
            return "Give true or false."
        within = f", to within {self.spec.tolerance}" if self.spec.tolerance else ""
        symbols = [_typeable(name, self.scope.symbols[name].shape) for name in self._in_play]
        usable = f"You may use {listed(symbols)}." if symbols else ""
        return " ".join(filter(None, [f"Give {self._wanted}{within}.", usable, *self._constraints]))

    @cached_property
    def _in_play(self) -> list[str]:
        """The symbols, less those of the whole bank that have nothing to do with this question."""
        own = (*self.spec.symbols, *self.part.question.spec.symbols)
        words = re.findall(r"\w+", " ".join([*own, self.stem, self.prompt]))
        met = {*map(canonical_name, words), *self._key.names}
        return [name for name in self.scope.symbols if name in met]

    @property
    def _wanted(self) -> str:
        key, shape = self.expected, self._key.shape
        if shape == STATEMENT:
            if signs_in(key) != {"="}:
                return "an inequality"
            return "every solution" if gives_every_value(key, self.scope) else "an equation"
        if shape == SET:
            return "an interval" if self._is_interval(key) else "a set: {1, 2}, or an interval"
        if len(shape) == 2:
            return "a matrix by rows, as [[1, 2], [3, 4]]"
        if self._in_play:
            return "a vector" if shape else "a number or a formula"
        if shape:
            return "the numbers in brackets, with commas between"
        is_whole = self.answer.removeprefix("-").isdigit()
        return "a number" if self.spec.tolerance or is_whole else "an exact value"

    @property
    def _constraints(self) -> list[str]:
        sentences = [_FORMS.get(self._form)]
        if (only := self.spec.only) is not None:
            sentences.append(
                f"Use no function but {listed(only)}." if only else "Use no functions."
            )
        sentences.append(_FREEDOMS.get(self.spec.up_to or ""))
        return list(filter(None, sentences))

    # Marking

    @cached_property
    def _is_true_or_false(self) -> bool:
        return self.expected in (TRUE, FALSE) and not free_names(self.formula(self._written))

    def _as_decided(self, text: str) -> str:
        """A statement always equals its own truth, so true or false must be said in a word."""
        if not self._is_true_or_false or self.start:
            return text
        if not (word := _TRUTHS.get(text.strip(" .$").lower())):
            raise NotationError(self.how)
        return word

    def _read(self, text: str) -> Reading:
        node = self._key.read(self._as_decided(text))
        return Reading(to_unicode(node), node)

    def _mark(self, text: str, earlier: Answers) -> Mark:
        text = self._as_decided(text)
        mark = self._marked(self._key.mark(text))
        if mark or mark.unfinished:
            return mark
        own = followed_through(self, mark, earlier, lambda values: self._mark_with(text, values))
        if own is not mark:
            return own
        if mark.status != "undecided":
            for mistake, slip in self._slips:
                if (verdict := slip.mark(text)) or verdict.evidence == "form":
                    return self.slipped(mistake, mark, earns=bool(verdict))
        return mark

    def _mark_with(self, text: str, earlier: Values) -> Mark:
        return self._marked(self._strict_key(self.formula(self._written, earlier)).mark(text))

    def _marked(self, verdict: Verdict) -> Mark:
        return self.scored(
            verdict.status,
            verdict.message,
            evidence=verdict.evidence,
            read_as=verdict.read_as,
            counterexample=verdict.counterexample,
            hint=verdict.hint,
            span=verdict.span,
        )
