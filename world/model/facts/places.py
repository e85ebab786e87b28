"""Comings and goings, and what opens and locks."""

from typing import Literal

from combat.record import Record
from content.catalog.doors import Door
from content.schema.directions import DirectionName
from content.schema.locks import LockState
from content.schema.tables import Posture
from world.model.entities import Actor, Item

MovementKind = Literal[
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
    passage: MovementKind
    direction: DirectionName | None = None


class Arrived(Record, frozen=True):
    actor: Actor
    passage: MovementKind
    direction: DirectionName | None = None
    """The way that it was going."""


class Followed(Record, frozen=True):
    """It set off after its leader."""

    actor: Actor
    target: Actor
    direction: DirectionName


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
