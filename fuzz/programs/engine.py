"""A chess program that speaks UCI, in whatever dialect."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from fuzz.history import History
from fuzz.programs import dialects
from fuzz.programs.dialects import MULTI_PV, Dialect
from fuzz.programs.process import START_FACTOR, Process, Trouble, TroubleKind
from fuzz.programs.program import Ability, Program, View

MATE_SCORE = 100_000

_OPTION = re.compile(r"^option name (.+?) type (\w+)(?:.* max (\d+))?", re.M)
_SCORE = re.compile(r"\bscore (cp|mate) (-?\d+)\b(?! (?:lower|upper)bound)")
_BEST_MOVE = re.compile(r"bestmove.*\n")


@dataclass(frozen=True)
class Perft:
    sent: tuple[str, ...]
    total: int
    by_move: list[tuple[str, int]] | None


@dataclass(frozen=True)
class Search:
    sent: tuple[str, ...]
    score: int | None
    """This is in centipawns for the side to move, or plus or minus MATE_SCORE."""


class Engine(Program):
    def __init__(self, command: tuple[str, ...], timeout: float) -> None:
        super().__init__(command, timeout)
        self.speech = Dialect(answers_isready=False)
        self.options: dict[str, int] = {}
        """Each option that the engine offers has its highest value here, or 0 if it is no number."""
        self._settings: dict[str, str] = {}

    @property
    def dialect(self) -> str:
        return str(self.speech)

    def look(self, history: History) -> View:
        speech = self.speech
        shown = [speech.board] if speech.board else []
        if speech.perft == MULTI_PV:
            sent = (*self._position(history, MultiPV=self.options["MultiPV"]), *shown, MULTI_PV)
            text = self._search(sent, history)
            listed = tuple(dialects.first_moves_in(text))
            return self._with_board(View(sent, len(listed), listed), text)
        perft, text = self._perft(history, speech.depth, shown)
        if perft.by_move is None:
            return self._with_board(View(perft.sent, perft.total), text)
        # Some engines list their pseudo-legal moves, with a count of 0 for those that turn out illegal.
        zeros = {move for move, count in perft.by_move if count == 0}
        if zeros and speech.depth > 1:
            zeros -= set(map(str, history.board().legal_moves))
        moves = tuple(move for move, _ in perft.by_move if move not in zeros)
        return self._with_board(View(perft.sent, len(moves), moves), text)

    def perft(self, history: History, depth: int) -> Perft:
        return self._perft(history, depth, [])[0]

    def look_again(self, view: View) -> View:
        """Ask for the board without sending a position, and put what comes back into the view."""
        # Without `readyok` nothing would mark the end of the reply.
        if not self.speech.answers_isready:
            return view
        lines = [self.speech.board]
        with self._asking(lines, None):
            return self._with_board(view, self.exchange(lines))

    def search(self, history: History, limit: str) -> Search:
        """Search the position in a new game. The limit is the rest of a `go` command."""
        with self._asking(["ucinewgame"], history):
            self.exchange(["ucinewgame"], seconds=START_FACTOR * self.timeout)
        quiet = {name: 0 for name in self.options if name.startswith("Contempt") and "Ratio" not in name}
        sent = (*self._position(history, MultiPV=1, **quiet), f"go {limit}")
        scores = _SCORE.findall(self._search(sent, history))
        if not scores:
            return Search(sent, None)
        unit, value = scores[-1]
        if unit == "mate":
            return Search(sent, MATE_SCORE if int(value) > 0 else -MATE_SCORE)
        return Search(sent, int(value))

    def exchange(
        self, lines: Sequence[str], is_whole: Callable[[str], object] = lambda text: True, seconds: float = 0
    ) -> str:
        """Send the lines, and read until the text is whole and each `isready` has been answered."""
        process, awaited = self.process, int(self.speech.answers_isready)
        process.send([*self._not_yet_set(lines), *["isready"] * awaited])

        def ask_again(text: str) -> None:
            # An engine that counts on another thread may flush its output only along with `readyok`.
            nonlocal awaited
            if awaited and text.count("readyok") == awaited:
                awaited += 1
                process.send(["isready"])

        def is_done(text: str) -> object:
            return text.count("readyok") >= awaited and is_whole(text)

        return process.receive(is_done, seconds or self.patience, ask_again)

    def _greet(self, process: Process) -> None:
        self._settings = {"MultiPV": "1", "UCI_Chess960": "false"}
        with self._asking(["uci"], None):
            process.send(["uci"])
            text = process.receive(lambda text: "uciok" in text, START_FACTOR * self.timeout)
            names = re.findall(r"id name (.+)", text)
            self.name = names[0].strip() if names else self.name
            self.options = {name: int(highest or 0) for name, _, highest in _OPTION.findall(text)}
            if self.speech.answers_isready:
                self.exchange([], seconds=START_FACTOR * self.timeout)

    def _position(self, history: History, **settings: object) -> list[str]:
        """Return the lines that give a fresh process these settings and this position."""
        if history.is_chess960:
            settings["UCI_Chess960"] = "true"
        if "MultiPV" in settings:
            settings["OwnBook"] = "false"
        lines = [f"setoption name {name} value {settings[name]}" for name in settings if name in self.options]
        return [*lines, position_line(history)]

    def _not_yet_set(self, lines: Sequence[str]) -> list[str]:
        """Return the lines without the settings that the process has already.

        Chess960 is turned off before a position, unless the lines turn it on.
        """
        wanted = dict(
            line.removeprefix("setoption name ").split(" value ")
            for line in lines
            if line.startswith("setoption")
        )
        others = [line for line in lines if not line.startswith("setoption")]
        if others and others[0].startswith("position"):
            wanted.setdefault("UCI_Chess960", "false")
        changed = {name: value for name, value in wanted.items() if self._settings.get(name) != value}
        self._settings |= changed
        return [f"setoption name {name} value {value}" for name, value in changed.items()] + others

    def _perft(self, history: History, depth: int, shown: list[str]) -> tuple[Perft, str]:
        speech = self.speech
        sent = (*self._position(history), *shown, perft_line(speech.perft, history, depth))
        with self._asking(sent, history):
            if speech.awaits_total:
                text = self.exchange(sent, lambda text: dialects.total_in(text, speech.total) is not None)
            else:
                text = self.exchange(sent)
            total = dialects.total_in(text, speech.total)
            if not speech.lists_moves:
                return Perft(sent, total or 0, None), text
            by_move = dialects.counts_in(text)
            listed = sum(count for _, count in by_move)
            # A move that is listed twice may be counted either way.
            if total not in (None, listed, sum(dict(by_move).values())):
                raise Trouble(
                    TroubleKind.GARBLED, f"its total is {total}, but its moves add up to {listed}", text
                )
            return Perft(sent, listed, by_move), text

    def _search(self, sent: tuple[str, ...], history: History) -> str:
        with self._asking(sent, history):
            process = self.process
            process.send(self._not_yet_set(sent))
            return process.receive(_BEST_MOVE.search, self.patience)

    def _with_board(self, view: View, text: str) -> View:
        if not self.speech.board:
            return view
        return replace(
            view,
            fen=dialects.fen_in(text) if Ability.SHOWS_FEN in self.abilities else None,
            is_check=dialects.check_in(text) if Ability.SHOWS_CHECK in self.abilities else None,
            key=dialects.key_in(text) if Ability.SHOWS_KEY in self.abilities else None,
        )

    @contextmanager
    def _asking(self, sent: Sequence[str], history: History | None) -> Iterator[None]:
        """Note on any trouble what was being asked."""
        try:
            yield
        except Trouble as trouble:
            trouble.sent, trouble.history = trouble.sent or tuple(sent), history
            raise


def position_line(history: History) -> str:
    start = f"fen {history.start}" if history.start else "startpos"
    moves = " moves " + " ".join(map(str, history.moves)) if history.moves else ""
    return f"position {start}{moves}"


def perft_line(command: str, history: History, depth: int) -> str:
    fen = history.from_position(history.board()).start if "{fen}" in command else ""
    return command.format(depth=depth, fen=fen)
