"""The words around a game, for `judge` and `convert` alike.

Words before move 1, or after a move, are skipped up to the number of the next move. If that number never
comes, the words are refused when they may be a move of the game, and otherwise skipped.
"""

import re
from collections.abc import Callable
from typing import Final, NamedTuple

from ..errors import UnreadableInput
from .refusals import OF_ENCODING, Refusal, why_not_a_move
from .resemblance import BARE_MOVES, WHOLE_MOVE, move_like_start
from .spelling import ANY_MOVE, FIRST_NUMBER, MOVE, MOVE_START, NUMBER, PAGE_MARK, RESULT

_WORD: Final = re.compile(r"\S++")
_PAGE_MARK: Final = re.compile(PAGE_MARK)
_FIRST_NUMBER: Final = re.compile(rf"\s*+{FIRST_NUMBER}")
_GAME_LINE: Final = re.compile(rf"(?m)^[^\S\n]*+(?:{MOVE_START}|(?![0-9]{{4}}){NUMBER})")
# With what stands before it, if that is the start of a line or the end of a sentence.
_NUMBER: Final = re.compile(
    r"(?m)(?:(?P<line>^[^\S\n]*+)|(?P<sentence>(?<=[.!?)\]»])[^\S\n]++))?"
    r"(?<![\w.,:/-])(?P<number>[0-9]{1,3})"
    # Before a move, the dot may be left out or mistyped.
    rf"(?:(?P<dots> ?\.? ?(?:\.\.|…))|\.(?![0-9](?!-))|[^\s0-9]? ++(?={ANY_MOVE}))"
)
_GAME_OVER: Final = re.compile(rf"(?<![\w-]){RESULT}(?![\w-])|[Сс]дал|[Rr]esign")
# These also occur between moves, so they end a game only if the next number stands inside a sentence.
_OUTCOME: Final = re.compile("[Нн]ичь|выиграл|победил")
_SENTENCE_END: Final = re.compile(r"[.!?)\]»]\s*+\Z")
# As in `4. С:c6 даёт мало`: such a move is spoken of, not played.
_SUBJECT: Final = re.compile(rf" *+{ANY_MOVE}\S*+ ++[а-яё]{{3}}")
_MOVE: Final = re.compile(MOVE)
_GAME_IN_LINE: Final = re.compile(rf"(?<!\S)1\. ?{ANY_MOVE}")
_RESULT: Final = re.compile(RESULT)
_OPENING_CODE: Final = re.compile(r"\A\s*+[A-EАВСЕ][0-9]{2}(?!\S)")
# How far to look for a better place to resume at. Without a bound the time would be quadratic.
_LONGEST_ANNOTATION: Final = 2000


class Stretch(NamedTuple):
    """A part of a text, and the line on which it starts."""

    text: str
    start: int
    end: int
    line: int

    def word_at(self, position: int) -> str:
        """From there, or the next one if that is a space."""
        found = _WORD.search(self.text, position)
        return found[0] if found else ""

    def error(self, reason: Refusal, position: int, **fields: object) -> UnreadableInput:
        line = self.line + self.text.count("\n", self.start, position)
        return UnreadableInput(reason, line, self.word_at(position), option="--encoding", **fields)

    def notice(self, reason: Refusal) -> UnreadableInput:
        words = self.text[self.start : self.end].rstrip()
        first = self.line + words.count("\n", 0, len(words) - len(words.lstrip()))
        return UnreadableInput(reason, first, " ".join(words.split()), last=self.line + words.count("\n"))


def without_page_marks(text: str, line: int, on_skip: Callable[[UnreadableInput], object]) -> str:
    """One notice stands for them all, since a forum may put tags round every move."""
    first = _PAGE_MARK.search(text)
    if first is None:
        return text
    line += text.count("\n", 0, first.start())
    on_skip(UnreadableInput(Refusal.SKIPPED_MARKS, line, first[0]))
    return _PAGE_MARK.sub(" ", text)


