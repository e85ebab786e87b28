"""The only code that makes, moves or destroys an item, so that each is in exactly one place."""

from collections.abc import Iterable

from world.characters.sheets import amend
from world.entities import Actor, Character, Corpse, Creature, Item, Room, Spawner
from world.state import World


def is_durable(item: Item) -> bool:
    """A character has it, or dropped it."""
    if isinstance(item.holder, Room):
        return item.decays_at is not None and not isinstance(item, Corpse)
    return isinstance(item.holder, Character)


def make_item(world: World, type_id: str, holder: Actor | Room | Corpse, source: str) -> Item:
    item = Item(world.next_id(), world.item_type(type_id))
    world.item_flow[source] += 1
    move_item(world, item, holder)
    return item


def move_item(
    world: World, item: Item, holder: Actor | Room | Corpse | None, decays_in: int | None = None
) -> None:
    was_durable, source = is_durable(item), item.holder
    if source is not None:
        if item.slot and isinstance(source, Character):
            set_slot(world, source, item, None)
        del source.items[item.id]
    leave_spawner(world, item)
    item.holder = holder
    item.decays_at = None if decays_in is None else world.tick + decays_in
    if holder is not None:
        holder.items[item.id] = item
    if decays_in is not None:
        world.decaying[item.id] = item
        world.after(decays_in, "decay", item.id)
    elif world.decaying.pop(item.id, None):
        world.timers.cancel("decay", item.id)
    if was_durable or is_durable(item):
        world.moved_items[item.id] = item
    for bearer in (source, holder):
        if isinstance(bearer, Character):
            amend(world.base, bearer)


def set_slot(world: World, character: Character, item: Item, slot: str | None) -> None:
    """Wear or wield an item in a slot that is free, or with None put it in the pack."""
    equipment = {place: worn for place, worn in character.equipment.items() if worn is not item}
    item.slot = slot
    if slot:
        equipment[slot] = item
    amend(world.base, character, equipment=equipment)
    world.moved_items[item.id] = item


def place_stored(
    world: World, character: Character, stored: Iterable[tuple[int, str, str | None]]
) -> None:
    """Hand a character its items, by id, type and slot. The store has them so already."""
    equipment: dict[str, Item] = {}
    for item_id, type_id, slot in stored:
        item = character.items[item_id] = Item(item_id, world.item_type(type_id), character)
        if slot and slot not in equipment:
            item.slot, equipment[slot] = slot, item
    amend(world.base, character, equipment=equipment)


def release_stored(world: World, character: Character) -> None:
    """Let go of the items of one who has left, whose cycle would wait for a full collection."""
    character.items, character.lost_weapon = {}, None
    amend(world.base, character, equipment={})


def destroy_item(world: World, item: Item, sink: str) -> None:
    if isinstance(item, Corpse):
        for inner in list(item.items.values()):
            destroy_item(world, inner, sink)
        world.coin_flow[sink] -= item.coins
    world.item_flow[sink] -= 1
    move_item(world, item, None)


def leave_spawner(world: World, thing: Creature | Item) -> None:
    if spawner := thing.spawner:
        thing.spawner = None
        del spawner.living[thing.id]
        await_respawn(world, spawner)


def await_respawn(world: World, spawner: Spawner) -> None:
    ticket = world.next_id()
    spawner.awaited.add(ticket)
    world.after(spawner.definition.respawn, "respawn", spawner.id, ticket)


def decay(world: World, item_id: int, _: object) -> None:
    destroy_item(world, world.decaying[item_id], "decay")
