"""Edits as a builder in the game means them, turned into the editor's exact operations.

These are jobs for a worker process, since only the files know a spawn's number. Resolving and
editing in one job keeps another builder's edit from coming between.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from content.catalog.catalog import Catalog, zone_of
from content.editing import editor
from content.editing.cascade_delete import cascade_delete
from content.editing.editor import EditResult
from content.editing.operations import Copy, Delete, Kind, Operation, Set, Unset, Value
from content.editing.permissions import Authority
from content.loading.file_cache import PackedSources, worker_files
from content.loading.garbage_collector import collector_paused
from content.schema.zone import Spawn
from content.text.errors import EditRefused
from content.text.phrases import listed

MOST_SPAWNS_SHOWN = 100


class SpawnOf(NamedTuple):
    """Stands for the number of the spawn of a creature or item: in this room, or its only one."""

    thing: str
    room: str


class CopySpawn(NamedTuple):
    id: str | SpawnOf
    room: str


class Change(NamedTuple):
    """Sets a field, or with no value unsets it."""

    kind: Kind
    id: str | SpawnOf
    path: str
    value: Value | None


class Erase(NamedTuple):
    """With its spawns, and whatever else names it."""

    kind: Kind
    id: str | SpawnOf


Request = Operation | CopySpawn | Change | Erase


def running_catalog(running: PackedSources) -> Catalog:
    with collector_paused():
        return worker_files.running(running).catalog


def run_requests(
    folder: Path, running: PackedSources, requests: Sequence[Request], authority: Authority
) -> EditResult:
    operations = [one for request in requests for one in _operations(running, request)]
    return editor.apply_edit(folder, running, operations, authority)


def show(running: PackedSources, kind: Kind, subject: str | SpawnOf) -> str:
    """For the kind `spawn`, a zone's id shows its first spawns."""
    lines = editor.show(running, kind, _exact(running, subject)).splitlines()
    if kind == "spawn" and len(lines) > MOST_SPAWNS_SHOWN:
        lines[MOST_SPAWNS_SHOWN:] = [f"...and {len(lines) - MOST_SPAWNS_SHOWN:,} more."]
    return "\n".join(lines) or "This zone has no spawns."


def _numbered_spawns(running: PackedSources) -> dict[str, Spawn]:
    files = worker_files.running(running).zones.values()
    return {key: spawn for file in files for key, spawn in file.numbered_spawns.items()}


def _exact(running: PackedSources, subject: str | SpawnOf) -> str:
    if isinstance(subject, str):
        return subject
    spawns = _numbered_spawns(running)
    found = [key for key, spawn in spawns.items() if subject.thing in (spawn.creature, spawn.item)]
    found = [key for key in found if spawns[key].room == subject.room] or found
    if not found:
        raise EditRefused(f"`{subject.thing}` has no spawn. `create spawn` gives it one here.")
    if len(found) > 1:
        choices = [f"`spawn {key}` in {spawns[key].room}" for key in found[:5]]
        raise EditRefused(f"Which do you mean: {listed(choices, 'or')}?")
    return found[0]


def _operations(running: PackedSources, request: Request) -> Iterator[Operation]:
    match request:
        case Change(kind, subject, path, value):
            full_id = _exact(running, subject)
            yield Unset(kind, full_id, path) if value is None else Set(kind, full_id, path, value)
        case CopySpawn(subject, room):
            zone, _, own = room.partition("/")
            number = 1 + sum(zone_of(key) == zone for key in _numbered_spawns(running))
            yield Copy("spawn", _exact(running, subject), zone)
            yield Set("spawn", f"{zone}/{number}", "room", own)
        case Erase(kind, subject):
            full_id = _exact(running, subject)
            yield from cascade_delete(worker_files.running(running), kind, full_id)
            yield Delete(kind, full_id)
        case _:
            yield request
