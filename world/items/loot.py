"""Makes corpses, and rolls the items and coins inside corpses and spawned chests."""

from collections.abc import Iterable
from functools import lru_cache

from content.catalog.defaults import ItemType, keywords_of
from content.schema import creatures, items, zone
from world.characters.lockouts import ticks_held_back
from world.items.locks import reset_container
from world.items.placement import destroy_item, is_durable, make_item, move_item, schedule_refill
from world.model.entities import Corpse, Creature, Item
from world.model.world import World
from world.rules.kill_credit import corpse_claimants


def _roll_into(world: World, holder: Item, table: Iterable[creatures.Loot], source: str) -> None:
    for line in table:
        if line.item and world.dice.chance(line.chance):
            make_item(world, world.dice.pick(line.item), holder, source)


@lru_cache(maxsize=1024)
def _corpse_type(name: str, remains: str, keywords: tuple[str, ...]) -> ItemType:
    definition = items.ItemDef.model_construct(name=name, fixed=True)
    return ItemType("", definition, keywords_of(remains, ("corpse", *keywords)))


def leave_corpse(world: World, creature: Creature) -> None:
    """Put a dead creature's corpse in its room, with its coins, its gear and its rolled loot."""
    remains = creature.stats.body.remains
    name = world.base.message_text("corpse-name", remains=remains, name=creature.name)
    corpse = Corpse(world.next_id(), _corpse_type(name, remains, creature.keywords))
    if claimants := corpse_claimants(world, creature):
        corpse.owners = frozenset(claimant.name for claimant in claimants)
        corpse.owned_until = world.tick + world.tables.fairness.corpse_claim
    world.ledger.item_flow["corpse"] += 1
    move_item(world, corpse, creature.room, world.tables.timing.corpse_decay)
    if creature.summoned:
        return
    corpse.coins = world.dice.within(creature.type.coins)
    world.ledger.coin_flow["loot"] += corpse.coins
    for type_id in creature.gear:
        make_item(world, type_id, corpse, "loot")
    _roll_into(world, corpse, creature.type.definition.loot, "loot")


def fill_container(world: World, chest: Item, spawn: zone.Spawn) -> None:
    """Replace a chest's contents with a new roll. Items that players left in it stay."""
    if chest.spawner and (wait := ticks_held_back(world, chest.spawner, of_contents=True)):
        world.after(wait, "refill", (chest.spawner.id, chest.id))
        return
    for item in [item for item in chest.items.values() if not is_durable(item)]:
        destroy_item(world, item, "refill")
    world.ledger.coin_flow["refill"] -= chest.coins
    chest.coins = world.dice.within(spawn.coins) if spawn.coins else 0
    world.ledger.coin_flow["spawn"] += chest.coins
    left_by_players = len(chest.items)
    _roll_into(world, chest, spawn.contents, "spawn")
    if len(chest.items) == left_by_players and not chest.coins:
        schedule_refill(
            world, chest
        )  # Nothing can be taken, so nothing else would start the timer.


def refill_container(world: World, spawner_id: int, item_id: int) -> None:
    """Roll a spawned chest's contents again, and return its lid to its starting state.

    If it did not lock again, one key would open every refill for everyone.
    """
    spawner = world.places.spawners.get(spawner_id)
    chest = spawner.living.get(item_id) if spawner else None
    if spawner and isinstance(chest, Item):
        fill_container(world, chest, spawner.definition)
        reset_container(world, chest)
