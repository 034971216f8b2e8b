"""A game as people type it: a title, then moves with or without numbers, then perhaps closing words."""

import re
from typing import Final

from .errors import UnreadableInput
from .prose import CLOSING, title_length
from .refusals import refusal
from .spelling import MOVE, NUMBER, exact_spelling

_DOTS: Final = re.compile(r"\.\.++|…")
_FILLER: Final = re.compile(r"(?:\s++|[!?]++)*+")


def read_typed(text: str) -> list[str]:
    """The moves, each in its exact spelling."""
    lines = re.split(r"\r\n|\r|\n", text)
    start = title_length(lines)
    reader = _Reader()
    for index in range(start, len(lines)):
        reader.read_line(lines[index], index + 1)
    if reader.unanswered_number is not None:
        raise reader.unanswered_number
    return reader.moves


class _Reader:
    """Takes the lines after the title one by one."""

    def __init__(self) -> None:
        self.moves: list[str] = []
        # Each is the error to raise if, in turn, no move follows a number, or one follows the closing words.
        self.unanswered_number: UnreadableInput | None = None
        self.closing: UnreadableInput | None = None

    def read_line(self, line: str, line_number: int) -> None:
        start = _skip_filler(line, 0)
        while start < len(line):
            if found := MOVE.match(line, start):
                self._take_move(found)
            elif found := NUMBER.match(line, start):
                self._take_number(found, line_number)
            elif found := _DOTS.match(line, start):
                self._take_dots(found, line_number)
            elif self.moves and (found := CLOSING.match(line, start)):
                self._take_closing(found, line_number)
            else:
                raise refusal(line, start, line_number)
            start = _skip_filler(line, found.end())

    def _take_move(self, move: re.Match[str]) -> None:
        if self.closing is not None:
            raise self.closing
        self.unanswered_number = None
        self.moves.append(exact_spelling(move))

    def _take_number(self, number: re.Match[str], line_number: int) -> None:
        if error := self.closing or self.unanswered_number:
            raise error
        due = len(self.moves) // 2 + 1
        if number[1].lstrip("0") != str(due):
            whose = "Black's half of move" if len(self.moves) % 2 else "move"
            raise UnreadableInput(f"move number out of order: {whose} {due} is due", line_number, number[0])
        if number[2]:
            self._take_dots(number, line_number)
        self.unanswered_number = UnreadableInput("a move number with no move", line_number, number[0])

    def _take_dots(self, dots: re.Match[str], line_number: int) -> None:
        if len(self.moves) % 2 == 0 and self.closing is None:
            raise UnreadableInput("dots where White's move is due", line_number, dots[0])

    def _take_closing(self, words: re.Match[str], line_number: int) -> None:
        self.unanswered_number = None
        if self.closing is None:
            cause = "a result or a remark may only follow the last move"
            self.closing = UnreadableInput(cause, line_number, words[0])


def _skip_filler(line: str, start: int) -> int:
    filler = _FILLER.match(line, start)
    return filler.end() if filler else start
