"""A folder of contest files, one for each situation and each finding, from which the next run starts."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from fuzz.search.situations.family import Situation
from oracle.game import Game
from vasyuki.contest.files import write_whole

MOST_FINDINGS = 200
LARGEST_FILE = 2**16


def file_name(situation: Situation) -> str:
    return re.sub("[^a-z0-9]+", "-", str(situation).lower().replace("'", "")) + ".txt"


class Corpus:
    """It never deletes a file, and replaces only those that bear a situation's name."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._stored: dict[str, Game] = {}
        self.damaged: dict[Path, Exception] = {}
        # Findings first, so that even a short run rechecks them.
        for path in sorted(
            folder.glob("*.txt"), key=lambda path: (not path.name.startswith("finding-"), path)
        ):
            try:
                self._stored[path.name] = _read(path)
            except (OSError, ValueError) as error:
                self.damaged[path] = error

    @property
    def games(self) -> list[Game]:
        return list(dict.fromkeys(self._stored.values()))

    def keep(self, games: Mapping[Situation, Game]) -> None:
        """Store the game of each of these situations."""
        for situation, game in games.items():
            self._write(file_name(situation), game)

    def keep_finding(self, game: Game) -> None:
        """A finding stays after its bug is fixed, as a test that it does not come back."""
        if game and sum(name.startswith("finding-") for name in self._stored) < MOST_FINDINGS:
            self._write(f"finding-{hashlib.sha256(str(game).encode()).hexdigest()[:12]}.txt", game)

    def _write(self, name: str, game: Game) -> None:
        if self._stored.get(name) != game:
            write_whole(self._folder / name, str(game))
            self._stored[name] = game


def _read(path: Path) -> Game:
    if not path.is_file() or path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"not a file of at most {LARGEST_FILE // 1024} KiB")
    if game := Game.read(path.read_text(encoding="utf-8-sig")):
        return game
    raise ValueError("it is empty")
