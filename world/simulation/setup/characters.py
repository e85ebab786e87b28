"""Between a character's build, which is plain data, and a live character."""

from collections import Counter
from functools import lru_cache
from typing import cast

from combat.dice import Dice
from combat.fighter import Statistic
from content.catalog.catalog import Catalog
from world.model.entities import Character, Item
from world.model.world import World
from world.rules.item_holders import everything_in
from world.rules.meters import fill_meters
from world.rules.perks import talents_held
from world.rules.sheets import update_sheet
from world.runtime.character_creation import make_character, new_character
from world.simulation.setup.arena import Arena
from world.simulation.setup.plays import CharacterBuild, Play
from world.simulation.setup.teams import ExistingCharacter

NEW = "new"


def build_character(world: World, arena: Arena, build: CharacterBuild) -> Character:
    """Make a whole character, in no room yet."""
    statistics = cast(dict[Statistic, int], dict(build.statistics))
    skills = dict(build.skills)
    character = make_character(world, build.calling, build.race, statistics, skills, build.level)

    def give(item_id: str) -> Item:
        item = Item(world.next_id(), arena.item_types[item_id], holder=character)
        character.items[item.id] = item
        return item

    equipment: dict[str, Item] = {}
    for item in map(give, build.equipment):
        item.slot = next(place for place in item.type.places if place not in equipment)
        equipment[item.slot] = item
    for item_id, count in build.pack:
        for _ in range(count):
            give(item_id)
    character.progress.calling = build.calling
    update_sheet(
        world.base, character, equipment=equipment, talents=build.talents, boons=build.boons
    )
    character.health = character.stats.max_health
    fill_meters(character)
    return character


@lru_cache(maxsize=256)
def sample_character(arena: Arena, build: CharacterBuild) -> Character:
    """Return a character of this build to read numbers from. It is shared, so never change it."""
    return build_character(World(arena.catalog, Dice(0)), arena, build)


def existing_character(catalog: Catalog, name: str, character: Character) -> ExistingCharacter:
    """Describe a live character. What is in its bags counts as in its pack."""
    items = [item for item in everything_in(character) if item.type.id in catalog.items]
    worn = [item for item in items if item.slot in item.type.places]
    build = CharacterBuild(
        calling=character.progress.calling,
        race=character.progress.race,
        level=character.level,
        statistics=tuple(character.progress.statistics.items()),
        skills=tuple(character.progress.skills.items()),
        equipment=tuple(item.type.id for item in worn),
        pack=tuple(Counter(item.type.id for item in items if item not in worn).items()),
        talents=tuple(talents_held(catalog.base, character).values()),
        boons=character.boons,
    )
    play = Play(build, aggression=character.aggression, aim=character.aim)
    return ExistingCharacter(name, play._replace(tactics=character.tactics))


def newly_created(catalog: Catalog, calling: str, race: str) -> ExistingCharacter:
    """Describe a character as it leaves creation: in the starting kit, with points unspent."""
    statistics = catalog.base.callings[calling].statistics
    character = new_character(World(catalog, Dice(0)), calling, race, calling, statistics)
    return existing_character(catalog, f"{race}-{calling}:{NEW}", character)
