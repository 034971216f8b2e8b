"""Games that come back to a position, or to one that differs from it in one thing only."""

from enum import Enum, auto
from random import Random
from typing import NamedTuple

import chess

from fuzz.history import History, mirrored_move
from fuzz.search.random_play import Wish, wished_move
from fuzz.search.set_up import board_with, is_plausible, with_all_rights
from fuzz.situations.en_passant import Passing
from fuzz.situations.script import NoRoom, Placement, black, empty, white
from fuzz.situations.values import KING, PAWN, QUEEN, Line
from fuzz.situations.wings import Wing

_RETURNS = 3


class Twist(Enum):
    """What is special about the first time that the position occurs."""

    INITIAL_POSITION = auto()
    START = auto()
    """It is the position that the game starts from."""
    AFTER_MOVE = auto()
    AFTER_PAWN_MOVE = auto()
    FAR_APART = auto()
    OTHER_SIDE_TO_MOVE = auto()
    RIGHT_KEPT = auto()
    RIGHT_LOST = auto()
    EN_PASSANT_ABSENT = auto()
    """It follows a double step that no pawn could take."""
    EN_PASSANT_PINNED = auto()
    EN_PASSANT_LEGAL = auto()


class Repetition(NamedTuple):
    history: History
    returns: list[int]
    """After each of these numbers of plies, the pieces stand as they did at first."""


def repeating_game(twist: Twist, rng: Random) -> Repetition:
    """Return a game in which the pieces return three times. The side that first leaves has an extra queen."""
    while True:
        try:
            board = _first_occurrence(twist, rng)
            returns = []
            for count in range(_RETURNS):
                _go_out_and_back(board, twist, rng, is_first=count == 0)
                returns.append(len(board.move_stack))
        except NoRoom:
            continue
        start = None if twist == Twist.INITIAL_POSITION else board.root().fen()
        return Repetition(History(start, tuple(board.move_stack)), returns)


def _first_occurrence(twist: Twist, rng: Random) -> chess.Board:
    if twist == Twist.INITIAL_POSITION:
        return chess.Board()
    passing = Passing.drawn(rng)
    placement: Placement = {passing.home: black(PAWN)} | empty(passing.victim, passing.target)
    lead_in = [chess.Move(passing.home, passing.victim)]
    if twist == Twist.EN_PASSANT_LEGAL:
        placement = passing.pawns
    elif twist == Twist.EN_PASSANT_PINNED:
        placement = passing.on_line(rng, passing.source, rng.choice([Line.FILE, Line.RANK]), white(KING))
    elif twist == Twist.AFTER_PAWN_MOVE:
        lead_in = [chess.Move(passing.home, passing.target)]
    elif twist in (Twist.RIGHT_KEPT, Twist.RIGHT_LOST):
        placement = rng.choice(list(Wing)).ready | placement
    elif twist != Twist.EN_PASSANT_ABSENT:
        lead_in = []
    placement = {rng.choice(chess.SQUARES): white(QUEEN)} | placement

    turn = chess.WHITE if twist == Twist.START else chess.BLACK
    board = with_all_rights(board_with(placement, turn, rng, bystanders=rng.randint(1, 4)))
    if not is_plausible(board) or board.is_check():
        raise NoRoom
    if rng.getrandbits(1):
        board, lead_in = board.mirror(), list(map(mirrored_move, lead_in))
    if twist in (Twist.RIGHT_KEPT, Twist.RIGHT_LOST) or (twist != Twist.START and not lead_in):
        lead_in = [_quiet_move(board, chess.BB_ALL, rng)]
    for move in lead_in:
        _push(board, move)
    return board


def _go_out_and_back(board: chess.Board, twist: Twist, rng: Random, is_first: bool) -> None:
    if twist == Twist.OTHER_SIDE_TO_MOVE and is_first:
        _lose_a_turn(board, rng)
        return
    castlers = board.kings | board.castling_rights if board.has_castling_rights(board.turn) else 0
    movers = castlers if twist == Twist.RIGHT_LOST and is_first else chess.BB_ALL & ~castlers
    outward = []
    for _ in range(rng.randint(4, 10) if twist == Twist.FAR_APART else 1):
        pair = []
        for sources in (movers, chess.BB_ALL):
            pair.append(_quiet_move(board, sources, rng))
            board.push(pair[-1])
        outward.append(pair)
    for pair in reversed(outward):
        for move in pair:
            _push(board, chess.Move(move.to_square, move.from_square))


def _lose_a_turn(board: chess.Board, rng: Random) -> None:
    """One king walks a triangle while the other side goes out and back."""
    first = _quiet_move(board, board.kings, rng)
    board.push(first)
    reply = _quiet_move(board, chess.BB_ALL, rng)
    board.push(reply)
    second = _quiet_move(board, board.kings, rng)
    for move in (
        second,
        chess.Move(reply.to_square, reply.from_square),
        chess.Move(second.to_square, first.from_square),
    ):
        _push(board, move)


def _quiet_move(board: chess.Board, sources: chess.Bitboard, rng: Random) -> chess.Move:
    def is_quiet(move: chess.Move) -> bool:
        return not board.is_castling(move) and not board.gives_check(move)

    move = wished_move(board, [Wish(sources & ~board.pawns, chess.BB_ALL & ~board.occupied, is_quiet)], rng)
    if move is None:
        raise NoRoom
    return move


def _push(board: chess.Board, move: chess.Move) -> None:
    if not board.is_legal(move) or board.is_capture(move) or board.gives_check(move):
        raise NoRoom
    board.push(move)
