"""The statement's groups of tests and their points."""

from fuzz.trail import Game
from vasyuki.referee.faults import MESSAGES, Rule, rules_broken
from vasyuki.referee.notation import read_record
from vasyuki.referee.position import Position
from vasyuki.referee.rules import play

LEGAL = "legal"
SEVERAL = "several"


def message_group(rule: int) -> str:
    return f"message-{rule}"


POINTS = {LEGAL: 20, **{message_group(rule): 3 for rule in Rule}, SEVERAL: 6}
TITLES = {
    LEGAL: "no violation",
    **{message_group(rule): MESSAGES[rule] for rule in Rule},
    SEVERAL: "several violations",
}


def group_of(game: Game) -> str:
    """A move with a wrong mark still stands, so the count goes on past it. Any other fault ends the game."""
    position = Position()
    broken: list[Rule] = []
    for word in game:
        broken += rules_broken(faults) if (faults := play(position, read_record(word))) else []
        if len(broken) > 1:
            return SEVERAL
        if broken and broken[0] < Rule.CAPTURE_NOT_MARKED:
            break
    return message_group(broken[0]) if broken else LEGAL
