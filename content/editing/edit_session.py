"""Carries out operations on drafts of a world's files. Nothing here touches the disk."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from content.catalog.catalog import zone_of
from content.editing.cascade_delete import cascade_delete
from content.editing.file_buffer import (
    FileBuffer,
    checked_id,
    plainly,
    resolve_path,
    shape_at,
    value_at,
    with_value,
)
from content.editing.operations import (
    Copy,
    CopyField,
    Create,
    Delete,
    Kind,
    Operation,
    Set,
    SpawnOf,
    Unset,
    Value,
)
from content.loading.field_shapes import ScalarShape, record_shape
from content.loading.loader import WorldFiles
from content.loading.normalizer import Location
from content.loading.world_folder import schema_comment
from content.schema.sections import SHARED_SECTIONS, ZONE_SECTIONS, singular
from content.schema.values import BASE_ZONE, fold, fold_words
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
    return plainly(definition, record_shape(MODELS[kind]))


def _as_text(value: Value) -> Any:
    if isinstance(value, Mapping):
        return {key: _as_text(inner) for key, inner in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_as_text(entry) for entry in value]
    if value is None or not str(value).strip():
        raise EditRefused("A value cannot be blank; unset the field instead.")
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


class EditSession:
    def __init__(self, running: WorldFiles, has_schemas: bool = False) -> None:
        self._running = running
        self._sources, self._world_file = running.sources, running.world_file
        self._has_schemas = has_schemas
        self._files = dict(running.layout.zone_files)
        self._drafts: dict[str, FileBuffer] = {}

    def edited(self) -> dict[str, bytes]:
        documents = (draft.document for draft in self._drafts.values())
        return {
            one.file: one.source for one in documents if one.source != self._sources.get(one.file)
        }

    def perform(self, operation: Operation) -> None:
        match operation:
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
                draft, location = self._existing(kind, self.resolve_id(target))
                draft.put(resolve_path(location, path), _as_text(value))
            case Unset(kind, target, path):
                draft, location = self._existing(kind, self.resolve_id(target))
                if draft.get(location := resolve_path(location, path)) is None:
                    raise EditRefused(f"{quoted(path)} is not set.")
                draft.remove(location)
            case Delete("zone", _):
                raise EditRefused("To remove a zone, delete its file and `reload`.")
            case Delete(kind, target, cascade):
                full_id = self.resolve_id(target)
                if cascade:
                    for removal in cascade_delete(self._running, kind, full_id):
                        self.perform(removal)
                draft, location = self._existing(kind, full_id)
                draft.remove(location)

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

    def draft(self, zone: str) -> FileBuffer:
        if zone == BASE_ZONE:
            raise EditRefused(
                "The base is changed in world.yaml. Copy the item or move into a zone."
            )
        if zone not in self._drafts:
            if zone not in self._files:
                advice = Suggester().advice(zone, self._files)
                raise EditRefused(f"There is no zone `{zone}`{advice or '.'}")
            self._drafts[zone] = FileBuffer(self._files[zone], self._sources[self._files[zone]])
        return self._drafts[zone]

    def definition(self, kind: Kind, full_id: str) -> Any:
        zone, _, own = full_id.partition("/")
        if f"{kind}s" in SHARED_SECTIONS and checked_id(zone) == BASE_ZONE and self._world_file:
            if (shared := self._world_file.base_tree[f"{kind}s"].get(own)) is None:
                raise EditRefused(f"There is no {kind} {quoted(full_id)}.")
            return shared
        draft, location = self._existing(kind, full_id)
        tree = draft.get(location)
        if kind == "zone":
            return {key: tree[key] for key in tree if key in ZoneHeading.model_fields}
        return tree

    def _place(self, kind: Kind, full_id: str) -> tuple[FileBuffer, Location]:
        if kind == "zone":
            return self.draft(checked_id(full_id)), ()
        zone, _, own = full_id.partition("/")
        draft = self.draft(checked_id(zone))
        if kind == "spawn" and not own:
            return draft, ("spawns", len(draft.get(("spawns",)) or ()))
        return draft, resolve_path((f"{kind}s",), checked_id(own))

    def _existing(self, kind: Kind, full_id: str) -> tuple[FileBuffer, Location]:
        draft, location = self._place(kind, full_id)
        if draft.get(location) is None:
            raise EditRefused(f"There is no {kind} {quoted(full_id)}.")
        return draft, location

    def _create(self, kind: Kind, full_id: str, fields: Any) -> None:
        if kind == "zone":
            return self._create_zone(checked_id(full_id), fields)
        draft, location = self._place(kind, full_id)
        if draft.get(location) is not None:
            raise EditRefused(f"The {kind} {quoted(full_id)} already exists.")
        return draft.put(location, fields)

    def _create_zone(self, zone: str, fields: dict[str, Any]) -> None:
        if zone in self._files or zone == BASE_ZONE:
            raise EditRefused(f"The zone `{zone}` already exists.")
        sibling = PurePosixPath(next(iter(self._files.values())))
        self._files[zone] = file = str(sibling.with_name(f"{zone}.yaml"))
        opening = schema_comment(file) if self._has_schemas else ""
        self._drafts[zone] = draft = FileBuffer(file, opening.encode())
        for key, value in fields.items():
            draft.put(resolve_path((), key), value)

    def _copy(self, kind: Kind, target: str | SpawnOf, new_id: str) -> Any:
        tree = self._as_read_in(zone_of(new_id), kind, self.resolve_id(target))
        return as_written(kind, {key: value for key, value in tree.items() if key != "exits"})

    def _copy_field(self, copy: CopyField) -> None:
        inner = resolve_path((f"{copy.kind}s", ""), copy.path)[2:]
        value = value_at(self._as_read_in(zone_of(copy.new_id), copy.kind, copy.id), inner)
        if value is None:
            raise EditRefused(f"{quoted(copy.path)} is not set.")
        draft, location = self._existing(copy.new_kind, copy.new_id)
        location = resolve_path(location, copy.path)
        if isinstance(location[-1], int):
            location = (*location[:-1], len(draft.get(location[:-1]) or ()))
        draft.put(location, plainly(value, shape_at(location)))

    def _as_read_in(self, new_zone: str, kind: Kind, full_id: str) -> Any:
        """A definition whose bare ids mean in the new zone what they meant in its own."""
        tree = self.definition(kind, full_id)
        zone = checked_id(zone_of(full_id))
        if zone not in (BASE_ZONE, checked_id(new_zone)):
            draft, location = self._existing(kind, full_id)
            for section, text, at, form in draft.document.mentions:
                inner = at[len(location) :]
                is_inside = at[: len(location)] == location and inner[0] in tree
                is_own = section in ZONE_SECTIONS and draft.get((section, fold(text))) is not None
                if is_inside and is_own:
                    written = f"{zone}/{text}"
                    if form == "word":
                        written = _with_zone(value_at(tree, inner), at, text, zone)
                    tree = with_value(tree, inner, written)
        return tree


def _with_zone(text: str, at: Location, word: str, zone: str) -> str:
    """A condition, a trigger or a tactic, with the zone put before the id among its words."""
    shape, text = shape_at(at), fold_words(text)
    assert isinstance(shape, ScalarShape) and shape.within
    # The id may be spelt like another of the words, as in `quest done done`; so each is tried.
    for found in re.finditer(re.escape(word), text):
        for verb in ("", "use "):
            tried = f"{verb}{text[: found.start()]}{zone}/{text[found.start() :]}"
            with suppress(ValueError):
                if any(named == f"{zone}/{word}" for _, named in shape.within.find(tried)):
                    return tried
    return text
