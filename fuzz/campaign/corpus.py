"""A folder of contest files, one for each situation and each finding, from which the next run starts."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from pathlib import Path

from fuzz.situations.family import Situation
from oracle.game import Game
from vasyuki import VasyukiError
from vasyuki.contest.decoding import decode_game
from vasyuki.contest.files import write_whole

MOST_FINDINGS = 200
LARGEST_FILE = 2**16
_FINDING = "finding-"


class Refusal(Enum):
    NO_SMALL_FILE = "not a file of at most {kib} KiB"
    EMPTY = "it is empty"
    UNWRITABLE = "cannot write to the corpus {folder} ({error}); the search went on, and kept no more games"


@cache
def file_name(situation: Situation) -> str:
    return re.sub("[^a-z0-9]+", "-", str(situation).lower().replace("'", "")) + ".txt"


class Corpus:
    """It never deletes a file, and replaces only those that bear a situation's name."""

    def __init__(self, folder: Path) -> None:
        self.failure: VasyukiError | None = None
        # If it cannot be made, the first write says so.
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._stored: dict[str, Game] = {}
        self.damaged: dict[Path, Exception] = {}
        # Findings first, so that even a short run rechecks them.
        for path in sorted(folder.glob("*.txt"), key=lambda path: (not path.name.startswith(_FINDING), path)):
            try:
                self._stored[path.name] = _read(path)
            except (OSError, ValueError, VasyukiError) as error:
                self.damaged[path] = error
        self._findings = [game for name, game in self._stored.items() if name.startswith(_FINDING)]

    @property
    def games(self) -> list[Game]:
        return list(dict.fromkeys(self._stored.values()))

    def shows(self, game: Game) -> bool:
        """Whether a finding that it held when it was opened starts with this game."""
        return any(each[: len(game)] == game for each in self._findings)

    def keep(self, games: Mapping[Situation, Game], may_replace: bool = True) -> None:
        """Store the game of each of these situations."""
        for situation, game in games.items():
            if may_replace or file_name(situation) not in self._stored:
                self._write(file_name(situation), game)

    def keep_finding(self, game: Game) -> None:
        """A finding stays after its bug is fixed, as a test that it does not come back."""
        if game and sum(name.startswith(_FINDING) for name in self._stored) < MOST_FINDINGS:
            self._write(f"{_FINDING}{hashlib.sha256(str(game).encode()).hexdigest()[:12]}.txt", game)

    def _write(self, name: str, game: Game) -> None:
        if self._stored.get(name) != game and not self.failure:
            try:
                write_whole(self._folder / name, str(game))
                self._stored[name] = game
            except OSError as error:
                self.failure = VasyukiError(Refusal.UNWRITABLE, folder=self._folder, error=error.strerror)


def _read(path: Path) -> Game:
    if not path.is_file() or path.stat().st_size > LARGEST_FILE:
        raise VasyukiError(Refusal.NO_SMALL_FILE, kib=LARGEST_FILE // 1024)
    if game := Game.read(decode_game(path.read_bytes())):
        return game
    raise VasyukiError(Refusal.EMPTY)
