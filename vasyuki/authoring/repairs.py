"""A wrong answer is often right for the game that its author meant to type."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from fuzz.trail import Game
from oracle.notation import LETTERS, join_game
from vasyuki.contest.comparing import significant_lines
from vasyuki.contest.near_misses import near_miss
from vasyuki.referee.verdict import Verdict, judge

MOST_CHANGES = 3
_MOST_LEFT_OVER = 6
_LETTER = re.compile("^[А-Яа-я]*")


@dataclass(frozen=True)
class Repair:
    before: Game
    after: Game
    output: str
    left_over: list[str]

    @property
    def notes(self) -> list[str]:
        changed = [pair for pair in zip(self.before, self.after, strict=True) if pair[0] != pair[1]]
        old, new = (" ".join(words) for words in zip(*changed, strict=True))
        if not self.left_over:
            return [f"Repair: with {new} in place of {old}, the game gives exactly this answer."]
        return [
            f"Repair: with {new} in place of {old}, the game comes closest to this answer.",
            f"Left over: {'; '.join(self.left_over)}.",
        ]


def closest_repair(game: Game, answer: str) -> Repair | None:
    """The fewest changes, each at the first violation, that bring the game's output closest to the answer."""
    best, least = None, _distance(_differences(judge(join_game(game)).output, answer))
    frontier = {game: judge(join_game(game))}
    for _ in range(MOST_CHANGES):
        frontier = {changed: verdict for each in frontier.items() for changed, verdict in _changes(*each)}
        for changed, verdict in frontier.items():
            left_over = _differences(verdict.output, answer)
            if left_over is not None and _distance(left_over) < least:
                best, least = Repair(game, changed, verdict.output, left_over), len(left_over)
    return best


def _changes(game: Game, verdict: Verdict) -> Iterator[tuple[Game, Verdict]]:
    """Each change of one piece letter, capture sign or check mark that alters the verdict."""
    if verdict.violation is None:
        return
    ply = len(verdict.violation.earlier)
    word = game[ply]
    stem = word.rstrip("+X")
    words = [stem + "+" if stem == word else stem]
    if not verdict.violation.record.castling:
        words.append(word.translate(str.maketrans("-:", ":-")))
        words += [_LETTER.sub(letter, word) for letter in LETTERS.values()]
        words += [stem.rstrip("КрСЛФ") + letter + word[len(stem) :] for letter in LETTERS.values()]
    for other in words:
        changed = (*game[:ply], other, *game[ply + 1 :])
        result = judge(join_game(changed))
        # A record made worse is no repair.
        if not result.violation or (len(result.violation.earlier), result.violation.rule) > (
            ply,
            verdict.violation.rule,
        ):
            yield changed, result


def _distance(differences: list[str] | None) -> float:
    return math.inf if differences is None else len(differences)


def _differences(output: str, answer: str) -> list[str] | None:
    """What keeps the answer from being this output; None if the two are not alike at all."""
    ours, theirs = significant_lines(output), significant_lines(answer)
    if ours == theirs:
        return []
    if len(ours) != 8 or len(theirs) != 8:
        slip = near_miss(output, answer)
        return [slip.replace("The output", "the answer").rstrip(".")] if slip else None
    found = []
    for rank, row, typed in zip("87654321", ours, theirs, strict=True):
        cells = typed.strip()
        if cells != typed:
            found.append(f"the answer has a stray space on rank {rank}")
        for index, file in enumerate("abcdefgh"):
            # The last cell takes whatever trails it.
            due, given = (text[3 * index : 3 * index + 3 if index < 7 else 30] for text in (row, cells))
            if due != given:
                due, given = due.rstrip(".") or "nothing", given.rstrip(".") or "nothing"
                found.append(f"the answer has {given} on {file}{rank} where {due} is due")
    return found if len(found) <= _MOST_LEFT_OVER else None
