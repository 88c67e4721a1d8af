"""How a question, a mark and a solution look."""

from collections.abc import Sequence

from derive.bank import Mark, Variant
from derive.cli.tutor.console import FAINT, GREEN, RED, YELLOW, Console
from derive.markup import display, escape
from derive.notation import free_names, to_latex
from derive.notation.errors import pointer
from derive.study.picture import picture
from derive.study.turn import Turn

INDENT = "  "
# A shipped derivation with more steps would push the question off the screen.
STEPS_SHOWN_UNASKED = 8
_EXAM_WORKING = "Give your last line, or all of them on one line with ; between."


def counted(count: float, one: str, several: str = "") -> str:
    return f"{count:g} {one if count == 1 else several or one + 's'}"


def pose(console: Console, variant: Variant, label: str, exam: bool) -> None:
    console.say(variant.prompt, label)
    if variant.start is not None:
        console.say(display(to_latex(variant.start, variant.scope)))
    for position, item in enumerate(variant.items, 1):
        console.say(item, f"{INDENT}{position}. ")
    if variant.items:
        console.gap()
    for option in variant.options:
        console.say(option.text, f"{INDENT}{option.letter}) ")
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
    if mark and not mark.followed:
        return
    # Both values at one point show that a formula is wrong, and leave it still to be found.
    at_a_point = mark.counterexample and variant.expected and free_names(variant.expected)
    diagnosis(console, mark, mark.message if final or at_a_point else mark.hint)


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
            console.say(paragraph, INDENT * (1 if variant.items else 2))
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


def plot(console: Console, turns: Sequence[Turn]) -> None:
    if figure := picture(turns):
        console.gap()
        console.show([figure])
