"""Text to tokens. Calculator, Python, Unicode and LaTeX spellings end up as the same ones."""

import re
import unicodedata
from dataclasses import dataclass

from derive.notation import words
from derive.notation.alphabet import (
    GREEK,
    KEYWORDS,
    SIGNS,
    SUBSCRIPTS,
    SUPERSCRIPTS,
    canonical_name,
    plain_letters,
)
from derive.notation.errors import NotationError, ambiguous, excerpt
from derive.notation.functions import SHORTHAND
from derive.notation.scope import Scope


@dataclass(slots=True)
class Token:
    kind: str
    value: str
    start: int
    end: int
    spaced: bool = False

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


# Dressing is overwritten with NUL, which ends a word yet is no space, so that spans still hold.
_FONT = (
    r"\\(?:math(?:bf|rm|it|sf|normal)|text(?:bf|rm|it)?|mbox|operatorname|boldsymbol|bm|vec|boxed)"
    r"(?![a-zA-Z])\s*"
)
_DRESSING = re.compile(
    rf"({_FONT}\{{)[\w\s\\,\0]*(\}})|({_FONT})"
    r"|(?<!\^)(\{)(?:\\sum\s*|[A-Za-z])(\})(?=_)"
    r"|(\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?)(?![a-zA-Z|]|\\\||\\[vV]ert)"
    r"|\\[bB]igg?[lr]?|\\(?:displaystyle|limits)\b|(?<!\\)\\[!()\[\]]|[$`\u20d7])"
)
_LIBRARY = re.compile(
    r"(?:np|numpy|math|sympy|sp|torch|scipy)\.(?:(?:linalg|special)\.)?(?=[A-Za-z])"
)
_VARIABLE = r"[\0\s]*(?P<variable>(?!\d)[\0\\\w\[\]]+?(?:_\{\w+\})?)[\0\s]*"
_D = r"[\0\s]*(?:d|∂|\\partial)\0*"
_ORDER = r"(?:\^\{?\d\}?|[²³])?"
_DERIVATIVES = [
    re.compile(rf"\\d?frac\{{{_D}(?P<order>{_ORDER})\}}\{{{_D}{_VARIABLE}{_ORDER}\}}"),
    re.compile(rf"{_D}(?P<order>{_ORDER})/{_D}{_VARIABLE}{_ORDER}(?![\w²³])"),
]
_MAY_HOLD_DERIVATIVE = re.compile(r"d[\0^²/}]|∂|\\partial")
_TOKEN = re.compile(
    r"(?P<space>(?:\s|~(?!=)|\\[,;: ]|\\q?quad\b)+)|(?P<nothing>\0+)"
    r"|(?P<number>(?:\d+\.\d+|\.\d+|\d+(?:\.(?![\w.(\\\0]))?)(?P<scale>[eE][-+−]?\d+)?)"
    r"|(?P<hat>\\(?:wide)?hat\s*(?:\{\0*(?P<hatted>\\?\w+)\0*\}|(?P<bare>[A-Za-z]))|\w\u0302|ŷ)"
    r"|(?P<phrase>(?:not\s+in|deg(?:rees)?)\b|\\not\s*=|\^\{?\\circ\}?)"
    r"|(?P<word>[A-Za-z]+)"
    r"|(?P<transpose>\^\0*(?:\{\0*(?:T|\\top|\\intercal)\0*\}|T|\\top|\\intercal)|\.T\b)"
    r"|(?P<method>\.dot(?=\())"
    r"|(?P<bar>(?P<side>\\left|\\right)?(?:\\?\||‖|\\(?P<lean>[lr]?)[vV]ert))"
    r"|(?P<begin>(?P<brace>\\\{[\0\s]*)?\\begin\{(?P<environment>[a-zA-Z]+)\}(?:\{[lcr]+\})?)"
    r"|(?P<end>\\end\{[a-zA-Z]+\})"
    r"|(?P<reals>\\mathbb\s*\{?R\}?)"
    r"|(?P<radical>(?<![\w)}])[²³⁴⁵⁶⁷⁸⁹]√|[∛∜])"
    rf"|(?P<subscript>[{''.join(SUBSCRIPTS)}]+)"
    rf"|(?P<superscript>[{''.join(SUPERSCRIPTS)}]+)"
    r"|(?P<sign>\\[A-Za-z]+|\\[\\{}]|=/=|\+/-|-/\+|[<>!=~]=|=[<>]|<>|->|\*\*|&&|\.\.\.?|(?s:.))",
    re.ASCII,
)
# The commonest signs begin no longer one, so they need no pattern.
_SINGLE = frozenset("()[]{},")
_SUBSCRIPT = re.compile(
    rf"(?P<digits>\d+)|\0*_\0*(?:\{{(?P<braced>[\0\w]+)\}}|(?P<plain>\d+|[A-Za-z]+))"
    rf"|\[(?P<square>\d+)\]|(?P<low>[{''.join(SUBSCRIPTS)}]+)",
    re.ASCII,
)
_RECURRING = re.compile(r"\d+\.(?:\(\d+\)|\d*\\(?:overline|bar|dot)|\d+(?:\.\.\.|…|\u0305))")
_TIMES_TEN = re.compile(r"[xX]\s*10\s*(?:\^|\*\*|[⁻⁰¹²³⁴-⁹])")
_CALLED = re.compile(r"\0*[(\[]")
_ARC = re.compile(r"arc\s+(sin|cos|tan)")
_UNION = re.compile(r"(?:U|u|union)\s*[(\[{]")
_WHOLE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*")
_BINDER = re.compile(r"sum|prod|lim|subs|result|[Σ∑Π∏]", re.IGNORECASE)
_RESULT_NAME = re.compile(r"\s*\(\s*([\w-]+)\s*\)")
_MENDS = {
    "%": "Write a percentage as a number, as in 0.25, and a remainder as mod(n, 2).",
    "...": "Write every term out, or use sum(w_i*x_i, i, 1, D).",
    "…": "Write every term out, or use sum(w_i*x_i, i, 1, D).",
    "..": "A number has one decimal point.",
    "=>": "For at least, type >=.",
    ":": "For a ratio, type a fraction such as 3/20.",
    "≈": "Type = for an equation, or the value alone.",
}


