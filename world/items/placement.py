"""The only code that makes, moves or destroys an item, so that each is in exactly one place."""

from world.entities import Actor, Character, Corpse, Creature, Item, Room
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
    """A character that gains or loses an item must be outfitted afterwards."""
    was_durable = is_durable(item)
    if item.holder is not None:
        if item.slot and isinstance(item.holder, Character):
            set_slot(world, item.holder, item, None)
        del item.holder.items[item.id]
    leave_spawner(world, item)
    item.holder = holder
    item.decays_at = None if decays_in is None else world.tick + decays_in
    if holder is not None:
        holder.items[item.id] = item
    if decays_in is not None:
        if item.id not in world.decaying:
            world.after(decays_in, "decay", item.id)
        # After a new login, a timer may be waiting on an earlier object with this id.
        world.decaying[item.id] = item
    if was_durable or is_durable(item):
        world.moved_items[item.id] = item


def set_slot(world: World, character: Character, item: Item, slot: str | None) -> None:
    """Wear or wield an item in a slot that is free, or with None put it in the pack."""
    if item.slot:
        del character.equipment[item.slot]
    item.slot = slot
    if slot:
        character.equipment[slot] = item
    world.moved_items[item.id] = item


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
        world.after(spawner.definition.respawn, "respawn", spawner.id)


def decay(world: World, item_id: int) -> None:
    item = world.decaying[item_id]
    if item.decays_at is not None and item.decays_at > world.tick:  # Dropped again since.
        world.schedule.add(item.decays_at, "decay", item_id)
        return
    del world.decaying[item_id]
    if item.decays_at is not None:
        destroy_item(world, item, "decay")
