"""Plays both sides, legally, so that a script comes true. It gives up soon, as trying again is cheap.

Its own moves are plain: no castling, en passant or promotion, and no king or rook while another piece
will do. So a game holds no history but what its script asks for.
"""

from collections.abc import Sequence
from random import Random

import chess

from fuzz.generation.directions import attacks, reach
from fuzz.generation.scenes.script import Placement, Step, WaitFor
from fuzz.referee.records import LegalGame
from fuzz.search.random_play import random_move

_MOST_PLIES = 40
"""For one placement, or three times as many if a king must walk."""

_CROWDED_AFTER = 12
"""Plies after which waiting moves start to capture, to thin the board out; after twice as many, all do."""

# How often a piece with no route has its neighbours moved away. What stops a king is mostly the enemy's
# pieces, and waiting moves take those.
_MAKE_ROOM, _MAKE_ROOM_FOR_KING = 0.7, 0.25

_HALF = {chess.WHITE: 2**32 - 1, chess.BLACK: 2**64 - 2**32}
_IMPOSSIBLE = 99


def stage(game: LegalGame, steps: Sequence[Step], colour: chess.Color, rng: Random) -> bool:
    """Play on so as to follow the steps and leave `colour` to move. On failure the game is as it was."""
    board, plies = game.board, len(game.records)
    if plies and effort(board, steps) >= _IMPOSSIBLE:
        return False
    planner = _Planner(board, rng)
    succeeded = all(map(planner.follow, steps)) and planner.give_turn(colour)
    moves = board.move_stack[plies:]
    game.take_back_to(plies)
    for move in moves if succeeded else ():
        game.push(move)
    return succeeded


def effort(board: chess.Board, steps: Sequence[Step]) -> int:
    """A rough count of the moves that the steps would take from this position."""
    wanted = {each for step in steps if isinstance(step, dict) for each in step.items()}
    return sum(_effort(board, square, piece) for square, piece in wanted if board.piece_at(square) != piece)


def _effort(board: chess.Board, square: chess.Square, piece: chess.Piece | None) -> int:
    here = chess.BB_SQUARES[square]
    leaving = (
        6 if board.kings & here else 3 if (board.pawns | board.rooks) & here else bool(board.occupied & here)
    )
    if piece is None:
        return leaving
    others = list(chess.scan_forward(board.pieces_mask(piece.piece_type, piece.color)))
    if piece.piece_type == chess.PAWN:
        ahead = [
            (((square >> 3) - (at >> 3)) * (1 if piece.color else -1), abs((square & 7) - (at & 7)))
            for at in others
        ]
        moves = [
            ranks + 4 * files for ranks, files in ahead if ranks >= files and not here & chess.BB_BACKRANKS
        ]
    elif piece.piece_type == chess.KING:
        moves = [3 * chess.square_distance(at, square) + 4 * (not _HALF[piece.color] & here) for at in others]
    else:
        moves = [1 if reach(piece.piece_type, at, board.occupied) & here else 3 for at in others]
    return leaving + min(moves, default=_IMPOSSIBLE)


