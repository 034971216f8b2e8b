"""Finding out by trial how an engine lists its moves, and what else a program can answer."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from functools import cache
from pathlib import Path
from random import Random

from fuzz.history import History
from fuzz.programs import dialects
from fuzz.programs.comparing import Aspect, perft, wrong_aspects
from fuzz.programs.dialects import BOARD_COMMANDS, MULTI_PV, PERFT_COMMANDS, Dialect
from fuzz.programs.engine import Engine, perft_line, position_line
from fuzz.programs.process import START_FACTOR, Trouble, TroubleKind
from fuzz.programs.program import Ability, Program
from fuzz.search.chess960 import back_ranks, position_with
from vasyuki import VasyukiError
from vasyuki.contest.runner.commands import found_program


class Refusal(Enum):
    NO_UCI = "the program did not answer `uci` with `uciok`: {what}\nReceived:\n{received}"
    TOO_SLOW = "the program took {seconds:.1f} s to list the moves of a position; give it more with --timeout"
    NO_PERFT = (
        "no way was found to make the engine list its moves. This is what was tried, and what came back:\n"
        "{trials}\n"
        "To connect it, add this to its UCI loop:\n"
        "  on `go perft N`:\n"
        '      for each legal move: make it, print "MOVE: " and perft(N - 1), and unmake it\n'
        '      print "Nodes searched: " and the sum\n'
        "A library needs no UCI at all: see --adapter."
    )


# These positions have no special move, so that even a faulty program counts them rightly.
_INITIAL, _OPENING = History(), History.of(None, "e2e3 d7d6 d1e2")
_MATED = History.of(None, "f2f3 e7e5 g2g4 d8h4")

_PLAIN_FENS = [
    "7k/8/8/3n4/8/8/1R6/1K6 w - - 0 1",
    "1k6/1b6/8/8/8/8/8/4Q1K1 b - - 0 1",
    "rnbqkbnr/pppp1ppp/4p3/8/8/4P3/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
]
_PROMOTING = History.of(None, "a2a4 b7b5 a4b5 h7h6 b5b6 h6h5 b6a7 h5h4")
_WON = History.of(None, "e2e4 e7e6 g1f3 d8h4")

_SEARCHING = re.compile(r"^(info .*\b(pv|score) |bestmove)", re.M)
_SETTLING_SECONDS = 0.05
_CHESS960_TRIALS = 9


def connect_engine(command: Sequence[str], timeout: float) -> Engine:
    """Return the engine with its dialect and abilities. Raises VasyukiError if it cannot list its moves."""
    engine = Engine((found_program(command[0]), *command[1:]), timeout)
    engine.name = Path(command[0]).name
    try:
        engine.speech = Dialect(answers_isready=_answers_isready(engine))
        engine.speech = _PerftTrials(engine).best()
        _find_board_command(engine)
        find_readable_starts(engine, offers_chess960="UCI_Chess960" in engine.options)
        if _counts_deeper(engine):
            engine.abilities |= {Ability.PERFT}
        with suppress(Trouble):
            if engine.speech.answers_isready and engine.search(_WON, "depth 4").score is not None:
                engine.abilities |= {Ability.SCORES}
    finally:
        engine.close()
    return engine


def _answers_isready(engine: Engine) -> bool:
    try:
        process = engine.process
    except Trouble as trouble:
        raise VasyukiError(
            Refusal.NO_UCI, what=trouble.what, received=_indented(trouble.last_lines)
        ) from None
    process.send(["isready"])
    started, has_asked_again = time.monotonic(), False

    def ask_for_uci_again(text: str) -> None:
        # A program that answers this before `readyok` has passed over `isready`, and is not just slow.
        nonlocal has_asked_again
        if not has_asked_again and time.monotonic() - started > engine.timeout / 4:
            has_asked_again = True
            process.send(["uci"])

    try:
        text = process.receive(
            re.compile("readyok|uciok").search, START_FACTOR * engine.timeout, ask_for_uci_again
        )
    except Trouble:
        return False
    return "readyok" in text


class _PerftTrials:
    """It tries each perft command on a fresh process, since a `go` that is not understood starts a search."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._speech = engine, engine.speech
        self._failures: dict[str, str] = {}
        """For each line that was sent and did not work, this has what came back."""

    def best(self) -> Dialect:
        with_total_only = None
        for command in PERFT_COMMANDS:
            dialect = self._dialect_of(command)
            if dialect and dialect.lists_moves:
                return self._with_ending(dialect)
            with_total_only = with_total_only or dialect
        if with_total_only:
            return self._with_ending(with_total_only)
        if self._lists_by_multi_pv():
            return replace(self._speech, perft=MULTI_PV)
        trials = [f"> {line}\n{_indented(text)}" for line, text in self._failures.items()]
        raise VasyukiError(Refusal.NO_PERFT, trials="\n".join(trials))

    def _dialect_of(self, command: str) -> Dialect | None:
        with_total_only = None
        for depth in (1, 2):
            texts = self._replies(command, depth)
            if texts is None:
                continue
            lists_moves = all(_lists_moves(text, history) for history, text in texts.items())
            patterns = [
                dialects.total_patterns(text, _total(text, history, depth)) for history, text in texts.items()
            ]
            shared = [pattern for pattern in patterns[0] if all(pattern in other for other in patterns)]
            # At depth 1 a count of moves may pass for the total, and the total is printed after it.
            dialect = replace(self._speech, perft=command, depth=depth, total=shared[-1] if shared else "")
            if lists_moves:
                return dialect
            if shared and depth == 1:
                with_total_only = replace(dialect, lists_moves=False)
            elif not shared:
                self._failures.setdefault(perft_line(command, _INITIAL, depth), _last_lines(texts[_INITIAL]))
                # An engine that neither crashes nor counts at depth 1 does not know the command.
                if depth == 1 and not re.search(r"\d", texts[_INITIAL]):
                    break
        return with_total_only

    def _replies(self, command: str, depth: int) -> dict[History, str] | None:
        self._engine.close()
        texts = {}
        for history in (_INITIAL, _OPENING):
            try:
                texts[history] = self._reply(command, history, depth)
            except Trouble as trouble:
                line = perft_line(command, history, depth)
                self._failures.setdefault(line, f"{_last_lines(trouble.received)}\n({trouble.what})")
                return None
            if not _has_counted(texts[history], history, depth):
                break
        return texts

    def _reply(self, command: str, history: History, depth: int) -> str:
        """Return the engine's whole reply.

        The reply's format is not known yet, so it is read until the output stops changing.
        """
        engine = self._engine
        process, is_go = engine.process, command.startswith("go")
        # A ping makes the engine print something, and so marks time. It is the only way to read a silence.
        ping, pong = ("isready", "readyok\n") if self._speech.answers_isready else ("uci", "uciok\n")
        started = changed = time.monotonic()
        pings, output = 1, ""

        def is_whole(text: str) -> bool:
            nonlocal output, changed
            if _SEARCHING.search(text):
                raise Trouble(TroubleKind.GARBLED, "it began to search", text)
            if _without_greeting(text) != output:
                output, changed = _without_greeting(text), time.monotonic()
            if text.count(pong) < pings:
                return False
            if _has_counted(output, history, depth):
                return time.monotonic() - changed > _SETTLING_SECONDS
            # Only `go` may answer after the ping, and silence is the only sign that it will not.
            return not is_go or time.monotonic() - changed > engine.timeout / 4

        def ping_again(text: str) -> None:
            nonlocal pings
            if text.count(pong) == pings:
                pings += 1
                process.send([ping])

        process.send([position_line(history), perft_line(command, history, depth), ping])
        # Only the first try is given long, to tell a slow engine from one that does not know the command.
        process.receive(is_whole, engine.timeout * (1 if self._failures else START_FACTOR), ping_again)
        if _has_counted(output, history, depth) and changed - started > engine.timeout:
            raise VasyukiError(Refusal.TOO_SLOW, seconds=changed - started)
        return output

    def _with_ending(self, dialect: Dialect) -> Dialect:
        """Make a reply wait for its total, unless the engine prints none when it has no move."""
        if not dialect.total:
            return dialect
        engine = self._engine
        engine.close()
        engine.speech = replace(dialect, awaits_total=True)
        try:
            engine.look(_MATED)
        except Trouble as trouble:
            if trouble.kind == TroubleKind.HANG and "readyok" in trouble.received:
                return dialect
        return engine.speech

    def _lists_by_multi_pv(self) -> bool:
        engine = self._engine
        if "MultiPV" not in engine.options:
            self._failures[f"{MULTI_PV}, with MultiPV"] = "(it has no option MultiPV)"
            return False
        engine.close()
        engine.speech = replace(self._speech, perft=MULTI_PV)
        for history in (_INITIAL, _OPENING, _PROMOTING):
            try:
                view = engine.look(history)
            except Trouble as trouble:
                self._failures[f"{MULTI_PV}, with MultiPV"] = f"({trouble.what})"
                return False
            due = history.board().legal_moves.count()
            if view.count != due:
                self._failures[f"{MULTI_PV}, with MultiPV"] = f"(it listed {view.count} of {due} moves)"
                return False
        return True


