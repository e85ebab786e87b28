"""Weakens gear that is far above its user's level, and scores gear for comparison."""

from dataclasses import replace

from combat.arithmetic import rounded
from combat.dice import Span
from content.catalog.defaults import ItemType
from content.schema.base import Base
from content.schema.characters import Curve


def effective_level(base: Base, kind: ItemType, user_level: int) -> int:
    """Return the level that an item works at, which is capped a little above its user's level."""
    return min(kind.definition.level, user_level + base.tables.fairness.gear_levels_above)


def scaled_to_user(base: Base, kind: ItemType, user_level: int) -> ItemType:
    """Return the item type with its numbers scaled down to the level that it works at.

    Each number shrinks in the same proportion as the default for that number does.
    """
    own, working = kind.definition.level, effective_level(base, kind, user_level)
    if working == own:
        return kind
    curves = base.defaults.item

    def lessened(number: int, curve: Curve) -> int:
        full = curve.at(own)
        return min(number, rounded(number * curve.at(working), full)) if full else number

    if armament := kind.armament:
        low, high, dice = armament.damage
        damage = Span(lessened(low, curves.damage), lessened(high, curves.damage), dice)
        armament = armament._replace(factor=lessened(armament.factor, curves.weapon), damage=damage)
    return replace(
        kind,
        armament=armament,
        armor_factor=lessened(kind.armor_factor, curves.armor),
        statistics={
            name: min(points, rounded(points * working, own))
            for name, points in kind.statistics.items()
        },
    )


def gear_score(base: Base, kind: ItemType, user_level: int) -> tuple[int, int]:
    """Return a sort key for gear of one slot: its points now, then its points at full strength."""
    return _points(scaled_to_user(base, kind, user_level)), _points(kind)


def _points(kind: ItemType) -> int:
    weapon = kind.armament
    striking = weapon.factor + weapon.damage.low + weapon.damage.high if weapon else 0
    return striking + kind.armor_factor + sum(kind.statistics.values())
