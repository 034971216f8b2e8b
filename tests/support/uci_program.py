"""A UCI engine on python-chess, with the flaws and the habits that its arguments name.

An argument such as `perft=divide {}` or `line={} -> {}` sets its dialect.
"""

import re
import sys
import threading
import time

import chess
import chess.polyglot

FLAWS = set(sys.argv[1:])
DIALECT = {"perft": "go perft {}", "line": "{}: {}", "total": "Nodes searched: {}", "board": "d"}
DIALECT |= dict(argument.split("=", 1) for argument in FLAWS if "=" in argument)
OPTIONS = {"UCI_Chess960": "false"}
VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}


def from_fen(fen, previous):
    if "reads-no-fen" in FLAWS:
        return previous
    if "crashes-for-fen" in FLAWS or ("crashes-without-rights" in FLAWS and fen.split()[2] == "-"):
        raise NotImplementedError
    board = chess.Board(fen, chess960=OPTIONS["UCI_Chess960"] == "true")
    if "fen-gives-all-rights" in FLAWS and not board.chess960:
        board.castling_rights = chess.BB_CORNERS
    if "keeps-rights" in FLAWS and not board.chess960:
        board.castling_rights |= previous.castling_rights
    if "keeps-turn" in FLAWS and board.turn == chess.WHITE and not board.is_check():
        board.turn = previous.turn
    if "ignores-clock" in FLAWS:
        board.halfmove_clock = 0
    return board


def push(board, move):
    victim = move.to_square ^ 8 if board.is_en_passant(move) else None
    is_castling = board.is_castling(move)
    board.push(move)
    if victim and "en-passant-leaves-pawn" in FLAWS:
        chess.BaseBoard.set_piece_at(board, victim, chess.Piece(chess.PAWN, board.turn))
    if is_castling and "castling-resets-clock" in FLAWS:
        board.halfmove_clock = 0


def set_up(words, previous):
    start, _, moves = " ".join(words).partition(" moves ")
    board = chess.Board() if start == "startpos" else from_fen(start.removeprefix("fen "), previous)
    for ply, uci in enumerate(moves.split()):
        if "stops-at-fivefold" in FLAWS and board.is_fivefold_repetition():
            raise ValueError("the game is over")
        if "short-history" in FLAWS and ply == 600:
            raise IndexError
        push(board, chess.Move.from_uci(uci))
    return board


def moves_of(board):
    moves = list(board.pseudo_legal_moves if "pseudo-legal" in FLAWS else board.legal_moves)
    if "short-list" in FLAWS and len(moves) > 128:
        raise IndexError
    if "repetition-ends-game" in FLAWS and board.is_repetition():
        return []
    if "no-underpromotion" in FLAWS:
        moves = [move for move in moves if move.promotion in (None, chess.QUEEN)]
    if "pinned-en-passant" in FLAWS:
        moves += [move for move in board.generate_pseudo_legal_ep() if move not in moves]
    if "promotion-cannot-block" in FLAWS and board.is_check():
        moves = [move for move in moves if not move.promotion or board.is_capture(move)]
    if "castles-over-rooks" in FLAWS and not board.chess960:
        others = board.pieces_mask(chess.ROOK, board.turn) & ~chess.BB_CORNERS
        without = board.copy(stack=False)
        for square in chess.scan_forward(others):
            without.remove_piece_at(square)
        moves += [move for move in without.generate_castling_moves() if move not in moves]
    if "king-must-move-to-castle" in FLAWS:
        is_at_goal = board.king(board.turn) in (chess.G1, chess.G8)
        moves = [move for move in moves if not (is_at_goal and board.is_kingside_castling(move))]
    if board.has_legal_en_passant():
        if "crashes" in FLAWS:
            raise ValueError("no en passant here")
        if "hangs" in FLAWS:
            time.sleep(600)
    return moves


def count(board, move, depth):
    if depth == 1:
        return 1
    board.push(move)
    if "perft-forgets-en-passant" in FLAWS:
        board.ep_square = None
    total = sum(count(board, reply, depth - 1) for reply in moves_of(board))
    board.pop()
    return total


