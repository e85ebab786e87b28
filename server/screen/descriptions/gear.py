"""Describes an item's figures, alone or compared with another item's."""

from content.catalog.defaults import ItemType
from content.schema.base import Base
from content.schema.items import Potion
from content.schema.values import TICKS_PER_SECOND
from content.text.phrases import capitalised, definite
from world.model.entities import Character
from world.rules.gear_levels import effective_level, gear_score, scaled_to_user
from world.rules.unit_messages import time_amount


def format_pounds(weight: object) -> str:
    """Format a weight to one decimal place, leaving out a final `.0`."""
    return f"{weight:.1f}".removesuffix(".0")


def item_figures(base: Base, kind: ItemType, user: Character | None = None) -> str:
    """Return an item's figures in a few words: as they are for `user`, or else at full strength."""
    used = scaled_to_user(base, kind, user.level) if user and kind.slot else kind
    figures = []
    if weapon := used.armament:
        figures.append(
            base.message_text(
                "figures-weapon",
                style=weapon.style,
                rating=weapon.factor,
                damage=weapon.damage,
                damage_type=weapon.damage_type,
            )
        )
        if kind.two_handed:
            figures.append(base.message_text("figures-two-handed"))
    elif kind.slot:
        figures.append(kind.slot)
        if kind.armor_factor or not kind.statistics:
            figures.append(base.message_text("figures-armor", rating=used.armor_factor))
    elif potion := kind.definition.potion:
        figures = _potion_figures(base, potion)
    if kind.slot:
        figures += [
            f"{base.own_words.word(name)} {points:+}" for name, points in used.statistics.items()
        ]
    if perk := kind.definition.perk:
        message_id = "figures-perk" if used is kind else "figures-perk-idle"
        figures.append(base.message_text(message_id, perk=perk.name))
    if container := kind.definition.container:
        figures.append(base.message_text("figures-holds", pounds=format_pounds(container.holds)))
    if user and used is not kind:
        level = effective_level(base, kind, user.level)
        figures.append(base.message_text("figures-as-level", level=level))
    return ", ".join(figures)


def _potion_figures(base: Base, potion: Potion) -> list[str]:
    figures = []
    for effect, ticks in potion.effects.items():
        name, time = base.effects[effect].name, time_amount(ticks // TICKS_PER_SECOND)
        figures.append(base.message_text("figures-effect", effect=name, time=time))
    if potion.heals:
        figures.append(base.message_text("figures-health", amount=potion.heals))
    for meter, points in potion.restores.items():
        if meter in base.meters:
            name = base.meter_name(meter)
            figures.append(base.message_text("figures-meter", amount=points, meter=name))
    if potion.cures:
        figures.append(base.message_text("figures-cures"))
    return figures


def _comparison_column(base: Base, kind: ItemType, user: Character) -> dict[str, object]:
    """Return one item's values in the `compare` table, by the labels of their rows."""
    used, working = scaled_to_user(base, kind, user.level), effective_level(base, kind, user.level)
    level = str(kind.definition.level)
    if used is not kind:
        level = base.message_text("compare-level-as", level=level, working=working)
    column: dict[str, object] = {base.message_text("compare-level"): level}
    if weapon := used.armament:
        rank = user.progress.skills.get(weapon.style or "", 0)
        column[base.message_text("compare-rating")] = weapon.factor
        column[base.message_text("compare-damage")] = f"{weapon.damage} {weapon.damage_type}"
        column[base.message_text("compare-skill")] = f"{weapon.style} {rank}"
        column[base.message_text("compare-hands")] = 2 if kind.two_handed else 1
    else:
        column[base.message_text("compare-slot")] = kind.slot
        column[base.message_text("compare-armor")] = used.armor_factor
    column |= {
        capitalised(base.own_words.word(name)): f"{points:+}"
        for name, points in used.statistics.items()
    }
    if perk := kind.definition.perk:
        column[base.message_text("compare-perk")] = perk.name
    column[base.message_text("compare-pounds")] = format_pounds(kind.pounds)
    return column


def comparison_rows(base: Base, one: ItemType, other: ItemType, user: Character) -> list[list[str]]:
    """Return the rows of the `compare` table: one for each value that either item has."""
    left, right = _comparison_column(base, one, user), _comparison_column(base, other, user)
    return [[label, str(left.get(label, 0)), str(right.get(label, 0))] for label in left | right]


def comparison_verdict(base: Base, one: ItemType, other: ItemType, user: Character) -> str:
    """Return a sentence that says which of two items has the better numbers for the user."""
    lead = gear_score(base, one, user.level)[0] - gear_score(base, other, user.level)[0]
    if not lead:
        return base.message_text("compare-even")
    better = definite((one if lead > 0 else other).definition.name)
    return base.message_text("compare-better", item=better)
