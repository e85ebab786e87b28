"""The map panel: the nearby rooms, with their places on a grid."""

from content.catalog.doors import doors_of
from content.schema.directions import SHORT_DIRECTIONS
from server.screen.descriptions.map import lay_out
from server.screen.gmcp.standard import GmcpBody
from world.model.entities import Character
from world.model.world import World
from world.places.doors import shut_door
from world.rules.sight import can_see

ROOMS_EACH_WAY = 3


def nearby_map(world: World, character: Character) -> GmcpBody:
    catalog, rooms = world.catalog, []
    if not can_see(character):
        return {"rooms": []}
    placed = lay_out(world, character, ROOMS_EACH_WAY, ROOMS_EACH_WAY)
    for (x, y), room_id in placed.items():
        room = world.catalog_in(character.room.instance).rooms[room_id]
        rooms.append(
            {
                "num": catalog.room_numbers.of(room_id),
                "name": room.name,
                "x": x,
                "y": -y,
                "exits": [SHORT_DIRECTIONS[way] for way in room.exits],
                "safe": room.safe,
                "doors": {
                    SHORT_DIRECTIONS[way]: "closed"
                    if shut_door(world, character, room_id, way)
                    else "open"
                    for way in doors_of(catalog, room_id)
                },
            }
        )
    return {"rooms": rooms}
