"""Why a text is not a game, in terms that tell its author what to do."""

import re
from enum import Enum
from typing import Final

from ..errors import LONGEST_QUOTE
from .spelling import CAPTURE, DASH, FILE, MATE, MOVE_START, PIECE, SQUARE

_CONVERT: Final = "`vasyuki convert` turns it into a contest file"


class Refusal(Enum):
    NOT_A_MOVE = "not a move such as e2-e4, Кg1:f3+, c7-c8Ф or 0-0"
    PGN = f"this looks like PGN; {_CONVERT}"
    ENGLISH_LETTER = f"an English piece letter, where Кр, Ф, Л, С or К is due; {_CONVERT}"
    SHORT_NOTATION = f"short notation, where both squares and a dash or colon are due; {_CONVERT}"
    LOWER_CASE = "a lower-case piece letter; a KOI8-R file looks like this, and needs {option} koi8-r"
    UTF8_AS_CP1251 = "this looks like UTF-8 read as cp1251; {option} must name the file's own encoding"
    CP866 = "this looks like a cp866 file, which needs {option} cp866"
    QUESTION_MARK = "a question mark where a piece letter is due; saving in a Latin encoding does that"
    EVALUATION = f"a move with an evaluation; {_CONVERT}"
    LONE_LETTER = "a piece letter on its own; it belongs against a square, as in Кg1-f3 or c7-c8Ф"
    MARK_IN_WORDS = f"a check or mate in words, where the move needs + or X; {_CONVERT}"
    MOVE_DUE = "move number out of order: move {number} is due"
    BLACK_DUE = "move number out of order: Black's half of move {number} is due"
    WHITE_DUE = "dots where White's move is due"
    LONE_NUMBER = "a move number with no move"
    NOT_A_NUMBER = "this stands before a move, where only its number may: `{number}.`"
    AFTER_RESULT = "the moves go on after a result; a contest file holds one game"
    EARLY_REMARK = f"an annotation between moves; delete it or, if the game is legal, {_CONVERT}"
    GAME_IN_TITLE = "a game must start on a line of its own"
    MOVE_IN_REMARK = (
        "this may be a move of the game, or a part of the words before it; delete one or the other"
    )
    MOVES_IN_TITLE = (
        "this line may hold a move, but cannot be read; if it is a title, start the game with `1.`"
    )
    LOST_LETTER = "bytes that are no letter in this encoding; {option} must name the file's own"
    NO_MOVES = "the text holds no moves; only an empty file is an empty game"
    TOO_LONG = "exact notation allows at most {limit} moves"
    INEXACT_LINE = "exact notation has `{exact}` on this line"
    LOOK_ALIKE = "a Latin letter for a Russian one, or the reverse; exact notation has `{exact}` here"
    INDENT = "exact notation has `{exact}` on this line, with no indent or blank line"
    AFTER_THE_END = "exact notation ends with the last move"
    INDENT_AFTER_THE_END = "exact notation ends with the last move, with no indent or blank line"
    # The rest refuse nothing: they tell what was passed over.
    SKIPPED_TITLE = "skipped as a title, to the end of line {last}"
    SKIPPED_REMARK = "skipped as a remark, which ends on line {last}"
    SKIPPED_MARKS = "skipped as a footnote or a page's tag, with others like it"


FOR_CONVERT: Final = {Refusal.PGN, Refusal.ENGLISH_LETTER, Refusal.SHORT_NOTATION}
FOR_CONVERT.update([Refusal.EARLY_REMARK, Refusal.EVALUATION, Refusal.MARK_IN_WORDS])
OF_ENCODING: Final = {Refusal.UTF8_AS_CP1251, Refusal.CP866, Refusal.LOST_LETTER, Refusal.QUESTION_MARK}

_END: Final = rf"(?:=?(?:{PIECE}|[QRBN]))?(?:{MATE}|[+!?.,])*$"
_PATTERNS: Final = {
    Refusal.PGN: r"\[[A-Z][A-Za-z]+$|\{|\$[0-9]",
    Refusal.LOST_LETTER: ".*\ufffd",
    Refusal.QUESTION_MARK: rf"\?\??{FILE}?{CAPTURE}?{SQUARE}",
    Refusal.EVALUATION: rf"(?:{MOVE_START})\S*?(?<!{CAPTURE})(?:[±∓∞⩲⩱=]|\+/?{DASH}|{DASH}/?\+)[.,]?$",
    Refusal.ENGLISH_LETTER: rf"[QRBNP]{FILE}?[1-8]?(?:{CAPTURE}|{DASH})?{SQUARE}|{SQUARE}.{SQUARE}=?[QRBN]",
    # In KOI8-R read as cp1251, Кр Ф Л С К turn into лТ ж м у л.
    Refusal.LOWER_CASE: rf"(?:лТ|[кk][рp]|[кkфлсcжму]){SQUARE}.{SQUARE}|{SQUARE}.{SQUARE}=?[кфлсжму]",
    Refusal.SHORT_NOTATION: rf"(?:(?:{PIECE})?{FILE}?[1-8]?{CAPTURE}?{SQUARE}|{FILE}{CAPTURE}?{FILE}){_END}",
    Refusal.UTF8_AS_CP1251: "Р[љЎ›¤]",
    Refusal.CP866: f"[Љ‘‹”]а?{SQUARE}",
    Refusal.LONE_LETTER: rf"(?:{PIECE})[+#!?.,]*$",
}


def why_not_a_move(word: str) -> Refusal:
    """The first refusal whose pattern matches the start of the word."""
    start = word[:LONGEST_QUOTE]
    return next((why for why, pattern in _PATTERNS.items() if re.match(pattern, start)), Refusal.NOT_A_MOVE)
