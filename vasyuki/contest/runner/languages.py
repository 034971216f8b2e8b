"""The table of programming languages."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from importlib.resources import files
from pathlib import Path

from vasyuki.contest.decoding import decode_game, read_limited
from vasyuki.referee.errors import InFile, UnreadableInput


class Refusal(Enum):
    NOT_TOML = "not valid TOML: {error}"
    WRONG_ENTRY = (
        "a language needs `suffixes` and `run`, and may have `build` and `visible`: each a list of strings"
    )


@dataclass(frozen=True)
class Language:
    suffixes: Sequence[str]
    run: Sequence[str]
    build: Sequence[str] = ()
    visible: Sequence[str] = ()


def load_languages(extra: Path | None = None) -> dict[str, Language]:
    """By suffix."""
    languages = _by_suffix((files(__package__) / "languages.toml").read_text(encoding="utf-8"))
    try:
        return languages | (_by_suffix(decode_game(read_limited(extra))) if extra else {})
    except UnreadableInput as error:
        raise InFile(extra or "", error) from None


def _by_suffix(text: str) -> dict[str, Language]:
    try:
        entries = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UnreadableInput(Refusal.NOT_TOML, error=error) from None
    languages: dict[str, Language] = {}
    for name, entry in entries.items():
        if not (
            isinstance(entry, dict)
            and entry.get("suffixes")
            and entry.get("run")
            and entry.keys() <= Language.__annotations__.keys()
            and all(
                isinstance(each, list) and all(isinstance(word, str) for word in each)
                for each in entry.values()
            )
        ):
            raise UnreadableInput(Refusal.WRONG_ENTRY, word=name)
        languages |= {f".{suffix.lower().lstrip('.')}": Language(**entry) for suffix in entry["suffixes"]}
    return languages
