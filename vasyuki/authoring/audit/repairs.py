"""A wrong answer is often right for the game that its author meant to type."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, starmap
from typing import NamedTuple

import chess

from fuzz.referee.judges import referee_verdict
from oracle.game import Game
from vasyuki.contest.comparing import significant_lines
from vasyuki.contest.decoding import shown
from vasyuki.contest.slips import Slip, near_miss, slips_in
from vasyuki.referee.verdict import Verdict

MOST_CHANGES = 3
_MOST_LEFT_OVER = 6


@dataclass(frozen=True)
class WrongCell:
    square: str
    given: str
    due: str


@dataclass(frozen=True)
class StraySpace:
    rank: str


Difference = WrongCell | StraySpace | Slip


@dataclass(frozen=True)
class Repair:
    game: Game
    output: str
    left_over: list[Difference]

    @property
    def gives_the_answer(self) -> bool:
        """Tell whether the repaired game gives the stored answer, apart from slips of spelling."""
        cells = [difference for difference in self.left_over if isinstance(difference, WrongCell)]
        return all(cell.given.lower() == cell.due.lower() for cell in cells)

    def edits(self, game: Game) -> tuple[str, str]:
        """Return the records that the repair changes, and what it puts in their place."""
        changed = [pair for pair in zip(game, self.game, strict=True) if pair[0] != pair[1]]
        old, new = (" ".join(map(str, records)) for records in zip(*changed, strict=True))
        return old, new


class StoredAnswer(NamedTuple):
    """A stored answer that is not what the rules give, with the slips or the repair that may explain it."""

    data: bytes
    slips: tuple[Slip, ...]
    repair: Repair | None

    @classmethod
    def of(cls, game: Game, official: str, data: bytes, encoding: str | None) -> "StoredAnswer":
        data = data.decode(encoding, "replace").encode() if encoding else data
        slips = slips_in(data, official)
        return cls(data, slips, None if slips else closest_repair(game, shown(data)))


def closest_repair(game: Game, answer: str) -> Repair | None:
    """Find the fewest changes, each at the first violation, that bring the output closest to the answer."""
    frontier = {game: referee_verdict(game)}
    best, least = None, _distance(_differences(frontier[game].output, answer))
    for _ in range(MOST_CHANGES):
        frontier = dict(chain.from_iterable(starmap(_changes, frontier.items())))
        for changed, verdict in frontier.items():
            left_over = _differences(verdict.output, answer)
            if left_over is not None and _distance(left_over) < least:
                best, least = Repair(changed, verdict.output, left_over), len(left_over)
    return best


def _changes(game: Game, verdict: Verdict) -> Iterator[tuple[Game, Verdict]]:
    """Yield each change of one piece letter, capture sign or check mark that alters the verdict."""
    if verdict.violation is None:
        return
    ply = len(verdict.violation.earlier)
    record = game[ply]
    others = [record.with_other_mark()]
    if not record.castling:
        others += [record.with_other_sign(), *(record._replace(piece=piece) for piece in chess.PIECE_TYPES)]
        others += [record._replace(promotion=piece) for piece in (None, *chess.PIECE_TYPES[1:])]
    for other in others:
        changed = game.with_record(ply, other)
        result = referee_verdict(changed)
        after = result.violation
        # A record made worse is no repair.
        if not after or (len(after.earlier), after.rule) > (ply, verdict.violation.rule):
            yield changed, result


def _distance(differences: list[Difference] | None) -> float:
    return math.inf if differences is None else len(differences)


def _differences(output: str, answer: str) -> list[Difference] | None:
    """List what keeps the answer from being this output. Return None if the two are not alike at all."""
    ours, theirs = significant_lines(output), significant_lines(answer)
    if ours == theirs:
        return []
    if len(ours) != 8 or len(theirs) != 8:
        return [*near_miss(output, answer)] or None
    found: list[Difference] = []
    for rank, row, typed in zip("87654321", ours, theirs, strict=True):
        cells = typed.strip()
        if cells != typed:
            found.append(StraySpace(rank))
        for index, file in enumerate("abcdefgh"):
            # The last cell takes whatever trails it.
            due, given = (text[3 * index : 3 * index + 3 if index < 7 else 30] for text in (row, cells))
            if due != given:
                found.append(WrongCell(file + rank, given.rstrip("."), due.rstrip(".")))
    return found if len(found) <= _MOST_LEFT_OVER else None
