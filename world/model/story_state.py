"""The plain data that quests, reactions and the leaderboard keep.

Stored values are immutable, and are tuples because they are stored as JSON arrays. A stored time is
a value of `World.now`, which runs on while a player is away.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

NEVER = 2**62
"""The end time of something that lasts for ever."""

DefinitionRef = tuple[str, str]
"""A reference to a definition: its section, such as `creatures`, and its full id."""


class QuestProgress(NamedTuple):
    """How far a character is with one quest, how often it has done it, and when it may again."""

    goal_counts: Mapping[str, int] | None = None
    """The count so far for each goal, or None if the quest is not under way."""
    times_done: int = 0
    again_at: int = 0


class Duels(NamedTuple):
    """A character's duel rating, and its numbers of wins and losses."""

    rating: int = 1000
    won: int = 0
    lost: int = 0


class BossKill(NamedTuple):
    """A kill of a boss, as the leaderboard keeps it: by whom, at what level and how fast."""

    names: tuple[str, ...]
    level: int
    """The highest level among the killers."""
    ticks: int


class ExpeditionProgress(NamedTuple):
    """The highest tier of an expedition that a character has finished, and its latest day there."""

    best_tier: int = 0
    day: int = 0
    paid_tier: int = 0
    """The highest tier whose prize it has had that day."""
    attempts: Mapping[int, int] = {}
    """How many runs of each tier it has started that day."""


class RunRecord(NamedTuple):
    """A finished run of an expedition, as the leaderboard keeps it."""

    names: tuple[str, ...]
    tier: int
    level: int
    """The highest level in the party."""
    attempt: int
    ticks: int
    day: int


class Leaderboard(NamedTuple):
    """The best boss kills, duellists and runs of expeditions."""

    feats: Mapping[str, Mapping[str, BossKill]] = {}
    """The record kills, by boss id and then by kind of record."""
    duellists: Mapping[str, Duels] = {}
    """The highest-rated duellists, by name."""
    runs: Mapping[str, tuple[RunRecord, ...]] = {}
    """The best runs, by the id of the expedition."""


@dataclass(slots=True)
class ReactionRun:
    """A reaction that has started and still has steps to run."""

    key: str
    """Identifies the reaction among its owner's. It stops matching if a builder edits the reaction.
    """
    player: int
    """The id of the character that triggered the reaction, or 0."""
    player_room: str = ""
    step: int = 0
    room: str = ""
    """The room where the reaction started, whose count of paused reactions includes it."""
    is_booked: bool = False
    """True if the next steps have reserved their share of the room's budget, and wait for its tick.
    """
    is_personal: bool = False
    is_ambient: bool = False


@dataclass(slots=True)
class ReactionState:
    """What a creature, room or item remembers, from its first reaction until it resets."""

    source: DefinitionRef
    room: str
    runs: dict[int, ReactionRun] = field(default_factory=dict)
    blocked_until: dict[str, int] = field(default_factory=dict)
    """The tick at which each reaction that has run may run again."""
    summons: list[int] = field(default_factory=list)
    generation: int = 0
    """1 for a summoned creature, 2 for a creature that it summoned in turn, and so on."""
    has_fought: bool = False
    was_idle: bool = False
