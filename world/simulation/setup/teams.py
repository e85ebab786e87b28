"""The sides of a fight as a builder names them, before a play has been chosen for anyone."""

from collections.abc import Mapping

from combat.record import Record
from content.catalog.catalog import Catalog
from content.catalog.defaults import creature_type
from content.schema.base import Base
from content.schema.zone import Spawn
from world.simulation.setup.plays import CreatureSpec, Play

ANY_CALLING = "any"
MOST_IN_A_ROOM = 50


class CharacterSpec(Record, frozen=True, tag=True):
    """A reference character, such as `dwarf-priest:12`. A search may choose what it leaves out."""

    calling: str
    """The id of a calling, or `ANY_CALLING`."""
    level: int
    race: str = ""
    variant: str = ""
    """A lopsided training, or a style of weapon to train and wield in place of the calling's."""


class ExistingCharacter(Record, frozen=True, tag=True):
    """A stored or newly created character, whose build no search changes."""

    name: str
    play: Play


Member = CreatureSpec | CharacterSpec | ExistingCharacter


class Team(Record, frozen=True):
    members: tuple[Member, ...]
    room: str = ""
    """The room whose creatures these are. They join in only as their behaviors have it."""


def team(*members: Member) -> Team:
    return Team(members)


def first_calling(base: Base, level: int) -> CharacterSpec:
    """Return the reference character that creatures of this level are judged against."""
    return CharacterSpec(next(iter(base.callings)), level)


def first_spawns(catalog: Catalog) -> dict[str, Spawn]:
    """Return each creature's first spawn, which gives it its room and its gear in the simulator."""
    spawns = [spawn for room in catalog.spawns.values() for spawn in room]
    return {spawn.creature: spawn for spawn in reversed(spawns) if spawn.creature}


def creature_spec(creature_id: str, spawns: Mapping[str, Spawn]) -> CreatureSpec:
    spawn = spawns.get(creature_id)
    return CreatureSpec(creature_id, spawn.gear if spawn else ())


def creatures_in(catalog: Catalog, room_id: str) -> list[CreatureSpec]:
    """List all who can be attacked in a room, the rare ones too, with the strongest first."""
    if catalog.rooms[room_id].safe:
        return []
    found = []
    for spawn in catalog.spawns.get(room_id, ()):
        if spawn.creature:
            kind = creature_type(spawn.creature, catalog.creatures[spawn.creature], catalog.base)
            if not kind.protected:
                strength = kind.boss, kind.definition.level
                found += [(strength, CreatureSpec(spawn.creature, spawn.gear))] * spawn.count
    found.sort(key=lambda entry: entry[0], reverse=True)
    return [creature for _, creature in found]


def lair_of(catalog: Catalog, creature_id: str, spawns: Mapping[str, Spawn]) -> Team:
    """Return a creature with whatever else in its room could affect its fight."""
    creature, spawn = creature_spec(creature_id, spawns), spawns.get(creature_id)
    present = creatures_in(catalog, spawn.room) if spawn else []
    if spawn is None or not 0 < len(present) <= MOST_IN_A_ROOM:
        return team(creature)
    has_reactions = catalog.rooms[spawn.room].reactions or reacting_items(catalog, spawn.room)
    if len(present) == 1 and not (has_reactions or catalog.drains_in(spawn.room)):
        return team(creature)
    present.sort(key=lambda other: other != creature)
    return Team(tuple(present), spawn.room)


def reacting_items(catalog: Catalog, room_id: str) -> tuple[str, ...]:
    """Return the ids of the items with reactions that a room is stocked with."""
    spawned = (spawn.item for spawn in catalog.spawns.get(room_id, ()) if spawn.item)
    return tuple(item for item in spawned if catalog.items[item].reactions)
