"""Shops. What a shop lists never runs out, and what players sell it waits on a short shelf."""

from typing import NamedTuple

from combat.arithmetic import percent_of
from content.defaults import ItemType
from content.phrases import capitalised, counted
from world.abilities import check_able
from world.entities import Character, Creature, Item
from world.items.facts import Bought, Sold
from world.items.inventory import check_can_carry
from world.items.placement import destroy_item, make_item, move_item
from world.refusal import Refusal
from world.state import World

SHELF_LENGTH = 20


class Ware(NamedTuple):
    type: ItemType
    second_hand: Item | None = None

    @property
    def keywords(self) -> tuple[str, ...]:
        return self.type.keywords


def shopkeepers(character: Character) -> list[Creature]:
    keepers = [
        actor
        for actor in character.room.occupants.values()
        if isinstance(actor, Creature) and actor.type.definition.shop
    ]
    if not keepers:
        raise Refusal("There is no shop here. `guide shop` shows the way to one.")
    check_able(character, "acting")
    if character.target:
        raise Refusal("You can't trade in a fight.")
    return keepers


def wares(world: World, character: Character) -> list[Ware]:
    found = []
    for keeper in shopkeepers(character):
        shop = keeper.type.definition.shop
        found += [Ware(world.item_type(type_id)) for type_id in (shop.sells if shop else ())]
        found += [Ware(item.type, item) for item in keeper.items.values()]
    return found


def offer_for(world: World, item: Item) -> int:
    return percent_of(item.type.value, world.stakes.resale_percent)


def buy(world: World, character: Character, ware: Ware) -> None:
    price, name = ware.type.value, ware.type.definition.name
    if price > character.coins:
        cost = counted(price, "coin")
        raise Refusal(f"{capitalised(name)} costs {cost}, and you have {character.coins:,}.")
    check_can_carry(world, character, ware.type)
    if item := ware.second_hand:
        move_item(world, item, character)
    else:
        item = make_item(world, ware.type.id, character, "shop")
    _pay(world, character, -price)
    world.emit(Bought(character, item, price))


def sell(world: World, character: Character, item: Item) -> None:
    keeper, offer = shopkeepers(character)[0], offer_for(world, item)
    if not offer:
        raise Refusal(f"{capitalised(keeper.names.name)} has no use for {item.definite_name}.")
    move_item(world, item, keeper)
    if len(keeper.items) > SHELF_LENGTH:
        destroy_item(world, next(iter(keeper.items.values())), "shelf")
    _pay(world, character, offer)
    world.emit(Sold(character, item, offer))


def _pay(world: World, character: Character, coins: int) -> None:
    character.coins += coins
    world.coin_flow["shop"] += coins
