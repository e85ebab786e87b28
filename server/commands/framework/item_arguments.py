"""Which items a command's words mean, and doing one thing to each of them."""

import re
from collections.abc import Callable, Iterable

from content.text.phrases import listed, stacked
from server.game.player import Player
from world.items.bulk_actions import as_bulk_action
from world.items.containers import is_claimed_by_others, visible_in
from world.items.inventory import pack_of
from world.items.locks import state_of
from world.model.entities import Corpse, Item
from world.model.refusal import Refusal
from world.rules.item_holders import can_hold
from world.rules.noun_phrases import named_in_full, parse, select
from world.rules.sight import items_seen_by
from world.stories.quest_items import spare_among

MOST_REFUSALS_TOLD = 5
_COINS = re.compile(r"([0-9][0-9,]{0,14}) (?:coins?|gold(?: coins?)?)", re.IGNORECASE)


def coins_in(player: Player, text: str) -> int | None:
    """The amount in `20 coins`, unless the pack has something of that name."""
    amount = _COINS.fullmatch(text)
    things = (item for item in pack_of(player.character) if "coin" in item.keywords)
    return int(amount[1].replace(",", "")) if amount and not select(text, things) else None


def names_coins(text: str) -> bool:
    """As `all`, `coins` and `12 coins` do."""
    phrase = parse(text)
    return set(phrase.words) <= {"coin", "coins", "gold"} and bool(phrase.words or phrase.every)


def not_found(sentence: str, text: str) -> Refusal:
    """The sentence has {} for what was asked for."""
    phrase = parse(text)
    wanted = " ".join(phrase.words) if phrase.every or phrase.number else text
    return Refusal(sentence.format(f"no '{wanted}'" if wanted else "nothing"))


def carried(player: Player, text: str, wanted: Callable[[Item], bool] | None = None) -> list[Item]:
    """From the pack, those that the command wants first. What is worn or in a bag is refused."""
    character = player.character
    pack = pack_of(character)
    belongings = visible_in(player.world, character)
    # `drop cap` means the cap on one's head, and not the cape in the pack.
    is_elsewhere = named_in_full(text, belongings) and not named_in_full(text, pack)
    if not is_elsewhere and (found := select(text, filter(wanted, pack), pack)):
        return found
    if parse(text).words:
        for item in select(text, belongings)[:1]:
            if item.slot:
                raise Refusal("You are using that. `remove` it first.")
            if isinstance(item.holder, Item):
                raise Refusal(f"That is in {item.holder.definite_name}. `get` it first.")
    raise not_found("You have {} in your pack.", text)


def without_quest_items(player: Player, text: str, items: list[Item]) -> list[Item]:
    """For a bare `all`, leave out what a quest under way needs, and tell the player so."""
    if parse(text).words:
        return items
    spare = spare_among(player.world, player.character, items)
    if kept := [item.name for item in items if item not in spare]:
        player.write(f"You keep {listed(stacked(kept))} for a quest.", "notice")
    return spare


def is_worth_searching(player: Player, item: Item) -> bool:
    """Whether it may hold something for the player. There is no telling with one that is shut."""
    may_hold = bool(item.items or item.coins) or state_of(player.world, item) != "open"
    return may_hold and not is_claimed_by_others(player.world, player.character, item)


def holders_named(
    player: Player, text: str, for_taking: bool = True, corpses_only: bool = False
) -> list[Item]:
    """Corpses and containers within reach. To take from, one with something in it is likelier."""
    character = player.character
    near = [*visible_in(player.world, character), *items_seen_by(character)]
    holders = [
        item for item in near if (isinstance(item, Corpse) if corpses_only else can_hold(item))
    ]
    if not parse(text).words:
        return []
    if for_taking:
        return select(text, holders, rather=lambda item: is_worth_searching(player, item))
    return select(text, holders, rather=lambda item: not isinstance(item, Corpse))


def for_each(player: Player, items: Iterable[Item], action: Callable[[Item], None]) -> None:
    """Others hear of it once. One refusal does not stop the rest, and none is told twice."""
    refusals: dict[str, None] = {}
    with as_bulk_action(player.world, player.character):
        for item in items:
            try:
                action(item)
            except Refusal as refusal:
                refusals[str(refusal)] = None
    if refusals:
        raise Refusal("\n".join(list(refusals)[:MOST_REFUSALS_TOLD]))
