"""What `convert` can tell the user about a file or a game."""

from enum import Enum

from vasyuki.referee.errors import UnreadableInput


class Refusal(Enum):
    TOO_LARGE = "the file is over {mib} MiB; split it between games"
    NO_GAME = "the file holds no game"
    OUT_NOT_WANTED = "this is a contest file, whose PGN goes to standard output; leave out --out"
    OUT_WANTED = "the file holds {count} games; give --out DIR to write a file for each"
    NAME_TAKEN = "{path} already exists, so nothing was written; give another --out"
    BROKEN_RULE = "the game breaks a rule, so it has no PGN: {verdict}"
    # The rest leave out one game, not the whole file.
    SET_UP = "a set-up position; a contest game starts from the initial one"
    VARIANT = "a variant, not ordinary chess"
    BROKEN_TAG = 'a square bracket belongs in a tag before the moves: [Event "name"]'
    STRAY_BRACKET = "this bracket closes no variation"
    OPEN_VARIATION = "this variation is never closed"
    OPEN_COMMENT = "this comment is never closed"
    SEMICOLON = "a semicolon starts a comment, which would hide these moves"
    LONE_NUMBER = "a move number with no move: the game breaks off"
    AFTER_RESULT = "a move after the game's result"
    WRONG_NUMBER = "move number out of order: {side}'s move {number} is due"
    UNKNOWN_TEXT = "unknown text where {side}'s move {number} is due"
    NULL_MOVE = "{side}'s move {number} is a null move, which a contest file cannot hold"
    AMBIGUOUS_MOVE = "{side}'s move {number} is ambiguous: more than one piece can make it"
    ILLEGAL_MOVE = "{side}'s move {number} is illegal"
    LATIN_K = "a Latin K is ambiguous here: write Кр for every king and a Russian К for every knight"


class Note(Enum):
    K_IS_KING = "a Latin K is read as the king, the only legal reading"
    K_IS_KNIGHT = "a Latin K is read as the knight, the only legal reading"
    FALSE_MARK = "a wrong capture or check mark, written as {record}"
    EMPTY = "no moves, so its contest file is empty"
    TOO_LONG = "{moves} moves, where the statement allows {limit}"


class Remark(UnreadableInput):
    """On one game: a `Refusal` leaves it out, and a `Note` does not. It reads like the judge's messages."""
