"""The commands `give` and `accept`."""

from content.text.phrases import listed
from server.accounts.sanctions import ContactRules
from server.commands.framework.arguments import character_here, friend_here, willing_character
from server.commands.framework.item_arguments import (
    coins_in,
    for_each,
    items_in_pack,
    without_quest_items,
)
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.roster import Roster
from server.game.word_matching import MOST_LISTED
from server.screen.gmcp.offers import Choice
from world.items import gifts
from world.model.entities import Creature
from world.model.refusal import Refusal
from world.rules.noun_phrases import SELF_WORDS, find, select, two_name_splits
from world.rules.sight import actors_seen_by
from world.stories.talk import give_to


def _gift_and_receiver(player: Player, text: str) -> tuple[str, str]:
    """Split the text of `give` into the words for the gift and for the receiver.

    Prefers a split in which both are found, and otherwise the one that gives the clearest refusal.
    """
    character = player.character

    def parts_found(reading: tuple[str, str]) -> tuple[bool, bool]:
        what, whom = reading
        return (
            whom.lower() in SELF_WORDS or find(whom, actors_seen_by(character)) is not None,
            coins_in(player, what) is not None or bool(select(what, character.items.values())),
        )

    readings = list(two_name_splits(text, "to"))
    if not readings:
        raise Refusal("give-what")
    best = max(readings, key=parts_found)
    swapped = max(((what, whom) for whom, what in readings), key=parts_found)
    return swapped if all(parts_found(swapped)) and not all(parts_found(best)) else best


@command("Things", chainable=True)
def give(player: Player, text: str, contact_rules: ContactRules, roster: Roster) -> None:
    """Hand something to someone.

        give sword bob
        <potions:give 2 potions to bob>
        give 20 coins to bob

    What would weigh them down is only offered, until they `accept` it. Your group and those who
    follow you take anything at once.
    """
    world, giver = player.world, player.character
    what, whom = _gift_and_receiver(player, text)
    creature = friend_here(player, whom)
    if isinstance(creature, Creature) and coins_in(player, what) is None:
        give_to(world, giver, creature, items_in_pack(player, what)[0])
        return
    receiver = willing_character(player, whom, contact_rules)
    if (coins := coins_in(player, what)) is not None:
        gifts.give_coins(world, giver, coins, receiver)
        return
    items = without_quest_items(player, what, items_in_pack(player, what))
    try:
        for_each(player, items, lambda item: gifts.give(world, giver, item, receiver))
    finally:
        if set(items).intersection(gifts.offered_by(world, giver, receiver)):
            player.tell("give-awaits-accept", name=receiver.name)
            other, name = roster.by_id[receiver.id], giver.name.lower()
            other.tell("give-accept-hint", name=name, tone="notice")
            choice = Choice(other.message_text("offer-accept"), f"accept {name}")
            other.offer(other.message_text("offer-gift", name=giver.name), [choice])


@command("Things", chainable=True)
def accept(player: Player, text: str) -> None:
    """Take what someone has offered you. An offer that you leave alone soon lapses.

    accept
    accept bob
    """
    world, receiver = player.world, player.character
    others = [character_here(player, text)] if text else receiver.room.characters.values()
    offers = {
        giver: items for giver in others if (items := gifts.offered_by(world, giver, receiver))
    }
    if not offers:
        raise Refusal("accept-no-offer")
    if len(offers) > 1:
        names = [giver.name for giver in offers][:MOST_LISTED]
        raise Refusal("accept-whose", names=listed(names, "or"))
    ((giver, items),) = offers.items()
    for_each(player, items, lambda item: gifts.accept(world, receiver, item, giver))
