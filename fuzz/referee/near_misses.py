"""The records worth trying in a position: every move in every spelling, and near misses of moves."""

from collections.abc import Iterator
from random import Random

import chess
from chess import KING, PAWN

from fuzz.referee.records import spellings
from fuzz.situations.geometry import NEARBY, contains, reach
from oracle.notation import CHECK, LONG_CASTLING, MATE, SHORT_CASTLING, Record

_Miss = tuple[chess.PieceType, chess.Square, chess.Square, chess.PieceType | None]
"""This is a record without its marks. Most are never used, and a tuple is quicker to make."""

_CASTLINGS = spellings(SHORT_CASTLING, ["", CHECK, MATE]) + spellings(LONG_CASTLING, ["", CHECK, MATE])

# These are differences of square numbers, so they wrap round the board's edge as a careless index does.
_PAWN_SLIPS = [7, 8, 9, 16, 24, 1, -1, -7, -8, -9, 14, 15, 17, 18]
_CASTLING_SLIPS = [-4, -2, 2, 3]
_NEARBY_SLIPS = [0, *(8 * north + east for east, north in NEARBY)]
_NEARBY_TRIED = 16

# Impossible records are countless, so they are sampled, to a little under half of all violations.
_IMPOSSIBLE_SHARE = 5 / 8
_FEWEST_IMPOSSIBLE = 8
# These shares of the records have an X for a plus, and of the impossible ones the wrong sign or a check mark.
_MATE_MARKS, _WRONG_SIGNS, _CHECK_MARKS = 0.2, 0.2, 0.1


def records_to_try(board: chess.Board, rng: Random) -> list[Record]:
    records = _CASTLINGS.copy()
    for record in unmarked_moves(board):
        records += spellings(record, ["", MATE if rng.random() < _MATE_MARKS else CHECK])
    for record in _false_en_passant(board):
        records += spellings(record, [""])

    misses = _own_near_misses(board, rng) + _enemy_moves(board, rng)
    count = min(len(misses), int(len(records) * _IMPOSSIBLE_SHARE) + _FEWEST_IMPOSSIBLE)
    for piece, source, target, promotion in rng.sample(misses, count):
        capture = contains(board.occupied, target) != (rng.random() < _WRONG_SIGNS)
        mark = CHECK if rng.random() < _CHECK_MARKS else ""
        records.append(Record(piece, source, target, promotion, capture, mark))
    return records


def unmarked_moves(board: chess.Board) -> Iterator[Record]:
    """Yield each move that the pieces can make, whether or not it leaves the king in check.

    The special moves are also yielded with a wrong letter.
    """
    for move in board.generate_pseudo_legal_moves():
        piece, source, target = (
            board.piece_type_at(move.from_square) or PAWN,
            move.from_square,
            move.to_square,
        )
        yield Record(piece, source, target, move.promotion)
        if move.promotion == chess.QUEEN:
            yield Record(piece, source, target, None)
            yield Record(piece, source, target, KING)
        elif target == board.ep_square:
            # En passant has code of its own in most programs, and a random near miss seldom gets there.
            yield Record(piece, source, target, chess.QUEEN)


def _false_en_passant(board: chess.Board) -> Iterator[Record]:
    """Yield each diagonal step to an empty square from the fifth rank, which may pass for en passant."""
    forward, fifth_rank = (8, chess.BB_RANK_5) if board.turn == chess.WHITE else (-8, chess.BB_RANK_4)
    for pawn in chess.scan_forward(board.pieces_mask(PAWN, board.turn) & fifth_rank):
        for target in (pawn + forward - 1, pawn + forward + 1):
            if not board.is_pseudo_legal(chess.Move(pawn, target)):
                yield Record(PAWN, pawn, target)


def _own_near_misses(board: chess.Board, rng: Random) -> list[_Miss]:
    misses: list[_Miss] = []
    forward = 1 if board.turn == chess.WHITE else -1
    for source in chess.scan_forward(board.occupied_co[board.turn]):
        piece = board.piece_type_at(source) or PAWN
        real = board.attacks_mask(source) & ~board.occupied_co[board.turn]
        if piece == PAWN:
            targets = [source + forward * slip for slip in _PAWN_SLIPS]
            real &= board.occupied
        else:
            slips = rng.choices(_NEARBY_SLIPS, k=_NEARBY_TRIED) + (_CASTLING_SLIPS if piece == KING else [])
            targets = [*(source + slip for slip in slips), *chess.scan_forward(reach(piece, source))]
        on_board = [target for target in targets if 0 <= target < 64]
        misses += [
            (piece, source, target, None) for target in on_board if not real & chess.BB_SQUARES[target]
        ]
        misses.append((piece, source, rng.choice([source, rng.randrange(64)]), None))

        # A real move is spoilt by another letter, by a needless promotion, or by starting on a square nearby.
        real_targets = [source + 8 * forward] if piece == PAWN else list(chess.scan_forward(real))
        if real_targets:
            target, shift = rng.choice(real_targets), rng.choice([1, -1, 8, -8])
            misses.append((rng.choice(chess.PIECE_TYPES), source, target, None))
            misses.append((piece, source, target, rng.randint(chess.KNIGHT, KING)))
            misses.append((piece, (source + shift) % 64, (target + shift) % 64, None))
    return misses


def _enemy_moves(board: chess.Board, rng: Random) -> list[_Miss]:
    """Return a move for each of the opponent's pieces. A pawn goes either its own way or the mover's."""
    misses: list[_Miss] = []
    for source in chess.scan_forward(board.occupied_co[not board.turn]):
        piece = board.piece_type_at(source) or PAWN
        targets = [source + 8, source - 8] if piece == PAWN else list(board.attacks(source))
        misses.append((piece, source, rng.choice(targets), None))
    return misses