def _undress(match: re.Match[str]) -> str:
    text = match[0]
    for group, dressing in enumerate(match.groups(), 1):
        if dressing:
            start = match.start(group) - match.start()
            text = text[:start] + "\0" * len(dressing) + text[start + len(dressing) :]
    return text


class Lexer:
    """Each outer group of `_TOKEN` is read by the method of the same name."""

    def __init__(self, text: str, scope: Scope) -> None:
        if "\0" in text:
            raise NotationError("Remove this control character.", (text.index("\0"),) * 2)
        text = plain_letters(text)
        if "\\" in text or "$" in text or "`" in text or "\u20d7" in text:
            text = _DRESSING.sub(_undress, _DRESSING.sub(_undress, text))
        self.text = text.rstrip("\0 \t\r\n").removesuffix(".").rstrip(";")
        self.scope = scope
        self.tokens: list[Token] = []
        self.position = 0
        self.spaced = False

    def run(self) -> list[Token]:
        text = self.text
        calculus = "d" not in self.scope.symbols and _MAY_HOLD_DERIVATIVE.search(text)
        while self.position < len(text):
            if calculus and self.derivative():
                continue
            if text[self.position] in _SINGLE:
                self.emit(text[self.position], self.position + 1)
                continue
            match = _TOKEN.match(text, self.position)
            assert match is not None and match.lastgroup is not None
            if match[0] == "+" and self.is_plus_or_minus(match.end()):
                self.emit("±", match.end() + 1)
            elif match.lastgroup == "sign" and match[0] in SIGNS:
                self.emit(SIGNS[match[0]], match.end())
            else:
                getattr(self, match.lastgroup)(match)
        self.tokens.append(Token("end", "", len(text), len(text) + 1))
        return self.tokens

    def emit(self, kind: str, end: int, value: str = "", start: int | None = None) -> None:
        start = self.position if start is None else start
        self.tokens.append(Token(kind, value, start, end, self.spaced))
        self.position, self.spaced = end, False

    def is_plus_or_minus(self, end: int) -> bool:
        """`+-` is ± where it leads or stands apart, and adds a negative in `x^2+-x`."""
        leads = not self.tokens or self.follows("=", "!=", ",", "{")
        return self.text.startswith("-" if leads else "- ", end)

    def phrase(self, match: re.Match[str]) -> None:
        if match[0] in self.scope.symbols:
            self.emit("name", match.end(), match[0])
        elif match[0].startswith("not"):
            self.emit("∉", match.end())
        else:
            self.emit("!=" if match[0].endswith("=") else "°", match.end())

    def radical(self, match: re.Match[str]) -> None:
        self.emit("√", match.end(), (SUPERSCRIPTS | {"∛": "3", "∜": "4"})[match[0][0]])

    def subscript(self, match: re.Match[str]) -> None:
        self.inserted(f"_{{{''.join(SUBSCRIPTS[c] for c in match[0])}}}", match.end())

    def space(self, match: re.Match[str]) -> None:
        self.position, self.spaced = match.end(), True

    def nothing(self, match: re.Match[str]) -> None:
        self.position = match.end()

    def number(self, match: re.Match[str]) -> None:
        if _RECURRING.match(self.text, self.position):
            raise NotationError("Type a recurring decimal as a fraction.", match.span())
        e_is_a_name = match["scale"] and match["scale"][0] in self.scope.symbols
        end = match.start("scale") if e_is_a_name else match.end()
        self.emit("number", end, self.text[self.position : end].replace("−", "-").rstrip("."))

    def hat(self, match: re.Match[str]) -> None:
        base = match["hatted"] or match["bare"]
        self.name(canonical_name(f"{base}_hat" if base else match[0]), match.end())

    def transpose(self, match: re.Match[str]) -> None:
        letter = bool(re.match(r"\^\{?T", match[0]))
        if letter and not self.scope.arrays and not re.search(r",|\\begin", self.text):
            self.emit("^", self.position + 1)
        else:
            self.emit("transpose", match.end(), "T" if letter else "")

    def method(self, match: re.Match[str]) -> None:
        self.emit(".dot", match.end())

    def bar(self, match: re.Match[str]) -> None:
        side = (match["side"] or "").lstrip("\\")[:1] or match["lean"] or ""
        start = self.position
        for _ in range(2 if match[0].endswith(("‖", "\\|", "Vert")) else 1):
            self.emit("|", match.end(), side, start)

    def begin(self, match: re.Match[str]) -> None:
        environment = match["environment"]
        if environment.endswith("cases") or (match["brace"] and environment == "array"):
            self.emit("cases", match.end())
        elif environment in ("matrix", "pmatrix", "bmatrix", "vmatrix", "array", "smallmatrix"):
            self.emit("matrix", match.end(), environment)
        else:
            raise NotationError("Only cases and matrix environments are read.", match.span())

    def end(self, match: re.Match[str]) -> None:
        self.emit("\\end", match.end())

    def reals(self, match: re.Match[str]) -> None:
        self.emit("ℝ", match.end())

    def inserted(self, text: str, end: int) -> None:
        """Tokens for `text`, standing in for what was typed from here to `end`."""
        start = self.position
        try:
            tokens = Lexer(text, self.scope).run()[:-1]
        except NotationError as error:
            raise NotationError(error.message, (start, end)) from None
        for token in tokens:
            self.emit(token.kind, end, token.value, start)

    def superscript(self, match: re.Match[str]) -> None:
        raised = "".join(SUPERSCRIPTS[c] for c in match[0])
        self.inserted("^{" + re.sub(r"(?<=[a-z)])(?=\d)", "^", raised) + "}", match.end())

    def derivative(self) -> bool:
        for pattern in _DERIVATIVES:
            if match := pattern.match(self.text, self.position):
                order = unicodedata.normalize("NFKC", match["order"]).strip("^{}") or "1"
                self.emit("d/d", self.position, order)
                self.inserted(f"{{{match['variable'].replace(chr(0), '')}}}", match.end())
                return True
        return False

    def sign(self, match: re.Match[str]) -> None:
        sign = match[0]
        if sign in GREEK:
            return self.piece(GREEK[sign], match.end())
        if sign[0] == "\\" and sign[1:].isalpha():
            command = sign[1:].removeprefix("var")
            if command in GREEK.values() or words.meaning(command, Scope(), "(", 0):
                return self.piece(command, match.end())
            raise NotationError(
                f"{excerpt(sign)} is not a LaTeX command that is read here. Type it another way.",
                match.span(),
            )
        top, slash, bottom = unicodedata.normalize("NFKC", sign).partition("⁄")
        if slash and bottom:
            return self.emit("vulgar", match.end(), f"{top}/{bottom}")
        shown = sign if sign.isprintable() else "This control character"
        raise NotationError(
            f"{shown} cannot be read. {_MENDS.get(sign, 'Remove it.')}", match.span()
        )

    def word(self, match: re.Match[str]) -> None:
        word, scope, text = match[0], self.scope, self.text
        if word in scope.symbols and text[match.end() : match.end() + 1] in " +-*/^),":
            return self.emit("name", match.end(), word)
        if self.undeclared_word(word, match.end()):
            return None
        if arc := _ARC.match(text, self.position):
            return self.emit("function", arc.end(), f"a{arc[1]}")
        if self.whole_word():
            return None
        if len(word) == 1 or words.meaning(word, scope, text, match.end()):
            return self.piece(word, match.end())
        if word.lower() in KEYWORDS and not self.is_product(word):
            return self.keyword(KEYWORDS[word.lower()], match.end())
        pieces = words.split(word, scope, scope.open or bool(_BINDER.search(text)))
        called = text.startswith("(", match.end()) and len(word) > 2
        if called and pieces and not any(words.meaning(p, scope, "(", 0) for p in pieces[:-1]):
            pieces = None
        if pieces is None and (called or not scope.open or len(word) > 60):
            raise words.unknown_name(word, scope, match.span(), called)
        for piece in pieces or [word]:
            self.piece(piece, self.position + len(piece))
        return None

    def undeclared_word(self, word: str, end: int) -> bool:
        """The x of `2x10^3`, the U of a union, or a library's `np.`, unless it is a symbol."""
        if word in self.scope.symbols:
            return False
        if self.follows("number") and _TIMES_TEN.match(self.text, self.position):
            self.emit("×", end)
        elif _UNION.match(self.text, self.position) and self.after_list():
            self.emit("∪", end)
        elif library := _LIBRARY.match(self.text, self.position):
            self.position = library.end()
        else:
            return False
        return True

    def follows(self, *kinds: str) -> bool:
        return bool(self.tokens) and self.tokens[-1].kind in kinds

    def after_list(self) -> bool:
        if self.follows(")", "]"):
            return any(token.kind == "," for token in self.tokens)
        return self.follows("}", "\\}")

    def is_product(self, word: str) -> bool:
        """Whether a keyword is rather symbols side by side, as `in` may be with i and n."""
        return all(letter in self.scope.symbols for letter in word) and not self.spaced

    def whole_word(self) -> bool:
        """Names with digits or underscores inside them: `log10(`, `real_root`, `step2_total`."""
        whole = _WHOLE_NAME.match(self.text, self.position)
        assert whole is not None
        word, end = whole[0], whole.end()
        if not word.isalpha() and (known := words.meaning(word, self.scope, self.text, end)):
            self.emit(known[0], end, known[1])
            return True
        symbols = self.scope.symbols
        declared = word in symbols or word in self.scope.functions or set(word) <= symbols.keys()
        if word.lower() in SHORTHAND and not declared and _CALLED.match(self.text, end):
            self.emit("macro", end, word.lower())
            return True
        return False

    def keyword(self, kind: str, end: int) -> None:
        if kind == "result" and (named := _RESULT_NAME.match(self.text, end)):
            self.emit(kind, named.end(), named[1])
        else:
            self.emit(kind, end)

    def piece(self, word: str, end: int) -> None:
        known = words.meaning(word, self.scope, self.text, end)
        # In `\frac x2` the 2 is the denominator.
        subscripted = None if self.follows("frac") else self.subscripted(word, end)
        is_name = not known or known[0] == "name"
        if subscripted and (is_name or subscripted[0] in self.scope.symbols):
            self.emit("name", subscripted[1], subscripted[0])
        elif known and not is_name:
            self.emit(known[0], end, known[1])
        else:
            self.name(word, end)

    def subscripted(self, base: str, end: int) -> tuple[str, int] | None:
        """The name and its end, where a subscript is part of the name and not an index."""
        match = _SUBSCRIPT.match(self.text, end)
        if not match:
            return None
        subscript = match[match.lastindex or 0].replace("\0", "")
        name = canonical_name(f"{base}_{subscript}")
        if name in self.scope.symbols:
            return name, match.end()
        if match["plain"] and f"{base}_{subscript[0]}" in self.scope.symbols:
            return f"{base}_{subscript[0]}", match.start("plain") + 1
        if base in self.scope.arrays:
            return None
        if (
            match["digits"]
            and base in self.scope.symbols
            and not (self.scope.open and self.scope.author)
        ):
            raise ambiguous(f"{base}^{subscript}", f"{base}*{subscript}", (end - 1, match.end()))
        return None if match["square"] and base in self.scope.symbols else (name, match.end())

    def name(self, name: str, end: int) -> None:
        self.emit("name", end, name)
        match = _SUBSCRIPT.match(self.text, end) if name in self.scope.arrays else None
        if match and (match["digits"] or match["low"] or match["plain"]):
            index = "".join(SUBSCRIPTS.get(c, c) for c in match[match.lastindex or 0])
            if match["plain"] and index.isalpha():
                index = index[: len(self.scope.arrays[name])]
            self.emit("index", match.start(match.lastindex or 0) + len(index), index)
