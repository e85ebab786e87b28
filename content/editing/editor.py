"""The worker process's jobs for building: `apply_edit`, `undo_edit`, `read_definition` and `show`.

An edit is a list of operations. It is made on the files that the running catalog came from,
validated as part of that whole world, and only then written. Any problem raises EditRefused and
leaves the files as they were.
"""

import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from combat.record import Record
from content.catalog.catalog import in_copy, published_id
from content.checks.checker import check_files, new_warnings
from content.editing.edit_session import EditSession, as_written
from content.editing.file_buffer import checked_id
from content.editing.file_writer import changed_on_disk, refuse_shipped, save
from content.editing.operations import Kind, Operation, SpawnOf
from content.editing.permissions import BUILDER, Authority, check_permitted, check_within_limits
from content.editing.reload_diff import CatalogChanges, changes_in
from content.editing.working_copies import (
    new_copy,
    note_file,
    redirected,
    redirected_id,
    zones_named,
)
from content.editing.yaml_writer import after_colon, inline
from content.loading.file_cache import PackedSources, worker_files
from content.loading.garbage_collector import collector_paused, exempt_from_collection
from content.loading.interrupted_edit import Contents, digest
from content.loading.loader import WorldFiles
from content.loading.world_folder import SCHEMAS_FOLDER, ZONE_SCHEMA
from content.text.errors import BrokenWorld, EditRefused, Fault

MOST_FAULTS = 100
MOST_SPAWNS_SHOWN = 100

Versions = Mapping[tuple[Kind, str], str]
"""The version of each definition, by its kind and full id. One that does not exist has ``."""


class Undo(Record, frozen=True):
    """What undoing an edit needs: each file's compressed old text and a digest of its new text."""

    packed_before: dict[str, bytes | None]
    digests_after: dict[str, str]


@dataclass(frozen=True)
class EditResult:
    """What came of an edit. If it has faults, nothing was changed."""

    faults: Sequence[Fault] = ()
    warnings: Sequence[Fault] = ()
    """The warnings that the world did not have before."""
    changes: CatalogChanges = field(default_factory=CatalogChanges)
    """The changes to pass to a CatalogSwap, as after a reload."""
    versions: Versions = field(default_factory=dict)
    """The new version of each definition in the edit's basis."""
    undo: Undo | None = None


class StoredDefinition(Record, frozen=True):
    """A definition as its file has it."""

    id: str
    """Its full id, which is the one in the working copy if the builder's edits go there."""
    fields: dict[str, Any]
    """The fields that are stated, in their long form, with every single value as text."""
    version: str


def warm_cache(running: PackedSources) -> None:
    """Parse and check the running world, so that later jobs need only handle what has changed."""
    with collector_paused():
        check_files(worker_files.running(running))
        # Otherwise the collector walks the whole world during one of the next jobs.
        exempt_from_collection()


@collector_paused()
def apply_edit(
    folder: Path,
    running: PackedSources,
    operations: Sequence[Operation],
    basis: Versions | None = None,
    dry_run: bool = False,
    authority: Authority = BUILDER,
) -> EditResult:
    """Perform the operations, validate the resulting world, and save the changed files.

    A granted builder's operations on an open zone go to its working copy, which is made if need be.
    """
    refuse_shipped(folder)
    files, expected = worker_files.running(running), basis or {}
    named = {zone for operation in operations for zone in zones_named(operation)}
    copies = [new_copy(files, zone) for zone in named.intersection(authority.zones or ())]
    copied = {file: source for copy in copies for file, source in copy.items()}
    start = worker_files.edited(files, copied) if copied else files
    session = EditSession(start, (folder / SCHEMAS_FOLDER / ZONE_SCHEMA).exists())
    zones = _copied_zones(start, authority)

    def versions() -> Versions:
        return {key: _version(session, key[0], redirected_id(key[1], zones)) for key in expected}

    if stale := [key for key, version in versions().items() if version != expected[key]]:
        text = "The {} `{}` has been changed by someone else meanwhile."
        raise EditRefused([Fault(text.format(*key), "conflict", *key) for key in stale])
    for operation in operations:
        session.perform(redirected(operation, zones))
    edited = session.edited()
    needed = (copy for copy in copies if copy.keys() & edited.keys())
    edited = {file: source for copy in needed for file, source in copy.items()} | edited
    result = commit(folder, files, edited, authority, start, dry_run=dry_run)
    return replace(result, versions=expected if dry_run else versions())


