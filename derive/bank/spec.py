"""The bank format: every key, its shape and its meaning."""

# `key` makes a dataclass field, so calling it for a default shares nothing.
# ruff: noqa: RUF009

import re
from dataclasses import dataclass
from fractions import Fraction

from derive.bank.faults import Faults, Text
from derive.bank.shapes import (
    REQUIRED,
    Flag,
    Many,
    Record,
    Schema,
    Spec,
    Table,
    Words,
    definition,
    key,
)
from derive.bank.yaml_tree import Items, Pairs, Scalar, Value

FORMAT = 1

# What a line of working may start with, to say that it carries on from the one before.
ARROW = r"<=>|(?<![<>])=>|[⇒⇔⟹⟺]|\\(?:iff|implies|Rightarrow|Leftrightarrow)\b"
LINE_LEAD = re.compile(rf"^\s*(?:{ARROW}|=(?!=))")

MATH = Words()
PROSE = Words(prose=True)
ID = Words(pattern=r"\w[\w-]*", wanted="letters, digits, - and _ only")
AMOUNT = r"(\d{1,6}(\.\d{0,9})?|\.\d{1,9}|\d{1,6}/[1-9]\d{0,5})"


def _one_of(*words: str) -> Words:
    return Words(pattern="|".join(words), wanted=f"one of: {', '.join(words)}")


class _Share(Words):
    """0.25, 1/4 and 25% are all read as 1/4."""

    def read(self, value: Value, name: str, faults: Faults) -> Text:
        text = super().read(value, name, faults)
        if amount := re.fullmatch(f"{AMOUNT} ?(%?)", text):
            share = Fraction(amount[1]) / (100 if text.endswith("%") else 1)
            if share <= 1:
                return text.reworded(str(share))
        raise text.error(f"`{name}` cannot be {text}. Use a share from 0 to 1.")

    def schema(self) -> Schema:
        return Words(pattern=AMOUNT).schema()


class _Names(Many):
    """A list of names, which may be typed with commas and no brackets."""

    def read(self, value: Value, name: str, faults: Faults) -> tuple[Text, ...]:
        return tuple(one for text in super().read(value, name, faults) for one in text.names())


@dataclass(kw_only=True, eq=False, repr=False)
class MistakeSpec(Spec):
    answer: Text = key(MATH, "The slip. Any spelling of the same value is caught.", REQUIRED)
    feedback: Text | None = key(PROSE, "What to tell a learner who makes it.")
    credit: Text | None = key(_Share(), "The share of the points that it earns, from 0 to 1.")


@dataclass(kw_only=True, eq=False, repr=False)
class ChoiceSpec(Spec):
    right: Text | None = key(PROSE, "A right choice. Several make it choose-all-that-apply.")
    wrong: Text | None = key(PROSE, "A wrong choice.")
    feedback: Text | None = key(PROSE, "What to tell a learner who picks it.")

    @property
    def text(self) -> Text | None:
        return self.right or self.wrong


@dataclass(kw_only=True, eq=False, repr=False)
class LineSpec(Spec):
    line: Text = key(MATH, "Equal, or equivalent, to the line before.", REQUIRED)
    reason: Text | None = key(PROSE, "Why it follows.")

    @property
    def formula(self) -> Text:
        return self.line.reworded(LINE_LEAD.sub("", self.line).removeprefix("≈"))


@dataclass(kw_only=True, eq=False, repr=False)
class DerivationSpec(Spec):
    derivation: Text = key(MATH, "A name that `derive show` lists.", REQUIRED)
    set: dict[Text, Text] = key(Table(MATH, "w: v"), "Values for the derivation's symbols.", {})


class _Solution:
    named, lines = Record(DerivationSpec, "derivation"), Many(Record(LineSpec, "line"))

    def read(self, value: Value, name: str, faults: Faults) -> object:
        if isinstance(value, Scalar) and not re.fullmatch(r"[\w-]+", value):
            raise value.error(
                "`solution` names a derivation, or lists lines of mathematics, each after a dash."
                " Put prose under `explanation`."
            )
        is_lines = isinstance(value, Items) or (isinstance(value, Pairs) and "line" in value)
        return (self.lines if is_lines else self.named).read(value, name, faults)

    def schema(self) -> Schema:
        return {"anyOf": [self.lines.schema(), self.named.schema()]}


class _Accepted(Many):
    """What an item may be matched with. [0, 1] is an interval, and not a list of two."""

    def read(self, value: Value, name: str, faults: Faults) -> tuple[Text, ...]:
        if isinstance(value, Items) and re.fullmatch(r"\[[-+\d. ]+,[-+\d. ]+\]", value.written):
            return (self.item.read(value, name, faults),)
        return super().read(value, name, faults)


