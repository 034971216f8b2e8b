"""An adapter for python-chess, with the flaws and the conventions that the variable FLAWS names."""

import os
import re

import chess
import chess.polyglot

FLAWS = set(os.environ.get("FLAWS", "").split())
PLAY_REFUSES_ILLEGAL = True


def new_game(fen):
    if fen and "reads-no-fen" in FLAWS:
        raise NotImplementedError
    if fen and "needs-skipped-square" in FLAWS and re.search(r"/\d?P[1-7]?/8/8/\S+ b - - 0", fen):
        raise ValueError("no en passant square")
    return chess.Board(fen or chess.STARTING_FEN)


def new_chess960(fen):
    return chess.Board(fen, chess960=True)


def _is_over(game):
    return "draws-end-game" in FLAWS and (
        game.is_repetition() or game.is_seventyfive_moves() or game.is_insufficient_material()
    )


def play(game, uci):
    move = chess.Move.from_uci(uci)
    if "lenient-promotion" in FLAWS and not game.is_legal(move):
        move = game.find_move(
            move.from_square, move.to_square, (move.promotion == chess.KING and chess.KING) or None
        )
    is_let_through = "plays-pinned" in FLAWS and game.is_pinned(game.turn, move.from_square)
    if _is_over(game) or not (game.is_pseudo_legal(move) if is_let_through else game.is_legal(move)):
        if "refusal-clears-en-passant" in FLAWS:
            game.ep_square = None
        raise ValueError(f"illegal: {uci}")
    if "refuses-long-castling" in FLAWS and game.is_queenside_castling(move):
        raise ValueError("no")
    game.push(move)


def legal_moves(game):
    moves = [] if _is_over(game) else list(game.legal_moves)
    if "other-spellings" in FLAWS:
        return [game.uci(move, chess960=True) for move in moves + moves[:1]]
    return [move.uci() for move in moves]


def describe(game):
    style = "fen" if "every-double-step" in FLAWS else "xfen" if "pawn-attacks" in FLAWS else "legal"
    fields = game.fen(en_passant=style, shredder=game.chess960 and "other-spellings" in FLAWS).split()
    if "clock-stops" in FLAWS:
        fields[4] = str(min(game.halfmove_clock, 100))
    if "number-wraps" in FLAWS:
        fields[5] = str(game.fullmove_number % 256)
    return " ".join(fields[:4] if "no-clocks" in FLAWS else fields), game.is_check()


def _occurrences(game):
    def identity(board):
        rights = None if "repetition-ignores-rights" in FLAWS else board.clean_castling_rights()
        may_take = (
            board.has_pseudo_legal_en_passant
            if "repetition-counts-pinned" in FLAWS
            else board.has_legal_en_passant
        )
        return board.board_fen(), board.turn, rights, may_take()

    past, now, count = game.copy(), identity(game), 1
    while past.move_stack and past.halfmove_clock:
        past.pop()
        count += identity(past) == now and bool(past.move_stack or "repetition-skips-start" not in FLAWS)
    return count


def status(game):
    if "status-raises" in FLAWS and game.is_check():
        raise KeyError("check")
    is_dead = game.is_insufficient_material()
    if "generous-draws" in FLAWS:
        is_dead |= game.occupied == game.kings | game.knights and chess.popcount(game.knights) <= 2
    if "any-bishops-draw" in FLAWS:
        is_dead |= game.occupied == game.kings | game.bishops
    limit = 50 if "fifty-plies" in FLAWS else 99 if "generous-draws" in FLAWS else 100
    is_flawed = any(flaw.startswith("repetition-") for flaw in FLAWS)
    return {
        "checkmate": game.is_checkmate(),
        "stalemate": game.is_stalemate(),
        "insufficient_material": is_dead,
        "fifty_moves": game.halfmove_clock >= limit,
        "threefold": _occurrences(game) >= 3 if is_flawed else game.is_repetition(),
    }


def write_san(game, uci):
    move = game.parse_uci(uci)
    san = game.san(move)
    if "castling-has-no-mark" in FLAWS and game.is_castling(move):
        return san.rstrip("+#")
    if "never-both-coordinates" in FLAWS:
        return re.sub(r"^([NBRQ][a-h])[1-8](?=x?[a-h][1-8])", r"\1", san)
    return san.replace("=", "") if "other-spellings" in FLAWS else san


def play_san(game, san):
    captures = [move for move in game.generate_legal_captures(game.pawns) if move.uci()[2:] == san]
    try:
        move = captures[0] if captures and "step-means-capture" in FLAWS else game.parse_san(san)
    except chess.AmbiguousMoveError:
        if "takes-ambiguous" not in FLAWS or not re.match("[NBRQ][a-h1-8]x?[a-h]", san):
            raise
        move = next(game.generate_legal_moves(to_mask=chess.BB_SQUARES[chess.parse_square(san[-2:])]))
    if "no-san-en-passant" in FLAWS and game.is_en_passant(move):
        raise ValueError("no piece to take")
    game.push(move)


def undo(game):
    move = game.pop()
    if "undo-keeps-promotion" in FLAWS and move.promotion:
        chess.BaseBoard.set_piece_at(game, move.from_square, chess.Piece(move.promotion, game.turn))


def key(game):
    return chess.polyglot.zobrist_hash(game)
