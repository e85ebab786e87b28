"""Slips in the map."""

from collections.abc import Iterator

from content.catalog import Catalog
from content.checks import Doubt, check_each, check_whole, doubt
from content.schema.zone import Room


@check_whole
def unreachable_rooms(catalog: Catalog) -> Iterator[Doubt]:
    """A room that cannot be reached from the start or the recall room."""
    frontier = [catalog.heading.start, catalog.recall_room]
    reached = set(frontier)
    for room_id in frontier:
        for target in catalog.rooms[room_id].exits.values():
            if target not in reached:
                reached.add(target)
                frontier.append(target)
    for room_id in catalog.rooms:
        if room_id not in reached:
            message = f"the room `{room_id}` is unreachable from the start"
            yield doubt("unreachable rooms", message, "rooms", room_id)


@check_each("rooms")
def one_way_exits(catalog: Catalog, room_id: str, room: Room) -> Iterator[Doubt]:
    """An exit with no way back."""
    for direction, target in room.exits.items():
        if room_id not in catalog.rooms[target].exits.values():
            message = f"one-way exit: `{target}` has no exit back to `{room_id}`"
            yield doubt("one-way exits", message, "rooms", room_id, "exits", direction)
