"""Changes to files that must outlast a loss of power."""

import os
from pathlib import Path


def replace_durably(draft: Path, file: Path) -> None:
    """Gives a finished draft its real name, in place of any file of that name."""
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(file)
    _sync_folder(file.parent)


def remove_durably(file: Path) -> None:
    file.unlink(missing_ok=True)
    _sync_folder(file.parent)


def _sync_folder(path: Path) -> None:
    if os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