@cache
def _perft(history: History, depth: int) -> int:
    return perft(history.board(), depth)


def _without_greeting(text: str) -> str:
    return re.sub(r"(?m)(readyok|uciok|^id .*|^option .*|^)\n", "", text)


def _lists_moves(text: str, history: History) -> bool:
    """Say whether the text lists most of the moves. An engine that gets a few wrong has a bug to be found."""
    legal, listed = set(map(str, history.board().legal_moves)), {move for move, _ in dialects.counts_in(text)}
    return len(legal & listed) > len(legal ^ listed)


def _total(text: str, history: History, depth: int) -> int:
    if _lists_moves(text, history):
        return sum(count for _, count in dialects.counts_in(text))
    return _perft(history, depth)


def _has_counted(text: str, history: History, depth: int) -> bool:
    return _lists_moves(text, history) or bool(dialects.total_patterns(text, _perft(history, depth)))


def _find_board_command(engine: Engine) -> None:
    """Take the first command that shows the position's FEN, or else the first that shows a key or check."""
    speech, best = engine.speech, (engine.speech, frozenset[Ability]())
    for command in BOARD_COMMANDS:
        engine.speech = replace(speech, board=command)
        engine.abilities = frozenset({Ability.SHOWS_FEN, Ability.SHOWS_KEY, Ability.SHOWS_CHECK})
        try:
            first, second, again = (
                engine.look_again(engine.look(game)) for game in (_INITIAL, _OPENING, _INITIAL)
            )
        except Trouble:
            continue
        works = {
            Ability.SHOWS_FEN: first.fen and second.fen and first.fen.split()[0] != second.fen.split()[0],
            Ability.SHOWS_KEY: first.key and first.key == again.key != second.key,
            Ability.SHOWS_CHECK: first.is_check is not None,
        }
        shown = frozenset(ability for ability in works if works[ability])
        if len(shown) > len(best[1]) or Ability.SHOWS_FEN in shown:
            best = engine.speech, shown
        if Ability.SHOWS_FEN in shown:
            break
    engine.speech, engine.abilities = best


