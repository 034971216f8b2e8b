"""Can the program read the FEN that it gives?"""

from collections.abc import Iterator
from dataclasses import replace

import chess

from fuzz.programs.process import Trouble
from fuzz.programs.program import Ability, Program
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit


class OwnFen(Question[Program]):
    name = "own-fen"
    needs = (Ability.SHOWS_FEN, Ability.READS_FEN)
    every = 4

    def faults(self, visit: Visit[Program]) -> Iterator[Fault]:
        view, true_fields = visit.view(visit.history), (visit.from_fen.start or chess.STARTING_FEN).split()
        # A program may leave out the last fields, and they are then filled in.
        fields = (view.fen or "").split()
        fields += true_fields[len(fields) :]
        # If its FEN is wrong, or is the one that it has been given, the other questions have covered it.
        if fields == true_fields or visit.wrong_aspects(visit.history) or visit.wrong_aspects(visit.from_fen):
            return
        try:
            again = visit.view(replace(visit.history, start=" ".join(fields), moves=()))
        except Trouble as trouble:
            sent, note = trouble.sent, f"When it is given that FEN, {trouble.what}."
        else:
            if again.count == view.count:
                return
            sent, note = again.sent, f"From that FEN it has {again.count} moves, not {view.count}."
        notes = [f"Its FEN: {view.fen}", note]
        yield Fault(
            FaultKind.WRONG_FEN, visit.history, view.sent + sent, "cannot read its own FEN", notes, "own"
        )
