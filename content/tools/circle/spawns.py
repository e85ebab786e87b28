"""What stands in the rooms after a boot becomes spawns, and what mobs seldom carry becomes loot."""

from collections import Counter, defaultdict

from content.tools.circle.id_index import IdIndex
from content.tools.circle.resets import CERTAIN, Boot, Load, LoadedThing
from content.tools.circle.zone_writer import Fields

_LARGEST_COUNT = 1000

Stock = dict[int, list[int]]
"""The objects that each shopkeeper sells."""


def _entry(atlas: IdIndex, zone: str, vnum: int, chance: float) -> Fields | str:
    item = atlas.items[vnum].seen_from(zone)
    return item if chance >= CERTAIN else {"item": item, "chance": f"{round(chance, 4):g}%"}


def _kept(one: LoadedThing, stock: Stock) -> tuple[Load, ...]:
    if one.kind == "item":
        return tuple(sorted(one.held))
    # A keeper is handed its wares by resets; here the shop holds them.
    wares = set(stock.get(one.load.vnum, ()))
    return tuple(
        sorted(load for load in one.held if load.chance == CERTAIN and load.vnum not in wares)
    )


def convert_spawns(boot: Boot, atlas: IdIndex, stock: Stock) -> dict[str, list[Fields]]:
    """The spawns of each zone: those in its rooms, whichever zone's reset made them."""
    alike = Counter(
        (one.room, one.kind, one.load, one.minutes, _kept(one, stock)) for one in boot.placed
    )
    spawns: defaultdict[str, list[Fields]] = defaultdict(list)
    for (vnum_of_room, kind, load, minutes, held), total in sorted(alike.items()):
        room = atlas.rooms[vnum_of_room]
        entry = (atlas.creatures if kind == "creature" else atlas.items)[load.vnum]
        for remaining in range(total, 0, -_LARGEST_COUNT):
            spawn: Fields = {
                kind: entry.seen_from(room.zone),
                "room": room.id,
                "count": min(remaining, _LARGEST_COUNT) if remaining > 1 else None,
                "respawn": f"{minutes}m",
                "chance": f"{load.chance}%" if load.chance < CERTAIN else None,
            }
            inside = [_entry(atlas, room.zone, *inner) for inner in held]
            spawn["gear" if kind == "creature" else "contents"] = inside
            spawns[room.zone].append(spawn)
    return spawns


def convert_loot(boot: Boot, atlas: IdIndex) -> dict[int, list[Fields | str]]:
    """Loot belongs to the creature and not to one spawn, so its chance is shared among them."""
    mobs = [one for one in boot.placed if one.kind == "creature"]
    copies = Counter(one.load.vnum for one in mobs)
    chances: Counter[tuple[int, int]] = Counter()
    for one in mobs:
        for vnum, chance in one.held:
            if chance < CERTAIN:
                chances[one.load.vnum, vnum] += chance
    loot: defaultdict[int, list[Fields | str]] = defaultdict(list)
    for (mob, vnum), total in chances.items():
        loot[mob].append(_entry(atlas, atlas.creatures[mob].zone, vnum, total / copies[mob]))
    return loot


def obtainable(boot: Boot, stock: Stock) -> set[int]:
    """The objects that a player can come by."""
    found = {vnum for wares in stock.values() for vnum in wares}
    for one in boot.placed:
        if one.kind == "item":
            found.add(one.load.vnum)
        if one.kind == "item" or one.load.vnum not in stock:
            found.update(load.vnum for load in one.held)
    return found
