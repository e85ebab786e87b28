"""The map of nearby rooms: laid on a grid by following exits, then drawn or put into sentences."""

from content.catalog.doors import door_at
from content.schema.directions import DIRECTIONS, DirectionName
from server.screen.descriptions.doors import describe_exit
from server.screen.text import Display, fixed_width
from world.model.entities import Character
from world.model.world import World
from world.places.doors import shut_door

Spot = tuple[int, int]

_STEPS: dict[str, tuple[int, int, str]] = {
    "north": (0, -1, "|"),
    "south": (0, 1, "|"),
    "east": (1, 0, "-"),
    "west": (-1, 0, "-"),
    "northeast": (1, -1, "/"),
    "southwest": (-1, 1, "/"),
    "northwest": (-1, -1, "\\"),
    "southeast": (1, 1, "\\"),
}
"""For each direction on the grid: the step east, the step south, and the mark for its exit."""
_STAIRS = {(False, False): " ", (True, False): "^", (False, True): "v", (True, True): "x"}
"""The mark inside a room, by whether it has an exit up and an exit down."""
ROWS_EACH_WAY = 4


def lay_out(
    world: World, viewer: Character, columns_each_way: int, rows_each_way: int = ROWS_EACH_WAY
) -> dict[Spot, str]:
    """Place the ids of nearby rooms on a grid, with the viewer's at (0, 0).

    Rooms behind shut doors are left out. Where two rooms fall on one spot, the nearer is kept.
    """
    catalog, start = world.catalog_in(viewer.room.instance), viewer.room.id
    placed = {(0, 0): start}
    seen, frontier = {start}, [(0, 0)]
    for x, y in frontier:
        for direction, beyond in catalog.rooms[placed[x, y]].exits.items():
            if direction in _STEPS and beyond not in seen:
                spot = (x + _STEPS[direction][0], y + _STEPS[direction][1])
                in_view = abs(spot[0]) <= columns_each_way and abs(spot[1]) <= rows_each_way
                if (
                    in_view
                    and spot not in placed
                    and not shut_door(world, viewer, placed[x, y], direction)
                ):
                    placed[spot] = beyond
                    seen.add(beyond)
                    frontier.append(spot)
    return placed


def draw_map(world: World, viewer: Character, display: Display) -> list[str]:
    """Return the lines of a text map of the rooms around the viewer, sized to the display."""
    catalog, start = world.catalog_in(viewer.room.instance), viewer.room.id
    marks: dict[Spot, str] = {}
    for (x, y), room_id in lay_out(world, viewer, min(6, (display.width - 5) // 8)).items():
        room = catalog.rooms[room_id]
        middle = "@" if room_id == start else _STAIRS["up" in room.exits, "down" in room.exits]
        for offset, mark in enumerate(f"({middle})" if room.safe else f"[{middle}]", -1):
            marks[4 * x + offset, 2 * y] = mark
        for direction in (way for way in room.exits if way in _STEPS):
            east, south, line = _STEPS[direction]
            has_door = door_at(catalog, room_id, direction)
            marks[4 * x + 2 * east, 2 * y + south] = "+" if has_door else line
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    lines = ("".join(marks.get((x, y), " ") for x in columns).rstrip() for y in rows)
    return [fixed_width(line, display) for line in lines]


def map_sentences(world: World, viewer: Character) -> list[str]:
    """Describe the map for a screen reader: each exit, and what lies one move beyond it."""
    here = viewer.room.definition
    sentences = [world.base.message_text("map-here", room=here.name)]
    return sentences + [
        _exit_sentence(world, viewer, way) for way in DIRECTIONS if way in here.exits
    ]


def _exit_sentence(world: World, viewer: Character, direction: DirectionName) -> str:
    base, catalog, start = world.base, world.catalog_in(viewer.room.instance), viewer.room.id
    place = describe_exit(world, viewer, start, direction)
    if shut_door(world, viewer, start, direction):
        return base.message_text("map-exit-shut", direction=direction, door=place)
    if door := door_at(catalog, start, direction):
        step = base.message_text(
            "map-step-through", direction=direction, door=door.name, place=place
        )
    else:
        step = base.message_text("map-step", direction=direction, place=place)
    next_room = catalog.rooms[start].exits[direction]
    onward = [
        base.message_text(
            "map-step", direction=way, place=describe_exit(world, viewer, next_room, way)
        )
        for way, beyond in catalog.rooms[next_room].exits.items()
        if beyond != start
    ]
    return base.message_text(
        "map-exit-then" if onward else "map-exit", step=step, onward="; ".join(onward)
    )
