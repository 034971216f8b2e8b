"""Games from users' files, in the exact notation that the oracle and the harness speak."""

from pathlib import Path

from fuzz.trail import Game
from vasyuki.contest.decoding import decode_game, read_limited
from vasyuki.referee.errors import UnreadableInput, VasyukiError
from vasyuki.referee.reading import read_game


def exact_game(text: str) -> Game:
    return tuple(record.text for record in read_game(text))


def read_game_file(path: Path) -> Game:
    try:
        return exact_game(decode_game(read_limited(path)))
    except UnreadableInput as error:
        raise VasyukiError(f"{path}: {error}") from None
