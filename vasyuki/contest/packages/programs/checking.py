"""What both checkers do with an output file and an answer file."""

from vasyuki.contest.comparing import readings, same_output


def check(output: bytes, answer: bytes) -> tuple[bool, str]:
    """Whether the output is accepted, and a comment for the jury. Raises ValueError for a faulty answer."""
    for expected in readings(answer):
        # Every answer is a message or a board with a white king, which shows its encoding.
        if "Ход " in expected or "БКр" in expected:
            accepted = same_output(expected, output)
            return accepted, "the output " + ("matches" if accepted else "differs from") + " the answer"
    raise ValueError("the answer file holds neither a board nor a message")
