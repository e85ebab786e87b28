"""Which perks a character holds, from its talents, its gear and its boons."""

from collections.abc import Iterable
from functools import lru_cache

from content.schema.base import Base
from content.schema.conditions import SETTING_SUBJECTS
from content.schema.perks import Perk, PerkEvent, PerkRule
from world.model.entities import Character, Item
from world.model.perks import HeldPerks, PerkTerm, PerkTrigger
from world.rules.gear_levels import effective_level


def talents_offered(base: Base, calling: str, level: int) -> dict[int, tuple[str, ...]]:
    """Return the ids of the rival talents at each level that a character has reached."""
    return {at: ids for at, ids in base.talents.get(calling, {}).items() if at <= level}


def talents_held(base: Base, character: Character) -> dict[int, str]:
    """Return the character's talents by level, without those that the world no longer offers it."""
    chosen, held = character.progress.talents, {}
    for level, ids in talents_offered(base, character.progress.calling, character.level).items():
        if talent := next((one for one in chosen if one in ids), None):
            held[level] = talent
    return held


def special_gear(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.type.definition.perk]


def perks_of(base: Base, character: Character) -> HeldPerks | None:
    """Gather a character's perks. Gear that is too far above its level gives none."""
    talents = talents_held(base, character).values() if character.progress.talents else ()
    perks = [base.perks[one] for one in (*talents, *character.boons) if one in base.perks]
    for item in special_gear(character.equipment.values())[: base.growth.most_special_gear]:
        stated = item.type.definition
        if stated.perk and effective_level(base, item.type, character.level) == stated.level:
            perks.append(stated.perk)
    return _sort_rules(*{perk.name: perk for perk in perks}.values()) if perks else None


@lru_cache(maxsize=4096)
def _sort_rules(*perks: Perk) -> HeldPerks:
    attacking, defending = [], []
    triggers: dict[PerkEvent, tuple[PerkTrigger, ...]] = {}
    for perk in perks:
        for index, rule in enumerate(perk.rules):
            if rule.on:
                trigger = PerkTrigger(perk.name, f"perk {perk.name} {index}", rule)
                triggers[rule.on] = (*triggers.get(rule.on, ()), trigger)
            if rule.offense or rule.damage_dealt:
                attacking.append(_term(perk, rule, True, rule.offense, rule.damage_dealt))
            if rule.defense or rule.damage_taken:
                defending.append(_term(perk, rule, False, rule.defense, rule.damage_taken))
    return HeldPerks(perks, tuple(attacking), tuple(defending), triggers)


def _term(perk: Perk, rule: PerkRule, is_attackers: bool, rating: int, change: int) -> PerkTerm:
    settings = tuple(one for one in rule.when if one.subject in SETTING_SUBJECTS)
    states = tuple(one for one in rule.when if one not in settings)
    return PerkTerm(perk.name, is_attackers, rating, 100 + change, rule.blows, states, settings)
