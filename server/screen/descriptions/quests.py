"""Describes quest tasks for the journal and for announcements, and hints at quests in a room."""

from collections.abc import Iterable

from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.phrases import Names, definite, listed, render
from world.model.entities import Character, Creature, Item
from world.model.facts.stories import QuestTask
from world.model.world import World
from world.stories.quests import quests_offered_by, quests_ready_at
from world.stories.reaction_owners import source_of

MAX_NAMED = 3
_NO_ONE = Names("", "", "", "", "")
_OF_ONE_THING = ("talk", "read")


def _worded(base: Base, message: str, **words: object) -> str:
    return render(base.messages[message], "onlooker", _NO_ONE, _NO_ONE, words)


def task_text(base: Base, task: QuestTask) -> str:
    """Return a task as a sentence with its progress, such as `Kill a cellar rat (2 of 5).`"""
    names = [definite(name) if task.kind in _OF_ONE_THING else name for name in task.names]
    message = "task-answer-any" if task.names == ("any",) else f"task-{task.kind}"
    text = task.says or _worded(base, message, name=listed(names[:MAX_NAMED], "or"))
    if task.needed > 1:
        return _worded(base, "task-tally", task=text.rstrip("."), done=task.done, of=task.needed)
    return text if text[-1] in ".!?" else f"{text}."


def tasks_text(base: Base, tasks: Iterable[QuestTask]) -> str:
    return " ".join(task_text(base, task) for task in tasks)


def quest_hint(world: World, player: Character, owner: Creature | Item) -> str:
    """Return a hint that talking to or reading `owner` would start or end a quest, or ""."""
    way = "talk" if isinstance(owner, Creature) else "read"
    if quests_ready_at(world, player, owner):
        return _worded(world.base, f"{way}-to-finish", name=definite(owner.name))
    if quests_offered_by(world, player, owner):
        return _worded(world.base, f"{way}-to-begin", name=definite(owner.name))
    return ""


def quest_hints(world: World, player: Character) -> tuple[str, ...]:
    """Return the quest hints for the player's room, one for each kind of creature or item."""
    room, catalog = player.room, world.catalog
    dealers: dict[tuple[str, str], Creature | Item] = {}
    for owner in (*room.occupants.values(), *room.items.values()):
        if isinstance(owner, Creature | Item):
            source = source_of(owner)
            if source in catalog.quests_by_giver or source in catalog.quests_by_receiver:
                dealers[source] = owner
    return tuple(filter(None, (quest_hint(world, player, owner) for owner in dealers.values())))


def format_record_time(ticks: int) -> Message:
    """Return the message for a leaderboard time, to a tenth of a second."""
    return Message("record-seconds", seconds=f"{ticks / TICKS_PER_SECOND:.1f}")
