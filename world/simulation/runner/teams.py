"""Who can be put in the runner: creatures, reference characters, parties of those, or a room."""

from collections.abc import Iterable
from typing import NamedTuple

from content.catalog.catalog import Catalog
from content.catalog.defaults import creature_type
from content.schema import creatures, zone
from content.schema.values import fold
from content.text.errors import quoted
from content.text.phrases import listed
from content.text.suggestions import closest_id
from world.characters.groups import LARGEST_GROUP
from world.model.refusal import Refusal
from world.simulation.runner.characters import CharacterSpec, kinds_of_character, reference_named

ROOM_PREFIX = "room:"
"""It is needed only where a creature has the same id."""
MOST_IN_A_ROOM = 50


class CreatureSpec(NamedTuple):
    """A kind of creature, which need not be in any zone."""

    id: str
    definition: creatures.CreatureDef
    gear: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.id


Contender = CreatureSpec | CharacterSpec


class Team(NamedTuple):
    """One side of a fight. The first member leads it, and is the first to be attacked."""

    members: tuple[Contender, ...]
    room: str = ""
    """The room whose creatures these are. Those join in only as their behaviors have it."""

    def __str__(self) -> str:
        return self.room or "+".join(map(str, self.members))


def team(*members: Contender) -> Team:
    return Team(members)


def first_spawns(catalog: Catalog) -> dict[str, zone.Spawn]:
    """By creature, which is taken to live there and to carry that gear."""
    spawns = [spawn for room in catalog.spawns.values() for spawn in room]
    return {spawn.creature: spawn for spawn in reversed(spawns) if spawn.creature}


def creature_spec(catalog: Catalog, creature_id: str, spawn: zone.Spawn | None) -> CreatureSpec:
    return CreatureSpec(creature_id, catalog.creatures[creature_id], spawn.gear if spawn else ())


def room_team(catalog: Catalog, room_id: str) -> Team:
    """All who can be attacked there, the rare ones too, and the strongest first."""
    members = [
        creature_spec(catalog, spawn.creature, spawn)
        for spawn in catalog.spawns.get(room_id, ())
        if spawn.creature and not _is_protected(catalog, spawn.creature)
        for _ in range(spawn.count)
    ]
    if not members or catalog.rooms[room_id].safe:
        raise Refusal(f"There is no one to fight in `{room_id}`.")
    if len(members) > MOST_IN_A_ROOM:
        raise Refusal(f"`{room_id}` has {len(members):,} creatures; the most is {MOST_IN_A_ROOM}.")

    def strength(member: CreatureSpec) -> tuple[bool, int]:
        builds = map(catalog.base.builds.__getitem__, member.definition.build)
        return any(build.boss for build in builds), member.definition.level

    return Team(tuple(sorted(members, key=strength, reverse=True)), room_id)


def _is_protected(catalog: Catalog, creature_id: str) -> bool:
    return creature_type(creature_id, catalog.creatures[creature_id], catalog.base).protected


def team_named(catalog: Catalog, text: str, may_be_room: bool = False) -> Team:
    """Raises Refusal, with the likely mend."""
    names = [name.strip() for name in fold(text).split("+")]
    if len(names) > LARGEST_GROUP:
        raise Refusal(f"A party holds at most {LARGEST_GROUP}.")
    if room_id := _room_named(catalog, names[0]):
        if len(names) > 1 or not may_be_room:
            raise Refusal(f"`{room_id}` is a room, which can only be the whole of the second side.")
        return room_team(catalog, room_id)
    return Team(tuple(contender_named(catalog, name) for name in names))


def _room_named(catalog: Catalog, name: str) -> str | None:
    if name.startswith(ROOM_PREFIX):
        return full_id("room", catalog.rooms, name.removeprefix(ROOM_PREFIX).strip())
    if ":" in name or ids_spelled(catalog.creatures, name) or not ids_spelled(catalog.rooms, name):
        return None
    return full_id("room", catalog.rooms, name)


def contender_named(catalog: Catalog, name: str) -> Contender:
    name = fold(name).strip()
    if ":" in name:
        return reference_named(catalog.base, name)
    if name in kinds_of_character(catalog.base) and not ids_spelled(catalog.creatures, name):
        raise Refusal(f"A reference character needs a level, as in `{name}:5`.")
    creature_id = full_id("creature", catalog.creatures, name)
    return creature_spec(catalog, creature_id, first_spawns(catalog).get(creature_id))


def ids_spelled(ids: Iterable[str], name: str) -> list[str]:
    """A bare id fits every zone's."""
    return [full for full in ids if name in (full, full.partition("/")[2])]


def full_id(noun: str, ids: Iterable[str], name: str) -> str:
    found = ids_spelled(ids, name)
    if len(found) == 1:
        return found[0]
    if found:
        choices = listed([f"`{full}`" for full in found[:5]], "or")
        raise Refusal(f"Several zones have the {noun} `{name}`; write {choices}.")
    guess = closest_id(name, [full if "/" in name else full.partition("/")[2] for full in ids])
    mend = f"; did you mean `{guess}`?" if guess else ". Give its id, as in its zone's file."
    raise Refusal(f"There is no {noun} {quoted(name)}{mend}")
