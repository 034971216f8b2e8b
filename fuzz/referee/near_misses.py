"""The records worth trying in a position: every move in every spelling, and near misses of moves."""

from random import Random

import chess
from chess import KING, PAWN

from fuzz.generation.directions import reach
from oracle.notation import CHECK, LONG_CASTLING, MATE, SHORT_CASTLING, Record

_Stem = tuple[chess.PieceType, chess.Square, chess.Square, chess.PieceType | None]
"""A record without its marks."""

_CASTLINGS = [wing.marked(mark) for wing in (SHORT_CASTLING, LONG_CASTLING) for mark in ("", CHECK, MATE)]

# As differences of square numbers, so that they also wrap round the board's edge as a careless index does.
_PAWN_SLIPS = [7, 8, 9, 16, 24, 1, -1, -7, -8, -9, 14, 15, 17, 18]
_CASTLING_SLIPS = [-4, -2, 2, 3]
_NEARBY = [8 * ranks + files for ranks in range(-3, 4) for files in range(-3, 4)]
_NEARBY_TRIED = 16

# Impossible records are countless, so they are sampled, to a little under half of all violations.
_IMPOSSIBLE_SHARE = 5 / 8
_FEWEST_IMPOSSIBLE = 8
# How often a record has an X for its plus, and an impossible one the wrong sign or a check mark.
_MATE_MARKS, _WRONG_SIGNS, _CHECK_MARKS = 0.2, 0.2, 0.1


def records_to_try(board: chess.Board, rng: Random) -> list[Record]:
    records, impossible = _spellings(board, rng), _near_misses(board, rng)
    count = min(len(impossible), int(len(records) * _IMPOSSIBLE_SHARE) + _FEWEST_IMPOSSIBLE)
    for piece, source, target, promotion in rng.sample(impossible, count):
        capture = bool(board.occupied >> target & 1) != (rng.random() < _WRONG_SIGNS)
        mark = CHECK if rng.random() < _CHECK_MARKS else ""
        records.append(Record(piece, source, target, promotion, capture, mark))
    return records


def _spellings(board: chess.Board, rng: Random) -> list[Record]:
    stems: list[_Stem] = []
    for move in board.generate_pseudo_legal_moves():
        source, target = move.from_square, move.to_square
        stems.append((board.piece_type_at(source) or PAWN, source, target, move.promotion))
        if move.promotion == chess.QUEEN:
            stems += [(PAWN, source, target, None), (PAWN, source, target, KING)]
        elif target == board.ep_square:
            # En passant has a path of its own in most programs, and a random near miss seldom takes it.
            stems.append((stems[-1][0], source, target, chess.QUEEN))
    records = _CASTLINGS.copy()
    for stem in stems:
        marks = "", MATE if rng.random() < _MATE_MARKS else CHECK
        records += [Record(*stem, capture, mark) for mark in marks for capture in (False, True)]

    # Only a pawn on its fifth rank can mistake a diagonal step for en passant, so each of those is tried.
    forward, fifth = (8, chess.BB_RANK_5) if board.turn else (-8, chess.BB_RANK_4)
    for pawn in chess.scan_forward(board.pieces_mask(PAWN, board.turn) & fifth):
        for target in (pawn + forward - 1, pawn + forward + 1):
            if not board.is_pseudo_legal(chess.Move(pawn, target)):
                records += [Record(PAWN, pawn, target, capture=capture) for capture in (False, True)]
    return records


def _near_misses(board: chess.Board, rng: Random) -> list[_Stem]:
    misses: list[_Stem] = []
    for source in chess.scan_forward(board.occupied_co[board.turn]):
        piece = board.piece_type_at(source) or PAWN
        if piece == PAWN:
            targets = [source + (slip if board.turn else -slip) for slip in _PAWN_SLIPS]
        else:
            slips = rng.choices(_NEARBY, k=_NEARBY_TRIED) + (_CASTLING_SLIPS if piece == KING else [])
            targets = [*(source + slip for slip in slips), *chess.scan_forward(reach(piece, source))]
        reached = board.attacks_mask(source) & ~board.occupied_co[board.turn]
        real = reached if piece != PAWN else reached & board.occupied
        misses += [(piece, source, to, None) for to in targets if 0 <= to < 64 and not real >> to & 1]
        misses.append((piece, source, rng.choice([source, rng.randrange(64)]), None))

        # A real move under another letter, with a needless promotion, or from a square nearby.
        ahead = [source + (8 if board.turn else -8)]
        if ends := (ahead if piece == PAWN else list(chess.scan_forward(real))):
            target, shift = rng.choice(ends), rng.choice([1, -1, 8, -8])
            misses.append((rng.choice(chess.PIECE_TYPES), source, target, None))
            misses.append((piece, source, target, rng.randint(chess.KNIGHT, KING)))
            misses.append((piece, (source + shift) % 64, (target + shift) % 64, None))

    # The opponent's pieces, moving as they would or as the mover's would.
    for source in chess.scan_forward(board.occupied_co[not board.turn]):
        piece = board.piece_type_at(source) or PAWN
        ends = [source + 8, source - 8] if piece == PAWN else list(board.attacks(source))
        misses.append((piece, source, rng.choice(ends), None))
    return misses
