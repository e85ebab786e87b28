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
    item_level, effective = kind.definition.level, effective_level(base, kind, user_level)
    if effective == item_level:
        return kind
    curves = base.defaults.item

    def scaled_down(number: int, curve: Curve) -> int:
        full = curve.at(item_level)
        return min(number, rounded(number * curve.at(effective), full)) if full else number

    if armament := kind.armament:
        low, high, dice = armament.damage
        damage = Span(scaled_down(low, curves.damage), scaled_down(high, curves.damage), dice)
        armament = armament._replace(
            factor=scaled_down(armament.factor, curves.weapon), damage=damage
        )
    return replace(
        kind,
        armament=armament,
        armor_factor=scaled_down(kind.armor_factor, curves.armor),
        statistics={
            name: min(points, rounded(points * effective, item_level))
            for name, points in kind.statistics.items()
        },
    )


def gear_score(base: Base, kind: ItemType, user_level: int) -> tuple[int, int]:
    """Return a sort key for gear of one slot: its points now, then its points at full strength."""
    return _points(scaled_to_user(base, kind, user_level)), _points(kind)


def _points(kind: ItemType) -> int:
    weapon = kind.armament
    weapon_points = weapon.factor + weapon.damage.low + weapon.damage.high if weapon else 0
    return weapon_points + kind.armor_factor + sum(kind.statistics.values())
