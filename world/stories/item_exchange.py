"""Items that a reaction or a quest takes from a player, or makes for one."""

from collections import Counter
from collections.abc import Mapping, Sequence

from world.items.inventory import MOST_CARRIED
from world.items.placement import destroy_item, make_item, move_item
from world.model.entities import Character, Item
from world.model.facts.stories import Received, StillWorn, Surrendered, TooHeavyToReceive
from world.model.world import World
from world.rules.item_holders import count_in, everything_in, pounds_in
from world.rules.sheets import weight_allowance

STORY = "story"
"""The cause under which these items, and a quest's coins, are counted."""

Hindrance = StillWorn | TooHeavyToReceive


def _is_worn(player: Character, item: Item) -> bool:
    """A weapon that was knocked out of the player's hand counts, since it goes back by itself."""
    return item.slot is not None or item is player.lost_weapon


def carried(player: Character, type_id: str) -> list[Item]:
    """Those in bags too. What is worn comes last, so that a spare one is taken first."""
    found = (item for item in everything_in(player) if item.type.id == type_id)
    return sorted(found, key=lambda item: _is_worn(player, item))


def carries_all(player: Character, wanted: Mapping[str, int]) -> bool:
    held = Counter(item.type.id for item in everything_in(player)) if wanted else Counter()
    return all(held[type_id] >= count for type_id, count in wanted.items())


def hindrance_to(
    world: World, player: Character, price: Mapping[str, int], gifts: Sequence[str]
) -> Hindrance | None:
    """Why a player who has the price cannot trade it for the gifts, as a fact to tell them.

    Nothing worn is ever taken, and the gifts must fit all together once the price is paid.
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


def surrender(world: World, player: Character, item: Item) -> None:
    for inner in list(item.items.values()):
        move_item(world, inner, player)
    destroy_item(world, item, STORY)


def take(world: World, player: Character, type_id: str, count: int = 1) -> None:
    items = [item for item in carried(player, type_id) if not _is_worn(player, item)][:count]
    if items:
        world.emit(Surrendered(player, items[0], len(items)))
    for item in items:
        surrender(world, player, item)


def bestow(world: World, player: Character, type_id: str) -> None:
    world.emit(Received(player, make_item(world, type_id, player, STORY)))
