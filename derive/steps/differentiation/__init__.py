"""Differentiating any expression, one named rule at a time."""

from derive.steps.differentiation.expansion import differentiate
from derive.steps.differentiation.working import Differentiation, differentiation

__all__ = ["Differentiation", "differentiate", "differentiation"]
