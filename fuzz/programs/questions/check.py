"""Does the program know whether it is check?"""

from collections.abc import Iterator

import chess

from fuzz.programs.comparing import Aspect
from fuzz.programs.legality import piece_named
from fuzz.programs.program import Ability, Program
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit
from fuzz.situations.family import FindingKey
from fuzz.situations.values import Piece


class Check(Question[Program]):
    name = "check"
    needs = (Ability.SHOWS_CHECK,)

    def faults(self, visit: Visit[Program]) -> Iterator[Fault]:
        board, history, wrong = visit.board, visit.plainest, visit.wrong_aspects(visit.plainest)
        if Aspect.CHECK not in wrong or {Aspect.PIECES, Aspect.TURN} & set(wrong):
            return
        sent = visit.view(history).sent
        if not board.is_check():
            yield Fault(
                FaultKind.WRONG_CHECK, history, sent, "sees a check where there is none", matter="false"
            )
            return

        checkers = " and ".join(piece_named(board, square) for square in board.checkers())
        piece = Piece(board.piece_type_at(chess.msb(board.checkers_mask())) or chess.PAWN)
        headline, keys = f"misses a check by a {piece}", [FindingKey("by", piece)]
        if len(board.checkers()) > 1:
            headline, keys = "misses a double check", [FindingKey("double"), *keys]
        if board.is_checkmate():
            headline, keys = "sees no check at mate", [FindingKey("mate"), *keys]
        note = f"It sees no check, but there is one from {checkers}."
        yield Fault(FaultKind.WRONG_CHECK, history, sent, headline, [note], "missed", keys)
