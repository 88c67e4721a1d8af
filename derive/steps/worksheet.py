"""A board on which symbols have values, or vectors have components."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import isfinite

from derive.checking import evaluate, tidy, truth
from derive.english import counted, listed
from derive.errors import InputError
from derive.markup import Figure
from derive.notation import (
    Domain,
    Node,
    Scope,
    canonical_name,
    components,
    free_names,
    map_args,
    parse,
    rational,
    relation,
    shape_of,
    to_plain,
    walk,
)
from derive.notation.errors import excerpt
from derive.notation.scope import DIMENSION
from derive.notation.tree import (
    Add,
    Call,
    Derivative,
    Index,
    Listing,
    Name,
    Relation,
    entries,
    has_decimals,
)
from derive.steps.board import Board, Formula
from derive.steps.evidence import Context, has_calculus
from derive.steps.forms import decimal, neater
from derive.steps.gram import has_open_vector
from derive.steps.numeric import approximately
from derive.steps.step import Evidence, Link
from derive.steps.textbook import inline

MAX_DIMENSION = 50
MAX_VALUE = 1e30
# Beyond this, only the result is spelled out: the working would fill pages.
MAX_SPELLED_DIMENSION = 4


class Worksheet(Board):
    """In prose, `=formula` between backticks is that formula's value."""

    def __init__(self, scope: Scope, dim: int | None = None) -> None:
        super().__init__(scope)
        if dim is not None and not 1 <= dim <= MAX_DIMENSION:
            raise InputError(f"The dimension must be from 1 to {MAX_DIMENSION}.")
        self.dim = dim
        self._inputs = dict(scope.symbols)
        self._given: dict[str, Node] = {}
        # The values of the parts that earlier lines have worked out.
        self._worked: dict[Node, Node] = {}

    # Values

    def give(self, values: Mapping[str, object]) -> None:
        """Set symbols to values, and say so."""
        self._given = dict(self._read_value(name, value) for name, value in values.items())
        for name, value in self._given.items():
            if isinstance(value, Listing):
                self._fit(name, len(value.args))
        self._size_vectors()
        for name, value in self._given.items():
            self._name(name, value)
        settings = (f"`{name} = {to_plain(value)}`" for name, value in self._given.items())
        self.say(f"Take {listed(settings)}.")

    def _fit(self, name: str, size: int) -> None:
        (declared,) = self._inputs[name].shape
        wanted = (self.dim or size) if declared == DIMENSION else declared
        if size != wanted:
            raise InputError(
                f"{name} has {size} components, but the dimension here is {wanted}. "
                f"Give it {wanted}."
            )
        if size > MAX_DIMENSION:
            raise InputError(f"{name} has {size} components. The limit is {MAX_DIMENSION}.")
        self.dim = size

    def _read_value(self, spelling: str, value: object) -> tuple[str, Node]:
        name = canonical_name(spelling)
        if name not in self._inputs:
            raise InputError(
                f"{excerpt(spelling)} cannot be set here. Give values to {', '.join(self._inputs)}."
            )
        domain, constants = self._inputs[name], Scope.of({}, self.scope.sign_at_zero)
        try:
            node = value if isinstance(value, Node) else parse(_typed(value), constants)
            items = node.args if isinstance(node, Listing) and node.brackets != "{}" else (node,)
            if any(shape_of(item, constants) for item in items) or (items[1:] and not domain.shape):
                raise InputError(
                    f"Write {'a vector, as (1, 2)' if domain.shape else 'one number'}."
                )
            items = tuple(i if rational(i) is not None else evaluate(i, constants) for i in items)
            if not all(abs(approximately(item, constants)) < MAX_VALUE for item in items):
                raise InputError(f"Give a real number smaller than {MAX_VALUE:g}.")
        except InputError as error:
            raise InputError(f"The value of {name} cannot be used. {error}") from None
        if domain.within and not truth(relation(items[0], "in", domain.within), constants):
            allowed = to_plain(domain.within)
            raise InputError(f"{name} cannot be {to_plain(items[0])}. Give a value in {allowed}.")
        return name, Listing(args=items) if domain.shape else items[0]

    def has(self, *names: str) -> bool:
        return all(name in self._given for name in names)

    def knows(self, statement: str) -> bool:
        """Whether the values given make it true."""
        node = self._put_in(self.read(statement))
        return not free_names(node) and truth(node, self.scope) is True

    def say_which(self, sentences: Mapping[str, str]) -> None:
        """Say the sentence of the first statement that is known to hold."""
        if known := next(filter(self.knows, sentences), None):
            self.say(sentences[known])

    def value(self, formula: Formula) -> Node:
        return self._simplified(self._put_in(self.read(formula)))

    def draw(self, picture: Callable[..., Figure], normal: str, *others: str) -> None:
        """Add a picture of the values, if they are all known and lie in the plane."""
        if self.dim != 2 or not self.has(normal, *others):
            return
        values = [self._given[name] for name in (normal, *others)]
        floats = [self._floats(value) for value in values]
        drawable = all(x == 0 or 1e-6 < abs(x) < 1e6 for each in floats for x in each)
        if drawable and any(floats[0]):
            self.add(picture(*(each if len(each) > 1 else each[0] for each in floats)))

    @contextmanager
    def unknown(self, name: str) -> Iterator[None]:
        """Treat a symbol as a variable for a while, even if it has a value."""
        with self.case():
            self.declare(**{name: self.scope.symbols[name]})
            yield

    @contextmanager
    def aside(self, title: str, **values: str) -> Iterator[None]:
        """A section on numbers, within a general argument."""
        dim, answer, self.dim = self.dim, self.answer, None
        with self.section(title):
            self.give(values)
            yield
        self.dim, self.answer, self._given, self._worked = dim, answer, {}, {}

    # Arithmetic

    def confirm(self, formula: Formula) -> Evidence:
        """A gradient is proved for all values, which is less work than for a long vector."""
        statement = self.read(formula)
        if not (self._given and self.dim and has_calculus(statement)):
            return super().confirm(statement)
        with self.case():
            self.declare(**self._inputs)
            return super().confirm(statement)

    def work(
        self, subject: str, formula: str = "", reason: str = "", termwise: bool = False
    ) -> None:
        """Lines that take `subject`, by way of `formula`, to its value."""
        self.start(node := self.read(subject))
        self._worked.pop(node, None)
        if formula:
            self.equals(formula, reason)
            reason = ""
        filled = self._spelled(self._put_in(self.last))
        value = self._simplified(filled)
        about = self._rounded(value)
        # Multiplying out σ(3) or an unknown only makes a line longer.
        most = len(to_plain(filled)) * (0.8 if about else 1)
        if (about or free_names(value)) and len(to_plain(value)) > most:
            value = filled
        lines = {filled: reason or "Put in the values."}
        if termwise and isinstance(filled, Add):
            products = Add(args=tuple(map(self._simplified, filled.args)))
            lines.setdefault(products, "Multiply each pair.")
        lines.setdefault(value, "Add them up." if len(lines) > 1 else "Simplify.")
        for line, why in lines.items():
            if to_plain(line) != to_plain(self.last):
                self.equals(line, why + about if line == value else why)
        self._worked[node] = value

    def _rounded(self, value: Node) -> str:
        """A sentence with the decimals of a value that has no exact ones."""
        items = entries(value)
        if free_names(value) or len(items) > 4 or None not in map(rational, items):
            return ""
        floats = self._floats(value)
        if not all(map(isfinite, floats)):
            return ""
        rounded = ", ".join(f"{x:.4g}" for x in floats)
        return f" About `({rounded})`."

    def _floats(self, value: Node) -> list[float]:
        return [approximately(item, self.scope) for item in entries(value)]

    def _put_in(self, node: Node) -> Node:
        if node in self._worked:
            return self._worked[node]
        if isinstance(node, Name) and node.name in self.context.definitions:
            return self._put_in(self.context.definitions[node.name])
        return map_args(node, self._put_in)

    def _simplified(self, node: Node) -> Node:
        if free_names(node):
            node = tidy(self._spelled(node), self.scope)
        else:
            node = evaluate(node, self.scope)
        return _with_decimals(node) if any(map(has_decimals, self._given.values())) else node

    def _quoted_latex(self, text: str) -> str:
        if text.startswith("="):
            return inline(self.value(text[1:]), self.scope)
        return super()._quoted_latex(text)

    # Components

    def _is_spelled_out(self, node: Node) -> bool:
        match node:
            case Name(name) | Derivative(args=[_, Name(name)]):
                return name in self.scope.arrays
            case Call(function):
                return function in ("dot", "norm")
        return isinstance(node, Index)

    def _spelled(self, node: Node) -> Node:
        """Vectors, dot products and norms in components. A multiple of a vector stays one."""
        if self.dim and self._is_spelled_out(node):
            return neater(components(node, self.scope, self.dim))
        return neater(map_args(node, self._spelled))

    def _write(
        self,
        statement: Node,
        reason: str,
        evidence: Evidence,
        link: Link = "",
        premise: Node | None = None,
    ) -> None:
        # A line proved in every dimension holds in this one.
        small = self.dim is not None and self.dim <= MAX_SPELLED_DIMENSION
        if small and has_open_vector(statement, self.scope):
            statement = self._spelled(statement)
        if small and premise is not None and has_open_vector(premise, self.scope):
            premise = self._spelled(premise)
        super()._write(statement, reason, evidence, link, premise)

    def spell_out_result(self) -> None:
        """With a dimension, close with the answer in components."""
        answer = self.answer
        if not self.dim or answer is None or not has_open_vector(answer, self.scope):
            return
        self.heading(f"The result in {counted(self.dim, 'dimension')}")
        self._size_vectors()
        self.context = Context(self.scope)
        # Equals replace equals, so it is enough to check each part, which is far less work.
        parts = dict.fromkeys(filter(self._is_spelled_out, walk(answer)))
        found = {self.confirm(relation(part, "=", self._spelled(part))) for part in parts}
        evidence: Evidence = "proof" if found == {"proof"} else "numeric"
        self.answer, reason = self._spelled(answer), "Write out the components."
        if isinstance(answer, Relation):
            self._write(self.answer, reason, evidence, "<=>", answer)
        else:
            self._write(relation(answer, "=", self.answer), reason, evidence)

    def _size_vectors(self) -> None:
        vectors = [name for name, shape in self.scope.arrays.items() if shape == (DIMENSION,)]
        self.declare(**dict.fromkeys(vectors, Domain((self.dim or DIMENSION,))))


def _typed(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return f"[{', '.join(map(_typed, value))},]"
    return str(value)


def _with_decimals(node: Node) -> Node:
    value = rational(node)
    return map_args(node, _with_decimals) if value is None else decimal(value)
