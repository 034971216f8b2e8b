"""Does the library write and read SAN?"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from random import Random

import chess

from fuzz.history import History
from fuzz.programs.legality import nearly_legal_moves, why_illegal
from fuzz.programs.library import Call, Library
from fuzz.programs.process import Trouble
from fuzz.programs.program import Ability
from fuzz.programs.questions.question import Fault, FaultKind, Question, Visit, move_keys, telling_moves
from fuzz.search.twins import Twins, position_with_twins
from fuzz.situations.family import FindingKey
from fuzz.situations.values import OFFICERS

_SAN = re.compile(
    r"(?P<piece>[NBRQK]?)(?P<origin>[a-h]?[1-8]?)(?P<capture>x?)(?P<rest>[a-h][1-8].*?|O-O.*?)(?P<mark>[+#]?)"
)
_PARTS = {"origin": "disambiguation", "mark": "mark of check", "capture": "sign of capture"}
_MOST_ILLEGAL = 3


class WriteSan(Question[Library]):
    name = "write-san"
    needs = (Ability.WRITES_SAN,)
    every = 3
    also = ("read-san",)

    def faults(self, visit: Visit[Library]) -> Iterator[Fault]:
        board, library, history = visit.board, visit.program, visit.plainest
        if not visit.has_position(history) or not visit.view(history).count:
            return
        moves = _moves_to_try(board)
        calls: list[Call] = [("write_san", move.uci()) for move in moves]
        before = library.call(history, library.quick_readers).values()
        whole = library.call(history, [*calls, *library.quick_readers])
        if whole.values()[len(calls) :] != before:
            headline = "changes the game by writing a move in SAN"
            yield Fault(FaultKind.WRONG_SAN, history, whole.sent, headline, matter="changes-game")
            return
        for move, call, written in zip(moves, calls, whole.values(), strict=False):
            due = board.san(move)
            if _plain(written) != _plain(due):
                parts, due_parts = _SAN.fullmatch(_plain(written)), _SAN.fullmatch(_plain(due))
                part = next(
                    (name for name in _PARTS if parts and due_parts and parts[name] != due_parts[name]), ""
                )
                headline = f"writes {move} as {written[:20]}, not {due}" + (
                    f": a wrong {_PARTS[part]}" if part else ""
                )
                keys = _origin_keys(board, move) if part == "origin" else _san_keys(board, move)
                yield Fault(
                    FaultKind.WRONG_SAN,
                    history,
                    library.code_for(history, [call]),
                    headline,
                    (),
                    f"written-{part}",
                    keys,
                    move.uci(),
                )

    def positions(self, program: Library, rng: Random, round_number: int) -> Iterator[History]:
        return _twin_positions(rng, round_number)


class ReadSan(Question[Library]):
    name = "read-san"
    needs = (Ability.READS_SAN,)
    every = 5

    def faults(self, visit: Visit[Library]) -> Iterator[Fault]:
        if visit.has_position(visit.plainest) and visit.view(visit.plainest).count:
            for move in _moves_to_try(visit.board):
                yield from _misread(visit, move)
            for san, reason, keys in _bad_sans(visit.board):
                answers = visit.program.call(visit.plainest, [("play_san", san)])
                if not isinstance(answers.results[0], Trouble):
                    headline = f"plays the SAN {san}, though {reason}"
                    yield Fault(
                        FaultKind.ACCEPTED_ILLEGAL, visit.plainest, answers.sent, headline, (), "san", keys
                    )

    def positions(self, program: Library, rng: Random, round_number: int) -> Iterator[History]:
        if Ability.WRITES_SAN not in program.abilities:
            yield from _twin_positions(rng, round_number)


def _twin_positions(rng: Random, round_number: int) -> Iterator[History]:
    cases = list(product(OFFICERS, Twins))
    for piece, twins in cases[round_number % 3 :: 3]:
        if board := position_with_twins(piece, twins, rng):
            yield History(board.fen())


def _plain(san: str) -> str:
    """Take out what differs only by convention: the sign of promotion, zeros for castling, and `e.p.`."""
    return re.sub(r"=| ?e\.p\.", "", san).replace("0", "O")


def _twins_of(board: chess.Board, move: chess.Move) -> list[chess.Move]:
    """Return the moves of other pieces of the same kind to the same square, legal or not."""
    piece = board.piece_type_at(move.from_square) or chess.PAWN
    others = board.pieces_mask(piece, board.turn) & ~chess.BB_SQUARES[move.from_square]
    return list(board.generate_pseudo_legal_moves(others, chess.BB_SQUARES[move.to_square]))


def _moves_to_try(board: chess.Board) -> list[chess.Move]:
    """Return the special moves, and one move for each shape that SAN has here."""
    by_shape = {}
    for move in board.legal_moves:
        twins = _twins_of(board, move)
        if twins or board.gives_check(move):
            shape = re.sub("[1-8]", "1", re.sub("[a-h]", "a", board.san(move)))
            by_shape[shape, len(twins), any(map(board.is_into_check, twins))] = move
    return list(dict.fromkeys([*telling_moves(board, 1), *by_shape.values()]))


def _origin_keys(board: chess.Board, move: chess.Move) -> list[FindingKey]:
    parts = _SAN.fullmatch(board.san(move))
    origin = parts["origin"] if parts and parts["piece"] else ""
    traits = {
        "pinned-twin": any(map(board.is_into_check, _twins_of(board, move))),
        "by-square": len(origin) == 2,
        "by-rank": origin.isdigit(),
        "by-file": origin.isalpha(),
    }
    return [FindingKey(name) for name in traits if traits[name]]


def _san_keys(board: chess.Board, move: chess.Move) -> list[FindingKey]:
    marks = {"#": [FindingKey("mate"), FindingKey("check")], "+": [FindingKey("check")]}
    return [*move_keys(board, move), *_origin_keys(board, move), *marks.get(board.san(move)[-1], [])]


def _misread(visit: Visit[Library], move: chess.Move) -> Iterator[Fault]:
    library, history, san = visit.program, visit.plainest, visit.board.san(move)
    readers = library.quick_readers
    answers = library.call(history, [("play_san", san), *readers])
    result, *after = answers.results
    keys = _san_keys(visit.board, move)
    # The move is also played in UCI, so that a bug in playing it is not blamed on the reader.
    due = library.call(history.then(move), readers).values()
    if isinstance(result, Trouble):
        notes = [f"{result.what}."]
        yield Fault(
            FaultKind.REFUSED_MOVE,
            history,
            result.sent,
            f"refuses the SAN {san}",
            notes,
            "san",
            keys,
            move.uci(),
        )
    elif after != due:
        headline = f"reaches another position by the SAN {san} than by {move}"
        yield Fault(FaultKind.WRONG_SAN, history, answers.sent, headline, (), "read", keys, move.uci())


def _bad_sans(board: chess.Board) -> Iterator[tuple[str, str, list[FindingKey]]]:
    """Yield SAN that names no legal move or several, with the reason."""
    candidates = {}
    for move in nearly_legal_moves(board)[:_MOST_ILLEGAL]:
        candidates[_san_without_origin(board, move)] = (
            why_illegal(board, move),
            [*move_keys(board, move), FindingKey("illegal")],
        )
    for move in _moves_to_try(board):
        parts = _SAN.fullmatch(board.san(move))
        if parts and parts["piece"] and parts["origin"]:
            for origin in ("", *chess.square_name(move.from_square)):
                san = parts["piece"] + origin + parts["capture"] + parts["rest"]
                candidates[san] = "it is ambiguous", [FindingKey("ambiguous")]
        elif parts and parts["origin"]:
            candidates[parts["rest"]] = "a pawn can only capture there", [FindingKey("capture-as-step")]
    for san, (reason, keys) in candidates.items():
        with suppress(chess.IllegalMoveError, chess.AmbiguousMoveError):
            board.parse_san(san)
            continue
        yield san, reason, keys


def _san_without_origin(board: chess.Board, move: chess.Move) -> str:
    if board.is_castling(move):
        return "O-O" if board.is_kingside_castling(move) else "O-O-O"
    piece = board.piece_type_at(move.from_square) or chess.PAWN
    capture = "x" if board.is_capture(move) else ""
    mover = chess.piece_symbol(piece).upper()
    if piece == chess.PAWN:
        mover = chess.FILE_NAMES[chess.square_file(move.from_square)] if capture else ""
    promotion = f"={chess.piece_symbol(move.promotion).upper()}" if move.promotion else ""
    return f"{mover}{capture}{chess.square_name(move.to_square)}{promotion}"
