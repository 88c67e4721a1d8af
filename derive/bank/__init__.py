"""Banks of questions: loading them, drawing their variants and marking answers."""

from derive.bank.faults import BankError
from derive.bank.loading import load_bank, shipped_banks
from derive.bank.model import Bank, Part, Question
from derive.bank.variant import Mark, Option, Reading, Variant

__all__ = [
    "Bank",
    "BankError",
    "Mark",
    "Option",
    "Part",
    "Question",
    "Reading",
    "Variant",
    "load_bank",
    "shipped_banks",
]
