"""The judge's answer for one file, as plain data that a worker process can send back."""

import sys
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from vasyuki.contest.decoding import SIZE_LIMIT, decode_game, read_limited
from vasyuki.referee.errors import VasyukiError
from vasyuki.referee.verdict import judge

STANDARD_INPUT = "-"


class Refusal(Enum):
    EMPTY_FOLDER = "the folder holds no test inputs"
    CANNOT_READ = "{system_message}"


class Answer(NamedTuple):
    output: str
    explanation: str = ""


class FileJudge(NamedTuple):
    encoding: str | None
    strict: bool
    language: str | None
    """Of the explanation; None for none."""

    def answer(self, name: str) -> Answer | VasyukiError:
        try:
            data = (
                sys.stdin.buffer.read(SIZE_LIMIT + 1) if name == STANDARD_INPUT else read_limited(Path(name))
            )
            verdict = judge(decode_game(data, self.encoding), self.strict)
        except VasyukiError as error:
            return error
        except OSError as error:
            reason = Refusal.EMPTY_FOLDER if Path(name).is_dir() else Refusal.CANNOT_READ
            return VasyukiError(reason, system_message=error.strerror)
        if self.language is None:
            return Answer(verdict.output)
        # Imported here to keep it out of the usual start.
        from vasyuki.referee.explanation import explain

        return Answer(verdict.output, explain(verdict, self.language))
