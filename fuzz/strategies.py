"""Hypothesis strategies for games, as text in exact notation. Use them to test any judge."""

from random import Random
from typing import Literal

from hypothesis import reject
from hypothesis import strategies as st

from fuzz.neighbours import neighbours
from fuzz.scenes import AIMS, staged_game
from fuzz.sequels import with_sequel
from fuzz.trail import LONGEST, Trail
from fuzz.wandering import MANNERS, wander
from oracle import Oracle
from oracle.notation import join_game, read_record
from oracle.verdict import MESSAGES, NO_PROMOTION

# Hypothesis's own Random is far from uniform, and a draw for every move would cost more than the chess.
_CHANCE = st.randoms(use_true_random=True)
_MANNERS = st.sampled_from(list(MANNERS))
_PLIES_TO_FIND_FAULT = 120


@st.composite
def _trails(draw: st.DrawFn, chance: Random, max_plies: int) -> Trail:
    staged = staged_game(draw(st.sampled_from(list(AIMS))), chance) if draw(st.booleans()) else None
    if staged and len(staged.words) <= max_plies:
        return staged
    trail = Trail()
    wander(trail, draw(st.integers(0, max_plies)), draw(_MANNERS), chance)
    return trail


@st.composite
def legal_games(draw: st.DrawFn, max_plies: int = 60) -> str:
    """Games that break no rule."""
    chance = draw(_CHANCE)
    trail = draw(_trails(chance, max_plies))
    board = trail.board
    promotions = [move for move in board.legal_moves if move.promotion]
    special = [*board.generate_legal_ep()] or [*board.generate_castling_moves(), *promotions]
    if special and len(trail.words) < max_plies and chance.random() < 0.7:
        trail.push(chance.choice(special))
    wander(trail, min(draw(st.integers(0, 6)), max_plies - len(trail.words)), draw(_MANNERS), chance)
    return join_game(trail.words)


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
    chance, oracle = draw(_CHANCE), Oracle()
    rule = rule or draw(st.sampled_from(list(MESSAGES)))
    white = colour == "white" if colour else draw(st.booleans())
    trail = draw(_trails(chance, max_plies))
    for _ in range(_PLIES_TO_FIND_FAULT):
        words = (
            neighbours(trail.board, chance)
            if trail.board.turn == white and len(trail.words) < LONGEST
            else []
        )
        chance.shuffle(words)
        for word in words:
            if oracle.first_broken(trail.board, read_record(word)) == rule:
                game = with_sequel(trail, word, chance, second_fault=draw(st.booleans()))
                return join_game(game if draw(st.booleans()) else (*trail.words, word))
        wander(trail, 1 + 4 * (rule == NO_PROMOTION), "pawns" if rule == NO_PROMOTION else "uniform", chance)
    return reject()


def games() -> st.SearchStrategy[str]:
    """Legal games and corrupted ones."""
    return legal_games() | corrupted_games()
