"""The live rooms, items, creatures and characters. They hold state and no rules.

An actor is in one room, and an item has one holder. An actor is fighting exactly while it has a
target, which is in the same room and lists the actor among its `attackers`. The fields marked
Final are the inputs of an actor's `stats`, and only `world.rules.sheets` changes them.

An actor's state is grouped by how long it lasts, so that a reset is one assignment. Put a new field
in the group that should reset it:

    combat      until the actor stops fighting
    readiness   until each wait has run out, in or out of a fight
    stats       until its gear, training or effects change
    encounter   until a creature is at full health and out of the fight
    room_visit  until a character leaves the room
    party       until a character leaves the game
    progress    for good, except that leaving a draft puts it back

A shallow copy of an actor shares these groups with the original, so copy any that you change.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal

from combat.fighter import Fighter, PartKind, Sheet
from combat.record import Record
from combat.system import RuleSystem
from content.catalog.defaults import Armament, CreatureType, ItemType
from content.schema.directions import DirectionName
from content.schema.fighting import Body, Effect, Quality
from content.schema.locks import LockState
from content.schema.meters import Drain
from content.schema.moves import Move
from content.schema.rooms import RoomDef
from content.schema.tables import Posture
from content.schema.tactics import Tactic
from content.schema.values import Answer
from content.schema.zone import Spawn, ZoneHeading
from content.text.phrases import Names, definite
from world.model.character_progress import (
    CharacterProgress,
    DraftVisit,
)
from world.model.empty_mapping import EMPTY
from world.model.instances import Instance, InstanceVisit, key_in
from world.model.perks import HeldPerks


class ZoneInRoom(Record, frozen=True, eq=False):
    """A zone as the owner of its reactions in one of its rooms, with its own waits and summons."""

    id: str
    zone: str
    definition: ZoneHeading


@dataclass(slots=True, eq=False, repr=False)
class Room:
    """A room that someone has entered, with everything that is in it now."""

    id: str
    """The id of its definition. Every instance's copy of the room has the same."""
    zone: str
    definition: RoomDef
    rules: RuleSystem
    occupants: dict[int, Actor] = field(default_factory=dict)
    characters: Mapping[int, Character] = EMPTY
    """The occupants that are characters. It is replaced whole, since facts keep the old mapping."""
    items: dict[int, Item] = field(default_factory=dict)
    spawners: list[Spawner] = field(default_factory=list)
    unseen: Mapping[int, Character] = EMPTY
    """The invisible staff in the room, who are not among the occupants. It is replaced whole."""
    is_draft: bool = False
    drains: Mapping[str, Drain] = EMPTY
    """What the room and its zone take from each meter."""
    zone_owner: ZoneInRoom | None = None
    """The owner of the zone's reactions here, or None if the zone has none."""
    plugin_state: Mapping[str, str] = EMPTY
    """The values of plugins on a room of a draft or an instance, which are never stored."""
    instance: Instance | None = None

    @property
    def key(self) -> str:
        """What tells this live room from all others, in `World.rooms`, timers and reactions."""
        return key_in(self.instance, self.id)

    @property
    def area(self) -> str:
        """The zone or instance whose wandering creatures stand still while it has no player."""
        return self.zone if self.instance is None else f"#{self.instance.number}"

    def take_zone_reactions(self, zone: ZoneHeading) -> None:
        owner = ZoneInRoom(f"{self.key} zone", self.zone, zone) if zone.reactions else None
        self.zone_owner = owner

    @property
    def witnesses(self) -> Mapping[int, Character]:
        """Every character who sees what happens in the room, invisible staff included."""
        return {**self.characters, **self.unseen} if self.unseen else self.characters


@dataclass(slots=True, eq=False, repr=False)
class Spawner:
    """Keeps a room stocked with one spawn's creatures or items.

    The things that are alive and the respawns that are pending always add up to the spawn's count.
    """

    id: int
    definition: Spawn
    room: Room
    living: dict[int, Creature | Item] = field(default_factory=dict)
    respawn_tickets: set[int] = field(default_factory=set)
    """The ids of the spawner's running respawn timers."""


