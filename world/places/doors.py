"""Decides whether a door blocks an exit, and takes characters through doors.

A door on the border of a private place has one state outside, which all share, and another in each
instance. So nothing done to it on one side shuts anyone in or out on the other.
"""

from collections.abc import Mapping

from content.catalog.catalog import zone_of
from content.catalog.doors import Door, doors_of
from content.schema.directions import DirectionName
from world.items.locks import can_open, ensure_open, state_of
from world.model.entities import Actor, Character, Room
from world.model.facts.places import LiftedLatch
from world.model.instances import Instance
from world.model.world import World
from world.places.instance_choice import instance_for

DOORS_REMEMBERED = 16


def doors_in(world: World, instance: Instance | None, room_id: str) -> Mapping[DirectionName, Door]:
    """Return a room's doors by direction, as they are in an instance or in the shared world."""
    if instance is None:
        return doors_of(world.catalog, room_id)
    doors = doors_of(world.catalog_in(instance), room_id)
    return {way: door._replace(instance=instance.number) for way, door in doors.items()}


def doors_here(world: World, room: Room) -> Mapping[DirectionName, Door]:
    if room.instance is None:  # Every `look` and every step asks.
        return doors_of(world.catalog, room.id)
    return doors_in(world, room.instance, room.id)


def door_seen_by(
    world: World, viewer: Actor, room_id: str, direction: DirectionName
) -> Door | None:
    """Return the door in an exit of any room, as the viewer would find it there."""
    if direction not in doors_of(world.catalog_in(viewer.room.instance), room_id):
        return None
    return doors_in(world, instance_for(world, viewer, room_id), room_id).get(direction)


def shut_door(world: World, viewer: Actor, room_id: str, direction: DirectionName) -> Door | None:
    """Return the door in an exit if it is closed or locked. It blocks sight, shots and fleeing."""
    door = door_seen_by(world, viewer, room_id, direction)
    return door if door and state_of(world, door) != "open" else None


def _passes_unseen(world: World, character: Character, door: Door) -> bool:
    """Return whether the character is invisible staff, who pass a door without opening it.

    It is always False for a door between two zones.
    """
    beyond = world.catalog_in(character.room.instance).rooms[door.room].exits[door.direction]
    return character.unseen and zone_of(beyond) == zone_of(door.room)


def blocking_door(
    world: World, character: Character, room_id: str, direction: DirectionName
) -> Door | None:
    """Return the door in an exit if this character cannot get through it, or else None.

    Anyone may go back through a door that they came in by, so that it never locks them in.
    """
    door = shut_door(world, character, room_id, direction)
    if door is None or (door.id, room_id) in character.came_through:
        return None
    if _passes_unseen(world, character, door):
        return None
    return None if can_open(world, character, door) else door


def go_through(world: World, character: Character, door: Door) -> None:
    """Open a door that does not block the character, or let it back through a locked one."""
    if _passes_unseen(world, character, door):
        return
    if can_open(world, character, door):
        ensure_open(world, character, door)
    else:
        world.emit(LiftedLatch(character, door))


def remember_door(character: Character, door: Door, beyond: str) -> None:
    """Remember that the character came in by this door, or forget it if it is going back out."""
    others = tuple(entry for entry in character.came_through if entry[0] != door.id)
    if (door.id, door.room) not in character.came_through:
        others = (*others, (door.id, beyond))
    character.came_through = others[-DOORS_REMEMBERED:]
