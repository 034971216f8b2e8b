"""A game as people type it: a title, then moves with or without numbers, then perhaps closing words."""

import re
from typing import Final

from ..errors import UnreadableInput
from .prose import CLOSING, title_length
from .refusals import Refusal, why_not_a_move
from .spelling import MOVE, NUMBER, exact_spelling

_MOVE: Final = re.compile(MOVE)
_NUMBER: Final = re.compile(NUMBER)
_DOTS: Final = re.compile(r"\.\.++|…")
_WORD_START: Final = re.compile(r"[^\s!?]")


def read_typed(text: str) -> list[str]:
    """The moves, each in its exact spelling."""
    lines = re.split(r"\r\n|\r|\n", text)
    scanner = _Scanner()
    for index in range(title_length(lines), len(lines)):
        scanner.read_line(lines[index], index + 1)
    if scanner.lone_number is not None:
        raise scanner.lone_number
    return scanner.moves


class _Scanner:
    """Takes the lines after the title one by one."""

    def __init__(self) -> None:
        self.moves: list[str] = []
        # Each is the error to raise if, in turn, no move follows a number, or one follows the closing words.
        self.lone_number: UnreadableInput | None = None
        self.early_remark: UnreadableInput | None = None

    def read_line(self, text: str, line: int) -> None:
        end = 0
        while word := _WORD_START.search(text, end):
            start = word.start()
            if found := _MOVE.match(text, start):
                if self.early_remark is not None:
                    raise self.early_remark
                self.lone_number = None
                self.moves.append(exact_spelling(found))
            elif found := _NUMBER.match(text, start):
                self._take_number(found, line)
            elif found := _DOTS.match(text, start):
                self._take_dots(found, line)
            elif self.moves and (found := CLOSING.match(text, start)):
                self.lone_number = None
                self.early_remark = self.early_remark or UnreadableInput(Refusal.EARLY_REMARK, line, found[0])
            else:
                unknown = text[start:].split(maxsplit=1)[0]
                raise UnreadableInput(why_not_a_move(unknown), line, unknown)
            end = found.end()

    def _take_number(self, number: re.Match[str], line: int) -> None:
        if error := self.early_remark or self.lone_number:
            raise error
        due = len(self.moves) // 2 + 1
        if number[1].lstrip("0") != str(due):
            reason = Refusal.BLACK_DUE if len(self.moves) % 2 else Refusal.MOVE_DUE
            raise UnreadableInput(reason, line, number[0], number=due)
        if number[2]:
            self._take_dots(number, line)
        self.lone_number = UnreadableInput(Refusal.LONE_NUMBER, line, number[0])

    def _take_dots(self, dots: re.Match[str], line: int) -> None:
        if len(self.moves) % 2 == 0 and self.early_remark is None:
            raise UnreadableInput(Refusal.WHITE_DUE, line, dots[0])
