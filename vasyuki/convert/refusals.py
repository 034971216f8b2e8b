"""What `convert` can tell the user about a file or a game."""

from enum import Enum


class Refusal(Enum):
    TOO_LARGE = "the file is over {mib} MiB; split it between games"
    NO_GAME = "the file holds no game"
    OUT_NOT_WANTED = "this is a contest file, whose PGN goes to standard output; leave out --out"
    OUT_WANTED = "the file holds {count} games; give --out DIR to write a file for each"
    NAME_TAKEN = "{path} already exists, so nothing was written; give another --out"
    BROKEN_RULE = "the game breaks a rule, so it has no PGN: {verdict}"
    LEFT_OUT = "game {number} is left out: {cause}"
    # These leave out one game, not the whole file.
    CUT_SHORT = "the tags promise a result, but the moves end without one: the game may be cut short"
    WHITE_AMBIGUOUS_MOVE = "White's move {number} is ambiguous: more than one piece can make it"
    BLACK_AMBIGUOUS_MOVE = "Black's move {number} is ambiguous: more than one piece can make it"
    WHITE_ILLEGAL_MOVE = "White's move {number} is illegal"
    BLACK_ILLEGAL_MOVE = "Black's move {number} is illegal"
    NO_PROMOTION = "illegal as written: a promotion names its piece straight after the square, as in e8Ф"
    LATIN_K = "a Latin K is ambiguous here: write Кр for every king and a Russian К for every knight"


class Notice(Enum):
    """A remark on a game that is converted all the same."""

    IN_GAME = "game {number}: {note}"
    K_IS_KING = "a Latin K is read as the king, the only legal reading"
    K_IS_KNIGHT = "a Latin K is read as the knight, the only legal reading"
    FALSE_MARK = "a wrong capture or check mark, written as {record}"
    EMPTY = "no moves, so its contest file is empty"
    TOO_LONG = "{moves} moves, where the statement allows {limit}"


# By the side to move, White first. Each is a whole sentence, so that it can be translated.
AMBIGUOUS_MOVE = Refusal.WHITE_AMBIGUOUS_MOVE, Refusal.BLACK_AMBIGUOUS_MOVE
ILLEGAL_MOVE = Refusal.WHITE_ILLEGAL_MOVE, Refusal.BLACK_ILLEGAL_MOVE