def _counts_deeper(engine: Engine) -> bool:
    if engine.speech.perft == MULTI_PV:
        return False
    try:
        return engine.perft(_INITIAL, 2).total > 2 * _perft(_INITIAL, 1)
    except Trouble as trouble:
        # A crash is a bug that the questions will report.
        return trouble.kind == TroubleKind.CRASH


def find_readable_starts(program: Program, offers_chess960: bool) -> None:
    """Add the abilities to read a FEN, and each way of writing Chess960's castling rights."""
    # One FEN is enough. If the program then fails on others, that is a bug.
    if not any(_reads(program, History(fen), Aspect.PIECES) for fen in _PLAIN_FENS):
        return
    program.abilities |= {Ability.READS_FEN}
    if not offers_chess960:
        return
    rng = Random(0)
    boards = filter(None, (position_with(rank, rng) for rank in back_ranks()[0]))
    castling = [board for board in boards if any(board.generate_castling_moves())][:_CHESS960_TRIALS]
    read = set()
    for ability in (Ability.X_FEN, Ability.SHREDDER_FEN):
        histories = [History.of_chess960(board, ability == Ability.SHREDDER_FEN) for board in castling]
        if sum(_reads(program, history, Aspect.MOVES) for history in histories) > len(histories) / 2:
            read.add(ability)
    # A program that offers Chess960 must read one of the two.
    program.abilities |= {Ability.CHESS960, *(read or [Ability.SHREDDER_FEN])}


def _reads(program: Program, history: History, aspect: Aspect) -> bool:
    """Say whether the program gets that aspect of the position right, or else at least its moves."""
    try:
        program.look(_INITIAL)
        view = program.look(history)
    except Trouble:
        return False
    wrong = wrong_aspects(history.board(), view)
    return Aspect.MOVES not in wrong or (view.fen is not None and aspect not in wrong)


def _last_lines(text: str, count: int = 3) -> str:
    lines = [line[:100] for line in text.splitlines() if line.strip() not in ("", "readyok")]
    return "\n".join(lines[-count:])


def _indented(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.strip().splitlines() or ["(nothing)"])
