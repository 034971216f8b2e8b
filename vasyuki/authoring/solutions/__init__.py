"""Testing a contestant's solution: `grade`, `stress`, and the diagnosis of a failure."""
