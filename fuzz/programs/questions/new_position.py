"""Does a FEN replace all of the position that the program had before?"""

from collections.abc import Iterator

from fuzz.history import History
from fuzz.programs.comparing import wrong_aspects
from fuzz.programs.program import Ability, Program
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit

_EVERY_RIGHT = History()
_NO_RIGHT = History.of(None, "e2e4 e7e6 e1e2 e8e7 a2a3 b7b5 a3a4 b5b4 c2c4")
"""Here Black is to move, nobody may castle, and a capture en passant is open."""


class NewPosition(Question[Program]):
    name = "new-position"
    needs = (Ability.READS_FEN,)
    every = 40

    def faults(self, visit: Visit[Program]) -> Iterator[Fault]:
        program, answers = visit.program, []
        for earlier in (_EVERY_RIGHT, _NO_RIGHT):
            sent = program.look(earlier).sent
            view = program.look(visit.from_fen)
            answers.append((wrong_aspects(visit.board, view), sent + view.sent, view))
        (wrong, sent, view), (wrong_too, _, _) = sorted(answers, key=lambda answer: -len(answer[0]))
        if wrong != wrong_too:
            aspect = next(
                aspect for aspect in wrong + wrong_too if (aspect in wrong) != (aspect in wrong_too)
            )
            headline = "keeps something of the previous position when it is given a FEN"
            notes = [
                f"After one position it gets the {aspect.value} wrong, and after another it gets that right."
            ]
            notes += [f"Its FEN: {view.fen}"] if view.fen else []
            yield Fault(FaultKind.WRONG_BOARD, visit.from_fen, sent, headline, notes, "previous-position")
