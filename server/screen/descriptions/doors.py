"""Describes a room's doors, and what can be seen through its exits."""

from content.catalog.doors import Door, doors_of
from content.schema.base import Base
from content.schema.directions import DIRECTIONS, DirectionName
from content.text.messages import Message
from content.text.phrases import listed, stacked
from world.items.locks import state_of
from world.model.world import World
from world.places.doors import shut_door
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


def door_lines(world: World, room_id: str) -> list[str]:
    """Return a line for each of a room's doors, in the usual order of directions."""
    doors = doors_of(world.catalog, room_id)
    return [door_line(world, doors[way]) for way in DIRECTIONS if way in doors] if doors else []


def describe_exit(world: World, room_id: str, direction: DirectionName) -> str:
    """Return the name of the room beyond an exit, or of the shut door that hides it."""
    if door := shut_door(world, room_id, direction):
        return f"{door.name}, {state_of(world, door)}"
    return world.catalog.rooms[world.catalog.rooms[room_id].exits[direction]].name


def _list_names(base: Base, names: list[str]) -> str:
    """List the first few different names, and say how many more there are."""
    kinds = stacked(names)
    shown = kinds[:MAX_NAMED]
    if len(kinds) > MAX_NAMED:
        shown.append(base.message_text("scan-more", count=f"{len(kinds) - MAX_NAMED:,}"))
    return listed(shown)


def scan_lines(world: World, start: str) -> list[str]:
    """Return lines that name who is in sight in each direction, as far as the first shut door."""
    base, rooms, lines = world.base, world.catalog.rooms, []
    for direction in (way for way in DIRECTIONS if way in rooms[start].exits):
        seen = [start]
        while len(seen) <= SCAN_ROOMS and (beyond := rooms[seen[-1]].exits.get(direction)):
            where = direction if len(seen) == 1 else f"{len(seen)} {direction}"
            if shut_door(world, seen[-1], direction):
                door = describe_exit(world, seen[-1], direction)
                lines.append(base.message_text("scan-door", where=where, door=door))
                break
            if beyond in seen:
                break
            seen.append(beyond)
            if names := occupant_names(world, beyond):
                room, occupants = rooms[beyond].name, _list_names(base, names)
                lines.append(
                    base.message_text("scan-room", where=where, room=room, names=occupants)
                )
    return lines
