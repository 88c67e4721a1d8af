"""A claim about every point, in the form that the prover and the sampler both take."""

from dataclasses import dataclass, field

from derive.checking.terms import Term
from derive.notation import Domain


@dataclass
class Goal:
    """Where the assumptions hold and the keys are defined, so are the answers, and `test` holds."""

    variables: dict[str, Domain]
    assumptions: list[Term]
    test: Term
    keys: list[Term] = field(default_factory=list)
    answers: list[Term] = field(default_factory=list)
    # For a continuous key, every isolated hole in the answer is removable.
    continuous: bool = True
    # Whether either side can jump, so that one point may differ from all around it.
    jumps: bool = False
    # Two statements' truths, for reporting. Sampling cannot show such a goal.
    statements: tuple[Term, ...] = ()

    @property
    def terms(self) -> list[Term]:
        return [*self.assumptions, *self.keys, *self.answers, self.test]
