"""Someone's own working: its rows, what they claim, and the first claim that fails."""

from derive.steps.working.report import Report, verify

__all__ = ["Report", "verify"]
