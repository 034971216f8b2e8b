"""A judge for the olympiad problem New Васюки."""

from vasyuki.referee.errors import UnreadableInput, VasyukiError
from vasyuki.referee.faults import Rule
from vasyuki.referee.verdict import Verdict, Violation, judge

__all__ = ["Rule", "UnreadableInput", "VasyukiError", "Verdict", "Violation", "judge"]
