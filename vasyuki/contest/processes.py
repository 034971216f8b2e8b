"""Ending a process together with all that it has started."""

from contextlib import suppress

import psutil


def kill_tree(pid: int) -> None:
    """Kill a process and its descendants, parents first, or a shell would report its children's deaths."""
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        kill_all([root, *root.children(recursive=True)])


def kill_all(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
