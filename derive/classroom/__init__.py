"""Papers out, responses in, marks and item analysis."""
