"""Text that knows where it was written, and faults that say so."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from derive.errors import InputError


@dataclass(frozen=True, order=True)
class Fault:
    path: Path
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: " + self.message.replace("\n", "\n  ")


class BankError(InputError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        super().__init__("\n".join(map(str, self.faults)))

    def __reduce__(self) -> tuple[object, ...]:
        return BankError, (self.faults,)


class Placed:
    """Something written at a line of a file."""

    __slots__ = ()
    path: Path
    lineno: int

    def fault(self, message: str) -> Fault:
        return Fault(self.path, self.lineno, message)

    def error(self, message: str) -> BankError:
        return BankError([self.fault(message)])

    @contextmanager
    def blamed(self, lead: str = "", unless: type[InputError] = BankError) -> Iterator[None]:
        """Give this place to an error from the block, if it has none and is no `unless`."""
        try:
            yield
        except (BankError, unless):
            raise
        except InputError as error:
            raise self.error(f"{lead}{error}") from None


class Text(Placed, str):
    __slots__ = ("lineno", "path")
    # Written after a |, so that its lines are the file's lines.
    is_block = False

    @classmethod
    def at(cls, path: Path, line: int, words: str) -> Self:
        text = cls(words)
        text.path, text.lineno = path, line
        return text

    def reworded(self, words: str) -> "Text":
        return Text.at(self.path, self.lineno, words)

    def names(self) -> list["Text"]:
        """The names in a list such as `x, y`."""
        return [self.reworded(name.strip()) for name in self.split(",") if name.strip()]

    def excerpt(self, start: int, end: int) -> "Text":
        lines_above = self.count("\n", 0, start) if self.is_block else 0
        return Text.at(self.path, self.lineno + lines_above, self[start:end])


class Faults(list[Fault]):
    """Collects faults. As a context, it notes the block's error and carries on after it."""

    # How many blocks were cut short, leaving something unread.
    losses = 0

    def note(self, place: Placed, message: str) -> None:
        self.append(place.fault(message))

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if isinstance(error, BankError):
            self.extend(error.faults)
            self.losses += 1
        return isinstance(error, BankError)

    def raise_any(self) -> None:
        if self:
            raise BankError(self)


def nearest(name: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(name.lower(), list(known), n=1)), None)
