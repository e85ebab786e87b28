"""What is said and done in stories. The texts in these facts are a builder's own."""

from combat.record import Record
from content.schema.quests import Quest
from world.model.entities import Actor, Character, Creature, Item
from world.model.story_state import BossKill


class Task(Record, frozen=True):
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


class Spoke(Record, frozen=True):
    """A player spoke to the room. The server has already passed the words on."""

    actor: Character
    text: str


class Addressed(Record, frozen=True):
    actor: Character
    target: Creature
    is_question: bool


class Said(Record, frozen=True):
    """By a creature or an item. The actor is only someone at hand."""

    actor: Actor
    speaker: str
    text: str
    readers: tuple[Character, ...]
    is_ambient: bool = False


class Narrated(Record, frozen=True):
    actor: Actor
    target: Actor
    phrase: str
    readers: tuple[Character, ...]
    is_ambient: bool = False


class DetailShown(Record, frozen=True):
    """Prose for one player, with no speaker."""

    actor: Character
    text: str
    is_ambient: bool = False


class OfferedTopics(Record, frozen=True):
    actor: Character
    target: Creature
    topics: tuple[str, ...]


class Received(Record, frozen=True):
    """A new item, from a reaction or a quest."""

    actor: Character
    item: Item


class Surrendered(Record, frozen=True):
    """To a reaction or a quest."""

    actor: Character
    item: Item
    number: int


class TooHeavyToReceive(Record, frozen=True):
    """To be given this, which is kept until there is room."""

    actor: Character
    item: str


class StillWorn(Record, frozen=True):
    """A reaction or a quest would take this, and waits until the player has removed it."""

    actor: Character
    item: Item


class ReplacementDelayed(Record, frozen=True):
    """A quest's item was lost again too soon after it was last replaced."""

    actor: Character
    item: str
    ticks: int


class FlagSet(Record, frozen=True):
    actor: Character
    flag: str


class QuestBegun(Record, frozen=True):
    actor: Character
    quest_id: str
    quest: Quest
    tasks: tuple[Task, ...]


class GoalAdvanced(Record, frozen=True):
    actor: Character
    quest: Quest
    task: Task


class QuestReady(Record, frozen=True):
    """Its goals are met, and it waits for its receiver."""

    actor: Character
    quest: Quest
    task: Task


class QuestPending(Record, frozen=True):
    """Its receiver was approached with goals left."""

    actor: Character
    quest: Quest
    tasks: tuple[Task, ...]


class BountyResting(Record, frozen=True):
    actor: Character
    quest: Quest
    ticks: int


class QuestFinished(Record, frozen=True):
    """The reward is paid in the same action."""

    actor: Character
    quest_id: str
    quest: Quest


class SetRecord(Record, frozen=True):
    actor: Character
    target: Creature
    kind: str
    feat: BossKill
