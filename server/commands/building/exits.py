"""Edits of exits and doors, which have two sides."""

from content.catalog.catalog import zone_of
from content.catalog.doors import door_at, far_side
from content.editing.operations import Operation, Set, Unset, Value
from content.schema.directions import OPPOSITES, DirectionName
from content.schema.locks import Lock
from server.commands.building.definition_lookup import as_written_in
from server.commands.building.edit_targets import Subject
from server.commands.framework.arguments import direction_in
from server.game.player import Player
from world.model.refusal import Refusal


def redirect_to_door_side(player: Player, subject: Subject, path: str) -> tuple[Subject, str]:
    """Return the room and path at which to edit a door's lock.

    One room defines a door for both sides, so an edit from the other side is made there.
    """
    field, word, inner = (*path.split(".", 2), "", "")[:3]
    catalog, direction = player.world.catalog, direction_in(word)
    room = catalog.rooms.get(str(subject.id)) if subject.kind == "room" else None
    is_of_a_lock = room and field == "exits" and inner in Lock.model_fields
    if is_of_a_lock and direction and (door := door_at(catalog, str(subject.id), direction)):
        room_id, stated_way = door.id.split()
        if zone_of(room_id) == zone_of(str(subject.id)):
            return Subject("room", room_id, subject.rest), f"exits.{stated_way}.{inner}"
    return subject, path


def path_keeping_door(player: Player, subject: Subject, path: str, value: Value) -> str:
    """Return the path to set, so that an exit given only a new destination keeps its door."""
    field, _, direction = path.partition(".")
    room = player.world.catalog.rooms.get(str(subject.id)) if subject.kind == "room" else None
    has_door = room and field == "exits" and direction_in(direction) in room.doors
    return f"{path}.to" if has_door and isinstance(value, str) else path


def remove_door(player: Player, direction: DirectionName) -> list[Operation]:
    """Return the edits that remove a door from whichever sides define it, leaving the exit."""
    catalog = player.world.catalog
    if (door := door_at(catalog, player.character.room.id, direction)) is None:
        raise Refusal("erase-no-door", direction=direction)
    steps: list[Operation] = []
    for side in filter(None, (door, far_side(catalog, door))):
        room = catalog.rooms[side.room]
        if side.direction in room.doors:
            destination = as_written_in(zone_of(side.room), room.exits[side.direction])
            steps.append(Set("room", side.room, f"exits.{side.direction}", destination))
    return steps


def remove_exit(player: Player, direction: DirectionName) -> list[Operation]:
    """Return the edits that remove an exit from this room, and the exit that leads back."""
    room = player.character.room
    destination, back = room.definition.written_exits.get(direction), OPPOSITES[direction]
    if destination is None:
        raise Refusal("erase-no-exit", direction=direction)
    steps: list[Operation] = [Unset("room", room.id, f"exits.{direction}")]
    far_room = player.world.catalog.rooms.get(destination)
    if far_room and far_room.written_exits.get(back) == room.id:
        steps.append(Unset("room", destination, f"exits.{back}"))
    return steps
