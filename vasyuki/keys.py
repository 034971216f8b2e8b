"""Sorting things into groups by a key, and naming the members of enums for options and reports."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import TypeVar

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


def grouped_by(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    """Return the items under their keys, in the order in which they come."""
    groups: dict[_Key, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def key_of(member: Enum) -> str:
    """Return the name that options and reports give to the member: `LOOK_ALIKES` is `look-alikes`."""
    return member.name.lower().replace("_", "-")
