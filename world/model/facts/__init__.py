"""What the world reports. Each folder's `facts` module has those of its own subject.

A fact is a frozen record with no sentence in it. It is heard after the action has ended, when its
actors may have moved on, so it carries whatever a listener needs of the moment itself.
"""

from collections.abc import Callable, Mapping
from typing import Protocol

from combat.record import Record
from world.model.entities import Actor, Character, Room


class Fact(Protocol):
    @property
    def actor(self) -> Actor:
        """Who did it, or whom it befell."""


class Scene(Record, frozen=True):
    """Where a fact came about, and who saw it."""

    room: Room
    witnesses: Mapping[int, Character]


Listener = Callable[[Fact, Scene], None]
