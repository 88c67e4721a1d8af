"""Finding the questions in someone's notes, and writing them as a bank."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from derive.bank.spec import FORMAT
from derive.errors import InputError, printable
from derive.files import MEGABYTE, read_text

MAX_NOTES = 5 * MEGABYTE

_SECTION = re.compile(
    r"(active recall|recall|self (test|check|quiz|assessment)|quiz|flash ?cards|exercises|faq|q a"
    r"|(test|check|quiz) (yourself|your \w+)|(\w+ )?questions( and answers| for \w+)?)"
    r"( questions| practice)?"
)
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_RULE = re.compile(r"\s*([-*_=] ?){3,}")
_CALLOUT = re.compile(r"\s*> ?\s*\[!(\w+)\][-+]?\s*(.*)")
_QUOTE = re.compile(r"\s*> ?")
_LABEL = r"\s*(?:[-*] |\d+[.)] |#+ )?(\*\*|__)?(?i:{}) ?(?:\d*\1?\s*:|\d+[.)])(?:\*\*|__)?\s*"
_QUESTION_LABEL = re.compile(_LABEL.format("q|question"))
_ANSWER_LABEL = re.compile(_LABEL.format("a|ans|answer|solution"))
_EMPTY_TITLE = re.compile(r"(?i)\W*((q|question|faq|exercise|(show )?answer|solution) ?\d*)?\W*")
_VERBS = (
    "Apply|Calculate|Classify|Compare|Compute|Contrast|Convert|Define|Derive|Describe|Determine"
    "|Differentiate|Discuss|Draw|Estimate|Evaluate|Explain|Express|Find|Give|Identify|Integrate"
    "|Justify|List|Name|Plot|Prove|Say|Show|Simplify|Sketch|Solve|State|Summari[sz]e|True or false"
    "|Verify|Work out|Write"
)
_ASKS = re.compile(
    rf"\?[*_)\"”]*(\s|$)|？|(^|[.:] )({_VERBS})\b|^(Given|For|If|With)\b[^:]*, (?i:{_VERBS})\b"
)
_ITEM = re.compile(r"(\d+[.)]|[-*•]) +")
# Mathematics and code match first, so that [[1, 2], [3, 4]] in a formula is no link.
_LINK = re.compile(
    r"(\$\$[^$]*\$\$|\$[^$\s](?:[^$\n]*[^$\s])?\$(?!\d)|`[^`\n]*`|\[\[[-\d., ]+\]\])"
    r"|!\[\[([^][|\n]*+)[^][\n]*+\]\]|\[\[(?:[^][|\n]*\|)?([^][\n]*)\]\]"
)
_HIDDEN = re.compile(
    r"\A\s*---\n.*?\n(---|\.\.\.)(?=\n|\Z)|<!--(?:(?!<!--).)*?-->|%%[^%]*%%", re.DOTALL
)
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ufeff]")
_CONTINUATIONS = ("$$", "\\[", "```", "- ", "* ", "• ", "|")
_ASKING_CALLOUTS = ("question", "faq", "help")
_ANSWERING_CALLOUTS = ("success", "answer", "check", "done", "solution")


@dataclass
class Card:
    line: int
    question: list[str]
    answer: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Imported:
    bank: str
    count: int
    # What the author should look at, each as `file:line: ...`.
    remarks: list[str]


def import_notes(path: Path) -> Imported:
    text = read_text(path, MAX_NOTES).replace("\xa0", " ")
    text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    finder = _Finder()
    for block in _blocks(text.expandtabs(4).split("\n")):
        finder.take(block)
    questions, seen = [], Counter[str]()
    for card in finder.cards:
        prompt, answer = _prose(card.question), _prose(card.answer)
        if prompt and answer:
            questions.append({"id": _fresh_id(prompt, seen), "prompt": prompt, "recall": answer})
        else:
            finder.remarks.append((card.line, "left out: it has no answer. Add one beneath it."))
    remarks = [f"{path}:{line}: {remark}" for line, remark in sorted(finder.remarks)]
    if not questions:
        raise InputError(
            "\n".join([*remarks, f"{path}: no questions found."])
            + " Write them as `Q:` and `A:` lines, as `> [!question]` callouts, or as alternating"
            " paragraphs under a heading such as `## Active Recall`."
        )
    bank = {"format": FORMAT, "title": printable(path.stem), "questions": questions}
    written = yaml.dump(bank, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)
    return Imported(written, len(questions), remarks)


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        # In a block, backslashes, colons and # all stand for themselves.
        return super().represent_scalar(tag, value, "|" if " " in value or "$" in value else style)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _fresh_id(prompt: str, seen: Counter[str]) -> str:
    words = re.findall(r"[^\W_]{3,}", re.sub(r"\$[^$]*\$", " ", prompt).lower())
    common = {"the", "what", "does", "and", "for", "you", "are", "has", "with", "that"}
    stem = "-".join([word for word in words if word not in common][:4]) or "question"
    seen[stem] += 1
    return stem if seen[stem] == 1 else f"{stem}-{seen[stem]}"


def _prose(lines: list[str]) -> str:
    first, *rest = [_CONTROLS.sub("", line).rstrip() for line in lines] or [""]
    text = re.sub(r"\n{3,}", "\n\n", first + "\n" + textwrap.dedent("\n".join(rest))).strip()
    return _LINK.sub(lambda link: link[1] or link[2] or link[3] or "", text)


@dataclass
class _Block:
    line: int
    lines: list[str]
    after_blank: bool


def _blocks(lines: list[str]) -> Iterator[_Block]:
    """Paragraphs, headings, callouts and labelled lines. A formula or a listing is never split."""
    block, after_blank, fenced, displayed = None, True, False, False
    for number, line in enumerate(lines, 1):
        inside = fenced or displayed
        if block and not inside and (not line.strip() or _ends(block, line)):
            yield block
            block = None
        if block:
            block.lines.append(line)
        elif line.strip():
            block = _Block(number, [line], after_blank)
        after_blank = not line.strip()
        fenced ^= line.lstrip().startswith(("```", "~~~")) and line.count("```") < 2
        # A stray $$ opens nothing unless another soon closes it.
        if not fenced and line.count("$$") % 2:
            displayed = not displayed and any(
                "$$" in later for later in lines[number : number + 40]
            )
    if block:
        yield block


def _ends(block: _Block, line: str) -> bool:
    first, last = block.lines[0], block.lines[-1]
    if _CALLOUT.match(first) and _QUOTE.match(line):
        return bool(_CALLOUT.match(line))
    alone = _HEADING.match(first) or _RULE.fullmatch(first) or _is_section_title(first)
    starts = (_HEADING, _CALLOUT, _QUESTION_LABEL, _ANSWER_LABEL)
    answered = last.rstrip(" *_").endswith("?") and not _ASKS.search(line) and first[0] != ">"
    next_item = _ITEM.match(line) and line.rstrip(" *_").endswith("?")
    return bool(
        alone
        or answered
        or next_item
        or _RULE.fullmatch(line)
        or any(s.match(line) for s in starts)
    )


def _is_section_title(line: str) -> bool:
    words = " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*\)|:\w+:", "", line[:100].lower())))
    return bool(_SECTION.fullmatch(words)) and not _QUESTION_LABEL.match(line)


def _unquoted(lines: list[str]) -> list[str]:
    return [line[quote.end() :] if (quote := _QUOTE.match(line)) else line for line in lines]


class _Finder:
    """Reads a note from the top, block by block."""

    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.remarks: list[tuple[int, str]] = []
        # The level of the heading of the question section that we are in; 7 for a bare line.
        self.section = 0
        # The card that later paragraphs may add to, and whether it began with `Q:`.
        self.card: Card | None = None
        self.labelled = False

    def take(self, block: _Block) -> None:
        first, *rest = block.lines
        heading = _HEADING.match(first)
        if callout := _CALLOUT.match(first):
            self.callout(block.line, callout[1].lower(), callout[2], _unquoted(rest))
        elif label := _QUESTION_LABEL.match(first):
            self.open(block.line, [_without(label), *rest], labelled=True)
        elif (label := _ANSWER_LABEL.match(first)) and self.card and not self.card.answer:
            self.card.answer = [_without(label), *rest]
        elif _is_section_title(first) and not (self.card and not self.card.answer):
            if not (heading and 0 < self.section < len(heading[1])):
                self.section = len(heading[1]) if heading else 7
            self.card = None
        elif heading:
            self.heading(block.line, len(heading[1]), heading[2])
        elif _RULE.fullmatch(first):
            self.card = None if self.card and self.card.answer else self.card
        elif self.card or self.section:
            self.paragraph(block)

    def open(self, line: int, question: list[str], labelled: bool = False) -> Card:
        self.card, self.labelled = Card(line, question), labelled
        self.cards.append(self.card)
        return self.card

    def heading(self, line: int, level: int, title: str) -> None:
        self.card = None
        if self.section and _ASKS.search(title) and (level > self.section or self.section == 7):
            self.open(line, [title])
        elif level <= self.section:
            self.section = 0

    def callout(self, line: int, kind: str, title: str, body: list[str]) -> None:
        lines = body if _EMPTY_TITLE.fullmatch(title) else [title, *body]
        if kind in _ANSWERING_CALLOUTS and self.cards and not self.cards[-1].answer:
            self.cards[-1].answer, self.card = lines, None
        elif kind in _ASKING_CALLOUTS:
            card = self.open(line, [])
            card.question, card.answer = _split_callout(lines, titled=lines is not body)
            if label := card.question and _QUESTION_LABEL.match(card.question[0]):
                card.question[0] = _without(label)
            self.card = card if self.section and not _prose(card.answer) else None

    def paragraph(self, block: _Block) -> None:
        card, text = self.card, " ".join(block.lines).strip()
        lines = [""] * block.after_blank + block.lines
        carries_on = text.startswith(_CONTINUATIONS) or text[0].islower()
        asks = bool(_ASKS.search(re.sub(r"^\d+[.)] |^[*_]+", "", text)))
        if card and not card.answer:
            so_far = card.question[-1].rstrip()
            stated = re.search(r"[.?!？][*_)\"”]*$", so_far)
            # A displayed formula after "Compute $2 + 2$" is its answer.
            answers = text.startswith("$$") and re.search(r"[^$]\$$", so_far)
            resumes = so_far.endswith("$$") and (asks or text[0].islower())
            if self.labelled or resumes or (carries_on and not (stated or answers)):
                card.question += lines
            elif text.endswith("?") and stated:
                self.open(block.line, _bare_question(block.lines))
            else:
                card.answer = _unquoted(block.lines) if text[0] == ">" else block.lines
        elif self.section and asks and (text.endswith("?") or not (carries_on or self.labelled)):
            self.open(block.line, _bare_question(block.lines))
        elif self.section == 7 and re.fullmatch(r"[*_]*[A-Z][\w ]{0,30}[*_]*", text):
            self.section, self.card = 0, None
        elif card and (carries_on or self.section or self.labelled):
            card.answer += lines
            if not (carries_on or (self.labelled and self.section)):
                remark = "read as more of the answer above. If it is a question, put Q: before it."
                self.remarks.append((block.line, remark))
        elif self.section:
            remark = "passed over. If it is a question, put Q: before it and A: before its answer."
            self.remarks.append((block.line, remark))
        else:
            self.card = None


def _without(label: re.Match[str]) -> str:
    """The line after its label. In **Q: Why?** the closing stars go too."""
    rest = label.string[label.end() :].rstrip()
    return rest.removesuffix(label[1]) if label[1] and label[0].count(label[1]) == 1 else rest


def _bare_question(lines: list[str]) -> list[str]:
    return [re.sub(rf"^\s*{_ITEM.pattern}", "", lines[0]), *lines[1:]]


def _split_callout(lines: list[str], titled: bool) -> tuple[list[str], list[str]]:
    """A question callout's question and answer."""
    nested = [(at, found) for at, line in enumerate(lines) if (found := _CALLOUT.match(line))]
    for at, callout in nested:
        if callout[1].lower() in _ANSWERING_CALLOUTS or "answer" in callout[2].lower():
            title = [] if _EMPTY_TITLE.fullmatch(callout[2]) else [callout[2]]
            return lines[: nested[0][0]], title + _without_asides(_unquoted(lines[at + 1 :]))
    lines = _without_asides(lines)
    for at, line in enumerate(lines):
        if label := _ANSWER_LABEL.match(line):
            return lines[:at], [_without(label), *lines[at + 1 :]]
    blanks = (at for at, line in enumerate(lines) if at and not line.strip())
    end = 1 if titled else next(blanks, 1)
    return lines[:end], lines[end:]


def _without_asides(lines: list[str]) -> list[str]:
    kept, aside = [], False
    for line in lines:
        aside = bool(_CALLOUT.match(line) or (aside and _QUOTE.match(line)))
        if not aside:
            kept.append(line)
    return kept
