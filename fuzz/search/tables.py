"""Every entry of the tables that a judge may keep, each in a position set up for it alone.

A game would take seconds to bring a white king to h8 and a black knight to g6. So the judges are compared
in set-up positions, and a game is staged only for one in which they differ.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import combinations, product
from random import Random
from typing import NamedTuple

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from fuzz.generation.directions import INNER_RANKS, attacks
from fuzz.generation.scenes.planner import stage
from fuzz.generation.scenes.script import NoRoom, Placement, clear_between, pick_square
from fuzz.referee.records import LegalGame
from oracle.game import Game
from oracle.notation import CHECK, Record

_TRIES = 60
"""At the free choices of a position, before an entry counts as one that chess does not allow."""

_STAGINGS = 150


class Table(Enum):
    MOVES = auto()
    """A piece on a square, to every square."""
    PAWN_CAPTURES = auto()
    """A pawn, and an enemy on a square near it."""
    BLOCKS = auto()
    """A long-range piece, and a blocker on one of its lines."""
    CHECKS = auto()
    """A piece arrives on a square from which it attacks the king on another."""
    GUARDS = auto()
    """A king steps to a square that a piece on another attacks."""
    SHIELDS = auto()
    """Either of those two, with a piece in between."""
    NEAR_MISSES = auto()
    """A king steps to a square that a pawn or a knight near it does not attack."""
    PINS = auto()
    """A piece leaves a square on a line to its own king."""
    DISCOVERIES = auto()
    """The same, on a line to the enemy's."""


class Entry(NamedTuple):
    table: Table
    piece: chess.PieceType
    square: chess.Square
    other: chess.Square
    colour: chess.Color
    """Of the piece."""


class SetUp(NamedTuple):
    board: chess.Board
    records: list[Record]
    needed: chess.Bitboard
    """The pieces that the entry is about. A king that is none of them only makes the position legal."""


_Arrangement = tuple[dict[chess.Square, chess.Piece], chess.Color, list[Record]]
"""The pieces, the side to move and the records to try."""


@cache
def entries() -> list[Entry]:
    """Those of one colour for each piece and pair of squares come first, since most tables have no colour."""
    rng, firsts, seconds = Random(0), list[Entry](), list[Entry]()
    for table, piece, square in product(Table, chess.PIECE_TYPES, chess.SQUARES):
        if piece == PAWN and not INNER_RANKS >> square & 1:
            continue
        pairs = [
            [Entry(table, piece, square, at, side) for at in _others(table, piece, square, side)]
            for side in chess.COLORS
        ]
        rng.shuffle(pairs)
        firsts += pairs[0]
        (firsts if piece == PAWN or table == Table.SHIELDS else seconds).extend(pairs[1])
    return rng.sample(firsts, len(firsts)) + rng.sample(seconds, len(seconds))


def _others(
    table: Table, piece: chess.PieceType, square: chess.Square, colour: chess.Color
) -> list[chess.Square]:
    attacked = attacks(chess.Piece(piece, colour), square)
    if table == Table.MOVES:
        return [square]
    if table == Table.CHECKS:
        can_arrive = piece != KING and (
            piece != PAWN or chess.BB_PAWN_ATTACKS[not colour][square] & INNER_RANKS
        )
        # A bishop comes to a corner along the one diagonal on which it could give check from there.
        is_cornered = piece == BISHOP and chess.BB_CORNERS >> square & 1
        return list(chess.scan_forward(attacked)) if can_arrive and not is_cornered else []
    if table == Table.GUARDS:
        # The two kings cannot have stood side by side before the step.
        apart = ~attacked & ~(1 << square) if piece == KING else chess.BB_ALL
        return [at for at in chess.scan_forward(attacked) if chess.BB_KING_ATTACKS[at] & apart]
    if table == Table.PAWN_CAPTURES:
        # By square numbers, so that some are round the board's edge.
        steps = [1, 7, 8, 9, 16] if piece == PAWN else []
        return [at for step in steps for at in (square - step, square + step) if 0 <= at < 64]
    if table == Table.NEAR_MISSES:
        near = {square + 8 * north + east for north, east in product(range(-2, 3), repeat=2)} - {square}
        return (
            [at for at in sorted(near) if 0 <= at < 64 and not attacked >> at & 1]
            if piece in (PAWN, KNIGHT)
            else []
        )
    if table == Table.SHIELDS:
        return [
            at for at in chess.scan_forward(attacked) if piece in (BISHOP, ROOK) and chess.between(square, at)
        ]
    # A queen on a line is a rook or a bishop, and stands in for one at random.
    ends = attacked if piece in (BISHOP, ROOK) else 0
    return [at for at in chess.scan_forward(ends) if _beyond(square, at)]


@cache
def _beyond(start: chess.Square, pivot: chess.Square) -> chess.Bitboard:
    return sum(
        1 << at for at in chess.scan_forward(chess.ray(start, pivot)) if chess.between(start, at) >> pivot & 1
    )


