"""What a finding is about. Findings with equal causes count once."""

import traceback
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path


class Judge(Enum):
    REFEREE = auto()
    ORACLE = auto()


class Topic(Enum):
    """A question that the two judges answer differently."""

    POSSIBLE = auto()
    OWN_KING = auto()
    CASTLING = auto()
    PROMOTION = auto()
    CAPTURE = auto()
    CHECK = auto()
    MESSAGE = auto()
    BOARD = auto()
    AFTER_VIOLATION = auto()
    MOVE_ALONE = auto()
    UNREPEATABLE = auto()


# Messages 5 and 7 rest on one question, and so do 6 and 8.
TOPIC_OF_RULE = {1: Topic.POSSIBLE, 2: Topic.OWN_KING, 3: Topic.CASTLING, 4: Topic.PROMOTION}
TOPIC_OF_RULE |= {5: Topic.CAPTURE, 6: Topic.CHECK, 7: Topic.CAPTURE, 8: Topic.CHECK}


@dataclass(frozen=True)
class Disagreement:
    topic: Topic
    special_move: str = ""
    """Castling, en passant or promotion; empty for an ordinary move."""


@dataclass(frozen=True)
class Crash:
    judge: Judge
    error: str
    file: str
    line: int

    @classmethod
    def of(cls, judge: Judge, error: Exception) -> "Crash":
        frame, line = [*traceback.walk_tb(error.__traceback__)][-1]
        # With its folder only, so that the machines of a cluster name it alike.
        return cls(judge, type(error).__name__, "/".join(Path(frame.f_code.co_filename).parts[-2:]), line)


Cause = Disagreement | Crash
