"""Takes items from players and gives them new ones, for reactions and quests."""

from collections import Counter
from collections.abc import Mapping, Sequence

from world.items.inventory import MOST_CARRIED
from world.items.placement import destroy_item, make_item, move_item
from world.model.entities import Character, Item
from world.model.facts.stories import HandedOver, Received, StillWorn, TooHeavyToReceive
from world.model.world import World
from world.rules.item_holders import count_in, everything_in, pounds_in
from world.rules.sheets import weight_allowance

STORY = "story"
"""The cause under which the world's ledger counts these items, and quests' coins."""

TradeObstacle = StillWorn | TooHeavyToReceive


def _is_worn(player: Character, item: Item) -> bool:
    """Return whether the item is equipped, or is a disarmed weapon that will be wielded again."""
    return item.slot is not None or item is player.lost_weapon


def carried(player: Character, type_id: str) -> list[Item]:
    """Return the player's items of one type, in bags too, with spare ones before worn ones."""
    found = (item for item in everything_in(player) if item.type.id == type_id)
    return sorted(found, key=lambda item: _is_worn(player, item))


def carries_all(player: Character, required: Mapping[str, int]) -> bool:
    held = Counter(item.type.id for item in everything_in(player)) if required else Counter()
    return all(held[type_id] >= count for type_id, count in required.items())


def trade_obstacle(
    world: World, player: Character, price: Mapping[str, int], gifts: Sequence[str]
) -> TradeObstacle | None:
    """Return a fact that says why the player cannot trade the price for the gifts, or None.

    The player is known to carry the price. Nothing worn is ever taken, and the gifts must fit all
    together once the price is paid.
    """
    paid = [item for type_id, count in price.items() for item in carried(player, type_id)[:count]]
    for item in paid:
        if _is_worn(player, item):
            return StillWorn(player, item)
    if not gifts:
        return None
    count = count_in(player) - len(paid)
    pounds = pounds_in(player) - sum(item.type.pounds for item in paid)
    for kind in map(world.item_type, gifts):
        count, pounds = count + 1, pounds + kind.pounds
        if count > MOST_CARRIED or pounds > weight_allowance(world.base, player):
            return TooHeavyToReceive(player, kind.definition.name)
    return None


def take_item(world: World, player: Character, item: Item) -> None:
    """Destroy an item that the player hands over. The player keeps whatever was inside it."""
    for inner in list(item.items.values()):
        move_item(world, inner, player)
    destroy_item(world, item, STORY)


def take_items(world: World, player: Character, type_id: str, count: int = 1) -> None:
    """Take up to `count` items of a type from the player, leaving any that are worn."""
    items = [item for item in carried(player, type_id) if not _is_worn(player, item)][:count]
    if items:
        world.emit(HandedOver(player, items[0], len(items)))
    for item in items:
        take_item(world, player, item)


def give_new_item(world: World, player: Character, type_id: str) -> None:
    """Create an item in the player's pack, and report it."""
    world.emit(Received(player, make_item(world, type_id, player, STORY)))
