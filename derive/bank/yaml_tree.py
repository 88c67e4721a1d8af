"""YAML as its author typed it: every scalar is text, and everything has a line."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from derive.bank.faults import Faults, Placed, Text

MAX_DEPTH = 30
MAX_REPEATED_VALUES = 500_000
MAX_SYNTAX_FAULTS = 30

Loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
# PyYAML's stubs say that any event's marks may be missing. A parser's never are.
Event: TypeAlias = Any
Mark: TypeAlias = Any

# An odd number of backslashes, then a LaTeX command that starts like one of YAML's escapes.
_LOST_COMMAND = re.compile(
    r"(?<!\\)(?:\\\\)*(\\(?:[abefrtvLNP][A-Za-z]+|n(?:abla|eq?|eg|u|ot|otin|orm|mid)\b))"
)
_SLIPS = {
    r"[ -]*\t": "YAML cannot be indented with tabs. Use spaces.",
    r"[ -]*(\w+:)?[\xa0\u2000-\u200a\u3000]": "this line has a no-break or wide space. Retype it.",
    r"[ -]*\w+:[^\s/]": "a key's colon needs a space after it. Add one.",
    r"```": "this is a Markdown fence, which is no part of a bank. Delete the line.",
}
_ENTRY = re.compile(r"( *(?:- +)*(?:[\w(][^:#'\"]*: +)?)(\S.*?)( {2,}#.*| *)")


class Scalar(Text):
    __slots__ = ()


class Literal(Scalar):
    is_block = True


class Commented(Scalar):
    """Unquoted, and followed by one space and a `comment`, which YAML drops."""

    comment: str


class Collection(Placed):
    # YAML takes (1, 2) in braces or brackets, and any `a: b`, for structure. This is the spelling.
    written = ""
    flow = False
    size = 1


class Items(Collection, list["Value"]):
    pass


class Pairs(Collection, dict[Text, "Value"]):
    pass


Value = Scalar | Items | Pairs


def read_yaml(source: str, path: Path, faults: Faults) -> Value:
    """The file's tree. A value that YAML cannot read is noted, then read as if it were quoted."""
    lines = re.split("[\n\x85\u2028\u2029]", source)
    for _ in range(MAX_SYNTAX_FAULTS):
        reader = _Reader(lines, path)
        try:
            tree = reader.document()
        except yaml.MarkedYAMLError as error:
            if not _quote_culprit(reader, error, faults):
                raise _syntax_fault(reader, error) from None
        except yaml.reader.ReaderError as error:
            line = source.count("\n", 0, source.find(chr(error.character))) + 1
            message = f"this line holds the control character U+{error.character:04X}. Delete it."
            raise Text.at(path, line, "").error(message) from None
        else:
            faults += reader.faults
            return tree
    raise reader.place(0).error("too many lines are not YAML. Mend these, then check again.")


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _quote_culprit(reader: "_Reader", error: yaml.MarkedYAMLError, faults: Faults) -> bool:
    suspects = [mark.line for mark in (error.context_mark, error.problem_mark) if mark]
    for index in (*reader.open_brackets, *suspects):
        entry = _ENTRY.fullmatch(reader.lines[index]) if index < len(reader.lines) else None
        if entry and entry[1].strip() and len(entry[0]) < 5_000 and not _is_yaml(entry[0]):
            value = entry[2]
            if value[0] == value[-1] and value[0] in "'\"":
                value = value[1:-1].replace("''", "'")
            reader.lines[index] = entry[1] + quoted(value)
            mend = reader.lines[index].strip() if len(value) < 200 else quoted(f"{value[:20]}...")
            faults.note(
                reader.place(index), f"YAML cannot read this value. Use single quotes: {mend}"
            )
            return True
    return False


def _is_yaml(line: str) -> bool:
    try:
        list(yaml.parse(line, Loader))
    except yaml.YAMLError:
        return False
    return True


