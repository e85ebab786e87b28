"""Warns of stated numbers that are far from the defaults for their level."""

from collections.abc import Iterable, Iterator

from combat.dice import Span
from content.catalog.catalog import Catalog
from content.catalog.defaults import creature_type, item_type
from content.checks import ContentWarning, check_each, definition_warning
from content.schema.creatures import CreatureDef
from content.schema.items import Armor, ItemDef, Weapon

FAR_FACTOR = 4
"""A number gets a warning only if it is over this many times more or less than the default."""
FAR_MARGIN = 20
"""A number must also differ from the default by more than this, since small ones double easily."""

Comparison = tuple[str, Span | int | None, Span | int]
"""A field's name, its stated value, and the default for its level."""


@check_each("creatures")
def creature_numbers(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """A creature's number that is over four times more or less than its level's, and over 20 away
    from it, both with its build and without. The number still holds as written."""
    plain = CreatureDef(name="plain", level=creature.level)
    # A build may have other proportions for a creature with moves.
    built = plain.model_copy(update={"build": creature.build, "moves": creature.all_moves})
    if warnings := list(_far_from(catalog, creature_id, creature, built)):
        # A build can leave a number near zero, and stating an ordinary one instead is no mistake.
        far_from_plain = {one.location for one in _far_from(catalog, creature_id, creature, plain)}
        yield from (one for one in warnings if one.location in far_from_plain)


def _far_from(
    catalog: Catalog, creature_id: str, creature: CreatureDef, model: CreatureDef
) -> Iterator[ContentWarning]:
    usual = creature_type("", model, catalog.base)
    alike = ("health", "pbn", "por", "pdr", "wsr", "magic_resistance")
    comparisons: list[Comparison] = [
        *((name, getattr(creature, name), getattr(usual, name)) for name in alike),
        ("experience", creature.experience or None, usual.experience),
        ("armor.rating", creature.armor.rating, usual.armor_factor),
        ("weapon.rating", creature.weapon.rating, usual.armament.factor),
        ("weapon.damage", creature.weapon.damage, usual.armament.damage),
    ]
    return _far(comparisons, creature.level, "creatures", creature_id)


@check_each("items")
def item_numbers(catalog: Catalog, item_id: str, item: ItemDef) -> Iterator[ContentWarning]:
    """An item's damage, or its rating with bonuses, that is over four times more or less than its
    level's, and over 20 away from it.
    """
    if weapon := item.weapon:
        plain = ItemDef(name="plain", level=item.level, weapon=Weapon(style=weapon.style))
        if usual := item_type("", plain, catalog.base).armament:
            rating = usual.factor if weapon.rating is None else weapon.rating
            comparisons: list[Comparison] = [
                ("weapon.rating", rating + weapon.bonus + item.enchantment, usual.factor),
                ("weapon.damage", weapon.damage, usual.damage),
            ]
            yield from _far(comparisons, item.level, "items", item_id)
    elif armor := item.armor:
        plain = ItemDef(name="plain", level=item.level, armor=Armor(slot=armor.slot))
        factor = item_type("", plain, catalog.base).armor_factor
        total = (factor if armor.rating is None else armor.rating) + armor.bonus + item.enchantment
        yield from _far([("armor.rating", total, factor)], item.level, "items", item_id)


def _far(
    numbers: Iterable[Comparison], level: int, section: str, full_id: str
) -> Iterator[ContentWarning]:
    for name, stated, usual in numbers:
        if stated is not None and _is_far(_middle(stated), _middle(usual)):
            category = "numbers far from their level's"
            message = f"`{name}` is {stated}, far from the {usual} usual at level {level}"
            yield definition_warning(category, message, section, full_id, *name.split("."))


def _middle(number: Span | int) -> float:
    return number if isinstance(number, int) else (number.low + number.high) / 2


def _is_far(stated: float, usual: float) -> bool:
    low, high = sorted((stated, usual))
    return high - low > FAR_MARGIN and high > FAR_FACTOR * low
