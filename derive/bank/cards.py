"""Finding the questions and their answers in someone's notes."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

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
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ufeff]")
_HIDDEN = re.compile(
    r"\A\s*---\n.*?\n(---|\.\.\.)(?=\n|\Z)|<!--(?:(?!<!--).)*?-->|%%[^%]*%%", re.DOTALL
)
_CONTINUATIONS = ("$$", "\\[", "```", "- ", "* ", "• ", "|")
_ASKING_CALLOUTS = ("question", "faq", "help")
_ANSWERING_CALLOUTS = ("success", "answer", "check", "done", "solution")
# The level of a section's title that is a plain line: beneath that of any heading.
_PLAIN_TITLE = 7
# A line's number, and what the author should know about how it was read.
Remark = tuple[int, str]


@dataclass
class Card:
    line: int
    question: list[str]
    answer: list[str] = field(default_factory=list)


def find_cards(notes: str) -> tuple[list[Card], list[Remark]]:
    text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), notes.replace("\xa0", " "))
    finder = _Finder()
    for block in _blocks(text.expandtabs(4).split("\n")):
        finder.take(block)
    return finder.cards, finder.remarks


def prose(lines: list[str]) -> str:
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
            soon = lines[number : number + 40]
            displayed = not displayed and any("$$" in later for later in soon)
    if block:
        yield block


def _ends(block: _Block, line: str) -> bool:
    first, last = block.lines[0], block.lines[-1]
    if _CALLOUT.match(first) and _QUOTE.match(line):
        return bool(_CALLOUT.match(line))
    alone = _HEADING.match(first) or _RULE.fullmatch(first) or _is_section_title(first)
    openers = (_HEADING, _CALLOUT, _QUESTION_LABEL, _ANSWER_LABEL)
    opens = _RULE.fullmatch(line) or any(opener.match(line) for opener in openers)
    answered = last.rstrip(" *_").endswith("?") and not _ASKS.search(line) and first[0] != ">"
    next_item = _ITEM.match(line) and line.rstrip(" *_").endswith("?")
    return bool(alone or opens or answered or next_item)


def _is_section_title(line: str) -> bool:
    words = " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*\)|:\w+:", "", line[:100].lower())))
    return bool(_SECTION.fullmatch(words)) and not _QUESTION_LABEL.match(line)


def _unquoted(lines: list[str]) -> list[str]:
    return [line[quote.end() :] if (quote := _QUOTE.match(line)) else line for line in lines]


class _Finder:
    """Reads a note from the top, block by block."""

    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.remarks: list[Remark] = []
        # The level of the heading of the question section that we are in, or 0 outside any.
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
                self.section = len(heading[1]) if heading else _PLAIN_TITLE
            self.card = None
        elif heading:
            self.heading(block.line, len(heading[1]), heading[2])
        elif _RULE.fullmatch(first):
            if self.card and self.card.answer:
                self.card = None
        elif self.card or self.section:
            self.paragraph(block)

    def open(self, line: int, question: list[str], labelled: bool = False) -> Card:
        self.card, self.labelled = Card(line, question), labelled
        self.cards.append(self.card)
        return self.card

    def heading(self, line: int, level: int, title: str) -> None:
        self.card = None
        is_within = 0 < self.section < level or self.section == _PLAIN_TITLE
        if is_within and _ASKS.search(title):
            self.open(line, [title])
        elif level <= self.section:
            self.section = 0

    def callout(self, line: int, kind: str, title: str, body: list[str]) -> None:
        titled = not _EMPTY_TITLE.fullmatch(title)
        lines = [title, *body] if titled else body
        if kind in _ANSWERING_CALLOUTS and self.cards and not self.cards[-1].answer:
            self.cards[-1].answer, self.card = lines, None
        elif kind in _ASKING_CALLOUTS:
            card = self.open(line, [])
            card.question, card.answer = _split_callout(lines, titled)
            if label := card.question and _QUESTION_LABEL.match(card.question[0]):
                card.question[0] = _without(label)
            self.card = card if self.section and not prose(card.answer) else None

    def paragraph(self, block: _Block) -> None:
        card, text = self.card, " ".join(block.lines).strip()
        lines = ["", *block.lines] if block.after_blank else block.lines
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
        elif self.section == _PLAIN_TITLE and re.fullmatch(r"[*_]*[A-Z][\w ]{0,30}[*_]*", text):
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
