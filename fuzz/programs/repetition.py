"""What is special about a repetition, or about a position that only looks like one."""

from typing import NamedTuple

import chess

from fuzz.situations.family import FindingKey


class Trait(NamedTuple):
    """Something special about a fault's position."""

    name: str
    words: str
    """These words are added to the headline."""

    @property
    def key(self) -> FindingKey:
        return FindingKey(self.name)


def _with_same_pieces(board: chess.Board) -> list[chess.Board]:
    """Return the game's positions in which the pieces stand as they do in the last, the earliest first."""
    past, found = board.copy(), [board]
    while past.move_stack:
        past.pop()
        if chess.BaseBoard.__eq__(past, board):
            found.insert(0, past.copy())
    return found


def _state(board: chess.Board) -> tuple[object, ...]:
    return board.turn, board.clean_castling_rights(), board.has_legal_en_passant()


def traits_of_repetition(board: chess.Board) -> list[Trait]:
    first, *later = [past for past in _with_same_pieces(board) if _state(past) == _state(board)]
    after_double_step = "whose first position follows a double step"
    if first.ep_square is not None:
        traits = [Trait("double-step", after_double_step)]
        if first.has_pseudo_legal_en_passant():
            traits.insert(
                0, Trait("pinned-en-passant", f"{after_double_step} that only a pinned pawn could take")
            )
        if not first.move_stack:
            traits.insert(
                0, Trait("square-in-fen", "whose first position is a FEN with a needless en passant square")
            )
        return traits
    if len(later) > 2:
        return [Trait("fourth-time", "when the position has occurred more than three times")]
    if not first.move_stack:
        return [Trait("start", "whose first position is the start of the game")]
    if board.ply() - first.ply() > 12:
        return [Trait("far-apart", "whose positions lie far apart")]
    return []


def traits_of_false_repetition(board: chess.Board) -> list[Trait]:
    alike, traits = _with_same_pieces(board), []
    past = board.copy()
    while past.move_stack and not past.is_repetition(3):
        past.pop()
    if past.is_repetition(3):
        traits.append(Trait("earlier", "after an earlier one"))
    if len(alike) == 2:
        traits.append(Trait("twofold", "when a position has occurred only twice"))
    if len(alike) > 2:
        reasons = [
            Trait("turn", "since the side to move differs"),
            Trait("rights", "since the castling rights differ"),
            Trait("en-passant", "since a capture en passant was legal the first time"),
        ]
        parts = zip(*map(_state, alike), strict=True)
        traits += [reason for reason, values in zip(reasons, parts, strict=True) if len(set(values)) > 1]
    return traits
