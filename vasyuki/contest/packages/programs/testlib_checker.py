"""The checker of New Vasyuki: check.py INPUT OUTPUT ANSWER [REPORT]. Needs Python 3.9 or newer.

Exit codes are testlib's: 0 accepted, 1 wrong answer, 2 no output file, 3 the checker could not judge.
"""

import sys
from pathlib import Path

from vasyuki.contest.packages.programs.checking import check

ACCEPTED, WRONG_ANSWER, PRESENTATION_ERROR, FAILURE = range(4)
LABELS = ("ok", "wrong answer", "wrong output format", "FAIL")


def judge_files(output: Path, answer: Path) -> tuple[int, str]:
    expected = answer.read_bytes()
    if not output.is_file():
        return PRESENTATION_ERROR, "there is no output file"
    accepted, comment = check(output.read_bytes(), expected)
    return ACCEPTED if accepted else WRONG_ANSWER, comment


def main(arguments: list[str]) -> int:
    try:
        if len(arguments) not in (3, 4):
            raise ValueError("usage: check.py INPUT OUTPUT ANSWER [REPORT]")
        code, comment = judge_files(Path(arguments[1]), Path(arguments[2]))
        if len(arguments) == 4:
            Path(arguments[3]).write_text(comment + "\n", encoding="utf-8")
    # A traceback would exit with 1, and so blame the contestant.
    except Exception as error:
        code, comment = FAILURE, str(error)
    print(LABELS[code], comment, file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
