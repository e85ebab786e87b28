"""Facts about characters' progress and their groups."""

from combat.record import Record
from world.model.entities import Character
from world.model.perks import Pick


class Rewarded(Record, frozen=True):
    """A character gained experience."""

    actor: Character
    experience: int
    level: int
    """The character's level before the reward."""


class GainedLevel(Record, frozen=True):
    """A character reached a new level, and has `points` training points to spend."""

    actor: Character
    level: int
    points: int


class Trained(Record, frozen=True):
    """A character trained a skill to `rank`, and has `points` training points left."""

    actor: Character
    skill: str
    rank: int
    points: int


class PickOpened(Record, frozen=True):
    """A character has a new choice to make. `picks` are all of that kind that wait for it."""

    actor: Character
    picks: tuple[Pick, ...]


class Invited(Record, frozen=True):
    """The actor invited the target to its group."""

    actor: Character
    target: Character


class JoinedGroup(Record, frozen=True):
    actor: Character
    others: tuple[Character, ...]
    """The group's other members, with the leader first."""


class SafeToLeave(Record, frozen=True):
    """A disconnected character has been out of any fight for long enough to be logged out."""

    actor: Character
