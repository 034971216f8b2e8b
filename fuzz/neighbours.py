"""The records worth trying in a position: every move in every spelling, and near misses of moves."""

from random import Random

import chess

from fuzz.compass import reach
from oracle.notation import LETTERS, LONG_CASTLING, SHORT_CASTLING

NAMES = chess.SQUARE_NAMES
_LETTERS = list(LETTERS.values())
_PROMOTION_LETTERS = _LETTERS[1:]

# As differences of square numbers, so that they also wrap round the board's edge as a careless index does.
_PAWN_SLIPS = [7, 8, 9, 16, 24, 1, -1, -7, -8, -9, 14, 15, 17, 18]
_NEARBY = [8 * ranks + files for ranks in range(-3, 4) for files in range(-3, 4)]


def neighbours(board: chess.Board, chance: Random) -> list[str]:
    """Impossible records are countless, so they are sampled, to a little under half of the whole."""
    possible = _spellings(board, chance)
    impossible = _near_misses(board, chance)
    count = min(len(impossible), len(possible) * 5 // 8 + 8)
    return possible + [_with_marks(board, chance, *parts) for parts in chance.sample(impossible, count)]


def _spellings(board: chess.Board, chance: Random) -> list[str]:
    words = [castling + mark for castling in (SHORT_CASTLING, LONG_CASTLING) for mark in ("", "+", "X")]
    stems = []
    for move in board.generate_pseudo_legal_moves():
        letter = LETTERS[board.piece_type_at(move.from_square) or chess.PAWN]
        start, end = letter + NAMES[move.from_square], NAMES[move.to_square]
        stems.append((start, end + LETTERS[move.promotion or chess.PAWN]))
        if move.promotion == chess.QUEEN:
            stems += [(start, end), (start, end + LETTERS[chess.KING])]
    for start, end in stems:
        mark = "X" if chance.random() < 0.2 else "+"
        words += [f"{start}-{end}", f"{start}:{end}", f"{start}-{end}{mark}", f"{start}:{end}{mark}"]

    # Only a pawn on its fifth rank can mistake a diagonal step for en passant, so none is left to chance.
    forward, fifth = (8, chess.BB_RANK_5) if board.turn else (-8, chess.BB_RANK_4)
    for pawn in chess.scan_forward(board.pieces_mask(chess.PAWN, board.turn) & fifth):
        for target in (pawn + forward - 1, pawn + forward + 1):
            if not board.is_pseudo_legal(chess.Move(pawn, target)):
                words += [f"{NAMES[pawn]}{sign}{NAMES[target]}" for sign in "-:"]
    return words


def _near_misses(board: chess.Board, chance: Random) -> list[tuple[str, int, int, str]]:
    """Each is a piece letter, a source, a target and a promotion letter."""
    misses = []
    for source in chess.scan_forward(board.occupied_co[board.turn]):
        piece = board.piece_type_at(source) or chess.PAWN
        letter = LETTERS[piece]
        if piece == chess.PAWN:
            targets = [source + (slip if board.turn else -slip) for slip in _PAWN_SLIPS]
        else:
            targets = [source + slip for slip in chance.choices(_NEARBY, k=16)]
            targets += chess.scan_forward(reach(piece, source))
            targets += [source + files for files in (-4, -2, 2, 3)] if piece == chess.KING else []
        reached = board.attacks_mask(source) & ~board.occupied_co[board.turn]
        real = reached if piece != chess.PAWN else reached & board.occupied
        misses += [(letter, source, to, "") for to in targets if 0 <= to < 64 and not real >> to & 1]
        misses.append((letter, source, chance.choice([source, chance.randrange(64)]), ""))

        # A real move under another letter, with a needless promotion, or from a square nearby.
        ahead = [source + (8 if board.turn else -8)]
        if ends := (ahead if piece == chess.PAWN else list(chess.scan_forward(real))):
            target = chance.choice(ends)
            misses.append((chance.choice(_LETTERS), source, target, ""))
            misses.append((letter, source, target, chance.choice(_PROMOTION_LETTERS)))
            shift = chance.choice([1, -1, 8, -8])
            misses.append((letter, (source + shift) % 64, (target + shift) % 64, ""))

    # The opponent's pieces, moving as they would or as the mover's would.
    for source in chess.scan_forward(board.occupied_co[not board.turn]):
        piece = board.piece_type_at(source) or chess.PAWN
        ends = [source + 8, source - 8] if piece == chess.PAWN else list(board.attacks(source))
        misses.append((LETTERS[piece], source, chance.choice(ends), ""))
    return misses


def _with_marks(
    board: chess.Board, chance: Random, letter: str, source: int, target: int, promotion: str
) -> str:
    """Mostly the marks that a careless player would write."""
    luck = chance.random()
    sign = ":" if bool(board.occupied >> target & 1) != (luck < 0.2) else "-"
    return f"{letter}{NAMES[source]}{sign}{NAMES[target]}{promotion}{'+' if luck > 0.9 else ''}"
