"""Finds the private places of a world: the sets of rooms that each party gets its own copy of."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Protocol

from combat.record import Record
from content.catalog.one_time_gifts import Owners
from content.schema.items import ItemDef
from content.schema.quests import Quest
from content.schema.rooms import Exit, RoomDef
from content.schema.zone import Spawn, ZoneHeading


class CatalogTables(Protocol):
    """The parts of a catalog that are read here. The catalog itself imports this module."""

    @property
    def zones(self) -> Mapping[str, ZoneHeading]: ...
    @property
    def rooms(self) -> Mapping[str, RoomDef]: ...
    @property
    def items(self) -> Mapping[str, ItemDef]: ...
    @property
    def quests(self) -> Mapping[str, Quest]: ...
    @property
    def spawns(self) -> Mapping[str, tuple[Spawn, ...]]: ...
    @property
    def reaction_owners(self) -> Owners: ...


class PrivatePlace(Record, frozen=True, eq=False):
    """Private rooms that join, or those of one private zone."""

    rooms: frozenset[str]
    keys: frozenset[str] = frozenset()
    """The items whose only use is to open its own locks. Those found in a copy stay in it."""


def find_private_places(catalog: CatalogTables, room_ids: list[str]) -> dict[str, PrivatePlace]:
    """Group private rooms into places, and return the place of each room by the room's id."""
    joined: dict[str, list[str]] = {room_id: [] for room_id in room_ids}
    first_in_zone: dict[str, str] = {}
    for room_id in room_ids:
        zone, neighbors = room_id.partition("/")[0], [*catalog.rooms[room_id].exits.values()]
        if zone in catalog.zones and catalog.zones[zone].private:
            neighbors.append(first_in_zone.setdefault(zone, room_id))
        for neighbor in filter(joined.__contains__, neighbors):
            joined[room_id].append(neighbor)
            joined[neighbor].append(room_id)
    groups: dict[str, frozenset[str]] = {}
    for room_id in room_ids:
        if room_id not in groups:
            rooms = _reached_from(room_id, joined)
            groups |= dict.fromkeys(rooms, rooms)
    keys = _inner_keys(catalog, groups) if groups else {}
    places = {
        rooms: PrivatePlace(rooms, frozenset(keys.get(rooms, ()))) for rooms in groups.values()
    }
    return {room_id: places[rooms] for room_id, rooms in groups.items()}


def _reached_from(start: str, joined: Mapping[str, list[str]]) -> frozenset[str]:
    reached, frontier = {start}, [start]
    for room_id in frontier:
        frontier += [other for other in joined[room_id] if other not in reached]
        reached.update(joined[room_id])
    return frozenset(reached)


def _inner_keys(
    catalog: CatalogTables, groups: Mapping[str, frozenset[str]]
) -> dict[frozenset[str], set[str]]:
    """Return, for each group of rooms, the keys that are of no use anywhere else."""
    if not any(key for room_id in groups for key, _ in _locks_in(catalog, room_id)):
        return {}
    used_in: defaultdict[str | None, set[frozenset[str] | None]] = defaultdict(set)
    for room_id in catalog.rooms:
        for key, beyond in _locks_in(catalog, room_id):
            used_in[key] |= {groups.get(room_id), groups.get(beyond)}
    wanted, found = set(_wanted_outside(catalog, groups)), defaultdict(set)
    for key, (group, *others) in used_in.items():
        if key and group and not others and key not in wanted:
            item = catalog.items.get(key)  # In the middle of a reload, it may be gone.
            if item and not (item.weapon or item.armor or item.potion or item.container):
                found[group].add(key)
    return found


def _locks_in(catalog: CatalogTables, room_id: str) -> Iterator[tuple[str | None, str]]:
    """Yield the key of each of a room's doors and chests, with the room on its other side."""
    for way in catalog.rooms[room_id].ways.values():
        if isinstance(way, Exit):
            yield way.key, way.to
    for spawn in catalog.spawns.get(room_id, ()):
        if spawn.item and (lid := catalog.items[spawn.item].container):
            yield lid.key, room_id


def _wanted_outside(catalog: CatalogTables, private: Mapping[str, object]) -> Iterator[str | None]:
    """Yield the ids that quests, portable containers and reactions of shared places ask for."""
    yield from (goal.bring for quest in catalog.quests.values() for goal in quest.goals)
    for item in catalog.items.values():
        if item.container and not item.fixed:
            yield item.container.key
    for section, table in catalog.reaction_owners.items():
        for owner_id, owner in table.items():
            if section == "rooms" and owner_id in private:
                continue
            for reaction in owner.reactions:
                yield from reaction.price
                yield from (condition.name for condition in reaction.conditions)
                yield from (word for trigger in reaction.when for word in trigger.words)
