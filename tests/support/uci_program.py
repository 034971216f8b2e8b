"""A UCI program on python-chess, with the flaws that its arguments name."""

import sys
import time

import chess

FLAWS = set(sys.argv[1:])


def set_up(board, words):
    start, _, moves = " ".join(words).partition(" moves ")
    if start == "startpos":
        board = chess.Board()
    elif "keeps-position-for-fen" in FLAWS:
        return board
    elif "crashes-for-fen" in FLAWS:
        raise NotImplementedError
    else:
        board = chess.Board(start.removeprefix("fen "))
        if "fen-gives-all-rights" in FLAWS:
            board.castling_rights = chess.BB_CORNERS
    for move in map(chess.Move.from_uci, moves.split()):
        taken = board.is_en_passant(move) and move.to_square ^ 8
        board.push(move)
        if taken and "en-passant-leaves-pawn" in FLAWS:
            board.set_piece_at(taken, chess.Piece(chess.PAWN, board.turn))
    return board


def listed(board):
    moves = list(board.legal_moves)
    if "stalemate-crashes" in FLAWS and board.is_stalemate():
        raise IndexError
    if "repetition-ends-game" in FLAWS and board.is_repetition():
        return []
    if "no-underpromotion" in FLAWS:
        moves = [move for move in moves if move.promotion in (None, chess.QUEEN)]
    if "pinned-en-passant" in FLAWS:
        moves += [move for move in board.generate_pseudo_legal_ep() if move not in moves]
    if board.has_legal_en_passant():
        if "crashes" in FLAWS:
            raise ValueError("no en passant here")
        if "hangs" in FLAWS:
            time.sleep(600)
        if "garbles" in FLAWS:
            return [*map(str, moves), "e5xd6"]
    if "harmless-habits" in FLAWS:
        return [board.uci(move, chess960=True) for move in moves + moves[:1]]
    return list(map(str, moves))


board = chess.Board()
for count, line in enumerate(sys.stdin):
    if "leaks" in FLAWS and count == 200:
        raise MemoryError
    command, *words = line.split()
    if command == "uci":
        print("id name Flawed\nuciok")
    elif command == "position":
        board = set_up(board, words)
    elif command == "d" and "ignores-d" not in FLAWS:
        checkers = board.checkers() & ~(board.knights if "no-knight-check" in FLAWS else 0)
        print("Fen:", board.fen(en_passant="fen" if "harmless-habits" in FLAWS else "legal"))
        print("Checkers:", *map(chess.square_name, checkers))
    elif command == "go":
        moves = listed(board)
        if "only-a-total" not in FLAWS:
            print(*(f"{move}: 1" for move in moves), sep="\n")
        print(f"\nNodes searched: {len(moves)}")
    sys.stdout.flush()
