"""Does the library know mate, stalemate and each kind of draw?"""

from collections.abc import Iterator
from random import Random

import chess

from fuzz.history import History
from fuzz.programs.comparing import Aspect
from fuzz.programs.library import Library
from fuzz.programs.program import Ability
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit
from fuzz.programs.repetition import Trait, traits_of_false_repetition, traits_of_repetition
from fuzz.search import endings
from fuzz.search.repetitions import Twist, repeating_game

_NAMES = {
    "checkmate": "mate",
    "stalemate": "stalemate",
    "insufficient_material": "insufficient material",
    "fifty_moves": "a draw by the fifty-move rule",
    "threefold": "a threefold repetition",
}


class Status(Question[Library]):
    name = "status"
    needs = (Ability.STATUS,)

    def faults(self, visit: Visit[Library]) -> Iterator[Fault]:
        board, view = visit.board, visit.view(visit.history)
        status = view.status
        if status is None:
            [status] = visit.program.call(visit.history, [("status",)]).values()
        for name, is_claimed in status.items():
            if _due(board, name) in (None, is_claimed) or not visit.has_position(visit.history):
                continue
            # A wrong idea of check is what confuses mate with stalemate.
            if name.endswith("mate") and Aspect.CHECK in visit.wrong_aspects(visit.history):
                continue
            traits = _traits(board, name, is_claimed)
            headline = f"sees {_NAMES[name]} where there is none" if is_claimed else f"misses {_NAMES[name]}"
            headline += f", {traits[0].words}" if traits else ""
            keys = [trait.key for trait in traits]
            notes = [f"It gives {name} as {str(is_claimed).lower()}."]
            matter = f"{name}-{'false' if is_claimed else 'missed'}"
            yield Fault(FaultKind.WRONG_STATUS, visit.history, view.sent, headline, notes, matter, keys)

    def positions(self, program: Library, rng: Random, round_number: int) -> Iterator[History]:
        for twist in Twist:
            history, returns = repeating_game(twist, rng)
            # A twist that makes the first position another one puts the third occurrence off by one return.
            yield from (
                history.first(plies)
                for plies in (returns[1], returns[2] if rng.getrandbits(1) else returns[1] + 1)
            )
        yield from endings.little_material(rng, round_number)
        yield from endings.near_fifty_moves(rng, round_number)


def _due(board: chess.Board, name: str) -> bool | None:
    """Return the right answer, or None if programs differ by convention."""
    if name == "checkmate":
        return board.is_checkmate()
    if name == "stalemate":
        return board.is_stalemate()
    if name == "threefold":
        return board.is_repetition(3)
    if name == "fifty_moves":
        is_open = board.halfmove_clock == 99 or (board.halfmove_clock > 99 and not any(board.legal_moves))
        return None if is_open else board.halfmove_clock >= 100

    if board.pawns | board.rooks | board.queens:
        return False
    minors = [board.occupied_co[colour] & ~board.kings for colour in chess.COLORS]
    counts = sorted(map(chess.popcount, minors))
    if sum(counts) <= 1 or (counts == [1, 1] and not board.knights):
        return board.is_insufficient_material()
    for own in minors:
        bishops = own & board.bishops
        if bishops and (
            own & board.knights or (bishops & chess.BB_LIGHT_SQUARES and bishops & chess.BB_DARK_SQUARES)
        ):
            return False
    return None


def _traits(board: chess.Board, name: str, is_claimed: bool) -> list[Trait]:
    if name == "threefold":
        return traits_of_false_repetition(board) if is_claimed else traits_of_repetition(board)
    if name == "insufficient_material":
        pieces = [piece.symbol() for piece in board.piece_map().values() if piece.piece_type != chess.KING]
        white, black = (sorted(filter(is_of_side, pieces)) for is_of_side in (str.isupper, str.islower))
        return [Trait("material", f"with K{''.join(white)} against K{''.join(black).upper()}")]
    if name == "fifty_moves":
        return [Trait("clock", f"with the clock at {board.halfmove_clock}")]
    if board.has_legal_en_passant():
        return [Trait("en-passant", "though a capture en passant is legal")]
    if board.has_pseudo_legal_en_passant():
        return [Trait("en-passant", "where a capture en passant is illegal")]
    return []
