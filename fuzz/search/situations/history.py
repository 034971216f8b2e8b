"""How long the game is, and the endings and draws that the problem plays through."""

from bisect import bisect_right

import chess

from fuzz.search.situations.family import Family
from oracle.notation import MATE, Record

_STARTS = [1, 2, 10, 51, 100, 128, 200]
_STAGES = ["on move 1", "from move 2", "from move 10", "from move 51", "from move 100", "from move 128"]
_STAGES += ["on move 200"]
_STATES = ["after fifty quiet moves", "after seventy-five quiet moves", "after a repetition"]
_STATES += ["with too little to mate", "after a false X"]
_ENDS = ["after mate", "after stalemate"]

HISTORY = Family(
    "{} {}",
    ["legal move", "violation"],
    _STAGES + _STATES + _ENDS,
    possible=lambda verdict, when: verdict == "violation" or when not in _ENDS,
)


def circumstances(board: chess.Board, records: list[Record]) -> list[str]:
    """What is so of the game before any next move, to fill the second gap of HISTORY."""
    stuck = not any(board.generate_legal_moves())
    holds = [
        board.halfmove_clock >= 100,
        board.halfmove_clock >= 150,
        board.halfmove_clock >= 8 and board.is_repetition(3),
        board.is_insufficient_material(),
        not stuck and any(record.mark == MATE for record in records),
        stuck and board.is_check(),
        stuck and not board.is_check(),
    ]
    stage = _STAGES[bisect_right(_STARTS, board.fullmove_number) - 1]
    return [stage] + [name for name, true in zip(_STATES + _ENDS, holds, strict=True) if true]
