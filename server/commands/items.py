"""Possessions."""

import re
from functools import partial

from content.defaults import WEAPON_SLOT
from server.accounts.consent import Consent
from server.commands.arguments import for_each, items_among, required, willing_character, without
from server.commands.registry import command
from server.game.player import Player
from server.screen.rooms import tallied
from server.screen.things import item_figures, pounds
from world.characters.sheets import load_of, weight_allowance
from world.entities import Corpse, Item
from world.items import inventory
from world.items.inventory import pack_of
from world.nouns import means_many, select
from world.refusal import Refusal

TOPIC = "Things"
_COINS = re.compile(r"([0-9]{1,12}) (?:coins?|gold)", re.IGNORECASE)
_TO = re.compile(" to$", re.IGNORECASE)
_FROM = re.compile(r"(.+?) (?:from (.+)|((?:[0-9]+\.|all\.)?corpses?))", re.IGNORECASE)


def carried(player: Player, text: str) -> list[Item]:
    """From the pack; what is worn or wielded must be taken off first."""
    character = player.character
    pack = pack_of(character)
    if (
        not select(text, pack)
        and not means_many(text)
        and select(text, character.equipment.values())
    ):
        raise Refusal("You are using that. `remove` it first.")
    return items_among(text, pack, "You have {} in your pack.")


@command(TOPIC, "take")
def get(player: Player, text: str) -> None:
    """Pick things up, or take them from a corpse.

    get sword
    get all
    get all.arrow
    get all corpse
    get sword from 2.corpse
    """
    room = player.character.room
    if source := _FROM.fullmatch(required(text, "Get what?")):
        _empty(player, source[1], source[2] or source[3])
        return
    here = list(room.items.values())
    if means_many(text):
        here = [item for item in here if not item.type.definition.fixed]
    if not select(text, here) and any(isinstance(item, Corpse) for item in room.items.values()):
        _empty(player, text, "all.corpse")
        return
    items = items_among(text, here, "You see {} to pick up.")
    for_each(items, partial(inventory.take, player.world, player.character))


def _empty(player: Player, text: str, source: str) -> None:
    """Plain `corpse` means the first that still holds anything."""
    character = player.character
    corpses = [item for item in character.room.items.values() if isinstance(item, Corpse)]
    if not source[0].isdigit():
        corpses.sort(key=lambda corpse: not (corpse.items or corpse.coins))
    chosen = select("all.corpse" if source.lower() == "corpses" else source, corpses)
    if not chosen:
        raise Refusal(f"You see no {'such ' if corpses else ''}corpse here.")
    purses = [
        corpse for corpse in chosen if corpse.coins and text.lower() in ("all", "coins", "gold")
    ]
    for corpse in purses:
        inventory.take_coins(player.world, character, corpse)
    contents = [item for corpse in chosen for item in corpse.items.values()]
    if not purses or select(text, contents):
        items = items_among(text, contents, "You find {} to take.")
        for_each(items, partial(inventory.take, player.world, character))


@command(TOPIC)
def loot(player: Player, text: str) -> None:
    """Take everything from the corpses here. Coins are shared with your group."""
    _empty(player, "all", text or "all.corpse")


@command(TOPIC)
def drop(player: Player, text: str) -> None:
    """Put things on the ground, where they lie for a while before they decay.

    drop sword
    drop all
    """
    if _COINS.fullmatch(text):
        raise Refusal("Coins are too easily lost. You can `give` them to someone.")
    items = carried(player, required(text, "Drop what?"))
    for_each(items, partial(inventory.drop, player.world, player.character))


@command(TOPIC)
def give(player: Player, text: str, consent: Consent) -> None:
    """Hand something to another player.

    give sword bob
    give 20 coins to bob
    """
    what, _, whom = text.rpartition(" ")
    what = required(_TO.sub("", what.strip()).strip(), "Give what, to whom?")
    giver, receiver = player.character, willing_character(player, whom, consent)
    if coins := _COINS.fullmatch(what):
        inventory.give_coins(player.world, giver, int(coins[1]), receiver)
        return
    items = carried(player, what)
    for_each(items, lambda item: inventory.give(player.world, giver, item, receiver))


def _equip(player: Player, text: str, weapons: bool) -> None:
    character = player.character
    pack = pack_of(character)
    fitting = [
        item for item in pack if item.type.slot and (item.type.slot == WEAPON_SLOT) == weapons
    ]
    if (
        not select(text, pack)
        and not means_many(text)
        and select(text, character.equipment.values())
    ):
        raise Refusal("You are using that already.")
    if means_many(text):
        for item in items_among(
            text, fitting, f"You have {{}} to {'wield' if weapons else 'wear'}."
        ):
            if not inventory.in_the_way_of(character, item.type):
                inventory.equip(player.world, character, item)
            else:
                player.write(f"Something else is in the place of {item.definite_name}.")
    else:
        item = (select(text, fitting) or carried(player, text))[0]
        inventory.equip(player.world, character, item)


@command(TOPIC)
def wield(player: Player, text: str) -> None:
    """Take a weapon in hand, in place of the one you hold."""
    _equip(player, required(text, "Wield what?"), weapons=True)


@command(TOPIC)
def wear(player: Player, text: str) -> None:
    """Put on armor or a shield, in place of what you have there.

    wear cap
    wear all    fills every empty slot
    """
    _equip(player, required(text, "Wear what?"), weapons=False)


@command(TOPIC, "unwield")
def remove(player: Player, text: str) -> None:
    """Take off armor, or put your weapon away."""
    character = player.character
    items = items_among(
        required(text, "Remove what?"), character.equipment.values(), "You are using {}."
    )
    for_each(items, partial(inventory.unequip, player.world, character))


@command(TOPIC, "drink")
def quaff(player: Player, text: str) -> None:
    """Drink a potion. In a fight, it puts off your next swing."""
    text = without(required(text, "Drink what?"), "from")
    potions = [item for item in pack_of(player.character) if item.type.definition.potion]
    inventory.quaff(
        player.world, player.character, (select(text, potions) or carried(player, text))[0]
    )


@command(TOPIC)
def inventory_(player: Player, text: str) -> None:
    """See what is in your pack. More than half your weight allowance slows your swings."""
    character = player.character
    names = [f"  {item.name}" for item in pack_of(character)]
    player.write(f"You carry:\n{tallied(names)}" if names else "Your pack is empty.")
    allowance = weight_allowance(player.world.base, character)
    player.write(
        f"Coins: {character.coins:,}. Load: {pounds(load_of(character))} of {allowance} lb."
    )


@command(TOPIC, "worn")
def equipment(player: Player, text: str) -> None:
    """See what you wield and wear."""
    base, worn = player.world.base, player.character.equipment
    slots = [slot for slot in dict.fromkeys((WEAPON_SLOT, *base.slots, *worn)) if slot in worn]
    if not slots:
        raise Refusal("You wield nothing and wear nothing.")
    rows = [
        (slot, worn[slot].name, item_figures(base, worn[slot].type).removeprefix(f"{slot}, "))
        for slot in slots
    ]
    player.table(("", "", ""), rows)
