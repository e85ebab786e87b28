"""Saves edited files, all or none, only inside the world's folder and only if unchanged on disk."""

import os
import shutil
import tempfile
from pathlib import Path

from content.loading.interrupted_edit import JOURNAL, Contents, encode_journal, unwritten_files
from content.loading.world_folder import (
    SHIPPED_WORLD,
    classify_files,
    is_among_copies,
    is_world_file,
    read_as_they_are,
    world_files,
)
from content.text.errors import EditRefused


def refuse_shipped(folder: Path) -> None:
    """Raise EditRefused if the path is in the shipped world, which must not be edited."""
    if folder.resolve().is_relative_to(SHIPPED_WORLD.resolve()):
        raise EditRefused(
            "This is the shipped world, which is part of the installed program. Make your own copy "
            "with `losttrail new DIR`, and serve it with `losttrail serve --world DIR`."
        )


def changed_on_disk(file: str) -> EditRefused:
    return EditRefused(
        f"{file} has changed on disk. `reload` first, then try again.", "changed-on-disk"
    )


def save(folder: Path, before: Contents, after: Contents) -> None:
    """Replace each file's `before` with its `after`, or raise EditRefused and change nothing.

    An edit of several files is written to a journal first, so that not even a crash can split it.
    """
    staged: dict[str, Path | None] = {}
    placed: list[str] = []
    journal = folder / JOURNAL
    try:
        finish_interrupted_edit(folder)
        paths = {file: _target(folder, file) for file in after}
        # Listing a large world is slow, and only a new file needs to know of the others.
        listed = world_files(folder) if None in before.values() else ()
        layout = classify_files(path.relative_to(folder).as_posix() for path in listed)
        template = folder / (layout.world_file or next(iter(after)))
        for file, content in after.items():
            staged[file] = _stage(paths[file], content, template)
        for file, path in paths.items():
            is_new_zone = before[file] is None and not is_among_copies(file)
            is_taken = is_new_zone and path.stem in dict(layout.zone_files)
            if is_taken or (path.read_bytes() if path.exists() else None) != before[file]:
                raise changed_on_disk(file)
        if len(after) > 1:
            _place(_stage(journal, encode_journal(before, after), template), journal)
        try:
            for file, path in paths.items():
                _place(staged[file], path)
                placed.append(file)
        except OSError:
            for file in placed:
                _place(_stage(paths[file], before[file], template), paths[file])
            journal.unlink(missing_ok=True)
            raise
        journal.unlink(missing_ok=True)
    except OSError as error:
        raise EditRefused(f"Cannot write {', '.join(after)}: {error.strerror}.") from None
    finally:
        for leftover in filter(None, staged.values()):
            leftover.unlink(missing_ok=True)


def finish_interrupted_edit(folder: Path) -> None:
    """Write the rest of an edit that a crash interrupted, if there is one."""
    journal = folder / JOURNAL
    if journal.exists():
        for file, content in unwritten_files(folder, read_as_they_are(folder)[0]).items():
            if is_world_file(file):
                path = _target(folder, file)
                _place(_stage(path, content, journal), path)
        journal.unlink()


def _target(folder: Path, file: str) -> Path:
    path = Path(os.path.realpath(folder / file))
    if not path.is_relative_to(folder.resolve()):
        raise EditRefused(
            f"{file} leads outside the world's folder, so it is not edited from here."
        )
    refuse_shipped(path)
    if path.exists() and not os.access(path, os.W_OK):
        raise EditRefused(f"{file} is read-only.")
    return path


def _stage(path: Path, content: bytes | None, template: Path) -> Path | None:
    """Write a hidden file beside the path, with the path's mode or else the template's."""
    if content is None:
        return None
    path.parent.mkdir(exist_ok=True)
    descriptor, name = tempfile.mkstemp(prefix=".", suffix=".tmp", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(descriptor)
        shutil.copymode(path if path.exists() else template, name)
    except OSError:
        Path(name).unlink()
        raise
    return Path(name)


def _place(staged: Path | None, path: Path) -> None:
    if staged:
        staged.replace(path)
    else:
        path.unlink()
    if os.name == "posix":  # The change must reach the disk before the next one does.
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
