"""Describes what a quest still asks of a player, and finds the rooms where it can be done."""

from collections.abc import Collection

from content.catalog.catalog import Catalog, zone_of
from content.schema.quests import GOAL_SECTIONS, Goal, Quest
from world.model.entities import Character
from world.model.facts.stories import QuestTask
from world.stories.goals import goal_count

_WAYS_TO_END = {"creatures": "talk", "items": "read", "rooms": "visit"}


def task_of(catalog: Catalog, goal: Goal, done: int) -> QuestTask:
    """Describe a goal by the display names of its creatures, items or rooms."""
    names = goal.subjects
    if not goal.says and (section := GOAL_SECTIONS.get(goal.kind)):
        names = tuple(getattr(catalog, section)[subject].name for subject in names)
    return QuestTask(goal.kind, names, done, goal.count, goal.says)


def tasks_of(catalog: Catalog, player: Character, quest_id: str) -> tuple[QuestTask, ...]:
    """Describe each goal of a quest, with the player's count toward it."""
    goals = catalog.quests[quest_id].goals
    return tuple(task_of(catalog, goal, goal_count(player, quest_id, goal)) for goal in goals)


def last_task(catalog: Catalog, quest: Quest) -> QuestTask | None:
    """Return the task of handing the quest in, or None if it ends by itself."""
    if quest.ends_at is None:
        return None
    section, full_id = quest.ends_at.source
    return QuestTask(_WAYS_TO_END[section], (getattr(catalog, section)[full_id].name,))


def next_rooms(catalog: Catalog, player: Character, quest_id: str) -> Collection[str]:
    """Return the rooms where the first unmet goal can be met, or else where the quest ends."""
    quest = catalog.quests[quest_id]
    for goal in quest.goals:
        if goal_count(player, quest_id, goal) < goal.count:
            return rooms_for(catalog, goal)
    return _rooms_of(catalog, *quest.ends_at.source) if quest.ends_at else ()


def rooms_for(catalog: Catalog, goal: Goal) -> Collection[str]:
    """Return the ids of the rooms in which a goal can be met."""
    if goal.room:
        return (goal.room,)
    if goal.quest and (giver := catalog.quests[goal.quest].giver):
        return _rooms_of(catalog, *giver.source)
    section = GOAL_SECTIONS.get(goal.kind, "")
    return {room for subject in goal.subjects for room in _rooms_of(catalog, section, subject)}


def _rooms_of(catalog: Catalog, section: str, full_id: str) -> Collection[str]:
    """Return where something is found. A draft's rooms count only for the draft's own things."""
    if section == "rooms":
        return (full_id,)
    rooms, zone = catalog.spawn_locations.get((section, full_id), ()), zone_of(full_id)
    return [room for room in rooms if zone_of(room) == zone or not catalog.is_draft(room)]
