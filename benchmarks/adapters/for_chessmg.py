from chessmg import ChessPosition

PLAY_REFUSES_ILLEGAL = True


def new_game(fen):
    return ChessPosition(fen) if fen else ChessPosition()


def play(game, move):
    game.make_move(move)


def legal_moves(game):
    return [move.uci for move in game.legal_moves()]


def describe(game):
    return game.fen, game.is_check


def status(game):
    return {"checkmate": game.is_checkmate, "stalemate": game.is_stalemate}


def undo(game):
    if game.undo_move() is None:
        raise ValueError("undo refused")
