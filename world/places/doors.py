"""What a door does to the exit that it stands in."""

from content.catalog.catalog import zone_of
from content.catalog.doors import Door, door_at
from content.schema.directions import DirectionName
from world.items.locks import can_open, ensure_open, state_of
from world.model.entities import Character
from world.model.facts.places import LiftedLatch
from world.model.world import World

LATCHES_REMEMBERED = 16


def shut_door(world: World, room_id: str, direction: DirectionName) -> Door | None:
    """The door in that exit, if it is closed or locked. It stops sight, shots and flight."""
    door = door_at(world.catalog, room_id, direction)
    return door if door and state_of(world, door) != "open" else None


def _drifts_through(world: World, character: Character, door: Door) -> bool:
    """The unseen leave a door as it is, but need the key to one between two zones."""
    beyond = world.catalog.rooms[door.room].exits[door.direction]
    return character.unseen and zone_of(beyond) == zone_of(door.room)


def barring_door(
    world: World, character: Character, room_id: str, direction: DirectionName
) -> Door | None:
    """The door in that exit, if this character cannot get through it.

    Anyone may go back through a door that they came in by, so that it never locks them in.
    """
    door = shut_door(world, room_id, direction)
    if door is None or (door.id, room_id) in character.came_through:
        return None
    if _drifts_through(world, character, door):
        return None
    return None if can_open(world, character, door) else door


def go_through(world: World, character: Character, door: Door) -> None:
    """Open a door that does not bar the character, or slip back through one that is locked."""
    if _drifts_through(world, character, door):
        return
    if can_open(world, character, door):
        ensure_open(world, character, door)
    else:
        world.emit(LiftedLatch(character, door))


def note_passing(character: Character, door: Door, beyond: str) -> None:
    others = tuple(way for way in character.came_through if way[0] != door.id)
    if (door.id, door.room) not in character.came_through:
        others = (*others, (door.id, beyond))
    character.came_through = others[-LATCHES_REMEMBERED:]
