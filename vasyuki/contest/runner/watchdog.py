"""Ends a run's unconfined solutions if the run is killed, and so cannot end them itself."""

import os
import secrets
import subprocess
import sys
from contextlib import suppress
from functools import cache

OWNER = "VASYUKI_OWNER"


@cache
def watched() -> str:
    """The value of OWNER in the environment of each process to be ended."""
    token, (reading, _writing) = secrets.token_hex(8), os.pipe()
    # The writing end stays open for as long as this process lives.
    null = subprocess.DEVNULL
    watchdog = subprocess.Popen(
        [sys.executable, "-P", __file__, token],
        stdin=reading,
        stdout=null,
        stderr=null,
        start_new_session=True,
    )
    # It outlives this process on purpose, so there is nothing to wait for.
    watchdog.returncode = 0
    os.close(reading)
    return token


if __name__ == "__main__":
    sys.stdin.read()
    import psutil

    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(OWNER) == sys.argv[1]:
                for each in [process, *process.children(recursive=True)]:
                    each.kill()
