"""Warns of spells, effects and potions that cannot do what they seem meant to do."""

from collections.abc import Iterator

from content.catalog.catalog import Catalog
from content.checks import (
    ContentWarning,
    check_catalog,
    check_each,
    definition_warning,
    world_warning,
)
from content.loading.loader import load_base
from content.schema.base import Base
from content.schema.fighting import Effect, Spell
from content.schema.items import ItemDef, Potion


@check_catalog
def spells_without_effect(catalog: Catalog) -> Iterator[ContentWarning]:
    """A spell that does nothing, harms a friend, or has a field with no use."""
    for name, spell in catalog.base.spells.items():
        for field, message in _spell_problems(catalog.base, spell):
            yield world_warning(
                "spells that miss their aim", f"`{name}` {message}", "spells", name, field
            )


def _spell_problems(base: Base, spell: Spell) -> Iterator[tuple[str, str]]:
    harms = {base.effects[effect].harmful for effect in spell.effects}
    if not (spell.damage or spell.heals):
        if not harms:
            yield "effects", "does nothing; give it `damage`, `heals` or `effects`"
        elif spell.difficulty is not None and harms == {True}:
            yield "effects", "harms its caster or a friend; take out `difficulty` to aim it at foes"
        if spell.growth:
            yield "growth", "has no damage or healing for `growth` to raise"
    if spell.type and not spell.damage:
        yield "type", "has a damage `type` but no `damage`"


@check_catalog
def spells_out_of_reach(catalog: Catalog) -> Iterator[ContentWarning]:
    """A spell whose rank no character can reach, unless it is `creatures_only`."""
    base = catalog.base
    for name, spell in base.player_spells.items():
        if spell.rank > (cap := base.skills[spell.school].cap.at(base.growth.highest_level)):
            message = (
                f"players are offered `{name}` at rank {spell.rank}, but stop at rank {cap}; "
                "to keep it from them, write `creatures_only: yes`"
            )
            yield world_warning("spells out of reach", message, "spells", name, "rank")


@check_catalog
def empty_effects(catalog: Catalog) -> Iterator[ContentWarning]:
    """An effect of the world's own that changes nothing."""
    plain = Effect(name="plain")
    for name, effect in catalog.base.effects.items():
        if name not in load_base().effects and effect.differences(plain) <= {"harmful"}:
            message = f"the effect `{name}` changes nothing; give it a `penalty` or the like"
            yield world_warning("effects that do nothing", message, "effects", name)


@check_each("items")
def potions_without_effect(
    catalog: Catalog, item_id: str, item: ItemDef
) -> Iterator[ContentWarning]:
    """A potion that does nothing."""
    if item.potion and not any(getattr(item.potion, name) for name in Potion.model_fields):
        message = f"`{item_id}` does nothing; give it `heals`, `meters`, `effects` or `cures`"
        yield definition_warning("potions that do nothing", message, "items", item_id, "potion")
