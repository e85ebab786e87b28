"""Divides the experience for a kill among the players who earned it."""

from collections import Counter

from combat.arithmetic import percent_of, rounded, shares
from content.schema.base import Base
from world.characters.groups import split_with_group
from world.characters.training import gain_experience
from world.model.entities import Character, Creature
from world.model.world import World
from world.rules.kill_credit import damage_by_player


def share_experience(world: World, creature: Creature) -> None:
    """Divide a kill's experience by damage done, and then equally within each group."""
    if creature.summoned or not creature.type.experience:
        return
    earners = damage_by_player(world, creature)
    if not earners:
        return
    earned: Counter[Character] = Counter()
    portions = shares(creature.type.experience, list(earners.values()))
    for earner, portion in zip(earners, portions, strict=True):
        for member, share in split_with_group(earner, portion):
            earned[member] += share
    # This counts players outside the group too, since a strong friend can help just as much from
    # there.
    highest = max(character.level for character in earned)
    for character, share in earned.items():
        fair = fair_share(world.base, share, character.level, creature.level, highest)
        gain_experience(world, character, fair)


def fair_share(base: Base, share: int, level: int, foe_level: int, highest: int) -> int:
    """Reduce a share of experience if the foe was too easy or a stronger player did the work.

    `highest` is the level of the strongest player who shares in the kill.
    """
    tables, worth = base.tables.experience, base.defaults.creature.experience
    if foe_level > level and highest - level > tables.carried_within:
        return rounded(share * worth.at(level), max(1, worth.at(foe_level)))
    lost = max(0, level - foe_level - tables.full_within) * tables.lost_per_level
    return percent_of(share, max(0, 100 - lost))
