"""Hypothesis strategies for games, as text. Use them to test any judge.

Hypothesis draws every move, corruption and respelling, so a failing example shrinks.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Literal

import chess
from hypothesis import reject
from hypothesis import strategies as st

from fuzz.generation.directions import NEARBY
from fuzz.referee.records import LegalGame
from fuzz.referee.respelling import respelled
from oracle import Oracle
from oracle.game import MOST_PLIES, Game
from oracle.notation import CHECK, LONG_CASTLING, MATE, SHORT_CASTLING, Record
from oracle.verdict import IMPOSSIBLE_MOVE, MESSAGES, NO_PROMOTION

_Wish = Callable[[chess.Board], list[chess.Move]]
"""The moves that a side prefers, since uniform play seldom castles, promotes or gives check."""


def _pawn_race(board: chess.Board) -> list[chess.Move]:
    advanced = board.pawns & ~(chess.BB_RANK_2 if board.turn else chess.BB_RANK_7)
    return (
        [*board.generate_legal_ep()]
        or [*board.generate_legal_moves(advanced)]
        or [*board.generate_legal_moves(board.pawns)]
    )


def _castling(board: chess.Board) -> list[chess.Move]:
    in_the_way = chess.BB_BACKRANKS & ~board.kings & ~board.rooks
    developing = board.generate_legal_moves(in_the_way, chess.BB_ALL & ~chess.BB_BACKRANKS)
    return [*board.generate_castling_moves()] or [*developing] or [*board.generate_legal_moves(board.pawns)]


def _checks(board: chess.Board) -> list[chess.Move]:
    return list(filter(board.gives_check, board.legal_moves))


_WISHES: list[_Wish] = [
    lambda board: [],
    _pawn_race,
    _castling,
    lambda board: list(board.generate_legal_captures()),
    _checks,
    lambda board: list(board.generate_legal_moves(board.kings)),
]
_WISH_FOR_RULE = {2: _checks, 4: _pawn_race, 6: _checks}
_PLIES_TO_FIND_FAULT = 80

_CHOICES = st.integers(0, 2**16 - 1)
# Whole moves, so that dropping one leaves the rest with their sides; nested, since one list is seldom long.
_MOVES = st.lists(st.lists(st.tuples(_CHOICES, _CHOICES), min_size=1))


def _play(game: LegalGame, choice: int, wish: _Wish) -> bool:
    """A choice ranks all moves of chess, so it mostly picks the same after an earlier one is dropped."""
    board = game.board
    moves = (wish(board) if choice % 8 < 7 else []) or list(board.legal_moves)
    if moves:
        game.push(
            min(moves, key=lambda move: hash((choice, move.from_square, move.to_square, move.promotion or 0)))
        )
    return bool(moves)


@st.composite
def _legal_starts(draw: st.DrawFn, max_plies: int) -> LegalGame:
    game, wish = LegalGame(), draw(st.sampled_from(_WISHES))
    choices = [*chain(*chain(*draw(_MOVES))), *draw(st.lists(_CHOICES, max_size=1))]
    all(_play(game, choice, wish) for choice in choices[: min(max_plies, MOST_PLIES)])
    return game


def legal_games(max_plies: int = 60) -> st.SearchStrategy[str]:
    """Games that break no rule."""
    return _legal_starts(max_plies).map(lambda game: str(game.then()))


def _misspelled(board: chess.Board) -> Iterator[Record]:
    """Each move that the pieces can make, with each mark right and wrong."""
    records = [Record.of(board, move) for move in board.pseudo_legal_moves]
    records += [record._replace(promotion=None) for record in records if record.promotion == chess.QUEEN]
    for record in [*records, SHORT_CASTLING, LONG_CASTLING]:
        for signed in dict.fromkeys([record, record.with_other_sign()]):
            yield from (signed, signed.with_other_mark())


@st.composite
def _near_misses(draw: st.DrawFn, board: chess.Board) -> Record:
    """A piece goes to a square near it, under its own letter or another."""
    source = draw(st.sampled_from(list(chess.scan_forward(board.occupied))))
    targets = [at for offset in NEARBY if (at := offset.after(source)) is not None]
    piece = draw(st.sampled_from([board.piece_type_at(source) or chess.PAWN] * 6 + list(chess.PIECE_TYPES)))
    return Record(piece, source, draw(st.sampled_from([*targets, source])), None, draw(st.booleans()))


def records() -> st.SearchStrategy[Record]:
    """Anything that the notation can say."""
    squares, marks = st.sampled_from(chess.SQUARES), st.sampled_from(["", CHECK, MATE])
    promotions = st.sampled_from([None, None, None, *chess.PIECE_TYPES[1:]])
    moves = st.builds(
        Record,
        st.sampled_from(chess.PIECE_TYPES),
        squares,
        squares,
        promotions,
        st.booleans(),
        marks,
        st.just(""),
    )
    return moves | st.builds(Record.marked, st.sampled_from([SHORT_CASTLING, LONG_CASTLING]), marks)


@st.composite
def corrupted_games(
    draw: st.DrawFn,
    rule: int | None = None,
    colour: Literal["white", "black"] | None = None,
    max_plies: int = 40,
) -> str:
    """Games whose verdict is the message `rule` (1 to 8) against `colour`; by default any, against either.

    The faulty move may break later rules too, and often more records follow it, legal or not. It is the
    first that can be made so after a legal start of up to `max_plies`.
    """
    rule = rule or draw(st.sampled_from(list(MESSAGES)))
    white = colour == "white" if colour else draw(st.booleans())
    game, oracle = draw(_legal_starts(max_plies)), Oracle()
    board, wish = game.board, _WISH_FOR_RULE.get(rule, _WISHES[3])
    for _ in range(min(_PLIES_TO_FIND_FAULT, MOST_PLIES - len(game.records))):
        may_promote = board.pawns & board.occupied_co[white] & (chess.BB_RANK_7 if white else chess.BB_RANK_2)
        if board.turn == white and (rule != NO_PROMOTION or may_promote):
            tried = [draw(_near_misses(board))] if rule == IMPOSSIBLE_MOVE else _misspelled(board)
            if faulty := [record for record in tried if oracle.first_broken(board, record) == rule]:
                after = draw(st.lists(records(), max_size=4))
                return str(game.then(draw(st.sampled_from(faulty)), *after).first(MOST_PLIES))
        if not _play(game, draw(_CHOICES), wish):
            break
    return reject()


def games() -> st.SearchStrategy[str]:
    """Legal games and corrupted ones."""
    return legal_games() | corrupted_games()


# One number holds all the choices for a record, since a draw for each sign would cost too much.
SPELLINGS = st.integers(0, 2**63)


@st.composite
def respelled_games(draw: st.DrawFn) -> tuple[str, str]:
    """A game of at least one move in exact notation, and the same as a person might type it."""
    text = draw(games().filter(bool))
    game = Game.read(text)
    return text, respelled(game, draw(SPELLINGS), [draw(SPELLINGS) for _ in game])
