"""Facts: the frozen records by which the world reports what has happened.

Listeners receive a fact after its action has ended, when the actors may have moved on, so a fact
carries whatever they need to know of that moment. An event has a class of its own if code reacts to
it or its wording takes some logic. An event that is only one sentence is a `Notice`.
"""

from collections.abc import Callable, Mapping
from typing import Literal, Protocol

from combat.record import Record
from content.text.messages import Message
from world.model.entities import Actor, Character, Room


class Fact(Protocol):
    """Any record of an event. Every fact names the actor that it is chiefly about."""

    @property
    def actor(self) -> Actor:
        """The character or creature that acted, or to which the event happened."""


class Notice(Record, frozen=True):
    """A fact that is only a sentence for players to read. No game logic reacts to it."""

    actor: Actor
    message: Message
    tone: Literal["plain", "good", "danger", "notice", "fight", "quiet"] = "plain"
    """The kind of news, which decides the colour of the line."""
    target: Actor | None = None
    """The actor that the sentence's `{target}` stands for."""
    readers: Literal["actor", "room"] | tuple[Actor, ...] = "actor"
    urgent: bool = False
    """Whether the actor's foes read this line of a fight even if they asked for summaries."""


class Scene(Record, frozen=True, gc=False):
    """The room in which a fact happened, and the characters who witnessed it, by id."""

    room: Room
    witnesses: Mapping[int, Character]


Listener = Callable[[Fact, Scene], None]
