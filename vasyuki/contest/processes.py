"""Ending a process together with all that it has started."""

from contextlib import suppress

import psutil


def process_tree(pid: int) -> list[psutil.Process]:
    """List a process and its descendants, parents first, or a shell would report its children's deaths."""
    try:
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    except psutil.Error:
        return []


def kill_tree(pid: int) -> None:
    kill_all(process_tree(pid))


def kill_all(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
