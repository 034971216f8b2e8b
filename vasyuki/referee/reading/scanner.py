"""A game as people type it: a title, then moves with or without numbers, then perhaps a closing remark."""

import re
from collections.abc import Callable
from typing import Final

from ..errors import UnreadableInput
from .prose import Stretch, title_end, without_page_marks, words_end
from .refusals import Refusal, why_not_a_move
from .spelling import END_OF_FILE, MOVE, NUMBER, RESULT, exact_spelling

_MOVE: Final = re.compile(MOVE)
_NUMBER: Final = re.compile(NUMBER)
_DOTS: Final = re.compile(r"\.\.++|…")
# `!` and `?` are passed over, unless one stands for a letter that was lost: `?g1-f3`.
_WORD_START: Final = re.compile(r"[^\s!?]|(?<![!?])[!?]++(?=[^\W\d])")
_RESULT: Final = re.compile(rf"(?:{RESULT}|\*)[.\s]*+\Z")
_MARK_IN_WORDS: Final = re.compile(r"(?im)[-–—(]? ?(?:шах и мат|шах|мат)(?: *+[.,!)]| *+$| ++[0-9])")
_EVALUATION: Final = re.compile(r"(?:[±∓∞⩲⩱=]|\+/?[-−–=]|[-−–=]/?\+)(?![^\s,.])[,.]?")


def read_typed(text: str, on_skip: Callable[[UnreadableInput], object]) -> list[str]:
    """The moves, each in its exact spelling."""
    typed = text.replace("\r\n", "\n").replace("\r", "\n").replace(END_OF_FILE, " ")
    text = without_page_marks(typed, 1, on_skip)
    start = title_end(Stretch(text, 0, len(text), 1))
    if start == len(text):
        if not typed.strip():
            return []
        raise Stretch(typed, 0, len(typed), 1).error(Refusal.NO_MOVES, len(typed) - len(typed.lstrip()))
    if text[:start].strip():
        on_skip(Stretch(text, 0, start, 1).notice(Refusal.SKIPPED_TITLE))
    scanner = _Scanner(text)
    scanner.read(start)
    if scanner.lone_number is not None:
        raise scanner.lone_number
    if scanner.remark is not None:
        on_skip(scanner.remark.notice(Refusal.SKIPPED_REMARK))
    return scanner.moves


class _Scanner:
    """Takes the words after the title one by one."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.line = 1
        self.moves: list[str] = []
        self.is_numbered = False
        # The error to raise if no move follows the last number.
        self.lone_number: UnreadableInput | None = None
        # From the first words that are no move. If a move follows them, they are an annotation instead.
        self.remark: Stretch | None = None

    def read(self, end: int) -> None:
        text, start = self.text, 0
        while word := _WORD_START.search(text, end):
            self.line += text.count("\n", start, word.start())
            start = word.start()
            if found := _MOVE.match(text, start):
                if self.remark is not None:
                    raise self.remark.error(Refusal.EARLY_REMARK, self.remark.start)
                self.lone_number = None
                self.moves.append(exact_spelling(found))
            elif (found := _NUMBER.match(text, start)) and not self._is_year(found[1]):
                self._take_number(found)
            elif found := _DOTS.match(text, start):
                self._take_dots(found)
            else:
                end = self._take_words(Stretch(text, start, len(text), self.line))
                continue
            end = found.end()

    def _is_year(self, digits: str) -> bool:
        return len(digits) == 4 and digits[0] != "0" and len(self.moves) < 1000

    def _take_number(self, number: re.Match[str]) -> None:
        if self.lone_number is not None:
            raise self.lone_number
        due = len(self.moves) // 2 + 1
        if number[1].lstrip("0") != str(due):
            reason = Refusal.BLACK_DUE if len(self.moves) % 2 else Refusal.MOVE_DUE
            raise UnreadableInput(reason, self.line, number[0], number=due)
        if number[2]:
            self._take_dots(number)
        self.is_numbered = True
        self.lone_number = UnreadableInput(Refusal.LONE_NUMBER, self.line, number[0])

    def _take_dots(self, dots: re.Match[str]) -> None:
        if len(self.moves) % 2 == 0:
            raise UnreadableInput(Refusal.WHITE_DUE, self.line, dots[0])

    def _take_words(self, rest: Stretch) -> int:
        """Returns where they end."""
        text, start = self.text, rest.start
        reason = why_not_a_move(rest.word_at(start))
        if self.lone_number is not None and _RESULT.match(text, start):
            raise self.lone_number
        if self.lone_number is not None or not self.moves or reason is Refusal.PGN:
            raise rest.error(reason, start)
        if self.remark is None and _RESULT.match(text, start):
            return rest.end
        if self.remark is None and _MARK_IN_WORDS.match(text, start) and self.moves[-1][-1] not in "+X":
            raise rest.error(Refusal.MARK_IN_WORDS, start)
        self.remark = self.remark or rest
        if evaluation := _EVALUATION.match(text, start):
            return evaluation.end()
        if _is_variation(text, start):
            raise rest.error(Refusal.EARLY_REMARK, start)
        return words_end(rest, len(self.moves), self.is_numbered)


def _is_variation(text: str, start: int) -> bool:
    """Whether a bracket opens here that starts with a move number, or after which the game goes on."""
    if text[start] != "(":
        return False
    depth = 0
    for bracket in re.compile(r"[()][\s,.]*+").finditer(text, start):
        depth += 1 if bracket[0][0] == "(" else -1
        if depth == 0:
            after = bracket.end()
            return bool(
                _NUMBER.match(text, start + 1) or _NUMBER.match(text, after) or _MOVE.match(text, after)
            )
    return False
