"""An adapter as release 0.2.0 had users write one: it speaks UCI itself, and ignores `isready`."""

import sys

import chess


def new_game(fen):
    return chess.Board(fen) if fen else chess.Board()


def play(game, move):
    game.push_uci(move)


def legal_moves(game):
    return [move for move in game.legal_moves if move.promotion != chess.ROOK]


def describe(game):
    return game.fen(), game.is_check()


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
