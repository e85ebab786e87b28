"""A creature, a character or an item, looked at closely."""

from content.defaults import WEAPON_SLOT, ItemType
from content.phrases import capitalised, counted, listed
from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND
from server.screen.text import spoken_time
from world.entities import Actor, Character, Corpse, Creature, Item
from world.state import World

_HEALTH_WORDS = (
    (100, "unhurt"),
    (80, "scratched"),
    (60, "hurt"),
    (40, "wounded"),
    (20, "badly wounded"),
    (0, "near death"),
)


def health_percent(actor: Actor) -> int:
    return max(1, actor.health * 100 // actor.max_health)


def pounds(weight: object) -> str:
    return f"{weight:.1f}".removesuffix(".0")


def describe_actor(world: World, actor: Actor) -> str:
    condition = next(word for floor, word in _HEALTH_WORDS if health_percent(actor) >= floor)
    states = listed([condition, *(active.definition.name for active in actor.effects.values())])
    if isinstance(actor, Character):
        lines = [f"{actor.name}, a level {actor.level} {actor.race}, is {states}."]
        if gear := [item.name for item in actor.equipment.values()]:
            lines.append(f"Equipped with {listed(gear)}.")
        return "\n".join(lines)
    assert isinstance(actor, Creature)
    definition = actor.type.definition
    lines = [definition.description] if definition.description else []
    if definition.trainer:
        lines.append("You can `train` here.")
    if definition.shop:
        lines.append("`list` shows what is for sale.")
    if not actor.type.protected:
        lines.append(f"{capitalised(actor.names.name)} (level {actor.level}) is {states}.")
        lines.append(f"You could aim at {actor.names.his} {listed(list(actor.body.parts), 'or')}.")
    if actor.spawner and (carried := actor.spawner.definition.gear):
        gear = [world.item_type(type_id).definition.name for type_id in carried]
        lines.append(f"Carrying {listed(gear)}.")
    return "\n".join(lines)


def item_figures(base: Base, kind: ItemType) -> str:
    """What an item does, in a few words."""
    if weapon := kind.armament:
        hands = ", two hands" if kind.two_handed else ""
        return (
            f"{weapon.style}, rating {weapon.factor}, {weapon.damage} {weapon.damage_type}{hands}"
        )
    if kind.slot and kind.slot != WEAPON_SLOT:
        return f"{kind.slot}, armor {kind.armor_factor}"
    potion = kind.definition.potion
    if potion is None:
        return ""
    gifts = [
        f"{base.effects[effect].name} for {spoken_time(ticks // TICKS_PER_SECOND)}"
        for effect, ticks in potion.effects.items()
    ]
    gifts += [f"{potion.heals} health"] if potion.heals else []
    gifts += [f"{potion.essence} essence"] if potion.essence else []
    return ", ".join([*gifts, "cures ills"] if potion.cures else gifts)


def describe_type(base: Base, kind: ItemType) -> str:
    definition = kind.definition
    lines = [definition.description or f"It is {definition.name}."]
    if figures := item_figures(base, kind):
        lines.append(f"{capitalised(figures)}.")
    making = [f"made of {definition.material}"] if definition.material else []
    making += [f"enchanted {definition.enchantment:+}"] if definition.enchantment else []
    if not definition.fixed:
        making.append(f"{pounds(kind.pounds)} lb")
        lines.append(f"{capitalised(', '.join(making))}, worth {counted(kind.value, 'coin')}.")
    return "\n".join(lines)


def describe_item(base: Base, item: Item) -> str:
    if not isinstance(item, Corpse):
        return describe_type(base, item.type)
    contents = [inner.name for inner in item.items.values()]
    contents += [counted(item.coins, "coin")] if item.coins else []
    return f"{capitalised(item.name)} holds {listed(contents) or 'nothing'}."
