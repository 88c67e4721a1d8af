"""A session: each question asked, and each line that is typed answered."""

from collections.abc import Iterable, Sequence
from functools import partial

from derive.bank import BankError, Variant
from derive.cli.output import screen
from derive.cli.tutor import feedback
from derive.cli.tutor.commands import COMMANDS, command_in, help_page, menu, offered
from derive.cli.tutor.console import FAINT, GREEN, YELLOW, Console, Preview
from derive.cli.tutor.feedback import INDENT
from derive.english import counted
from derive.markup import Screen, to_text
from derive.study.answer_sheet import AnswerSheet
from derive.study.picture import picture
from derive.study.schedule import Rating, review
from derive.study.store import Store
from derive.study.turn import Turn, utc_now

JUDGEMENTS = {"y": 1.0, "yes": 1.0, "p": 0.5, "partly": 0.5, "n": 0.0, "no": 0.0}


class Dialogue:
    """An exam answer is on the `sheet` before the learner is told that it is taken."""

    def __init__(
        self, console: Console, store: Store, exam: bool, sheet: AnswerSheet | None = None
    ) -> None:
        self.console, self.store, self.exam, self.sheet = console, store, exam, sheet
        self.turns: list[Turn] = []

    def run(self, questions: Iterable[Sequence[Variant]], total: int) -> None:
        """Ask each question, until the learner stops."""
        self.console.tell(f"In place of an answer: {menu(self.exam)}", FAINT)
        try:
            for position, variants in enumerate(questions, 1):
                title = f"{position} of {total}: {variants[0].part.question.name}"
                self._ask(variants, title, last=position == total)
        except (EOFError, KeyboardInterrupt):
            self.console.stop()

    def _ask(self, variants: Sequence[Variant], title: str, last: bool) -> None:
        answers: dict[str, str] = {}
        for position, variant in enumerate(variants):
            self._pose(variants, position, title)
            turn = Turn(variant, self.store, answers, self.exam)
            self._take(turn)
            if last and variant is variants[-1]:
                self.console.stop()  # A quiz that is over needs no key to end it.
            if self.exam or turn.skipped:
                continue
            feedback.explanation(self.console, variant)
            if variant is variants[-1] and (figure := picture(self.turns[-len(variants) :])):
                self.console.plot(figure)

    def _pose(self, variants: Sequence[Variant], position: int, title: str) -> None:
        console, variant = self.console, variants[position]
        parts = variant.part.question.parts
        since = parts.index(variants[position - 1].part) + 1 if position else 0
        unasked = parts[since : parts.index(variant.part)]
        label = f"({position + 1}/{len(variants)}) " if len(variants) > 1 else ""
        with console.together():
            if not position:
                console.rule(title)
                console.say(variant.stem)
            if position or variant.stem:
                console.gap()
            feedback.lead_in(console, [part.variant(variant.number) for part in unasked])
            feedback.question(console, variant, label)
            feedback.how(console, variant, self.exam)

    def _take(self, turn: Turn) -> None:
        preview, warm_up = partial(self._preview, turn.variant), partial(_warm_up, turn)
        try:
            while not turn.over:
                line = self.console.read(preview, menu(self.exam), warm_up)
                try:
                    self._respond(line, turn)
                except BankError as fault:  # A solution is verified only when it is first needed.
                    self.console.tell(f"The bank has a fault. {fault}", YELLOW, INDENT)
        except (EOFError, KeyboardInterrupt):
            turn.leave()
            # A part that was only on screen when the learner stopped has not been skipped.
            if not turn.skipped:
                self.turns.append(turn)
            raise
        self.turns.append(turn)

    def _respond(self, line: str, turn: Turn) -> None:
        command = command_in(line)
        # A bank may ask for the word "solution".
        if command is not None and not (turn.variant.kind == "term" and turn.variant.mark(line)):
            self._obey(command, turn)
        elif not line:
            self.console.tell(f"Type an answer, or {menu(self.exam)}", YELLOW, INDENT)
        elif self.exam:
            self._take_down(line, turn)
        else:
            self._mark(line, turn)

    def _preview(self, variant: Variant, line: str) -> Preview:
        if (command := command_in(line.strip())) is not None:
            return Preview(COMMANDS[command] if command in offered(self.exam) else "")
        if variant.kind in ("recall", "term"):
            return Preview()
        reading = variant.read(line)
        if reading.problem:
            return Preview(reading.problem, reading.span)
        options = dict(variant.options)
        picked = [letter for letter in reading.text.split(", ") if letter in options]
        lines = (to_text(options[letter], Screen(None, screen().unicode)) for letter in picked)
        return Preview("\n".join(lines) or reading.text)

    def _obey(self, command: str, turn: Turn) -> None:
        console = self.console
        if command not in offered(self.exam):
            console.tell(f"The commands here are {menu(self.exam)}", YELLOW, INDENT)
        elif command == "quit":
            raise EOFError
        elif command == "help":
            console.show(help_page(self.exam))
        elif command == "skip":
            turn.leave()
            console.tell("Skipped.", FAINT, INDENT)
        elif command == "solution":
            turn.leave(solution_seen=True)
            feedback.key(console, turn.variant)
            feedback.working(console, turn.variant, asked=True)
        elif hint := turn.hint():
            console.say(hint, f"{INDENT}Hint: ")
        else:
            none = "There are no more hints." if turn.hints_taken else "There is no hint for this."
            console.tell(f"{none} :solution shows the answer.", FAINT, INDENT)

    def _take_down(self, line: str, turn: Turn) -> None:
        mark = turn.answer(line)
        if turn.over:
            if self.sheet:
                self.sheet.enter(turn.variant, line)
            feedback.reading(self.console, mark)
        else:
            feedback.not_counted(self.console, line, mark)

    def _mark(self, line: str, turn: Turn) -> None:
        console, variant = self.console, turn.variant
        mark = turn.answer(line)
        if mark.needs_judge:
            self._have_judged(turn)
            return
        feedback.reading(console, mark)
        if mark.unfinished and variant.kind == "working":
            console.tell("That follows. Carry on.", GREEN, INDENT)
            console.tell(mark.hint, FAINT, INDENT)
        elif not mark.costs_attempt:
            feedback.not_counted(console, line, mark)
        else:
            feedback.verdict(console, variant, mark, final=turn.over)
            if not turn.over:
                left = counted(turn.tries_left, "try", "tries")
                console.tell(f"Try again: {left} left.", FAINT, INDENT)
            elif not mark:
                feedback.key(console, variant)
                feedback.working(console, variant, asked=False)
            elif mark.followed:
                feedback.key(console, variant)

    def _have_judged(self, turn: Turn) -> None:
        console = self.console
        feedback.key(console, turn.variant)
        while not turn.over:
            console.tell("Does yours say the same? y for yes, p for partly, n for no.")
            reply = console.read(footer="y  p  n  :skip  :quit").casefold().strip(" .")
            if reply in JUDGEMENTS:
                console.tell(*feedback.headline(turn.judge(JUDGEMENTS[reply])), INDENT)
            elif (command := command_in(reply)) in ("skip", "quit"):
                self._obey(command, turn)


def _warm_up(turn: Turn) -> None:
    """Load and compile what the verdict will need, while the question is being read."""
    variant = turn.variant
    for text in (variant.answer, "0"):
        variant.mark(text)
    review(None, Rating.GOOD, utc_now())
    picture([turn])
