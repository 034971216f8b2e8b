"""The errors that a user can meet. A broken rule is not one: it is a verdict."""

from collections.abc import Callable
from enum import Enum
from os import PathLike

LONGEST_QUOTE = 40

Translate = Callable[[str], str]


class Frame(Enum):
    """Words that are put round another error's sentence."""

    AT_LINE = "line {line}: "
    OF_SYSTEM = "{error}"


class VasyukiError(Exception):
    """An error's `reason` is a member of an enum, whose value is a sentence with gaps for `fields`."""

    def __init__(self, reason: Enum, **fields: object) -> None:
        super().__init__(reason)
        self.reason, self.fields = reason, fields

    def worded(self, translate: Translate) -> str:
        fields = {name: worded(value, translate) for name, value in self.fields.items()}
        return translate(self.reason.value).format(**fields)

    def __str__(self) -> str:
        return self.worded(str)

    def __reduce__(self) -> tuple[object, ...]:
        # A worker sends its error to its parent. Pickle would call `__init__`, which a subclass may change.
        return Exception.__new__, (type(self), *self.args), vars(self)


class UnreadableInput(VasyukiError):
    """Input that cannot be read, with the line and the word where they are known."""

    def __init__(self, reason: Enum, line: int | None = None, word: str | None = None, **fields: object):
        super().__init__(reason, **fields)
        self.line, self.word = line, word

    @property
    def cause(self) -> str:
        return super().worded(str)

    def worded(self, translate: Translate) -> str:
        line = "" if self.line is None else translate(Frame.AT_LINE.value).format(line=self.line)
        # repr() keeps control characters in a damaged file away from the terminal.
        word = "" if self.word is None else f"{self.word[:LONGEST_QUOTE]!r}: "
        return line + word + super().worded(translate)


class InFile(VasyukiError):
    """Another error, and the file in which it was found."""

    def __init__(self, path: str | PathLike[str], error: VasyukiError) -> None:
        super().__init__(error.reason, **error.fields)
        # Unpickling calls the class with `args`.
        self.path, self.error = self.args = path, error

    def worded(self, translate: Translate) -> str:
        return f"{self.path}: {self.error.worded(translate)}"


def of_system(error: OSError) -> VasyukiError:
    """Wrap a system error in the system's own words, without the file's name."""
    return VasyukiError(Frame.OF_SYSTEM, error=OSError(error.errno, error.strerror))


def worded(value: object, translate: Translate) -> object:
    """Return an error as its sentence. Any other value is left as it is."""
    if isinstance(value, VasyukiError):
        return value.worded(translate)
    if isinstance(value, OSError) and value.strerror:
        cause = translate(value.strerror)
        return f"{value.filename}: {cause}" if value.filename else cause
    return value
