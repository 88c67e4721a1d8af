"""How a question, a mark and a solution look."""

from collections.abc import Sequence

from derive.bank import Mark, Variant
from derive.cli.tutor.console import FAINT, GREEN, RED, YELLOW, Console
from derive.english import counted
from derive.markup import display, escape
from derive.notation import free_names, to_latex
from derive.notation.errors import pointer

INDENT = "  "
# A shipped derivation with more steps would push the question off the screen.
STEPS_SHOWN_UNASKED = 8
_EXAM_WORKING = "Give your last line, or all of them on one line with ; between."


def lead_in(console: Console, unasked: Sequence[Variant]) -> None:
    """A part may lean on the wording of earlier ones. Their keys are kept for another day."""
    if unasked:
        console.tell(f"This follows on from {counted(len(unasked), 'part')} not asked now:", FAINT)
        for variant in unasked:
            console.say(variant.prompt, f"{INDENT}- ")
        console.gap()


def question(console: Console, variant: Variant, label: str = "") -> None:
    console.say(variant.prompt, label)
    if variant.start is not None:
        console.say(display(to_latex(variant.start, variant.scope)))
    for position, item in enumerate(variant.items, 1):
        console.say(item, f"{INDENT}{position}. ")
    if variant.items:
        console.gap()
    for option in variant.options:
        console.say(option.text, f"{INDENT}{option.letter}) ")


def how(console: Console, variant: Variant, exam: bool) -> None:
    in_one_line = exam and variant.kind == "working"
    console.tell(_EXAM_WORKING if in_one_line else variant.how, FAINT)


def headline(mark: Mark) -> tuple[str, int]:
    if mark:
        return "Correct.", GREEN
    if mark.status == "undecided":
        return "Not marked.", YELLOW
    return ("Partly right.", YELLOW) if mark.score else ("Incorrect.", RED)


def reading(console: Console, mark: Mark) -> None:
    if mark.read_as:
        console.tell(mark.read_as, FAINT, f"{INDENT}Read as: ")


def verdict(console: Console, variant: Variant, mark: Mark, final: bool) -> None:
    """While a try is left, nothing is said that gives the key away."""
    console.tell(*headline(mark), INDENT)
    if mark.followed:
        diagnosis(console, mark, mark.message)
    elif not mark:
        # Both values at one point show that a formula is wrong, and leave it still to be found.
        is_formula = variant.expected and free_names(variant.expected)
        found = mark.counterexample if final or is_formula else None
        diagnosis(console, mark, mark.message if found else mark.hint)
        if found and found["point"] and mark.markdown:  # The author spoke in the checker's place.
            point = ", ".join(f"{name} = {value}" for name, value in found["point"].items())
            values = f"your answer is {found['given']} but the key is {found['expected']}"
            console.tell(f"At {point}, {values}.", indent=INDENT)


def diagnosis(console: Console, mark: Mark, text: str) -> None:
    console.say(text if mark.markdown else escape(text), INDENT)


def not_counted(console: Console, text: str, mark: Mark) -> None:
    """Why a line cost no try."""
    if mark.span and mark.span != (0, 0):
        console.verbatim(pointer(text, mark.span))
    diagnosis(console, mark, mark.hint)
    console.tell("That cost no try.", YELLOW, INDENT)


def key(console: Console, variant: Variant) -> None:
    # A term's key lists every accepted spelling, and one is enough to learn.
    text = escape(variant.answer) if variant.kind == "term" else variant.key
    if variant.items or variant.kind == "order" or variant.several:
        console.tell(variant.answer, indent=f"{INDENT}Answer: ")
        for paragraph in text.split("\n\n"):
            console.say(paragraph, INDENT if variant.items else INDENT * 2)
    else:
        console.say(text, f"{INDENT}Answer: ")


def working(console: Console, variant: Variant, asked: bool) -> None:
    from derive.perceptron import NAMES

    if (solution := variant.solution()) is None:
        return
    if asked or solution.name not in NAMES or len(solution.steps) <= STEPS_SHOWN_UNASKED:
        console.gap()
        console.show(solution.blocks())
    else:
        console.tell(f"For the working, run: derive show {solution.name}", FAINT, INDENT)


def explanation(console: Console, variant: Variant) -> None:
    if variant.explanation:
        console.gap()
        console.say(variant.explanation, INDENT)
