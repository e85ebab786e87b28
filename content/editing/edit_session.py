"""Performs edit operations on in-memory copies of a world's files. It never touches the disk."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from content.catalog.catalog import COPY_SUFFIX, is_in_copy, published_id, zone_of
from content.editing.cascade_delete import cascade_delete
from content.editing.exits import field_operations
from content.editing.file_buffer import (
    FileBuffer,
    checked_id,
    in_short_form,
    resolve_path,
    shape_at,
    value_at,
    with_value,
)
from content.editing.id_words import with_id_replaced
from content.editing.operations import (
    Copy,
    CopyField,
    Create,
    Delete,
    ExitOperation,
    Kind,
    Operation,
    Rename,
    Set,
    SpawnOf,
    Unset,
    Value,
)
from content.editing.renaming import FileRenamer
from content.loading.field_shapes import ScalarShape, record_shape
from content.loading.loader import WorldFiles
from content.loading.normalizer import Location
from content.loading.world_folder import schema_comment
from content.schema.sections import SHARED_SECTIONS, ZONE_SECTIONS, singular
from content.schema.values import BASE_ZONE, fold
from content.schema.zone import Spawn, ZoneHeading
from content.text.errors import EditRefused, quoted
from content.text.phrases import listed
from content.text.suggestions import Suggester

MODELS: dict[Kind, type] = {
    "zone": ZoneHeading,
    "spawn": Spawn,
    **{singular(section): model for section, model in ZONE_SECTIONS.items()},
}


def as_written(kind: Kind, definition: Any) -> Any:
    """Return a definition's tree in the short form that a builder would write."""
    return in_short_form(definition, record_shape(MODELS[kind]))


def _as_text(value: Value) -> Any:
    if isinstance(value, Mapping):
        return {key: _as_text(inner) for key, inner in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_as_text(entry) for entry in value]
    if value is None or not str(value).strip():
        raise EditRefused("A value cannot be blank; unset the field instead.")
    return ("yes" if value else "no") if isinstance(value, bool) else _without_copy_ids(str(value))


def _without_copy_ids(text: str) -> str:
    """Spell the ids of a working copy as they will be once it is published, as its file must."""
    return text.replace(f"{COPY_SUFFIX}/", "/")


def _is_in_renames(path: str) -> bool:
    return resolve_path((), path)[0] == "renamed"


def _field_of(operation: Operation) -> tuple[Kind, str, str]:
    """Return the kind, id and path of what an operation changes, for its faults."""
    if isinstance(operation, ExitOperation):
        return "room", operation.room, f"exits.{operation.direction}"
    full_id = operation.id if isinstance(operation.id, str) else ""
    return operation.kind, full_id, getattr(operation, "path", "")


