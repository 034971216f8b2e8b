"""What the statement allows a solution for one test."""

SECONDS = 10
MEBIBYTES = 256