@dataclass(slots=True, eq=False, repr=False)
class Item:
    """One live item. Its `type` holds what it shares with others of its kind."""

    id: int
    type: ItemType
    holder: Actor | Room | Item | None = None
    slot: str | None = None
    spawner: Spawner | None = None
    decays_at: int | None = None
    """The tick at which a dropped item vanishes, on the ground or in one of the world's chests."""
    items: dict[int, Item] = field(default_factory=dict)
    """The contents of a container or a corpse, by id."""
    coins: int = 0
    state: LockState | None = None
    """A container's open or locked state, if that is not its starting one; see `world.items.locks`.
    """
    stays_inside: bool = False
    """True for an instance's own key or dose. It never leaves that, and is not stored."""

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
    """A dead creature's remains, which only its killers may loot until `owned_until`."""

    owners: frozenset[str] = frozenset()
    """The killers' names. Ids would not do, since a character gets a new one at each login."""
    owned_until: int = 0

    @property
    def remains(self) -> str:
        """Return what it is called, such as `corpse` or `wreck`, which is its first keyword."""
        return self.keywords[0]


class GiftOffer(Record, frozen=True):
    """An item that its holder has offered to another character, who has yet to accept it."""

    receiver: int
    expires_at: int
    contents: tuple[int, ...]
    """The ids of the items that were inside the gift when it was offered."""


class BaseStats(Record, frozen=True, eq=False):
    """A fighter's numbers from training and gear, before effects change them.

    A character gets a new one after each change to what it carries, wears or knows.
    """

    sheet: Sheet
    armament: Armament
    swing_ticks: int
    statistics: tuple[int, ...] = ()
    """A character's statistics, including what race and gear add."""


class ActiveEffect(Record, frozen=True, gc=False):
    """An effect that is on an actor until the tick `ends_at`."""

    definition: Effect
    ends_at: int
    source: int | None
    """The id of the actor that caused the effect, who gets the credit for its damage or healing."""


class WaypointLeg(Record, frozen=True):
    """A leg of a route that jumps from one waypoint to another."""

    waypoint: str


Leg = DirectionName | WaypointLeg


FleeDirection = DirectionName | Literal["anywhere"]


class Casting(Record, frozen=True):
    """A spell that an actor will cast on its next turn."""

    spell: str
    target: Actor
    granted: bool = False
    """True if a reaction casts the spell. The caster then need not know it, and pays nothing."""


class PlannedMove(Record, frozen=True):
    """A move that an actor will make on its next turn."""

    move: str
    target: Actor
    aim: str = ""
    granted: bool = False
    """True if a reaction makes the move. Its maker then pays nothing."""


class WindUp(Record, frozen=True):
    """A move that has been announced and lands later, on the targets that were warned of it."""

    move: str
    answer: Answer
    part: PartKind | None
    """The kind of body part at which an aimed hit stops the wind-up."""
    aim: str
    targets: tuple[Actor, ...]
    lands_at: int
    for_ally: bool = False
    """True if only someone other than its target can guard against it."""
    interruptions: int = 1
    """How many different fighters must interrupt it."""
    interrupted_by: tuple[int, ...] = ()
    """The ids of those who have."""
    stance: Answer | None = None
    """The stance that protects from the wind-up, if any does."""


class Habit(Record, frozen=True, gc=False):
    """The aggression and aim with which a fighter took its turns, from the tick `since`."""

    since: int
    aggression: int
    aim: str


Bearing = Literal["pressing", "steady", "giving ground"]
"""How a creature's aggression looks to those who fight it."""


@dataclass(slots=True, eq=False, repr=False)
class CombatState:
    """An actor's part in the fight under way. It is replaced when the actor stops fighting."""

    target: Actor | None = None
    orders: tuple[Tactic, ...] = ()
    """The tactics whose conditions held at the actor's last turn, most specific first."""
    fleeing: FleeDirection | None = None
    """Where the actor will run on the first turn on which it can."""
    windup: WindUp | None = None
    last_blood: int = 0
    """The tick at which the actor last dealt or took damage, or changed its target."""
    strongest_foe: tuple[int, ...] = ()
    """The strength of the strongest foe that it has faced; see `world.rules.fight_meters`."""
    habits: tuple[Habit, ...] = ()
    """The actor's recent changes of aggression and aim, the latest first."""
    rhythm_turns: int = 0
    """How many turns of its rhythm a creature has taken."""
    bearing: Bearing | None = None
    """How a creature that has a rhythm last looked."""


