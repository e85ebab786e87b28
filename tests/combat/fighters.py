"""Fighters with nothing but the numbers that a test gives them."""

from combat.dice import Span
from combat.fighter import STATISTICS, Fighter, Magic, Part, Sheet
from tests.worlds import small_catalog

BASE = small_catalog().base
LOSTTRAIL = BASE.rule_systems["losttrail"]
LYCADICAN = BASE.rule_systems["lycadican"]
AIMS = BASE.bodies["humanoid"].aims

_BLANK = Sheet(
    base_number=0,
    offense_rating=0,
    defense_rating=0,
    weapon_skill=0,
    weapon_factor=0,
    armor_factor=0,
    offense_spells=0,
    defense_spells=0,
    damage=Span(10, 10),
    damage_type="slash",
    bonuses={},
    resistances={},
    magic_resistance=0,
    targeting_ranks=1,
    armor_weight=0,
    exposed_parts=(Part("torso", "torso"),),
)


def fighter(aggression=50, penalty=0, health=100, max_health=100, bonuses=(), **numbers):
    sheet = _BLANK._replace(bonuses=dict.fromkeys(STATISTICS, 0) | dict(bonuses), **numbers)
    return Fighter(sheet, aggression, penalty, health, max_health)


def magic(**numbers):
    return Magic(0, Span(10, 10), 0, "fire", None, None)._replace(**numbers)
