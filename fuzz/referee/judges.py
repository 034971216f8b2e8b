"""The referee beside the oracle, with python-chess to overrule both: on a text, or a move at a time."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import chess

import vasyuki
from fuzz.referee.records import LegalGame
from fuzz.subjects.causes import (
    TOPIC_OF_RULE,
    Cause,
    Crash,
    Disagreement,
    Judge,
    Topic,
    is_written_move,
    situations_at_issue,
)
from fuzz.subjects.subject import Difference, Examination, Rules
from oracle import Oracle
from oracle.game import Game
from oracle.notation import Record
from oracle.verdict import UNMARKED_CAPTURE
from vasyuki.referee import notation as referee_notation
from vasyuki.referee.faults import rules_broken
from vasyuki.referee.position import Position
from vasyuki.referee.reading import read_game
from vasyuki.referee.rules import play
from vasyuki.referee.verdict import Verdict, judge_records


def referee_verdict(game: Game) -> Verdict:
    """The referee's verdict on one of the oracle's games, which is not printed and read again."""
    return judge_records(list(map(_for_referee, game)))


class Judgement(NamedTuple):
    output: str
    rules: Rules = ()
    crash: Crash | None = None


@dataclass(frozen=True)
class JudgesDiffer(Difference):
    referee: Judgement
    oracle: Judgement
    typed: str | None = None
    """What the referee was given, if not the game in exact notation."""
    fen: str | None = None
    """The position in which the game's one record is played, if no game was found that leads there."""

    @property
    def size(self) -> int:
        return len(self.game) if self.typed is None else len(self.typed)

    @property
    def is_in_game(self) -> bool:
        return self.typed is None and self.fen is None


class Judges:
    """The referee against an oracle: the true one, or one with a planted mistake."""

    sees_records = True

    def __init__(self, oracle: Oracle | None = None) -> None:
        self.oracle = oracle or Oracle()

    def cursor(self, board: chess.Board | None = None) -> "Cursor":
        return Cursor(self.oracle, board)

    def agreed(self, game: Game) -> Judgement | None:
        """The answer that both give to the game, if they do and python-chess bears them out."""
        referee, oracle = self._answers(game)
        return referee if referee == oracle and not referee.crash and _is_borne_out(game, referee) else None

    def examine(self, game: Game) -> Examination:
        return Examination([*filter(None, [self.first_difference(game)])])

    def first_difference(self, game: Game) -> JudgesDiffer | None:
        if self.agreed(game):
            return None
        game = game.first(
            bisect_left(range(len(game)), True, key=lambda end: not self.agreed(game.first(end)))
        )
        referee, oracle = self._answers(game)
        if crash := referee.crash or oracle.crash:
            return JudgesDiffer(crash, game, (), referee, oracle)
        before = self.agreed(game.first(len(game) - 1)) if game else None
        if before is None or before.rules:
            topic = Topic.AFTER_VIOLATION if game else Topic.BOARD
            return JudgesDiffer(Disagreement(topic), game, (), referee, oracle)
        topic = Topic.LEGALITY if referee == oracle else _topic(referee.rules, oracle.rules)
        situations = situations_at_issue(topic, LegalGame(game[:-1]), game[-1])
        return JudgesDiffer(Disagreement.among(topic, situations), game, situations, referee, oracle)

    def examine_typed(self, game: Game, typed: str) -> JudgesDiffer | None:
        """Whether the referee makes the same of the text as typed as it does of the game."""
        exact, oracle = self._answers(game)
        # Exact notation has a path of its own in the referee, so that text is read too.
        for text in (typed, str(game)):
            referee = _referee_answer(text)
            # No verdict shows how the moves after a violation were read.
            if referee == exact and (referee.crash or Game.of_words(read_game(text)) == game):
                continue
            is_bug = referee.crash and referee.crash.error != vasyuki.UnreadableInput.__name__
            cause = referee.crash if referee.crash and is_bug else Disagreement(Topic.READING)
            return JudgesDiffer(cause, game, (), referee, oracle, typed=text)
        return None

    def unconfirmed(self, game: Game) -> JudgesDiffer:
        return JudgesDiffer(Disagreement(Topic.MOVE_ALONE), game, (), *self._answers(game))

    def confirmed(self, found: Difference) -> Difference:
        return found

    def in_set_up(self, board: chess.Board, record: Record) -> JudgesDiffer:
        """For a record on which they differ in a position that no staged game has reached."""
        return JudgesDiffer(
            Disagreement(Topic.SET_UP), Game([record]), (), Judgement(""), Judgement(""), fen=board.fen()
        )

    def _answers(self, game: Game) -> tuple[Judgement, Judgement]:
        return _referee_answer(game), self._oracle_answer(game)

    def _oracle_answer(self, game: Game) -> Judgement:
        try:
            verdict = self.oracle.judge_game(game)
        except Exception as error:
            return _crashed(Judge.ORACLE, error)
        return Judgement(verdict.output, (verdict.rule, *verdict.other_rules) if verdict.rule else ())


