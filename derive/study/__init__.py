"""A learner's sessions, their schedule, and the record of both."""
