"""The words around a game, for `judge` and `convert` alike.

Words before move 1, or after a move, are skipped up to the number of the next move. If that number never
comes, the words are refused when they may be a move of the game, and otherwise skipped.
"""

import re
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from ..errors import LONGEST_QUOTE, UnreadableInput
from .refusals import OF_ENCODING, Refusal, why_not_a_move
from .resemblance import BARE_MOVES, TWO_MOVES, WHOLE_MOVE, move_like_start
from .spelling import ANY_MOVE, FIRST_NUMBER, MOVE, MOVE_START, NUMBER, PAGE_MARK, RESULT

_WORD: Final = re.compile(r"\S++")
_PAGE_MARK: Final = re.compile(PAGE_MARK)
_FIRST_NUMBER: Final = re.compile(rf"\s*+{FIRST_NUMBER}")
_GAME_LINE: Final = re.compile(rf"(?m)^[^\S\n]*+(?:{MOVE_START}|(?![0-9]{{4}}){NUMBER})")
# With what stands before it, if that is the start of a line or the end of a sentence.
_NUMBER: Final = re.compile(
    r"(?m)(?:(?P<line>^[^\S\n]*+)|(?P<sentence>(?<=[.!?)\]»])[^\S\n]*+))?"
    r"(?<![\w,:/№-])(?<![0-9]\.|№ )(?P<number>[0-9]{1,3})"
    # Before a move, the dot may be left out or mistyped.
    rf"(?:(?P<dots> ?\.? ?(?:\.\.|…))|\.(?![0-9](?!-))|[^\s0-9)]? ++(?={ANY_MOVE}))"
)
_GAME_OVER: Final = re.compile(
    rf"(?<![\w-]){RESULT}(?![\w-])|[Сс]да(?:л|[её]тся|ются)|призна\w+ поражение|сложил\w* оружие|[Rr]esign"
)
# These also occur between moves, so they end a game only if the next number stands inside a sentence.
_OUTCOME: Final = re.compile("[Нн]ичь|выиграл|победил|[Мм]огло|ввиду")
_SENTENCE_END: Final = re.compile(r"(?:[.!?)\]»]|\n[^\S\n]*+\n)\s*+\Z")
# As in `4. С:c6 даёт мало`: such a move is spoken of, not played.
_SUBJECT: Final = re.compile(rf" *+{ANY_MOVE}\S*+ ++(?!мат|шах|сдал|ничья|бел|ч[её]рн)[а-яё]{{3}}")
_MOVE, _ANY_MOVE = re.compile(MOVE), re.compile(ANY_MOVE)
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
    resumed = due_number(rest, plies)
    if resumed is not None and not _ends_game(rest.text[rest.start : resumed]):
        return resumed
    needs_no_number = plies % 2 == 1 or not is_numbered
    position = move_like_start(rest.text, rest.start, rest.end, pieces=needs_no_number)
    if position is not None:
        raise _no_move(rest, position, plies)
    for position in _moves_in_remark(rest, plies, needs_no_number):
        raise rest.error(Refusal.MOVE_IN_REMARK, position)
    # The last move may itself be the first word of the remark: `f6 было бы ошибкой`.
    line = rest.text.rfind("\n", max(0, rest.start - LONGEST_QUOTE), rest.start) + 1
    if is_numbered and line and (subject := _SUBJECT.match(rest.text, line)) and subject.end() > rest.start:
        raise rest.error(Refusal.MOVE_IN_REMARK, line)
    return rest.end


def _no_move(rest: Stretch, position: int, plies: int) -> UnreadableInput:
    """If the word there is a move after all, the fault is in what stands before it."""
    before = rest.text[rest.start : position]
    if not (_MOVE.match(rest.text, position) or (before and _ANY_MOVE.match(rest.text, position))):
        return rest.error(why_not_a_move(rest.word_at(position)), position)
    if _RESULT.search(before):
        return rest.error(Refusal.AFTER_RESULT, position)
    return rest.error(Refusal.NOT_A_NUMBER, rest.start, number=plies // 2 + 1)


def _moves_in_remark(remark: Stretch, plies: int, needs_no_number: bool) -> Iterator[int]:
    """Each place in a closing remark at which the game may go on."""
    text, start, end = remark.text, remark.start, remark.end
    for found in _NUMBER.finditer(text, start, end):
        is_ahead, opens_line = int(found["number"]) > plies // 2, found["line"] is not None
        has_move = move_like_start(text, found.end(), end, pieces=True) is not None
        if (is_ahead and has_move) or (opens_line and (is_ahead or has_move)):
            yield found.start("number")
        if has_move:
            # The moves that are quoted carry numbers, and those numbers are past.
            needs_no_number = False
    # At the start of a line, a move that has lost its number is likelier than one that is quoted.
    for move in WHOLE_MOVE.finditer(text, start, end):
        before = text[max(start, move.start() - 8) : move.start()]
        if needs_no_number or re.search(r"\n[\W\d]*\w?\Z", before):
            yield move.start()
    yield from (line.start("move") for line in BARE_MOVES.finditer(text, start, end))
    over = _GAME_OVER.search(text, start, end)
    end = over.start() if over else end
    yield from (pair.start() for pair in TWO_MOVES.finditer(text, start, end))
    # Such as `2-й ход: Кf3`.
    numbered = re.compile(rf"(?m)^[^\S\n]*+{plies // 2 + 1}\b.*?(?<!\w)(?P<move>{ANY_MOVE})")
    yield from (line.start("move") for line in numbered.finditer(text, start, end))


def _ends_game(words: str) -> bool:
    return bool(_GAME_OVER.search(words) or (_OUTCOME.search(words) and not _SENTENCE_END.search(words)))


def due_number(rest: Stretch, plies: int) -> int | None:
    """Where the next move's number opens a line and a sentence; if it nowhere does, a line; or a sentence."""
    text, due = rest.text, plies // 2 + 1
    in_sentence: int | None = None
    in_line: int | None = None
    for found in _NUMBER.finditer(text, rest.start, rest.end):
        number, start = int(found["number"]), found.start("number")
        if start > (in_sentence or in_line or start) + _LONGEST_ANNOTATION or (in_sentence and number > due):
            break
        # One that opens the words is one that the reader could not take, so going on there would never end.
        if number != due or bool(found["dots"]) != (plies % 2 == 1) or start == rest.start:
            continue
        if found["line"] is not None:
            if _SENTENCE_END.search(text, max(rest.start, start - LONGEST_QUOTE), start):
                return start
            in_sentence = in_sentence or start
        elif found["sentence"] is not None and not _SUBJECT.match(text, found.end()):
            in_line = in_line or start
    return in_sentence or in_line
