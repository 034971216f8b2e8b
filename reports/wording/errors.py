"""An error as a sentence."""

from reports.language import tr
from vasyuki.referee.errors import worded
from vasyuki.translation import mark

# The system words these itself, always in English. They are listed so that the catalogue has them.
SYSTEM_MESSAGES = [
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
    return str(worded(error, tr))
