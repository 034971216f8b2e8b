"""Games as the tools need them: read from users' files, and put to the judges."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import chess

from fuzz.referee.judges import Judges, referee_verdict
from fuzz.referee.records import deciding_move
from oracle import Oracle
from oracle.game import Game
from oracle.notation import Record
from vasyuki.authoring.refusals import Refusal
from vasyuki.contest.decoding import decode_game, read_limited
from vasyuki.referee.errors import InFile, UnreadableInput, VasyukiError
from vasyuki.referee.explanation import reasons
from vasyuki.referee.reading import read_game
from vasyuki.referee.verdict import Violation

_SHORT_GAMES = {
    1: "Сf1-c4",
    2: "e2-e4 e7-e5 Фd1-h5 f7-f6",
    3: "Кg1-f3 a7-a6 g2-g3 a6-a5 Сf1-g2 a5-a4 Лh1-g1 h7-h6 Лg1-h1 h6-h5 0-0",
    4: "a2-a4 b7-b5 a4:b5 Сc8-b7 b5-b6 h7-h6 b6:a7 h6-h5 a7:b8",
    5: "e2-e4 d7-d5 e4-d5",
    6: "e2-e4 f7-f6 Фd1-h5",
    7: "Кg1:f3",
    8: "e2-e4+",
}
GAME_OF_RULE = {rule: Game.of_words(moves.split()) for rule, moves in _SHORT_GAMES.items()}
"""Each of the eight rules has a short game here that breaks it and no other."""


class TestText(NamedTuple):
    text: str
    game: Game
    inexactness: UnreadableInput | None
    """This says where the text first departs from the statement's exact notation, if it does."""


def read_test(data: bytes, encoding: str | None, option: str = "--tests-encoding") -> TestText:
    """Read a stored test, or raise UnreadableInput. Its advice on encodings names the command's `option`."""
    try:
        text = decode_game(data, encoding).removeprefix("\ufeff")
        try:
            return TestText(text, Game.of_words(read_game(text, strict=True)), None)
        except UnreadableInput as inexactness:
            return TestText(text, Game.of_words(read_game(text)), inexactness)
    except UnreadableInput as error:
        error.fields["option"] = option
        raise


def confirmed_answer(game: Game) -> str:
    if agreed := Judges().agreed(game):
        return agreed.output
    raise VasyukiError(Refusal.JUDGES_DISAGREE)


def read_game_file(path: Path) -> Game:
    try:
        return Game.of_words(read_game(decode_game(read_limited(path))))
    except UnreadableInput as error:
        raise InFile(path, error) from None


class KeyMove(NamedTuple):
    """A game's first move that breaks a rule, or else its last move, with the board before it."""

    board: chess.Board
    record: Record
    is_illegal: bool
    squares_at_fault: tuple[str, ...]


def key_move(game: Game) -> KeyMove:
    start, record = deciding_move(game)
    squares = []
    # In a campaign's finding, the referee may be the judge that crashes.
    with suppress(Exception):
        if violation := referee_verdict(start.then(record)).violation:
            squares = [reason.square for reason in reasons(violation) if reason.rule == violation.rule]
    return KeyMove(start.board, record, bool(Oracle().first_broken(start.board, record)), tuple(squares))


def first_violation(game: Game, language: str) -> tuple[Violation, str] | None:
    """Return the game's first broken rule and the referee's reason for it, or None if the game is legal."""
    violation = referee_verdict(game).violation
    return (violation, reasons(violation, language)[0].sentence) if violation else None
