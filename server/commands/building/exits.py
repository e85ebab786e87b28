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


def where_the_door_is(player: Player, subject: Subject, path: str) -> tuple[Subject, str]:
    """One side states a door for both, so a change to it from the other side is made there."""
    field, way, inner = (*path.split(".", 2), "", "")[:3]
    catalog, direction = player.world.catalog, direction_in(way)
    room = catalog.rooms.get(str(subject.id)) if subject.kind == "room" else None
    is_of_a_lock = room and field == "exits" and inner in Lock.model_fields
    if is_of_a_lock and direction and (door := door_at(catalog, str(subject.id), direction)):
        room_id, stated_way = door.id.split()
        if zone_of(room_id) == zone_of(str(subject.id)):
            return subject._replace(id=room_id), f"exits.{stated_way}.{inner}"
    return subject, path


def keeping_its_door(player: Player, subject: Subject, path: str, value: Value) -> str:
    """An exit that is only given another room keeps its door."""
    field, _, way = path.partition(".")
    room = player.world.catalog.rooms.get(str(subject.id)) if subject.kind == "room" else None
    has_door = room and field == "exits" and direction_in(way) in room.doors
    return f"{path}.to" if has_door and isinstance(value, str) else path


def unhinging(player: Player, way: DirectionName) -> list[Operation]:
    """The exit stays. Its door goes from whichever sides state it."""
    catalog = player.world.catalog
    if (door := door_at(catalog, player.character.room.id, way)) is None:
        raise Refusal(f"There is no door {way}.")
    steps: list[Operation] = []
    for side in filter(None, (door, far_side(catalog, door))):
        room = catalog.rooms[side.room]
        if side.direction in room.doors:
            beyond = as_written_in(zone_of(side.room), room.exits[side.direction])
            steps.append(Set("room", side.room, f"exits.{side.direction}", beyond))
    return steps


def unlinking(player: Player, way: DirectionName) -> list[Operation]:
    room = player.character.room
    beyond, back = room.definition.written_exits.get(way), OPPOSITES[way]
    if beyond is None:
        raise Refusal(f"There is no exit {way}.")
    steps: list[Operation] = [Unset("room", room.id, f"exits.{way}")]
    far_room = player.world.catalog.rooms.get(beyond)
    if far_room and far_room.written_exits.get(back) == room.id:
        steps.append(Unset("room", beyond, f"exits.{back}"))
    return steps
