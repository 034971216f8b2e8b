"""The report of `movegen`, in an engine author's terms."""

import time
from dataclasses import replace

import chess

from fuzz.campaign.campaign import Campaign
from fuzz.campaign.schedule import MOVEGEN_SITUATIONS
from fuzz.generation.legal_game import LegalGame
from fuzz.search.situations import situations_of
from fuzz.subjects.causes import Disagreement, Topic
from fuzz.subjects.program import Program, ProgramDiffers, Way, position_command, record_of, wrong_moves
from fuzz.subjects.uci import NoReply, Reply, Trouble
from reports.model import Diagram, Finding, Report
from reports.text import plural
from reports.wording.campaign import campaign_findings, campaign_warnings, cause_name, family_table
from vasyuki.referee.explanation import Reason, reasons
from vasyuki.referee.verdict import judge

_KINDS = {
    Topic.MISSING: ("missing-move", "leaves out a legal move"),
    Topic.EXTRA: ("extra-move", "allows an illegal move"),
    Topic.BOARD: ("wrong-board", "has another board"),
    Topic.CHECK: ("wrong-check", "is wrong about check"),
    Topic.CRASH: ("crash", "crashes"),
    Topic.HANG: ("hang", "hangs"),
    Topic.GARBLED: ("garbled-reply", "gives a garbled reply"),
}
_MOST_EXPLAINED = 4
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
    failure = str(campaign.failure or "") or (None if positions else "no position was asked")
    seconds = time.monotonic() - campaign.started
    reached = sum(each in coverage.seen for each in MOVEGEN_SITUATIONS)
    figures = {
        "Positions": f"{positions:,}, {positions / seconds:,.0f} a second",
        "Sent as": "moves and FEN" if program.reads_fen else "moves only, since the program reads no FEN",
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
        warnings=campaign_warnings(campaign),
        failure=failure,
        extra={"positions": positions, "seed": campaign.seed, "reads_fen": program.reads_fen},
    )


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
    notes += [f"Also wrong: {' '.join(wrong[_MOST_EXPLAINED:])}"] * (len(wrong) > _MOST_EXPLAINED)
    if program.reads_fen and len(found.ways) == 1:
        notes.append(
            f"It shows only when the position is sent as {'a FEN' if found.ways == (Way.FEN,) else 'moves'}."
        )

    about = "".join(
        f": {each.sentence}" for each in found.situations[:1] if each.colour == (len(found.game) % 2 == 1)
    )
    marked = (
        [each.square for each in _reasons(found, disputed)[:1]]
        if disputed
        else map(chess.square_name, board.checkers())
    )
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
        ),
        paste=[f"position {position_command(board, found.ways[0])}", *["d"] * (not disputed), "go perft 1"],
        extra={"moves": moves, "fen": fen, "missing": missing, "extra": extra},
    )


def _what_came_back(board: chess.Board, reply: Reply | NoReply, topic: Topic) -> list[str]:
    if isinstance(reply, NoReply):
        what = {
            Trouble.CRASH: "It closed its output"
            if reply.exit_code is None
            else f"It ended with exit code {reply.exit_code}",
            Trouble.HANG: f"No whole reply came in {reply.seconds:g} s",
            Trouble.GARBLED: "A move's line is malformed, or `Nodes searched` is not the number of moves",
        }[reply.trouble]
        return [f"{what}, and it was started again."]
    if topic == Topic.BOARD:
        return [f"Its FEN: {reply.fen}"]
    checkers = " and ".join(
        f"the {chess.piece_name(board.piece_type_at(at) or 0)} on {chess.square_name(at)}"
        for at in board.checkers()
    )
    return [
        f"It sees no check, but there is one from {checkers}."
        if checkers
        else "It sees a check, but there is none."
    ] * (topic == Topic.CHECK)


def _why(found: ProgramDiffers, uci: str, is_legal: bool) -> str:
    board = found.board
    if not is_legal:
        return f"In excess: {uci}. It is illegal: {_reasons(found, uci)[0].sentence}."
    game = LegalGame(found.game[: found.plies])
    situations = situations_of(game, record_of(board, uci))
    move = chess.Move.from_uci(uci)
    safe = _MAY_CASTLE if board.is_castling(move) else "it leaves the king unattacked"
    return f"Missing: {uci} ({board.san(move)}). It is legal: {situations[0].sentence}, and {safe}."


def _reasons(found: ProgramDiffers, uci: str) -> list[Reason]:
    violation = judge(str(found.game.first(found.plies).then(record_of(found.board, uci)))).violation
    return reasons(violation) if violation else []
