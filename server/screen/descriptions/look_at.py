"""A creature, a character or an item, looked at closely."""

from collections.abc import Iterable

from content.catalog.defaults import ItemType
from content.schema.base import Base
from content.text.grammar import agreeing
from content.text.phrases import capitalised, clause, counted, listed, stacked
from server.screen.descriptions.gear import format_pounds, item_figures
from world.items.locks import state_of
from world.model.entities import Actor, Character, Corpse, Creature, Item
from world.model.world import World
from world.rules.item_holders import can_hold, pounds_in
from world.rules.sheets import weight_allowance
from world.stories.text_variants import description_for

_HEALTH_WORDS = (
    (100, "unhurt"),
    (80, "scratched"),
    (60, "hurt"),
    (40, "wounded"),
    (20, "badly wounded"),
    (0, "near death"),
)


def health_percent(actor: Actor) -> int:
    """In percent. Whoever lives has at least 1."""
    percent = actor.health * 100 // actor.stats.max_health
    return percent if percent > 1 else 1


def describe_condition(actor: Actor) -> str:
    """One sentence with the actor's level, its health and the effects on it."""
    condition = next(word for floor, word in _HEALTH_WORDS if health_percent(actor) >= floor)
    states = listed([condition, *(active.definition.name for active in actor.effects.values())])
    if isinstance(actor, Character):
        return f"{actor.name}, a level {actor.level} {actor.progress.race}, is {states}."
    name = actor.names.name
    return f"{capitalised(name)} (level {actor.level}) {agreeing('are', name)} {states}."


def describe_actor(world: World, actor: Actor, viewer: Character) -> str:
    if isinstance(actor, Character):
        lines = [describe_condition(actor)]
        if gear := [item.name for item in actor.equipment.values()]:
            lines.append(f"Equipped with {listed(gear)}.")
        return "\n".join(lines)
    assert isinstance(actor, Creature)
    definition = actor.type.definition
    description = description_for(world, viewer, actor)
    lines = [description] if description else []
    if definition.trainer:
        lines.append("You can `train` here.")
    if definition.shop:
        lines.append("`list` shows what is for sale.")
    if not actor.type.protected:
        lines.append(describe_condition(actor))
        lines.append(
            f"You could aim at {actor.names.his} {listed(list(actor.stats.body.parts), 'or')}."
        )
    if actor.spawner and (carried := actor.spawner.definition.gear):
        gear = [world.item_type(type_id).definition.name for type_id in carried]
        lines.append(f"Carrying {listed(gear)}.")
    return "\n".join(lines)


def describe_type(base: Base, kind: ItemType, user: Character, description: str = "") -> str:
    definition = kind.definition
    lines = [description or definition.description or f"You see {definition.name}."]
    if figures := item_figures(base, kind):
        lines.append(f"{capitalised(figures)}.")
    if (for_user := item_figures(base, kind, user)) != figures:
        lines.append(f"That is gear of level {definition.level}. For you, now: {for_user}.")
    making = [f"made of {definition.material}"] if definition.material else []
    making += [f"enchanted {definition.enchantment:+}"] if definition.enchantment else []
    if not definition.fixed:
        making.append(f"{format_pounds(kind.pounds)} lb")
        lines.append(f"{capitalised(', '.join(making))}, worth {counted(kind.value, 'coin')}.")
    return "\n".join(lines)


def describe_contents(world: World, holder: Item) -> str:
    if (state := state_of(world, holder)) != "open":
        return f"{clause(holder.definite_name, 'are')} {state}."
    contents = stacked(item.name for item in holder.items.values())
    contents += [counted(holder.coins, "coin")] if holder.coins else []
    return f"{clause(holder.definite_name, 'hold')} {listed(contents) or 'nothing'}."


def describe_item(world: World, item: Item, viewer: Character) -> str:
    lines = []
    if not isinstance(item, Corpse):
        description = description_for(world, viewer, item)
        lines.append(describe_type(world.base, item.type, viewer, description))
    return "\n".join([*lines, describe_contents(world, item)] if can_hold(item) else lines)


def _pack_lines(world: World, items: Iterable[Item], indent: str) -> list[str]:
    """In the order in which `2.bag` counts them. Each open bag is followed by what is in it."""
    names: dict[str | int, list[str]] = {}
    contents: dict[str | int, list[str]] = {}
    for item in items:
        if (state := state_of(world, item)) == "open" and item.items:
            names[item.id] = [f"{item.name}, holding:"]
            contents[item.id] = _pack_lines(world, item.items.values(), f"{indent}  ")
        else:
            name = item.name if state == "open" else f"{item.name}, {state}"
            names.setdefault(name, []).append(name)
    return [
        line
        for key, alike in names.items()
        for line in (indent + stacked(alike)[0], *contents.get(key, ()))
    ]


def describe_load(base: Base, character: Character) -> str:
    allowance = weight_allowance(base, character)
    load = f"Load: {format_pounds(pounds_in(character))} of {allowance} lb."
    if delay := character.stats.load_delay:
        return (
            f"{load} What is over {format_pounds(allowance / 2)} lb slows your swings by {delay}%."
        )
    return load


def describe_pack(world: World, character: Character) -> str:
    # What is worn is listed only for the sake of its contents, or of the lid that hides them.
    shown = (
        item
        for item in character.items.values()
        if not item.slot or item.items or state_of(world, item) != "open"
    )
    lines = _pack_lines(world, shown, "  ")
    pack = "\n".join(("You carry:", *lines)) if lines else "Your pack is empty."
    return f"{pack}\nCoins: {character.progress.coins:,}. {describe_load(world.base, character)}"
