"""Shrinking a game whose start position may change too."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import chess

from fuzz.history import History
from fuzz.search.set_up import is_plausible
from fuzz.shrinker import passes
from fuzz.shrinker.draft import Draft
from fuzz.shrinker.restaging import restage
from fuzz.shrinker.shrinker import Pass, shrink_draft

_MOST_PLIES_EDITED = 60
"""The passes that edit single moves would take too long on a longer game."""


def cut_the_end(draft: Draft) -> Iterator[Draft]:
    for kept in passes.lengths_to_keep(len(draft.moves)):
        yield draft.with_moves(draft.moves[:kept])


def start_later(draft: Draft) -> Iterator[Draft]:
    length = len(draft.moves)
    for kept in dict.fromkeys([*range(min(length, 4)), *passes.lengths_to_keep(length)]):
        yield draft.with_start(draft.history.first(length - kept).board(), draft.moves[length - kept :])


def remove_pieces(draft: Draft) -> Iterator[Draft]:
    """Remove all the pieces of one side or of one kind, and then each piece alone."""
    start = draft.history.start_board()
    moved = chess.SquareSet(
        square for move in draft.history.moves for square in (move.from_square, move.to_square)
    )
    spare = start.occupied & ~start.kings
    groups = [spare & ~int(moved) & group for group in (*start.occupied_co, start.pawns)]
    for removed in [
        *filter(None, groups),
        *(chess.BB_SQUARES[square] for square in chess.scan_forward(spare)),
    ]:
        board = start.copy()
        for square in chess.scan_forward(removed):
            board.remove_piece_at(square)
        board.castling_rights = board.clean_castling_rights()
        if is_plausible(board):
            yield draft.with_start(board, draft.moves)


def simplify_start(draft: Draft) -> Iterator[Draft]:
    """Drop the start's en passant square, its counters and each right to castle."""
    start = draft.history.start_board()
    changes: list[dict[str, object]] = [{"ep_square": None}, {"halfmove_clock": 0}]
    changes.append({"fullmove_number": 1 + start.halfmove_clock // 2})
    for rook in chess.scan_forward(start.castling_rights):
        changes.append({"castling_rights": start.castling_rights & ~chess.BB_SQUARES[rook]})
    for change in changes:
        board = start.copy()
        for name, value in change.items():
            setattr(board, name, value)
        yield draft.with_start(board, draft.moves)


def leave_chess960(draft: Draft) -> Iterator[Draft]:
    if draft.history.is_chess960:
        board = draft.history.start_board()
        board.chess960 = False
        board.castling_rights = board.clean_castling_rights()
        yield replace(draft, history=History()).with_start(board, draft.moves)


def edit_moves(draft: Draft) -> Iterator[Draft]:
    if len(draft.moves) <= _MOST_PLIES_EDITED:
        for propose in (
            restage,
            passes.drop_holes,
            passes.drop_move_pairs,
            passes.drop_routes,
            passes.shorten_routes,
        ):
            yield from propose(draft)


def shrink_history(
    history: History, still_shows: Callable[[History], bool], reads_fen: bool, seconds: float
) -> History:
    """Return the smallest game found in that time for which the predicate holds, as it does for this one."""
    chosen: list[Pass[Draft]] = [cut_the_end, edit_moves, passes.change_colours, passes.postpone_moves]
    if reads_fen:
        chosen = [leave_chess960, start_later, cut_the_end, remove_pieces, simplify_start, edit_moves]
    draft = Draft(history.moves, history)
    return shrink_draft(draft, lambda smaller: still_shows(smaller.history), chosen, seconds).history
