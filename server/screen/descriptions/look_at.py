"""Describes one creature, character or item for `look`, and a pack for `inventory`."""

from collections.abc import Iterable

from content.catalog.defaults import ItemType
from content.schema.base import Base
from content.text.messages import Message
from content.text.phrases import capitalised, listed, stacked
from server.screen.descriptions.encounters import encounter_lines, part_lines
from server.screen.descriptions.gear import format_pounds, item_figures
from server.screen.descriptions.perks import describe_perk
from server.screen.text_cache import cached_fill
from world.items.locks import state_of
from world.model.entities import Actor, Character, Corpse, Creature, Item
from world.model.world import World
from world.rules.item_holders import can_hold, pounds_in
from world.rules.sheets import weight_allowance
from world.rules.unit_messages import coins_amount
from world.stories.text_variants import description_for

_HEALTH_WORDS = (
    (100, Message("health-unhurt")),
    (80, Message("health-scratched")),
    (60, Message("health-hurt")),
    (40, Message("health-wounded")),
    (20, Message("health-badly-wounded")),
    (0, Message("health-near-death")),
)
"""The word for each band of health, after the lowest percentage in the band."""


def health_percent(actor: Actor) -> int:
    """Return an actor's health as a percentage of its maximum, and never less than 1."""
    return actor.health * 100 // actor.stats.max_health or 1


def describe_condition(base: Base, actor: Actor) -> str:
    """Return one sentence with the actor's level, its health and the effects on it."""
    health = next(word for floor, word in _HEALTH_WORDS if health_percent(actor) >= floor)
    effects = [active.definition.name for active in actor.effects.values()]
    states = listed([base.message_text(health), *effects])
    if isinstance(actor, Character):
        return base.message_text(
            "look-character-condition",
            name=actor.name,
            level=actor.level,
            race=actor.progress.race,
            states=states,
        )
    creature = Message("look-creature-level", name=actor.names.name, level=actor.level)
    return base.message_text("look-creature-condition", creature=creature, states=states)


def describe_actor(world: World, actor: Actor, viewer: Character) -> str:
    """Return the text that `look` shows of one character or creature."""
    base = world.base
    if isinstance(actor, Character):
        lines = [describe_condition(base, actor)]
        if gear := [item.name for item in actor.equipment.values()]:
            lines.append(base.message_text("look-equipped", items=listed(gear)))
        return "\n".join(lines)
    assert isinstance(actor, Creature)
    definition = actor.type.definition
    description = description_for(world, viewer, actor)
    lines = [description] if description else []
    if definition.trainer:
        lines.append(base.message_text("look-trainer"))
    if definition.shop:
        lines.append(base.message_text("look-shopkeeper"))
    if not actor.type.protected:
        lines.append(describe_condition(base, actor))
        parts = listed(list(actor.stats.body.parts), "or")
        lines.append(base.message_text("look-aimable-parts", whose=actor.names.his, parts=parts))
        lines += (*part_lines(world, actor), *encounter_lines(world, actor))
    if actor.spawner and (carried := actor.spawner.definition.gear):
        gear = [world.item_type(type_id).definition.name for type_id in carried]
        lines.append(base.message_text("look-carrying", items=listed(gear)))
    return "\n".join(lines) or base.message_text("look-item", item=actor.name)


def describe_type(base: Base, kind: ItemType, user: Character, description: str = "") -> str:
    """Return a kind of item's description, figures, weight and value, as `user` would read them."""
    definition = kind.definition
    description = description or definition.description
    lines = [description or base.message_text("look-item", item=definition.name)]
    if figures := item_figures(base, kind):
        lines.append(f"{capitalised(figures)}.")
    if (for_user := item_figures(base, kind, user)) != figures:
        lines.append(
            base.message_text("look-gear-too-high", level=definition.level, figures=for_user)
        )
    if perk := definition.perk:
        lines.append(f"{perk.name}: {describe_perk(base, perk)}")
    if not definition.fixed:
        details = []
        if definition.material:
            details.append(Message("look-item-material", material=definition.material))
        if definition.enchantment:
            details.append(Message("look-item-enchantment", bonus=f"{definition.enchantment:+}"))
        details.append(Message("look-item-weight", pounds=format_pounds(kind.pounds)))
        worded, value = ", ".join(map(base.message_text, details)), coins_amount(kind.value)
        lines.append(base.message_text("look-item-worth", details=worded, value=value))
    return "\n".join(lines)


def describe_contents(world: World, holder: Item) -> str:
    """Return a sentence that lists what a container or a corpse holds, or says that it is shut."""
    base, name = world.base, holder.definite_name
    if (state := state_of(world, holder)) != "open":
        return base.message_text(
            "look-container-shut", container=name, state=Message(f"state-{state}")
        )
    contents = stacked(item.name for item in holder.items.values())
    if holder.coins:
        contents.append(base.message_text(coins_amount(holder.coins)))
    if not contents:
        return base.message_text("look-container-empty", container=name)
    return base.message_text("look-container-holds", container=name, items=listed(contents))


def describe_item(world: World, item: Item, viewer: Character) -> str:
    """Return the text that `look` shows of one item, with its contents if it can hold any."""
    lines = []
    if not isinstance(item, Corpse):
        description = description_for(world, viewer, item)
        lines.append(describe_type(world.base, item.type, viewer, description))
    if can_hold(item):
        lines.append(describe_contents(world, item))
    return "\n".join(lines)


def _pack_lines(world: World, items: Iterable[Item], indent: str) -> list[str]:
    """List items in the order in which `2.bag` counts them, each open bag above its contents."""
    names: dict[str | int, list[str]] = {}
    contents: dict[str | int, list[str]] = {}
    for item in items:
        if (state := state_of(world, item)) == "open" and item.items:
            names[item.id] = [world.base.message_text("pack-open-bag", bag=item.name)]
            contents[item.id] = _pack_lines(world, item.items.values(), f"{indent}  ")
        else:
            name = item.name
            if state != "open":
                name += ", " + world.base.message_text(f"state-{state}")
            names.setdefault(name, []).append(name)
    lines = []
    for key, alike in names.items():
        lines += [indent + stacked(alike)[0], *contents.get(key, ())]
    return lines


def describe_load(base: Base, character: Character) -> str:
    """Return a line with the weight that a character carries, and any delay that it causes."""
    limit, pounds = weight_allowance(base, character), format_pounds(pounds_in(character))
    if not character.stats.load_delay:
        return cached_fill(base.messages["pack-load"], pounds=pounds, limit=limit)
    return base.message_text(
        "pack-load-heavy",
        pounds=pounds,
        limit=limit,
        easy=format_pounds(limit / 2),
        percent=character.stats.load_delay,
    )


def describe_pack(world: World, character: Character) -> str:
    """Return the text of `inventory`: the items in the pack, the coins and the load."""
    # A worn item is listed only if it has contents, or a shut lid that could hide some.
    shown = [
        item
        for item in character.items.values()
        if not item.slot
        or item.items
        or (item.type.definition.container and state_of(world, item) != "open")
    ]
    base, lines = world.base, _pack_lines(world, shown, "  ")
    heading = cached_fill(base.messages["pack-heading" if lines else "pack-is-empty"])
    coins = cached_fill(base.messages["pack-coins"], coins=f"{character.progress.coins:,}")
    return "\n".join((heading, *lines, f"{coins} {describe_load(base, character)}"))
