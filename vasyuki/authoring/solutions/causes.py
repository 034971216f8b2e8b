"""Which of a solution's failures one bug is likely to explain.

Failures go together by their symptom, and wrong answers by the topic at stake. Some bugs spoil several
topics, and then those are joined. This decides only what shares a card, and never what a card says.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import chess

from vasyuki.authoring.solutions.diagnosis import Diagnosis, Symptom, Topic
from vasyuki.keys import grouped_by, key_of

_SPECIAL_MOVES = Topic.EN_PASSANT, Topic.PROMOTION, Topic.CASTLING
_EFFECTS = Topic.KING_SAFETY, Topic.CHECK_MARK, Topic.CAPTURE_MARK
_FEWEST_ATTACKS = 4
"""Fewer unseen attacks than this may well have a piece or a file in common by chance."""


class SharedAttack(NamedTuple):
    """All the attackers that a solution has missed share this piece or this file. The other is None."""

    piece: chess.PieceType | None = None
    file: int | None = None


def by_cause(diagnoses: Mapping[int, Diagnosis]) -> dict[str, list[int]]:
    """Return the keys of these diagnoses, under the name of each cause."""
    plain = {(diagnosis.symptom, diagnosis.topic) for diagnosis in diagnoses.values()}
    groups = grouped_by(diagnoses, lambda key: _cause_among(diagnoses[key], plain))

    # A bug in finding attacks spoils the king's safety, castling and the check marks alike.
    joined: dict[str, list[int]] = {}
    for cause, keys in groups.items():
        for earlier, others in joined.items():
            parts = [[diagnoses[key] for key in part] for part in (keys, others)]
            if all(map(_attackers, parts)) and shared_attack(parts[0] + parts[1]):
                cause = earlier
                break
        joined.setdefault(cause, []).extend(keys)
    return joined


def cause_of(diagnosis: Diagnosis) -> str:
    """Return the name of a failure's cause, when no other failure is known."""
    if diagnosis.readings:
        return diagnosis.readings[0]
    if diagnosis.topic is None or diagnosis.symptom == Symptom.WRONG_ORDER:
        return key_of(diagnosis.symptom)
    if diagnosis.symptom == Symptom.OTHER_BOARD:
        return _board_cause(diagnosis.topic)
    return key_of(diagnosis.topic)


def shared_attack(diagnoses: Sequence[Diagnosis]) -> SharedAttack | None:
    attackers = _attackers(diagnoses)
    # The tests of castling have few kinds of attacker, so by themselves they prove nothing.
    is_only_castling = all(diagnosis.move == Topic.CASTLING for diagnosis in diagnoses)
    if len(attackers) < _FEWEST_ATTACKS or is_only_castling:
        return None
    pieces, files = (set(values) for values in zip(*attackers, strict=True))
    if len(pieces) == 1:
        return SharedAttack(piece=pieces.pop())
    return SharedAttack(file=files.pop()) if len(files) == 1 else None


def _cause_among(diagnosis: Diagnosis, plain: set[tuple[Symptom, Topic | None]]) -> str:
    """Name a failure's cause. `plain` has the symptom and the topic of each of the solution's failures."""
    # A special move that is carried out wrongly has the wrong effects too.
    is_effect = diagnosis.symptom in (Symptom.ACCEPTS, Symptom.REFUSES) and diagnosis.topic in _EFFECTS
    if is_effect and diagnosis.move in _SPECIAL_MOVES and (Symptom.OTHER_BOARD, diagnosis.move) in plain:
        return _board_cause(diagnosis.move)
    # A solution that lets a violation through goes on to judge a position that cannot arise.
    lets_through = (Symptom.ACCEPTS, diagnosis.due_topic) in plain
    if diagnosis.due_topic and lets_through and (Symptom.REFUSES, diagnosis.topic) not in plain:
        return key_of(diagnosis.due_topic)
    return cause_of(diagnosis)


def _board_cause(move: Topic) -> str:
    return f"board-after-{key_of(move)}" if move in _SPECIAL_MOVES else "board"


def _attackers(diagnoses: Sequence[Diagnosis]) -> list[tuple[int, int]]:
    unseen = (diagnosis for diagnosis in diagnoses if diagnosis.symptom != Symptom.WRONG_ORDER)
    return [diagnosis.attacker for diagnosis in unseen if diagnosis.attacker]
