"""Closes the live rooms that a reload has removed, or has made private or shared."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from content.catalog.catalog import Catalog
from content.catalog.private_places import PrivatePlace
from world.items.placement import is_durable, move_item
from world.model.entities import Character, Creature, Item, Room
from world.model.instances import Instance
from world.model.refusal import Refusal
from world.model.world import World
from world.places.instance_ending import end_instance, remove_instance_room
from world.places.instance_visits import room_outside
from world.places.instances import join_instance, shared_room
from world.places.movement import transport
from world.places.spawn_changes import despawn, sync_spawners
from world.places.spawns import open_room


def close_stale_rooms(world: World, new: Catalog) -> Iterator[None]:
    """Close each live room that the new catalog has no place for, yielding after each step."""
    # While the merged catalog is in use, someone may still enter a room that is being removed.
    while stale := _stale_rooms(world, new):
        for room in stale:
            if room.instance:
                _close_instance_room(world, room, new)
                yield None
            else:
                yield from _close_room(world, room, new)
    for instance in [one for one in world.places.instances.values() if not one.place.rooms]:
        end_instance(world, instance.number)


def remove_one_thing(world: World, room: Room) -> bool:
    """Remove one creature or item from a room. Return False if there was none.

    An item that a player dropped is moved instead, unless it lay in a draft: outside if the room
    has become private, and else to the recall room.
    """
    creatures = (actor for actor in room.occupants.values() if isinstance(actor, Creature))
    thing = next(chain[Creature | Item](creatures, room.items.values()), None)
    if isinstance(thing, Item) and is_durable(thing) and not room.is_draft:
        refuge = shared_room(world, room_outside(world.catalog, room.id))
        move_item(world, thing, refuge, max(1, (thing.decays_at or 0) - world.tick))
    elif thing:
        despawn(world, thing)
    return thing is not None


def _stale_rooms(world: World, new: Catalog) -> list[Room]:
    """Give each instance its new place, and return the live rooms that should no longer be."""
    for instance in world.places.instances.values():
        if not instance.definitions:
            instance.place = _place_of(world, instance, new)
    return [
        room
        for room in world.rooms.values()
        if (
            room.id not in room.instance.place.rooms
            if room.instance
            else room.id not in new.rooms or room.id in new.private_places
        )
    ]


def _place_of(world: World, instance: Instance, new: Catalog) -> PrivatePlace:
    """Return an instance's place in the new catalog. If it has split, the players' part is kept."""
    rooms = sorted(
        map(world.rooms.__getitem__, instance.room_keys), key=lambda one: not one.witnesses
    )
    room_ids = [room.id for room in rooms] or sorted(instance.place.rooms)
    found = filter(None, map(new.private_places.get, room_ids))
    return next(found, PrivatePlace(frozenset()))


def _move_out(world: World, character: Character, new: Catalog) -> None:
    """Move a character from a room that is closing to what takes its place, or else to safety."""
    room, visit = character.room, character.instance_visit
    if room.id in new.private_places:
        with suppress(Refusal):
            instance = join_instance(world, character, room.id)
            transport(world, character, open_room(world, room.id, instance), "teleport")
            return
    elif room.id in new.rooms:
        transport(world, character, open_room(world, room.id), "teleport")
        return
    transport(world, character, shared_room(world, visit.entrance if visit else ""), "eviction")
    if room.id not in new.rooms and not visit:
        character.lost_room = room.id


def _close_instance_room(world: World, room: Room, new: Catalog) -> None:
    """Remove a room that is no longer part of its instance's place, in one step."""
    if room.key in world.rooms:
        for character in room.witnesses.values():
            _move_out(world, character, new)
        remove_instance_room(world, room)


def _close_room(world: World, room: Room, new: Catalog) -> Iterator[None]:
    """Move everyone out of a shared room that was removed or made private, and delete the room."""
    yield from sync_spawners(world, room, ())
    while room.witnesses or room.occupants or room.items:
        if character := next(iter(room.witnesses.values()), None):
            _move_out(world, character, new)
        else:
            remove_one_thing(world, room)
        yield None
    del world.rooms[room.id]
    yield None
