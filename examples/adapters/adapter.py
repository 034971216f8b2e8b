"""An adapter for a Python chess library: vasyuki movegen --adapter adapter.py

As written it is for Chessnut (pip install Chessnut). Only the first three functions are required.
"""

from Chessnut import Game

PLAY_REFUSES_ILLEGAL = True


def new_game(fen):
    """`fen` is None for the initial position. If the library reads no FEN, raise an exception for one."""
    return Game(fen) if fen else Game()


def play(game, move):
    """Moves are in UCI: e2e4, e7e8q, and e1g1 for castling."""
    game.apply_move(move)


def legal_moves(game):
    """A promotion is four moves, one for each piece."""
    return game.get_moves()


def describe(game):
    """Return the FEN and whether it is check. Give None for either if the library cannot say."""
    return game.get_fen(), game.status in (Game.CHECK, Game.CHECKMATE)


def status(game):
    """The other keys are insufficient_material, fifty_moves and threefold."""
    state = game.status
    return {"checkmate": state == Game.CHECKMATE, "stalemate": state == Game.STALEMATE}
