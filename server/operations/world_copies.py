"""Reads a world's files for a backup, and writes them back from one."""

import os
from collections.abc import Mapping
from pathlib import Path

from content.loading.world_folder import SHIPPED_WORLD, is_missing_or_empty, read_sources
from content.loading.yaml_reader import LARGEST_FILE
from content.text.errors import BrokenWorld
from server.errors import OperatorError
from server.store.database import as_operator_error

READINGS = 5


def read_world(folder: Path | None) -> tuple[dict[str, bytes], str]:
    """Return the world's readable files, and a sentence on what is missing (or an empty one).

    The shipped world is part of the program, so it counts as having no files.
    """
    if folder is None or folder.resolve() == SHIPPED_WORLD.resolve():
        return {}, ""
    try:
        sources = _read_between_edits(folder)
    except BrokenWorld:
        sources = {}
    if not sources:
        return {}, f"It lacks the world, since no world can be read in {folder}."
    files = {
        name: content
        for name, content in sources.items()
        if content is not None and len(content) <= LARGEST_FILE
    }
    if missing := sorted(sources.keys() - files.keys()):
        return files, f"It lacks {', '.join(missing)} of {folder}: unreadable, or too large."
    return files, ""


def _read_between_edits(folder: Path) -> dict[str, bytes | None]:
    """Read the world's files until two readings agree, since one edit may change several.

    If they still differ after READINGS tries, the last reading is returned.
    """
    sources, _ = read_sources(folder)
    for _attempt in range(READINGS):
        earlier, (sources, _) = sources, read_sources(folder)
        if sources == earlier:
            break
    return sources


def check_world_fits(folder: Path, files: Mapping[str, bytes]) -> None:
    """Raise OperatorError if these files would overwrite anything or land outside the folder."""
    for name in files:
        if "\0" in name or not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise OperatorError(f"The backup's file {name!r} would lie outside {folder}.")
    with as_operator_error(f"use the folder {folder}"):
        if not is_missing_or_empty(folder) and read_world(folder) != (files, ""):
            raise OperatorError(
                f"{folder} is not empty, and does not hold the backup's world. Give --world a new "
                "folder, or move that one aside. Nothing was changed."
            )


def write_world(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write a world into a folder that `check_world_fits` accepts, with the schemas for editors."""
    from content.loading.world_folder import SCHEMAS_FOLDER
    from content.tools.new_world import write_schemas

    with as_operator_error(f"write the world to {folder}"):
        if not is_missing_or_empty(folder):
            return
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        write_schemas(folder / SCHEMAS_FOLDER)
