"""Warns of mistakes in the map: unreachable rooms, one-way exits, doors and waypoints."""

from collections.abc import Iterator

from content.catalog.catalog import Catalog, zone_of
from content.catalog.defaults import creature_type
from content.catalog.doors import door_at
from content.checks import ContentWarning, check_catalog, check_each, definition_warning
from content.checks.reachability import Exploration
from content.schema.locks import Lock
from content.schema.rooms import RoomDef
from content.schema.zone import Spawn


@check_catalog
def unreachable_rooms(catalog: Catalog) -> Iterator[ContentWarning]:
    """A room that cannot be reached from the start or the recall room, and a locked door whose
    key cannot be had before it and that no reaction opens."""
    exploration = Exploration(catalog)
    for door_id, door in exploration.barred.items():
        key = door.lock.key
        cause = f"its key `{key}` cannot be had on this side" if key else "it has no key"
        message = f"no one can open {door.definite_name}: {cause}, and no reaction opens it"
        room_id, direction = door_id.split()
        yield definition_warning(
            "doors that no one can open", message, "rooms", room_id, "exits", direction
        )
    if len(exploration.reached) == len(catalog.rooms):
        return
    for room_id in catalog.rooms:
        if room_id not in exploration.reached:
            message = f"the room `{room_id}` is unreachable from the start"
            yield definition_warning("unreachable rooms", message, "rooms", room_id)


@check_each("rooms")
def one_way_exits(catalog: Catalog, room_id: str, room: RoomDef) -> Iterator[ContentWarning]:
    """An exit with no way back."""
    for direction, target in room.exits.items():
        is_sealed = catalog.is_draft(room_id) and zone_of(target) != zone_of(room_id)
        if not is_sealed and room_id not in catalog.rooms[target].exits.values():
            message = f"one-way exit: `{target}` has no exit back to `{room_id}`"
            yield definition_warning("one-way exits", message, "rooms", room_id, "exits", direction)


@check_each("rooms")
def conflicting_doors(catalog: Catalog, room_id: str, room: RoomDef) -> Iterator[ContentWarning]:
    """A door whose two sides state different keys or states."""
    for direction, stated in room.doors.items():
        door = door_at(catalog, room_id, direction)
        assert door is not None
        for field in sorted(stated.model_fields_set & Lock.model_fields.keys()):
            if getattr(stated, field) != getattr(door.lock, field):
                message = f"this door's `{field}` is ignored: its other side, `{door.id}`, decides"
                yield definition_warning(
                    "doors at odds", message, "rooms", room_id, "exits", direction
                )


@check_each("spawns")
def dangerous_waypoints(catalog: Catalog, spawn_id: str, spawn: Spawn) -> Iterator[ContentWarning]:
    """A creature that attacks on sight at a waypoint. Dead players never revive there."""
    room = catalog.rooms[spawn.room]
    if spawn.creature and room.waypoint and not room.safe:
        kind = creature_type(spawn.creature, catalog.creatures[spawn.creature], catalog.base)
        if kind.attacks:
            message = f"`{kind.id}` attacks whoever travels to the waypoint `{spawn.room}`"
            yield definition_warning(
                "aggressive creatures at waypoints", message, "spawns", spawn_id
            )


@check_catalog
def private_rooms_that_are_shared(catalog: Catalog) -> Iterator[ContentWarning]:
    """A waypoint or the recall room that is marked `private`. Those are always shared."""
    for room_id in dict.fromkeys((catalog.recall_room, *catalog.waypoints)):
        room = catalog.rooms[room_id]
        if room.private or (catalog.zones[zone_of(room_id)].private and not room.waypoint):
            role = "a waypoint" if room.waypoint else "the recall room"
            message = f"`{room_id}` is {role}, so it is shared and `private` does not apply to it"
            yield definition_warning("private rooms that are shared", message, "rooms", room_id)
