"""The models of quests, and of the goals that both quests and tutorial lessons have."""

from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from annotated_types import Interval, Len, MaxLen
from pydantic import model_validator

from content.schema.condition_fields import Conditions
from content.schema.ids import CreatureId, FlagId, ItemId, QuestId, RoomId
from content.schema.values import (
    Answer,
    Count,
    Duration,
    Folded,
    Id,
    Model,
    Name,
    Prose,
    Several,
    ShorthandModel,
)
from content.text.errors import MissingFieldError

MOST_REWARD_ITEMS = 100
"""The most items in one reward, which is as many as a player can carry."""

GoalKind = Literal["kill", "bring", "visit", "talk", "flag", "quest", "wear", "answer", "command"]
GOAL_KINDS: tuple[GoalKind, ...] = get_args(GoalKind)
GOAL_SECTIONS = {
    "kill": "creatures",
    "talk": "creatures",
    "bring": "items",
    "wear": "items",
    "visit": "rooms",
    "flag": "flags",
    "quest": "quests",
}
"""The zone section that defines the target of each kind of goal."""
Answered = Annotated[Literal["any", Answer], Folded]


class Goal(Model):
    kill: Several[CreatureId] = ()
    """Kill this creature, or any of these. A group shares its kills."""
    bring: ItemId | None = None
    """Carry this item. It is taken when the quest ends, but never while it is worn."""
    visit: RoomId | None = None
    """Enter this room."""
    talk: CreatureId | None = None
    """Talk to this creature."""
    flag: FlagId | None = None
    """Have this flag set by a reaction, or counted up to `count`."""
    quest: QuestId | None = None
    """Finish this quest."""
    wear: Several[ItemId] = ()
    """Wear or wield this item, or any of these."""
    answer: Answered | None = None
    """Foil a wind-up with this answer, or with `any`."""
    command: Id | None = None
    """Use this command. Only a lesson can ask for it."""
    count: Annotated[int, Interval(ge=1, le=1000)] = 1
    """How many to kill, bring or answer, or the count that the flag must reach."""
    says: Name | None = None
    """Its line in the journal; by default one is made from the goal."""
    room: RoomId | None = None
    """Where the journal sends the player; by default to the nearest spawn of what it names."""

    @cached_property
    def kind(self) -> GoalKind:
        return next(kind for kind in GOAL_KINDS if getattr(self, kind))

    @cached_property
    def subjects(self) -> tuple[str, ...]:
        """Return the ids or words that the goal names. Any one of them meets it."""
        named: str | tuple[str, ...] = getattr(self, self.kind)
        return (named,) if isinstance(named, str) else named

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in GOAL_KINDS) != 1:
            raise ValueError(f"a goal is exactly one of {', '.join(GOAL_KINDS)}")
        if self.count > 1 and self.kind not in ("kill", "bring", "answer", "flag"):
            raise ValueError("only `kill`, `bring`, `answer` and `flag` take a count")
        if self.kind == "flag" and not self.says:
            raise MissingFieldError("a `flag` goal needs `says`, to tell the player what to do")
        return self


class Giver(ShorthandModel):
    main_field = "creature"

    creature: CreatureId | None = None
    """A creature that the player must `talk` to."""
    item: ItemId | None = None
    """An item that the player must `read`, in place of a creature."""
    room: RoomId | None = None
    """A room that the player must enter, in place of a creature."""

    @cached_property
    def source(self) -> tuple[str, str]:
        """Return the section and the id of the creature, item or room."""
        kind = next(kind for kind in Giver.model_fields if getattr(self, kind))
        return f"{kind}s", getattr(self, kind)

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in Giver.model_fields) != 1:
            raise ValueError("name one creature, item or room")
        return self


class Reward(Model):
    coins: Count = 0
    """The coins paid to the player."""
    experience: Count = 0
    """The experience given, in full whatever the player's level."""
    items: Annotated[Several[ItemId], MaxLen(MOST_REWARD_ITEMS)] = ()
    """The items given, one of each. The quest ends only when the player can carry them all."""


class Quest(Model):
    name: Name
    """Its title in the journal."""
    giver: Giver | None = None
    """Who or what starts it. Without one, a reaction's `begin` or a quest's `next` must."""
    receiver: Giver | None = None
    """Who or what ends it; by default the giver. With neither, it ends with its last goal."""
    requires: Conditions = ()
    """Conditions that must all hold before the quest can start."""
    offer: Prose = ""
    """What the giver says. The journal keeps it."""
    goals: Annotated[Several[Goal], Len(0, 20)] = ()
    """The goals, in any order. With none, the player need only go to the receiver."""
    reminder: Prose = ""
    """What the receiver says while goals are left."""
    thanks: Prose = ""
    """What the receiver says at the end. The journal keeps it."""
    reward: Reward = Reward()
    """What the player is given when the quest ends."""
    next: QuestId | None = None
    """A quest that starts when this ends."""
    repeat: Duration | None = None
    """Makes it a bounty, which can be taken again this long after it ends."""

    @property
    def ends_at(self) -> Giver | None:
        return self.receiver or self.giver

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not self.goals and self.receiver in (None, self.giver):
            raise MissingFieldError("a quest needs `goals`, or a `receiver` other than its giver")
        if any(goal.command for goal in self.goals):
            raise ValueError("only a lesson can have a `command` goal")
        if any(condition.subject == "chance" for condition in self.requires):
            raise ValueError("a quest cannot require a `chance`")
        return self
