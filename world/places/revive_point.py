"""Chooses the room in which a dead character comes back to life."""

from content.catalog.defaults import CreatureType
from world.model.entities import Character, Creature
from world.model.world import World
from world.places.spawns import expected_creatures
from world.places.wayfinding import find_route


def _creatures_in(world: World, character: Character, room_id: str) -> list[CreatureType]:
    if room := world.rooms.get(room_id):
        return [actor.type for actor in room.occupants.values() if isinstance(actor, Creature)]
    return expected_creatures(world, character, room_id)


def revive_point_for(world: World, character: Character) -> str:
    """Return the nearest waypoint that the character has visited, or else the recall room.

    A waypoint is skipped if it has a drain that can kill. Unless it is a safe room, it is also
    skipped if the character died there or if a creature there attacks on sight.
    """
    visited = world.catalog.waypoints.keys() & character.progress.waypoints

    def is_suitable(room_id: str) -> bool:
        if room_id not in visited:
            return False
        if any(world.base.meters[meter].can_kill for meter in world.catalog.drains_in(room_id)):
            return False
        if world.catalog.rooms[room_id].safe:
            return True
        is_hostile = any(kind.attacks for kind in _creatures_in(world, character, room_id))
        return room_id != character.room.id and not is_hostile

    route = find_route(world, character, is_suitable) if visited else None
    return route.room if route else world.catalog.recall_room
