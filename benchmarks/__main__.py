"""This times every feature: `python -m benchmarks [PART ...]`, where the parts are those in PARTS below.

The usual games are those of VASYUKI_TEST_DATA, or random ones without it.
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks import campaign, convert, grading, judge, movegen, solver, tools
from benchmarks.games import random_games, real_games

PARTS = {
    "judge": judge.run,
    "campaign": campaign.run,
    "movegen": movegen.time_beside_bare_loop,
    "race": movegen.race,
    "libraries": movegen.list_findings,
    "convert": convert.run,
    "tools": tools.run,
    "grading": grading.run,
    "solver": solver.run,
}

data = os.environ.get("VASYUKI_TEST_DATA")
games = list(real_games(Path(data)) if data else random_games(3088, seed=10))
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as scratch:
        PARTS[name](games, Path(scratch))
