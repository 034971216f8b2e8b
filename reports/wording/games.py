"""What is said of one game and of a wrong output for it, in any command's report."""

from collections.abc import Collection
from contextlib import suppress

import chess

from fuzz.generation.legal_game import legal_start
from fuzz.search.situations import REQUIRED
from fuzz.search.situations.family import Situation
from oracle.game import Game
from oracle.variants.rivals import Rival
from oracle.variants.variant import Variant
from oracle.verdict import MESSAGES
from reports.model import Diagram
from reports.text import some_of
from vasyuki.authoring.generate.selection import TESTABLE_MISTAKES
from vasyuki.authoring.scoring import LEGAL, MESSAGE_ROWS, ROW_POINTS, SEVERAL
from vasyuki.contest.near_misses import Slip
from vasyuki.contest.testsets.loading import TestSet
from vasyuki.referee.explanation import reasons
from vasyuki.referee.verdict import judge

TITLES = {LEGAL: "no violation", SEVERAL: "several violations"}
TITLES |= {MESSAGE_ROWS[rule]: message for rule, message in MESSAGES.items()}

SLIPS = {
    Slip.YO: "has ё where the statement has е",
    Slip.LOOK_ALIKES: "has Latin letters in place of the Russian ones they look like",
    Slip.CASE: "has letters in the wrong case",
    Slip.NUMERO_SIGN: "has № in place of #",
    Slip.ODD_SPACES: "has no-break or invisible spaces",
    Slip.SPACES: "has extra or missing spaces",
    Slip.LINE_BREAKS: "has extra or missing line breaks",
    Slip.FULL_STOP: "has a missing or extra full stop",
}


def diagram(game: Game) -> Diagram:
    """The board before the first move that breaks a rule, or else before the last move."""
    if not game:
        return Diagram(chess.STARTING_FEN, "The initial position.")
    board = legal_start(game[:-1]).board
    record = game[board.ply()]
    move, marked = record.move(board.turn), []
    # In a campaign's finding, the referee may be the judge that crashes.
    with suppress(Exception):
        if violation := judge(str(game.first(board.ply() + 1))).violation:
            marked = [each.square for each in reasons(violation) if each.rule == violation.rule]
    return Diagram(
        board.fen(en_passant="fen"),
        f"Before {board.fullmove_number}.{'' if board.turn else ' …'} {record}",
        (chess.square_name(move.from_square), chess.square_name(move.to_square)),
        tuple(marked),
    )


def why(game: Game) -> str:
    """The referee's reason for its verdict."""
    violation = judge(str(game)).violation
    if violation is None:
        last = f"{(len(game) + 1) // 2}, {game[-1]}" if game else ""
        return f"Every move is legal up to and including move {last}." if game else "The game has no moves."
    return f"In move {violation.move_number}, {violation.record}: {reasons(violation)[0].sentence}."


def near_miss_note(slips: tuple[Slip, ...]) -> list[str]:
    return [f"The output {', and '.join(map(SLIPS.__getitem__, slips))}."] if slips else []


def variant_name(variant: Variant) -> str:
    return f"the {'rival reading' if isinstance(variant, Rival) else 'planted mistake'} {variant.name}"


def set_warnings(test_set: TestSet) -> list[str]:
    total, due = sum(test_set.points.values()), sum(ROW_POINTS.values())
    warnings = [f"The set's groups are worth {total} points in all, not {due}."] * (total not in (0, due))
    return warnings + [f"Passed over, as no tests: {some_of(test_set.passed_over)}"] * bool(
        test_set.passed_over
    )


def strength(held: Collection[Situation], caught: Collection[Variant]) -> dict[str, str]:
    """The figures of a test set."""
    met, killed = (
        sum(each.is_met_by(held) for each in REQUIRED),
        sum(each in caught for each in TESTABLE_MISTAKES),
    )
    return {
        "Required situations held": f"{met:,} of {len(REQUIRED):,}",
        "Planted mistakes caught": f"{killed} of {len(TESTABLE_MISTAKES)}",
    }
