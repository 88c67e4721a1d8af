"""A variant's worked solution: a shipped derivation on its values, or the author's own lines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from derive.bank.faults import BankError, Text
from derive.bank.filling import placeholders, replace_placeholders
from derive.bank.kinds.mathematics import Mathematics
from derive.bank.spec import DerivationSpec, LineSpec
from derive.bank.values import carried_out, is_true
from derive.bank.variant import Variant
from derive.errors import InputError
from derive.markup import Paragraph, math
from derive.notation import (
    STATEMENT,
    Node,
    Scope,
    free_names,
    rational,
    shape_of,
    to_latex,
    to_plain,
    to_unicode,
)
from derive.notation.tree import Relation
from derive.perceptron import derivation, inputs_of
from derive.steps import Derivation, StepError, chain
from derive.steps.step import Step


def solution_of(variant: Variant) -> Derivation | None:
    solution = variant.spec.solution
    if isinstance(solution, DerivationSpec):
        return _shipped(solution, variant)
    if not solution:
        return None
    return _own(solution, [_line(spec, variant) for spec in solution], variant)


def _shipped(spec: DerivationSpec, variant: Variant) -> Derivation:
    values = {
        name: value
        for name, value in variant.values.items()
        if name in inputs_of(spec.derivation) and not free_names(value)
    }
    values |= {str(name): variant.value(text) for name, text in spec.set.items()}
    with spec.derivation.blamed(f"{spec.derivation} cannot run on this question's values: "):
        return derivation(spec.derivation, values, sign_at_zero=variant.scope.sign_at_zero)


def _line(spec: LineSpec, variant: Variant) -> Node:
    r"""With the values in and, but for a \var, nothing worked out."""
    if not placeholders(spec.formula):
        return variant.as_written(variant.names.formula(spec.formula))
    filled = replace_placeholders(spec.formula, lambda text: f"({to_plain(variant.value(text))})")
    return variant.as_written(variant.names.filled_formula(spec.line.reworded(filled)))


def _own(specs: Sequence[LineSpec], lines: list[Node], variant: Variant) -> Derivation:
    if len(lines) > 1 and _is_rounded_key(variant, lines[-1]):
        exact = _own(specs[:-1], lines[:-1], variant)
        rounded = math(rf"\approx {to_latex(lines[-1], variant.scope)}")
        closing = Paragraph(f"{variant.fill(specs[-1].reason)} This is {rounded}.".strip())
        return replace(exact, parts=(*exact.parts, closing))
    for spec, line in zip(specs, lines, strict=True):
        with spec.line.blamed():
            _refuse_false_claim(line, variant.scope)
    steps = [(line, variant.fill(spec.reason)) for spec, line in zip(specs, lines, strict=True)]
    # The lines of a `find` question are about the values to be found.
    scope = variant.scope.declare(variant.names.unknowns.symbols)
    try:
        with specs[0].line.blamed(unless=StepError):
            solution = chain(steps, scope, variant.assumptions, start=variant.start)
    except StepError as error:
        raise _broken_chain(error, specs, lines, variant) from None
    if _misses_key(variant, lines[-1]):
        raise _not_the_key(variant, specs[-1].line, lines[-1])
    return solution


def _refuse_false_claim(line: Node, scope: Scope) -> None:
    is_claim = not free_names(line) and shape_of(line, scope) == STATEMENT
    if is_claim and is_true(carried_out(line, scope), scope) is False:
        raise InputError(f"this solution line is false: {to_unicode(line)}. Correct it.")


def _broken_chain(
    error: StepError, specs: Sequence[LineSpec], lines: list[Node], variant: Variant
) -> BankError:
    written = specs[error.index].line
    if error.verdict.status == "undecided":
        return written.error("this solution line cannot be verified. Take a smaller step.")
    # Where the first two lines disagree, the key tells which of them is wrong.
    if error.index == 1 and _misses_key(variant, lines[0]) and not _misses_key(variant, lines[1]):
        return _not_the_key(variant, specs[0].line, lines[0])
    said = error.verdict.message
    return written.error(
        f"this solution line does not follow from the one before. {said} Correct it."
    )


def _is_rounded_key(variant: Variant, line: Node) -> bool:
    is_inexact = rational(line) is not None and rational(line) != rational(variant.expected or line)
    return bool(is_inexact and variant.spec.tolerance and variant.mark(to_plain(line)))


def _misses_key(variant: Variant, line: Node) -> bool:
    if not isinstance(variant, Mathematics):
        return False
    line = carried_out(line, variant.scope)
    is_chain = isinstance(line, Relation) and line.signs[-1] == "="
    if is_chain and shape_of(variant.expected, variant.scope) != STATEMENT:
        line = line.args[-1]
    return variant.any_form.mark(to_plain(line)).status == "incorrect"


def _not_the_key(variant: Variant, written: Text, line: Node) -> BankError:
    return written.error(
        f"this solution line gives {to_unicode(line)}, but the key is {variant.answer}."
        " Correct one of them."
    )


def _reaches_key(variant: Variant, step: Step) -> bool:
    side = step.statement.args[-1] if isinstance(step.statement, Relation) else step.statement
    return any(variant.mark(to_plain(node)) for node in (side, step.statement))


def ends_elsewhere(variant: Variant, solution: Derivation) -> bool:
    """It works a number out, and neither that nor any on the way is the key."""
    if solution.answer is None or free_names(solution.answer):
        return False
    is_wrong = _misses_key(variant, solution.answer)
    return is_wrong and not any(_reaches_key(variant, step) for step in solution.steps)


def steps_as_hints(variant: Variant) -> Iterator[str]:
    """The solution a step at a time. Of the step that reaches the answer, only the reason."""
    solution = variant.solution()
    steps = solution.steps if solution else ()
    for step in steps:
        if step is steps[-1] or (variant.expected and _reaches_key(variant, step)):
            yield from filter(None, [step.reason])
            return
        yield f"{step.reason}\n\n{math(step.latex)}".strip()
