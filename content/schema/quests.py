"""Quests, and the goals that they share with the tutorial's lessons."""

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

MOST_REWARD_ITEMS = 100
"""No player could carry more."""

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
"""The section in which what each kind of goal names is defined."""
Answered = Annotated[Literal["any", Answer], Folded]


class Goal(Model):
    kill: Several[CreatureId] = ()
    """Kill this, or any of these. A group shares its kills."""
    bring: ItemId | None = None
    """Carry this. It is taken when the quest ends, but never while it is worn."""
    visit: RoomId | None = None
    """Enter this room."""
    talk: CreatureId | None = None
    """Talk to this creature."""
    flag: FlagId | None = None
    """Have this flag set, by whatever a reaction asks for."""
    quest: QuestId | None = None
    """Finish this quest."""
    wear: Several[ItemId] = ()
    """Wear or wield this, or any of these."""
    answer: Answered | None = None
    """Foil a wind-up with this answer, or with `any`."""
    command: Id | None = None
    """Use this command. Only a lesson can ask for it."""
    count: Annotated[int, Interval(ge=1, le=1000)] = 1
    """How many to kill, bring or answer."""
    says: Name | None = None
    """Its line in the journal; by default one is made from the goal."""
    room: RoomId | None = None
    """Where the journal sends the player; by default to the nearest spawn of what it names."""

    @cached_property
    def kind(self) -> GoalKind:
        return next(kind for kind in GOAL_KINDS if getattr(self, kind))

    @cached_property
    def subjects(self) -> tuple[str, ...]:
        """What it names, of which any one will do."""
        named: str | tuple[str, ...] = getattr(self, self.kind)
        return (named,) if isinstance(named, str) else named

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in GOAL_KINDS) != 1:
            raise ValueError(f"a goal is exactly one of {', '.join(GOAL_KINDS)}")
        if self.count > 1 and self.kind not in ("kill", "bring", "answer"):
            raise ValueError("only `kill`, `bring` and `answer` take a count")
        if self.kind == "flag" and not self.says:
            raise ValueError("a `flag` goal needs `says`, to tell the player what to do")
        return self


class Giver(ShorthandModel):
    main_field = "creature"

    creature: CreatureId | None = None
    """Someone to `talk` to."""
    item: ItemId | None = None
    """Or something to `read`."""
    room: RoomId | None = None
    """Or somewhere to enter."""

    @cached_property
    def source(self) -> tuple[str, str]:
        """The section and the id of what it names."""
        kind = next(kind for kind in Giver.model_fields if getattr(self, kind))
        return f"{kind}s", getattr(self, kind)

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in Giver.model_fields) != 1:
            raise ValueError("name one creature, item or room")
        return self


class Reward(Model):
    coins: Count = 0
    """Paid into the purse."""
    experience: Count = 0
    """Given whole, whatever the player's level."""
    items: Annotated[Several[ItemId], MaxLen(MOST_REWARD_ITEMS)] = ()
    """One of each. The quest ends only when the player can carry them all."""


class Quest(Model):
    name: Name
    """Its title in the journal."""
    giver: Giver | None = None
    """Who or what starts it. Without one, a reaction's `begin` or a quest's `next` must."""
    receiver: Giver | None = None
    """Who or what ends it; by default the giver. With neither, it ends with its last goal."""
    requires: Conditions = ()
    """All of these must hold before it can start."""
    offer: Prose = ""
    """What the giver says. The journal keeps it."""
    goals: Annotated[Several[Goal], Len(0, 20)] = ()
    """To be met in any order. With none, it is a message to carry to the receiver."""
    reminder: Prose = ""
    """What the receiver says while goals are left."""
    thanks: Prose = ""
    """What the receiver says at the end. The journal keeps it."""
    reward: Reward = Reward()
    """Paid at the end."""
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
            raise ValueError("a quest needs `goals`, or a `receiver` other than its giver")
        if any(goal.command for goal in self.goals):
            raise ValueError("only a lesson can have a `command` goal")
        if any(condition.subject == "chance" for condition in self.requires):
            raise ValueError("a quest cannot require a `chance`")
        return self