class _Planner:
    def __init__(self, board: chess.Board, rng: Random) -> None:
        self._board = board
        self._rng = rng
        self._reserved = 0
        """The script's squares."""
        self._unmet: list[chess.Square] = []
        self._needed = 0
        """Pieces on the script's squares, and those that may yet have to go there."""

    def follow(self, step: Step) -> bool:
        board = self._board
        if isinstance(step, dict):
            return self._arrange(step)
        if isinstance(step, WaitFor):
            while board.fullmove_number < step.move_number and self.give_turn(not board.turn):
                pass
            return board.fullmove_number >= step.move_number
        colour = board.color_at(step.from_square)
        self._reserved |= chess.BB_SQUARES[step.from_square] | chess.BB_SQUARES[step.to_square]
        if colour is None or not self.give_turn(colour) or not board.is_legal(step):
            return False
        board.push(step)
        return True

    def give_turn(self, colour: chess.Color) -> bool:
        self._needed = self._reserved & self._board.occupied
        if self._board.turn != colour and (move := self._waiting_move()):
            self._board.push(move)
        return self._board.turn == colour

    def _arrange(self, placement: Placement) -> bool:
        board = self._board
        self._reserved = sum(chess.BB_SQUARES[square] for square in placement)
        king_walks = any(
            each and each.piece_type == chess.KING and board.piece_at(at) != each
            for at, each in placement.items()
        )
        for spent in range(_MOST_PLIES * (1 + 2 * king_walks)):
            self._survey(placement)
            if not self._unmet:
                return True
            move = self._useful_move(placement) or self._waiting_move(spent)
            if move is None:
                break
            board.push(move)
        return False

    def _survey(self, placement: Placement) -> None:
        board, self._unmet, self._needed = self._board, [], 0
        for square, piece in placement.items():
            here = chess.BB_SQUARES[square]
            alike = board.pieces_mask(piece.piece_type, piece.color) if piece else ~board.occupied
            if not alike & here:
                self._unmet.append(square)
            if piece:
                file = chess.BB_FILES[square & 7] if piece.piece_type == chess.PAWN else chess.BB_ALL
                self._needed |= here & board.occupied | (0 if alike & here else alike & file)

    def _useful_move(self, placement: Placement) -> chess.Move | None:
        """A move that clears a square or brings a piece nearer to one."""
        board, free = self._board, chess.BB_ALL & ~self._reserved
        for square in self._rng.sample(self._unmet, len(self._unmet)):
            piece, here = placement[square], chess.BB_SQUARES[square]
            # A piece that is to be captured where it stands stays there.
            if board.color_at(square) == board.turn and (
                piece is None or piece.color == board.turn or board.kings & here
            ):
                move = (
                    self._any(here, free & ~board.occupied)
                    or self._any(here, ~board.queens)
                    or self._make_room(here)
                )
            elif piece is None:
                move = self._any(free & ~board.kings, here) if board.pawns & here else None
            else:
                move = self._bring(piece, square) if piece.color == board.turn else None
            if move:
                return move
        return None

    def _bring(self, piece: chess.Piece, goal: chess.Square) -> chess.Move | None:
        """The first step of a shortest route, which may run over enemy pawns that the script can spare."""
        board = self._board
        placed = self._reserved & ~sum(chess.BB_SQUARES[square] for square in self._unmet)
        candidates = board.pieces_mask(piece.piece_type, piece.color) & ~placed
        closed = board.occupied_co[piece.color] | board.kings
        closed |= (self._needed | board.occupied & ~board.pawns) & ~chess.BB_SQUARES[goal]
        if piece.piece_type == chess.KING:
            for enemy in chess.scan_forward(board.occupied_co[not piece.color]):
                closed |= board.attacks_mask(enemy)
        frontier: list[tuple[int, chess.Move | None]] = [(at, None) for at in chess.scan_forward(candidates)]
        self._rng.shuffle(frontier)
        for square, first in frontier:
            for target in chess.scan_forward(self._steps(piece, square) & ~closed):
                frontier.append((target, move := first or chess.Move(square, target)))
                if target != goal:
                    closed |= chess.BB_SQUARES[target]
                elif board.is_legal(move) and self._is_plain(move):
                    return move
        odds = _MAKE_ROOM_FOR_KING if piece.piece_type == chess.KING else _MAKE_ROOM
        return self._make_room(candidates) if self._rng.random() < odds else None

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

    def _make_room(self, hemmed_in: chess.Bitboard) -> chess.Move | None:
        board, around = self._board, 0
        for square in chess.scan_forward(hemmed_in):
            around |= board.attacks_mask(square)
        return self._any(
            around & ~self._needed & ~board.kings & ~board.rooks,
            ~self._reserved & ~board.queens,
        )

    def _waiting_move(self, spent: int = 0) -> chess.Move | None:
        """A move that spoils as little as can be, unless many plies are spent on a board that is too full."""
        board, free = self._board, chess.BB_ALL & ~self._reserved
        spare, vacant = ~self._needed & ~board.kings & ~board.rooks, free & ~board.occupied
        choices = [(spare & ~board.pawns, vacant & _HALF[board.turn]), (spare, vacant), (free, vacant)]
        if spent > 2 * _CROWDED_AFTER:
            officers = ~self._needed & ~board.kings & ~board.pawns
            choices[0:1] = [
                (~self._needed, free & board.occupied),
                (officers, vacant & _HALF[not board.turn]),
            ]
        elif spent > _CROWDED_AFTER:
            choices.insert(0, (spare, free & board.occupied & ~board.queens))
        if board.is_check():
            choices += [(chess.BB_ALL, ~board.occupied), (chess.BB_ALL, chess.BB_ALL)]
        return next(filter(None, (self._any(sources, targets) for sources, targets in choices)), None)

    def _any(self, sources: chess.Bitboard, targets: chess.Bitboard) -> chess.Move | None:
        return random_move(
            self._board, self._rng, sources, targets & ~self._needed & chess.BB_ALL, self._is_plain
        )

    def _is_plain(self, move: chess.Move) -> bool:
        """A check forces the other side's hand, so only the move that finishes a placement may give one."""
        board = self._board
        if move.promotion or board.is_castling(move) or board.is_en_passant(move):
            return False
        return self._unmet in ([move.from_square], [move.to_square]) or not self._gives_check(move)

    def _gives_check(self, move: chess.Move) -> bool:
        """For a plain move this needs no `push`, which is dear."""
        board, source = self._board, chess.BB_SQUARES[move.from_square]
        king = chess.msb(board.kings & ~board.occupied_co[board.turn])
        occupied = board.occupied & ~source | chess.BB_SQUARES[move.to_square]
        piece = board.piece_at(move.from_square)
        direct = piece and attacks(piece, move.to_square, occupied) >> king & 1
        return bool(direct or board.attackers_mask(board.turn, king, occupied) & ~source)
