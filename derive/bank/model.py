"""A bank, its questions and their parts. Nothing is worked out until a variant is asked for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from derive.bank.draws import Draws, Picks
from derive.bank.faults import BankError, Faults, Text, nearest
from derive.bank.kinds import KEYS_OF_KINDS, kind_of
from derive.bank.names import Names
from derive.bank.spec import DerivationSpec, PartSpec, QuestionSpec
from derive.bank.values import Values, meets, with_lets
from derive.bank.variant import Variant
from derive.checking import Key
from derive.errors import InputError
from derive.notation import SCALAR, Node, Shape, free_names, shape_of

# How many draws in a row may leave a key undefined before the question is given up.
MAX_REDRAWS = 200
VARIANTS_KEPT = 64

_RESULT = re.compile(r"result\( *([\w-]+) *\)")


def _with_default_solution(spec: PartSpec) -> PartSpec:
    """A key that is just `result(name)` is worked out by that derivation."""
    if spec.solution or not spec.answer or not (result := _RESULT.fullmatch(spec.answer)):
        return spec
    name = spec.answer.reworded(result[1])
    solution = DerivationSpec(path=name.path, lineno=name.lineno, written={}, derivation=name)
    return replace(spec, solution=solution)


class Part:
    """Something that gets one answer. A question without `parts` has one."""

    def __init__(self, question: Question, spec: PartSpec, id: str, faults: Faults) -> None:
        spec = _with_default_solution(spec)
        self.question, self.spec, self.id = question, spec, id
        self.variant_class = kind_of(spec, faults)
        self.kind = self.variant_class.kind
        self.points = float(Fraction(spec.points or 1))
        self.prompt = str(spec.prompt or "")
        self.explanations = [spec.explanation] if spec.explanation else []
        # These are set when the question is compiled. `nameable` has earlier parts' ids by name.
        self.usable = False
        self.names: Names
        self.nameable: dict[str, str] = {}
        if not (spec.prompt or question.stem):
            faults.note(spec, f"{id} has no prompt. Add a line `prompt: ...`.")

    def __repr__(self) -> str:
        return f"<part {self.name}>"

    @property
    def name(self) -> str:
        return self.question.prefix + self.id

    @property
    def varies(self) -> bool:
        shuffles = self.spec.shuffle and "shuffle" in self.variant_class.allows
        return self.question.drawn or shuffles

    def variant(self, number: int) -> Variant:
        return self.question.variants(number)[self.question.parts.index(self)]

    @cached_property
    def prose(self) -> list[Text]:
        r"""Every text in which \var may stand."""
        spec = self.spec
        texts = [
            *(self.question.stem, spec.prompt, spec.recall, *self.explanations, *spec.hints),
            *(*spec.order, *spec.distractors, *spec.term, *spec.match),
            *(text for accepted in spec.match.values() for text in accepted),
            *(text for one in spec.choices for text in (one.right, one.wrong, one.feedback)),
            *(mistake.feedback for mistake in spec.mistakes),
            *(mistake.answer for mistake in spec.mistakes if spec.term),
            *(line.reason for line in spec.solution_lines),
        ]
        return [text for text in texts if text]

    @cached_property
    def shared_key(self) -> Callable[..., Key]:
        """Variants that have the same key share it, and all that it has worked out."""

        @lru_cache(maxsize=64)
        def key(
            node: Node, assume: tuple[Node, ...], form: str, only: tuple[str, ...] | None
        ) -> Key:
            tolerance, up_to = self.spec.tolerance, self.spec.up_to
            return Key(node, self.names.learner, assume, tolerance, form, up_to, only)

        return key

    def vet(self, faults: Faults) -> None:
        spec, names = self.spec, self.names
        with faults:
            names.refuse_hidden_components()
            self.variant_class.vet(spec, names, faults)
            self.usable = True
        for text in self.prose:
            names.read_placeholders(text, faults)
        if spec.answer or spec.solution_lines:
            for text in names.assume:
                with faults:
                    names.statement(text)
        self._vet_solution(faults)

    def _vet_solution(self, faults: Faults) -> None:
        spec = self.spec
        if isinstance(spec.solution, DerivationSpec):
            from derive.perceptron import inputs_of

            with faults, spec.solution.derivation.blamed():
                if "solution" in (*spec.written, *self.question.spec.written):
                    inputs_of(spec.solution.derivation)
            formulas = list(spec.solution.set.values())
        else:
            formulas = [line.formula for line in spec.solution_lines]
        for text in formulas:
            with faults:
                self.names.formula(text)

    @property
    def shape(self) -> Shape | None:
        """That of its key, if the key is mathematics."""
        if not self.spec.answer or self.spec.find:
            return None
        try:
            return shape_of(self.names.formula(self.spec.answer), self.names.author)
        except BankError:  # Noted already. A guess spares later parts a second fault.
            return SCALAR


class Question:
    def __init__(self, spec: QuestionSpec, bank_id: str, outer: Names, faults: Faults) -> None:
        self.spec, self.bank_id, self._outer = spec, bank_id, outer
        self.id = str(spec.id)
        # The bank's id and a slash, where two banks that are loaded together share this id.
        self.prefix = ""
        self.tags = tuple(map(str, spec.tags))
        self.drawn = bool(spec.draw)
        self.stem = spec.prompt if spec.parts else None
        self._variants: dict[int, tuple[Variant, ...]] = {}
        if spec.parts:
            self.parts = tuple(self._parts(faults))
        else:
            self.parts = (Part(self, spec, self.id, faults),)

    def __repr__(self) -> str:
        return f"<question {self.name}>"

    def _parts(self, faults: Faults) -> Iterator[Part]:
        spec, last = self.spec, self.spec.parts[-1]
        for key, written in spec.written.items():
            if key in KEYS_OF_KINDS or key == "points":
                faults.note(written, f"`{key}` cannot stand beside `parts`. Move it into a part.")
        if spec.solution and last.solution:
            faults.note(spec.written["solution"], "the last part has a solution too. Keep one.")
        note_repeated_ids(spec.parts, faults)
        for part in spec.parts:
            is_last = part is last
            if part is spec.parts[0]:
                part = replace(part, hints=spec.hints + part.hints)
            if is_last:
                part = replace(part, solution=part.solution or spec.solution)
            with faults:
                made = Part(self, part, f"{self.id}.{part.id}", faults)
                if is_last and spec.explanation:
                    made.explanations.append(spec.explanation)
                yield made

    @property
    def name(self) -> str:
        return self.prefix + self.id

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)

    def _compile(self, faults: Faults) -> Names:
        spec = self.spec
        names = self._outer.inner(spec, faults)
        names.add_draws(spec.draw, faults)
        names.add_own(spec, faults)
        for condition in spec.where:
            with faults:
                _vet_where(condition, names)
        for place, part in enumerate(self.parts):
            part.names = names
            if spec.parts:
                part.names = names.inner(part.spec, faults)
                for earlier in self.parts[:place]:
                    if name := part.names.add_part(earlier.spec.id, earlier.shape):
                        part.nameable[name] = earlier.id
                part.names.add_own(part.spec, faults)
            part.vet(faults)
        return names

    @cached_property
    def names(self) -> Names:
        faults = Faults()
        names = self._compile(faults)
        faults.raise_any()
        return names

    def vet(self, faults: Faults) -> None:
        """Read all its mathematics now, rather than when it is first asked."""
        self.names = self._compile(faults)

    @cached_property
    def draws(self) -> Draws:
        return Draws(self.id, self.names.draws)

    def admitted(self, picks: Picks) -> Values | None:
        """The values of a draw, if it meets `where`."""
        names = self.names
        values = with_lets(self.draws.values(picks), names)
        return values if all(meets(text, values, names) for text in self.spec.where) else None

    def variants_on(self, values: Values, number: int) -> tuple[Variant, ...]:
        made: dict[str, Variant] = {}
        for part in self.parts:
            made[part.id] = part.variant_class(part, number, values, made)
        return tuple(made.values())

    def variants(self, number: int) -> tuple[Variant, ...]:
        """Variant `number` of each part. A draw on which a key is undefined is passed over."""
        if number not in self._variants:
            if len(self._variants) >= VARIANTS_KEPT:
                self._variants.clear()
            self._variants[number] = self._first_usable(number)
        return self._variants[number]

    def _first_usable(self, number: int) -> tuple[Variant, ...]:
        draws = map(self.admitted, self.draws.candidates(number))
        error = None
        for values in islice((values for values in draws if values is not None), MAX_REDRAWS):
            try:
                variants = self.variants_on(values, number)
                for variant in variants:
                    variant.prepare()
            except BankError as failure:
                error = error or failure
            else:
                return variants
        raise error or self.unmet_where()

    def unmet_where(self) -> BankError:
        return self.spec.written["where"].error(
            f"no draw was found that meets the `where` of {self.id}. Loosen it, or widen `draw`."
        )


def _vet_where(condition: Text, names: Names) -> None:
    if symbols := set(free_names(names.statement(condition))) & set(names.learner.symbols):
        raise condition.error(
            f"`where` chooses among draws, and {min(symbols)} is not drawn. Use `assume`."
        )


def note_repeated_ids(specs: Sequence[PartSpec], faults: Faults) -> None:
    first: dict[str, Text] = {}
    for id in (spec.id for spec in specs if spec.id):
        if id in first:
            faults.note(id, f"duplicate id {id}: it is on line {first[id].lineno} too. Rename one.")
        first.setdefault(id, id)


class UnknownQuestionError(InputError, KeyError):
    __str__ = Exception.__str__


class Bank:
    """The questions of one file, or of several."""

    def __init__(self, id: str, title: str, paths: Sequence[Path], questions: Sequence[Question]):
        self.id, self.title, self.paths, self.questions = id, title, tuple(paths), tuple(questions)
        self.parts = tuple(part for question in questions for part in question.parts)
        uses = Counter(question.id for question in questions)
        for question in questions:
            question.prefix = f"{question.bank_id}/" if uses[question.id] > 1 else ""

    def __repr__(self) -> str:
        return f"<bank {self.id}: {len(self.questions)} questions>"

    @cached_property
    def _by_name(self) -> dict[str, tuple[Part, ...]]:
        """A name may always have its bank's id in front. One that two banks share gives both."""
        named: dict[str, tuple[Part, ...]] = {}
        for part in self.parts:
            for id in {part.id, part.question.id}:
                for name in (id, f"{part.question.bank_id}/{id}"):
                    named[name] = (*named.get(name, ()), part)
        return named

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[Question]:
        return iter(self.questions)

    def __len__(self) -> int:
        return len(self.questions)

    def select(self, name: str) -> tuple[Part, ...]:
        if name not in self._by_name:
            meant = nearest(name, self._by_name)
            mend = f"Did you mean {meant}?" if meant else "`derive preview` lists the questions."
            raise UnknownQuestionError(f"There is no question {name}. {mend}")
        return self._by_name[name]

    def __getitem__(self, name: str) -> Part:
        parts = self.select(name)
        if len(parts) > 1:
            raise InputError(f"{name} has parts. Name one: {', '.join(p.name for p in parts)}.")
        return parts[0]
