"""Buying from shopkeepers and selling to them.

A shop's own stock never runs out. The last few items that players sold can be bought again.
"""

from zlib import crc32

from combat.arithmetic import percent_of
from combat.record import Record
from content.catalog.defaults import ItemType
from world.items.inventory import check_can_carry
from world.items.placement import destroy_item, make_item, move_item
from world.model.entities import Character, Creature, Item, Room
from world.model.facts.items import Bought, Sold
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.restrictions import check_able
from world.rules.unit_messages import coins_amount

SHELF_LENGTH = 20
_FIRST_STOCK_ID = 10**12


class Ware(Record, frozen=True):
    """An item for sale: either new stock of a type, or a particular item that a player sold."""

    type: ItemType
    second_hand: Item | None = None

    @property
    def id(self) -> int:
        """The item's id or, for new stock, a number that stands for its type and is no item's."""
        item = self.second_hand
        return item.id if item else _FIRST_STOCK_ID + crc32(self.type.id.encode())

    @property
    def name(self) -> str:
        return self.type.definition.name

    @property
    def keywords(self) -> tuple[str, ...]:
        return self.type.keywords


def _keepers_in(room: Room) -> list[Creature]:
    creatures = (actor for actor in room.occupants.values() if isinstance(actor, Creature))
    return [creature for creature in creatures if creature.type.definition.shop]


def shopkeepers(character: Character) -> list[Creature]:
    """Return the shopkeepers in the character's room, or refuse if it cannot trade here and now."""
    check_able(character, "seeing")
    keepers = _keepers_in(character.room)
    if not keepers:
        raise Refusal("shop-none-here")
    if character.combat.target:
        raise Refusal("shop-in-fight")
    return keepers


def wares(world: World, character: Character) -> list[Ware]:
    """Return what the character can buy here, or refuse if it cannot trade."""
    shopkeepers(character)
    return wares_in(world, character.room)


def wares_in(world: World, room: Room) -> list[Ware]:
    """Return all that the room's shopkeepers sell: their own stock, and what players sold them."""
    found = []
    for keeper in _keepers_in(room):
        if shop := keeper.type.definition.shop:
            found += [Ware(world.item_type(type_id)) for type_id in shop.sells]
        found += [Ware(item.type, item) for item in keeper.items.values()]
    return found


def sale_price(world: World, item: Item) -> int:
    """Return the coins that a shop pays for the item.

    It pays nothing for a quest item that is replaced when lost, which could be sold without end.
    """
    if item.type.id in world.catalog.one_time_gifts:
        return 0
    return percent_of(item.type.value, world.tables.stakes.resale_percent)


def buy(world: World, character: Character, ware: Ware) -> None:
    price = ware.type.value
    if price > character.progress.coins:
        coins = f"{character.progress.coins:,}"
        raise Refusal("buy-too-few-coins", item=ware.name, price=coins_amount(price), coins=coins)
    check_can_carry(world, character, ware.type)
    if item := ware.second_hand:
        move_item(world, item, character)
    else:
        item = make_item(world, ware.type.id, character, "shop")
    _pay(world, character, -price)
    world.emit(Bought(character, item, price))


def sell(world: World, character: Character, item: Item) -> None:
    keeper, offer = shopkeepers(character)[0], sale_price(world, item)
    if item.items:
        raise Refusal("sell-not-empty", item=item.definite_name)
    if not offer:
        raise Refusal("sell-worthless", keeper=keeper.names.name, item=item.definite_name)
    move_item(world, item, keeper)
    if len(keeper.items) > SHELF_LENGTH:
        destroy_item(world, next(iter(keeper.items.values())), "shelf")
    _pay(world, character, offer)
    world.emit(Sold(character, item, offer))


def _pay(world: World, character: Character, coins: int) -> None:
    character.progress.coins += coins
    world.ledger.coin_flow["shop"] += coins
