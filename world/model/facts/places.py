"""Facts about movement, doors, lids and posture."""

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
"""How an actor left or arrived. Leaving by `spawning` or `login` means leaving the world."""


class Left(Record, frozen=True):
    actor: Actor
    passage: MovementKind
    direction: DirectionName | None = None


class Arrived(Record, frozen=True):
    actor: Actor
    passage: MovementKind
    direction: DirectionName | None = None
    """The direction in which the actor was moving."""


class Followed(Record, frozen=True):
    """The actor set off after its leader, who is the target."""

    actor: Actor
    target: Actor
    direction: DirectionName


Openable = Door | Item
LockAction = Literal["open", "close", "lock", "unlock"]


class LockOperated(Record, frozen=True):
    """The actor opened, closed, locked or unlocked a door or a container."""

    actor: Actor
    thing: Openable
    deed: LockAction
    key: Item | None
    before: LockState

    @property
    def deeds(self) -> tuple[LockAction, ...]:
        """Every step that was taken: opening a locked door, for example, also unlocks it."""
        match self.before, self.deed:
            case "locked", "open":
                return "unlock", "open"
            case "open", "lock":
                return "close", "lock"
        return (self.deed,)


class LockStateChanged(Record, frozen=True):
    """A door or a lid changed state by itself or from its other side. The actor only saw it."""

    actor: Actor
    thing: Openable
    before: LockState
    state: LockState


class LiftedLatch(Record, frozen=True):
    """The actor is going back through a door that locked behind it."""

    actor: Actor
    thing: Door


class ChangedPosture(Record, frozen=True):
    actor: Actor
    posture: Posture


class WaysOpened(Record, frozen=True):
    """The actor's party may go on to the next fight of its expedition."""

    actor: Actor