def _syntax_fault(reader: "_Reader", error: yaml.MarkedYAMLError) -> Exception:
    marks = [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
    unclosed = "quoted scalar" in (error.context or "") or "simple key" in (error.context or "")
    # What is never closed is blamed where it opens, and anything else where it is noticed.
    index = min(marks[-1] if unclosed else marks[0], len(reader.lines) - 1)
    for near in (index, max(0, index - 1)):
        for pattern, problem in _SLIPS.items():
            if re.match(pattern, reader.lines[near]):
                return reader.place(near).error(problem)
    problem = (
        f"this is not YAML ({error.problem}). Line keys up with their neighbours, follow each"
        " with a colon and a space, and put single quotes round mathematics."
    )
    return reader.place(index).error(problem)


class _Reader:
    """Builds the tree from events, since PyYAML's own composer has no bound on depth."""

    def __init__(self, lines: list[str], path: Path) -> None:
        self.lines, self.path = lines, path
        self.next_event: Callable[[], Event] = Loader("\n".join(lines)).get_event
        self.faults = Faults()
        self.anchors: dict[str, Value] = {}
        self.open_brackets: list[int] = []
        self.values = self.repeated = 0

    def place(self, index: int) -> Text:
        return Text.at(self.path, index + 1, "")

    def between(self, start: Mark, end: Mark) -> str:
        lines = self.lines[start.line : end.line + 1]
        if start.line == end.line:
            return lines[0][start.column : end.column] if lines else ""
        lines[0], lines[-1] = lines[0][start.column :], lines[-1][: end.column]
        return " ".join(line.strip() for line in lines)

    def document(self) -> Value:
        self.next_event()
        documents = []
        while isinstance(self.next_event(), yaml.DocumentStartEvent):
            if tree := self.value(self.next_event(), 0):
                documents.append(tree)
            self.next_event()
        if not documents:
            raise self.place(0).error("this bank is empty. `derive new FILE` writes a starter.")
        if len(documents) > 1:
            raise documents[1].error("a second bank starts here. Remove the --- above it.")
        return documents[0]

    def value(self, event: Event, depth: int) -> Value:
        before, anchor = self.values, event.anchor
        self.values += 1
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            value = self.scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            value = self.collection(event, depth)
            value.size = self.values - before
        else:
            return self.alias(event)
        if anchor:
            self.anchors[anchor] = value
        return value

    def text(self, words: str, start: Mark) -> Scalar:
        return Scalar.at(self.path, start.line + 1, words)

    def scalar(self, event: Event) -> Scalar:
        start, end = event.start_mark, event.end_mark
        text = self.text(event.value.strip(), start)
        if event.tag and not event.tag.startswith("tag:yaml.org"):
            self.faults.note(text, "YAML takes a leading ! for a tag. Use single quotes.")
        elif event.style in ("|", ">"):
            kind = Literal if event.style == "|" else Scalar
            return kind.at(self.path, text.lineno + 1, text)
        elif event.style == '"' and (lost := _LOST_COMMAND.search(self.between(start, end))):
            self.faults.note(
                text, f"in double quotes YAML damages {lost[1]}. Use single quotes instead."
            )
            return self.text(self.between(start, end)[1:-1], start)
        elif not event.style and text and self.lines[end.line].startswith(" #", end.column):
            commented = Commented.at(self.path, text.lineno, text)
            commented.comment = self.lines[end.line][end.column + 1 :]
            return commented
        return text

    def alias(self, event: Event) -> Value:
        if event.anchor not in self.anchors:
            text = self.text(f"*{event.anchor}", event.start_mark)
            self.faults.note(text, "YAML takes a leading * for an alias. Use single quotes.")
            return text
        value = self.anchors[event.anchor]
        size = value.size if isinstance(value, Collection) else 1 + len(value) // 100
        self.values += size
        self.repeated += size
        if self.repeated > MAX_REPEATED_VALUES:
            raise self.place(event.start_mark.line).error(
                f"aliases repeat more than {MAX_REPEATED_VALUES:,} values. Use fewer."
            )
        return value

    def collection(self, opening: Event, depth: int) -> Items | Pairs:
        start = opening.start_mark
        if depth > MAX_DEPTH:
            raise self.place(start.line).error(
                f"this is nested more than {MAX_DEPTH} deep. Use fewer brackets."
            )
        if opening.flow_style:
            self.open_brackets.append(start.line)
        is_list = isinstance(opening, yaml.SequenceStartEvent)
        children: list[Value] = []
        last = unclosed = opening
        while not isinstance(event := self.next_event(), yaml.CollectionEndEvent):
            child = self.value(event, depth + 1)
            if opening.flow_style and is_list:
                child, unclosed = self.rejoined(child, event, children, unclosed)
            children.append(child)
            last = event
        made = Items(children) if is_list else self.pairs(children)
        made.path, made.lineno, made.flow = self.path, start.line + 1, bool(opening.flow_style)
        if made.flow:
            self.open_brackets.pop()
            made.written = self.between(start, event.end_mark)
        elif not is_list and len(children) == 2 and isinstance(last, yaml.ScalarEvent):
            made.written = "" if last.style in ("|", ">") else self.between(start, last.end_mark)
        return made

    def rejoined(
        self, child: Value, event: Event, earlier: list[Value], first: Event
    ) -> tuple[Value, Event]:
        """In [(1, 2), (3, 4)] YAML splits at every comma: join up what brackets hold together."""
        head = earlier[-1] if earlier and isinstance(first, yaml.ScalarEvent) else None
        if isinstance(head, Scalar) and not first.style and head.count("(") > head.count(")"):
            earlier.pop()
            whole = self.between(first.start_mark, event.end_mark)
            return self.text(whole, first.start_mark), first
        return child, event

    def pairs(self, children: list[Value]) -> Pairs:
        pairs, merged = Pairs(), Pairs()
        for name, value in zip(children[::2], children[1::2], strict=True):
            key = name if isinstance(name, Text) else Text.at(name.path, name.lineno, name.written)
            if key == "<<":
                for base in value if isinstance(value, Items) else [value]:
                    merged.update(base if isinstance(base, Pairs) else {key: base})
            elif key not in pairs:
                pairs[key] = value
            elif value:
                first = next(other.lineno for other in pairs if other == key)
                message = f"`{key}` is given twice; the first is on line {first}. Keep one."
                self.faults.note(key, message)
        pairs.update({key: value for key, value in merged.items() if key not in pairs})
        return pairs
