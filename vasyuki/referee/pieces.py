"""Pieces as bits, so that `&` answers every question about them.

Each of the twelve pieces is one bit and an empty square is 0. A kind is the two pieces of that kind and a
colour is its six pieces: `piece & ROOK` is true for any rook, and `ROOK & WHITE` is the white rook.
"""

from typing import Final

EMPTY: Final = 0

WHITE: Final = 0b000000_111111
BLACK: Final = 0b111111_000000

PAWN: Final = 0b000001_000001
KNIGHT: Final = 0b000010_000010
BISHOP: Final = 0b000100_000100
ROOK: Final = 0b001000_001000
QUEEN: Final = 0b010000_010000
KING: Final = 0b100000_100000

LETTERS: Final = {PAWN: "", KNIGHT: "К", BISHOP: "С", ROOK: "Л", QUEEN: "Ф", KING: "Кр"}
KINDS: Final = {letter: kind for kind, letter in LETTERS.items()}
