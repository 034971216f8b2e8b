"""The outside world: files, test sets, and the solutions of contestants."""
