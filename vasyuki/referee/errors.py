"""The errors that a user can meet. A broken rule is not one: it is a verdict."""


class VasyukiError(Exception):
    """The root of every error with a message that is meant for the user."""


class UnreadableInput(VasyukiError):
    """Input that is not a game, with the cause and, where known, the line and the word."""

    def __init__(self, cause: str, line: int | None = None, word: str | None = None) -> None:
        super().__init__(cause, line, word)
        self.cause = cause
        self.line = line
        self.word = word

    def __str__(self) -> str:
        parts = [] if self.line is None else [f"line {self.line}"]
        if self.word is not None:
            # repr() keeps control characters in a damaged file away from the terminal.
            parts.append(repr(self.word[:40]))
        return ": ".join([*parts, self.cause])
