"""What the world reports. A listener hears each event at the moment that it happens."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from combat.system import Outcome
from world.entities import Actor, Character

Tone = Literal["plain", "good", "danger", "notice", "fight"]
Audience = Literal["room", "others"]

NO_WORDS: Mapping[str, object] = MappingProxyType({})


class Acted(NamedTuple):
    """Something for the actor's room to see, as a phrase of `content.phrases`."""

    phrase: str
    actor: Actor
    target: Actor
    words: Mapping[str, object] = NO_WORDS
    tone: Tone = "plain"
    audience: Audience = "room"


class Told(NamedTuple):
    character: Character
    text: str
    tone: Tone = "plain"


class Swung(NamedTuple):
    """A swing or a spell, before its damage is taken."""

    attacker: Actor
    target: Actor
    outcome: Outcome
    spell: str | None = None


class Arrived(NamedTuple):
    character: Character


class Recovered(NamedTuple):
    """Health or essence came back, without a word."""

    character: Character


class Fell(NamedTuple):
    """A death, or a defeat in a duel or an arena, before anything comes of it."""

    loser: Actor
    winner: Actor | None
    fatal: bool


class Rewarded(NamedTuple):
    character: Character
    experience: int


Event = Acted | Told | Swung | Arrived | Recovered | Fell | Rewarded
