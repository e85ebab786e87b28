"""The doors of a room, and what can be seen through its exits."""

from content.catalog.doors import Door, doors_of
from content.schema.directions import DIRECTIONS, DirectionName
from content.text.phrases import capitalised, listed, stacked
from world.items.locks import state_of
from world.model.world import World
from world.places.doors import shut_door
from world.places.spawns import occupant_names

SCAN_ROOMS = 3
MOST_NAMED = 8


def whereabouts(direction: DirectionName) -> str:
    return {"up": "Above", "down": "Below"}.get(direction, f"To the {direction}")


def door_line(world: World, door: Door) -> str:
    """Not `The gate is locked.`, which Mudlet's mapper would take for a failed move."""
    return f"{whereabouts(door.direction)}: {door.name}, {state_of(world, door)}."


def door_lines(world: World, room_id: str) -> list[str]:
    doors = doors_of(world.catalog, room_id)
    return [door_line(world, doors[way]) for way in DIRECTIONS if way in doors] if doors else []


def describe_exit(world: World, room_id: str, direction: DirectionName) -> str:
    """The next room's name, or the door that hides it."""
    if door := shut_door(world, room_id, direction):
        return f"{door.name}, {state_of(world, door)}"
    return world.catalog.rooms[world.catalog.rooms[room_id].exits[direction]].name


def _crowd(names: list[str]) -> str:
    kinds = stacked(names)
    more = [f"{len(kinds) - MOST_NAMED:,} more"] if len(kinds) > MOST_NAMED else []
    return listed(kinds[:MOST_NAMED] + more)


def scan_lines(world: World, start: str) -> list[str]:
    """Who is in sight along each straight line of rooms, as far as the first shut door."""
    rooms, lines = world.catalog.rooms, []
    for direction in (way for way in DIRECTIONS if way in rooms[start].exits):
        seen = [start]
        while len(seen) <= SCAN_ROOMS and (beyond := rooms[seen[-1]].exits.get(direction)):
            where = capitalised(direction if len(seen) == 1 else f"{len(seen)} {direction}")
            if shut_door(world, seen[-1], direction):
                lines.append(f"{where}: {describe_exit(world, seen[-1], direction)}.")
                break
            if beyond in seen:
                break
            seen.append(beyond)
            if names := occupant_names(world, beyond):
                lines.append(f"{where}, {rooms[beyond].name}: {_crowd(names)}.")
    return lines
