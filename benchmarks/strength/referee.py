"""Times the search for each planted referee bug: `python -m benchmarks.strength.referee held_out [SEED]`.

Each is planted in a copy of the source, and searched for on one core.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[2]
SECONDS = 30

SEARCH = f"""
import sys
from fuzz.referee.self_check import search_for
from oracle import Oracle
from oracle.game import Game
from oracle.variants.variant import Variant
trial = search_for(Variant("", "", Oracle(), Game()), int(sys.argv[1]), {SECONDS})
print(f"{{trial.seconds:5.1f}} s,", "no game" if trial.game is None else f"{{len(trial.game)}} plies")
"""


def search(bug):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "vasyuki", Path(folder, "vasyuki"))
        path = Path(folder, "vasyuki", "referee", bug["file"])
        source = path.read_text(encoding="utf-8")
        for old, new in bug["edits"]:
            assert source.count(old) == 1, f"{bug['name']} no longer fits the referee"
            source = source.replace(old, new)
        path.write_text(source, encoding="utf-8")
        command = [sys.executable, "-c", SEARCH, *(sys.argv[2:] or ["1"])]
        return subprocess.check_output(
            command, cwd=folder, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)}
        )


if __name__ == "__main__":
    files = sorted((Path(__file__).parent / sys.argv[1] / "referee_bugs").glob("*.toml"))
    bugs = [bug for path in files for bug in tomllib.loads(path.read_text("utf-8"))["bug"]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for bug, result in zip(bugs, pool.map(search, bugs), strict=True):
            print(f"{bug['name']:<50}{result}", end="", flush=True)
