"""What a program says of a position beside what python-chess says, with the conventions that are no bugs."""

import re
from collections import Counter
from contextlib import suppress
from enum import Enum

import chess

from fuzz.programs.program import View

# Programs differ, harmlessly, in what they do with counters beyond these.
_HIGHEST_CLOCK, _HIGHEST_MOVE_NUMBER = 100, 5000


class Aspect(Enum):
    """A part of what a program says of a position. The first six are the fields of a FEN."""

    PIECES = "placement of the pieces"
    TURN = "side to move"
    RIGHTS = "castling rights"
    EN_PASSANT = "en passant square"
    CLOCK = "halfmove clock"
    NUMBER = "move number"
    CHECK = "check"
    MOVES = "moves"


FIELDS = list(Aspect)[:6]
_FORMS = [r"[\w/]+", "[wb]", "-|[A-HKQa-hkq]+", "-|[a-h][1-8]", r"-?\d+", r"-?\d+"]


def perft(board: chess.Board, depth: int) -> int:
    if depth <= 1:
        return board.legal_moves.count() if depth else 1
    total = 0
    for move in list(board.legal_moves):
        board.push(move)
        total += perft(board, depth - 1)
        board.pop()
    return total


def draws_in(board: chess.Board) -> list[bool]:
    """For each rule by which some programs end the game, say whether it applies."""
    clock = board.halfmove_clock
    repeats = [clock >= 8 and board.is_repetition(count) for count in (3, 5)]
    pieces = board.occupied & ~board.kings
    has_only_minors = not pieces & ~(board.knights | board.bishops) and chess.popcount(pieces) <= 2
    return [*repeats, clock >= 100, clock >= 150, has_only_minors or board.is_insufficient_material()]


def in_uci(board: chess.Board, listed: list[str]) -> list[str]:
    """Rewrite a program's moves as python-chess writes them, where only the spelling differs."""
    spellings = {}
    for move in board.generate_castling_moves():
        is_short = board.is_kingside_castling(move)
        goal = chess.square(6 if is_short else 2, chess.square_rank(move.from_square))
        spellings["O-O" if is_short else "O-O-O"] = spellings[board.uci(move, chess960=True)] = move.uci()
        to_goal = chess.square_name(move.from_square) + chess.square_name(goal)
        if move.uci() not in listed and to_goal in listed:
            # In Chess960 the same text may also be a plain step of the king, and then it is listed twice.
            is_step = board.is_legal(chess.Move(move.from_square, goal)) and goal != move.to_square
            if listed.count(to_goal) > is_step:
                listed = listed.copy()
                listed[listed.index(to_goal)] = move.uci()
    moves = [spellings.get(uci, uci) for uci in listed]
    # Some engines print the four promotions without their letters.
    for uci, count in Counter(moves).items():
        if count == 4 and re.fullmatch("[a-h]7[a-h]8|[a-h]2[a-h]1", uci):
            moves = [other for other in moves if other != uci] + [uci + letter for letter in "qrbn"]
    return moves


def wrong_moves(board: chess.Board, view: View) -> tuple[list[str], list[str]]:
    """Return the legal moves that the view lacks, and its moves that are not legal."""
    if view.moves is None or (not view.moves and any(draws_in(board))):
        return [], []
    legal = {move.uci() for move in board.legal_moves}
    if legal == set(view.moves):
        return [], []
    listed = set(in_uci(board, list(view.moves)))
    return sorted(legal - listed), sorted(listed - legal)


def has_wrong_moves(board: chess.Board, view: View) -> bool:
    if view.moves is not None:
        return any(wrong_moves(board, view))
    return view.count != board.legal_moves.count() and not (view.count == 0 and any(draws_in(board)))


def wrong_fields(board: chess.Board, fen: str, true_fen: str | None = None) -> list[Aspect]:
    """Return the fields of a program's FEN that are wrong. A field that it leaves out is not."""
    true_fen = true_fen or board.fen(en_passant="fen")
    if fen == true_fen:
        return []
    # Programs that also play variants mark promoted pieces and add pockets.
    fields = re.sub(r"~|\[.*?\]", "", fen).split()
    if not all(re.fullmatch(form, field) for form, field in zip(_FORMS, fields, strict=False)):
        # A field may be empty, and splitting at runs of spaces has then moved the later ones up.
        fields = fen.split(" ")
    wrong = []
    for aspect, form, field, true_field in zip(FIELDS, _FORMS, fields, true_fen.split(), strict=False):
        if field != true_field and not _is_other_convention(board, aspect, field):
            wrong.append(aspect)
            if not re.fullmatch(form, field):
                break
    return wrong


def _is_other_convention(board: chess.Board, aspect: Aspect, field: str) -> bool:
    if aspect == Aspect.RIGHTS and field:
        theirs = board.copy(stack=False)
        with suppress(ValueError):
            theirs.set_castling_fen("".join(sorted(field)))
            return theirs.castling_rights == board.castling_rights
    if aspect == Aspect.EN_PASSANT:
        return field == "-" and not board.has_legal_en_passant()
    if aspect == Aspect.CLOCK:
        return board.halfmove_clock > _HIGHEST_CLOCK and field.isdecimal() and int(field) >= _HIGHEST_CLOCK
    return aspect == Aspect.NUMBER and board.fullmove_number > _HIGHEST_MOVE_NUMBER


def wrong_aspects(board: chess.Board, view: View, true_fen: str | None = None) -> list[Aspect]:
    wrong = [] if view.fen is None else wrong_fields(board, view.fen, true_fen)
    if view.is_check not in (None, board.is_check()):
        wrong.append(Aspect.CHECK)
    if has_wrong_moves(board, view):
        wrong.append(Aspect.MOVES)
    return wrong


def board_in(view: View, is_chess960: bool) -> chess.Board | None:
    """Return the position that the program believes it has, if it gives a FEN that can be read."""
    with suppress(ValueError):
        if view.fen:
            return chess.Board(" ".join(view.fen.split()[:4]), chess960=is_chess960)
    return None
