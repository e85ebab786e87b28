"""What befalls characters and their groups."""

from typing import NamedTuple

from world.entities import Character


class Rewarded(NamedTuple):
    actor: Character
    experience: int
    level: int
    """Before the reward."""


class GainedLevel(NamedTuple):
    actor: Character
    level: int
    points: int


class Trained(NamedTuple):
    actor: Character
    skill: str
    rank: int
    points: int


class BeganFollowing(NamedTuple):
    actor: Character
    target: Character


class StoppedFollowing(NamedTuple):
    actor: Character
    target: Character


class Invited(NamedTuple):
    actor: Character
    target: Character


class JoinedGroup(NamedTuple):
    actor: Character
    others: tuple[Character, ...]
    """The first leads."""


class LeftGroup(NamedTuple):
    actor: Character
    others: tuple[Character, ...]


class SafeToLeave(NamedTuple):
    """Its link is down, and it has been out of any fight for long enough."""

    actor: Character
