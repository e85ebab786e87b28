"""Converts live items to rows and back. A row names the item's container and outermost holder."""

from sys import intern
from typing import cast, get_args

from content.schema.locks import LockState
from content.schema.renames import Renaming
from content.schema.values import TICKS_PER_SECOND
from server.store.checkpoint_records import Row
from server.store.tables import Belonging
from world.items.placement import assemble_stored, is_durable, move_item
from world.model.character_progress import StoredItem
from world.model.entities import Character, Item, Room
from world.model.world import World
from world.places.instances import shared_room
from world.rules.item_holders import containers_around, outermost_holder


def belonging_of(item: Item, tick: int, now: int, to_stored: Renaming) -> Row | None:
    """Return an item's row, or None if it is not to be stored. `now` is `world.seconds`."""
    if item.stays_inside or not is_durable(item):
        return None
    kind = to_stored("items", item.type.id)
    row: Row = {"id": item.id, "kind": kind, "slot": item.slot, "state": item.state or ""}
    row |= {"container": None, "fixture": None}
    if isinstance(holder := item.holder, Item):
        row |= (
            {"container": holder.id}
            if is_durable(holder)
            else {"fixture": to_stored("items", holder.type.id)}
        )
    place = outermost_holder(item)
    if isinstance(place, Room):
        if place.is_draft:
            return None
        decays_at = max(each.decays_at or 0 for each in (item, *containers_around(item)))
        seconds_left = (decays_at - tick) // TICKS_PER_SECOND
        room_id = to_stored("rooms", place.id)
        if place.instance:  # Instances are not stored, so after a crash the item lies outside.
            room_id, row["fixture"] = to_stored("rooms", place.instance.entrance), None
        return row | {"owner": None, "room": room_id, "decays_at": now + seconds_left}
    return row | {"owner": cast(Character, place).name, "room": None, "decays_at": None}


def stored_item(world: World, row: Belonging) -> StoredItem:
    state = cast(LockState, row.state) if row.state in get_args(LockState) else None
    kind = world.catalog.from_stored("items", row.kind)
    return StoredItem(row.id, kind, row.slot and intern(row.slot), row.container, state)


def restore_dropped(world: World, dropped: list[Belonging]) -> None:
    """Put the stored items that lay in rooms back into a newly started world.

    An item whose room is gone goes to the recall room, and one whose chest is gone goes on the
    ground.
    """
    rows, from_stored = {row.id: row for row in dropped}, world.catalog.from_stored
    for item in assemble_stored(world, [stored_item(world, row) for row in dropped]):
        row = rows[item.id]
        room = shared_room(world, from_stored("rooms", row.room or ""))
        fixture = row.fixture and from_stored("items", row.fixture)
        ticks_left = max(1, ((row.decays_at or 0) - world.seconds) * TICKS_PER_SECOND)
        move_item(world, item, _fixture_in(room, fixture) or room, ticks_left)


def _fixture_in(room: Room, type_id: str | None) -> Item | None:
    """Return the spawned chest of this type in a room, if there is one."""
    spawners = (spawner for spawner in room.spawners if spawner.definition.item == type_id)
    spawned = (thing for spawner in spawners for thing in spawner.living.values())
    return next((thing for thing in spawned if isinstance(thing, Item)), None) if type_id else None
