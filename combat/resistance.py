"""Resistance, fumbled blows and healing, which are the same under both rule systems."""

from combat.arithmetic import percent_of, rounded
from combat.dice import Dice
from combat.fighter import Magic, Sheet
from combat.tables import HarmTables


def percent_resisted(tables: HarmTables, target: Sheet, damage_type: str) -> int:
    """Add up the target's resistance from Constitution and damage type. Below 0 it takes more."""
    percent = target.resistances.get(damage_type, 0) if target.resistances else 0
    if bonus := target.bonuses["constitution"]:
        percent += rounded(bonus, tables.constitution_per_percent_resisted)
    return percent if percent < tables.most_percent_resisted else tables.most_percent_resisted


def after_resistance(damage: int, resisted: int) -> int:
    """Take the resisted percent off the damage. A blow that lands always deals at least 1."""
    left = percent_of(damage, 100 - resisted) if resisted else damage
    return left if left > 1 else 1


def stray_damage(tables: HarmTables, attacker: Sheet, victim: Sheet, dice: Dice) -> int:
    """Roll the damage of a fumbled blow that hits the attacker or a bystander."""
    blow = dice.within(attacker.damage) + attacker.bonuses["strength"]
    resisted = percent_resisted(tables, victim, attacker.damage_type)
    return after_resistance(percent_of(blow, tables.stray_damage_percent), resisted)


def healing(magic: Magic, dice: Dice) -> int:
    """Roll the health that a helpful spell restores: 0 for one that only lays an effect."""
    return max(1, dice.within(magic.power) + magic.power_bonus) if magic.power else 0
