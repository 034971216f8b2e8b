"""Confining other people's code with bubblewrap."""

import glob
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from enum import Enum
from pathlib import Path

from vasyuki.referee.errors import VasyukiError

PROGRAM_FOLDER, WORK_FOLDER = "/program", "/sandbox"
"""Where a solution sees its own build, and the folder in which it runs."""

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib*", "/etc/alternatives", "/etc/ld.so.*"]
_ISOLATION = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]


class Refusal(Enum):
    MISSING = (
        "a folder of submissions is run only in a sandbox, and bubblewrap is not installed. On Debian or "
        "Ubuntu: sudo apt install bubblewrap. On Windows, use WSL. To run them unconfined, pass --no-sandbox"
    )
    BROKEN = (
        "a folder of submissions is run only in a sandbox, and bubblewrap cannot work here ({error}). It "
        "needs user namespaces to be allowed. To run them unconfined, pass --no-sandbox"
    )


class Sandbox:
    """No network, and nothing to see but the toolchain. `secrets` stay hidden even inside that."""

    def __init__(self, secrets: Iterable[Path]) -> None:
        """Raises VasyukiError if bubblewrap cannot confine a program here."""
        self._bwrap = shutil.which("bwrap") or ""
        if not self._bwrap:
            raise VasyukiError(Refusal.MISSING)
        # The judge itself would be a perfect solution.
        own = [Path(__file__).parents[3] / name for name in ("vasyuki", "oracle")]
        self._secrets = [
            path.resolve() for path in (*secrets, *own, Path.cwd(), Path.home()) if path.exists()
        ]
        trial = subprocess.run(
            [*self.showing([], []), "true"], capture_output=True, text=True, errors="replace"
        )
        if trial.returncode:
            raise VasyukiError(Refusal.BROKEN, error=trial.stderr.strip())

    def showing(self, programs: Iterable[str], patterns: Sequence[str]) -> list[str]:
        """The start of a command that can use these programs, and read these further paths."""
        roots = [Path(each) for pattern in [*_SYSTEM, *patterns] for each in sorted(glob.glob(pattern))]  # noqa: PTH207
        for program in (each for name in programs for each in (Path(name), Path(name).resolve())):
            if not any(map(program.is_relative_to, roots)):
                # Its libraries lie beside its `bin`, but `~/bin` must not bring the whole home with it.
                choices = (
                    [program.parents[1], program.parent] if program.parent.name == "bin" else [program.parent]
                )
                safe = (
                    each
                    for each in choices
                    if not any(secret.is_relative_to(each) for secret in self._secrets)
                )
                roots.append(next(safe, program))
        words = [self._bwrap, *_ISOLATION, "--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]
        for root in roots:
            is_alias = root.is_symlink() and root.parent == Path("/")
            words += (
                ["--symlink", str(root.readlink()), str(root)]
                if is_alias
                else ["--ro-bind", str(root), str(root)]
            )
        # The deepest first, so that each is still there when its turn comes.
        for secret in sorted(set(self._secrets), reverse=True):
            if any(map(secret.is_relative_to, roots)) and not any(
                root.is_relative_to(secret) for root in roots
            ):
                name = str(secret)
                words += (
                    ["--tmpfs", name, "--remount-ro", name]
                    if secret.is_dir()
                    else ["--ro-bind", "/dev/null", name]
                )
        return words


def confined(start: Sequence[str], program: Path, folder: Path, command: Sequence[str]) -> list[str]:
    """It may write only in `folder`, which is its current one."""
    places = ["--ro-bind", str(program), PROGRAM_FOLDER, "--bind", str(folder), WORK_FOLDER]
    return [*start, *places, "--chdir", WORK_FOLDER, "--remount-ro", "/", "--", *command]
