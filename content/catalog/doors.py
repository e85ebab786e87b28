"""Finds the door in an exit. Either room may define the door for both, so both are looked at.

Doors are worked out on demand, so one that no player visits costs nothing.
"""

from collections.abc import Mapping

from combat.record import Record
from content.catalog.catalog import Catalog
from content.catalog.defaults import keywords_of
from content.schema.directions import OPPOSITES, DirectionName
from content.schema.rooms import Exit, RoomDef
from content.text.phrases import definite


class Door(Record, frozen=True):
    """A door as it is seen from one room."""

    id: str
    """The room and direction that define the door, as in `keep/hall north`; the same on both sides.
    """
    room: str
    direction: DirectionName
    face: Exit
    """The exit definition that gives the door its name and keywords on this side."""
    lock: Exit
    """The exit definition that gives the door its key and initial state on both sides."""
    instance: int = 0
    """The number of the copy of a private place that the door is seen in, or else 0."""

    @property
    def name(self) -> str:
        return self.face.door or ""

    @property
    def definite_name(self) -> str:
        return definite(self.name)

    @property
    def keywords(self) -> tuple[str, ...]:
        return keywords_of(self.name, (*self.face.keywords, "door"))


def _directions_to(room: RoomDef, target: str) -> list[DirectionName]:
    return [way for way, beyond in room.exits.items() if beyond == target]


def return_direction(
    catalog: Catalog, room_id: str, direction: DirectionName
) -> DirectionName | None:
    """Return the direction that leads back through an exit, or None if there is none.

    That is the opposite direction or, in a passage that bends, the only exit that leads back.
    """
    room = catalog.rooms[room_id]
    far_id = room.exits[direction]
    back = _directions_to(catalog.rooms[far_id], room_id)
    if OPPOSITES[direction] in back:
        return OPPOSITES[direction]
    is_lone = far_id != room_id and len(back) == len(_directions_to(room, far_id)) == 1
    return back[0] if is_lone else None


def door_at(catalog: Catalog, room_id: str, direction: DirectionName) -> Door | None:
    """Return the door in one of a room's exits, or None if the exit has none."""
    room = catalog.rooms[room_id]
    if (far_id := room.exits.get(direction)) is None:
        return None
    far_doors = catalog.rooms[far_id].doors
    if not (room.doors or far_doors):
        return None
    stated = {}
    if direction in room.doors:
        stated[f"{room_id} {direction}"] = room.doors[direction]
    if (back := return_direction(catalog, room_id, direction)) and back in far_doors:
        stated[f"{far_id} {back}"] = far_doors[back]
    if not stated:
        return None

    def precedence(side: str) -> tuple[bool, bool, str, str]:
        """Prefer the side that says more about the lock. No rename may change who wins a tie."""
        home, _, way = side.partition(" ")
        return not stated[side].key, not stated[side].starts, catalog.to_stored("rooms", home), way

    door_id = min(stated, key=precedence)
    return Door(door_id, room_id, direction, next(iter(stated.values())), stated[door_id])


def doors_of(catalog: Catalog, room_id: str) -> Mapping[DirectionName, Door]:
    """Return a room's doors by direction.

    The result is cached, since every `look` asks and each exit means searching the room beyond.
    """
    doors: Mapping[DirectionName, Door] | None = catalog.door_cache.get(room_id)
    if doors is None:
        exits = catalog.rooms[room_id].exits
        doors = {way: door for way in exits if (door := door_at(catalog, room_id, way))}
        catalog.door_cache[room_id] = doors
    return doors


def door_by_id(catalog: Catalog, door_id: str) -> Door | None:
    """Return the door with this id, or None if a builder has since removed it."""
    room_id, _, written = door_id.partition(" ")
    stated = catalog.rooms[room_id].doors if room_id in catalog.rooms else {}
    door = next((door_at(catalog, room_id, way) for way in stated if way == written), None)
    return door if door and door.id == door_id else None


def far_side(catalog: Catalog, door: Door) -> Door | None:
    """Return the same door as seen from the next room, or None if the exit is one-way."""
    back = return_direction(catalog, door.room, door.direction)
    far_id = catalog.rooms[door.room].exits[door.direction]
    return door_at(catalog, far_id, back) if back else None
