"""Damage that needs no swing to land, such as a trap's."""

from combat.arithmetic import percent_of
from combat.resistance import after_resistance, percent_resisted
from content.schema.reactions import DamageStep
from world.fighting.health import hurt, nonlethal
from world.model.entities import Character, Creature
from world.model.facts.fighting import Harmed
from world.model.world import World


def harm(
    world: World, victim: Character, damage: DamageStep, source: Creature | None = None
) -> bool:
    """Roll the damage and deal it. Return whether the victim is still up.

    It does not kill someone who has just been revived, so that no trap kills twice in a row.
    """
    amount = world.dice.within(damage.amount.span)
    if amount and damage.amount.is_percent:
        amount = max(1, percent_of(victim.stats.max_health, amount))
    if amount and damage.type:
        resisted = percent_resisted(world.tables.harm, victim.stats.sheet, damage.type)
        amount = after_resistance(amount, resisted)
    if victim.room_visit.is_newly_revived:
        amount = nonlethal(victim, amount)
    if not amount:
        return True
    world.emit(Harmed(victim, min(amount, victim.health), damage.type, source))
    return hurt(world, victim, amount, source)
