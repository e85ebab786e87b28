"""Commands to pick up, loot, drop, store, drink and list items."""

from functools import partial

from server.commands.framework.arguments import required, strip_filler
from server.commands.framework.item_arguments import (
    coins_in,
    for_each,
    holders_named,
    items_in_pack,
    missing_item,
    names_coins,
    without_quest_items,
)
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.descriptions.look_at import describe_pack
from world.fighting import potions
from world.items import containers, inventory
from world.items.bulk_actions import as_bulk_action
from world.items.locks import state_of
from world.model.entities import Corpse, Item
from world.model.refusal import Refusal
from world.rules.expeditions import may_drink
from world.rules.item_holders import can_hold, outermost_holder
from world.rules.noun_phrases import parse_noun_phrase, select, two_name_splits
from world.rules.restrictions import check_able
from world.rules.sight import items_seen_by, not_seen_refusal

_OUT_OF = ("from", "in", "off")
_INTO = ("in", "into", "inside")


@command("Things", "take", chainable=True)
def get(player: Player, text: str) -> None:
    """Pick things up, or take them from a corpse, a chest or a bag.

    get sword
    get all
    get 3 arrows
    get all corpse
    get gem chest
    get sword from 2.corpse
    """
    world, character = player.world, player.character
    text = required(text, "get-what").replace(" out of ", " from ")
    here = list(items_seen_by(character))
    loose = select(text, (item for item in here if not item.type.definition.fixed))
    sources = [
        (what, holders)
        for what, where in two_name_splits(text, *_OUT_OF)
        if (holders := holders_named(player, where))
    ]
    # `get all bag` empties it, as `get all corpse` does, and `get all bags` picks them up.
    if loose and not any(what.lower() == "all" and len(found) == 1 for what, found in sources):
        for_each(player, loose, partial(inventory.take, world, character))
    elif sources:
        _take_from(player, *max(sources, key=lambda source: _finds_any(player, *source)))
    elif holders := _likely_holders(player, text):
        _take_from(player, text, holders)
    elif parse_noun_phrase(text).words and (fixed := select(text, here)):
        inventory.take(world, character, fixed[0])
    elif " from " in text.lower() or "corpse" in text.lower():
        source = text.lower().rpartition(" from ")[2]
        raise not_seen_refusal(character, "get-holder-not-seen", text=source)
    else:
        raise not_seen_refusal(character, "get-not-seen", nothing=missing_item(text))


def _contents(holders: list[Item]) -> list[Item]:
    return [item for holder in holders for item in holder.items.values()]


def _holders_of_coins(player: Player, text: str, holders: list[Item]) -> list[Item]:
    """Return the holders that have coins in them, if the text asks for coins."""
    return [holder for holder in holders if holder.coins] if names_coins(player, text) else []


def _finds_any(player: Player, text: str, holders: list[Item]) -> bool:
    """Return whether the holders contain any coins or items that the text names."""
    return bool(_holders_of_coins(player, text, holders) or select(text, _contents(holders)))


def _likely_holders(player: Player, text: str) -> list[Item]:
    """Return the holders to take from when the player has named none.

    The player's own corpses come first, then any corpse, and then, if the text names an item, any
    open container.
    """
    world, character = player.world, player.character
    here = items_seen_by(character)
    corpses: list[Item] = [item for item in here if isinstance(item, Corpse)]
    own = [item for item in corpses if not containers.is_claimed_by_others(world, character, item)]
    in_sight = [
        item
        for item in (*here, *containers.visible_in(world, character))
        if can_hold(item) and state_of(world, item) == "open" and parse_noun_phrase(text).words
    ]
    found = next((each for each in (own, corpses, in_sight) if _finds_any(player, text, each)), [])
    return [holder for holder in found if _finds_any(player, text, [holder])]


def _take_from(player: Player, text: str, holders: list[Item]) -> None:
    """Take what the text names from the holders, skipping any that cannot be reached."""
    world, character = player.world, player.character
    with as_bulk_action(world, character):
        reached, refusals = [], []
        for holder in holders:
            try:
                containers.open_to_reach(world, character, holder)
                reached.append(holder)
            except Refusal as refusal:
                refusals.append(refusal)
        if not _finds_any(player, text, reached):
            if refusals:
                raise refusals[0]
            raise Refusal("get-not-inside", nothing=missing_item(text))
        for holder in _holders_of_coins(player, text, reached):
            inventory.take_coins(world, character, holder)
        items = select(text, _contents(reached))
        for_each(player, items, partial(inventory.take, world, character))


@command("Things", chainable=True)
def loot(player: Player, text: str) -> None:
    """Take everything from the corpses here. Coins are shared with your group.

    At first a corpse belongs to those who did a fair share of the killing, and to their groups.
    """
    holders = holders_named(player, text or "all.corpse", corpses_only=not text)
    if not holders:
        raise not_seen_refusal(
            player.character, "loot-no-such-corpse" if text else "loot-no-corpse"
        )
    _take_from(player, "all", holders)


@command("Things", chainable=True)
def drop(player: Player, text: str) -> None:
    """Put things on the ground, where they lie for a while before they decay.

    drop sword
    <potions:drop 2 potions>
    drop all
    """
    if coins_in(player, text) is not None:
        raise Refusal("drop-coins")
    items = without_quest_items(player, text, items_in_pack(player, required(text, "drop-what")))
    for_each(player, items, partial(inventory.drop, player.world, player.character))


@command("Things", chainable=True)
def put(player: Player, text: str) -> None:
    """Put things in a bag or a chest. A bag weighs as much as it holds.

        put gem bag
        put all.pelt in sack

    What you leave in a chest is anyone's, and decays as it would on the ground.
    """
    world, character = player.world, player.character
    readings = [
        (what, holders[0])
        for what, where in two_name_splits(text, *_INTO)
        if (holders := holders_named(player, where, for_taking=False))
    ]
    if " " not in text:
        raise Refusal("put-what")
    if not readings:
        raise not_seen_refusal(character, "put-holder-not-seen")
    pack = inventory.pack_of(character)
    what, container = max(readings, key=lambda reading: bool(select(reading[0], pack)))
    if coins_in(player, what) is not None:
        raise Refusal("put-coins")
    items = items_in_pack(player, what, lambda item: item is not container)
    if items == [container] and not parse_noun_phrase(what).words:
        raise Refusal("put-nothing-else")
    if outermost_holder(container) is not character:
        items = without_quest_items(player, what, items)
    for_each(player, items, lambda item: containers.put(world, character, item, container))


@command("Things", "drink", chainable=True)
def quaff(player: Player, text: str) -> None:
    """Drink a potion, from your pack or a bag. In a fight, it puts off your next swing."""
    world, character = player.world, player.character
    text = strip_filler(required(text, "drink-what"), "from")
    check_able(character, "acting")
    within_reach = containers.reachable_in(world, character, character)
    potions_held = (item for item in within_reach if item.type.definition.potion)
    drinks = select(text, (item for item in potions_held if may_drink(character, item)))
    potion = (drinks or items_in_pack(player, text))[0]
    if isinstance(potion.holder, Item):
        # A refusal to drink names the potion, so the bag that hides it is opened first.
        containers.open_to_reach(world, character, potion.holder)
    potions.quaff(world, character, potion)


@command("Things", chainable=True, works_unseen=True)
def inventory_(player: Player, text: str) -> None:
    """See what is in your pack. More than half your weight allowance slows your swings."""
    player.write(describe_pack(player.world, player.character))
