"""The worker process's jobs for building in the game: `apply_edit`, `undo_edit` and `show`.

An edit is a list of operations. It is made on the files that the running catalog came from,
validated as part of that whole world, and only then written. Any problem raises EditRefused and
leaves the files as they were.
"""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from combat.record import Record
from content.checks.checker import check_files, new_warnings
from content.editing.edit_session import EditSession, as_written
from content.editing.file_buffer import checked_id
from content.editing.file_writer import Contents, changed_on_disk, refuse_shipped, save
from content.editing.operations import Kind, Operation, SpawnOf
from content.editing.permissions import BUILDER, Authority
from content.editing.reload_diff import CatalogChanges, permitted_changes
from content.editing.yaml_writer import after_colon, inline
from content.loading.file_cache import PackedSources, worker_files
from content.loading.garbage_collector import collector_paused, exempt_from_collection
from content.loading.loader import WorldFiles
from content.loading.world_folder import SCHEMAS_FOLDER, ZONE_SCHEMA
from content.text.errors import BrokenWorld, EditRefused

MOST_ERRORS_SHOWN = 10
MOST_SPAWNS_SHOWN = 100


class Undo(Record, frozen=True):
    """What undoing an edit needs: each file's compressed old text and a digest of its new text."""

    packed_before: dict[str, bytes | None]
    digests_after: dict[str, bytes | None]


class EditResult(NamedTuple):
    """The changes that an edit makes to the catalog, and how to undo it. Callers unpack it."""

    changes: CatalogChanges
    """The changes to pass to a CatalogSwap, as after a reload."""
    undo: Undo


def warm_cache(running: PackedSources) -> None:
    """Parse and check the running world, so that later jobs need only handle what has changed."""
    with collector_paused():
        check_files(worker_files.running(running))
        # Otherwise the collector walks the whole world during one of the next jobs.
        exempt_from_collection()


def apply_edit(
    folder: Path,
    running: PackedSources,
    operations: Sequence[Operation],
    authority: Authority = BUILDER,
) -> EditResult:
    """Perform the operations, validate the resulting world, and save the changed files."""
    refuse_shipped(folder)
    with collector_paused():
        files = worker_files.running(running)
        session = EditSession(files, (folder / SCHEMAS_FOLDER / ZONE_SCHEMA).exists())
        for operation in operations:
            session.perform(operation)
        return _commit(folder, files, session.edited(), authority)


def undo_edit(
    folder: Path, running: PackedSources, undo: Undo, authority: Authority = BUILDER
) -> EditResult:
    """Restore the files as they were before an edit. The result's `undo` redoes the edit."""
    files = worker_files.running(running)
    for file, digest in undo.digests_after.items():
        if _digest(files.sources.get(file)) != digest:
            raise EditRefused(f"{file} has changed since that edit, so it cannot be undone.")
    restored = {file: old and zlib.decompress(old) for file, old in undo.packed_before.items()}
    with collector_paused():
        return _commit(folder, files, restored, authority)


@collector_paused()
def show(running: PackedSources, kind: Kind, target: str | SpawnOf) -> str:
    """Return a definition as YAML. With the kind `spawn`, a zone's id lists that zone's spawns."""
    session = EditSession(worker_files.running(running))
    full_id = session.resolve_id(target)
    if kind == "spawn" and "/" not in full_id:
        return _spawn_list(full_id, session.buffer(checked_id(full_id)).get(("spawns",)) or [])
    definition = as_written(kind, session.definition(kind, full_id))
    return f"{inline(full_id)}:{after_colon(definition, column=0, step=2, levels=1)}"


def _spawn_list(zone: str, spawns: Sequence[object]) -> str:
    lines = [
        f"{zone}/{number}: {inline(as_written('spawn', spawn))}"
        for number, spawn in enumerate(spawns[:MOST_SPAWNS_SHOWN], 1)
    ]
    if len(spawns) > MOST_SPAWNS_SHOWN:
        lines.append(f"...and {len(spawns) - MOST_SPAWNS_SHOWN:,} more.")
    return "\n".join(lines) or "This zone has no spawns."


def _digest(source: bytes | None) -> bytes | None:
    return None if source is None else hashlib.sha256(source).digest()


def _check_drafts_are_current(folder: Path, running: WorldFiles, edited: Contents) -> None:
    """Refuse to edit or publish a draft that is not running as its file has it, and say why.

    A start or a reload passes over a draft with errors, so `reload` alone would not help.
    """
    for zone, file in running.layout.zone_files:
        if zone not in running.drafts or file not in edited:
            continue
        try:
            on_disk = (folder / file).read_bytes()
        except OSError:  # Saving reports a file that is missing or cannot be read.
            continue
        if on_disk == running.sources[file]:
            continue
        errors = check_files(WorldFiles(running.sources | {file: on_disk}, [running])).errors
        if not errors:
            raise changed_on_disk(file)
        advice = f"{file} has errors, so it is not in play. Correct the file, and then `reload`."
        raise EditRefused("\n".join((*map(str, errors[:MOST_ERRORS_SHOWN]), advice)))


def _commit(
    folder: Path, running: WorldFiles, edited: Contents, authority: Authority
) -> EditResult:
    """Validate the world with the edited files and, if the change is allowed, save them."""
    before, sources = running.catalog, running.sources
    _check_drafts_are_current(folder, running, edited)
    files = {file: source for file, source in {**sources, **edited}.items() if source is not None}
    try:
        written = worker_files.of_sources(files)
        _ = written.catalog
        changes = permitted_changes(running, written, authority)
    except BrokenWorld as broken:
        errors = broken.errors[:MOST_ERRORS_SHOWN]
        raise EditRefused("\n".join(map(str, errors)), (each.kind for each in errors)) from None
    if changes.review:
        return EditResult(changes, Undo({}, {}))
    # An admin who opens a draft has just read all its warnings.
    if written.drafts >= running.drafts:
        warnings = new_warnings(running, written).warning_lines(MOST_ERRORS_SHOWN)
        changes = replace(changes, warnings=warnings)
    save(folder, {file: sources.get(file) for file in edited}, edited)
    undo = Undo(
        {file: before.packed_sources.get(file) for file in edited},
        {file: _digest(source) for file, source in edited.items()},
    )
    return EditResult(changes, undo)
