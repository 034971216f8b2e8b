"""An error as a sentence."""

from reports.language import mark, tr
from vasyuki.referee.errors import LONGEST_QUOTE, InFile, UnreadableInput, VasyukiError

# The system words these itself, always in English.
_SYSTEM_MESSAGES = [
    mark("No such file or directory"),
    mark("Permission denied"),
    mark("Is a directory"),
    mark("Not a directory"),
    mark("File exists"),
    mark("File too large"),
    mark("No space left on device"),
    mark("Read-only file system"),
]


def describe(error: object) -> str:
    if isinstance(error, InFile):
        return f"{error.path}: {describe(error.error)}"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {describe(error.strerror)}" if error.filename else describe(error.strerror)
    if not isinstance(error, VasyukiError):
        return tr(str(error)) if error in _SYSTEM_MESSAGES else str(error)
    fields = {
        name: describe(value) if isinstance(value, Exception | str) else value
        for name, value in error.fields.items()
    }
    cause = tr(error.reason.value).format(**fields)
    if not isinstance(error, UnreadableInput):
        return cause
    line = "" if error.line is None else tr("line {line}: ", line=error.line)
    return line + ("" if error.word is None else f"{error.word[:LONGEST_QUOTE]!r}: ") + cause
