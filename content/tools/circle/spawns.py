"""Converts what resets place in rooms to spawns, and what mobs only sometimes carry to loot."""

from collections import Counter, defaultdict

from content.tools.circle.id_index import IdIndex
from content.tools.circle.resets import CERTAIN, Load, LoadedThing, ResetResults
from content.tools.circle.zone_writer import Fields

_LARGEST_COUNT = 1000

Stock = dict[int, list[int]]
"""The objects that each shopkeeper sells."""


def _entry(id_index: IdIndex, zone: str, vnum: int, chance: float) -> Fields | str:
    item = id_index.items[vnum].id_in_zone(zone)
    return item if chance >= CERTAIN else {"item": item, "chance": f"{round(chance, 4):g}%"}


def _kept(one: LoadedThing, stock: Stock) -> tuple[Load, ...]:
    if one.kind == "item":
        return tuple(sorted(one.held))
    # A keeper is handed its wares by resets; here the shop holds them.
    wares = set(stock.get(one.load.vnum, ()))
    return tuple(
        sorted(load for load in one.held if load.chance == CERTAIN and load.vnum not in wares)
    )


def convert_spawns(
    resets: ResetResults, id_index: IdIndex, stock: Stock
) -> dict[str, list[Fields]]:
    """Return the spawns in each zone's rooms, whichever zone's reset placed them."""
    alike = Counter(
        (one.room, one.kind, one.load, one.minutes, _kept(one, stock)) for one in resets.placed
    )
    spawns: defaultdict[str, list[Fields]] = defaultdict(list)
    for (vnum_of_room, kind, load, minutes, held), total in sorted(alike.items()):
        room = id_index.rooms[vnum_of_room]
        entry = (id_index.creatures if kind == "creature" else id_index.items)[load.vnum]
        for remaining in range(total, 0, -_LARGEST_COUNT):
            spawn: Fields = {
                kind: entry.id_in_zone(room.zone),
                "room": room.id,
                "count": min(remaining, _LARGEST_COUNT) if remaining > 1 else None,
                "respawn": f"{minutes}m",
                "chance": f"{load.chance}%" if load.chance < CERTAIN else None,
            }
            inside = [_entry(id_index, room.zone, *inner) for inner in held]
            spawn["gear" if kind == "creature" else "contents"] = inside
            spawns[room.zone].append(spawn)
    return spawns


def convert_loot(resets: ResetResults, id_index: IdIndex) -> dict[int, list[Fields | str]]:
    """Return each mob's loot. Loot belongs to the creature, so chances are averaged over spawns."""
    mobs = [one for one in resets.placed if one.kind == "creature"]
    copies = Counter(one.load.vnum for one in mobs)
    chances: Counter[tuple[int, int]] = Counter()
    for one in mobs:
        for vnum, chance in one.held:
            if chance < CERTAIN:
                chances[one.load.vnum, vnum] += chance
    loot: defaultdict[int, list[Fields | str]] = defaultdict(list)
    for (mob, vnum), total in chances.items():
        loot[mob].append(_entry(id_index, id_index.creatures[mob].zone, vnum, total / copies[mob]))
    return loot


def obtainable(resets: ResetResults, stock: Stock) -> set[int]:
    """Return the vnums of the objects that a player can find, loot or buy."""
    found = {vnum for wares in stock.values() for vnum in wares}
    for one in resets.placed:
        if one.kind == "item":
            found.add(one.load.vnum)
        if one.kind == "item" or one.load.vnum not in stock:
            found.update(load.vnum for load in one.held)
    return found
