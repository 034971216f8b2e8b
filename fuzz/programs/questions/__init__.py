"""The questions that a chess program is asked. Each has a module of its own and a place in these lists."""

from fuzz.programs.engine import Engine
from fuzz.programs.library import Library
from fuzz.programs.program import Program
from fuzz.programs.questions.check import Check
from fuzz.programs.questions.chess960 import Chess960
from fuzz.programs.questions.fen import Fen
from fuzz.programs.questions.keys import OtherKey, SameKey
from fuzz.programs.questions.legal_moves import LegalMoves
from fuzz.programs.questions.new_position import NewPosition
from fuzz.programs.questions.own_fen import OwnFen
from fuzz.programs.questions.perft import PerftThree, PerftTwo
from fuzz.programs.questions.playing import Playing
from fuzz.programs.questions.question import Question
from fuzz.programs.questions.refusing import Refusing
from fuzz.programs.questions.san import ReadSan, WriteSan
from fuzz.programs.questions.score import Score
from fuzz.programs.questions.status import Status
from fuzz.programs.questions.undo import Undo

_FOR_ALL: list[Question[Program]] = [
    Playing(),
    LegalMoves(),
    Check(),
    Fen(),
    NewPosition(),
    SameKey(),
    OtherKey(),
    Chess960(),
]

FOR_ENGINES: list[Question[Engine]] = [
    *_FOR_ALL,
    PerftTwo(),
    PerftThree(),
    Score(),
]

FOR_LIBRARIES: list[Question[Library]] = [
    *_FOR_ALL,
    Status(),
    WriteSan(),
    ReadSan(),
    Refusing(),
    Undo(),
    OwnFen(),
]
