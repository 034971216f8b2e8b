"""The board, and what the rules need to remember about the game so far."""

from typing import Final

from .geometry import JUMPS, NOWHERE, RAYS, SQUARES, Ray, lines_from
from .pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, PIECES, QUEEN, ROOK, WHITE, Board, Colour

_BACK_RANK: Final = [ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK]
_INITIAL_BOARD: Final[Board] = [
    *[PIECES[WHITE, kind] for kind in _BACK_RANK + [PAWN] * 8],
    *[None] * 32,
    *[PIECES[BLACK, kind] for kind in [PAWN] * 8 + _BACK_RANK],
]
_FEN_PIECES: Final = dict(zip("PNBRQKpnbrqk", PIECES.values(), strict=True))
_FEN_GAPS: Final = str.maketrans({str(count): "." * count for count in range(1, 9)})
_WHITE_KNIGHT, _BLACK_KNIGHT = PIECES[WHITE, KNIGHT], PIECES[BLACK, KNIGHT]
_KNIGHT_JUMPS: Final = [sum(lines_from(square, JUMPS, 1), ()) for square in range(64)]
# Where each rank's 24 characters stand among all the cells, the eighth first.
_RANKS: Final = [slice(24 * rank, 24 * rank + 24) for rank in reversed(range(8))]


class Position:
    """The initial position, until moves are played on it. `str` gives the statement's picture."""

    __slots__ = ("board", "en_passant", "enemy", "enemy_king", "in_check", "moved", "mover", "own_king")

    def __init__(self) -> None:
        self.board = _INITIAL_BOARD.copy()
        self.mover, self.enemy = WHITE, BLACK
        self.own_king, self.enemy_king = SQUARES["e1"], SQUARES["e8"]
        self.in_check = False
        # The square that a pawn jumped over on the last move.
        self.en_passant = NOWHERE
        # Whether the piece on each square came there by a move, which for a king or a rook bars castling.
        self.moved = [False] * 64

    @staticmethod
    def from_fen(fen: str) -> "Position":
        """Set up a legal position from its FEN. A lost right to castle counts as a rook that has moved."""
        ranks, turn, rights, en_passant = fen.split()[:4]
        letters = "".join(reversed(ranks.translate(_FEN_GAPS).split("/")))
        position = Position()
        position.board = [_FEN_PIECES.get(letter) for letter in letters]
        position.mover, position.enemy = (WHITE, BLACK) if turn == "w" else (BLACK, WHITE)
        position.own_king, position.enemy_king = map(letters.index, "Kk" if turn == "w" else "kK")
        position.in_check = position.attacker(position.own_king, position.enemy) is not None
        position.en_passant = SQUARES.get(en_passant, NOWHERE)
        for right, corner in (("K", "h1"), ("Q", "a1"), ("k", "h8"), ("q", "a8")):
            position.moved[SQUARES[corner]] = right not in rights
        return position

    def copy(self) -> "Position":
        twin = Position()
        twin.board, twin.moved = self.board.copy(), self.moved.copy()
        twin.mover, twin.enemy = self.mover, self.enemy
        twin.own_king, twin.enemy_king = self.own_king, self.enemy_king
        twin.in_check, twin.en_passant = self.in_check, self.en_passant
        return twin

    def attacker(self, target: int, colour: Colour) -> int | None:
        """Scan fully for a piece of that colour that attacks the target. Return its square, or None."""
        board = self.board
        knight = _WHITE_KNIGHT if colour is WHITE else _BLACK_KNIGHT
        for square in _KNIGHT_JUMPS[target]:
            if board[square] is knight:
                return square
        ray: Ray | None
        for ray in RAYS[target]:
            while ray is not None:
                piece = board[ray.square]
                if piece is not None:
                    if piece.colour is colour and piece.attacks[ray.square][target] is not None:
                        return ray.square
                    break
                ray = ray.rest
        return None

    def __str__(self) -> str:
        cells = "".join(["..." if piece is None else piece.cell for piece in self.board])
        return "\n".join([cells[rank] for rank in _RANKS]) + "\n"
