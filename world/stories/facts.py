"""What is said and done in stories. The texts in these facts are a builder's own."""

from typing import NamedTuple

from content.schema.quests import Quest
from world.entities import Actor, Character, Creature, Item
from world.stories.state import Feat


class Task(NamedTuple):
    """No fact, but a part of some: a goal by the names of its things."""

    kind: str
    """A goal's, or `read`."""
    names: tuple[str, ...]
    """Any one will do."""
    done: int = 0
    needed: int = 1
    says: str | None = None

    @property
    def is_done(self) -> bool:
        return self.done >= self.needed


class Spoke(NamedTuple):
    """A player spoke to the room. The server has already passed the words on."""

    actor: Character
    text: str


class Addressed(NamedTuple):
    actor: Character
    target: Creature
    is_question: bool


class Said(NamedTuple):
    """By a creature or an item. The actor is only someone at hand."""

    actor: Actor
    speaker: str
    text: str
    readers: tuple[Character, ...]
    is_ambient: bool = False


class Narrated(NamedTuple):
    actor: Actor
    target: Actor
    phrase: str
    readers: tuple[Character, ...]
    is_ambient: bool = False


class Described(NamedTuple):
    """Prose for one player, with no speaker."""

    actor: Character
    text: str
    is_ambient: bool = False


class Unanswered(NamedTuple):
    """The creature has nothing to say, or nothing about that."""

    actor: Character
    target: Creature
    was_asked: bool


class CameToNothing(NamedTuple):
    """A verb that no reaction answered. It is no refusal, since a `chance` may have been rolled."""

    actor: Character


class Declined(NamedTuple):
    """The creature has no use for it."""

    actor: Character
    target: Creature
    item: Item


class OfferedTopics(NamedTuple):
    actor: Character
    target: Creature
    topics: tuple[str, ...]


class Received(NamedTuple):
    """A new item, from a reaction or a quest."""

    actor: Character
    item: Item


class Surrendered(NamedTuple):
    """To a reaction or a quest."""

    actor: Character
    item: Item
    number: int


class TooLaden(NamedTuple):
    """To be given this, which is kept until there is room."""

    actor: Character
    item: str


class FlagSet(NamedTuple):
    actor: Character
    flag: str


class QuestBegun(NamedTuple):
    actor: Character
    quest_id: str
    quest: Quest
    tasks: tuple[Task, ...]


class GoalAdvanced(NamedTuple):
    actor: Character
    quest: Quest
    task: Task


class QuestReady(NamedTuple):
    """Its goals are met, and it waits for its receiver."""

    actor: Character
    quest: Quest
    task: Task


class QuestPending(NamedTuple):
    """Its receiver was approached with goals left."""

    actor: Character
    quest: Quest
    tasks: tuple[Task, ...]


class BountyResting(NamedTuple):
    actor: Character
    quest: Quest
    ticks: int


class QuestWithheld(NamedTuple):
    """Only the player's level keeps it from beginning."""

    actor: Character
    quest: Quest
    level: int


class QuestFinished(NamedTuple):
    """The reward is paid in the same action."""

    actor: Character
    quest_id: str
    quest: Quest


class QuestDropped(NamedTuple):
    actor: Character
    quest: Quest


class SetRecord(NamedTuple):
    actor: Character
    target: Creature
    kind: str
    feat: Feat


class Rated(NamedTuple):
    """After a duel that counts."""

    actor: Character
    rating: int
    change: int
