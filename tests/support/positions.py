"""Positions for the referee that no game has to lead to, and its own count of legal moves."""

from itertools import product

from vasyuki.referee.faults import CAPTURE_UNMARKED, CHECK_UNMARKED
from vasyuki.referee.geometry import NAMES
from vasyuki.referee.notation import read_record
from vasyuki.referee.pieces import PAWN
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play

PERFT = {
    "initial": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", [20, 400, 8902]),
    "kiwipete": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", [48, 2039, 97862]),
    "en-passant-pins": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", [14, 191, 2812, 43238]),
    "promotions": ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", [6, 264, 9467]),
    "promotions-mirrored": ("r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ -", [6, 264, 9467]),
    "promotion-by-capture": ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", [44, 1486, 62379]),
    "middle-game": ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", [46, 2079, 89890]),
}
"""The standard positions, with the number of legal move sequences of each length."""


def drawn(board, turn="w", castling="-", en_passant="-"):
    """From a board in FEN's letters: White in capitals, the eighth rank first, a dot for an empty square."""
    ranks = [rank.replace(" ", "").replace(".", "1") for rank in board.strip().splitlines()]
    assert list(map(len, ranks)) == [8] * 8
    return Position.from_fen(f"{'/'.join(ranks)} {turn} {castling} {en_passant}")


def faults_of(position, word):
    return play(position.copy(), read_record(word))


def unmarked_words(position):
    """Every word that names a piece of the mover's, possible or not."""
    yield from ["0-0", "0-0-0"]
    for source, piece in zip(NAMES, position.board, strict=True):
        if piece is not None and piece.colour is position.mover:
            yield from (f"{piece.kind}{source}-{target}" for target in NAMES)
            if piece.kind is PAWN and source[1] in "27":
                for file, rank, letter in product("abcdefgh", "18", ["К", "С", "Л", "Ф", "Кр"]):
                    yield f"{source}-{file}{rank}{letter}"


def perft(position, depth):
    """Offers the referee each of those words, and counts those that it accepts with the marks added."""
    if depth == 0:
        return 1
    total = 0
    for word in unmarked_words(position):
        found = faults_of(position, word)
        if not found & ~(CAPTURE_UNMARKED | CHECK_UNMARKED):
            marked = word.replace("-", ":") if found & CAPTURE_UNMARKED else word
            after = position.copy()
            assert play(after, read_record(marked + "+" if found & CHECK_UNMARKED else marked)) == 0
            total += perft(after, depth - 1)
    return total
