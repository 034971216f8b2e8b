"""Positions to each real bug, for `movegen`, random play and perft: `python -m benchmarks movegen`.

It installs the faulty releases with npm and pip.
"""

import re
import statistics
import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import chess

from benchmarks.measuring import command
from fuzz.subjects.program import Program, wrong_moves
from fuzz.subjects.uci import Engine, Reply
from tests.support.campaigns import first_findings
from tests.support.positions import PERFT

EXAMPLES = Path(__file__).parents[1] / "examples" / "adapters"
SEEDS, POSITIONS, MOST = range(1, 4), 1000, 200_000


class Bug(NamedTuple):
    """The search never sees these: they only tell which finding is which bug."""

    release: str
    name: str
    may_show: Callable
    """Random play and perft count every position, but to save time ask only about those that pass this."""
    shows: Callable


def castles_past_pawn(board):
    rank, pawns = 0 if board.turn else 7, board.pieces_mask(chess.PAWN, not board.turn)
    return board.has_castling_rights(board.turn) and pawns & chess.BB_RANKS[abs(rank - 1)]


def any_is(test, board, moves):
    return any(test(board, chess.Move.from_uci(move)) for move in moves)


BUGS = [
    Bug(
        "js-chess-engine@1.0.3",
        "en passant opens a rank",
        lambda board: board.has_pseudo_legal_en_passant() and not board.is_check(),
        lambda board, missing, extra, is_check: any_is(chess.Board.is_en_passant, board, extra),
    ),
    Bug(
        "js-chess-engine@1.0.3",
        "no en passant out of check",
        lambda board: board.has_pseudo_legal_en_passant() and board.is_check(),
        lambda board, missing, extra, is_check: any_is(chess.Board.is_en_passant, board, missing),
    ),
    Bug(
        "js-chess-engine@1.0.3",
        "castles through a pawn's attack",
        castles_past_pawn,
        lambda board, missing, extra, is_check: any_is(chess.Board.is_castling, board, extra),
    ),
    Bug(
        "Chessnut==0.3.1",
        "misses a pawn's check on the back rank",
        lambda board: board.checkers_mask() & board.pawns,
        lambda board, missing, extra, is_check: is_check is False,
    ),
    Bug(
        "chess@1.5.1",
        "misreads a FEN",
        lambda board: True,
        lambda board, missing, extra, is_check: bool(missing or extra),
    ),
]


def installed(release, scratch):
    """The command of its adapter."""
    if "==" in release:
        command(sys.executable, "-m", "pip", "install", "--target", scratch, release)()
        (scratch / "adapter.py").write_bytes((EXAMPLES / "adapter.py").read_bytes())
        return [sys.executable, str(scratch / "adapter.py")]
    command("npm", "install", "--prefix", scratch, release)()
    name = release.partition("@")[0] + ".mjs"
    part = (Path(__file__).with_name("adapters") / name).read_text()
    marked = re.compile(r"(?<=// --- Change from here ---\n).*(?=// --- to here)", re.DOTALL)
    (scratch / name).write_text(marked.sub(lambda _: part, (EXAMPLES / "adapter.mjs").read_text()))
    return ["node", str(scratch / name)]


def random_play(seed):
    rng, board = Random(seed), chess.Board()
    while True:
        yield board
        if board.ply() < 200 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        else:
            board.reset()


def perft():
    """The positions whose moves perft 1, 2, 3 and so on list, over the standard positions."""

    def at_depth(board, depth):
        for move in list(board.legal_moves) if depth else ():
            board.push(move)
            yield from at_depth(board, depth - 1)
            board.pop()
        yield from [board] * (not depth)

    for depth in range(5):
        for fen, _ in PERFT.values():
            yield from at_depth(chess.Board(fen), depth)


def shown(bug, board, reply):
    return isinstance(reply, Reply) and bug.shows(board, *wrong_moves(board, reply), reply.is_check)


def first_seen(bug, engine, boards):
    for number, board in enumerate(islice(boards, MOST), start=1):
        if bug.may_show(board):
            reply = engine.ask(f"fen {board.fen(en_passant='fen')}", 10)
            if shown(bug, board, reply):
                return number
    return float("inf")


def found(bug, findings):
    """The position at which the campaign first saw it, and the plies of its shrunk game."""
    return min(
        (
            (each.found_at, each.difference.plies)
            for each in findings
            if bug.may_show(board := each.difference.board) and shown(bug, board, each.difference.reply)
        ),
        default=(float("inf"), 0),
    )


def run(games, scratch):
    for release in dict.fromkeys(bug.release for bug in BUGS):
        adapter = installed(release, scratch)
        program, engine = Program.probed(adapter), Engine(adapter)
        campaigns = [first_findings(program, POSITIONS, seed) for seed in SEEDS]
        for bug in (bug for bug in BUGS if bug.release == release):
            random = statistics.median(first_seen(bug, engine, random_play(seed)) for seed in SEEDS)
            print(
                f"{release}, {bug.name}: (position, plies) {[found(bug, each) for each in campaigns]}, "
                f"random play {random:,}, perft {first_seen(bug, engine, perft()):,}",
                flush=True,
            )
        engine.close()
