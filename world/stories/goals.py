"""The goals of quests and lessons: which events advance a goal, and how far along it is."""

from collections import Counter
from collections.abc import Iterator

from combat.record import Record
from content.schema.quests import Goal, GoalKind, Quest
from world.model.entities import Character, Creature
from world.model.facts import Fact
from world.model.facts.fighting import Answered, Fell
from world.model.facts.items import Bought, Equipped, Gave, Took
from world.model.facts.places import Arrived
from world.model.facts.stories import Addressed, FlagSet, QuestFinished, Received
from world.model.story_state import QuestProgress
from world.model.world import World
from world.rules.kill_credit import killers_of
from world.stories.flags import flag_count
from world.stories.item_exchange import carried, carries_all

GOAL_FACTS = (
    Fell,
    Answered,
    Arrived,
    Took,
    Bought,
    Gave,
    Equipped,
    Received,
    FlagSet,
    QuestFinished,
)
"""The facts that can advance a goal. `talk` counts its own, since it may also end the quest."""


class GoalEvent(Record, frozen=True):
    """Something that a player did which a goal may count, such as killing a type of creature."""

    player: Character
    kind: GoalKind
    subject: str
    is_summoned_kill: bool = False
    """Whether it is the kill of a summoned creature, which repeatable quests do not count."""
    flag_count: int = 0

    def advances(self, goal: Goal) -> bool:
        named = goal.subjects
        return goal.kind == self.kind and (self.subject in named or named == ("any",))


def goal_events_in(world: World, fact: Fact) -> Iterator[GoalEvent]:
    """Yield the events in a fact that goals may count, one for each player who gets the credit."""
    match fact:
        case Fell(Creature() as slain):
            for player in killers_of(world, slain):
                yield GoalEvent(player, "kill", slain.type.id, slain.summoned > 0)
        case Answered(Character() as player) if fact.right:
            yield GoalEvent(player, "answer", fact.needed)
        case Arrived(Character() as player):
            yield GoalEvent(player, "visit", player.room.id)
        case Took(Character() as player) | Bought(Character() as player) | Received(player):
            yield GoalEvent(player, "bring", fact.item.type.id)
        case Gave(_, Character() as player, item):
            yield GoalEvent(player, "bring", item.type.id)
        case Equipped(Character() as player, item):
            yield GoalEvent(player, "wear", item.type.id)
        case Addressed(player, creature, is_question=False):
            yield GoalEvent(player, "talk", creature.type.id)
        case FlagSet(player, flag_id, count):
            yield GoalEvent(player, "flag", flag_id, flag_count=count)
        case QuestFinished(player, quest_id):
            yield GoalEvent(player, "quest", quest_id)


def is_already_met(world: World, player: Character, goal: Goal) -> bool:
    """Return whether the player meets the goal as things stand, without doing anything more."""
    subject = goal.subjects[0]
    match goal.kind:
        case "bring":
            return len(carried(player, subject)) >= goal.count
        case "visit":
            return player.room.id == subject
        case "flag":
            return flag_count(world, player, subject) >= goal.count
        case "quest":
            return progress_of(player, subject).times_done > 0
        case "wear":
            return any(item.type.id in goal.subjects for item in player.equipment.values())
    return False


def quest_for(world: World, player: Character, quest_id: str) -> Quest | None:
    """Return the quest's definition as this player sees it.

    It is None if the quest was removed, or if it is in a draft zone and the player is not.
    """
    is_hidden = world.catalog.is_draft(quest_id) and not player.room.is_draft
    return None if is_hidden else world.catalog.quests.get(quest_id)


def progress_of(player: Character, quest_id: str) -> QuestProgress:
    """Return the player's progress in a quest, which is empty for one never begun."""
    return player.progress.quests.get(quest_id) or QuestProgress()


def tally_key(goal: Goal) -> str:
    """Return the key that a player's count for this goal is stored under.

    It is not the goal's position, so that a builder may add and reorder goals.
    """
    return " ".join((goal.kind, *goal.subjects))


def goal_count(player: Character, quest_id: str, goal: Goal) -> int:
    """Return the player's count toward a goal, up to the number that the goal asks for."""
    if goal.bring:
        return min(goal.count, len(carried(player, goal.bring)))
    tallies = progress_of(player, quest_id).goal_counts or {}
    return min(goal.count, tallies.get(tally_key(goal), 0))


def required_items(quest: Quest) -> Counter[str]:
    """Count the items of each type that the quest asks the player to bring."""
    return Counter(goal.bring for goal in quest.goals if goal.bring for _ in range(goal.count))


def is_ready_to_finish(player: Character, quest_id: str, quest: Quest) -> bool:
    """Return whether the quest is under way and the player has met all of its goals."""
    if progress_of(player, quest_id).goal_counts is None:
        return False
    are_met = all(goal_count(player, quest_id, goal) == goal.count for goal in quest.goals)
    return are_met and carries_all(player, required_items(quest))
