"""Finds the items that a quest asks for and that a player can get only once."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping

from combat.record import Record
from content.schema.quests import Quest
from content.schema.reactions import ReactingModel, reactions_with_keys
from content.schema.renames import Renaming

Owners = Mapping[str, Mapping[str, ReactingModel]]
"""Definitions by section, and then by full id."""


class Gift(Record, frozen=True):
    """One source of an item: a reaction's `give` steps, or a quest's reward."""

    source: tuple[str, str] | None
    """The section and id of the owner that gives it; None if the quest has none."""
    number: int
    repeats: bool
    reaction_key: str = ""
    quest_id: str = ""


def find_one_time_gifts(
    owners: Owners,
    quests: Mapping[str, Quest],
    whereabouts: Container[tuple[str, str]],
    to_stored: Renaming,
) -> dict[str, list[Gift]]:
    """Return the gifts of each item that a quest asks for and that is given only once.

    An item that is also spawned, dropped, sold or given repeatedly is left out.
    """
    brought = {goal.bring for quest in quests.values() for goal in quest.goals if goal.bring}
    found: dict[str, list[Gift]] = {}
    for item_id, gift in _gifts(owners, quests, to_stored):
        if item_id in brought and ("items", item_id) not in whereabouts:
            found.setdefault(item_id, []).append(gift)
    return {
        item_id: gifts
        for item_id, gifts in found.items()
        if not any(gift.repeats for gift in gifts)
    }


def _gifts(
    owners: Owners, quests: Mapping[str, Quest], to_stored: Renaming
) -> Iterator[tuple[str, Gift]]:
    for section, definitions in owners.items():
        for owner_id, owner in definitions.items():
            giver = section, owner_id
            for key, reaction in reactions_with_keys(giver, owner.reactions, to_stored):
                for item_id, number in Counter(reaction.gifts).items():
                    yield item_id, Gift(giver, number, not reaction.is_once, key)
    for quest_id, quest in quests.items():
        source = quest.ends_at.source if quest.ends_at else None
        for item_id, number in Counter(quest.reward.items).items():
            yield item_id, Gift(source, number, quest.repeat is not None, quest_id=quest_id)
