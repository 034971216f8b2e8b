"""What a finding is about. Findings with equal causes count once."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import chess

from fuzz.generation.directions import PIECES, SLIDERS
from fuzz.referee.classifier import situations_of
from fuzz.referee.records import LegalGame
from fuzz.search.situations.attacks import attacks_after
from fuzz.search.situations.kings import check_traits
from fuzz.search.situations.movement import movement_traits
from fuzz.situations.family import FILES, SIDES, SPECIAL_MOVES, Family, Illegal, Legal, Situation
from oracle.notation import Record
from oracle.rules import reaches_last_rank


class Judge(Enum):
    REFEREE = auto()
    ORACLE = auto()


class Topic(Enum):
    """A question that the subject answers otherwise than the oracle."""

    POSSIBLE = auto()
    OWN_KING = auto()
    CASTLING = auto()
    PROMOTION = auto()
    CAPTURE = auto()
    CHECK = auto()
    LEGALITY = auto()
    """The two judges agree, but python-chess does not."""
    MESSAGE = auto()
    BOARD = auto()
    READING = auto()
    AFTER_VIOLATION = auto()
    MOVE_ALONE = auto()
    SET_UP = auto()
    # Only of another program.
    MISSING = auto()
    EXTRA = auto()
    CRASH = auto()
    HANG = auto()
    GARBLED = auto()


# Messages 5 and 7 rest on one question, and so do 6 and 8.
TOPIC_OF_RULE = {1: Topic.POSSIBLE, 2: Topic.OWN_KING, 3: Topic.CASTLING, 4: Topic.PROMOTION}
TOPIC_OF_RULE |= {5: Topic.CAPTURE, 6: Topic.CHECK, 7: Topic.CAPTURE, 8: Topic.CHECK}

_OF_ANY_MOVE = {Legal.OPENINGS, Legal.LONG_GAMES, Legal.MATES, Illegal.MOVE_NUMBER, Illegal.PRIORITY}
_OF_MOVEMENT = {Legal.PAWNS, Legal.KNIGHTS, Legal.BISHOPS, Legal.ROOKS, Legal.QUEENS, Legal.CAPTURES}
_BESIDE_THE_POINT = dict.fromkeys(
    [Topic.POSSIBLE, Topic.CAPTURE, Topic.LEGALITY, Topic.MISSING, Topic.EXTRA], _OF_ANY_MOVE
)
_BESIDE_THE_POINT |= dict.fromkeys(
    [Topic.OWN_KING, Topic.CASTLING, Topic.PROMOTION, Topic.CHECK], _OF_ANY_MOVE | _OF_MOVEMENT
)
_BESIDE_THE_POINT |= dict.fromkeys(
    [Topic.BOARD, Topic.CRASH, Topic.HANG, Topic.GARBLED], {*Legal, *Illegal} - SPECIAL_MOVES
)
"""For each topic that one move decides, the themes of situations that say nothing about it."""


class Pattern(NamedTuple):
    """A situation less its colour, squares and directions, which one bug seldom keeps to."""

    family: Family
    piece: str
    """The first that it names, with bishop, rook and queen as one."""
    ways: tuple[object, ...]

    @classmethod
    def of(cls, situation: Situation) -> "Pattern":
        words = [each for each in situation.values if isinstance(each, str) and each not in FILES + SIDES]
        piece = next((each for each in words if each in PIECES), "")
        ways = tuple(each for each in words if each not in PIECES and " " in each)
        return cls(situation.family, SLIDERS[0] if piece in SLIDERS else piece, ways)


@dataclass(frozen=True)
class Disagreement:
    topic: Topic
    pattern: Pattern | None = None
    only_from_fen: bool = False
    after_other_queries: bool = False
    """Whether a program that has just been started gets the position right."""

    @classmethod
    def among(
        cls, topic: Topic, situations: Sequence[Situation], only_from_fen: bool = False
    ) -> "Disagreement":
        return cls(topic, Pattern.of(situations[0]) if situations else None, only_from_fen)


def situations_at_issue(topic: Topic, game: LegalGame, record: Record) -> tuple[Situation, ...]:
    """Those of the move, with its true marks, that bear on the topic: the most particular first."""
    if topic not in _BESIDE_THE_POINT:
        return ()
    board = game.board
    if topic not in (Topic.POSSIBLE, Topic.PROMOTION) and reaches_last_rank(board, record):
        record = record._replace(promotion=record.promotion or chess.QUEEN)
    if is_written_move(board, record) and board.is_pseudo_legal(move := record.move(board.turn)):
        record = Record.of(board, move)
        if topic in (Topic.CHECK, Topic.CAPTURE) and not board.is_legal(move):
            # Its situations are those of the king that it exposes, which is another matter.
            after, piece = attacks_after(board, move), PIECES[record.piece - 1]
            checks = check_traits(board, move, after) if after.checks else []
            traits = checks if topic == Topic.CHECK else movement_traits(board, move, piece)
            return tuple(trait[board.turn] for trait in traits)
    return tuple(each for each in situations_of(game, record) if each.theme not in _BESIDE_THE_POINT[topic])


def is_written_move(board: chess.Board, record: Record) -> bool:
    """Whether python-chess takes `record.move` for what the record says: it reads Крe1-g1 as castling."""
    move = record.move(board.turn)
    return board.piece_type_at(move.from_square) == record.piece and board.is_castling(move) == bool(
        record.castling
    )


@dataclass(frozen=True)
class Crash:
    judge: Judge
    error: str
    file: str
    line: int

    @classmethod
    def of(cls, judge: Judge, error: Exception) -> "Crash":
        frame, line = [*traceback.walk_tb(error.__traceback__)][-1]
        # With its folder only, so that the machines of a cluster name it alike.
        return cls(judge, type(error).__name__, "/".join(Path(frame.f_code.co_filename).parts[-2:]), line)


Cause = Disagreement | Crash
