"""The map of the rooms nearby."""

from content.schema.directions import SHORT_DIRECTIONS
from server.screen.descriptions.map import lay_out
from server.screen.gmcp.standard import Body
from world.entities import Character
from world.sight import can_see
from world.state import World

ROOMS_EACH_WAY = 3


def nearby_map(world: World, character: Character) -> Body:
    catalog, rooms = world.catalog, []
    if not can_see(character):
        return {"rooms": []}
    placed = lay_out(world, character.room.id, ROOMS_EACH_WAY, ROOMS_EACH_WAY)
    for (x, y), room_id in placed.items():
        room = catalog.rooms[room_id]
        rooms.append(
            {
                "num": catalog.room_numbers.of(room_id),
                "name": room.name,
                "x": x,
                "y": -y,
                "exits": [SHORT_DIRECTIONS[way] for way in room.exits],
                "safe": room.safe,
            }
        )
    return {"rooms": rooms}