@dataclass(kw_only=True, eq=False, repr=False)
class LevelSpec(Spec):
    """The keys that a bank, a question and a part may all have. The innermost wins."""

    symbols: dict[Text, Text] = key(
        Table(MATH, "x: real"), "The names that a learner may use, with their kinds.", {}
    )
    assume: tuple[Text, ...] | None = key(Many(MATH), "Relations that the symbols meet.")
    sign_at_zero: Text | None = key(
        Words(pattern=r"[-+−]?1", wanted="-1 or +1"), "The value of sign(0): -1 or +1."
    )


@dataclass(kw_only=True, eq=False, repr=False)
class _Asking(Spec):
    id: Text = key(ID, "A name that stays the same: progress and variants follow it.", REQUIRED)
    prompt: Text | None = key(PROSE, r"Markdown with $LaTeX$. \var{...} puts in a value.")
    answer: Text | None = key(MATH, "The key. For `find`, one example.")


@dataclass(kw_only=True, eq=False, repr=False)
class PartSpec(LevelSpec, _Asking):
    let: dict[Text, Text] = key(Table(MATH, "z: a + b"), "Your own values and functions.", {})
    points: Text | None = key(Words(pattern=AMOUNT, wanted="a number"), "Its worth; 1 by default.")
    tolerance: Text | None = key(MATH, "Absolute (0.01) or relative (2%). Otherwise exact.")
    form: Text | None = key(
        _one_of(
            "number", "expanded", "factored", "single fraction", "lowest terms", "finished", "any"
        ),
        "How the answer must be written; finished by default.",
    )
    up_to: Text | None = key(
        _one_of("scale", "positive scale", "constant"), "A freedom that the answer has."
    )
    only: tuple[Text, ...] | None = key(_Names(MATH), "The functions that the answer may use.")
    mistakes: tuple[MistakeSpec, ...] = key(Many(Record(MistakeSpec)), "Likely slips.", ())
    start: Text | None = key(MATH, "The first line of the learner's working.")
    find: dict[Text, Text] = key(Table(MATH, "w: vector(2)"), "The values to be found.", {})
    such_that: tuple[Text, ...] = key(Many(MATH), "The conditions that they must meet.", ())
    choices: tuple[ChoiceSpec, ...] = key(Many(Record(ChoiceSpec)), "Right and wrong ones.", ())
    match: dict[Text, tuple[Text, ...]] = key(
        Table(_Accepted(PROSE), "item: its match"), "Items and what each goes with.", {}
    )
    distractors: tuple[Text, ...] = key(Many(PROSE), "Options that match no item.", ())
    order: tuple[Text, ...] = key(Many(PROSE), "Items in their right order.", ())
    shuffle: bool = key(Flag(), "Whether options are shuffled by variant.", True)
    term: tuple[Text, ...] = key(Many(PROSE), "The words that are accepted.", ())
    recall: Text | None = key(PROSE, "A model answer in prose, which a person judges.")
    hints: tuple[Text, ...] = key(Many(PROSE), "Shown one at a time, on request.", ())
    solution: DerivationSpec | tuple[LineSpec, ...] | None = key(
        _Solution(), "A derivation's name, or your own lines, which are verified."
    )
    explanation: Text | None = key(PROSE, "Shown once the question is over.")

    @property
    def choice_texts(self) -> list[Text]:
        return [choice.text for choice in self.choices if choice.text]

    @property
    def solution_lines(self) -> tuple[LineSpec, ...]:
        """The author's own; none where the solution is a shipped derivation."""
        return self.solution if isinstance(self.solution, tuple) else ()


@dataclass(kw_only=True, eq=False, repr=False)
class QuestionSpec(PartSpec):
    tags: tuple[Text, ...] = key(_Names(MATH), "Topics, for choosing questions and progress.", ())
    draw: dict[Text, Text] = key(
        Table(MATH, "a: 1..9"), "Values that vary: -5..5, one of 1, 2 or vector(3) of -3..3.", {}
    )
    where: tuple[Text, ...] = key(Many(MATH), "Conditions that a draw must meet.", ())
    parts: tuple[PartSpec, ...] = key(Many(Record(PartSpec)), "Questions on one draw.", ())


@dataclass(kw_only=True, eq=False, repr=False)
class BankSpec(LevelSpec):
    format: Text | None = key(MATH, f"The version of the format: {FORMAT}.")
    id: Text | None = key(MATH, "Progress follows it. The file's name by default.")
    title: Text | None = key(PROSE, "Heads the papers.")
    questions: tuple[QuestionSpec, ...] = key(Many(Record(QuestionSpec)), "In order.", REQUIRED)


BANK = Record(BankSpec)


def json_schema() -> Schema:
    records = (QuestionSpec, PartSpec, MistakeSpec, ChoiceSpec, LineSpec, DerivationSpec)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A question bank for derive",
        **definition(BankSpec),
        "definitions": {spec.__name__: definition(spec) for spec in records},
    }
