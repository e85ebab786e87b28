"""Turns operations on exits and doors, which have two sides, into changes of single fields.

Each goes by the world as it stood before the edit.
"""

from content.catalog.catalog import Catalog, as_written_in, zone_of
from content.catalog.doors import door_at, far_side
from content.editing.operations import AddDoor, Link, Operation, RemoveDoor, Set, Unlink, Unset
from content.schema.directions import OPPOSITES, DirectionName, full_direction_name
from content.schema.locks import Lock
from content.text.errors import EditRefused, quoted

_DIRECTIONS: dict[str, DirectionName] = {name: name for name in OPPOSITES}


def field_operations(catalog: Catalog, operation: Operation) -> list[Operation]:
    """Return the operations on single fields that an operation stands for."""
    match operation:
        case Link(room, way, target):
            direction = _direction(way)
            return [
                _new_exit(catalog, room, direction, target),
                _new_exit(catalog, target, OPPOSITES[direction], room),
            ]
        case Unlink(room, way):
            return _unlink(catalog, room, _direction(way))
        case AddDoor(room, way, fields):
            direction = _direction(way)
            _check_door_fits(catalog, room, direction)
            return [Set("room", room, f"exits.{direction}.{key}", fields[key]) for key in fields]
        case RemoveDoor(room, way):
            return _remove_door(catalog, room, _direction(way))
        case Set("room", str(room)) | Unset("room", str(room)) if room in catalog.rooms:
            return [_adjusted_for_door(catalog, room, operation)]
    return [operation]


def _direction(word: str) -> DirectionName:
    if direction := _DIRECTIONS.get(full_direction_name(word)):
        return direction
    raise EditRefused(f"{quoted(word)} is not a direction.")


def _destination(catalog: Catalog, room_id: str, direction: DirectionName) -> str | None:
    room = catalog.rooms.get(room_id)
    return room.written_exits.get(direction) if room else None


def _new_exit(catalog: Catalog, start: str, direction: DirectionName, end: str) -> Set:
    taken = _destination(catalog, start, direction)
    if taken not in (None, end):
        raise EditRefused(f"The exit {direction} from {start} already leads to {taken}.")
    path = f"exits.{direction}.to" if taken else f"exits.{direction}"
    return Set("room", start, path, as_written_in(zone_of(start), end))


def _unlink(catalog: Catalog, room: str, direction: DirectionName) -> list[Operation]:
    if (far_room := _destination(catalog, room, direction)) is None:
        raise EditRefused(f"There is no exit {direction}.")
    steps: list[Operation] = [Unset("room", room, f"exits.{direction}")]
    if _destination(catalog, far_room, OPPOSITES[direction]) == room:
        steps.append(Unset("room", far_room, f"exits.{OPPOSITES[direction]}"))
    return steps


def _check_door_fits(catalog: Catalog, room: str, direction: DirectionName) -> None:
    if _destination(catalog, room, direction) is None:
        raise EditRefused(f"There is no exit {direction}. `dig` or `create exit` makes one.")
    if door := door_at(catalog, room, direction):
        raise EditRefused(f"That exit has {door.name} already.")


def _remove_door(catalog: Catalog, room_id: str, direction: DirectionName) -> list[Operation]:
    door = door_at(catalog, room_id, direction) if room_id in catalog.rooms else None
    if door is None:
        raise EditRefused(f"There is no door {direction}.")
    steps: list[Operation] = []
    for side in filter(None, (door, far_side(catalog, door))):
        room = catalog.rooms[side.room]
        if side.direction in room.doors:
            destination = as_written_in(zone_of(side.room), room.exits[side.direction])
            steps.append(Set("room", side.room, f"exits.{side.direction}", destination))
    return steps


def _adjusted_for_door(catalog: Catalog, room_id: str, change: Set | Unset) -> Operation:
    """Make a change to a lock on the side that defines it, and let a moved exit keep its door."""
    field, way, inner = (*change.path.split(".", 2), "", "")[:3]
    direction = _DIRECTIONS.get(full_direction_name(way))
    if field != "exits" or direction is None:
        return change
    if inner in Lock.model_fields and (door := door_at(catalog, room_id, direction)):
        home, stated_way = door.id.split()
        if zone_of(home) == zone_of(room_id):
            return change._replace(id=home, path=f"exits.{stated_way}.{inner}")
    is_moved = not inner and isinstance(change, Set) and isinstance(change.value, str)
    if is_moved and direction in catalog.rooms[room_id].doors:
        return change._replace(path=f"exits.{direction}.to")
    return change
