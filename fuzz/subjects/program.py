"""Another chess program beside python-chess: its legal moves, and its board and check where it gives them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache

import chess

from fuzz.generation.scenes import kinds
from fuzz.referee.classifier import situations_of
from fuzz.referee.records import LegalGame, legal_start
from fuzz.situations.family import SPECIAL_MOVES, Illegal, Situation
from fuzz.subjects.causes import Cause, Disagreement, Topic, situations_at_issue
from fuzz.subjects.subject import Difference, Examination, Rules
from fuzz.subjects.uci import Engine, NoReply, Refusal, Reply, Trouble
from oracle import Oracle
from oracle.game import Game
from oracle.notation import LONG_CASTLING, SHORT_CASTLING, Record
from vasyuki import VasyukiError
from vasyuki.contest.runner.commands import found_program

_REPLY_SECONDS, _CONFIRMING_SECONDS = 2, 8
"""For one reply. A program's first hang is asked again with longer, in case the machine was only busy."""

_MANY_MOVES = 6
"""Wrong in one position: the program is then likely to have another board."""

# With no pawn and no right, so that any reader of FEN gets these right.
_PLAIN_FENS = ["7k/8/8/3n4/8/8/1R6/1K6 w - - 0 1", "1k6/1b6/8/8/8/8/8/4Q1K1 b - - 0 1"]

_CASTLINGS = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}
_TOPICS = {Trouble.CRASH: Topic.CRASH, Trouble.HANG: Topic.HANG, Trouble.GARBLED: Topic.GARBLED}
_PROBLEMS = {
    Trouble.CRASH: "it ended",
    Trouble.HANG: "no {awaited} came in {seconds} s; output that is not flushed does not arrive",
    Trouble.GARBLED: "each move needs a line such as `e2e4: 1`, and then comes their number",
}


class Way(Enum):
    MOVES = auto()
    FEN = auto()


@dataclass(frozen=True)
class ProgramDiffers(Difference):
    """A move that is missing or in excess is the game's last record, after the position that was asked."""

    plies: int
    """Of the game, to the position that was asked."""
    ways: tuple[Way, ...]
    """In which the position was sent when it showed this."""
    reply: Reply | NoReply

    @property
    def is_in_game(self) -> bool:
        return not (isinstance(self.cause, Disagreement) and self.cause.after_other_queries)

    @property
    def place(self) -> Game:
        return self.game.first(self.plies)

    @property
    def board(self) -> chess.Board:
        return LegalGame(self.place).board


