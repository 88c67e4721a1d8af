"""The class's results as a document: brief for the terminal, in full with charts for a page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from derive.classroom.analysis import Item, WrongAnswer, totals
from derive.classroom.headings import listed
from derive.classroom.marks import Marks
from derive.classroom.values import LETTERED
from derive.markup import Bars, Block, Document, Heading, Items, Paragraph, Table, code, escape

# How many rows of a long list the terminal shows, and how many a page does.
BRIEF, FULL = 15, 300


def _figure(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2) + 0:.2f}"


def _points(total: float) -> str:
    return f"{round(total, 2):g}"


def _typed(text: str) -> str:
    return code(listed([" ".join(text.split())])) if text else ""


def _summary(marks: Marks) -> Iterator[Block]:
    sums = totals(marks)
    statuses = Counter(row.outcome.status for row in marks.rows)
    counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
    so_far = " so far" * any(row.awaits_review for row in marks.rows)
    yield Paragraph(
        f"Students: {len(sums):,}. Responses: {len(marks.rows):,} ({counts}). Totals{so_far}, "
        f"out of {marks.maximum:g}: mean {fmean(sums):.1f}, median {median(sums):.1f}, "
        f"from {_points(min(sums))} to {_points(max(sums))}."
    )
    if marks.notes:
        yield Items(list(map(escape, marks.notes)))


def _spread(marks: Marks) -> Iterator[Block]:
    if marks.maximum:
        tenths = Counter(min(int(10 * t / marks.maximum + 1e-9), 9) for t in totals(marks))
        labels = [f"{10 * n} to {10 * n + 9 + (n == 9)}%" for n in range(10)]
        yield Bars(labels, [tenths[n] for n in range(10)], "Totals.", "students")


def _students(marks: Marks) -> Iterator[Block]:
    rows = [
        [escape(listed([who])), _points(total), str(marks.waiting(who) or "")]
        for who, total in zip(marks.scores, totals(marks), strict=True)
    ]
    yield Heading("Students")
    yield Table(["Student", f"Total of {marks.maximum:g}", "To review"], rows, "lrr")


def _questions(items: Sequence[Item]) -> Iterator[Block]:
    rows = [
        [
            escape(item.part.name),
            *(f"{count:,}" for count in (item.marked, item.blank, item.waiting)),
            *map(_figure, (item.difficulty, item.discrimination)),
        ]
        for item in items
    ]
    yield Heading("Questions")
    yield Table(
        ["Question", "Marked", "Blank", "Review", "Difficulty", "Discrimination"], rows, "lrrrrr"
    )
    yield Paragraph(
        "Difficulty is the share of the points earned, so 1 is easiest. Discrimination is the "
        "correlation with the rest of the paper: below 0, check the key."
    )


def _charts(items: Sequence[Item]) -> Iterator[Block]:
    difficulty = {escape(i.part.name): i.difficulty for i in items if i.difficulty is not None}
    telling = {escape(i.part.name): i.discrimination for i in items if i.discrimination is not None}
    for values, caption, label, limits in [
        (difficulty, "Difficulty.", "share of the points earned", (0.0, 1.0)),
        (telling, "Discrimination.", "correlation with the rest of the paper", (-1.0, 1.0)),
    ]:
        if values:
            yield Bars(list(values), [round(v, 2) for v in values.values()], caption, label, limits)


def _spellings(item: Item, wrong: WrongAnswer) -> str:
    if item.part.kind in LETTERED:
        return wrong.spellings[0]
    shown, more = wrong.spellings[:3], wrong.spellings[3:]
    return " or ".join(map(_typed, shown)) + " and others" * bool(more)


def _without_empty_columns(header: list[str], rows: list[list[str]], align: str) -> Table:
    used = [at for at in range(len(header)) if any(row[at] for row in rows)]
    header, *rows = ([row[at] for at in used] for row in [header, *rows])
    return Table(header, rows, align)


def _wrong_answers(items: Sequence[Item], full: bool) -> Iterator[Block]:
    def cells(item: Item, wrong: WrongAnswer) -> list[str]:
        return [f"{wrong.count:,}", _spellings(item, wrong), _typed(wrong.key)]

    header = ["Students", "Answer", "For the key"]
    missed = [item for item in items if item.wrong_answers]
    if missed:
        yield Heading("Commonest wrong answers")
    if full:
        for item in missed:
            rows = [[*cells(item, wrong), escape(wrong.note)] for wrong in item.wrong_answers]
            yield Heading(escape(item.part.name), 2)
            if not item.part.question.drawn:
                asked = item.part.variant(0)
                yield Paragraph(f"{asked.stem}\n\n{asked.prompt}".strip())
            yield _without_empty_columns([*header, "Note"], rows, "r")
    elif missed:
        rows = [
            ["" if rank else escape(item.part.name), *cells(item, wrong)]
            for item in missed
            for rank, wrong in enumerate(item.wrong_answers[:3])
            if wrong.count > 1 or not rank
        ]
        yield _without_empty_columns(["Question", *header], rows, "lr")


def _review(marks: Marks, most: int) -> Iterator[Block]:
    # An unknown question or a missing variant is met by many rows, and is said once.
    reasons: dict[tuple[str, str], list[str]] = {}
    for row in marks.rows:
        if row.awaits_review:
            one = row.response
            reasons.setdefault((one.question, row.outcome.message), []).append(
                f"{escape(listed([one.student]))} (line {one.line})"
            )
    lines = [
        f"{escape(listed([question]))}, from {', '.join(whose[:3])}"
        + f" and {len(whose) - 3:,} more" * (len(whose) > 3)
        + f": {escape(message[:400])}"
        for (question, message), whose in sorted(reasons.items(), key=lambda r: -len(r[1]))[:most]
    ]
    if lines:
        yield Heading(f"To review: {sum(map(len, reasons.values())):,}")
        yield Items(lines)
    if len(reasons) > most:
        yield Paragraph(f"And {len(reasons) - most:,} more reasons, in the list for review.")


def class_report(marks: Marks, items: Sequence[Item], full: bool) -> Document:
    blocks = [*_summary(marks), *(_spread(marks) if full else ())]
    blocks += [*_questions(items), *(_charts(items) if full else ())]
    blocks += _wrong_answers(items, full)
    if len(marks.scores) <= (FULL if full else 2 * BRIEF):
        blocks += _students(marks)
    blocks += _review(marks, FULL if full else BRIEF)
    return Document(f"Marks: {escape(marks.exam.bank.title)}", blocks)