def set_up(entry: Entry, rng: Random) -> Iterator[SetUp]:
    """Legal positions for the entry: one, or for a piece's moves two, since a king may stand in the way."""
    found = 0
    for attempt in range(_TRIES):
        try:
            pieces, turn, records = _arranged(entry, rng)
        except NoRoom:
            continue
        board, needed = chess.Board(None), sum(1 << at for at in pieces)
        board.turn = turn
        for square, piece in pieces.items():
            board.set_piece_at(square, piece)
        for side in chess.COLORS:
            if not board.pieces_mask(KING, side):
                board.set_piece_at(
                    pick_square(rng, chess.BB_ALL & ~board.occupied & ~_in_use([*pieces, records[0].target])),
                    chess.Piece(KING, side),
                )
        # A queen near the edge may leave a king no quiet square to come from.
        may_be_check = entry.table == Table.GUARDS and attempt > _TRIES // 2
        if not board.was_into_check() and (may_be_check or not board.is_check()):
            yield SetUp(board, records, needed)
            if (found := found + 1) > (entry.table == Table.MOVES):
                return


def _in_use(squares: list[chess.Square]) -> chess.Bitboard:
    lines = 0
    for one, other in combinations(squares, 2):
        lines |= chess.between(one, other) | 1 << other
    return lines


def _arranged(entry: Entry, rng: Random) -> _Arrangement:
    table, kind, square, other, colour = entry
    if table in (Table.BLOCKS, Table.SHIELDS, Table.PINS, Table.DISCOVERIES) and rng.random() < 1 / 3:
        kind = QUEEN
    piece, enemy_king = chess.Piece(kind, colour), chess.Piece(KING, not colour)
    match table:
        case Table.MOVES:
            promotion = {at: QUEEN for at in chess.SQUARES if kind == PAWN and not INNER_RANKS >> at & 1}
            return (
                {square: piece},
                colour,
                [Record(kind, square, at, promotion.get(at)) for at in chess.SQUARES],
            )
        case Table.PAWN_CAPTURES:
            record = Record(PAWN, square, other, None if INNER_RANKS >> other & 1 else QUEEN, True)
            return {square: piece, other: chess.Piece(KNIGHT, not colour)}, colour, [record]
        case Table.BLOCKS:
            targets = [other, *chess.scan_forward(_beyond(square, other))]
            blocker = chess.Piece(KNIGHT, bool(rng.getrandbits(1)))
            return (
                {square: piece, other: blocker},
                colour,
                [Record(kind, square, at, None, at == other) for at in targets],
            )
        case Table.CHECKS:
            return _arrival(rng, piece, square, other, CHECK)
        case Table.GUARDS | Table.NEAR_MISSES:
            return _kings_step(rng, piece, square, other)
        case Table.SHIELDS:
            # One colour tries a pair of squares in the one way, and the other colour in the other.
            arrives = colour == (square + other) % 2
            pieces, turn, records = (
                _arrival(rng, piece, square, other, "") if arrives else _kings_step(rng, piece, square, other)
            )
            shield = pick_square(rng, chess.between(square, other) & ~sum(1 << at for at in pieces))
            return pieces | {shield: chess.Piece(KNIGHT, not colour)}, turn, records
    # Here `square` is the king's, and `other` that of a knight, which cannot move along a line.
    turn = (not colour) if table == Table.PINS else colour
    far = pick_square(rng, _beyond(square, other))
    record = Record(
        KNIGHT, other, pick_square(rng, chess.BB_KNIGHT_ATTACKS[other] & ~chess.BB_KNIGHT_ATTACKS[square])
    )
    return (
        {square: enemy_king, other: chess.Piece(KNIGHT, turn), far: piece},
        turn,
        [record.marked(CHECK if turn == colour else "")],
    )


def _arrival(
    rng: Random, piece: chess.Piece, square: chess.Square, king: chess.Square, mark: str
) -> _Arrangement:
    """By a capture, so that the piece may come along the very line that leads to the king."""
    kind, colour = piece.piece_type, piece.color
    origins = attacks(chess.Piece(kind, not colour), square) & (INNER_RANKS if kind == PAWN else chess.BB_ALL)
    source = pick_square(rng, origins & ~(1 << king))
    pieces = {source: piece, square: chess.Piece(KNIGHT, not colour), king: chess.Piece(KING, not colour)}
    return pieces, colour, [Record(kind, source, square, None, True, mark)]


def _kings_step(rng: Random, piece: chess.Piece, square: chess.Square, target: chess.Square) -> _Arrangement:
    source = pick_square(rng, chess.BB_KING_ATTACKS[target] & ~(1 << square))
    return (
        {square: piece, source: chess.Piece(KING, not piece.color)},
        not piece.color,
        [Record(KING, source, target)],
    )


def games_to(position: SetUp, record: Record, rng: Random) -> Iterator[Game]:
    """Games that end in the record: with just the pieces that the entry needs, then with both kings too."""
    board = position.board
    for squares in (position.needed, board.occupied):
        pieces = {at: board.piece_at(at) for at in chess.scan_forward(squares)}
        placement: Placement = {record.target: None}
        for one, other in product([*pieces, record.target], repeat=2):
            placement |= clear_between(one, other)
        for attempt in range(_STAGINGS):
            # All at once is shortest, but one piece may bar another's way, so they also come one by one.
            order = sorted(pieces, key=lambda at: (board.piece_type_at(at) != KING, rng.random()))
            counts = range(1, len(order)) if attempt % 3 else ()
            steps = [{at: pieces[at] for at in order[:count]} for count in counts]
            if stage(game := LegalGame(), [*steps, placement | pieces], board.turn, rng):
                yield game.then(record)
                break