def title_end(rest: Stretch) -> int:
    """Where the game's first line starts, or the end if there is none. Raises UnreadableInput."""
    text = rest.text
    first: int | None = None
    for found in _GAME_LINE.finditer(text, rest.start, rest.end):
        first = found.start() if first is None else first
        # A heading may have a number too: `12. Испанская партия`.
        if not found[1] or found[2] or move_like_start(text, found.end(), rest.end, pieces=True) is not None:
            if _FIRST_NUMBER.match(text, found.start(), rest.end):
                return found.start()
            break
    end, position = rest.end if first is None else first, rest.start
    if not _FIRST_NUMBER.match(text, end, rest.end):
        for line in text[rest.start : end].split("\n"):
            if game := _GAME_IN_LINE.search(line):
                raise rest.error(Refusal.GAME_IN_TITLE, position + game.start())
            words = _OPENING_CODE.sub("", line)
            if move_like_start(words, 0, len(words), pieces=True) is not None or WHOLE_MOVE.search(line):
                reason = why_not_a_move(rest.word_at(position))
                raise rest.error(reason if reason in OF_ENCODING else Refusal.MOVES_IN_TITLE, position)
            position += len(line) + 1
    return end


def words_end(rest: Stretch, plies: int, is_numbered: bool) -> int:
    """Where the game goes on after the words that open the stretch, or its end. Raises UnreadableInput."""
    text = rest.text
    resumed = due_number(rest, plies)
    if resumed is not None and not _ends_game(text[rest.start : resumed]):
        return resumed
    needs_no_number = plies % 2 == 1 or not is_numbered
    position = move_like_start(text, rest.start, rest.end, pieces=needs_no_number)
    if position is not None:
        if not _MOVE.match(text, position):
            raise rest.error(why_not_a_move(rest.word_at(position)), position)
        if _RESULT.search(text, rest.start, position):
            raise rest.error(Refusal.AFTER_RESULT, position)
        raise rest.error(Refusal.NOT_A_NUMBER, rest.start, number=plies // 2 + 1)
    for found in _NUMBER.finditer(text, rest.start, rest.end):
        is_ahead, opens_line = int(found["number"]) > plies // 2, found["line"] is not None
        has_move = move_like_start(text, found.end(), rest.end, pieces=True) is not None
        if (is_ahead and has_move) or (opens_line and (is_ahead or has_move)):
            raise rest.error(Refusal.MOVE_IN_REMARK, found.start("number"))
        if has_move:
            # The moves that are quoted carry numbers, and those numbers are past.
            needs_no_number = False
    move = WHOLE_MOVE.search(text, rest.start, rest.end)
    # At the start of a line, a move that has lost its number is likelier than one that is quoted.
    while move is not None:
        before = text[max(rest.start, move.start() - 8) : move.start()]
        if needs_no_number or re.search(r"\n[\W\d]*\w?\Z", before):
            raise rest.error(Refusal.MOVE_IN_REMARK, move.start())
        move = WHOLE_MOVE.search(text, move.end(), rest.end)
    if line := BARE_MOVES.search(text, rest.start, rest.end):
        raise rest.error(Refusal.MOVE_IN_REMARK, line.start("move"))
    return rest.end


def _ends_game(words: str) -> bool:
    return bool(_GAME_OVER.search(words) or (_OUTCOME.search(words) and not _SENTENCE_END.search(words)))


def due_number(rest: Stretch, plies: int) -> int | None:
    """Where the next move's number opens a line or, failing that, a sentence."""
    in_line: int | None = None
    for found in _NUMBER.finditer(rest.text, rest.start, rest.end):
        if in_line is not None and found.start() > in_line + _LONGEST_ANNOTATION:
            break
        is_due = int(found["number"]) == plies // 2 + 1 and bool(found["dots"]) == (plies % 2 == 1)
        # One that opens the words is one that the reader could not take, so going on there would never end.
        if is_due and found.start("number") > rest.start:
            if found["line"] is not None:
                return found.start("number")
            if (
                found["sentence"] is not None
                and in_line is None
                and not _SUBJECT.match(rest.text, found.end())
            ):
                in_line = found.start("number")
    return in_line
