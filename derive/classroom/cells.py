"""What a spreadsheet does to an answer: undoing it where that is possible, and else noticing."""

import re

from derive.bank import Part
from derive.tables import Row

_MONTH = r"(?:jan|feb|mar|mrz|mär|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|fév|avr|déc)"
_DATES = [
    rf"\d\d?[-./ ]+{_MONTH}\w*\.?([-./ ]+\d+)?",
    rf"{_MONTH}\w*[-./ ]+\d+(, \d+)?",
    r"(19|20)\d\d(?P<iso>[-/.])\d\d?(?P=iso)\d\d?",
    r"\d\d?(?P<local>[-/.])\d\d?(?P=local)(19|20)\d\d",
    r"\d\d?/\d\d?/[1-9]\d",
    r"\d+:\d\d:\d\d",
]
_DATE = re.compile(rf"({'|'.join(_DATES)})([ T]\d\d?:.*)?", re.I)
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]?|#+|Err:\d+")
# A formula that brings the answer from other cells, as no student's mathematics would.
_FETCHES = re.compile(r'[!$&"]|\d:[A-Z]|\b(?:TRIM|CLEAN|LOWER|CONCAT\w*|IF\w*|\wLOOKUP)\(')
# What a spreadsheet takes for a function or a cell's address.
_CAPITALISED = re.compile(r"[A-Z]{2,}(?=\()|[A-Z](?=\d)")


def as_typed(row: Row, column: int, part: Part | None) -> str:
    """A spreadsheet takes `-x1 + 1` or `=1/3` for a formula. Here they are what was typed."""
    formula = row.formulas.get(column) if row.formulas else None
    if not formula or _FETCHES.search(formula):
        return row.cell(column).removeprefix("=").strip()
    symbols = part.variant(0).scope.symbols if part else {}
    return _CAPITALISED.sub(lambda m: m[0] if m[0] in symbols else m[0].lower(), formula[1:])


def damage(answer: str, part: Part) -> str:
    """Why this may not be what the student wrote, if there is a sign of that."""
    if _SPREADSHEET_ERROR.fullmatch(answer):
        return "A spreadsheet ran this answer as a formula, and kept only its error. Look it up."
    if part.kind not in ("term", "recall") and len(answer) < 40 and _DATE.fullmatch(answer):
        return "This looks like a date, which is what a spreadsheet makes of 1/2. Look it up."
    return ""
