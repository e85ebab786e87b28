"""Places each room of a zone on a grid for clients' maps, by following its exits."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from content.schema.directions import DirectionName
from content.schema.rooms import RoomDef


class Point(NamedTuple):
    """A position on a zone's grid. East, north and up are positive.

    This is a tuple so that GMCP can send it with `_asdict`.
    """

    x: int
    y: int
    z: int

    def moved(self, step: "Point", times: int = 1) -> "Point":
        return Point(self.x + times * step.x, self.y + times * step.y, self.z + times * step.z)


STEPS: dict[DirectionName, Point] = {
    "north": Point(0, 1, 0),
    "east": Point(1, 0, 0),
    "south": Point(0, -1, 0),
    "west": Point(-1, 0, 0),
    "up": Point(0, 0, 1),
    "down": Point(0, 0, -1),
    "northeast": Point(1, 1, 0),
    "southeast": Point(1, -1, 0),
    "southwest": Point(-1, -1, 0),
    "northwest": Point(-1, 1, 0),
}


def lay_out_zone(rooms: Mapping[str, RoomDef]) -> dict[str, Point]:
    """Return a grid position for each room, with the first room at the origin.

    A group of rooms that no exit joins to the others is placed to the east of them.
    """
    neighbours: dict[str, list[tuple[str, Point, int]]] = defaultdict(list)
    for room_id, room in rooms.items():
        for direction, beyond in room.exits.items():
            if beyond in rooms:
                neighbours[room_id].append((beyond, STEPS[direction], 1))
                neighbours[beyond].append((room_id, STEPS[direction], -1))
    placed: dict[str, Point] = {}
    free_from = 0
    for first in rooms:
        if first in placed:
            continue
        part, frontier = {first: Point(0, 0, 0)}, [first]
        for room_id in frontier:
            for beyond, step, times in neighbours[room_id]:
                if beyond not in part:
                    part[beyond] = part[room_id].moved(step, times)
                    frontier.append(beyond)
        shift = free_from - min(point.x for point in part.values()) if placed else 0
        placed |= {room_id: point.moved(STEPS["east"], shift) for room_id, point in part.items()}
        free_from = max(point.x for point in part.values()) + shift + 2
    return placed
