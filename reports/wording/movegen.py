"""The report of `movegen`, in an engine author's terms."""

import time
from contextlib import suppress
from dataclasses import replace

import chess

from fuzz.campaign.campaign import Campaign
from fuzz.campaign.schedule import MOVEGEN_SITUATIONS
from fuzz.referee.judges import referee_verdict
from fuzz.search.situations.marks import BREAKS
from fuzz.situations.family import Legal
from fuzz.subjects.causes import Disagreement, Topic
from fuzz.subjects.program import Program, ProgramDiffers, Way, position_command, record_of, wrong_moves
from fuzz.subjects.uci import NoReply, Reply, Trouble
from reports.model import Diagram, Finding, Report
from reports.text import plural
from reports.wording.campaign import campaign_findings, campaign_warnings, family_table
from reports.wording.disagreements import cause_name
from vasyuki.referee.explanation import Reason, reasons

_KINDS = {
    Topic.MISSING: ("missing-move", "leaves out a legal move"),
    Topic.EXTRA: ("extra-move", "allows an illegal move"),
    Topic.BOARD: ("wrong-board", "has a wrong board"),
    Topic.CHECK: ("wrong-check", "is wrong about check"),
    Topic.CRASH: ("crash", "crashes"),
    Topic.HANG: ("hang", "hangs"),
    Topic.GARBLED: ("garbled-reply", "gives a garbled reply"),
}
_MOST_EXPLAINED = 4
_ANY_POSITION = {Legal.PAWNS, Legal.KNIGHTS, Legal.BISHOPS, Legal.ROOKS, Legal.QUEENS}
"""Their situations say only where a piece goes, which would pass for the cause."""

_MAY_CASTLE = (
    "neither piece has moved, the way is clear, and the king is attacked on none of its three squares"
)


def movegen_status(campaign: Campaign) -> str:
    return f"{campaign.coverage.whole_games['search']:,} positions, {len(campaign.findings())} found"


def movegen_report(campaign: Campaign, program: Program, jobs: int) -> Report:
    coverage, positions = campaign.coverage, campaign.coverage.whole_games["search"]
    findings = [
        replace(each, extra={**each.extra, "found_at": found.found_at})
        for each, found in zip(
            campaign_findings(campaign, lambda each: _finding(program, each)),
            campaign.findings(),
            strict=True,
        )
    ]
    failure = str(campaign.failure or "") or (
        None if positions else "the run ended before any batch of positions was finished"
    )
    seconds = time.monotonic() - campaign.started
    reached = sum(each in coverage.seen for each in MOVEGEN_SITUATIONS)
    figures = {
        "Positions": f"{positions:,}, {positions / seconds:,.0f} a second",
        "Sent as": "moves and FEN" if program.reads_fen else "moves only",
        "Situations reached": f"{reached:,} of {len(MOVEGEN_SITUATIONS):,}",
        "Seed": str(campaign.seed),
        "Jobs": str(jobs),
    }
    clean = (
        "The search failed"
        if failure
        else f"The program agrees with python-chess on {plural(positions, 'position')}"
    )
    return Report(
        "movegen",
        f"{plural(len(findings), 'finding')} in {plural(positions, 'position')}" if findings else clean,
        findings,
        figures,
        [family_table(MOVEGEN_SITUATIONS, coverage.seen)],
        warnings=campaign_warnings(campaign) + _no_fen(program),
        failure=failure,
        extra={"positions": positions, "seed": campaign.seed, "reads_fen": program.reads_fen},
    )


def _no_fen(program: Program) -> list[str]:
    if program.reads_fen:
        return []
    said = f" It said: {program.fen_error}" if program.fen_error else ""
    return [f"The program could not read two plain FENs, so it was sent none.{said}"]


