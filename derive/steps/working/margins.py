"""What people write beside their mathematics: numbering, reasons and tags."""

import re

from derive.notation import Scope, words
from derive.notation.alphabet import KEYWORDS

ABOUT = r"(?:≈|~=|\\approx(?![a-zA-Z]))"
SIGN = (
    rf"(?:{ABOUT}|[<>!=:]=|=<|[=<>≤≥≠⩽⩾≡]"
    r"|\\(?:[lg]eq?(?:slant)?|[lg]t|neq?|equiv|coloneqq)(?![a-zA-Z]))"
)
SO = r"(?i:so|hence|thus|therefore|then|(?:which )?(?:gives|implies)|giving|(?:to|we) get|i\.e\.)"
OPERATOR = r"(?:[-+−*/·×^]|\\(?:cdot|times|pm)(?![a-zA-Z]))"
SPACING = r"(?:\\q?quad(?![a-zA-Z])|\\[,;:! ]|\\h(?:space\*?\{[^{}]*\}|fill)|~)"

_TEXT = r"\\(?:text(?:rm|it|bf|sf|normal)?|mbox|emph|tag\*?)\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
_SHORT_WORDS = {"add", "as", "by", "let", "the", "use", "via", "we", "is", "of", "to", "get"}
_REASONS = (
    "by|since|because|using|as required"
    "|(?:add|subtract|multipl|divid|expand|factor(?!ial)|simplif|collect|cancel|rearrang|substitut)[a-z]*"
)
_UNFINISHED = re.compile(rf"(?:{SIGN}|{OPERATOR}|[_(\[{{]|^)[\s&]*$")
_NUMBERING = re.compile(
    r"\s*(?:(?:step|line)\s*\d+\s*[:.)]?|\d{1,4}(?:\)|[.:](?=\s))|[a-z]\)|[•*](?=\s))\s*", re.I
)
_TAG = re.compile(rf"(?:\s\s|\t|{SPACING}|\.\.\.|…)\s*[(\[]\d{{1,3}}[a-z]?[)\]]\s*$")
_CONCLUSION = re.compile(rf"(?<!\S)[(\[]\s*(?P<words>{SO}),?\s+(?P<claim>.*)[)\]][\s.]*$")
_REMARK = re.compile(
    rf"(?:&|{SPACING}|\s)(?:\\left)?[(\[]?\s*(?={_TEXT})"
    rf"|\s(?P<plain>(?:--+|—|←|<-|[(\[])\s*|\s|(?<=\t)|(?=(?i:{_REASONS})\b))(?=[A-Za-z]{{2}})"
    r"|\s\|\s*(?=[-+−*/:·×÷])"
)


def is_word(text: str) -> bool:
    """Whether letters are English, and not a function or symbols side by side."""
    if text.lower() in KEYWORDS:
        return False
    return text.lower() in _SHORT_WORDS or words.split(text, Scope(open=True), True) is None


def has_words(text: str) -> bool:
    return any(map(is_word, re.findall(r"(?<![\\A-Za-z_.])[A-Za-z]{2,}+(?![(_\d])", text)))


def without_lead_in(text: str) -> str:
    """The relation after some opening words, as in `The answer is x = 2`."""
    found = re.match(
        rf"\s*((?:[A-Za-z]{{2,}},?\s+){{2,}}|[A-Za-z]{{2,}},\s*)(?=[^\s].*{SIGN})", text
    )
    if not found or not all(map(is_word, re.findall("[A-Za-z]+", found[1]))):
        return text
    rest = text[found.end() :]
    return text if re.match(OPERATOR, rest) else rest


def is_unfinished(text: str) -> bool:
    """Whether it is empty, or ends with something that needs more to follow."""
    return bool(_UNFINISHED.search(text.rstrip()[-20:]))


def has_open_bracket(text: str) -> bool:
    return sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))


def has_open_environment(text: str) -> bool:
    return text.count(r"\begin") > text.count(r"\end")


def unnumbered(row: str, position: int) -> str:
    """`(2)` could be a factor, so it is a number only in front of the second row."""
    numbering = _NUMBERING.match(row) or re.match(
        rf"\s*[(\[]{position}[)\]]\s+(?!{OPERATOR}\s)", row
    )
    return row[numbering.end() :] if numbering else row


def bracketed_conclusion(row: str) -> str:
    """The `so x = 2` of `2x = 4 (so x = 2)`, which is a claim and not a reason."""
    found = _CONCLUSION.search(row)
    if not found or not re.search(SIGN, found["claim"]) or has_words(found["claim"]):
        return ""
    return f"{found['words']} {found['claim']}"


def without_remark(row: str) -> tuple[str, str]:
    """The mathematics of a row, and the reason written after it."""
    row = _TAG.sub("", row)
    for found in _REMARK.finditer(row):
        before, remark = row[: found.start()], row[found.start() :]
        if has_open_environment(before) or is_unfinished(before):
            continue
        if _is_remark(found, before, remark):
            # A remark in mid-row must not hide the relation that follows it.
            resumed = re.match(rf"[^{{]*?{_TEXT}(?:[\s)\]&]|{SPACING})*(?={SIGN})", remark)
            if not resumed and found["plain"] is not None and not found["plain"].strip():
                resumed = re.search(rf"(?=\s{SO}[\s,][^=<>]*{SIGN})", remark)
            rest = remark[resumed.end() :] if resumed else ""
            return before + rest, plain_remark(remark.removesuffix(rest))
    return row, ""


def _is_remark(found: re.Match[str], before: str, remark: str) -> bool:
    if found["plain"] is not None:
        first = re.match(r"\W*([A-Za-z]+)\s*(?:$|[\w)\],:.'’-])", remark)
        # The letters of `since` and `so` could also be sin(ce) and s times o.
        opening = rf"\W*(?i:{_REASONS})\s|\s*[(\[]\s*{SO}[\s,]"
        return bool(first and (is_word(first[1]) or re.match(opening, remark)))
    if found[1] is None:
        return before.count("|") % 2 == 0 and remark.count("|") == 1
    first_word = re.match(r"\W*(\w*)", found[1])
    joins = first_word is not None and first_word[1] in ("and", "or", "if", "otherwise")
    set_apart = found[0] != " " or not found[1].isalpha()
    return not joins and (r"\tag" in remark[:12] or (set_apart and has_words(found[1])))


def plain_remark(remark: str) -> str:
    remark = re.sub(rf"{SPACING}|&|\\left|\\right|\$", " ", re.sub(_TEXT, r" \1 ", remark))
    remark = " ".join(remark.split())
    remark = re.sub(r"^(?:--+|—|←|<-|\|)\s*", "", remark)
    return remark[1:-1].strip() if re.fullmatch(r"\([^()]*\)|\[[^\[\]]*\]", remark) else remark
