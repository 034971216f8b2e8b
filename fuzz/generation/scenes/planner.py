"""Plays both sides, legally, so that a script comes true. It gives up soon, as trying again is cheap."""

from random import Random

import chess

from fuzz.generation.directions import reach
from fuzz.generation.legal_game import LegalGame
from fuzz.generation.random_play import random_move
from fuzz.generation.scenes.script import Placement, Script

_MOST_PLIES = 50
"""For one placement, or twice as many if a king must walk."""

_CROWDED_AFTER = 12
"""Plies after which waiting moves start to capture, to thin the board out."""


def stage(script: Script, colour: chess.Color, rng: Random) -> LegalGame | None:
    """A game that follows the script and leaves `colour` to move."""
    planner = _Planner(rng)
    for step in script:
        if not (planner.play(step) if isinstance(step, chess.Move) else planner.arrange(step)):
            return None
    return planner.game if planner.give_turn(colour) else None


class _Planner:
    def __init__(self, rng: Random) -> None:
        self.game = LegalGame()
        self._board = self.game.board
        self._chance = rng
        self._wanted: Placement = {}
        self._reserved = 0

    def arrange(self, placement: Placement) -> bool:
        self._wanted = placement
        self._reserved = sum(chess.BB_SQUARES[square] for square in placement)
        kings_walk = any(self._is_king(square) for square in self._unmet())
        for spent in range(2 * _MOST_PLIES if kings_walk else _MOST_PLIES):
            unmet = self._unmet()
            if not unmet:
                return True
            move = self._useful_move(unmet) or self._waiting_move(unmet, capturing=spent > _CROWDED_AFTER)
            if move is None:
                return False
            self.game.push(move)
        return False

    def play(self, move: chess.Move) -> bool:
        colour = self._board.color_at(move.from_square)
        self._reserved |= chess.BB_SQUARES[move.from_square] | chess.BB_SQUARES[move.to_square]
        if colour is None or not self.give_turn(colour) or not self._board.is_legal(move):
            return False
        self.game.push(move)
        return True

    def give_turn(self, colour: chess.Color) -> bool:
        if self._board.turn != colour and (move := self._waiting_move([], capturing=False)):
            self.game.push(move)
        return self._board.turn == colour

    def _unmet(self) -> list[chess.Square]:
        return [square for square, piece in self._wanted.items() if self._board.piece_at(square) != piece]

    def _is_king(self, square: chess.Square) -> bool:
        piece = self._wanted[square]
        return piece is not None and piece.piece_type == chess.KING

    def _useful_move(self, unmet: list[chess.Square]) -> chess.Move | None:
        """A move that clears a square or brings a piece nearer to one."""
        board, free = self._board, chess.BB_ALL & ~self._reserved
        for square in self._chance.sample(unmet, len(unmet)):
            piece, here = self._wanted[square], chess.BB_SQUARES[square]
            # A piece that is to be captured where it stands stays there.
            if board.color_at(square) == board.turn and (piece is None or piece.color == board.turn):
                move = self._any(unmet, here, free | board.occupied if board.pawns & here else free)
                move = move or self._any(unmet, here, chess.BB_ALL) or self._make_room(unmet, here)
            elif piece is None:
                move = self._any(unmet, free, here) if board.occupied & here & ~board.kings else None
            else:
                move = self._bring(piece, square, unmet) if piece.color == board.turn else None
            if move:
                return move
        return None

    def _bring(self, piece: chess.Piece, goal: chess.Square, unmet: list[chess.Square]) -> chess.Move | None:
        """The first step of a shortest route, which may run over enemy pieces that the script can spare."""
        board = self._board
        placed = self._reserved & ~sum(chess.BB_SQUARES[square] for square in unmet)
        candidates = board.pieces_mask(piece.piece_type, piece.color) & ~placed
        closed = board.occupied_co[piece.color] | board.kings | self._needed(unmet) & ~chess.BB_SQUARES[goal]
        if piece.piece_type == chess.KING:
            for enemy in chess.scan_forward(board.occupied_co[not piece.color]):
                closed |= board.attacks_mask(enemy)
        frontier: list[tuple[int, chess.Move | None]] = [(at, None) for at in chess.scan_forward(candidates)]
        self._chance.shuffle(frontier)
        for square, first in frontier:
            for target in chess.scan_forward(self._steps(piece, square) & ~closed):
                move = first or chess.Move(square, target)
                if first is None and not (board.is_legal(move) and self._is_quiet(move, unmet)):
                    continue
                if target == goal:
                    return move
                closed |= chess.BB_SQUARES[target]
                frontier.append((target, move))
        # What stops a king is mostly the enemy's pieces, and waiting moves take those.
        odds = 0.25 if piece.piece_type == chess.KING else 0.7
        return self._make_room(unmet, candidates) if self._chance.random() < odds else None

    def _steps(self, piece: chess.Piece, square: chess.Square) -> chess.Bitboard:
        board = self._board
        if piece.piece_type != chess.PAWN:
            return reach(piece.piece_type, square, board.occupied)
        shift, third = (
            (chess.shift_up, chess.BB_RANK_3) if piece.color else (chess.shift_down, chess.BB_RANK_6)
        )
        ahead = shift(chess.BB_SQUARES[square]) & ~board.occupied
        ahead |= shift(ahead & third) & ~board.occupied
        return ahead | chess.BB_PAWN_ATTACKS[piece.color][square] & board.occupied

    def _make_room(self, unmet: list[chess.Square], hemmed_in: chess.Bitboard) -> chess.Move | None:
        around = 0
        for square in chess.scan_forward(hemmed_in):
            around |= self._board.attacks_mask(square)
        around &= ~self._needed(unmet) & ~self._board.kings
        return self._any(unmet, around, chess.BB_ALL & ~self._reserved)

    def _waiting_move(self, unmet: list[chess.Square], capturing: bool) -> chess.Move | None:
        """A move that spoils nothing."""
        board, free = self._board, chess.BB_ALL & ~self._reserved
        spare = ~self._needed(unmet) & ~board.kings
        choices = [(spare, free & ~board.occupied), (free, free)]
        if capturing:
            choices.insert(0, (spare, free & board.occupied))
        if board.is_check():
            choices.append((free, chess.BB_ALL))
        return next(filter(None, (self._any(unmet, sources, targets) for sources, targets in choices)), None)

    def _needed(self, unmet: list[chess.Square]) -> chess.Bitboard:
        """Pieces on the script's squares, and those that may yet have to go there."""
        needed = self._reserved & self._board.occupied
        for square, piece in self._wanted.items():
            if piece is None:
                needed &= ~chess.BB_SQUARES[square]
            elif square in unmet:
                file = chess.BB_FILES[square & 7] if piece.piece_type == chess.PAWN else chess.BB_ALL
                needed |= self._board.pieces_mask(piece.piece_type, piece.color) & file
        return needed

    def _any(self, unmet: list[chess.Square], sources: int, targets: int) -> chess.Move | None:
        board = self._board
        targets &= ~(self._needed(unmet) & board.occupied)
        return random_move(
            board,
            self._chance,
            sources,
            targets,
            lambda move: not board.is_castling(move) and self._is_quiet(move, unmet),
        )

    def _is_quiet(self, move: chess.Move, unmet: list[chess.Square]) -> bool:
        """A check forces the other side's hand, so only the move that finishes a placement may give one."""
        finishes = len(unmet) == 1 and unmet[0] in (move.from_square, move.to_square)
        return finishes or not self._board.gives_check(move)
