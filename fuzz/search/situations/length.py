"""How long the game is, and the endings and draws that the problem plays through."""

from bisect import bisect_right

from fuzz.generation.scenes import kinds
from fuzz.referee.records import LegalGame
from fuzz.situations.family import Family, Illegal, Legal, Trait
from oracle.notation import MATE

# Where a number gains a digit or outgrows a byte, and the statement's last.
_STAGES = [1, 2, 10, 100, 128, 200]
_DRAWS = [
    "after fifty quiet moves",
    "after seventy-five quiet moves",
    "after a repetition",
    "with too little to mate",
]

_LEGAL = Family(
    lambda number: Legal.OPENINGS if number < 10 else Legal.LONG_GAMES,
    "legal move from move {} on",
    _STAGES,
    sentence="A legal game may be very short or very long.",
    is_general=True,
    each=[200],
    once=[1],
    scene=kinds.at_move,
)
_VIOLATION = Family(
    Illegal.MOVE_NUMBER,
    "violation from move {} on",
    _STAGES,
    sentence="A violation may come on the first move or on a very late one.",
    is_general=True,
    each=[1],
    once=[10, 200],
    scene=kinds.at_move,
)
_LEGAL_IN_DRAW = Family(
    Legal.LONG_GAMES,
    "legal move {}",
    _DRAWS,
    sentence="The game goes on in a position where a draw could be declared.",
    once=_DRAWS[:2],
    scene=lambda rng, draw: kinds.at_move(rng, 100),
)
_VIOLATION_AT_END = Family(
    Illegal.MOVE_NUMBER,
    "violation {}",
    [*_DRAWS, "after mate", "after stalemate"],
    sentence="Moves are checked even after a mate or a drawn position.",
)
_LEGAL_AFTER_X = Family(
    Legal.MATES, "legal move after an X", sentence="The game goes on after a move marked X.", ruled_out=True
)
_VIOLATION_AFTER_X = Family(
    Illegal.MOVE_NUMBER,
    "violation after an X",
    sentence="Moves are checked even after one marked X.",
    ruled_out=True,
)


def length_traits(game: LegalGame) -> tuple[list[Trait], list[Trait]]:
    """Of any legal move that comes next, and of any violation."""
    board = game.board
    stage = _STAGES[bisect_right(_STAGES, board.fullmove_number) - 1]
    clock = board.halfmove_clock
    # Two returns to a position take eight plies, and the clock is far cheaper to ask than the history.
    holds = [
        clock >= 100,
        clock >= 150,
        clock >= 8 and board.is_repetition(3),
        board.is_insufficient_material(),
    ]
    draws = [draw for draw, true in zip(_DRAWS, holds, strict=True) if true]
    legal, violation = (
        [_LEGAL(stage), *map(_LEGAL_IN_DRAW, draws)],
        [_VIOLATION(stage), *map(_VIOLATION_AT_END, draws)],
    )
    if not any(board.generate_legal_moves()):
        violation.append(_VIOLATION_AT_END("after mate" if board.is_check() else "after stalemate"))
    if any(record.mark == MATE for record in game.records[-2:]):
        return [*legal, _LEGAL_AFTER_X()], [*violation, _VIOLATION_AFTER_X()]
    return legal, violation
