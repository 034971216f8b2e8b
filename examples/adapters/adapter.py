"""Makes a Python chess library speak to `vasyuki movegen`: vasyuki movegen -- python adapter.py

As written it is for Chessnut (pip install Chessnut). For your library, change the marked part.
"""

import sys

# --- Change from here ---
from Chessnut import Game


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
    """The FEN and whether it is check. Give None for either if the library cannot say."""
    return game.get_fen(), game.status in (Game.CHECK, Game.CHECKMATE)


# --- to here ---

for line in sys.stdin:
    command, *words = line.split() or [""]
    if command == "uci":
        print("uciok")
    elif command == "position":
        start, _, moves = " ".join(words).partition(" moves ")
        game = new_game(None if start == "startpos" else start.removeprefix("fen "))
        for move in moves.split():
            play(game, move)
    elif command == "d":
        fen, is_check = describe(game)
        if fen is not None:
            print(f"Fen: {fen}")
        if is_check is not None:
            print(f"Checkers: {'yes' if is_check else ''}")
    elif command == "go":
        listed = list(legal_moves(game))
        print(*(f"{move}: 1" for move in listed), f"Nodes searched: {len(listed)}", sep="\n")
    sys.stdout.flush()
