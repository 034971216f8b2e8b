"""What several commands' reports say: of a game, of a wrong output for it, and of a test set."""

from contextlib import suppress

import chess

from fuzz.generation.legal_game import deciding_move
from fuzz.search.situations.family import Situation
from oracle.game import Game
from oracle.variants.rivals import Rival
from oracle.variants.variant import Variant
from oracle.verdict import MESSAGES
from reports.language import language, mark, sentence, tr, trn
from reports.model import Diagram
from reports.text import some_of
from vasyuki.authoring.scoring import LEGAL, MESSAGE_ROWS, ROW_POINTS, SEVERAL
from vasyuki.contest.slips import Slip
from vasyuki.contest.testsets.groups import SAMPLES
from vasyuki.contest.testsets.loading import TestSet
from vasyuki.referee.explanation import reasons
from vasyuki.referee.verdict import judge

_TITLES = {LEGAL: mark("No violation"), SEVERAL: mark("Several violations"), SAMPLES: mark("Samples")}
_TITLES |= {MESSAGE_ROWS[rule]: f"{rule}. {message}" for rule, message in MESSAGES.items()}

SLIPS = {
    Slip.YO: mark("has ё where the statement has е"),
    Slip.LOOK_ALIKES: mark("has Latin letters in place of the Russian ones they look like"),
    Slip.CASE: mark("has letters in the wrong case"),
    Slip.NUMERO_SIGN: mark("has № in place of #"),
    Slip.ODD_SPACES: mark("has no-break or invisible spaces"),
    Slip.SPACES: mark("has extra or missing spaces"),
    Slip.LINE_BREAKS: mark("has extra or missing line breaks"),
    Slip.FULL_STOP: mark("has a missing or extra full stop"),
}


def row_title(row: str) -> str:
    """A set's own group is known by its name."""
    return tr(_TITLES[row]) if row in _TITLES else row


def of(part: int, whole: int) -> str:
    return tr("{part} of {whole}", part=part, whole=whole)


def situation_words(situation: Situation) -> str:
    return sentence(situation.family.template, situation.values)


def by_side(colour: chess.Color) -> str:
    return tr("by White") if colour else tr("by Black")


def diagram(game: Game) -> Diagram:
    """The board before the first move that breaks a rule, or else before the last move."""
    if not game:
        return Diagram(chess.STARTING_FEN, tr("The initial position."))
    start, record = deciding_move(game)
    board = start.board
    move, marked = record.move(board.turn), []
    # In a campaign's finding, the referee may be the judge that crashes.
    with suppress(Exception):
        if violation := judge(str(game.first(board.ply() + 1))).violation:
            marked = [each.square for each in reasons(violation) if each.rule == violation.rule]
    return Diagram(
        board.fen(en_passant="fen"),
        tr("Before {move}", move=f"{board.fullmove_number}.{'' if board.turn else ' …'} {record}"),
        (chess.square_name(move.from_square), chess.square_name(move.to_square)),
        tuple(marked),
    )


def why(game: Game) -> str:
    """The referee's reason for its verdict."""
    if violation := judge(str(game)).violation:
        reason = reasons(violation, language())[0].sentence
        return tr(
            "In move {number}, {record}: {reason}.",
            number=violation.move_number,
            record=violation.record,
            reason=reason,
        )
    if not game:
        return tr("The game has no moves.")
    return tr(
        "Every move is legal up to and including move {number}, {record}.",
        number=(len(game) + 1) // 2,
        record=game[-1],
    )


def near_miss_note(slips: tuple[Slip, ...]) -> list[str]:
    words = tr(", and ").join(tr(SLIPS[each]) for each in slips)
    return [tr("The output {slips}.", slips=words)] if slips else []


def variant_name(variant: Variant) -> str:
    name = (
        mark("the rival reading {name}") if isinstance(variant, Rival) else mark("the planted mistake {name}")
    )
    return tr(name, name=variant.name)


def set_warnings(test_set: TestSet) -> list[str]:
    total, due = sum(test_set.points.values()), sum(ROW_POINTS.values())
    warnings = []
    if total not in (0, due):
        warnings.append(
            trn(
                "The set's groups are worth {n} point in all, not {due}.",
                "The set's groups are worth {n} points in all, not {due}.",
                total,
                due=due,
            )
        )
    if test_set.passed_over:
        warnings.append(tr("Passed over, as no tests: {files}", files=some_of(test_set.passed_over)))
    if test_set.unlisted:
        warnings.append(unlisted_note(test_set))
    return warnings


def unlisted_note(test_set: TestSet) -> str:
    return tr(
        "These look like tests, but {file} does not list them: {files}",
        file=test_set.listed_by,
        files=some_of(test_set.unlisted),
    )
