"""The live things: rooms, items, and the two kinds of actor. They hold state and no rules.

An actor is in one room; an item has one holder. An actor fights exactly while it has a target,
which is in its room and lists it among `attackers`. The fields marked Final are what a sheet is
made from, and only `world.rules.sheets` changes them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final, Literal, NamedTuple

from combat.fighter import Fighter, PartKind, Sheet, Statistic
from combat.record import Record
from combat.system import RuleSystem
from content.catalog.defaults import Armament, CreatureType, ItemType
from content.schema.directions import DirectionName
from content.schema.fighting import Body, Effect, Quality
from content.schema.locks import LockState
from content.schema.moves import Move
from content.schema.tables import Posture
from content.schema.tactics import Tactic
from content.schema.values import Answer, WrittenTactic
from content.schema.zone import RoomDef, Spawn
from content.text.phrases import Names, definite
from world.model.story_state import Duels, Progress

_NOTHING: Mapping[Any, Any] = {}


def nothing() -> Mapping[Any, Any]:
    """For a mapping that is replaced whole. One shared by all is always in the CPU's cache."""
    return _NOTHING


@dataclass(slots=True, eq=False, repr=False)
class Room:
    id: str
    zone: str
    definition: RoomDef
    rules: RuleSystem
    occupants: dict[int, Actor] = field(default_factory=dict)
    characters: Mapping[int, Character] = field(default_factory=nothing)
    """Those occupants that players play. It is replaced whole, since facts keep it as it was."""
    items: dict[int, Item] = field(default_factory=dict)
    spawners: list[Spawner] = field(default_factory=list)
    unseen: Mapping[int, Character] = field(default_factory=nothing)
    """Staff who are here and are not among the occupants. It is replaced whole."""
    is_draft: bool = False

    @property
    def witnesses(self) -> Mapping[int, Character]:
        return {**self.characters, **self.unseen} if self.unseen else self.characters


@dataclass(slots=True, eq=False, repr=False)
class Spawner:
    """Keeps a room stocked: the living and the awaited always add up to the spawn's count."""

    id: int
    definition: Spawn
    room: Room
    living: dict[int, Creature | Item] = field(default_factory=dict)
    awaited: set[int] = field(default_factory=set)
    """The tickets of its respawn timers."""


@dataclass(slots=True, eq=False, repr=False)
class Item:
    id: int
    type: ItemType
    holder: Actor | Room | Item | None = None
    slot: str | None = None
    spawner: Spawner | None = None
    decays_at: int | None = None
    """Set while it lies where it was dropped, or in a chest of the world's own."""
    items: dict[int, Item] = field(default_factory=dict)
    """What is in it, if it is a container or a corpse."""
    coins: int = 0
    state: LockState | None = None
    """For a container that is not as it starts; see `world.items.locks`."""

    @property
    def name(self) -> str:
        return self.type.definition.name

    @property
    def definite_name(self) -> str:
        return definite(self.type.definition.name)

    @property
    def keywords(self) -> tuple[str, ...]:
        return self.type.keywords


@dataclass(slots=True, eq=False, repr=False)
class Corpse(Item):
    owners: frozenset[str] = frozenset()
    """The names of its killers, since an id does not outlast a logout."""
    owned_until: int = 0


class StoredItem(NamedTuple):
    id: int
    type_id: str
    slot: str | None = None
    container: int | None = None
    state: LockState | None = None


@dataclass(frozen=True, kw_only=True)
class CharacterSnapshot:
    """A character's lasting state, under the names of its fields. It can be stored as JSON.

    `world.places.character_snapshot` captures and restores it.
    """

    race: str
    calling: str
    level: int
    experience: int
    coins: int
    health: int
    essence: int
    statistics: Mapping[Statistic, int]
    skills: Mapping[str, int]
    aggression: int
    aim: str
    tactics: tuple[WrittenTactic, ...]
    stands_aside: bool
    quests: Mapping[str, Progress]
    flags: Mapping[str, int]
    marks: Mapping[str, int]
    waypoints: tuple[str, ...]
    duels: Duels | None
    items: tuple[StoredItem, ...]
    """Each container comes before its contents."""
    lost_weapon: int | None
    """The item's id."""
    effects: Mapping[str, int]
    """This and the next two are in ticks left."""
    cooldowns: Mapping[str, int]
    may_drink_at: int


