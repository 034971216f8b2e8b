"""The jury's solution: the referee, on standard input and output."""

import sys

from vasyuki.referee.verdict import judge

if __name__ == "__main__":
    sys.stdout.buffer.write(judge(sys.stdin.buffer.read().decode("utf-8")).output.encode("utf-8"))
