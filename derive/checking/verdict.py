"""What the checker says about an answer."""

from dataclasses import dataclass
from typing import Literal, TypedDict

Status = Literal["correct", "incorrect", "invalid", "undecided"]
Evidence = Literal["proof", "numeric", "counterexample", "shape", "form"]


class Counterexample(TypedDict):
    """A point and both values there, as text: numbers, "true", "false" or "undefined"."""

    point: dict[str, str]
    expected: str
    given: str


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    evidence: Evidence | None = None
    read_as: str = ""
    message: str = ""
    counterexample: Counterexample | None = None
    # The diagnosis alone, without the key's values, for a learner who will try again.
    hint: str = ""
    # Where in the text an invalid answer breaks.
    span: tuple[int, int] | None = None

    def __bool__(self) -> bool:
        return self.status == "correct"
