"""Which waypoints a character may travel to."""

from content.catalog import Catalog
from world.entities import Character


def knows(catalog: Catalog, character: Character, room_id: str) -> bool:
    room = catalog.waypoints.get(room_id)
    return room is not None and (room.known or room_id in character.waypoints)


def known_waypoints(catalog: Catalog, character: Character) -> list[str]:
    """Those visited, in that order, and then those that everyone knows."""
    visited = (room_id for room_id in character.waypoints if room_id in catalog.waypoints)
    famous = (room_id for room_id, room in catalog.waypoints.items() if room.known)
    return list(dict.fromkeys((*visited, *famous)))
