import nchess
from nchess import const

PLAY_REFUSES_ILLEGAL = True


def new_game(fen):
    return nchess.Board(fen) if fen else nchess.Board()


def play(game, move):
    if not game.step(move):
        raise ValueError(f"refused: {move}")


def legal_moves(game):
    # A move's only text is Move("e2e4").
    return [str(move).split('"')[1] for move in game.generate_legal_moves()]


def describe(game):
    return game.fen(), game.is_check


def status(game):
    state = game.get_game_state(game.can_move)
    return {
        "checkmate": state in (const.STATE_WHITE_WIN, const.STATE_BLACK_WIN),
        "stalemate": state == const.STATE_STALEMATE,
        "insufficient_material": game.is_insufficient_material,
        "fifty_moves": game.is_fifty_moves,
        "threefold": game.is_threefold,
    }


def undo(game):
    game.undo()
