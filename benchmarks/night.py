"""A long campaign with its memory watched: `python -m benchmarks.night SECONDS CORPUS`."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from fuzz.campaign.corpus import Corpus
from fuzz.referee.subject import CONTEST_FILES
from oracle.variants.mistakes import MISTAKES
from oracle.variants.survey import differing_outputs

seconds, corpus = int(sys.argv[1]), sys.argv[2]
command = [sys.executable, "-m", "vasyuki", "fuzz", "--time", str(seconds), "--corpus", corpus]
with subprocess.Popen(command) as campaign:
    parent = psutil.Process(campaign.pid)
    for tenth in range(1, 11):
        time.sleep(seconds / 10 - 0.5)
        with suppress(psutil.NoSuchProcess):
            sizes = [process.memory_info().rss // 10**6 for process in (parent, *parent.children())]
            print(f"{tenth}0%: MB in the campaign and in each child: {sizes}", flush=True)

games = Corpus(Path(corpus), CONTEST_FILES).games
exposed = {mistake for game in games for mistake in differing_outputs(game, MISTAKES)}
print(
    f"The corpus's {len(games):,} distinct games expose {len(exposed)} of {len(MISTAKES)} planted mistakes."
)
sys.exit(campaign.returncode)
