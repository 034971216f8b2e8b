"""A judge for the olympiad problem New Васюки."""

from vasyuki.referee.errors import UnreadableInput, VasyukiError

__all__ = ["UnreadableInput", "VasyukiError"]
