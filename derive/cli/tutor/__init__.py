"""The quiz as a learner meets it in a terminal."""
