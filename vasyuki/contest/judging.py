"""The judge's answer for one file, as plain data that a worker process can send back."""

import sys
from dataclasses import dataclass
from pathlib import Path

from vasyuki.contest.decoding import SIZE_LIMIT, decode_game, read_limited
from vasyuki.referee.errors import VasyukiError
from vasyuki.referee.verdict import judge

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class FileJudge:
    encoding: str | None
    strict: bool
    language: str | None
    """Of the explanation; None for none."""

    def answer(self, name: str) -> dict[str, str]:
        """`output` and perhaps `explanation`, or else `error`."""
        try:
            verdict = judge(decode_game(_read(name), self.encoding), self.strict)
        except VasyukiError as error:
            return {"error": str(error)}
        except OSError as error:
            return {
                "error": "the folder holds no test inputs" if Path(name).is_dir() else str(error.strerror)
            }
        if self.language is None:
            return {"output": verdict.output}
        # Imported here to keep it out of the usual start.
        from vasyuki.referee.explanation import explain

        return {"output": verdict.output, "explanation": explain(verdict, self.language)}


def _read(name: str) -> bytes:
    return sys.stdin.buffer.read(SIZE_LIMIT + 1) if name == STANDARD_INPUT else read_limited(Path(name))
