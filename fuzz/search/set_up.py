"""Positions that are set up and not played to, which is about ten times as quick."""

from itertools import islice
from random import Random

import chess

from fuzz.history import Attempt, PlayedGame
from fuzz.search.planner import play_out
from fuzz.search.staging import attempt_in, scripts_for
from fuzz.situations.family import Situation
from fuzz.situations.geometry import INNER_RANKS, contains, mask_of
from fuzz.situations.script import NoRoom, Placement, Script, Step, pick_square

_FULL_SET = chess.BaseBoard()
_BYSTANDERS = [piece for piece in _FULL_SET.piece_map().values() if piece.piece_type != chess.KING]
_MOST_BYSTANDERS = 8
_MOST_SCRIPTS, _MOST_FAILURES = 40, 12


def place_at_random(board: chess.Board, piece: chess.Piece, squares: chess.Bitboard, rng: Random) -> None:
    """Put the piece on an empty one of these squares. Raises NoRoom if there is none."""
    squares &= ~board.occupied & (INNER_RANKS if piece.piece_type == chess.PAWN else chess.BB_ALL)
    # Most squares are free, so a few blind tries are quicker than listing them.
    for _ in range(4):
        square = rng.getrandbits(6)
        if contains(squares, square):
            break
    else:
        square = pick_square(rng, squares)
    board.set_piece_at(square, piece)


def board_with(
    placement: Placement, turn: chess.Color, rng: Random, reserved: chess.Bitboard = 0, bystanders: int = 0
) -> chess.Board:
    """Set up the placement, and put the missing kings and `bystanders` other pieces on free squares.

    The position may be illegal. No side gets more pieces of a kind than it starts a game with.
    """
    board = chess.Board(None)
    board.turn = turn
    for square, piece in placement.items():
        if piece:
            board.set_piece_at(square, piece)
    free = ~mask_of(placement) & ~reserved
    for colour in chess.COLORS:
        if not board.pieces_mask(chess.KING, colour):
            place_at_random(board, chess.Piece(chess.KING, colour), free, rng)
    for piece in rng.sample(_BYSTANDERS, bystanders):
        kind = piece.piece_type, piece.color
        if chess.popcount(board.pieces_mask(*kind)) < chess.popcount(_FULL_SET.pieces_mask(*kind)):
            place_at_random(board, piece, free, rng)
    return board


def is_plausible(board: chess.Board) -> bool:
    """Say whether a game could reach the position, as far as a quick look can tell."""
    if not board.is_valid():
        return False
    for colour in chess.COLORS:
        bishops = board.pieces_mask(chess.BISHOP, colour)
        promoted = max(0, chess.popcount(board.pieces_mask(chess.QUEEN, colour)) - 1)
        for squares in (chess.BB_LIGHT_SQUARES, chess.BB_DARK_SQUARES):
            promoted += max(0, chess.popcount(bishops & squares) - 1)
        for kind in (chess.KNIGHT, chess.ROOK):
            promoted += max(0, chess.popcount(board.pieces_mask(kind, colour)) - 2)
        if promoted + chess.popcount(board.pieces_mask(chess.PAWN, colour)) > 8:
            return False
    return True


def with_all_rights(board: chess.Board) -> chess.Board:
    """Give the right to castle to each king and rook that stand at home."""
    board.castling_rights = chess.BB_CORNERS
    board.castling_rights = board.clean_castling_rights()
    return board


def random_position(rng: Random, pieces: int, placement: Placement | None = None) -> chess.Board:
    """Set up a plausible position with the placement, the kings and about `pieces` other pieces."""
    while True:
        board = with_all_rights(board_with(placement or {}, rng.choice(chess.COLORS), rng, bystanders=pieces))
        if is_plausible(board) and not board.is_check() and not board.is_game_over():
            return board


def game_from(board: chess.Board) -> PlayedGame:
    return PlayedGame(board, board.fen(en_passant="fen"))


def set_up(situation: Situation, rng: Random) -> tuple[PlayedGame, Attempt] | None:
    """Return a game from a FEN, and a move that is in the situation when it is tried next.

    If the script has moves, its first placement is set up and the rest is played. Otherwise its final
    placement is set up.
    """
    failures = 0
    for script in islice(scripts_for(situation, rng), _MOST_SCRIPTS):
        is_direct = sum(isinstance(step, dict) for step in script.steps) == 1
        if all(isinstance(step, dict) for step in script.steps):
            script = Script([script.placement], script.last)
        try:
            game = _start_of(script, situation.colour, rng)
        except NoRoom:
            continue
        if play_out(game, script.steps, situation.colour, rng) and attempt_in(game, script.last, situation):
            return game, script.last
        # The situation may rest on how the position came about, and then no set-up is ever in it.
        failures += 1
        if failures == (_MOST_FAILURES if is_direct else 3):
            break
    return None


def _start_of(script: Script, colour: chess.Color, rng: Random) -> PlayedGame:
    first, *later = script.steps
    assert isinstance(first, dict), "a script starts with a placement"
    turn = colour
    if later and isinstance(later[0], chess.Move):
        mover = first.get(later[0].from_square)
        turn = mover.color if mover else colour

    reserved = mask_of(square for step in [*later, script.last.move] for square in _squares_of(step))
    board = board_with(first, turn, rng, reserved, rng.randint(0, _MOST_BYSTANDERS))
    for step in later:
        # The planner cannot bring a piece that is not on the board.
        for piece in step.values() if isinstance(step, dict) else ():
            if piece and not board.pieces_mask(piece.piece_type, piece.color):
                place_at_random(board, piece, ~reserved & ~mask_of(first), rng)
    if not is_plausible(with_all_rights(board)):
        raise NoRoom
    return game_from(board)


def _squares_of(step: Step) -> list[chess.Square]:
    if isinstance(step, chess.Move):
        return [step.from_square, step.to_square]
    return list(step) if isinstance(step, dict) else []