def _referee_answer(game: Game | str) -> Judgement:
    try:
        verdict = vasyuki.judge(game) if isinstance(game, str) else referee_verdict(game)
    except Exception as error:
        return _crashed(Judge.REFEREE, error)
    broken = verdict.violation
    return Judgement(verdict.output, tuple(map(int, (broken.rule, *broken.other_rules))) if broken else ())


def _crashed(judge: Judge, error: Exception) -> Judgement:
    return Judgement(f"{type(error).__name__}: {error}\n", crash=Crash.of(judge, error))


def _is_borne_out(game: Game, answer: Judgement) -> bool:
    """Whether python-chess calls legal just the moves that the answer lets stand."""
    board = chess.Board()
    for record in game:
        move = record.move(board.turn)
        blamed = bool(answer.rules) and answer.output.startswith(_blame(board))
        is_legal = is_written_move(board, record) and board.is_legal(move)
        if blamed or not is_legal:
            return blamed and is_legal == (answer.rules[0] >= UNMARKED_CAPTURE)
        board.push(move)
    return True


def _blame(board: chess.Board) -> str:
    return f"Ход {'белых' if board.turn else 'черных'} #{board.fullmove_number}."


class Cursor:
    """Both judges after the same legal moves, through the very functions that their `judge` calls."""

    def __init__(self, oracle: Oracle, board: chess.Board | None = None) -> None:
        self.game = LegalGame(board=board)
        self._oracle = oracle
        self._board = board or oracle.start()
        self._position = Position() if board is None else Position.from_fen(_fen(board))

    def advance(self, records: Sequence[Record]) -> bool:
        try:
            for record in records:
                self.game.play(record)
                self._oracle.play(self._board, record)
                if play(self._position, _for_referee(record)):
                    return False
            return str(self._position) == self._oracle.draw(self._board)
        except Exception:
            return False

    def sweep(self, records: Sequence[Record]) -> list[Rules | Cause]:
        board, position, oracle = self._board, self._position, self._oracle
        legal = {
            (move.from_square, move.to_square, move.promotion)
            for move in self.game.board.generate_legal_moves()
        }
        results: list[Rules | Cause] = []
        stem: tuple[object, ...] = ()
        for record in records:
            try:
                rules = _rules(play(position.copy(), _for_referee(record)))
            except Exception as error:
                results.append(Crash.of(Judge.REFEREE, error))
                continue
            try:
                # The spellings of one move come together, so the oracle plays it once for them all.
                if stem != (stem := (record[:4], record.castling)):
                    effects, is_legal = oracle.effects(board, record), self._is_among(record, legal)
                second = oracle.with_marks(board, record, effects)
                if second != rules or type(oracle) is not Oracle:
                    second = self._ask_oracle(record)
            except Exception as error:
                # The crash may have left a move on its board.
                while len(board.move_stack) > len(self.game.records):
                    board.pop()
                stem = ()
                results.append(Crash.of(Judge.ORACLE, error))
                continue
            if second != rules:
                results.append(self._dispute(_topic(rules, second), record))
            elif is_legal != (not rules or rules[0] >= UNMARKED_CAPTURE):
                results.append(self._dispute(Topic.LEGALITY, record))
            else:
                results.append(rules)
        return results

    def _is_among(self, record: Record, legal: set[tuple[int, int, int | None]]) -> bool:
        board = self.game.board
        if record.castling:
            return is_written_move(board, record) and board.is_legal(record.move(board.turn))
        return record[1:4] in legal and is_written_move(board, record)

    def _ask_oracle(self, record: Record) -> Rules:
        """In full, as a planted mistake may be in any of these steps."""
        oracle, board = self._oracle, self._board
        record = oracle.interpret(board, record)
        rules = oracle.broken_rules(board, record)
        first = oracle.rule_to_report(board, record, rules[0]) if rules else 0
        return (first, *rules[1:]) if first else ()

    def _dispute(self, topic: Topic, record: Record) -> Cause:
        return Disagreement.among(topic, situations_at_issue(topic, self.game, record))


def _topic(referee: Rules, oracle: Rules) -> Topic:
    """That of the earliest rule that one judge names and the other does not."""
    if referee == oracle:
        return Topic.MESSAGE if referee else Topic.BOARD
    return TOPIC_OF_RULE[min(set(referee) ^ set(oracle) or referee)]


def _fen(board: chess.Board) -> str:
    """Of a position with few pieces and no rights, for which `Board.fen` is several times as slow."""
    cells = ["1"] * 64
    for square, piece in board.piece_map().items():
        cells[square ^ 56] = piece.symbol()
    return (
        "/".join("".join(cells[start : start + 8]) for start in range(0, 64, 8)) + f" {'bw'[board.turn]} - -"
    )


@lru_cache(maxsize=2**16)
def _for_referee(record: Record) -> referee_notation.Record:
    """By way of its word, since the two judges share nothing else."""
    return referee_notation.read_record(str(record))


@cache
def _rules(faults: int) -> Rules:
    return tuple(map(int, rules_broken(faults)))
