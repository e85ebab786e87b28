"""Describes a room's doors, and what can be seen through its exits."""

from content.catalog.doors import Door
from content.schema.base import Base
from content.schema.directions import DIRECTIONS, DirectionName
from content.text.messages import Message
from content.text.phrases import listed, stacked
from world.items.locks import state_of
from world.model.entities import Character, Room
from world.model.world import World
from world.places.doors import doors_here, shut_door
from world.places.spawns import occupant_names

SCAN_ROOMS = 3
"""How many rooms away `scan` can see."""


MAX_NAMED = 8


def _direction_label(direction: DirectionName) -> Message:
    if direction == "up":
        return Message("door-above")
    if direction == "down":
        return Message("door-below")
    return Message("door-toward", direction=direction)


def door_line(world: World, door: Door) -> str:
    """Return a line with a door's direction, name and state.

    It does not read `The gate is locked.`, which Mudlet's mapper would take for a failed move.
    """
    return world.base.message_text(
        "door-line",
        where=_direction_label(door.direction),
        door=door.name,
        state=Message(f"state-{state_of(world, door)}"),
    )


def door_lines(world: World, room: Room) -> list[str]:
    """Return a line for each of a room's doors, in the usual order of directions."""
    doors = doors_here(world, room)
    return [door_line(world, doors[way]) for way in DIRECTIONS if way in doors] if doors else []


def describe_exit(world: World, viewer: Character, room_id: str, direction: DirectionName) -> str:
    """Return the name of the room beyond an exit, or of the shut door that hides it."""
    if door := shut_door(world, viewer, room_id, direction):
        return f"{door.name}, {state_of(world, door)}"
    rooms = world.catalog_in(viewer.room.instance).rooms
    return rooms[rooms[room_id].exits[direction]].name


def _list_names(base: Base, names: list[str]) -> str:
    """List the first few different names, and say how many more there are."""
    kinds = stacked(names)
    shown = kinds[:MAX_NAMED]
    if len(kinds) > MAX_NAMED:
        shown.append(base.message_text("scan-more", count=f"{len(kinds) - MAX_NAMED:,}"))
    return listed(shown)


def scan_lines(world: World, viewer: Character) -> list[str]:
    """Return lines that name who is in sight in each direction, as far as the first shut door."""
    base, start, lines = world.base, viewer.room.id, []
    rooms = world.catalog_in(viewer.room.instance).rooms
    for direction in (way for way in DIRECTIONS if way in rooms[start].exits):
        seen = [start]
        while len(seen) <= SCAN_ROOMS and (beyond := rooms[seen[-1]].exits.get(direction)):
            where = direction if len(seen) == 1 else f"{len(seen)} {direction}"
            if shut_door(world, viewer, seen[-1], direction):
                door = describe_exit(world, viewer, seen[-1], direction)
                lines.append(base.message_text("scan-door", where=where, door=door))
                break
            if beyond in seen:
                break
            seen.append(beyond)
            if names := occupant_names(world, viewer, beyond):
                room, occupants = rooms[beyond].name, _list_names(base, names)
                lines.append(
                    base.message_text("scan-room", where=where, room=room, names=occupants)
                )
    return lines
