import rust_chess

PLAY_REFUSES_ILLEGAL = True


def new_game(fen):
    return rust_chess.Board(fen)


def play(game, move):
    game.make_move(rust_chess.Move.from_uci(move))


def legal_moves(game):
    game.reset_move_generator()  # Iterating exhausts it, as documented.
    return [move.get_uci() for move in game.generate_legal_moves()]


def describe(game):
    return game.get_fen(), game.is_check()


def status(game):
    return {
        "checkmate": game.is_checkmate(),
        "stalemate": game.is_stalemate(),
        "insufficient_material": game.is_insufficient_material(),
        "fifty_moves": game.is_fifty_moves(),
        "threefold": game.is_threefold_repetition(),
    }


def play_san(game, san):
    game.make_move(game.get_move_from_san(san))


def key(game):
    return game.zobrist_hash