@dataclass(frozen=True)
class DraftVisit:
    zone: str
    on_entering: CharacterSnapshot
    """The character as it came into the draft, and as it will leave."""


class Offer(NamedTuple):
    receiver: int
    lapses_at: int
    contents: tuple[int, ...]
    """The ids of what was inside the thing when it was offered."""


class BaseStats(Record, frozen=True, eq=False):
    """What training and gear make of a fighter, before any effect.

    A character has a new one after each change to what it carries, wears or knows.
    """

    sheet: Sheet
    armament: Armament
    swing_ticks: int
    statistics: tuple[int, ...] = ()
    """A character's, with what race and gear add."""


class ActiveEffect(Record, frozen=True, gc=False):
    definition: Effect
    ends_at: int
    source: int | None
    """The actor who laid it, and earns what it does."""


class Travel(NamedTuple):
    """A leg of a route that goes from one waypoint to another."""

    waypoint: str


Leg = DirectionName | Travel


Escape = DirectionName | Literal["anywhere"]


class Casting(Record, frozen=True):
    spell: str
    target: Actor
    granted: bool = False
    """A reaction casts it, so it need not be known and costs nothing."""


class PlannedMove(Record, frozen=True):
    move: str
    target: Actor
    aim: str = ""


class WindUp(Record, frozen=True):
    """A move that has been announced. It lands only on those who were warned."""

    move: str
    answer: Answer
    part: PartKind | None
    """An aimed hit here stops it."""
    aim: str
    targets: tuple[Actor, ...]
    lands_at: int


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Actor:
    id: int
    name: str
    names: Names
    keywords: tuple[str, ...]
    level: Final[int]
    health: int
    essence: int
    aggression: int
    aim: str = ""
    posture: Final[Posture] = "standing"
    tactics: tuple[Tactic, ...] = ()
    effects: Final[Mapping[str, ActiveEffect]] = field(default_factory=nothing)
    items: dict[int, Item] = field(default_factory=dict)
    room: Room = field(init=False)
    unseen: bool = False
    """Only staff can be; see `world.places.unseen`."""

    # Derived by `world.rules.sheets`.
    body: Body = field(init=False)
    max_health: int = 1
    max_essence: int = 0
    outfit: BaseStats = field(init=False)
    sheet: Sheet = field(init=False)
    armament: Armament = field(init=False)
    swing_ticks: int = 1
    status_penalty: int = 0
    qualities: Mapping[Quality, Effect] = field(default_factory=nothing)
    """For each that any of its effects has, the first such effect."""
    damage_taken: int = 100
    """The percent of a weapon's blow that its effects let through."""

    target: Actor | None = None
    attackers: dict[int, Actor] = field(default_factory=dict)
    held_aggression: int = 0
    """The aggression of its last swing, which it defends with until the next is due."""
    orders: tuple[Tactic, ...] = ()
    """The tactics whose conditions held at its last turn, narrowest first."""
    intent: Casting | PlannedMove | None = None
    """What it has chosen to do with its next turn."""
    fleeing: Escape | None = None
    """Where it will run, at the first turn at which it can."""
    windup: WindUp | None = None
    cooldowns: Mapping[str, int] = field(default_factory=nothing)
    """The tick at which each move is ready again. It is replaced whole."""
    ready_at: int = 0
    may_flee_at: int = 0
    offered: dict[int, Offer] = field(default_factory=dict)
    """Its gifts that wait to be accepted, by item."""
    may_drink_at: int = 0
    last_blood: int = 0

    def fighter(self, aggression: int) -> Fighter:
        return Fighter(self.sheet, aggression, self.status_penalty, self.health, self.max_health)

    def defender(self) -> Fighter:
        aggression = self.held_aggression if self.target else self.aggression
        return Fighter(self.sheet, aggression, self.status_penalty, self.health, self.max_health)

    def hindrance(self, quality: Quality) -> Effect | None:
        """An effect on it that `pins`, `blinds`, `interrupts` and so on."""
        return self.qualities.get(quality)

    @property
    def actual_posture(self) -> Posture:
        """Its posture, unless it has been knocked down."""
        return "lying" if "floors" in self.qualities else self.posture


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Creature(Actor):
    type: CreatureType
    spawner: Spawner | None = None
    hurt_by: dict[int, int] = field(default_factory=dict)
    """Damage by character, for sharing out experience."""
    moves: tuple[str, ...] = ()
    threat: dict[int, int] = field(default_factory=dict)
    """By the id of each who has earned it in this fight."""
    taunted_until: int = 0
    steadfast_until: int = 0
    """A boss shrugs off stuns and the like until then."""
    drunk: tuple[str, ...] = ()
    """The potions of its gear that it has used up."""
    phase: str = ""
    summoned: int = 0
    """Its generation, if a reaction called it: then it gives no experience, coins or loot."""
    fought_since: int | None = None
    """The tick at which it began a fight, since it was last whole."""
    fought_by: frozenset[int] = frozenset()
    """For a boss, all who have earned its hatred since then, by healing too."""
    touched_by_staff: bool = False
    """Staff have had a hand in its fight since then, so killing it sets no record."""

    @property
    def gear(self) -> list[str]:
        """The ids of what its spawn gave it and it still has. They become items when needed."""
        given = self.spawner.definition.gear if self.spawner else ()
        return list((Counter(given) - Counter(self.drunk)).elements()) if given else []


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Character(Actor):
    """Statistics, skills and tactics are replaced whole, so that a store sees a change at once."""

    race: Final[str]
    statistics: Final[Mapping[Statistic, int]]
    """As bought, before race."""
    skills: Final[Mapping[str, int]]
    calling: str = ""
    is_staff: bool = False
    """Staff can change the world and themselves, so they set no records."""
    lost_room: str = ""
    """The room that it was in when that was removed. Until it moves, it is stored as there."""
    experience: int = 0
    coins: int = 0
    equipment: Final[Mapping[str, Item]] = field(default_factory=nothing)
    maneuvers: Mapping[str, Move] = field(default_factory=nothing)
    """Derived: by name, those that its training has earned and its weapon allows, ready or not."""
    load_delay: int = 0
    """Derived: percent more swing time for what it carries."""
    lost_weapon: Item | None = None
    waypoints: tuple[str, ...] = ()
    """The ids of those that it has visited."""
    came_through: tuple[tuple[str, str], ...] = ()
    """The last few doors that it passed, each with the room that it came into."""
    route: tuple[Leg, ...] = ()
    """What is left of the way that it is walking by itself."""
    sends_in_a_row: int = 0
    """How often reactions have moved it since it last moved or acted by itself."""
    quests: Mapping[str, Progress] = field(default_factory=nothing)
    flags: Mapping[str, int] = field(default_factory=nothing)
    """When each ends."""
    marks: Mapping[str, int] = field(default_factory=nothing)
    """When each reaction that it has used up will answer it again."""
    duels: Duels | None = None
    last_fight: str = ""
    """What `recap` needs of its last fight, as JSON. The world only keeps it for the server."""
    draft_visit: DraftVisit | None = None
    """Set while it is in a draft."""
    ambient_left: int = 0
    """How many more ambient lines it will read without leaving the room."""
    leader: Character | None = None
    followers: dict[int, Character] = field(default_factory=dict)
    group: list[Character] | None = None
    """Shared by its members; the first leads."""
    stands_aside: bool = False
    """It does not join its group's fights by itself."""
    invited: tuple[int, ...] = ()
    challenged: Character | None = None
    offers: dict[int, int] = field(default_factory=dict)
    """Challenges to it, by challenger, with the tick at which each lapses."""
