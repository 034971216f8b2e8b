"""This times `movegen` beside a bare loop, and counts the positions to real bugs in chess libraries.

It needs Stockfish, and it installs the libraries' releases with npm and pip.
"""

import json
import shutil
import statistics
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random

import chess

from benchmarks.games import PERFT
from benchmarks.measuring import VASYUKI, command, row
from fuzz.campaign.campaign import Campaign
from fuzz.campaign.workers import IN_THIS_PROCESS
from fuzz.history import History
from fuzz.programs.questions.check import Check
from fuzz.programs.questions.legal_moves import LegalMoves
from fuzz.programs.subject import connected

EXAMPLES = Path(__file__).parents[1] / "examples" / "adapters"
OWN = Path(__file__).with_name("adapters")
SECONDS, SEEDS, POSITIONS, MOST = 30, range(1, 4), 3000, 200_000

ADAPTERS = {
    "chess.js@1.4.0": EXAMPLES / "adapter.mjs",
    "chess.ts@0.16.2": OWN / "chess.ts.mjs",
    "cm-chess@4.0.0": OWN / "cm-chess.mjs",
    "chess@1.5.1": OWN / "chess.mjs",
    "js-chess-engine@1.0.3": OWN / "js-chess-engine.mjs",
    "js-chess-engine@2.4.6": OWN / "js-chess-engine.mjs",
    "chessops@0.15.1": OWN / "chessops.mjs",
    "kokopu@4.13.4": OWN / "kokopu.mjs",
    "Chessnut==0.3.1": EXAMPLES / "adapter.py",
    "chessmg==0.6.0": OWN / "for_chessmg.py",
    "nchess==1.3.1": OWN / "for_nchess.py",
    "rust-chess==0.4.3": OWN / "for_rust_chess.py",
}


def has_en_passant(board):
    return board.has_pseudo_legal_en_passant()


def castles_past_pawn(board):
    second_rank = chess.BB_RANK_2 if board.turn else chess.BB_RANK_7
    return (
        board.has_castling_rights(board.turn) and board.pieces_mask(chess.PAWN, not board.turn) & second_rank
    )


# Perft can show these bugs too. Each has the start of its finding's cause, and a test for the positions that
# may show it: random play and perft count every position, but to save time they ask only about those.
RACES = [
    ("js-chess-engine@1.0.3", "extra-move-en-passant", has_en_passant),
    ("js-chess-engine@1.0.3", "missing-move-en-passant", has_en_passant),
    ("js-chess-engine@1.0.3", "extra-move-castles", castles_past_pawn),
    ("Chessnut==0.3.1", "wrong-check", lambda board: board.checkers_mask() & board.pawns),
]


def random_play(seed):
    rng, board = Random(seed), chess.Board()
    while True:
        yield board
        moves = list(board.legal_moves)
        if moves and board.ply() < 200:
            board.push(rng.choice(moves))
        else:
            board.reset()


def bare_rate(stockfish):
    """Return the positions a second of a loop that sends FENs of random games and compares the moves."""
    with subprocess.Popen([stockfish], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        deadline = time.perf_counter() + SECONDS
        for asked, board in enumerate(random_play(1)):
            if time.perf_counter() > deadline:
                return asked / SECONDS
            print(f"position fen {board.fen()}\ngo perft 1", file=engine.stdin, flush=True)
            listed = set()
            for line in engine.stdout:
                if line.startswith("Nodes"):
                    break
                if ": " in line:
                    listed.add(line.partition(":")[0])
            assert listed == {move.uci() for move in board.legal_moves}
    return None


def time_beside_bare_loop(games, scratch):
    stockfish = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
    bare = bare_rate(stockfish)
    command(*VASYUKI, "movegen", "--time", SECONDS, "--jobs", 1, "--out", scratch / "out", "--", stockfish)()
    report = json.loads((scratch / "out" / "report.json").read_bytes())
    rate = report["positions"] / report["seconds"]
    row("movegen on Stockfish / a bare loop", f"{rate:,.0f} / {bare:,.0f} positions/s", rate / bare, ">= 0.2")


def installed(release, scratch):
    """Install the release in a folder of its own, and return the path of its adapter there."""
    folder = scratch / release
    folder.mkdir()
    if "==" in release:
        command(sys.executable, "-m", "pip", "install", "--target", folder, release)()
    else:
        command("npm", "install", "--prefix", folder, release)()
    return Path(shutil.copy(ADAPTERS[release], folder))


def discoveries(subject, positions):
    """Run a campaign that counts positions and not seconds, so that a slow machine finds the same."""
    campaign = Campaign(subject, subject.schedule(), subject.seed, 3600, most_items=positions).run(
        IN_THIS_PROCESS
    )
    subject.program.close()
    assert campaign.failure is None
    return campaign.discoveries()


def list_findings(games, scratch):
    for release in ADAPTERS:
        found = discoveries(connected([], installed(release, scratch), 2, seed=1), POSITIONS)
        print(f"{release}: {len(found)} findings in {POSITIONS:,} positions", flush=True)
        for discovery in sorted(found, key=lambda discovery: discovery.found_at):
            print(f"{discovery.found_at:>8}  {discovery.difference.fault.headline}")


def perft_positions():
    """Yield the positions whose moves perft 1, 2, 3 and so on list, over the standard positions."""

    def at_depth(board, depth):
        if not depth:
            yield board
            return
        for move in list(board.legal_moves):
            board.push(move)
            yield from at_depth(board, depth - 1)
            board.pop()

    for depth in range(5):
        for fen, _ in PERFT.values():
            yield from at_depth(chess.Board(fen), depth)


def first_seen(subject, cause, may_show, boards):
    for number, board in enumerate(islice(boards, MOST), start=1):
        if may_show(board):
            differences = subject.differences(History().from_position(board), [LegalMoves(), Check()])
            if any(difference.name.startswith(cause) for difference in differences):
                return number
    return float("inf")


def race(games, scratch):
    for release in dict.fromkeys(release for release, _, _ in RACES):
        adapter = installed(release, scratch)
        subjects = [connected([], adapter, 2, seed) for seed in SEEDS]
        campaigns = [discoveries(subject, 1000) for subject in subjects]
        for cause, may_show in (rest for name, *rest in RACES if name == release):
            own = [
                min(
                    (one.found_at for one in found if one.difference.name.startswith(cause)),
                    default=float("inf"),
                )
                for found in campaigns
            ]
            random = statistics.median(
                first_seen(subjects[0], cause, may_show, random_play(seed)) for seed in SEEDS
            )
            perft = first_seen(subjects[0], cause, may_show, perft_positions())
            print(f"{release}, {cause}: movegen {own}, random play {random:,}, perft {perft:,}", flush=True)
        subjects[0].program.close()
