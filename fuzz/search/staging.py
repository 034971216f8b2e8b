"""From a situation to a game that is in it: the scene draws a script, and the planner plays it out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import TypeVar

import chess

from fuzz.history import Attempt, PlayedGame
from fuzz.search.planner import effort, play_out
from fuzz.situations import chess_situations
from fuzz.situations.family import Situation, as_white
from fuzz.situations.script import NoRoom, Script
from fuzz.situations.trial import Trial

_CHOOSY = 0.85
"""The quickest of several scripts is taken this often. Otherwise any is, in case the quickest never works."""

_MOST_DRAWS = 400

AnyPlayedGame = TypeVar("AnyPlayedGame", bound=PlayedGame)
_Last = TypeVar("_Last")

Finish = Callable[[AnyPlayedGame, Attempt, Situation], _Last | None]
"""This function returns the last move in its caller's terms, or None if the move is not in the situation."""


def attempt_in(game: PlayedGame, attempt: Attempt, situation: Situation) -> Attempt | None:
    """This is the `Finish` for a caller that knows moves only."""
    return attempt if situation in chess_situations(Trial(game, attempt)) else None


def scripts_for(situation: Situation, rng: Random) -> Iterator[Script]:
    """Draw the situation's scene again and again, and yield the scripts that fit on the board."""
    scene, values = situation.family.scene, as_white(situation.values, situation.colour)
    if scene is None:
        return
    for _ in range(_MOST_DRAWS):
        try:
            script = scene(rng, *values)
        except NoRoom:
            continue
        yield script if situation.colour == chess.WHITE else script.mirrored()


def draw_script(situation: Situation, board: chess.Board, rng: Random, choices: int) -> Script | None:
    """Draw `choices` scripts, and return the one that looks quickest to reach from this position."""
    scripts = islice(scripts_for(situation, rng), choices if rng.random() < _CHOOSY else 1)
    return min(scripts, key=lambda script: effort(board, script.steps), default=None)


def act_out(
    game: AnyPlayedGame,
    script: Script | None,
    situation: Situation,
    rng: Random,
    finish: Finish[AnyPlayedGame, _Last],
) -> _Last | None:
    """Play on until the returned move is in the situation. On failure the game is as it was."""
    length = len(game.plies)
    if script is None or not play_out(game, script.steps, situation.colour, rng):
        return None
    last = None if game.board.is_checkmate() else finish(game, script.last, situation)
    if last is None:
        game.take_back_to(length)
    return last


def stage(
    game: AnyPlayedGame,
    situation: Situation,
    rng: Random,
    finish: Finish[AnyPlayedGame, _Last],
    choices: int = 8,
) -> _Last | None:
    """Make one try at playing on into the situation."""
    return act_out(game, draw_script(situation, game.board, rng, choices), situation, rng, finish)


def by_turns(situations: Iterable[Situation]) -> list[Situation]:
    """Order the situations so that the families take turns, since the first of a family tells the most."""
    taken: Counter[object] = Counter()
    turns = {}
    for situation in situations:
        turns[situation] = taken[situation.family]
        taken[situation.family] += 1
    return sorted(turns, key=turns.__getitem__)
