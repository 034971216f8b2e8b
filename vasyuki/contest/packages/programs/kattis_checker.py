"""The output validator: main.py INPUT ANSWER FEEDBACK_FOLDER < OUTPUT. Exits 42 to accept, 43 to reject."""

import sys
from pathlib import Path

from vasyuki.contest.packages.programs.checking import check

if __name__ == "__main__":
    accepted, comment = check(sys.stdin.buffer.read(), Path(sys.argv[2]).read_bytes())
    Path(sys.argv[3], "judgemessage.txt").write_text(comment + "\n", encoding="utf-8")
    sys.exit(42 if accepted else 43)
