"""What the workshop page reads of the world. These jobs all run in the worker process."""

from collections.abc import Collection
from itertools import islice
from typing import Any

import msgspec

from combat.dice import Dice
from content.catalog.catalog import as_written_in, in_copy, is_in_copy, published_id
from content.catalog.defaults import creature_type
from content.catalog.doors import doors_of
from content.checks.checker import check_files
from content.editing.edit_session import MODELS
from content.editing.file_buffer import in_short_form
from content.editing.operations import Kind
from content.editing.yaml_writer import entry
from content.loading.document import Document, definition_at, dotted
from content.loading.field_shapes import record_shape
from content.loading.file_cache import PackedSources, running_catalog, worker_files
from content.loading.garbage_collector import collector_paused
from content.loading.interrupted_edit import digest
from content.schema.sections import singular
from content.schema.values import fold
from content.text.errors import EditRefused, Fault
from server.screen.descriptions.look_at import describe_actor, describe_type
from server.screen.descriptions.rooms import describe_room
from server.screen.text import Display
from world.model.world import World
from world.places.spawns import make_creature, open_room
from world.runtime.character_creation import new_character

MOST_FOUND = 50
MOST_WARNINGS = 500
_DERIVED_FROM_LEVEL = "health", "pbn", "por", "pdr", "wsr", "experience", "coins"
_UNWRAPPED = Display(width=100_000)


@collector_paused()
def zone_overview(running: PackedSources, zone: str) -> msgspec.Raw:
    """Return a zone's map, definitions, spawns and warnings, as JSON for the game to pass on."""
    files = worker_files.running(running)
    catalog, file = files.catalog, files.zones[zone]

    def own(full_id: str | None) -> str | None:
        return full_id and as_written_in(zone, full_id)

    def summary(full_id: str, definition: Any) -> dict[str, object]:
        shown = {"id": own(full_id), "name": getattr(definition, "name", None) or own(full_id)}
        if level := getattr(definition, "level", None):
            shown["level"] = level
        return shown

    overview: dict[str, Any] = {
        section: [summary(*pair) for pair in table.items()]
        for section, table in file.tables.items()
    }
    for shown, (room_id, room) in zip(overview["rooms"], file.tables["rooms"].items(), strict=True):
        shown["at"] = catalog.position_of(room_id)
        shown["exits"] = {way: own(to) for way, to in room.written_exits.items()}
        shown["doors"] = {
            way: {"name": door.name, "key": own(door.lock.key), "starts": door.lock.initial_state}
            for way, door in doors_of(catalog, room_id).items()
        }
    for shown, pair in zip(overview["creatures"], file.tables["creatures"].items(), strict=True):
        kind = creature_type(*pair, catalog.base)
        shown |= {"boss": kind.boss, "peaceful": kind.protected}
        shown["derived"] = {name: str(getattr(kind, name)) for name in _DERIVED_FROM_LEVEL}
        shown["derived"]["weapon.damage"] = str(kind.armament.damage)
    overview["spawns"] = [
        {"id": own(key), "room": own(one.room), "count": one.count}
        | {"creature": own(one.creature), "item": own(one.item)}
        for key, one in file.numbered_spawns.items()
    ]
    warnings = (one for one in check_files(files).raw_warnings if one.zone == zone)
    overview["warnings"] = [
        Fault(one.message, "other", *definition_at(zone, dotted(one.location)))
        for one in islice(warnings, MOST_WARNINGS)
    ]
    overview |= {"entrance": own(catalog.zone_entrance(zone)), "draft": file.is_draft}
    named = (files.zones[one] for one in (zone, *file.referenced_zones) if one in files.zones)
    sources = (one.document.source for one in (*named, files.world_file) if one)
    overview["revision"] = digest(b"".join(sources))
    return msgspec.Raw(msgspec.json.encode(overview))


@collector_paused()
def search(running: PackedSources, text: str, granted: Collection[str] | None) -> list[object]:
    """Find definitions by id, name or description, in every zone or only in those granted."""
    zones, wanted = worker_files.running(running).zones, fold(text)
    if granted is None:
        files = [file for zone, file in zones.items() if not is_in_copy(zone)]
    else:
        files = [zones.get(in_copy(zone), zones[zone]) for zone in granted if zone in zones]
    found = (
        {"kind": singular(section), "id": published_id(key), "name": getattr(one, "name", "")}
        for file in files
        for section, table in file.tables.items()
        for key, one in table.items()
        if wanted in f"{key} {vars(one).get('name', '')} {vars(one).get('description', '')}".lower()
    )
    return [*islice(found, MOST_FOUND)]


def preview(running: PackedSources, kind: Kind, full_id: str) -> str:
    """Return what a new character's `look` shows of a room, a creature or an item."""
    catalog = running_catalog(running)
    if kind not in ("room", "creature", "item") or full_id not in getattr(catalog, f"{kind}s"):
        return ""
    world, base = World(catalog, Dice(0)), catalog.base
    calling, race = next(iter(base.callings)), next(iter(base.races))
    viewer = new_character(world, calling, race, calling, base.callings[calling].statistics)
    viewer.room = open_room(world, full_id if kind == "room" else catalog.heading.start)
    if kind == "room":
        return describe_room(world, viewer, _UNWRAPPED)
    if kind == "item":
        item = world.item_type(full_id)
        return describe_type(base, item, viewer, item.definition.description)
    creature = make_creature(world, world.creature_type(full_id))
    creature.room = viewer.room
    return describe_actor(world, creature, viewer)


def to_yaml(running: PackedSources, kind: Kind, fields: dict[str, Any]) -> str:
    worker_files.running(running)  # This activates the world's plugins, and so their fields.
    shapes = record_shape(MODELS[kind]).fields
    short = {key: in_short_form(value, shapes[key]) for key, value in fields.items()}
    return "".join(f"{entry(key, value, column=0, step=2)}\n" for key, value in short.items())


def from_yaml(running: PackedSources, kind: Kind, text: str) -> object:
    """Return a definition's fields in their long form, or raise EditRefused."""
    worker_files.running(running)
    document = Document("", text.encode(), record_shape(MODELS[kind]))
    if document.errors:
        raise EditRefused(Fault(f"Line {one.line}: {one.message}") for one in document.errors)
    return document.tree