@dataclass(slots=True, eq=False, repr=False)
class Readiness:
    """When an actor may next act. It outlasts a fight, so that leaving one skips no wait."""

    ready_at: int = 0
    """The tick of the actor's next turn."""
    held_aggression: int = 0
    """The aggression of the actor's last swing, which it defends with until its next turn."""
    may_flee_at: int = 0
    may_drink_at: int = 0
    cooldowns: Mapping[str, int] = EMPTY
    """The tick at which each move can be used again. It is replaced whole."""
    exposure: Mapping[str, int] = EMPTY
    """By meter, the ticks spent in a draining room since its last drain, while outside of one."""
    drained: tuple[str, ...] = ()
    """The meters that were drained at their last pulse, which rest does not restore."""


@dataclass(slots=True, eq=False, repr=False)
class DerivedStats:
    """The numbers that `world.rules.sheets` works out from training, gear and effects."""

    body: Body = field(init=False)
    before_effects: BaseStats = field(init=False)
    sheet: Sheet = field(init=False)
    armament: Armament = field(init=False)
    max_health: int = 1
    max_meters: Mapping[str, int] = EMPTY
    """The maximum of each meter that the actor has, in the world's order."""
    swing_ticks: int = 1
    status_penalty: int = 0
    qualities: Mapping[Quality, Effect] = EMPTY
    """For each quality that the actor's effects have, the first effect that has it."""
    blinded_by: Effect | None = None
    """The effect that keeps the actor from seeing. Narration reads it for every witness."""
    damage_taken: int = 100
    """The percent of a weapon's damage that the actor's effects let through."""
    damage_dealt: int = 100
    """The percent of its usual damage that the actor's effects let it do."""
    maneuvers: Mapping[str, Move] = EMPTY
    """By name, the maneuvers that a character's training and weapon allow, ready or not."""
    perks: HeldPerks | None = None
    """The perks of a character's talents, gear and boons, or None if it has none."""
    load_delay: int = 0
    """The percent by which the weight that a character carries lengthens its swings."""


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Actor:
    """A creature or a character: anything that stands in a room and can fight."""

    id: int
    name: str
    names: Names
    keywords: tuple[str, ...]
    level: Final[int]
    health: int
    meters: Mapping[str, int] = EMPTY
    """The points in each meter, replaced whole; see `world.rules.meters`.

    It also holds those of meters that the world has dropped, in case they come back.
    """
    aggression: int
    aim: str = ""
    posture: Final[Posture] = "standing"
    tactics: tuple[Tactic, ...] = ()
    effects: Final[Mapping[str, ActiveEffect]] = field(default=EMPTY)
    items: dict[int, Item] = field(default_factory=dict)
    offered: dict[int, GiftOffer] = field(default_factory=dict)
    """The actor's gifts that wait to be accepted, by item id."""
    room: Room = field(init=False)
    unseen: bool = False
    """True for a member of staff who is invisible; see `world.places.staff_invisibility`."""
    attackers: dict[int, Actor] = field(default_factory=dict)
    """The actors whose target this actor is, by id. Each adds and removes itself."""
    intent: Casting | PlannedMove | None = None
    """What the actor has chosen to do with its next turn. A spell can be cast outside a fight."""

    combat: CombatState = field(default_factory=CombatState)
    readiness: Readiness = field(default_factory=Readiness)
    stats: DerivedStats = field(default_factory=DerivedStats)

    def fighter(self, aggression: int) -> Fighter:
        """Return the actor as the combat rules see it when it swings with this aggression."""
        stats = self.stats
        return Fighter(stats.sheet, aggression, stats.status_penalty, self.health, stats.max_health)

    def defender(self) -> Fighter:
        """Return the actor as the combat rules see it when it is attacked."""
        stats = self.stats
        aggression = self.readiness.held_aggression if self.combat.target else self.aggression
        return Fighter(stats.sheet, aggression, stats.status_penalty, self.health, stats.max_health)

    def effect_with(self, quality: Quality) -> Effect | None:
        """Return an effect on the actor that has this quality, such as `pins` or `blinds`."""
        return self.stats.qualities.get(quality)

    @property
    def actual_posture(self) -> Posture:
        """The posture that the actor chose, or lying if it has been knocked down."""
        return "lying" if "floors" in self.stats.qualities else self.posture


