"""Finds the rooms in which each creature and item can be found, going by the spawns."""

from collections.abc import Iterator, Mapping

from content.schema.creatures import CreatureDef
from content.schema.zone import Spawn


def find_spawn_locations(
    spawns: Mapping[str, tuple[Spawn, ...]], creatures: Mapping[str, CreatureDef]
) -> dict[tuple[str, str], set[str]]:
    """Return the rooms where each creature and item spawns, by its section and id.

    An item also counts as being wherever it is sold, or dropped by a creature that dies.
    """
    rooms: dict[tuple[str, str], set[str]] = {}
    for room_id, in_room in spawns.items():
        for spawn in in_room:
            if spawn.creature:
                rooms.setdefault(("creatures", spawn.creature), set()).add(room_id)
            for item_id in _items_of(spawn, creatures):
                rooms.setdefault(("items", item_id), set()).add(room_id)
    return rooms


def _items_of(spawn: Spawn, creatures: Mapping[str, CreatureDef]) -> Iterator[str]:
    loot = spawn.contents
    if spawn.item:
        yield spawn.item
    elif spawn.creature:
        creature = creatures[spawn.creature]
        loot = creature.loot
        yield from (*spawn.gear, *creature.rewards)
        yield from creature.shop.sells if creature.shop else ()
    for line in loot:
        yield from line.item