@dataclass(frozen=True)
class Program:
    command: tuple[str, ...]
    reads_fen: bool
    fen_error: str = ""
    sees_records = False

    @classmethod
    def probed(cls, command: Sequence[str]) -> "Program":
        """Raises VasyukiError unless it lists the moves of the initial position."""
        command = [found_program(command[0]), *command[1:]]
        engine = Engine(command)
        try:
            first = engine.ask("startpos", _CONFIRMING_SECONDS)
            if isinstance(first, NoReply):
                awaited = "`uciok`" if first.sent == ("uci",) else "`Nodes searched: N`"
                problem = _PROBLEMS[first.trouble].format(awaited=awaited, seconds=first.seconds)
                problem += f"; `{first.malformed}` is no such line" if first.malformed else ""
                sent, received = (
                    "\n".join(f"  {line}" for line in lines or ["(nothing)"])
                    for lines in (first.sent, first.received)
                )
                raise VasyukiError(Refusal.NO_PROTOCOL, problem=problem, sent=sent, received=received)
            # One that reads no FEN fails, lists nothing, or keeps the position that it had.
            replies = [engine.ask(f"fen {fen}", _REPLY_SECONDS) for fen in _PLAIN_FENS]
            reads_fen = any(
                isinstance(each, Reply) and each.moves not in (frozenset(), first.moves) for each in replies
            )
            return cls(tuple(command), reads_fen, replies[0].error if isinstance(replies[0], NoReply) else "")
        finally:
            engine.close()

    def cursor(self) -> "_Cursor":
        return _Cursor()

    def examine(self, game: Game) -> Examination:
        """The position before the deciding move, and the one after it if the move is legal."""
        records = Game(legal_start(game).records)
        starts = [records.first(len(records) - 1), records] if len(records) == len(game) > 0 else [records]
        misses = _position.cache_info().misses
        found = [each for start in starts for each in _position(self, start)]
        asked = _position.cache_info().misses - misses
        return Examination([each for one in found for each in self._at_first_sign(one)], asked)

    def unconfirmed(self, game: Game) -> None:
        return None

    def confirmed(self, found: Difference) -> Difference:
        """A leak, or a board that is not reset, shows on a position that has nothing to do with it."""
        assert isinstance(found, ProgramDiffers) and isinstance(found.cause, Disagreement)
        game = LegalGame(found.place)
        _engine(self.command).close()
        if any(_faults(game, _ask(self.command, position_command(game.board, found.ways[0])))):
            return found
        return replace(found, cause=Disagreement(found.cause.topic, after_other_queries=True), situations=())

    def _at_first_sign(self, found: ProgramDiffers) -> Sequence[ProgramDiffers]:
        """Once a program has lost track of the game, each later position is wrong for that reason alone."""
        start = found.place
        if not (start and _has_lost_track(found)):
            return [found]
        ply = bisect_left(
            range(len(start)),
            True,
            key=lambda end: any(map(_has_lost_track, _position(self, start.first(end)))),
        )
        refused = [
            each for each in _position(self, start.first(max(ply - 1, 0))) if each.game == start.first(ply)
        ]
        return refused or _position(self, start.first(ply))


def _has_lost_track(found: ProgramDiffers) -> bool:
    reply = found.reply
    is_far_off = isinstance(reply, NoReply) or sum(map(len, wrong_moves(found.board, reply))) >= _MANY_MOVES
    return Way.MOVES in found.ways and (is_far_off or getattr(found.cause, "topic", None) == Topic.BOARD)


def position_command(board: chess.Board, way: Way) -> str:
    if way == Way.FEN:
        # With the square that a pawn has skipped even where no capture is legal, as the standard has it.
        return f"fen {board.fen(en_passant='fen')}"
    return " ".join(["startpos", *(["moves", *map(str, board.move_stack)] if board.move_stack else [])])


def wrong_moves(board: chess.Board, reply: Reply) -> tuple[list[str], list[str]]:
    """Those missing and those in excess."""
    legal = {move.uci() for move in board.legal_moves}
    king = chess.square_name(chess.msb(board.kings & board.occupied_co[board.turn]))
    # Castling may be written as the king taking its rook.
    is_at_home = king == ("e1" if board.turn else "e8")
    listed = {_CASTLINGS.get(move, move) if is_at_home and move[:2] == king else move for move in reply.moves}
    return sorted(legal - listed), sorted(listed - legal)


def record_of(board: chess.Board, uci: str) -> Record:
    """What a program's move would be in the statement's notation, legal or not."""
    source, target = chess.parse_square(uci[:2]), chess.parse_square(uci[2:4])
    move = chess.Move(source, target, chess.PIECE_SYMBOLS.index(uci[4]) if uci[4:] else None)
    piece = board.piece_type_at(source) or chess.PAWN
    for castling in (SHORT_CASTLING, LONG_CASTLING):
        if piece == chess.KING and move == castling.move(board.turn):
            return Record.of(board, move) if board.is_legal(move) else castling
    if board.is_pseudo_legal(move):
        return Record.of(board, move)
    captures = bool(board.occupied >> target & 1) or (piece == chess.PAWN and uci[0] != uci[2])
    return Record(piece, source, target, move.promotion, captures)


@cache
def _engine(command: tuple[str, ...]) -> Engine:
    """One for each worker, since a batch is too short to repay a start."""
    return Engine(command)


_has_hung: set[tuple[str, ...]] = set()


