"""What stories remember. It is plain data, and what is stored is replaced whole.

A time that is stored is a `World.now`, which runs on while a player is away.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

NEVER = 2**62
"""When a thing ends that lasts for ever."""

Source = tuple[str, str]
"""A definition: its section, such as `creatures`, and its full id."""


class Progress(NamedTuple):
    """One character's dealings with one quest."""

    tallies: Mapping[str, int] | None = None
    """By goal, while the quest is under way."""
    times_done: int = 0
    again_at: int = 0


class Duels(NamedTuple):
    rating: int = 1000
    won: int = 0
    lost: int = 0


class BossKill(NamedTuple):
    """The killing of a boss."""

    names: tuple[str, ...]
    level: int
    """The highest among them."""
    ticks: int


class Leaderboard(NamedTuple):
    feats: Mapping[str, Mapping[str, BossKill]] = {}
    """By boss, and then by the kind of record."""
    duellists: Mapping[str, Duels] = {}
    """The best, by name."""


@dataclass(slots=True)
class ReactionRun:
    """A reaction that has been set off and has steps left."""

    key: str
    """Finds the reaction again, unless a builder has changed it."""
    player: int
    """Who set it off, or 0."""
    player_room: str = ""
    step: int = 0
    room: str = ""
    """Where it began, and so where it counts among those that wait."""
    is_booked: bool = False
    """Its next steps have their place in the budget, and it waits only for that tick."""
    is_personal: bool = False
    is_ambient: bool = False


@dataclass(slots=True)
class ReactionState:
    """A creature, room or item from its first reaction until its reset."""

    source: Source
    room: str
    runs: dict[int, ReactionRun] = field(default_factory=dict)
    blocked_until: dict[str, int] = field(default_factory=dict)
    """When each reaction that has run may run again."""
    summons: list[int] = field(default_factory=list)
    generation: int = 0
    """1 for a summoned creature, 2 for one that it summoned."""
    has_fought: bool = False
    was_idle: bool = False
