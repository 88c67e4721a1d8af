"""Numbers and lists as a sentence has them."""

from collections.abc import Iterable


def counted(count: float, one: str, several: str = "") -> str:
    """1 point, 0.5 points, 1,200 draws. `several` is the plural, where an s will not do."""
    amount = f"{count:,}" if isinstance(count, int) else f"{count:g}"
    noun = one if count == 1 else several or f"{one}s"
    return f"{amount} {noun}"


def listed(phrases: Iterable[str], conjunction: str = "and") -> str:
    """a, b and c. There must be at least one."""
    *most, last = phrases
    return f"{', '.join(most)} {conjunction} {last}" if most else last
