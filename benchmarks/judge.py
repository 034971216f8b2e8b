"""The judge through the library and the command line, beside python-chess and the native tools."""

import importlib.util
import json
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks import plain_judge
from benchmarks.games import random_games
from benchmarks.measuring import VASYUKI, best_of, command, row, seconds, write_tests
from oracle.game import Game
from vasyuki.convert import write_pgn

BARE_COMMAND = """
import chardet, typer
def main(file: str):
    data = open(file, "rb").read()
    print(chardet.detect(data, include_encodings=["utf-8", "utf-8-sig", "utf-16", "cp1251"],
                         no_match_encoding="cp1251"))
typer.run(main)
"""


def run(games, scratch):
    library("usual games", games, scratch, native=True)
    library("random games", list(random_games(3000, seed=20)), scratch)

    (scratch / "bare.py").write_text(BARE_COMMAND)
    longest = max(games, key=lambda game: len(game[0]))[0]
    for name, text in [("a short game", games[0][0]), ("the longest game", longest)]:
        path = scratch / "game.txt"
        path.write_bytes(text.encode("cp1251"))
        ours, bare = best_of(
            20, command(*VASYUKI, "judge", path), command(sys.executable, scratch / "bare.py", path)
        )
        row(
            f"judge FILE, {name} / bare Typer",
            f"{ours * 1000:.0f} ms / {bare * 1000:.0f} ms",
            ours / bare,
            "<= 1.2",
        )

    for copies in (1, 10):
        folder = write_tests(scratch / f"folder{copies}", [text for text, _ in games] * copies)
        script = command(sys.executable, plain_judge.__file__, folder)
        ours, plain = best_of(2 if copies == 1 else 1, command(*VASYUKI, "judge", folder), script)
        what = f"python-chess script / judge FOLDER of {len(games) * copies:,}"
        row(what, f"{plain:.2f} s / {ours:.2f} s", plain / ours, ">= 2")


def library(name, games, scratch, native=False):
    texts = [text for text, _ in games]
    plies = sum(len(board.move_stack) for _, board in games)
    expected = [plain_judge.judge(text) for text in texts]
    firsts, warms, plains = [], [], []
    for _ in range(5):
        script = [sys.executable, Path(__file__).with_name("first_pass.py")]
        result = json.loads(subprocess.check_output(script, input=json.dumps(texts).encode()))
        assert result["outputs"] == expected
        firsts.append(result["times"][0])
        warms.append(result["times"][1])
        plains.append(seconds(lambda: [plain_judge.judge(text) for text in texts]))

    others = {"python-chess": (min(plains), ">= 10")}
    if native:
        others |= {tool: (time, ">= 2 if compiled") for tool, time in native_tools(games, scratch)}
    for tool, (time, target) in others.items():
        rates = f"{plies / min(firsts):,.0f} (warm {plies / min(warms):,.0f}) / {plies / time:,.0f} plies/s"
        row(f"judge(), {name} / {tool}", rates, time / min(firsts), target)


def native_tools(games, scratch):
    """Time the native tools that are installed. Each reads its own notation, and checks no marks."""
    if extract := shutil.which("pgn-extract") or shutil.which("/usr/games/pgn-extract"):
        path = scratch / "native.pgn"
        path.write_text("\n".join(write_pgn(Game.read(text)) for text, _ in games))
        yield "pgn-extract", best_of(5, command(extract, "-s", "-r", path))[0]
    if importlib.util.find_spec("rust_chess"):
        import rust_chess

        lines = [" ".join(move.uci() for move in board.move_stack) for _, board in games]

        def validate():
            for line in lines:
                board = rust_chess.Board(mode=rust_chess.RepetitionDetectionMode.NONE)
                for word in line.split():
                    board.make_move(rust_chess.Move.from_uci(word))

        yield "rust-chess", best_of(5, validate)[0]
