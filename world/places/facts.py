"""Comings and goings."""

from typing import Literal, NamedTuple

from content.schema.base import Posture
from content.schema.values import DirectionName
from world.entities import Actor

Passage = Literal[
    "walking",
    "fleeing",
    "charging",
    "recall",
    "straying",
    "teleport",
    "spawning",
    "login",
    "death",
    "eviction",
]
"""How someone left or arrived. To leave by `spawning` or `login` is to go out of the world."""


class Left(NamedTuple):
    actor: Actor
    passage: Passage
    direction: DirectionName | None = None


class Arrived(NamedTuple):
    actor: Actor
    passage: Passage
    direction: DirectionName | None = None
    """The way that it was going."""


class Followed(NamedTuple):
    """It set off after its leader."""

    actor: Actor
    target: Actor
    direction: DirectionName


class ChangedPosture(NamedTuple):
    actor: Actor
    posture: Posture


class RulesChanged(NamedTuple):
    """A builder changed the rule system of the room that it stands in."""

    actor: Actor
    rules: str
