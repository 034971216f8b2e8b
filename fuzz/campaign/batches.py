"""The work that a worker is given. A batch carries all that it needs, so any machine can run it."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from fuzz.referee.judges import Judges
from fuzz.referee.shrinking import shrink_game
from fuzz.search.coverage import Coverage
from fuzz.search.staging import staged
from fuzz.search.sweep import Search
from fuzz.search.tables import entries, games_to, set_up
from fuzz.situations.family import SPECIAL_MOVES, Illegal, Legal, Need, Situation
from fuzz.subjects.causes import Cause, Disagreement, Pattern
from fuzz.subjects.subject import Difference, Subject
from oracle.game import Game

_SCENE_ATTEMPTS, _RESTAGINGS = 20, 40

Work = Callable[[Subject, Coverage, int], Iterator[object]]
"""Takes the seed too, and yields after each small step, so that its batch can end on time."""


@dataclass(frozen=True)
class Batch:
    subject: Subject
    known: Coverage
    seed: int
    seconds: float
    work: Work
    stop_at_first: bool = False


@dataclass(frozen=True)
class BatchResult:
    new: Coverage
    steps: int
    seconds: float


def run_batch(batch: Batch) -> BatchResult:
    started, coverage, steps = time.monotonic(), batch.known.copy(), 0
    for _ in batch.work(batch.subject, coverage, batch.seed):
        steps += 1
        if time.monotonic() - started > batch.seconds or (batch.stop_at_first and coverage.examples):
            break
    return BatchResult(coverage.since(batch.known), steps, time.monotonic() - started)


def replay(games: Sequence[Game], subject: Subject, coverage: Coverage, seed: int) -> Iterator[None]:
    return map(Search(subject, coverage, seed).replay, games)


def search(steps: int, subject: Subject, coverage: Coverage, seed: int) -> Iterator[None]:
    one = Search(subject, coverage, seed)
    for _ in range(steps):
        one.step()
        yield


def is_forbidden_special_move(situation: Situation) -> bool:
    """The rarest of all in play: a required way for castling, en passant or promotion to be illegal."""
    theme = situation.theme
    return theme in SPECIAL_MOVES and isinstance(theme, Illegal) and situation.need < Need.OPTIONAL


def stage_scenes(
    situations: Sequence[Situation], subject: Subject, coverage: Coverage, seed: int
) -> Iterator[None]:
    """A whole game for each situation not yet seen. Without the sweeps, that is ten times as quick."""
    one, rng = Search(subject, coverage, seed), Random(seed)
    for situation in situations:
        # A special move leaves more to remember than a plain one, so the position after it is swept.
        is_swept = (
            subject.sees_records and situation.theme in SPECIAL_MOVES and isinstance(situation.theme, Legal)
        )
        is_repeated = is_swept if subject.sees_records else is_forbidden_special_move(situation)
        is_done = coverage.seen[situation] and not is_repeated
        attempts = (staged(situation, rng) for _ in range(0 if is_done else _SCENE_ATTEMPTS))
        if found := next(filter(None, attempts), None):
            one.replay(game := found[0].then(found[1]))
            one.sweep_from(list(game), [], is_swept)
        yield


def compare_tables(start: int, end: int, subject: Subject, coverage: Coverage, seed: int) -> Iterator[None]:
    assert isinstance(subject, Judges)
    rng, staged_for = Random(seed), set[Cause]()
    for entry in entries()[start:end]:
        positions = list(set_up(entry, rng))
        coverage.tables[entry.table] += bool(positions)
        for position in positions:
            for record, rules in zip(
                position.records, subject.cursor(position.board).sweep(position.records), strict=True
            ):
                if isinstance(rules, tuple):
                    coverage.verdicts[rules[0] if rules else 0] += 1
                elif rules in coverage.examples:
                    coverage.differences[rules] += 1
                elif rules not in staged_for:
                    staged_for.add(rules)
                    games = []
                    for game in games_to(position, record, rng):
                        games.append(game)
                        if coverage.note(subject.first_difference(game)):
                            break
                    else:
                        if len(games) < 2:
                            coverage.note(subject.in_set_up(position.board, record))
        yield


def shrink_seconds(subject: Subject) -> float:
    """Another program answers far more slowly than the referee."""
    return 5 if subject.sees_records else 12


def shrink_difference(subject: Subject, first: Difference) -> Difference:
    """The smallest game on the same topic.

    Its last move may leave a situation that turns out not to matter. It may enter no new one, or the game
    could drift to another bug that has a shorter game, and this bug would be lost.
    """
    first = subject.confirmed(first)
    cause = first.cause
    causes = {cause}
    if isinstance(cause, Disagreement):
        causes |= {replace(cause, pattern=each) for each in (None, *map(Pattern.of, first.situations))}
    found: dict[Game, Difference] = {}

    def is_alike(game: Game) -> bool:
        for each in subject.examine(game).differences:
            if len(each.game) == len(game) and each.cause in causes:
                found[game] = each
        return game in found

    if not first.is_in_game or not is_alike(first.game):
        return first
    # Edits cannot always undo a roundabout game, and the same situation staged anew is often far shorter.
    rng = Random(0)
    stagings = (staged(each, rng) for each in first.situations[:1] * _RESTAGINGS)
    fresh = sorted((start.then(record) for start, record in filter(None, stagings)), key=len)
    game = next((each for each in fresh if len(each) < len(first.game) and is_alike(each)), first.game)
    shrunk = subject.confirmed(found[shrink_game(game, is_alike, shrink_seconds(subject))])
    return shrunk if shrunk.is_in_game else first