def _copied_zones(files: WorldFiles, authority: Authority) -> set[str]:
    """Return the granted zones that have a working copy, unless an edit would make that afresh."""
    granted = authority.zones or ()
    return {zone for zone in granted if in_copy(zone) in files.zones and not new_copy(files, zone)}


def _version(session: EditSession, kind: Kind, full_id: str) -> str:
    try:
        return digest(inline(session.definition(kind, full_id)).encode())
    except EditRefused:
        return ""


@collector_paused()
def undo_edit(
    folder: Path, running: PackedSources, undo: Undo, authority: Authority = BUILDER
) -> EditResult:
    """Restore the files as they were before an edit. The result's `undo` redoes the edit."""
    files = worker_files.running(running)
    for file, expected in undo.digests_after.items():
        if digest(files.sources.get(file)) != expected:
            text = f"{file} has changed since that edit, so it cannot be undone or redone."
            raise EditRefused(text, "conflict")
    restored = {file: old and zlib.decompress(old) for file, old in undo.packed_before.items()}
    return commit(folder, files, restored, authority)


@collector_paused()
def read_definition(
    running: PackedSources, kind: Kind, full_id: str, authority: Authority = BUILDER
) -> StoredDefinition:
    """Return a definition as this builder would edit it."""
    files = worker_files.running(running)
    session, full_id = EditSession(files), redirected_id(full_id, _copied_zones(files, authority))
    fields = session.definition(kind, full_id)
    return StoredDefinition(full_id, fields, _version(session, kind, full_id))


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


def check_drafts_are_current(folder: Path, running: WorldFiles, files: Collection[str]) -> None:
    """Refuse to edit or publish a draft that is not running as its file has it, and say why.

    A start or a reload passes over a draft with errors, so `reload` alone would not help.
    """
    for zone, file in running.layout.zone_files:
        if zone not in running.drafts or file not in files:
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
        raise EditRefused([*running.faults(errors[:MOST_FAULTS]), Fault(advice, "changed-on-disk")])


def commit(
    folder: Path,
    running: WorldFiles,
    edited: Contents,
    authority: Authority,
    start: WorldFiles | None = None,
    *,
    may_open: bool = False,
    dry_run: bool = False,
) -> EditResult:
    """Validate the world with the edited files and, if the change is allowed, save them.

    `start` is what the builder is told the differences from, if that is not the running world.
    """
    refuse_shipped(folder)
    for zone, file in running.layout.zone_files:
        # A note goes with its work, so that later work in that zone does not inherit it.
        if file in edited and edited[file] is None:
            edited = {**edited, note_file(published_id(zone)): None}
    edited = {file: new for file, new in edited.items() if new != running.sources.get(file)}
    check_drafts_are_current(folder, running, edited)
    written = worker_files.edited(running, edited)
    if (opened := written.drafts_opened_since(running)) and not may_open:
        raise EditRefused(f"Only an admin opens a draft, with `publish {opened[0]}`.", "forbidden")
    check_permitted(running, written, authority)
    try:
        _ = written.catalog
    except BrokenWorld as broken:
        raise EditRefused(written.faults(broken.errors[:MOST_FAULTS])) from None
    check_within_limits(running, written, authority)
    report = new_warnings(start or running, written)
    warnings = written.faults(report.located(report.raw_warnings[:MOST_FAULTS]))
    if dry_run or not edited:
        return EditResult(warnings=warnings)
    changes = changes_in(running, written)
    if start and start is not running:
        changes = replace(changes, differences=changes_in(start, written).differences)
    save(folder, {file: running.sources.get(file) for file in edited}, edited)
    undo = Undo(
        {file: running.packed.get(file) for file in edited},
        {file: digest(source) for file, source in edited.items()},
    )
    return EditResult(warnings=warnings, changes=changes, undo=undo)
