"""What a character keeps from one login to the next, and snapshots of it as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from combat.fighter import Statistic
from content.schema.locks import LockState
from content.schema.values import Answer, WrittenTactic
from world.model.empty_mapping import EMPTY
from world.model.story_state import Duels, ExpeditionProgress, QuestProgress

Hints = Literal["", "on", "off"]
"""Whether warnings name the commands that answer them. With "", they do while teaching."""


class StoredItem(NamedTuple):
    """An item as plain data, with the id of its container.

    It is a tuple because it is stored as a JSON array.
    """

    id: int
    type_id: str
    slot: str | None = None
    container: int | None = None
    state: LockState | None = None


@dataclass(slots=True, kw_only=True)
class CharacterProgress:
    """What a character has chosen, earned and achieved.

    Each value is immutable or replaced whole. So a shallow copy is a snapshot, and the store finds
    a change by comparing values.
    """

    race: Final[str]
    statistics: Final[Mapping[Statistic, int]]
    """The statistics that the player bought, before race and gear change them."""
    skills: Final[Mapping[str, int]]
    calling: str = ""
    talents: Final[tuple[str, ...]] = field(default=())
    """The ids of the perks that the player chose as talents."""
    rewards: Mapping[str, int] = EMPTY
    """How many rewards the character has yet to choose, by the id of the creature that it slew."""
    experience: int = 0
    coins: int = 0
    waypoints: tuple[str, ...] = ()
    """The ids of the waypoint rooms that the character has visited."""
    quests: Mapping[str, QuestProgress] = EMPTY
    expeditions: Mapping[str, ExpeditionProgress] = EMPTY
    flags: Mapping[str, int] = EMPTY
    """The time at which each of the character's story flags expires."""
    flag_counts: Mapping[str, int] = EMPTY
    """The count of each flag that is above 1. It means nothing once the flag has expired."""
    marks: Mapping[str, int] = EMPTY
    """The time at which each reaction that the character has used up may run for it again."""
    duels: Duels | None = None
    stands_aside: bool = False
    """True if the character does not join its group's fights automatically."""
    hints: Hints = ""
    windups_seen: Mapping[Answer, int] = EMPTY
    """How many wind-ups of each kind the character has faced, counted while it is being taught."""
    plugin_state: Mapping[str, str] = EMPTY
    """The values of plugins, present or not; see `world.model.plugin_state`."""


@dataclass(frozen=True, kw_only=True)
class CharacterSnapshot:
    """A character's lasting state, under the names of its fields. It can be stored as JSON.

    `world.places.character_snapshot` captures and restores it.
    """

    progress: CharacterProgress
    level: int
    health: int
    meters: Mapping[str, int]
    aggression: int
    aim: str
    tactics: tuple[WrittenTactic, ...]
    items: tuple[StoredItem, ...]
    """Everything that the character holds. Each container comes before its contents."""
    lost_weapon: int | None
    """The id of the weapon that it lost to a disarm."""
    effects: Mapping[str, int]
    """The ticks that each effect has left. `cooldowns` and `may_drink_at` are ticks left too."""
    cooldowns: Mapping[str, int]
    may_drink_at: int


@dataclass(frozen=True)
class DraftVisit:
    """A character's stay in a draft zone, where nothing that happens to it lasts."""

    zone: str
    on_entering: CharacterSnapshot
    """The character as it was when it entered the draft. Leaving restores this."""
    came_from: str = ""
    """The room that a builder came in from, and goes back to."""
