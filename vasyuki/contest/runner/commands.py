"""A command as the user typed it, made to work from another folder."""

import errno
import os
import re
import shlex
import shutil
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from pathlib import Path

from vasyuki.contest.runner.supervisor.terms import INPUT_FILE, OUTPUT_FILE
from vasyuki.referee.errors import VasyukiError, of_system

_CLASS_PATH_OPTIONS = {"-cp", "-classpath", "--class-path"}
_SHELLS = {"sh", "bash", "dash", "zsh"}
_SCRIPT = re.compile(r"[^-].*\.(py|jar|java|js|rb|pl|php|sh|lua)")
_SHELL_WORD = re.compile(r"""(>\s*)?((?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s;&|<>()'"\\])+)""")


class Refusal(Enum):
    CANNOT_START = "cannot start {program!r}: {cause}"
    NO_COMMAND = "no command was given"
    MISSING = "there is no such program"
    QUOTED = "there is no such program; give the program and its arguments without quotes round them"
    NO_SCRIPT = "there is no such file"
    NOT_EXECUTABLE = "it is not an executable file; compile it, or name its interpreter first"
    NO_PROGRAM = "it is not a program for this system; name its interpreter first"
    NO_INTERPRETER = "it or the interpreter in its first line is missing (or that line ends in CR LF)"


class CannotStart(VasyukiError):
    """The user's command cannot be started, so there is nothing to judge."""

    def __init__(self, reason: Refusal | OSError, program: str) -> None:
        cause = of_system(reason) if isinstance(reason, OSError) else VasyukiError(reason)
        super().__init__(Refusal.CANNOT_START, program=program, cause=cause)

    @classmethod
    def of(cls, error: OSError, program: str) -> "CannotStart":
        """Make the error for a program that was found, but has failed to start."""
        if error.errno == errno.ENOENT:
            return cls(Refusal.NO_INTERPRETER, program)
        return cls(Refusal.NO_PROGRAM if error.errno == errno.ENOEXEC else error, program)


def anchored_command(command: Sequence[str]) -> list[str]:
    """Return the command with each path that is relative to the current folder made absolute."""
    if not command:
        raise CannotStart(Refusal.NO_COMMAND, program="")
    in_shell = Path(command[0]).stem in _SHELLS
    anchored = [found_program(command[0])]
    for previous, argument in pairwise(command):
        if in_shell and re.fullmatch(r"-[a-z]*c", previous):
            anchored.append(_SHELL_WORD.sub(_shell_word, argument))
        else:
            anchored.append(_argument(previous, argument))
    _check_script(command)
    return anchored


def anchored_environment(command: Sequence[str]) -> dict[str, str]:
    """Return the environment in which `java Main` and `python -m solution` still find their code."""
    here = str(Path.cwd())
    environment = dict(os.environ)
    environment["CLASSPATH"] = _class_path(environment.get("CLASSPATH", here))
    # In the C locale, Java and others print a question mark for each Russian letter.
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG") or "C"
    if locale in ("C", "POSIX"):
        environment["LC_ALL"] = "C.UTF-8"
    if "-m" in command:
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [here, environment.get("PYTHONPATH")]))
    return environment


def found_program(name: str) -> str:
    """Find a program on the path or in the current folder, or raise CannotStart."""
    # Before Python 3.12, `which` adds no suffix to a name with a folder in it.
    found = (
        shutil.which(name)
        or shutil.which(_absolute(name))
        or (os.name == "nt" and shutil.which(f"{name}.exe"))
    )
    if found:
        return _absolute(found)
    if os.path.lexists(name):
        raise CannotStart(Refusal.NOT_EXECUTABLE, name)
    raise CannotStart(Refusal.QUOTED if " " in name else Refusal.MISSING, name)


def _check_script(command: Sequence[str]) -> None:
    """Refuse a missing script. Its interpreter would start all the same, and a typing slip would score 0."""
    for argument in command[1:]:
        if argument in ("-c", "-e", "-m"):
            return
        if _SCRIPT.fullmatch(argument) and not os.path.lexists(argument):
            raise CannotStart(Refusal.NO_SCRIPT, program=argument)
        if not argument.startswith("-"):
            return


def _argument(previous: str, argument: str) -> str:
    if previous in _CLASS_PATH_OPTIONS:
        return _class_path(argument)
    if argument.startswith("-"):
        option, _, value = argument.partition("=")
        return f"{option}={_absolute(value)}" if _is_path(value) else argument
    if previous == "-m" or not _is_path(argument):
        return argument
    # In `java Main` or `go run`, a folder of that name is a coincidence.
    if argument.isalnum() and Path(argument).is_dir() and not previous.startswith("-"):
        return argument
    return _absolute(argument)


def _shell_word(match: re.Match[str]) -> str:
    redirection, word = match[1], shlex.split(match[2])[0]
    # What the script writes stays in the run's own folder, and a bare word is a command.
    if redirection or not _is_path(word) or (word.isalnum() or match[0] == "."):
        return match[0]
    return shlex.quote(_absolute(word))


def _class_path(paths: str) -> str:
    return os.pathsep.join(_absolute(path) for path in paths.split(os.pathsep))


def _is_path(word: str) -> bool:
    return os.path.lexists(word) and os.path.normpath(word).lower() not in (INPUT_FILE, OUTPUT_FILE)


def _absolute(path: str) -> str:
    # Not resolve(): a virtual environment's python is a link, and works only under its own name.
    return str(Path(path).absolute())
