"""Stored strategies: the guess to make after each series of replies."""

import json
from collections.abc import Iterable
from pathlib import Path

from vasyuki.games.bulls.rules import BullsAndCows

Strategy = dict[str, str]


def key(replies: Iterable[BullsAndCows]) -> str:
    """Spell the replies as a key. "01 20" is no bulls and a cow, then two bulls and no cows."""
    return " ".join(f"{bulls}{cows}" for bulls, cows in replies)


def location(variant_name: str) -> Path:
    return Path(__file__).with_name("strategies") / f"{variant_name}.json"


def stored(variant_name: str) -> Strategy:
    strategy: Strategy = json.loads(location(variant_name).read_bytes())
    return strategy


def serialise(strategy: Strategy) -> bytes:
    return json.dumps(strategy, indent=0, sort_keys=True).encode() + b"\n"
