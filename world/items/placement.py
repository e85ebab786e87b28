"""The only code that makes, moves or destroys an item, so that each is in exactly one place."""

from collections.abc import Iterable, Sequence

from world.characters.lockouts import lock_out
from world.model.character_progress import StoredItem
from world.model.entities import Character, Corpse, Creature, Item, Room, Spawner
from world.model.world import World
from world.rules.item_holders import Holder, containers_around, everything_in, outermost_holder
from world.rules.sheets import update_sheet


def is_durable(item: Item) -> bool:
    """Return whether the item is saved in the database.

    It is if a character carries it or left it somewhere, or if it is inside such an item.
    """
    if item.decays_at is not None:
        return not isinstance(item, Corpse)
    holder = item.holder
    return is_durable(holder) if isinstance(holder, Item) else isinstance(holder, Character)


def make_item(world: World, type_id: str, holder: Holder, source: str) -> Item:
    """Create an item in a holder, and count it in the world's ledger under `source`."""
    item = Item(world.next_id(), world.item_type(type_id))
    world.ledger.item_flow[source] += 1
    if isinstance(room := outermost_holder(holder), Room) and room.instance:
        item.stays_inside = type_id in room.instance.place.keys
    move_item(world, item, holder)
    return item


def move_item(
    world: World, item: Item, holder: Holder | None, decays_in: int | None = None
) -> None:
    """Move an item and its contents to a holder, or out of the world if the holder is None.

    Their decay timers are cancelled. With `decays_in`, they decay together after so many ticks.
    """
    moved, source = [item, *everything_in(item)] if item.items else [item], item.holder
    bearers = {outermost_holder(source), outermost_holder(holder)}
    _mark_for_saving(world, moved)
    if source is not None:
        if item.slot and isinstance(source, Character):
            set_slot(world, source, item, None)
        del source.items[item.id]
    leave_spawner(world, item)
    item.holder = holder
    if holder is not None:
        holder.items[item.id] = item
    for each in moved:
        if world.places.decaying.pop(each.id, None):
            each.decays_at = None
            world.timers.cancel("decay", each.id)
    if decays_in is not None:
        start_decay(world, item, decays_in)
    _mark_for_saving(world, moved)
    for bearer in bearers:
        if isinstance(bearer, Character):
            update_sheet(world.base, bearer)


def start_decay(world: World, item: Item, ticks: int) -> None:
    """Start the timer after which an item on the ground is destroyed."""
    item.decays_at, world.places.decaying[item.id] = world.tick + ticks, item
    world.after(ticks, "decay", item.id)
    _mark_for_saving(world, (item, *everything_in(item)))


def _mark_for_saving(world: World, items: Iterable[Item]) -> None:
    for item in items:
        if is_durable(item):
            world.ledger.moved_items[item.id] = item


def set_slot(world: World, character: Character, item: Item, slot: str | None) -> None:
    """Wear or wield an item in a slot that is free, or with None put it in the pack."""
    equipment = {place: worn for place, worn in character.equipment.items() if worn is not item}
    item.slot = slot
    if slot:
        equipment[slot] = item
    update_sheet(world.base, character, equipment=equipment)
    world.ledger.moved_items[item.id] = item
    if item.type.statistics and world.is_present(character):
        world.start_pulse(character)  # Its full health or meters may have grown.


def assemble_stored(world: World, stored: Sequence[StoredItem]) -> list[Item]:
    """Build live items from stored ones, and return the outermost with their contents inside.

    An item whose container is missing is returned as an outermost item.
    """
    items = {
        each.id: Item(each.id, world.item_type_in(each.type_id, draft=False), state=each.state)
        for each in stored
    }
    for each in stored:
        item, container = items[each.id], items.get(each.container or 0)
        if container and item not in (container, *containers_around(container)):
            item.holder, container.items[item.id] = container, item
    return [item for item in items.values() if item.holder is None]


def place_stored(world: World, character: Character, stored: Sequence[StoredItem]) -> None:
    """Give a character its stored items, without marking them as changed for the next save."""
    slots = {each.id: each.slot for each in stored}
    equipment: dict[str, Item] = {}
    for item in assemble_stored(world, stored):
        item.holder, character.items[item.id] = character, item
        if (slot := slots[item.id]) and slot not in equipment:
            item.slot, equipment[slot] = slot, item
    update_sheet(world.base, character, equipment=equipment)


def release_stored(world: World, character: Character) -> None:
    """Drop the references to the items of a character that has left the world.

    Items refer back to their holder, and that cycle would wait for a full garbage collection.
    """
    character.items, character.lost_weapon = {}, None
    update_sheet(world.base, character, equipment={})


def destroy_item(world: World, item: Item, sink: str) -> None:
    """Destroy an item and its contents, and count them in the world's ledger under `sink`.

    Items that players left in a spawned chest fall to the ground instead.
    """
    place = outermost_holder(item)
    for inner in list(item.items.values()):
        if inner.decays_at is None:
            destroy_item(world, inner, sink)
        else:
            move_item(world, inner, place, max(1, inner.decays_at - world.tick))
    if item.coins:
        world.ledger.coin_flow[sink] -= item.coins
    world.ledger.item_flow[sink] -= 1
    move_item(world, item, None)


def leave_spawner(world: World, thing: Creature | Item) -> None:
    """Detach a creature or an item from its spawner, which will replace it in time.

    In an instance, this also gives lockouts to those who had a hand in its going.
    """
    if spawner := thing.spawner:
        thing.spawner = None
        del spawner.living[thing.id]
        world.timers.cancel("refill", (spawner.id, thing.id))
        lock_out(world, spawner, thing)
        schedule_respawn(world, spawner)


def schedule_respawn(world: World, spawner: Spawner, ticks: int = 0) -> None:
    """Start the timer after which the spawner replaces one thing, by default in its usual time."""
    ticket = world.next_id()
    spawner.respawn_tickets.add(ticket)
    world.after(ticks or spawner.definition.respawn, "respawn", (spawner.id, ticket))


def schedule_refill(world: World, chest: Item) -> None:
    """Start the timer that refills a spawned chest, unless it is already running."""
    spawner = chest.spawner
    if spawner is None or not (spawner.definition.contents or spawner.definition.coins):
        return
    if world.timers.due_at("refill", (spawner.id, chest.id)) is None:
        lock_out(world, spawner, of_contents=True)
        world.after(spawner.definition.respawn, "refill", (spawner.id, chest.id))


def decay(world: World, item_id: int) -> None:
    """Destroy an item whose time on the ground has run out."""
    destroy_item(world, world.places.decaying[item_id], "decay")
