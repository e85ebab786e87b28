"""The items that a player's open quests need, and replacing those that were given only once.

Shops do not buy such an item and a bounty gets no replacement, so losing one on purpose earns
nothing.
"""

from collections import Counter
from collections.abc import Iterable

from content.catalog.one_time_gifts import Gift
from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Character, Item, Room
from world.model.facts.stories import ReplacementDelayed
from world.model.world import World
from world.rules.item_holders import everything_in
from world.stories import item_exchange
from world.stories.flags import is_marked, set_mark
from world.stories.goals import progress_of, quest_for, required_items
from world.stories.reaction_owners import ReactionOwner, source_of

TICKS_BETWEEN_REPLACEMENTS = 10 * 60 * TICKS_PER_SECOND


def needed_items(world: World, player: Character, with_repeats: bool = True) -> Counter[str]:
    """Count the items of each type that the player's active quests ask for.

    Without `with_repeats`, quests that the player has finished before are left out.
    """
    needed: Counter[str] = Counter()
    for quest_id, progress in player.progress.quests.items():
        is_counted = progress.goal_counts is not None and (with_repeats or not progress.times_done)
        if is_counted and (quest := quest_for(world, player, quest_id)):
            needed += required_items(quest)
    return needed


def spare_among(world: World, player: Character, items: Iterable[Item]) -> list[Item]:
    """Return those of the items that the player could give up and still finish active quests."""
    needed = needed_items(world, player)
    held = Counter(item.type.id for item in everything_in(player))
    spare = []
    for item in items:
        going = Counter(each.type.id for each in (item, *everything_in(item)))
        if all(held[type_id] - count >= needed[type_id] for type_id, count in going.items()):
            held -= going
            spare.append(item)
    return spare


def _was_given(world: World, player: Character, gift: Gift) -> bool:
    if gift.quest_id:
        return progress_of(player, gift.quest_id).times_done > 0
    return is_marked(world, player, gift.reaction_key)


def _is_from(gift: Gift, owner: ReactionOwner) -> bool:
    """Return whether the owner gave this gift. A reward with no giver is replaced by any room."""
    return gift.source == source_of(owner) if gift.source else isinstance(owner, Room)


def lost_items(
    world: World, player: Character, owner: ReactionOwner, reaction_key: str = ""
) -> list[str]:
    """Return the type ids of the owner's one-time gifts that the player needs and has lost.

    With `reaction_key`, only the gifts of that one reaction count.
    """
    lost = []
    for item_id, needed in needed_items(world, player, with_repeats=False).items():
        gifts = world.catalog.one_time_gifts.get(item_id, ())
        given = [gift for gift in gifts if _was_given(world, player, gift)]
        if any(_is_from(gift, owner) and reaction_key in ("", gift.reaction_key) for gift in given):
            due = min(needed, sum(gift.number for gift in given))
            lost += [item_id] * (due - len(item_exchange.carried(player, item_id)))
    return lost


def replace_lost(
    world: World, player: Character, owner: ReactionOwner, quietly: bool = False
) -> None:
    """Give the owner's lost gifts again. Unless `quietly`, say why one cannot be had yet."""
    for item_id, number in Counter(lost_items(world, player, owner)).items():
        mark = f"replaced {world.catalog.to_stored('items', item_id)}"
        obstacle: item_exchange.TradeObstacle | ReplacementDelayed | None
        if is_marked(world, player, mark):
            name = world.item_type(item_id).definition.name
            obstacle = ReplacementDelayed(player, name, player.progress.marks[mark] - world.now)
        else:
            obstacle = item_exchange.trade_obstacle(world, player, {}, [item_id] * number)
        if obstacle is None:
            set_mark(world, player, mark, TICKS_BETWEEN_REPLACEMENTS)
            for _ in range(number):
                item_exchange.give_new_item(world, player, item_id)
        elif not quietly:
            world.emit(obstacle)
