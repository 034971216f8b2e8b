"""`convert` beside a python-chess script that writes the same files, and its memory on a large PGN."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import plain_convert
from benchmarks.measuring import VASYUKI, best_of, command, row
from oracle.game import Game
from vasyuki.convert import write_pgn

# A child's peak starts from its parent's size, so a small program stands between this one and the command.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def run(games, scratch):
    pgn = "".join(write_pgn(Game.read(text)) for text, _ in games).encode()
    large = pgn * (16 * 2**20 // len(pgn))
    large += pgn[: pgn.rfind(b"[Event ", 0, 16 * 2**20 - len(large))]
    path = scratch / "games.pgn"
    for data, repeats in [(pgn, 3), (large, 1)]:
        path.write_bytes(data)
        outs = []

        def into_new_folder(*words, outs=outs):
            outs.append(Path(tempfile.mkdtemp(dir=scratch), "out"))
            command(*words, outs[-1])()

        ours, plain = best_of(
            repeats,
            lambda: into_new_folder(*VASYUKI, "convert", path, "--out"),
            lambda: into_new_folder(sys.executable, plain_convert.__file__, path),
        )
        assert contents(outs[0]) == contents(outs[1])
        what = f"python-chess script / convert, {len(data) / 2**20:.1f} MiB"
        row(what, f"{plain:.2f} s / {ours:.2f} s", plain / ours, ">= 2")

    words = [sys.executable, "-c", PEAK, *VASYUKI, "convert", path, "--out", scratch / "out"]
    megabytes = int(subprocess.check_output(words)) / 10**6
    row("convert, 16 MiB: peak memory / 200 MB", f"{megabytes:.0f} MB", megabytes / 200, "< 1")


def contents(folder):
    return [path.read_bytes() for path in sorted(folder.iterdir())]
