"""Confining other people's code with bubblewrap."""

import glob
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from enum import Enum
from importlib.util import find_spec
from pathlib import Path

from vasyuki.contest.runner.supervisor.terms import MIB, MOST_WRITTEN
from vasyuki.referee.errors import VasyukiError

WORK_FOLDER, SUPERVISOR_FOLDER = "/sandbox", "/runner"

PYTHON = str(Path(getattr(sys, "_base_executable", sys.executable)).resolve())
"""This is the Python that is running, outside any virtual environment."""

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib*", "/etc/alternatives", "/etc/ld.so.*"]
_ISOLATION = ["--unshare-all", "--as-pid-1", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
_JUDGES = ["vasyuki", "oracle", "fuzz", "chess"]
"""These packages are hidden, since they would make a perfect solution."""

_WORK_FOLDER_SIZE = MOST_WRITTEN + 64 * MIB
"""The folder has room for the program itself, and for enough to go over the limit on writing."""

_APPARMOR_CURE = "sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"


class Refusal(Enum):
    MISSING = (
        "a source is run only in a sandbox, and bubblewrap is not installed. On Debian or Ubuntu: "
        "sudo apt install bubblewrap. On Windows, use WSL. To run it unconfined, pass --no-sandbox"
    )
    BROKEN = (
        "a source is run only in a sandbox, and bubblewrap fails here ({error}). It needs user namespaces, "
        "which AppArmor forbids on Ubuntu 24.04 until you run: {cure}. To "
        "run it unconfined, pass --no-sandbox"
    )


class Sandbox:
    """A sandbox has no network, and shows only the toolchain. `secrets` stay hidden even inside that."""

    def __init__(self, secrets: Iterable[Path]) -> None:
        """Try bubblewrap, and raise VasyukiError if it cannot confine a program here."""
        self._bwrap = shutil.which("bwrap") or ""
        if not self._bwrap:
            raise VasyukiError(Refusal.MISSING)
        specs = filter(None, map(find_spec, _JUDGES))
        packages = {
            Path(place).resolve() for spec in specs for place in spec.submodule_search_locations or ()
        }
        places = [*secrets, Path.cwd(), Path.home()]
        self._private = {place.resolve() for place in filter(os.path.exists, places)}
        self._secrets = self._private | packages
        trial = subprocess.run(
            [*self.showing([], []), "true"], capture_output=True, text=True, errors="replace"
        )
        if trial.returncode:
            raise VasyukiError(Refusal.BROKEN, error=trial.stderr.strip(), cure=_APPARMOR_CURE)

    def showing(self, programs: Iterable[str], patterns: Sequence[str]) -> list[str]:
        """Return the start of a command that can use these programs, and can read these further paths.

        The command can write only in WORK_FOLDER, which is in memory and so cannot fill the disk.
        """
        roots = [Path(name) for pattern in [*_SYSTEM, *patterns] for name in sorted(glob.glob(pattern))]  # noqa: PTH207
        # The supervisor needs Python, whatever the solution's language.
        python = [Path(PYTHON), *Path(sys.base_prefix).resolve().glob("lib*")]
        roots += [path for path in python if not any(map(path.is_relative_to, roots))]
        for name in programs:
            for program in (Path(name), Path(name).resolve()):
                if not any(map(program.is_relative_to, roots)):
                    roots.append(self._installation(program))
        hidden = {secret for secret in self._secrets if any(map(secret.is_relative_to, roots))}
        hidden = hidden.difference(roots)

        words = [self._bwrap, *_ISOLATION, "--proc", "/proc", "--dev", "/dev"]
        # A path comes after those that contain it, so that a secret may lie in a toolchain, or the reverse.
        for path in sorted({*roots, *hidden}):
            if path in hidden:
                words += ["--tmpfs", str(path)] if path.is_dir() else ["--ro-bind", "/dev/null", str(path)]
            elif path.is_symlink() and path.parent == Path("/"):
                words += ["--symlink", str(path.readlink()), str(path)]
            else:
                words += ["--ro-bind", str(path), str(path)]
        words += ["--ro-bind", str(Path(__file__).with_name("supervisor")), f"{SUPERVISOR_FOLDER}/supervisor"]
        words += ["--size", str(_WORK_FOLDER_SIZE), "--tmpfs", WORK_FOLDER, "--chdir", WORK_FOLDER]
        for folder in [*filter(Path.is_dir, hidden), "/dev", "/"]:
            words += ["--remount-ro", str(folder)]
        return [*words, "--"]

    def _installation(self, program: Path) -> Path:
        """Find the folder with a program's libraries, beside its `bin`. It must not be the whole home."""
        folders = [program.parents[1], program.parent] if program.parent.name == "bin" else [program.parent]
        for folder in folders:
            if not any(place.is_relative_to(folder) for place in self._private):
                return folder
        return program
