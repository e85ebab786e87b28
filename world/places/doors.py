"""Decides whether a door blocks an exit, and takes characters through doors."""

from content.catalog.catalog import zone_of
from content.catalog.doors import Door, door_at
from content.schema.directions import DirectionName
from world.items.locks import can_open, ensure_open, state_of
from world.model.entities import Character
from world.model.facts.places import LiftedLatch
from world.model.world import World

DOORS_REMEMBERED = 16


def shut_door(world: World, room_id: str, direction: DirectionName) -> Door | None:
    """Return the door in an exit if it is closed or locked. It blocks sight, shots and fleeing."""
    door = door_at(world.catalog, room_id, direction)
    return door if door and state_of(world, door) != "open" else None


def _passes_unseen(world: World, character: Character, door: Door) -> bool:
    """Return whether the character is invisible staff, who pass a door without opening it.

    It is always False for a door between two zones.
    """
    beyond = world.catalog.rooms[door.room].exits[door.direction]
    return character.unseen and zone_of(beyond) == zone_of(door.room)


def blocking_door(
    world: World, character: Character, room_id: str, direction: DirectionName
) -> Door | None:
    """Return the door in an exit if this character cannot get through it, or else None.

    Anyone may go back through a door that they came in by, so that it never locks them in.
    """
    door = shut_door(world, room_id, direction)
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
