"""Renames and deletes files durably, so that the change survives a loss of power."""

import os
from pathlib import Path


def replace_durably(finished: Path, file: Path) -> None:
    """Sync a finished file to disk and rename it to `file`, replacing any file of that name."""
    with finished.open("r+b") as written:
        os.fsync(written.fileno())
    finished.replace(file)
    _sync_folder(file.parent)


def remove_durably(file: Path) -> None:
    """Delete a file if it exists, and sync its folder to disk."""
    file.unlink(missing_ok=True)
    _sync_folder(file.parent)


def _sync_folder(path: Path) -> None:
    if os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
