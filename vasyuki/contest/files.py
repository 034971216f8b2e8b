"""Writing a file so that a crash leaves no half of it."""

import os
from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        # A file name that is not valid Unicode comes out as an escape, which is also valid in JSON.
        temporary.write_bytes(text.encode("utf-8", "backslashreplace"))
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
