"""Running a contestant's solution."""
