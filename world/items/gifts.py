"""Giving items and coins to other players.

An item that would weigh a stranger down is only offered, and moves when they accept it.
"""

from world.items.inventory import MOST_CARRIED, check_can_carry
from world.items.placement import move_item
from world.model.entities import Character, GiftOffer, Item
from world.model.facts.items import Gave, GaveCoins, Offered
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.item_holders import count_in, everything_in, pounds_in, weight_of
from world.rules.restrictions import check_able
from world.rules.sheets import weight_allowance
from world.rules.unit_messages import coins_amount


def _check_can_give(giver: Character, receiver: Character) -> None:
    if receiver is giver:
        raise Refusal("give-to-self")
    check_able(giver, "acting")


def _needs_no_consent(world: World, giver: Character, item: Item, receiver: Character) -> bool:
    """Return whether the item can be handed over without the receiver accepting it first.

    Followers and members of the giver's group have agreed to any gift. Anyone else is handed only
    what keeps their load light.
    """
    if receiver.party.leader is giver or giver in (receiver.party.group or ()):
        return True
    percent = world.tables.fairness.unasked_load
    pounds = pounds_in(receiver) + weight_of(item)
    count = count_in(receiver) + count_in(item) + 1
    return (
        100 * pounds <= percent * weight_allowance(world.base, receiver)
        and 100 * count <= percent * MOST_CARRIED
    )


def give(world: World, giver: Character, item: Item, receiver: Character) -> None:
    """Hand an item to another player, or offer it if they have to accept it first.

    A player in a fight takes only potions, since even a friend's gift would slow their swing.
    """
    _check_can_give(giver, receiver)
    if receiver.combat.target and item.type.definition.potion is None:
        raise Refusal("give-receiver-fighting", name=receiver.name)
    check_can_carry(world, receiver, item, is_gift=True)
    if _needs_no_consent(world, giver, item, receiver):
        _hand_over(world, giver, item, receiver)
        return
    lapses_at = world.tick + world.tables.fairness.offer_lapses
    still_held = {key: offer for key, offer in giver.offered.items() if key in giver.items}
    giver.offered = still_held | {item.id: GiftOffer(receiver.id, lapses_at, _content_ids(item))}
    world.emit(Offered(giver, receiver, item))


def _content_ids(item: Item) -> tuple[int, ...]:
    return tuple(inner.id for inner in everything_in(item))


def _hand_over(world: World, giver: Character, item: Item, receiver: Character) -> None:
    giver.offered = {key: offer for key, offer in giver.offered.items() if key != item.id}
    move_item(world, item, receiver)
    world.emit(Gave(giver, receiver, item))


def offered_by(world: World, giver: Character, receiver: Character) -> list[Item]:
    """Return the items that the giver is offering to the receiver.

    An offer ends when it expires, when its item is equipped, or when a bag's contents change.
    """
    return [
        item
        for item_id, offer in giver.offered.items()
        if offer.receiver == receiver.id and world.tick < offer.expires_at
        if (item := giver.items.get(item_id))
        and not item.slot
        and _content_ids(item) == offer.contents
    ]


def accept(world: World, receiver: Character, item: Item, giver: Character) -> None:
    """Take an item that the giver has offered, if the offer still stands."""
    check_able(receiver, "acting")
    if giver.room is not receiver.room or item not in offered_by(world, giver, receiver):
        raise Refusal("accept-not-offered", name=giver.name)
    check_can_carry(world, receiver, item)
    _hand_over(world, giver, item, receiver)


def give_coins(world: World, giver: Character, amount: int, receiver: Character) -> None:
    _check_can_give(giver, receiver)
    # A losing fighter could otherwise hand its purse to a friend, and lose nothing by dying.
    if giver.combat.target:
        raise Refusal("give-coins-in-fight")
    if not 0 < amount <= giver.progress.coins:
        raise Refusal("give-coins-too-few", coins=coins_amount(giver.progress.coins))
    giver.progress.coins -= amount
    receiver.progress.coins += amount
    world.emit(GaveCoins(giver, receiver, amount))