class EditSession:
    """The in-memory copies of the files that one edit changes."""

    def __init__(self, running: WorldFiles, has_schemas: bool = False) -> None:
        self._running = running
        self._sources, self._world_file = running.sources, running.world_file
        self._has_schemas = has_schemas
        self._files = dict(running.layout.zone_files)
        self._buffers: dict[str, FileBuffer] = {}
        self._renamed: dict[str, bytes] = {}

    def edited(self) -> dict[str, bytes]:
        """Return the new content of each file that the operations have changed."""
        documents = (buffer.document for buffer in self._buffers.values())
        return self._renamed | {
            one.file: one.source for one in documents if one.source != self._sources.get(one.file)
        }

    def perform(self, operation: Operation) -> None:
        """Apply one operation to the in-memory files, or raise EditRefused."""
        try:
            for step in field_operations(self._running.catalog, operation):
                self._perform(step)
        except EditRefused as refusal:
            kind, full_id, path = _field_of(operation)
            faults = (one._replace(kind=kind, id=full_id, path=path) for one in refusal.faults)
            raise EditRefused(faults) from None

    def _perform(self, operation: Operation) -> None:
        match operation:
            case Set("zone", _, path) | Unset("zone", _, path) if _is_in_renames(path):
                raise EditRefused(
                    "Players' items depend on `renamed`, so only `rename` changes it."
                )
            case Set("zone", str(zone), path) if is_in_copy(zone) and fold(path) == "draft":
                raise EditRefused("A working copy is unpublished already, and cannot be a draft.")
            case Create(kind, full_id, fields):
                self._create(kind, full_id, _as_text(fields))
            case Copy("spawn", target, room_id):
                zone, _, room = room_id.partition("/")
                self._create("spawn", zone, self._copy("spawn", target, zone) | {"room": room})
            case Copy(kind, target, new_id):
                self._create(kind, new_id, self._copy(kind, target, new_id))
            case CopyField():
                self._copy_field(operation)
            case Set(kind, target, path, value):
                buffer, location = self._existing(kind, self.resolve_id(target))
                buffer.put(resolve_path(location, path) if path else location, _as_text(value))
            case Unset(kind, target, path):
                buffer, location = self._existing(kind, self.resolve_id(target))
                if buffer.get(location := resolve_path(location, path)) is None:
                    raise EditRefused(f"{quoted(path)} is not set.")
                buffer.remove(location)
            case Rename(kind, full_id, new_id):
                zone, _, own = full_id.partition("/")
                renamer = FileRenamer(self._running, f"{kind}s", zone, own, checked_id(new_id))
                self._renamed = renamer.edited()
            case Delete("zone", _):
                raise EditRefused("To remove a zone, delete its file and `reload`.")
            case Delete(kind, target, cascade):
                full_id = self.resolve_id(target)
                if cascade:
                    for removal in cascade_delete(self._running, kind, full_id):
                        self._perform(removal)
                buffer, location = self._existing(kind, full_id)
                buffer.remove(location)

    def resolve_id(self, target: str | SpawnOf) -> str:
        """Return the target's full id, looking up the number of the spawn that a SpawnOf means.

        Only the files know a spawn's number. Looking it up in the job that makes the edit keeps
        another builder's edit from renumbering the spawns in between.
        """
        if isinstance(target, str):
            return target
        rooms = {
            spawn_id: spawn.room
            for file in self._running.zones.values()
            for spawn_id, spawn in file.numbered_spawns.items()
            if target.thing in (spawn.creature, spawn.item)
        }
        found = [spawn_id for spawn_id in rooms if rooms[spawn_id] == target.room] or list(rooms)
        if not found:
            raise EditRefused(f"`{target.thing}` has no spawn. `create spawn` gives it one here.")
        if len(found) > 1:
            choices = [f"`spawn {spawn_id}` in {rooms[spawn_id]}" for spawn_id in found[:5]]
            raise EditRefused(f"Which do you mean: {listed(choices, 'or')}?")
        return found[0]

    def buffer(self, zone: str) -> FileBuffer:
        """Return the buffer for a zone's file, creating it on first use."""
        if zone == BASE_ZONE:
            raise EditRefused(
                "The base is changed in world.yaml. Copy the item or move into a zone."
            )
        if zone not in self._buffers:
            if zone not in self._files:
                advice = Suggester().advice(zone, self._files)
                raise EditRefused(f"There is no zone `{zone}`{advice or '.'}")
            self._buffers[zone] = FileBuffer(self._files[zone], self._sources[self._files[zone]])
        return self._buffers[zone]

    def definition(self, kind: Kind, full_id: str) -> Any:
        """Return a definition's tree as it stands in this session."""
        zone, _, own = full_id.partition("/")
        if f"{kind}s" in SHARED_SECTIONS and checked_id(zone) == BASE_ZONE and self._world_file:
            if (shared := self._world_file.base_tree[f"{kind}s"].get(own)) is None:
                raise EditRefused(f"There is no {kind} {quoted(full_id)}.")
            return shared
        buffer, location = self._existing(kind, full_id)
        tree = buffer.get(location)
        if kind == "zone":
            return {key: tree[key] for key in tree if key in ZoneHeading.model_fields}
        return tree

    def _place(self, kind: Kind, full_id: str) -> tuple[FileBuffer, Location]:
        if kind == "zone":
            return self.buffer(checked_id(full_id)), ()
        zone, _, own = full_id.partition("/")
        buffer = self.buffer(checked_id(zone))
        if kind == "spawn" and not own:
            return buffer, ("spawns", len(buffer.get(("spawns",)) or ()))
        return buffer, resolve_path((f"{kind}s",), checked_id(own))

    def _existing(self, kind: Kind, full_id: str) -> tuple[FileBuffer, Location]:
        buffer, location = self._place(kind, full_id)
        if buffer.get(location) is None:
            raise EditRefused(f"There is no {kind} {quoted(full_id)}.")
        return buffer, location

    def _create(self, kind: Kind, full_id: str, fields: Any) -> None:
        if kind == "zone":
            return self._create_zone(checked_id(full_id), fields)
        buffer, location = self._place(kind, full_id)
        if buffer.get(location) is not None:
            raise EditRefused(f"The {kind} {quoted(full_id)} already exists.")
        return buffer.put(location, fields)

    def _create_zone(self, zone: str, fields: dict[str, Any]) -> None:
        if zone in self._files or zone == BASE_ZONE:
            raise EditRefused(f"The zone `{zone}` already exists.")
        sibling = PurePosixPath(next(iter(self._files.values())))
        self._files[zone] = file = str(sibling.with_name(f"{zone}.yaml"))
        opening = schema_comment(file) if self._has_schemas else ""
        self._buffers[zone] = buffer = FileBuffer(file, opening.encode())
        for key, value in fields.items():
            buffer.put(resolve_path((), key), value)

    def _copy(self, kind: Kind, target: str | SpawnOf, new_id: str) -> Any:
        tree = self._for_zone(zone_of(new_id), kind, self.resolve_id(target))
        return as_written(kind, {key: value for key, value in tree.items() if key != "exits"})

    def _copy_field(self, copy: CopyField) -> None:
        inner = resolve_path((f"{copy.kind}s", ""), copy.path)[2:]
        value = value_at(self._for_zone(zone_of(copy.new_id), copy.kind, copy.id), inner)
        if value is None:
            raise EditRefused(f"{quoted(copy.path)} is not set.")
        buffer, location = self._existing(copy.new_kind, copy.new_id)
        location = resolve_path(location, copy.path)
        if isinstance(location[-1], int):
            location = (*location[:-1], len(buffer.get(location[:-1]) or ()))
        buffer.put(location, in_short_form(value, shape_at(location)))

    def _for_zone(self, new_zone: str, kind: Kind, full_id: str) -> Any:
        """Return a definition with its bare ids made full, so that it can be copied to another
        zone.
        """
        tree = self.definition(kind, full_id)
        zone = checked_id(zone_of(full_id))
        if published_id(zone) not in (BASE_ZONE, published_id(checked_id(new_zone))):
            buffer, location = self._existing(kind, full_id)
            for section, text, at, _ in buffer.document.mentions:
                inner = at[len(location) :]
                is_inside = at[: len(location)] == location and inner[0] in tree
                is_own = section in ZONE_SECTIONS and buffer.get((section, fold(text))) is not None
                if is_inside and is_own:
                    written, shape = f"{published_id(zone)}/{text}", shape_at(at)
                    if isinstance(shape, ScalarShape) and shape.within:
                        words = value_at(tree, inner)
                        written = with_id_replaced(words, shape.within, section, text, written)
                    tree = with_value(tree, inner, written)
        return tree
