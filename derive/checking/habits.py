"""Ways of typing an answer whose meaning is plain only once the kind of key is known."""

import re
from collections.abc import Callable, Iterator

from derive.notation import NotationError, Scope, drop_label, free_names, parse
from derive.notation.errors import ambiguous
from derive.notation.tree import Index, Name, Node

_COMMA_NUMBER = re.compile(
    r"(?:[^=,]*=)?[\s$]*[-+−]?\s*(?P<whole>\d+)(?P<rest>(?:(?:,|\{,\})\d+)+)[\s$.]*"
)
_MAY_BE_LABELLED = re.compile(r"=|<-|\\|[^\x00-\x7f]")
_SECOND_EQUATION = re.compile(r"(?:,|\bor\b|\band\b)\s*\w+\s*=")
_NUMBERS_ONLY = re.compile(r"[-−\d\s.;/()\[\]]+")
_WRAPPING = re.compile(r"\$|\\[()]|\\left|\\right|\\(?:text|mathbb)\s*\{([\w ]*)\}")
_SIGN = re.compile(r"[=<>≤≥≠∈]|\\[lgn]eq?|\bin\b")
# Each whole-answer pattern, and what it stands for. `X` is the unknown.
_SOLUTIONS = [
    (r"no (?:real )?(?:solution|root)s?|none|empty(?: set)?", "∅"),
    (r"all (?:reals|real numbers)|(?-i:R)", "ℝ"),
    (r"[Rℝ]\s*(?:\\setminus|\\|-)\s*\\?\{(.*?)\\?\}", r"X != \1"),
    (r"\\?\{\s*\w+\s*(?:(?:\\?in|∈)\s*[Rℝ]\s*)?(?:\||:|\\mid)(.*?)\\?\}", r"\1"),
    (r"\\?\{([^{}]*=[^{}]*?)\\?\}", r"\1"),
    (r"(\w+)\s*=\s*(\\?\{.*,.*\})", r"\1 in \2"),
]
# Rewritings that give what else a writer may have meant.
_SECOND_READINGS = [
    (re.compile(r"(?<=\d),(?=\d)"), "."),
    (re.compile(r"(?<=sin|cos|tan)-1"), "^-1 "),
    (re.compile(r"log(2|10)(?=\s*[A-Za-z])"), r"log_\1 "),
    (re.compile(r"\+-"), "±"),
    (re.compile(r"(?<![A-Za-z])a(?=sin|cos|tan)"), "a*"),
    (re.compile(r"(?<=[\w)])!="), "! ="),
    (re.compile(r"^\s*(\w)\(\w\)\s*="), r"\1 ="),
]
_SCIENTIFIC = re.compile(r"(?<=\d)e(?=[-+−]\d)")


def without_label(text: str, scope: Scope, key: Node) -> str:
    """Where a number is asked, `sqrt(x) = 4` is an equation left unsolved and no label."""
    rest = drop_label(text) if _MAY_BE_LABELLED.search(text) else text
    if rest == text or _SECOND_EQUATION.search(rest):
        return text
    label = text.removesuffix(rest.lstrip()).rstrip("= ")
    return text if not free_names(key) and _is_formula(label, scope) else rest


def _is_formula(text: str, scope: Scope) -> bool:
    """Whether it reads as something done to the question's symbols."""
    try:
        node = parse(text, Scope(scope.symbols))
    except NotationError:
        return False
    return bool(free_names(node)) and not isinstance(node, Name | Index)


def with_decimal_point(text: str) -> str:
    """`0,5` where one number is asked."""
    match = _COMMA_NUMBER.fullmatch(text)
    if not match:
        return text
    whole, groups = match["whole"], re.findall(r"\d+", match["rest"])
    span = match.start("whole"), match.end("rest")
    if len(groups) > 1:
        raise NotationError("One number is needed. Type it without commas.", span)
    if len(groups[0]) == 3 and len(whole) <= 3 and not whole.startswith("0"):
        raise ambiguous(whole + groups[0], f"{whole}.{groups[0]}", span)
    if not groups[0].strip("0") and (len(groups[0]) == 1 or whole == "0"):
        raise ambiguous(f"{whole}.0", f"the two values {whole}, 0", span)
    return f"{text[: span[0]]}{whole}.{groups[0]}{text[span[1] :]}"


def with_commas(text: str) -> str:
    """`[1 -2; 3 4]` and `[[1 2] [3 4]]`, as MATLAB reads arrays and NumPy prints them."""
    if not _NUMBERS_ONLY.fullmatch(text):
        return text
    return re.sub(r"(?<=[\d.\]])\s(?=\s*(?:[-−]?[\d.]|\[))", ",", text)


def as_solutions(text: str, unknown: str | None) -> str:
    """Solutions as they are written on paper. `unknown` is the only one, if there is just one."""
    text = re.sub(r",\s*(?=(?:or|and)\b)", " ", text.replace("≈", "=").replace("\\approx", "="))
    if system := re.fullmatch(r"\W*\\begin\{cases\}([^&]*)\\end\{cases\}\W*", text):
        return system[1].replace("\\\\", " and ")
    bare = _WRAPPING.sub(lambda match: match[1] or "", text).strip(" .")
    for pattern, meaning in _SOLUTIONS if bare != unknown else ():  # The unknown may be R.
        if match := re.fullmatch(pattern, bare, re.IGNORECASE | re.DOTALL):
            return match.expand(meaning.replace("X", unknown or "x"))
    if unknown is None:
        return text
    # `x1 = 2, x2 = 3` numbers the solutions, and `]0, 1[` is an open interval.
    text = re.sub(rf"(?<!\w){unknown}(?:_?\d|_\{{[\d,]+\}}|[₁-₉])(?=\s*=)", unknown, text)
    text = re.sub(r"(,[^\[\]]+)\[\s*$", r"\1)", text)
    text = re.sub(r"^\s*\](?=[^\[\]]+,)", "(", text)
    return _without_joining_words(text)


def _without_joining_words(text: str) -> str:
    """`x = 2 or 3` is a list of values, and `(0, 1) or (2, 3)` is a union."""
    parts = re.split(r"\b(?:or|and)\b", text)
    if not all(map(str.strip, parts)) or any(map(_SIGN.search, parts[1:])):
        return text
    if not all("," in part for part in parts):
        return ",".join(parts)
    return text if "and" in text else "∪".join(parts)


def second_readings(text: str, key_has_e: Callable[[], bool]) -> Iterator[str]:
    for pattern, replacement in _SECOND_READINGS:
        if pattern.search(text):
            yield pattern.sub(replacement, text)
    if _SCIENTIFIC.search(text) and key_has_e():
        yield _SCIENTIFIC.sub("*e", text)
