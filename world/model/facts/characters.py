"""What befalls characters and their groups."""

from combat.record import Record
from world.model.entities import Character


class Rewarded(Record, frozen=True):
    actor: Character
    experience: int
    level: int
    """Before the reward."""


class GainedLevel(Record, frozen=True):
    actor: Character
    level: int
    points: int


class Trained(Record, frozen=True):
    actor: Character
    skill: str
    rank: int
    points: int


class Invited(Record, frozen=True):
    actor: Character
    target: Character


class JoinedGroup(Record, frozen=True):
    actor: Character
    others: tuple[Character, ...]
    """The first leads."""


class SafeToLeave(Record, frozen=True):
    """Its link is down, and it has been out of any fight for long enough."""

    actor: Character