@dataclass(slots=True, eq=False, repr=False)
class Encounter:
    """What a creature remembers of its foes. It is replaced when the creature has recovered."""

    hurt_by: dict[int, int] = field(default_factory=dict)
    """The damage that each character has dealt, by id, for sharing out experience."""
    threat: dict[int, int] = field(default_factory=dict)
    """The threat that each actor has earned in the fight under way, by id."""
    taunted_until: int = 0
    steadfast_until: int = 0
    """The tick until which a boss is immune to stuns and other disabling effects."""
    fought_since: int | None = None
    """The tick at which the encounter's first fight began."""
    fought_by: frozenset[int] = frozenset()
    """For a boss, the ids of all who have earned threat from it, healers included."""
    touched_by_staff: bool = False
    """True if staff have taken part or intervened, so that the kill sets no record."""
    highest_killer_level: int = 0
    """For a dead boss, the highest level among its killers before the kill's experience."""
    part_damage: dict[PartKind, int] = field(default_factory=dict)
    """The damage that aimed hits have done to each kind of part that can break."""
    broken: tuple[PartKind, ...] = ()
    clock_stage: int = 0
    """How many stages of the creature's clock have begun."""
    effects: tuple[str, ...] = ()
    """The ids of the effects that last as long as the encounter, which nothing cures."""
    players: tuple[str, ...] = ()
    """The names of the players that the creature has grown for. An id changes at each login."""
    party_health: int = 0
    """The part of its full health that the creature has gained from the party."""
    swing_share: int = 0
    """The hundredths of a further swing that the creature has earned and not yet made."""
    further_swings: int = 0
    """How many further swings it has made, so that they go to its other foes in turn."""


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Creature(Actor):
    """An actor that the game plays."""

    type: CreatureType
    spawner: Spawner | None = None
    moves: tuple[str, ...] = ()
    phase: str = ""
    """The phase that a reaction has put the creature in, until its reactions reset."""
    drunk: tuple[str, ...] = ()
    """The ids of the potions in its gear that the creature has used up."""
    summoned: int = 0
    """The creature's generation, if a reaction summoned it. It then gives no rewards."""
    encounter: Encounter = field(default_factory=Encounter)

    @property
    def gear(self) -> list[str]:
        """The ids of the items from its spawn that the creature still has, made only on demand."""
        if not (self.spawner and self.spawner.definition.gear):
            return []
        return list((Counter(self.spawner.definition.gear) - Counter(self.drunk)).elements())


@dataclass(slots=True, eq=False, repr=False)
class Party:
    """A character's ties to other characters. It is replaced when the character logs out."""

    leader: Character | None = None
    """The character that this one follows."""
    followers: dict[int, Character] = field(default_factory=dict)
    group: list[Character] | None = None
    """The members of its group, leader first. All of them hold the same list."""
    invited: tuple[int, ...] = ()
    """The ids of the characters that it has invited to its group."""


@dataclass(slots=True, eq=False, repr=False)
class RoomVisit:
    """What holds only while a character stays in one room. It is replaced on every move."""

    challenged: Character | None = None
    """The character that this one has challenged to a duel, or agreed to duel."""
    challenges: dict[int, int] = field(default_factory=dict)
    """The tick at which each challenge to this character expires, by the challenger's id."""
    route: tuple[Leg, ...] = ()
    """The rest of the route that the character is walking automatically."""
    sends_in_a_row: int = 0
    """How many times reactions have moved the character since it last moved or acted by itself."""
    is_newly_revived: bool = False
    """True from a death until the character moves or acts by itself. No reaction then kills it."""
    ambient_left: int = 0
    """How many more ambient lines the character will be shown in this room."""


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Character(Actor):
    """An actor that a player plays."""

    progress: CharacterProgress
    party: Party = field(default_factory=Party)
    room_visit: RoomVisit = field(default_factory=RoomVisit)
    is_staff: bool = False
    """True for builders and admins. They can change the world, so they set no records."""
    equipment: Final[Mapping[str, Item]] = field(default=EMPTY)
    boons: Final[tuple[str, ...]] = field(default=())
    """The ids of the perks that it holds for a time. They end at logout, since none is stored."""
    boons_offered: tuple[str, ...] = ()
    """The ids of the perks of which it may choose one more boon."""
    lost_weapon: Item | None = None
    """The weapon that the character lost to a disarm, and will take up again."""
    lost_room: str = ""
    """The id of a room that was removed around the character. It is saved there until it moves."""
    came_through: tuple[tuple[str, str], ...] = ()
    """The last few doors that the character passed, each with the room that it came into."""
    last_fight: str = ""
    """What `recap` needs of the last fight, as JSON. Only the server reads it."""
    instance_visit: InstanceVisit | None = None
    """Set while the character is in an instance, and still after it logs out there."""
    draft_visit: DraftVisit | None = None
    """Set while the character is in a draft zone."""
