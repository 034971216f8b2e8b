"""A file of games to contest files, or a contest file to PGN, whichever its content calls for."""

import os
from dataclasses import dataclass
from pathlib import Path

from oracle.game import Game
from vasyuki.contest.decoding import decode, decode_game, read_limited
from vasyuki.convert.remarks import Note, Refusal, Remark
from vasyuki.convert.splitting import WrittenGame, split_games
from vasyuki.convert.to_contest import translate
from vasyuki.convert.to_pgn import write_pgn
from vasyuki.referee.errors import InFile, UnreadableInput, VasyukiError
from vasyuki.referee.reading import MOVE_LIMIT, read_game
from vasyuki.referee.reading.refusals import FOR_CONVERT
from vasyuki.referee.verdict import judge

PGN_SIZE_LIMIT = 16 * 2**20


@dataclass(frozen=True)
class Conversion:
    """`output` is for standard output. A remark comes with its game's number, or None in a contest file."""

    output: str
    remarks: list[tuple[int | None, Remark]]
    converted: int = 1
    games: int = 1


def convert_file(path: Path, out: Path | None = None, encoding: str | None = None) -> Conversion:
    """Raises InFile if the file as a whole cannot be converted."""
    try:
        return _convert(read_limited(path, PGN_SIZE_LIMIT), out, encoding)
    except VasyukiError as error:
        raise InFile(path, error) from None


def _convert(data: bytes, out: Path | None, encoding: str | None) -> Conversion:
    if len(data) > PGN_SIZE_LIMIT:
        raise UnreadableInput(Refusal.TOO_LARGE, mib=PGN_SIZE_LIMIT // 2**20)
    games = split_games(decode(data, encoding))
    if not games:
        raise UnreadableInput(Refusal.NO_GAME)
    if game := _read_contest_file(data, encoding, games):
        if out is not None:
            raise VasyukiError(Refusal.OUT_NOT_WANTED)
        if (verdict := judge(str(game))).violation:
            raise VasyukiError(Refusal.BROKEN_RULE, verdict=verdict.output.strip())
        return Conversion(write_pgn(game), [(None, note) for note in _notes_on_length(game)])
    if out is None and len(games) > 1:
        raise VasyukiError(Refusal.OUT_WANTED, count=len(games))
    return _to_contest_files(games, out)


def _read_contest_file(data: bytes, encoding: str | None, games: list[WrittenGame]) -> Game | None:
    """The game as the judge reads it, or None if the file is PGN or short notation."""
    if any(game.tags for game in games):
        return None
    try:
        return Game.of_words(read_game(decode_game(data, encoding)))
    except UnreadableInput as error:
        if error.reason in FOR_CONVERT or not all(game.in_contest_notation for game in games):
            return None
        # The other reader mends marks, so a faulty contest file must not slip through to it.
        raise


def _to_contest_files(games: list[WrittenGame], out: Path | None) -> Conversion:
    # A name is the game's number and nothing from the file, so no tag can steer where it is written.
    width = max(len("001"), len(str(len(games))))
    files: dict[str, str] = {}
    remarks: list[tuple[int | None, Remark]] = []
    for number, translation in enumerate(map(translate, games), start=1):
        if translation.fault:
            remarks.append((number, translation.fault))
        else:
            files[f"{number:0{width}}.txt"] = str(translation.game)
            remarks += [(number, note) for note in translation.notes + _notes_on_length(translation.game)]
    if out is not None:
        _write_new_files(out, files)
    return Conversion("" if out else "".join(files.values()), remarks, len(files), len(games))


def _write_new_files(folder: Path, files: dict[str, str]) -> None:
    for name in files:
        # Unlike Path.exists, this sees a broken link too.
        if os.path.lexists(folder / name):
            raise VasyukiError(Refusal.NAME_TAKEN, path=folder / name)
    if files:
        folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        with (folder / name).open("xb") as file:
            file.write(text.encode("utf-8"))


def _notes_on_length(game: Game) -> list[Remark]:
    if (moves := (len(game) + 1) // 2) > MOVE_LIMIT:
        return [Remark(Note.TOO_LONG, moves=moves, limit=MOVE_LIMIT)]
    return [] if game else [Remark(Note.EMPTY)]
