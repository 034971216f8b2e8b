"""The judge's answer for one file, as plain data that a worker process can send back."""

import sys
from pathlib import Path
from typing import NamedTuple

from vasyuki.contest.decoding import SIZE_LIMIT, decode_game, read_limited
from vasyuki.referee.errors import VasyukiError, of_system
from vasyuki.referee.verdict import judge

STANDARD_INPUT = "-"


class JudgedFile(NamedTuple):
    output: str
    explanation: str = ""
    skipped: tuple[VasyukiError, ...] = ()


class FileJudge(NamedTuple):
    encoding: str | None
    strict: bool
    language: str | None
    """The explanation is in this language. With None, there is no explanation."""

    def answer(self, file: str | bytes | VasyukiError) -> JudgedFile | VasyukiError:
        """Judge a file that is given by its name or by its bytes. An error in its place is passed on."""
        if isinstance(file, VasyukiError):
            return file
        skipped: list[VasyukiError] = []
        try:
            if file == STANDARD_INPUT:
                file = sys.stdin.buffer.read(SIZE_LIMIT + 1)
            data = read_limited(Path(file)) if isinstance(file, str) else file
            verdict = judge(decode_game(data, self.encoding), self.strict, skipped.append)
        except VasyukiError as error:
            return error
        except OSError as error:
            return of_system(error)
        if self.language is None:
            return JudgedFile(verdict.output, skipped=tuple(skipped))
        # Imported here to keep it out of the usual start.
        from vasyuki.referee.explanation import explain

        return JudgedFile(verdict.output, explain(verdict, self.language), tuple(skipped))
