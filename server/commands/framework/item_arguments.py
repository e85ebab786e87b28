"""Finds the items that a command's arguments name, and applies an action to each of them."""

import re
from collections.abc import Callable, Iterable

from content.text.messages import Message
from content.text.phrases import listed, stacked
from server.game.player import Player
from world.items.bulk_actions import as_bulk_action
from world.items.containers import is_claimed_by_others, visible_in
from world.items.inventory import pack_of
from world.items.locks import state_of
from world.model.entities import Corpse, Item
from world.model.refusal import Refusal
from world.rules.item_holders import can_hold
from world.rules.noun_phrases import named_in_full, parse_noun_phrase, select
from world.rules.sight import items_seen_by
from world.stories.quest_items import spare_among

MOST_REFUSALS_TOLD = 5
_AMOUNT = re.compile(r"([0-9][0-9,]{0,14}) (.+)")


def _words_for_money(player: Player) -> set[str]:
    """Return the words by which money can be named: ours, and each of those in the world's term."""
    own = f"{player.terms.word('coin')} {player.terms.word('coins')}"
    return {"coin", "coins", "gold", *own.lower().split()}


def coins_in(player: Player, text: str) -> int | None:
    """Return the amount in text such as `20 coins`. Returns None if it names a carried item."""
    amount, money = _AMOUNT.fullmatch(text), _words_for_money(player)
    if amount is None or not money.issuperset(amount[2].lower().split()):
        return None
    names = {"coin", player.terms.word("coin").lower().split()[-1]}
    things = (item for item in pack_of(player.character) if names.intersection(item.keywords))
    return None if select(text, things) else int(amount[1].replace(",", ""))


def names_coins(player: Player, text: str) -> bool:
    """Return whether the text asks for coins, as `all`, `coins` and `12 coins` do."""
    phrase = parse_noun_phrase(text)
    is_money = phrase.id is None and set(phrase.words) <= _words_for_money(player)
    return is_money and bool(phrase.words or phrase.every)


def missing_item(text: str) -> Message:
    """Return "no 'sword'" or "nothing", to say in a refusal which item was not found."""
    phrase = parse_noun_phrase(text)
    name = " ".join(phrase.words) if phrase.every or phrase.number else text
    return Message("item-none-called", text=name) if name else Message("item-none")


def items_in_pack(
    player: Player, text: str, prefer: Callable[[Item], bool] | None = None
) -> list[Item]:
    """Return the items in the pack that the text names.

    Only items that pass `prefer` are matched, unless none of those does: then the whole pack is.
    Refuses if nothing matches, and says so if the item is worn or inside a bag.
    """
    character = player.character
    pack = pack_of(character)
    belongings = visible_in(player.world, character)
    # `drop cap` means the cap on one's head, and not the cape in the pack.
    is_elsewhere = named_in_full(text, belongings) and not named_in_full(text, pack)
    if not is_elsewhere and (found := select(text, filter(prefer, pack), pack)):
        return found
    if parse_noun_phrase(text).words:
        for item in select(text, belongings)[:1]:
            if item.slot:
                raise Refusal("item-is-equipped")
            if isinstance(item.holder, Item):
                raise Refusal("item-is-in-container", container=item.holder.definite_name)
    raise Refusal("pack-lacks-item", nothing=missing_item(text))


def without_quest_items(player: Player, text: str, items: list[Item]) -> list[Item]:
    """For a bare `all`, leave out what a quest under way needs, and tell the player so."""
    if parse_noun_phrase(text).words:
        return items
    spare = spare_among(player.world, player.character, items)
    if kept := [item.name for item in items if item not in spare]:
        player.tell("kept-for-quest", items=listed(stacked(kept)), tone="notice")
    return spare


def is_worth_searching(player: Player, item: Item) -> bool:
    """Return whether a corpse or container may hold something that the player can take.

    A closed container always may, since the player cannot see into it.
    """
    may_hold = bool(item.items or item.coins) or state_of(player.world, item) != "open"
    return may_hold and not is_claimed_by_others(player.world, player.character, item)


def holders_named(
    player: Player, text: str, for_taking: bool = True, corpses_only: bool = False
) -> list[Item]:
    """Return the corpses and containers within reach that the text names.

    For taking, a holder with something in it is preferred. For putting, a container is preferred to
    a corpse.
    """
    character = player.character
    near = [*visible_in(player.world, character), *items_seen_by(character)]
    holders = [
        item for item in near if (isinstance(item, Corpse) if corpses_only else can_hold(item))
    ]
    if not parse_noun_phrase(text).words:
        return []
    if for_taking:
        return select(text, holders, prefer=lambda item: is_worth_searching(player, item))
    return select(text, holders, prefer=lambda item: not isinstance(item, Corpse))


def for_each(player: Player, items: Iterable[Item], action: Callable[[Item], None]) -> None:
    """Apply the action to each item, which onlookers read as a single event.

    A refused item does not stop the rest. The distinct refusals are raised together at the end.
    """
    refusals: dict[str, None] = {}
    with as_bulk_action(player.world, player.character):
        for item in items:
            try:
                action(item)
            except Refusal as refusal:
                refusals[player.message_text(refusal.message)] = None
    if refusals:
        raise Refusal("verbatim", text="\n".join(list(refusals)[:MOST_REFUSALS_TOLD]))
