"""Positions for the referee that no game has to lead to, and its own count of legal moves."""

from itertools import product

from vasyuki.referee.faults import CAPTURE_UNMARKED, CHECK_UNMARKED
from vasyuki.referee.geometry import NAMES
from vasyuki.referee.notation import read_record
from vasyuki.referee.pieces import PAWN
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play


def drawn(board, turn="w", castling="-", en_passant="-"):
    """Read a board in FEN's letters: White in capitals, the eighth rank first, a dot for an empty square."""
    ranks = [rank.replace(" ", "").replace(".", "1") for rank in board.strip().splitlines()]
    assert list(map(len, ranks)) == [8] * 8
    return Position.from_fen(f"{'/'.join(ranks)} {turn} {castling} {en_passant}")


def faults_of(position, word):
    return play(position.copy(), read_record(word))


def unmarked_words(position):
    """Yield every word that names a piece of the mover's, possible or not."""
    yield from ["0-0", "0-0-0"]
    for source, piece in zip(NAMES, position.board, strict=True):
        if piece is not None and piece.colour is position.mover:
            yield from (f"{piece.kind}{source}-{target}" for target in NAMES)
            if piece.kind is PAWN and source[1] in "27":
                for file, rank, letter in product("abcdefgh", "18", ["К", "С", "Л", "Ф", "Кр"]):
                    yield f"{source}-{file}{rank}{letter}"


def perft(position, depth):
    """Count the sequences of unmarked words that the referee accepts once their marks are added."""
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
