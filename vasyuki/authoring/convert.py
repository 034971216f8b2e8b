"""A file of games to contest files, or a contest file to PGN, whichever its content calls for."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from oracle.notation import join_game
from oracle.pgn import Remark, WrittenGame, split_games, translate, write_pgn
from vasyuki.contest.decoding import decode, decode_game
from vasyuki.referee.errors import UnreadableInput, VasyukiError
from vasyuki.referee.notation import Record
from vasyuki.referee.reading import MOVE_LIMIT, read_game
from vasyuki.referee.verdict import judge

PGN_SIZE_LIMIT = 16 * 2**20


@dataclass
class Conversion:
    """`output` is for standard output. `messages` name the games left out and those worth a look."""

    output: str = ""
    messages: list[str] = field(default_factory=list)
    left_out: int = 0


def convert_file(path: Path, out: Path | None = None, encoding: str | None = None) -> Conversion:
    """Raises VasyukiError if the file as a whole cannot be converted."""
    try:
        return _convert(_read(path), out, encoding)
    except VasyukiError as error:
        raise VasyukiError(f"{path}: {error}") from None


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(PGN_SIZE_LIMIT + 1)
    if len(data) > PGN_SIZE_LIMIT:
        raise UnreadableInput(f"the file is over {PGN_SIZE_LIMIT // 2**20} MiB; split it between games")
    return data


def _convert(data: bytes, out: Path | None, encoding: str | None) -> Conversion:
    text = decode(data, encoding)
    games = split_games(text)
    if not games:
        raise UnreadableInput("the file holds no game")
    if records := _read_contest_file(data, encoding, games):
        if out is not None:
            raise VasyukiError("this is a contest file, whose PGN goes to standard output; leave out --out")
        return _to_pgn(text, records)
    if out is None and len(games) > 1:
        raise VasyukiError(f"the file holds {len(games)} games; give --out DIR to write a file for each")
    return _to_contest_files(games, out)


def _read_contest_file(data: bytes, encoding: str | None, games: list[WrittenGame]) -> list[Record]:
    """The moves as the judge reads them, or none if the file is PGN or short notation."""
    if any(game.tags for game in games):
        return []
    try:
        return read_game(decode_game(data, encoding))
    except UnreadableInput as error:
        if "vasyuki convert" in error.cause or not all(game.in_contest_notation for game in games):
            return []
        # The other reader mends marks, so a faulty contest file must not slip through to it.
        raise


def _to_pgn(text: str, records: list[Record]) -> Conversion:
    verdict = judge(text)
    if verdict.violation:
        raise VasyukiError(f"the game breaks a rule, so it has no PGN: {verdict.output.strip()}")
    words = [str(record) for record in records]
    return Conversion(write_pgn(words), _mention_length(words))


def _to_contest_files(games: list[WrittenGame], out: Path | None) -> Conversion:
    conversion = Conversion()
    # A name is the game's number and nothing from the file, so no tag can steer where it is written.
    width = max(3, len(str(len(games))))
    files: dict[str, str] = {}
    for number, game in enumerate(games, start=1):
        translation = translate(game)
        if translation.fault:
            conversion.left_out += 1
            conversion.messages.append(f"game {number} is left out: {_describe(translation.fault)}")
            continue
        files[f"{number:0{width}}.txt"] = join_game(translation.words)
        notes = [*map(_describe, translation.notes), *_mention_length(translation.words)]
        conversion.messages += [f"game {number}: {note}" for note in notes]
    if out is None:
        conversion.output = "".join(files.values())
    else:
        _write_new_files(out, files)
        conversion.output = f"Games converted: {len(files)} of {len(games)}.\n"
    return conversion


def _write_new_files(folder: Path, files: dict[str, str]) -> None:
    for name in files:
        # Unlike Path.exists, this sees a broken link too.
        if os.path.lexists(folder / name):
            raise VasyukiError(f"{folder / name} already exists, so nothing was written; give another --out")
    if files:
        folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        with (folder / name).open("xb") as file:
            file.write(text.encode("utf-8"))


def _mention_length(words: list[str]) -> list[str]:
    if not words:
        return ["no moves, so its contest file is empty"]
    moves = (len(words) + 1) // 2
    return [f"{moves} moves, where the statement allows {MOVE_LIMIT}"] if moves > MOVE_LIMIT else []


def _describe(remark: Remark) -> str:
    """In the same form as the judge's messages."""
    return str(UnreadableInput(remark.cause, remark.line, remark.word))
