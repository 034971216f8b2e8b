"""The second opinion: python-chess's answers, put in the statement's order and words.

The package shares no code with the referee, because their agreement is the evidence that both are right.
"""

from oracle.notation import UnreadableGame
from oracle.rules import Oracle
from oracle.verdict import Verdict

__all__ = ["Oracle", "UnreadableGame", "Verdict", "judge"]


def judge(text: str) -> Verdict:
    """Judge a game in exact notation, or raise `UnreadableGame`."""
    return Oracle().judge(text)
