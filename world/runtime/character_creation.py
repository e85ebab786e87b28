"""Creates characters: new ones with their calling's kit, and bare ones to load or simulate."""

from collections.abc import Mapping

from combat.fighter import Statistic
from content.schema.base import Base
from content.schema.characters import HIGHEST_STATISTIC, LOWEST_STATISTIC
from content.text.phrases import names_for
from world.characters.training import planned_skills
from world.items.inventory import equipment_displaced_by, slot_for
from world.items.placement import make_item, set_slot
from world.model.character_progress import CharacterProgress
from world.model.entities import Character
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.sheets import update_sheet

STARTING_AGGRESSION = 50


def check_statistics(base: Base, statistics: Mapping[Statistic, int]) -> None:
    """Refuse statistics that are out of range, or that cost more than a new character can spend."""
    if not all(LOWEST_STATISTIC <= value <= HIGHEST_STATISTIC for value in statistics.values()):
        raise Refusal("statistic-out-of-range", lowest=LOWEST_STATISTIC, highest=HIGHEST_STATISTIC)
    excess = base.growth.points_spent(statistics) - base.growth.statistic_points
    if excess > 0:
        raise Refusal("statistics-too-costly", excess=excess)


def make_character(
    world: World,
    name: str,
    race: str,
    statistics: Mapping[Statistic, int],
    skills: Mapping[str, int],
    level: int = 1,
) -> Character:
    """Create a character at full health, with no items and in no room."""
    character = Character(
        id=world.next_id(),
        name=name,
        names=names_for(name, "they"),
        keywords=(name.lower(),),
        level=level,
        health=0,
        aggression=STARTING_AGGRESSION,
        progress=CharacterProgress(race=race, statistics=statistics, skills=skills),
    )
    update_sheet(world.base, character)
    character.health = character.stats.max_health
    return character


def new_character(
    world: World, name: str, race: str, calling_id: str, statistics: Mapping[Statistic, int]
) -> Character:
    """Create a level 1 character with its calling's training and kit, and a few unspent points."""
    base = world.base
    calling = base.callings[calling_id]
    points = base.growth.training_points.at(1) - base.growth.unspent_at_start
    skills = planned_skills(base, calling, 1, points)
    character = make_character(world, name, race, dict(statistics), skills)
    character.progress.calling = calling_id
    character.progress.coins, character.tactics = base.growth.coins, calling.tactics
    world.ledger.coin_flow["kit"] += character.progress.coins
    for type_id in (*calling.kit, *base.kit):
        item = make_item(world, type_id, character, "kit")
        place = slot_for(world, character, item.type)
        if place and not equipment_displaced_by(character, item.type, place):
            set_slot(world, character, item, place)
    return character
