"""Comings and goings, and what opens and locks."""

from typing import Literal

from combat.record import Record
from content.catalog.doors import Door
from content.schema.directions import DirectionName
from content.schema.locks import LockState
from content.schema.tables import Posture
from world.model.entities import Actor, Item

Passage = Literal[
    "walking",
    "fleeing",
    "charging",
    "recall",
    "travel",
    "straying",
    "teleport",
    "spawning",
    "login",
    "death",
    "eviction",
]
"""How someone left or arrived. To leave by `spawning` or `login` is to go out of the world."""


class Left(Record, frozen=True):
    actor: Actor
    passage: Passage
    direction: DirectionName | None = None


class Arrived(Record, frozen=True):
    actor: Actor
    passage: Passage
    direction: DirectionName | None = None
    """The way that it was going."""


class Followed(Record, frozen=True):
    """It set off after its leader."""

    actor: Actor
    target: Actor
    direction: DirectionName


class BeganRehearsal(Record, frozen=True):
    """It has come into a draft."""

    actor: Actor


class EndedRehearsal(Record, frozen=True):
    actor: Actor


class FoundWaypoint(Record, frozen=True):
    actor: Actor
    room: str


class Halted(Record, frozen=True):
    """It stopped short of the end of its route."""

    actor: Actor
    reason: str
    """The text of the refusal."""


Openable = Door | Item
LockDeed = Literal["open", "close", "lock", "unlock"]


class LockWorked(Record, frozen=True):
    actor: Actor
    thing: Openable
    deed: LockDeed
    key: Item | None
    before: LockState

    @property
    def deeds(self) -> tuple[LockDeed, ...]:
        """With what was done on the way."""
        match self.before, self.deed:
            case "locked", "open":
                return "unlock", "open"
            case "open", "lock":
                return "close", "lock"
        return (self.deed,)


class LockShifted(Record, frozen=True):
    """It moved by itself, or was worked from its other side. The actor only saw it."""

    actor: Actor
    thing: Openable
    before: LockState
    state: LockState


class LiftedLatch(Record, frozen=True):
    """It is going back through a door that locked behind it."""

    actor: Actor
    thing: Door


class ChangedPosture(Record, frozen=True):
    actor: Actor
    posture: Posture


class RulesChanged(Record, frozen=True):
    """A builder changed the rule system of the room that it stands in."""

    actor: Actor
    rules: str