def _ask(command: tuple[str, ...], position: str) -> Reply | NoReply:
    reply = _engine(command).ask(position, _REPLY_SECONDS)
    if isinstance(reply, NoReply) and reply.trouble == Trouble.HANG and command not in _has_hung:
        reply = _engine(command).ask(position, _CONFIRMING_SECONDS)
        if isinstance(reply, NoReply):
            _has_hung.add(command)
    return reply


@lru_cache(maxsize=2**13)
def _position(program: Program, start: Game) -> list[ProgramDiffers]:
    """All that is wrong in the position after these legal records. What shows both ways counts once."""
    game = LegalGame(start)
    found: dict[tuple[Topic, Game], ProgramDiffers] = {}
    for way in (Way.MOVES, Way.FEN)[: 1 + program.reads_fen]:
        reply = _ask(program.command, position_command(game.board, way))
        for topic, whole in _faults(game, reply):
            earlier = found.get((topic, whole))
            one = earlier or ProgramDiffers(Disagreement(topic), whole, (), len(start), (), reply)
            found[topic, whole] = replace(one, ways=(*one.ways, way))
    return [_with_cause(program, topic, each) for (topic, _), each in found.items()]


def _faults(game: LegalGame, reply: Reply | NoReply) -> Iterator[tuple[Topic, Game]]:
    board = game.board
    if isinstance(reply, NoReply):
        yield _TOPICS[reply.trouble], game.then()
    elif (
        reply.fen is not None
        and _placement(reply.fen) != _placement(board.fen())[: len(_placement(reply.fen)) or 1]
    ):
        yield Topic.BOARD, game.then()
    elif reply.is_check not in (None, board.is_check()):
        # The moves that a wrong check lets through or bars are the same bug.
        yield Topic.CHECK, game.then()
    else:
        for topic, moves in zip((Topic.MISSING, Topic.EXTRA), wrong_moves(board, reply), strict=True):
            yield from ((topic, game.then(record_of(board, move))) for move in moves)


def _placement(fen: str) -> list[str]:
    """The pieces and the side to move. Programs differ, harmlessly, in when they write the other fields."""
    return re.sub(r"~|\[.*?\]", "", fen).split()[:2]


def _with_cause(program: Program, topic: Topic, found: ProgramDiffers) -> ProgramDiffers:
    game = found.game
    situations = situations_at_issue(topic, LegalGame(game[:-1]), game[-1]) if game else ()
    if topic in (Topic.MISSING, Topic.EXTRA) and program.reads_fen and found.ways == (Way.MOVES,):
        situations = _of_special_move(game) or situations
    if only_from_fen := found.ways == (Way.FEN,):
        # A FEN does not say how a right was lost, or which move gave a check.
        situations = tuple(
            each for each in situations if each.theme != Illegal.CASTLING_HISTORY and topic != Topic.CHECK
        )
    return replace(found, cause=Disagreement.among(topic, situations, only_from_fen), situations=situations)


def _of_special_move(game: Game) -> tuple[Situation, ...]:
    """A plain move that is right from a FEN and wrong after the moves: an earlier one left a wrong board."""
    start, last = LegalGame(), None
    for ply, record in enumerate(game):
        board = start.board
        is_special = (
            kinds.kind_of(record, record.capture, not board.occupied >> record.target & 1) in kinds.SPECIAL
        )
        if ply == len(game) - 1:
            return () if is_special or last is None else last
        if is_special:
            last = tuple(each for each in situations_of(start, record) if each.theme in SPECIAL_MOVES)[-1:]
        start.play(record)
    return ()


class _Cursor:
    """A program is asked about whole positions, so the sweep only names what a position holds."""

    def __init__(self) -> None:
        self.game = LegalGame()

    def advance(self, records: Sequence[Record]) -> bool:
        for record in records:
            self.game.play(record)
        return True

    def sweep(self, records: Sequence[Record]) -> list[Rules | Cause]:
        return [Oracle().broken_rules(self.game.board, record) for record in records]
