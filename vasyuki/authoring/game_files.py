"""Users' files, as games for the oracle and the harness."""

from pathlib import Path

from fuzz.subjects.referee import Judges
from oracle.game import Game
from vasyuki.authoring.refusals import Refusal
from vasyuki.contest.decoding import decode_game, read_limited
from vasyuki.referee.errors import InFile, UnreadableInput, VasyukiError
from vasyuki.referee.reading import read_game


def exact_game(text: str) -> Game:
    return Game.of_words(read_game(text))


def read_test(data: bytes, encoding: str | None) -> tuple[str, Game]:
    """For the commands in which --encoding is that of something else."""
    try:
        text = decode_game(data, encoding).removeprefix("\ufeff")
        return text, exact_game(text)
    except UnreadableInput as error:
        error.fields["option"] = "--tests-encoding"
        raise


def confirmed_answer(game: Game) -> str:
    if agreed := Judges().agreed(game):
        return agreed.output
    raise VasyukiError(Refusal.JUDGES_DISAGREE)


def read_game_file(path: Path) -> Game:
    try:
        return exact_game(decode_game(read_limited(path)))
    except UnreadableInput as error:
        raise InFile(path, error) from None
