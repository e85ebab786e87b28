"""The sides of a simulation by name: `wolf`, `dwarf-priest:12`, `mage:9+priest:9` or a room."""

from content.catalog.catalog import Catalog
from content.schema.base import Base
from content.schema.values import HIGHEST_LEVEL, fold
from content.text.errors import quoted
from content.text.phrases import listed
from content.text.suggestions import closest_id
from server.game.word_matching import choose, correct_typo, unknown_choice
from world.characters.groups import LARGEST_GROUP
from world.model.refusal import Refusal
from world.simulation.setup.characters import NEW, newly_created
from world.simulation.setup.matchups import MatchupFactory
from world.simulation.setup.plays import CreatureSpec
from world.simulation.setup.resolving import LEANINGS
from world.simulation.setup.teams import (
    ANY_CALLING,
    MOST_IN_A_ROOM,
    CharacterSpec,
    ExistingCharacter,
    Member,
    Team,
    creature_spec,
    creatures_in,
)

ROOM_PREFIX = "room:"
"""A room's name needs this only where a creature has the same id."""
MOST_IDS_LISTED = 5


def team_named(factory: MatchupFactory, text: str, may_be_room: bool = False) -> Team:
    catalog = factory.catalog
    names = [name.strip() for name in fold(text).split("+")]
    if len(names) > LARGEST_GROUP:
        raise Refusal("simulate-party-too-large", most=LARGEST_GROUP)
    room_id = _room_named(catalog, names[0])
    if room_id is None:
        return Team(tuple(_member_named(factory, name) for name in names))
    if len(names) > 1 or not may_be_room:
        raise Refusal("simulate-room-misplaced", room=room_id)
    creatures = creatures_in(catalog, room_id)
    if not creatures:
        raise Refusal("simulate-room-empty", room=room_id)
    if len(creatures) > MOST_IN_A_ROOM:
        raise Refusal(
            "simulate-room-crowded", room=room_id, count=len(creatures), most=MOST_IN_A_ROOM
        )
    return Team(tuple(creatures), room_id)


def _room_named(catalog: Catalog, name: str) -> str | None:
    if name.startswith(ROOM_PREFIX):
        return full_id(catalog, "room", name.removeprefix(ROOM_PREFIX).strip())
    if ":" in name or catalog.ids_matching("creatures", name):
        return None
    return full_id(catalog, "room", name) if catalog.ids_matching("rooms", name) else None


def _member_named(factory: MatchupFactory, name: str) -> Member:
    catalog = factory.catalog
    if ":" in name:
        return _character_named(catalog, name)
    if name in _kinds_of_character(catalog.base) and not catalog.ids_matching("creatures", name):
        raise Refusal("simulate-needs-level", name=name)
    return creature_spec(full_id(catalog, "creature", name), factory.spawns)


def full_id(catalog: Catalog, noun: str, name: str) -> str:
    """Return the full id of the `creature` or other definition that a full or a bare id names.

    Refuses if the name matches none, or several.
    """
    found = catalog.ids_matching(f"{noun}s", name)
    if len(found) == 1:
        return found[0]
    if found:
        choices = listed([f"`{each}`" for each in found[:MOST_IDS_LISTED]], "or")
        raise Refusal("simulate-id-ambiguous", noun=noun, name=name, choices=choices)
    ids = [key if "/" in name else key.partition("/")[2] for key in getattr(catalog, f"{noun}s")]
    raise unknown_choice(name, (), noun, closest_id(name, ids))


def _kinds_of_character(base: Base) -> dict[str, tuple[str, str]]:
    """Return the calling and the race that each spelling stands for."""
    callings = [*base.callings, ANY_CALLING]
    return {calling: (calling, "") for calling in callings} | {
        f"{race}-{calling}": (calling, race) for race in base.races for calling in callings
    }


def _character_named(catalog: Catalog, name: str) -> Member:
    base = catalog.base
    kind, _, rest = (part.strip() for part in name.partition(":"))
    level, _, variant = (part.strip() for part in rest.partition(":"))
    kinds = _kinds_of_character(base)
    if kind not in kinds:
        if guess := correct_typo(kind, kinds):
            raise unknown_choice(kind, kinds, "reference character", guess)
        example = f"{next(iter(base.races))}-{next(iter(base.callings))}:5"
        callings = listed(list(base.callings))
        raise Refusal(
            "simulate-unknown-calling", name=quoted(kind), callings=callings, example=example
        )
    calling, race = kinds[kind]
    if level == NEW and not variant and calling in base.callings:
        return newly_created(catalog, calling, race or next(iter(base.races)))
    if not (level.isdecimal() and len(level) <= 3 and 1 <= int(level) <= HIGHEST_LEVEL):
        raise Refusal("simulate-bad-level", kind=kind, most=HIGHEST_LEVEL)
    variant = variant and choose(variant, [*LEANINGS, *base.styles], "leaning or style")
    return CharacterSpec(calling, int(level), race, variant)


def member_name(member: Member) -> str:
    """Spell a member as it would be typed."""
    if isinstance(member, CreatureSpec):
        return member.id
    if isinstance(member, ExistingCharacter):
        return member.name
    kind = f"{member.race}-{member.calling}" if member.race else member.calling
    return ":".join(filter(None, (kind, str(member.level), member.variant)))


def team_name(team: Team) -> str:
    return team.room or "+".join(map(member_name, team.members))
