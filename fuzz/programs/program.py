"""What every chess program can be asked, whether it is an engine or a library."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from fuzz.history import History
from fuzz.programs.process import Process


class Ability(Enum):
    """Something that a program may be able to do. The value says what a program without it lacks."""

    READS_FEN = "it reads no FEN"
    SHOWS_FEN = "it gives no FEN"
    SHOWS_CHECK = "it does not say whether it is check"
    SHOWS_KEY = "it gives no key"
    PERFT = "it has no perft beyond depth 1"
    SCORES = "`go depth` gave no score"
    CHESS960 = "it does not offer Chess960"
    X_FEN = "it reads no X-FEN"
    SHREDDER_FEN = "it reads no Shredder-FEN"
    STATUS = "the adapter has no status"
    WRITES_SAN = "the adapter has no write_san"
    READS_SAN = "the adapter has no play_san"
    UNDO = "the adapter has no undo"
    REFUSES_ILLEGAL = "the adapter does not set PLAY_REFUSES_ILLEGAL"


@dataclass(frozen=True)
class View:
    """What a program says of one position. Whatever it does not give is None."""

    sent: tuple[str, ...]
    """These lines asked for it."""
    count: int
    moves: tuple[str, ...] | None = None
    fen: str | None = None
    is_check: bool | None = None
    key: str | None = None
    status: Mapping[str, bool] | None = None


class Program(ABC):
    """Each question raises Trouble if it gets no usable answer, and the next one starts the program again."""

    name = ""
    abilities: frozenset[Ability] = frozenset()

    def __init__(self, command: tuple[str, ...], timeout: float) -> None:
        self.command, self.timeout = command, timeout
        self.patience = timeout
        """A reply is awaited for this long. It is less than the timeout once the program has hung."""
        self._process: Process | None = None

    @property
    @abstractmethod
    def dialect(self) -> str:
        """This text tells the user how the program is asked."""

    @abstractmethod
    def look(self, history: History) -> View: ...

    @abstractmethod
    def _greet(self, process: Process) -> None:
        """Bring a process that has just been started to where it takes questions."""

    @property
    def process(self) -> Process:
        if self._process is None or not self._process.is_open:
            self._process = Process(self.command)
            self._greet(self._process)
        return self._process

    def close(self) -> None:
        if self._process:
            self._process.close()

    @property
    def reads_fen(self) -> bool:
        return Ability.READS_FEN in self.abilities

    def in_own_terms(self, history: History) -> History | None:
        """Return the history in a form that the program reads, or None if it reads none."""
        if not history.is_chess960:
            return history if history.start is None or self.reads_fen else None
        if Ability.CHESS960 not in self.abilities:
            return None
        if (Ability.SHREDDER_FEN if history.is_shredder else Ability.X_FEN) in self.abilities:
            return history
        return History.of_chess960(history.start_board(), not history.is_shredder).then(*history.moves)

    def __reduce__(self) -> tuple[object, ...]:
        state = {**vars(self), "_process": None}
        return _in_this_worker, (type(self), state)


_IN_THIS_WORKER: dict[Hashable, Program] = {}


def _in_this_worker(kind: type[Program], state: dict[str, Any]) -> Program:
    """Keep one copy of a program in each worker, since a batch is too short to repay starting it."""
    if state["command"] not in _IN_THIS_WORKER:
        program = _IN_THIS_WORKER[state["command"]] = kind.__new__(kind)
        vars(program).update(state)
    return _IN_THIS_WORKER[state["command"]]
