"""The errors that a user can meet. A broken rule is not one: it is a verdict."""

from enum import Enum
from os import PathLike

LONGEST_QUOTE = 40


class VasyukiError(Exception):
    """`reason` is a member of some module's `Refusal`, whose value is a sentence with gaps for `fields`."""

    def __init__(self, reason: Enum, **fields: object) -> None:
        super().__init__(reason)
        self.reason, self.fields = reason, fields

    def __str__(self) -> str:
        return str(self.reason.value).format(**self.fields)


class UnreadableInput(VasyukiError):
    """Input that cannot be read, with the line and the word where they are known."""

    def __init__(self, reason: Enum, line: int | None = None, word: str | None = None, **fields: object):
        super().__init__(reason, **fields)
        self.line, self.word = line, word

    @property
    def cause(self) -> str:
        return super().__str__()

    def __str__(self) -> str:
        line = "" if self.line is None else f"line {self.line}: "
        # repr() keeps control characters in a damaged file away from the terminal.
        word = "" if self.word is None else f"{self.word[:LONGEST_QUOTE]!r}: "
        return line + word + self.cause


class InFile(VasyukiError):
    """Another error, and the file in which it was found."""

    def __init__(self, path: str | PathLike[str], error: VasyukiError) -> None:
        super().__init__(error.reason, **error.fields)
        # Unpickling calls the class with `args`.
        self.path, self.error = self.args = path, error

    def __str__(self) -> str:
        return f"{self.path}: {self.error}"
