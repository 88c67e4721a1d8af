"""Reading a LaTeX formula into a tree of boxes."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from derive.errors import InputError
from derive.markup.symbols import ACCENTS, CHARACTERS, COMMANDS, SCRIPT_RUN, Symbol, script_run

MAX_DEPTH = 120


class FormulaError(InputError):
    """LaTeX that is malformed, or uses a command that is not allowed."""


class Box(NamedTuple):
    """A symbol (see `symbols.Symbol`), a `number`, `words`, or one of these with `parts`.

    group: its items.  fence: opening, group, closing; `tex` is set if they stretch.
    script: base, below, above.  grid: rows of cells; `text` is the environment, `tex` its columns.
    command: the arguments of the command `text`.
    """

    kind: str
    tex: str = ""
    text: str = ""
    ascii: str = ""
    parts: tuple[Box, ...] = ()


EMPTY = Box("group")
OPERATORS = ("binary", "relation", "punctuation")
FRACTIONS = ("frac", "dfrac", "tfrac")
FONTS = ("mathbf", "boldsymbol", "mathit", "mathsf", "mathtt", "mathcal", "mathbb", "mathfrak")
_ARITY = {
    **dict.fromkeys((*FRACTIONS, "binom", "overset", "underset"), 2),
    **dict.fromkeys((*FONTS, *ACCENTS, "overline", "underline", "boxed", "mathrm"), 1),
    **dict.fromkeys(("underbrace", "overbrace"), 1),
}
_SYNONYMS = {
    "bm": "boldsymbol", "pmb": "boldsymbol", "mathscr": "mathcal", "cfrac": "dfrac",
    "widehat": "hat", "widetilde": "tilde", "overrightarrow": "vec", "stackrel": "overset",
    "dbinom": "binom", "tbinom": "binom", "enspace": ";", "thinspace": ",", "\n": " ",
}  # fmt: skip
_WORDS = ("text", "textrm", "textit", "textbf", "texttt", "textsf", "textnormal", "mbox", "emph")
_IGNORED = r"displaystyle|textstyle|limits|nolimits|nonumber|notag|hline|allowbreak|math(bin|rel)"
_SWITCHES = {r"\bf": "mathbf", r"\rm": "mathrm", r"\it": "mathit", r"\cal": "mathcal"}
_WRAPPERS = {"norm": (r"\lVert", r"\rVert"), "abs": (r"\lvert", r"\rvert")}
MATRICES = {
    "matrix": "", "smallmatrix": "", "array": "", "pmatrix": "()", "bmatrix": "[]",
    "Bmatrix": "{}", "vmatrix": "||", "Vmatrix": "‖‖",
}  # fmt: skip
_ALIGNED = ("aligned", "align", "split", "gathered", "gather", "equation", "eqnarray")
_ENVIRONMENTS = dict.fromkeys(_ALIGNED, "aligned") | {"dcases": "cases"}
_UNSAFE = r"input|include\w*|write\w*|read|open(in|out)|[egx]?def|let|csname|catcode|immediate|"
_UNSAFE += r"special|usepackage|(re)?newcommand|href|url|directlua|pdf\w+"
_NEGATED = {"=": "ne", "∈": "notin", "<": "nless", ">": "ngtr", "≤": "nleq", "≥": "ngeq"}
_ENDS = ("", "}", "&", r"\\", r"\right", r"\end")
_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|[0-9]+(?:\.[0-9]+)?|\S|)", re.DOTALL)


def atom(symbol: Symbol) -> Box:
    return Box(*symbol)


def group(items: Sequence[Box]) -> Box:
    return items[0] if len(items) == 1 else Box("group", parts=tuple(items))


def bracketed(inner: Box, stretch: bool = False) -> Box:
    parts = atom(CHARACTERS["("]), inner, atom(CHARACTERS[")"])
    return Box("fence", "stretch" if stretch else "", parts=parts)


def numeral(digits: str) -> Box:
    return Box("number", digits, digits, digits)


def items_of(box: Box) -> tuple[Box, ...]:
    return box.parts if box.kind == "group" else (box,)


def nucleus(box: Box) -> Box:
    """The box without its scripts."""
    return nucleus(box.parts[0]) if box.kind == "script" else box


def is_operand(box: Box) -> bool:
    return nucleus(box).kind not in (*OPERATORS, "open", "function", "big", "space")


def separates(box: Box) -> bool:
    """Whether this neighbour binds more loosely than a slash."""
    if box.kind == "words":
        return box.text != box.text.strip()
    return box.kind in ("relation", "punctuation", "open", "close") or box.text in tuple("+-±∓.")


def command(name: str, *arguments: Box) -> Box:
    return Box("command", text=name, parts=arguments)


@lru_cache(maxsize=4096)
def read(latex: str) -> Box:
    def scripted(run: re.Match[str]) -> str:
        return "{}{{{}}}".format(*script_run(run[0]))

    reader = _Reader(latex if latex.isascii() else re.sub(SCRIPT_RUN, scripted, latex))
    rows = reader.rows()
    reader.expect("")
    if len(rows) == 1 and len(rows[0].parts) == 1:
        return rows[0].parts[0]
    return Box("grid", text="aligned", parts=rows)


def readable(latex: str) -> Box:
    """The formula, or else its source as harmless words."""
    try:
        return read(latex)
    except FormulaError:
        return Box("words", text=" ".join(latex.split()))


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.position, self.depth = source, 0, 0

    def _match(self) -> re.Match[str]:
        match = _TOKEN.match(self.source, self.position)
        assert match
        return match

    def peek(self) -> str:
        return self._match()[1]

    def take(self) -> str:
        match = self._match()
        self.position = match.end()
        return match[1]

    def skip(self, pattern: str) -> str:
        match = re.compile(pattern).match(self.source, self.position)
        if not match:
            return ""
        self.position = match.end()
        return match[0]

    def expect(self, wanted: str) -> None:
        found = self.take()
        if found == wanted:
            return
        if found in ("&", r"\\"):
            raise FormulaError(rf"{found} belongs between the cells of a matrix or of cases.")
        if wanted:
            raise FormulaError(f"a {wanted} is missing. Add it.")
        raise FormulaError(f"a {found} closes nothing. Remove it, or add its opening.")

    def rows(self) -> tuple[Box, ...]:
        rows = [[self.sequence()]]
        while self.peek() in ("&", r"\\"):
            if self.take() == r"\\":
                self.skip(r"\[-?[\d.]+[a-z]{2}\]")
                rows.append([])
            rows[-1].append(self.sequence())
        if len(rows) > 1 and rows[-1] == [EMPTY]:
            rows.pop()
        return tuple(Box("row", parts=tuple(cells)) for cells in rows)

    def sequence(self, until: str = "") -> Box:
        items: list[Box] = []
        opened: list[int] = []
        outside = self.depth
        while (token := self.peek()) not in _ENDS and token != until:
            if token in ("^", "_"):
                self.take()
                items.append(
                    _scripted(items.pop() if items else EMPTY, token, self.argument(token))
                )
            elif token == r"\over":
                self.take()
                items, opened = [command("frac", group(items), self.nested(until))], []
            elif (item := self.item(self.take())) is not None:
                _place(item, items, opened)
                self.depth = outside + len(opened)
                self.check_depth()
        self.depth = outside
        return group(items)

    def check_depth(self) -> None:
        if self.depth > MAX_DEPTH:
            raise FormulaError(f"it is nested more than {MAX_DEPTH} deep. Split it up.")

    def nested(self, until: str = "") -> Box:
        self.depth += 1
        self.check_depth()
        inner = self.sequence(until)
        self.depth -= 1
        return inner

    def argument(self, of: str) -> Box:
        if digit := self.skip(r"\s*[0-9]").strip():
            return numeral(digit)
        if self.peek() in (*_ENDS, "^", "_"):
            raise FormulaError(f"{of} lacks an argument. Give it one in braces.")
        token = self.take()
        self.depth += token != "{"
        self.check_depth()
        item = self.item(token)
        self.depth -= token != "{"
        return item or EMPTY

    def braced(self, of: str) -> str:
        """The source of an argument that is not mathematics."""
        if self.take() != "{":
            raise FormulaError(f"{of} needs its argument in braces.")
        start, level = self.position, 1
        while level:
            if not (token := self.take()):
                raise FormulaError("a } is missing. Add it.")
            level += (token == "{") - (token == "}")
        return self.source[start : self.position - 1]

    def item(self, token: str) -> Box | None:
        if token == "{":
            inner = self.nested()
            self.expect("}")
            # Braces make an ordinary symbol of an operator, as in 12{,}500.
            return inner._replace(kind="symbol") if inner.kind in OPERATORS else inner
        if token in _SWITCHES:
            return command(_SWITCHES[token], self.nested())
        if token[0] == "\\":
            return self.control(_SYNONYMS.get(token[1:], token[1:]))
        if token[0] in "0123456789":
            return numeral(token)
        if token.isascii() and token.isalpha():
            return Box("letter", token, token, token)
        if token == "$":
            raise FormulaError(r"it holds a $. Remove it, or write \$.")
        if token in CHARACTERS:
            return atom(CHARACTERS[token])
        base, *marks = list(unicodedata.normalize("NFD", token))
        for name, mark in ACCENTS.items():
            if marks == [mark]:
                return command(name, self.item(base) or EMPTY)
        return Box("words", text=token)

    def control(self, name: str) -> Box | None:
        of = "\\" + name
        if name in COMMANDS:
            return atom(COMMANDS[name])
        if name in _ARITY:
            box = command(name, *(self.argument(of) for _ in range(_ARITY[name])))
            word = _word(box.parts[0])
            return _function(word) if name == "mathrm" and len(word) > 1 else box
        if name == "sqrt":
            index = EMPTY
            if self.skip(r"\s*\["):
                index = self.nested("]")
                self.expect("]")
            return command(name, self.argument(of), index)
        if name in _WORDS:
            return self.words(self.braced(of))
        if name == "operatorname":
            kind = "big" if self.skip(r"\*") else "function"
            return _function(re.sub(r"\\[a-zA-Z]+|[^a-zA-Z0-9]", "", self.braced(of)), kind)
        if name == "left":
            opening, inner = self.delimiter(of, "open"), self.nested()
            self.expect(r"\right")
            return Box("fence", "stretch", parts=(opening, inner, self.delimiter(of, "close")))
        if name == "middle":
            return self.delimiter(of, "relation")
        if size := re.fullmatch("[bB]igg?([lrm]?)", name):
            mark = self.delimiter(of, {"l": "open", "r": "close", "m": "relation"}.get(size[1]))
            return mark._replace(tex=of + (mark.tex or "."))
        if name in _WRAPPERS:
            opening, closing = (atom(COMMANDS[mark[1:]]) for mark in _WRAPPERS[name])
            return Box("fence", "stretch", parts=(opening, self.argument(of), closing))
        if name == "not":
            sign = self.argument(of)
            if sign.text in _NEGATED:
                return atom(COMMANDS[_NEGATED[sign.text]])
            if sign.kind == "relation":
                return Box("relation", rf"\not{sign.tex}", f"not {sign.text}", f"not {sign.ascii}")
            raise FormulaError(r"\not goes before a relation, such as = or \in.")
        if name == "pmod":
            inner = group([_function("mod"), self.argument(of)])
            return group([atom(COMMANDS[";"]), bracketed(inner)])
        if name == "begin":
            return self.environment(self.braced(of))
        if name in ("phantom", "hphantom", "vphantom", "hspace", "label"):
            self.braced(of)
            return atom(COMMANDS[" "])
        if re.fullmatch(_IGNORED, name):
            return None
        raise FormulaError(_refusal(name))

    def words(self, source: str) -> Box:
        pieces = re.split(r"(?<!\\)\$", source)
        boxes = []
        for position, piece in enumerate(pieces):
            if position % 2:
                boxes.append(read(piece))
            elif inner := re.search(r"\\([a-zA-Z]+)", piece):
                mend = rf"\{inner[1]} stands inside \text. Close the \text before it."
                raise FormulaError(mend if inner[1] in COMMANDS else _refusal(inner[1]))
            elif piece:
                spaced = re.sub(r"\\[ ,;:]|[~\s]+", " ", piece)
                boxes.append(Box("words", text=re.sub(r"\\(.)|[{}]", r"\1", spaced)))
        return group(boxes)

    def delimiter(self, of: str, kind: str | None) -> Box:
        token = self.take()
        token = {"<": r"\langle", ">": r"\rangle"}.get(token, token)
        if token == ".":
            return Box(kind or "symbol")
        symbol = COMMANDS.get(token[1:]) if token.startswith("\\") else CHARACTERS.get(token)
        if not symbol or token in "{}" or symbol.kind not in ("open", "close", "bar"):
            if token == "/":
                return atom(CHARACTERS[token])
            raise FormulaError(rf"{of} needs a bracket after it, such as ( or \{{ or a full stop.")
        return atom(symbol)._replace(kind=kind or symbol.kind)

    def environment(self, written: str) -> Box:
        name = written.rstrip("*")
        name = _ENVIRONMENTS.get(name, name)
        if name not in (*MATRICES, "aligned", "cases"):
            raise FormulaError(
                f"the environment {written} is not allowed. Use aligned, cases, array or a matrix."
            )
        columns = re.sub("[^lcr]", "", self.braced("array")) if name == "array" else ""
        self.depth += 2
        self.check_depth()
        rows = self.rows()
        self.depth -= 2
        if self.take() != r"\end" or self.braced(r"\end") != written:
            raise FormulaError(rf"\end{{{written}}} is missing. Add it.")
        return Box("grid", columns, name, parts=rows)


def _scripted(base: Box, mark: str, script: Box) -> Box:
    inner, below, above = base.parts if base.kind == "script" else (base, EMPTY, EMPTY)
    if (above if mark == "^" else below) != EMPTY:
        raise FormulaError(f"two {mark} follow one another. Group them with braces.")
    return Box("script", parts=(inner, below, script) if mark == "^" else (inner, script, above))


def _place(item: Box, items: list[Box], opened: list[int]) -> None:
    """Add an item, making a fence of it and all since its opening if it closes one."""
    if item.kind == "close" and item.text not in "|‖":
        while opened and items[opened[-1]].text == "|":  # The bar of p(y | x) opened nothing.
            lone = opened.pop()
            items[lone] = items[lone]._replace(kind="relation")
    closes = bool(opened) and (
        item.kind == "close"
        or (item.kind == "bar" and items[opened[-1]].text == item.text and is_operand(items[-1]))
    )
    if closes and items[opened[-1]].kind == "open":
        start = opened.pop()
        parts = (items[start], group(items[start + 1 :]), item._replace(kind="close"))
        items[start:] = [Box("fence", parts=parts)]
    elif item.kind in ("open", "bar"):
        opened.append(len(items))
        items.append(item._replace(kind="open"))
    else:
        items.append(item)


def _word(box: Box) -> str:
    letters = items_of(box)
    plain = all(letter.kind == "letter" and letter.text.isascii() for letter in letters)
    return "".join(letter.text for letter in letters) if plain else ""


def _function(name: str, kind: str = "function") -> Box:
    star = "*" if kind == "big" else ""
    return Box(kind, rf"\operatorname{star}{{{name}}}", name, name)


def _refusal(name: str) -> str:
    from difflib import get_close_matches

    if re.fullmatch(_UNSAFE, name):
        return rf"\{name} is not allowed: it could read files or change how TeX runs. Remove it."
    near = get_close_matches(name, [*COMMANDS, *_ARITY, *_WORDS, "sqrt", "left", "right"], 1, 0.7)
    mend = rf"Did you mean \{near[0]}?" if near else rf"For a name, write \operatorname{{{name}}}."
    return rf"\{name} is not a known command. {mend}"
