"""Hypothesis strategies for games, as text in exact notation. Use them to test any judge."""

from random import Random
from typing import Literal

from hypothesis import reject
from hypothesis import strategies as st

from fuzz.generation.continuations import with_continuation
from fuzz.generation.legal_game import LegalGame
from fuzz.generation.near_misses import records_to_try
from fuzz.generation.random_play import STYLES, play_randomly, race_pawns, random_move
from fuzz.search.staging import STAGEABLE, staged
from oracle import Oracle
from oracle.game import MOST_PLIES
from oracle.verdict import MESSAGES, NO_PROMOTION

# Hypothesis's own Random is far from uniform, and a draw for every move would cost more than the chess.
_RNG = st.randoms(use_true_random=True)
_STYLES = st.sampled_from(STYLES)
_PLIES_TO_FIND_FAULT = 120


@st.composite
def _starts(draw: st.DrawFn, rng: Random, max_plies: int) -> LegalGame:
    found = staged(draw(st.sampled_from(STAGEABLE)), rng) if draw(st.booleans()) else None
    if found and len(found[0].records) <= max_plies:
        return found[0]
    game = LegalGame()
    play_randomly(game, draw(st.integers(0, max_plies)), draw(_STYLES), rng)
    return game


@st.composite
def legal_games(draw: st.DrawFn, max_plies: int = 60) -> str:
    """Games that break no rule."""
    rng = draw(_RNG)
    game = draw(_starts(rng, max_plies))
    board = game.board
    promotions = [move for move in board.legal_moves if move.promotion]
    special = [*board.generate_legal_ep()] or [*board.generate_castling_moves(), *promotions]
    if special and len(game.records) < max_plies and rng.random() < 0.7:
        game.push(rng.choice(special))
    play_randomly(game, min(draw(st.integers(0, 6)), max_plies - len(game.records)), draw(_STYLES), rng)
    return str(game.then())


@st.composite
def corrupted_games(
    draw: st.DrawFn,
    rule: int | None = None,
    colour: Literal["white", "black"] | None = None,
    max_plies: int = 40,
) -> str:
    """Games whose verdict is the message `rule` (1 to 8) against `colour`; by default any, against either.

    The faulty move may break later rules too, and often more moves follow it, some faulty as well. It is
    the first that can be made so after a legal start of up to `max_plies`.
    """
    rng, oracle = draw(_RNG), Oracle()
    rule = rule or draw(st.sampled_from(list(MESSAGES)))
    white = colour == "white" if colour else draw(st.booleans())
    game = draw(_starts(rng, max_plies))
    for _ in range(_PLIES_TO_FIND_FAULT):
        records = (
            records_to_try(game.board, rng)
            if game.board.turn == white and len(game.records) < MOST_PLIES
            else []
        )
        rng.shuffle(records)
        for record in records:
            if oracle.first_broken(game.board, record) == rule:
                continued = with_continuation(game, record, rng, second_fault=draw(st.booleans()))
                return str(continued if draw(st.booleans()) else game.then(record))
        play_randomly(
            game, 1 + 4 * (rule == NO_PROMOTION), race_pawns if rule == NO_PROMOTION else random_move, rng
        )
    return reject()


def games() -> st.SearchStrategy[str]:
    """Legal games and corrupted ones."""
    return legal_games() | corrupted_games()
