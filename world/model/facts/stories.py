"""Facts about talk, reactions and quests. Any text in them was written by a builder or a player."""

from combat.record import Record
from content.schema.quests import Quest
from world.model.entities import Actor, Character, Creature, Item
from world.model.story_state import BossKill


class QuestTask(Record, frozen=True):
    """One goal of a quest, with the names of its things and the progress made. It is not a fact."""

    kind: str
    """The kind of goal, or `read`."""
    names: tuple[str, ...]
    """The names of the things, any one of which meets the goal."""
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
    """A player talked to a creature, or asked it about something."""

    actor: Character
    target: Creature
    is_question: bool


class Said(Record, frozen=True):
    """A creature or an item spoke.

    The actor only places the fact in a room, and may not be the speaker.
    """

    actor: Actor
    speaker: str
    text: str
    readers: tuple[Character, ...]
    is_ambient: bool = False


class Narrated(Record, frozen=True):
    """A reaction described something with a builder's phrase about the actor and the target."""

    actor: Actor
    target: Actor
    phrase: str
    readers: tuple[Character, ...]
    is_ambient: bool = False


class DetailShown(Record, frozen=True):
    """One player was shown some prose that has no speaker."""

    actor: Character
    text: str
    is_ambient: bool = False


class OfferedTopics(Record, frozen=True):
    """A creature let the player know which topics it can be asked about."""

    actor: Character
    target: Creature
    topics: tuple[str, ...]


class Received(Record, frozen=True):
    """A reaction or a quest gave the player a new item."""

    actor: Character
    item: Item


class HandedOver(Record, frozen=True):
    """The player handed over `number` of an item to a reaction or a quest."""

    actor: Character
    item: Item
    number: int


class TooHeavyToReceive(Record, frozen=True):
    """The player carries too much to be given an item, which is kept until there is room."""

    actor: Character
    item: str


class StillWorn(Record, frozen=True):
    """A reaction or a quest would take an item, and waits until the player has removed it."""

    actor: Character
    item: Item


class ReplacementDelayed(Record, frozen=True):
    """A quest's item was lost again too soon after it was last replaced."""

    actor: Character
    item: str
    ticks: int


class FlagSet(Record, frozen=True):
    """A story flag was set, or counted up, for the player."""

    actor: Character
    flag: str
    count: int = 1


class QuestBegun(Record, frozen=True):
    actor: Character
    quest_id: str
    quest: Quest
    tasks: tuple[QuestTask, ...]


class GoalAdvanced(Record, frozen=True):
    actor: Character
    quest: Quest
    task: QuestTask


class QuestReady(Record, frozen=True):
    """All the goals of a quest are met, and the player has only to go to its receiver."""

    actor: Character
    quest: Quest
    task: QuestTask


class QuestPending(Record, frozen=True):
    """The player approached a quest's receiver with these tasks still to do."""

    actor: Character
    quest: Quest
    tasks: tuple[QuestTask, ...]


class BountyOnCooldown(Record, frozen=True):
    """The player must wait `ticks` before taking a repeatable quest again."""

    actor: Character
    quest: Quest
    ticks: int


class QuestFinished(Record, frozen=True):
    """The player finished a quest. Its reward is paid in the same action."""

    actor: Character
    quest_id: str
    quest: Quest


class SetRecord(Record, frozen=True):
    """The player set a leaderboard record by beating the target, a boss."""

    actor: Character
    target: Creature
    kind: str
    feat: BossKill
