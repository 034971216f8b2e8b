"""Hypothesis strategies for games, as text. Use them to test any judge.

Hypothesis draws every move, corruption and respelling, so a failing example shrinks.
"""

from itertools import chain
from typing import Literal

import chess
from hypothesis import reject
from hypothesis import strategies as st

from fuzz.referee.near_misses import unmarked_moves
from fuzz.referee.records import LegalGame, spellings
from fuzz.referee.respelling import respelled
from fuzz.search.random_play import ANY_MOVE, STYLES, Style, capture, give_check, race_pawns
from oracle import Oracle
from oracle.game import MOST_PLIES, Game
from oracle.notation import CHECK, LONG_CASTLING, MATE, SHORT_CASTLING, Record
from oracle.verdict import IMPOSSIBLE_MOVE, KING_IN_CHECK, MESSAGES, NO_PROMOTION, UNMARKED_CHECK

_STYLE_FOR_RULE = {KING_IN_CHECK: give_check, NO_PROMOTION: race_pawns, UNMARKED_CHECK: give_check}
_PLIES_TO_FIND_FAULT = 80

_CHOICES = st.integers(0, 2**16 - 1)
# The choices come in pairs, so that dropping one pair leaves the others with their sides. The lists are
# nested because one list is seldom long.
_MOVES = st.lists(st.lists(st.tuples(_CHOICES, _CHOICES), min_size=1))


def _play(game: LegalGame, choice: int, style: Style) -> bool:
    """Make the move that the choice picks, and say whether there was any.

    A choice ranks all the moves of chess, so it mostly picks the same move after an earlier one is dropped.
    """
    wishes = style(game.board) if choice % 8 < 7 else []
    for wish in [*wishes, ANY_MOVE]:
        if moves := list(wish.moves(game.board)):
            ranks = [hash((choice, move.from_square, move.to_square, move.promotion or 0)) for move in moves]
            game.push(moves[ranks.index(min(ranks))])
            return True
    return False


@st.composite
def _legal_starts(draw: st.DrawFn, max_plies: int) -> LegalGame:
    game, style = LegalGame(), draw(st.sampled_from(STYLES))
    pairs = chain.from_iterable(draw(_MOVES))
    choices = [*chain.from_iterable(pairs), *draw(st.lists(_CHOICES, max_size=1))]
    for choice in choices[: min(max_plies, MOST_PLIES)]:
        if not _play(game, choice, style):
            break
    return game


def legal_games(max_plies: int = 60) -> st.SearchStrategy[str]:
    """Draw games that break no rule."""
    return _legal_starts(max_plies).map(lambda game: str(game.then()))


def _misspelled(board: chess.Board) -> list[Record]:
    """List each move that the pieces can make, with each mark right and wrong."""
    moves = [*unmarked_moves(board), SHORT_CASTLING, LONG_CASTLING]
    return [record for move in moves for record in spellings(move, ["", CHECK])]


@st.composite
def _near_misses(draw: st.DrawFn, board: chess.Board) -> Record:
    """Draw a move to a square near a piece, under that piece's own letter or another."""
    source = draw(st.sampled_from(list(chess.scan_forward(board.occupied))))
    targets = [target for target in chess.SQUARES if 0 < chess.square_distance(source, target) <= 3]
    piece = draw(st.sampled_from([board.piece_type_at(source) or chess.PAWN] * 6 + list(chess.PIECE_TYPES)))
    return Record(piece, source, draw(st.sampled_from([*targets, source])), None, draw(st.booleans()))


def records() -> st.SearchStrategy[Record]:
    """Draw anything that the notation can say."""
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
    """Draw games whose verdict is the message `rule` (1 to 8) against `colour`. By default any will do.

    The faulty move may break later rules too, and often more records follow it, legal or not. It is the
    first that can be made so after a legal start of up to `max_plies`.
    """
    rule = rule or draw(st.sampled_from(list(MESSAGES)))
    white = colour == "white" if colour else draw(st.booleans())
    game, oracle = draw(_legal_starts(max_plies)), Oracle()
    board, style = game.board, _STYLE_FOR_RULE.get(rule, capture)
    for _ in range(min(_PLIES_TO_FIND_FAULT, MOST_PLIES - len(game.records))):
        may_promote = board.pawns & board.occupied_co[white] & (chess.BB_RANK_7 if white else chess.BB_RANK_2)
        if board.turn == white and (rule != NO_PROMOTION or may_promote):
            tried = [draw(_near_misses(board))] if rule == IMPOSSIBLE_MOVE else _misspelled(board)
            if faulty := [record for record in tried if oracle.first_broken(board, record) == rule]:
                after = draw(st.lists(records(), max_size=4))
                return str(game.then(draw(st.sampled_from(faulty)), *after).first(MOST_PLIES))
        if not _play(game, draw(_CHOICES), style):
            break
    return reject()


def games() -> st.SearchStrategy[str]:
    """Draw legal games and corrupted ones."""
    return legal_games() | corrupted_games()


# One number holds all the choices for a record, since a draw for each sign would cost too much.
SPELLINGS = st.integers(0, 2**63)


@st.composite
def respelled_games(draw: st.DrawFn) -> tuple[str, str]:
    """Draw a game of at least one move, both in exact notation and as a person might type it."""
    text = draw(games().filter(bool))
    game = Game.read(text)
    return text, respelled(game, draw(SPELLINGS), [draw(SPELLINGS) for _ in game])
