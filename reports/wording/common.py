"""What several commands' reports say: of a game, of a wrong output for it, and of a test set."""

from collections.abc import Iterable

import chess

from oracle.game import Game
from reports.language import language, tr, trn
from reports.model import Diagram
from reports.text import some_of
from reports.wording.errors import describe
from vasyuki.authoring.game_files import first_violation, key_move
from vasyuki.authoring.scoring import ROW_POINTS
from vasyuki.contest.slips import Slip
from vasyuki.contest.testsets.loading import TestSet
from vasyuki.translation import mark

_SLIPS = {
    Slip.YO: mark("The answer has ё where the statement has е."),
    Slip.LOOK_ALIKES: mark("The answer has Latin letters in place of the Russian ones that they look like."),
    Slip.CASE: mark("The answer has letters in the wrong case."),
    Slip.NUMERO_SIGN: mark("The answer has № in place of #."),
    Slip.ODD_SPACES: mark("The answer has no-break or invisible spaces."),
    Slip.SPACES: mark("The answer has extra or missing spaces."),
    Slip.LINE_BREAKS: mark("The answer has extra or missing line breaks."),
    Slip.FULL_STOP: mark("The answer has a missing or extra full stop."),
}


def of(part: int, whole: int) -> str:
    return tr("{part} of {whole}", part=part, whole=whole)


def diagram(game: Game) -> Diagram:
    """Draw the board before the first move that breaks a rule, or else before the last move."""
    if not game:
        return Diagram(chess.STARTING_FEN, tr("The initial position."))
    board, record, is_illegal, marked = key_move(game)
    move, dots = record.move(board.turn), "." if board.turn == chess.WHITE else ". …"
    caption = tr("Before {move}", move=f"{board.fullmove_number}{dots} {record}")
    arrow = chess.square_name(move.from_square), chess.square_name(move.to_square)
    return Diagram(board.fen(en_passant="fen"), caption, arrow, marked, is_illegal)


def why(game: Game) -> str:
    """Word the referee's reason for its verdict on the game."""
    if found := first_violation(game, language()):
        violation, reason = found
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


def slip_notes(slips: Iterable[Slip]) -> list[str]:
    return [tr(_SLIPS[slip]) for slip in slips]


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
    if test_set.unscorable:
        warnings.append(
            tr("Scores cannot be given on this set: {cause}", cause=describe(test_set.unscorable))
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