def perft(board, depth):
    if depth == 1 and "crashes-at-depth-1" in FLAWS:
        raise IndexError
    time.sleep(0.4 if "slow" in FLAWS else 0)
    is_king_on_rook = board.chess960 or "harmless-habits" in FLAWS
    counts = [
        (board.uci(move, chess960=is_king_on_rook), count(board, move, depth)) for move in moves_of(board)
    ]
    if "lists-a1a1" in FLAWS and board.is_check():
        counts.append(("a1a1", 1))
    lines = ["info string thinking"] * (2100 if "chatty" in FLAWS else 0)
    lines += [DIALECT["line"].format(*pair) for pair in counts if DIALECT["line"]]
    if "debugs" in FLAWS:
        lines[:0] = [f"Debug: move {move} has {number} nodes" for move, number in counts[:1]]
    is_garbled = "garbles" in FLAWS and board.has_legal_en_passant()
    lines.append(DIALECT["total"].format(sum(number for _, number in counts) + is_garbled))
    sys.stdout.write("\n".join(lines) + "\n")


def score(board):
    """Return the score of a search to depth 1."""
    scores = [-9000]
    for move in list(board.legal_moves):
        board.push(move)
        is_fifty = board.halfmove_clock >= 100 and "no-fifty-moves" not in FLAWS
        if board.is_checkmate() and not (is_fifty and "fifty-before-mate" in FLAWS):
            return "mate 1"
        pieces = board.piece_map().values()
        material = sum(
            VALUES.get(piece.piece_type, 0) * (-1 if piece.color == board.turn else 1) for piece in pieces
        )
        scores.append(0 if is_fifty or (board.is_repetition() and "no-repetition" not in FLAWS) else material)
        board.pop()
    return f"cp {max(scores)}"


def show(board):
    if "harmless-habits" in FLAWS:
        board = board.copy()
        board.halfmove_clock = min(board.halfmove_clock, 100)
    print("Fen:", board.fen(en_passant="fen" if "harmless-habits" in FLAWS else "legal"))
    key = chess.polyglot.zobrist_hash(board)
    if "key-counts-promotions" in FLAWS:
        key ^= board.promoted
    if "key-without-rights" in FLAWS:
        key ^= chess.polyglot.ZobristHasher(chess.polyglot.POLYGLOT_RANDOM_ARRAY).hash_castling(board)
    print(f"Key: {key:016X}")
    checkers = board.checkers() & ~(board.knights if "no-knight-check" in FLAWS else 0)
    print(
        "Checkers:",
        *([] if "no-check-at-mate" in FLAWS and board.is_checkmate() else map(chess.square_name, checkers)),
    )


def main():
    board = chess.Board()
    for number, line in enumerate(sys.stdin):
        command, *words = line.split()
        asked = re.fullmatch(DIALECT["perft"].replace("{}", r"(\d)") + r"( \S+/.*)?", line.strip())
        if "leaks" in FLAWS and number == 300:
            raise MemoryError
        if asked:
            position = chess.Board(asked[2]) if asked[2] and "takes-fen" in FLAWS else board
            if "takes-fen" in FLAWS and not asked[2]:
                position = chess.Board("8/8/8/3k4/8/8/3K4/8 w - -")
            worker = threading.Timer(0.01, perft, (position.copy(), int(asked[1])))
            worker.start() if "counts-on-thread" in FLAWS else worker.function(*worker.args)
        elif command == "uci":
            print("id name Flawed 1.0")
            print("option name UCI_Chess960 type check default false" * ("chess960" in FLAWS))
            print("option name MultiPV type spin default 1 min 1 max 256" * ("multi-pv" in FLAWS))
            print("uciok")
        elif command == "isready":
            print("readyok")
        elif command == "setoption":
            OPTIONS[words[1]] = words[3]
        elif command == "position":
            board = set_up(words, board)
        elif command == DIALECT["board"]:
            show(board)
        elif command == "go":
            best = "cp 0" if "multi-pv" in FLAWS else score(board.copy())
            for move in moves_of(board)[: int(OPTIONS.get("MultiPV", 1))]:
                print(f"info depth 1 score {best} pv {move}")
            print("bestmove", *moves_of(board)[:1] or ["(none)"])
        if command in ("uci", "isready") or "needs-isready" not in FLAWS:
            sys.stdout.flush()


sys.stdout.reconfigure(write_through=False)
main()