def _finding(program: Program, found: ProgramDiffers) -> Finding:
    assert isinstance(found.cause, Disagreement)
    board, reply, topic = found.board, found.reply, found.cause.topic
    kind, summary = _KINDS[topic]
    missing, extra = ([], []) if isinstance(reply, NoReply) else wrong_moves(board, reply)
    moves, fen = [move.uci() for move in board.move_stack], board.fen(en_passant="fen")
    san = chess.Board().variation_san(board.move_stack) or "(the initial position)"

    notes = [f"Game: {san}", f"FEN: {fen}", *_what_came_back(board, reply, topic)]
    # The move that the finding is about comes first.
    disputed = found.game[-1].move(board.turn).uci() if len(found.game) > found.plies else ""
    wrong = sorted([*missing, *extra], key=lambda move: move != disputed) if topic != Topic.BOARD else []
    notes += [_why(found, move, move in missing) for move in wrong[:_MOST_EXPLAINED]]
    for title, group in (("Also missing", missing), ("Also extra", extra)):
        if rest := [move for move in wrong[_MOST_EXPLAINED:] if move in group]:
            notes.append(f"{title}: {' '.join(rest)}")
    if found.cause.after_other_queries:
        notes.append("A fresh process answers this position rightly, so the position is not the cause.")
        summary += ", but only after other queries"
    elif program.reads_fen and len(found.ways) == 1:
        notes.append(
            f"It shows only when the position is sent as {'a FEN' if found.ways == (Way.FEN,) else 'moves'}."
        )

    about = "".join(
        # Those that name a rule by its number mean nothing to an engine's author.
        f": {each.label}"
        for each in found.situations[:1]
        if each.family is not BREAKS and each.theme not in _ANY_POSITION
    )
    marked = (
        [each.square for each in _reasons(found, disputed)[:1]]
        if disputed
        else map(chess.square_name, board.checkers())
    )
    paste = [f"position {position_command(board, found.ways[0])}", *([] if disputed else ["d"]), "go perft 1"]
    return Finding(
        kind,
        f"{'From a FEN, the' if found.cause.only_from_fen else 'The'} program {summary}{about}.",
        san,
        cause=cause_name(found.cause),
        notes=notes,
        outputs={"Its last lines": "\n".join(reply.received)}
        if isinstance(reply, NoReply) and reply.received
        else {},
        diagram=Diagram(
            fen,
            f"{chess.COLOR_NAMES[board.turn].capitalize()} to move",
            (disputed[:2], disputed[2:4]) if disputed else None,
            tuple(marked),
            is_illegal=disputed in extra,
        ),
        paste=paste if found.is_in_game else [],
        extra={"moves": moves, "fen": fen, "missing": missing, "extra": extra},
    )


def _what_came_back(board: chess.Board, reply: Reply | NoReply, topic: Topic) -> list[str]:
    if isinstance(reply, NoReply):
        what = {
            Trouble.CRASH: "It closed its output"
            if reply.exit_code is None
            else f"It ended with exit code {reply.exit_code}",
            Trouble.HANG: f"No whole reply came in {reply.seconds:g} s",
            Trouble.GARBLED: f"The line `{reply.malformed}` is no move in UCI"
            if reply.malformed
            else "`Nodes searched` is missing or is not the number of moves",
        }[reply.trouble]
        return [f"{what}, and it was started again.", *([f"It said: {reply.error}"] if reply.error else [])]
    if topic == Topic.BOARD:
        return [f"Its FEN: {reply.fen}", *_wrong_squares(board, reply.fen or "")]
    if topic != Topic.CHECK:
        return []
    checkers = " and ".join(
        f"the {chess.piece_name(board.piece_type_at(at) or 0)} on {chess.square_name(at)}"
        for at in board.checkers()
    )
    return [
        f"It sees no check, but there is one from {checkers}."
        if checkers
        else "It sees a check, but there is none."
    ]


def _wrong_squares(board: chess.Board, fen: str) -> list[str]:
    with suppress(ValueError):
        theirs = chess.BaseBoard(fen.partition(" ")[0])
        squares = [chess.square_name(at) for at in chess.SQUARES if theirs.piece_at(at) != board.piece_at(at)]
        return [f"They differ on {', '.join(squares)}." if squares else "They differ in the side to move."]
    return []


def _why(found: ProgramDiffers, uci: str, is_legal: bool) -> str:
    board = found.board
    if not is_legal:
        return f"Extra: {uci}. It is illegal: {_reasons(found, uci)[0].sentence}."
    move = chess.Move.from_uci(uci)
    piece = chess.piece_name(board.piece_type_at(move.from_square) or chess.PAWN)
    can = (
        "take en passant"
        if board.is_en_passant(move)
        else f"be promoted on {uci[2:4]}"
        if move.promotion
        else f"{'take on' if board.is_capture(move) else 'go to'} {uci[2:4]}"
    )
    why = (
        _MAY_CASTLE
        if board.is_castling(move)
        else f"the {piece} can {can}, and its king is then not attacked"
    )
    return f"Missing: {uci} ({board.san(move)}). It is legal: {why}."


def _reasons(found: ProgramDiffers, uci: str) -> list[Reason]:
    violation = referee_verdict(found.game.first(found.plies).then(record_of(found.board, uci))).violation
    return reasons(violation) if violation else []
