"""The whole state of one live world. The actions that change it are in the layers above."""

from collections import ChainMap, Counter
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, InitVar, dataclass, field, replace
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from combat.dice import Dice
from content.catalog.catalog import Catalog
from content.catalog.defaults import CreatureType, ItemType, creature_type, item_type
from content.schema import items
from content.schema.base import Base
from content.schema.locks import LockState
from content.schema.tables import Tables
from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Actor, Creature, Item, Room, Spawner
from world.model.events import Emit, EventQueue, raise_fault
from world.model.instances import Instance, Lockout
from world.model.plugin_state import PluginHost, PluginState
from world.model.story_state import Leaderboard, ReactionState
from world.model.timers import Id, Subject, Timers


def _placeholder_item(base: Base) -> items.ItemDef:
    """Return the definition used for an item that a builder removed, until it is put back."""
    texts = {
        "name": base.message_text("removed-item-name"),
        "description": base.message_text("removed-item-description"),
    }
    # Copying skips validation, so that no wording of the two messages can make this fail.
    return items.ItemDef(name="placeholder", value=0).model_copy(update=texts)


class SkillPrice(NamedTuple):
    """What ranks in a skill cost. It is a tuple because it is stored as a JSON array."""

    cost: int
    free_ranks: int


@dataclass(slots=True, eq=False, repr=False)
class PlaceState:
    """What the world tracks about its doors, floors, spawns and zones."""

    spawners: dict[int, Spawner] = field(default_factory=dict)
    doors: dict[str, LockState] = field(default_factory=dict)
    """The doors that are not in their starting state, by id."""
    decaying: dict[int, Item] = field(default_factory=dict)
    """The dropped items that will vanish unless someone takes them, by id."""
    visitors: Counter[str] = field(default_factory=Counter)
    """The number of characters in each zone."""
    dormant: dict[str, dict[int, Creature]] = field(default_factory=dict)
    """By zone or instance, the wandering creatures that stand still until a character enters it."""
    instances: dict[int, Instance] = field(default_factory=dict)
    last_instance: int = 0
    instances_of: dict[str, list[Instance]] = field(default_factory=dict)
    """The live instances that each character has a visit to, by its name."""
    lockouts: dict[str, tuple[Lockout, ...]] = field(default_factory=dict)
    """Each character's lockouts, by its name; see `world.characters.lockouts`."""


@dataclass(slots=True, eq=False, repr=False)
class StoryState:
    """What reactions and the leaderboard remember about the world as a whole."""

    flags: Mapping[str, int] = field(default_factory=dict)
    """The time at which each flag that all players share expires."""
    flag_counts: Mapping[str, int] = field(default_factory=dict)
    """The count of each of those flags that is above 1."""
    board: Leaderboard = field(default_factory=Leaderboard)
    reaction_states: dict[Id, ReactionState] = field(default_factory=dict)
    """The state of each creature, room or item that has reacted and not yet reset, by its id."""
    steps_booked: dict[str, int] = field(default_factory=dict)
    """By room, how far ahead reactions have reserved the room's budget of steps."""
    runs_waiting: Counter[str] = field(default_factory=Counter)
    """The number of paused reactions in each room."""


@dataclass(slots=True, eq=False, repr=False)
class Ledger:
    """The running account of items and coins that the store and the economy's reports read."""

    moved_items: dict[int, Item] = field(default_factory=dict)
    """The items that entered, left or moved within the stored world. A checkpoint empties it."""
    changed_lockouts: set[str] = field(default_factory=set)
    """The names of the characters whose lockouts have changed. A checkpoint empties it."""
    coin_flow: Counter[str] = field(default_factory=Counter)
    """By cause, the coins that came into the world, less the coins that left it."""
    item_flow: Counter[str] = field(default_factory=Counter)
    """The same count for items."""


@dataclass(slots=True, eq=False, repr=False)
class World:
    """A live world: its definitions, clock, dice, rooms and actors."""

    catalog: Catalog
    dice: Dice
    last_id: int = 0
    on_fault: InitVar[Callable[[Exception], None]] = raise_fault
    _: KW_ONLY

    tick: int = 0
    epoch: int = 0
    """The value of `seconds` at tick 0."""
    timers: Timers = field(default_factory=Timers)
    rooms: dict[str, Room] = field(default_factory=dict)
    """The rooms that someone has entered, by key. The other rooms take no memory."""
    actors: dict[int, Actor] = field(default_factory=dict)
    places: PlaceState = field(default_factory=PlaceState)
    stories: StoryState = field(default_factory=StoryState)
    ledger: Ledger = field(default_factory=Ledger)
    skill_prices: dict[str, SkillPrice] = field(default_factory=dict)
    """The price of every skill that the world has ever had, so removing one refunds no points."""

    plugin_state: PluginState = field(default_factory=PluginState)
    plugin_host: PluginHost = field(default_factory=PluginHost)
    events: EventQueue = field(init=False)
    # Shortcuts to the two methods of `events` that every action calls.
    emit: Emit = field(init=False)
    publish: Callable[[], None] = field(init=False)

    # Taken from the catalog by `use_catalog`.
    base: Base = field(init=False)
    tables: Tables = field(init=False)
    has_earned_meters: bool = field(init=False)
    _creature_types: dict[str, CreatureType] = field(init=False)
    _item_types: dict[str, ItemType] = field(init=False)
    _instance_catalogs: WeakKeyDictionary[Instance, Catalog] = field(init=False)

    def __post_init__(self, on_fault: Callable[[Exception], None]) -> None:
        self.events = EventQueue(on_fault)
        self.emit, self.publish = self.events.emit, self.events.publish
        self.use_catalog(self.catalog)

    def use_catalog(self, catalog: Catalog) -> None:
        """Switch to a catalog's definitions. `world.runtime.reloading` updates the live things."""
        self.catalog = catalog
        self.base = catalog.base
        self.tables = catalog.base.tables
        self.has_earned_meters = bool(catalog.base.earned_meters)
        self.skill_prices = self.skill_prices | {
            name: SkillPrice(skill.cost, skill.free_ranks)
            for name, skill in self.base.skills.items()
        }
        self._creature_types, self._item_types = {}, {}
        self._instance_catalogs = WeakKeyDictionary()

    def catalog_in(self, instance: Instance | None) -> Catalog:
        """Return the catalog of rooms, doors and spawns, with an instance's own laid over it."""
        if instance is None or not instance.definitions:
            return self.catalog
        if instance not in self._instance_catalogs:
            tables: dict[str, Any] = {
                section: ChainMap(dict(own), getattr(self.catalog, section))
                for section, own in instance.definitions.items()
            }
            self._instance_catalogs[instance] = replace(self.catalog, **tables)
        return self._instance_catalogs[instance]

    @property
    def seconds(self) -> int:
        """The game's clock in seconds. It pauses while the server is down, and never restarts."""
        return self.epoch + self.tick // TICKS_PER_SECOND

    @property
    def now(self) -> int:
        """The game's clock, as `seconds` gives it, but in ticks."""
        return self.epoch * TICKS_PER_SECOND + self.tick

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def creature_type(self, type_id: str) -> CreatureType:
        """Return a creature's definition with its defaults filled in. The result is cached."""
        if type_id not in self._creature_types:
            definition = self.catalog.creatures[type_id]
            self._creature_types[type_id] = creature_type(
                type_id, definition, self.base, self.catalog.moves
            )
        return self._creature_types[type_id]

    def item_type(self, type_id: str) -> ItemType:
        """Return an item's definition with its defaults, or a placeholder if it was removed."""
        if type_id not in self._item_types:
            definition = self.catalog.items.get(type_id) or _placeholder_item(self.base)
            self._item_types[type_id] = item_type(type_id, definition, self.base)
        return self._item_types[type_id]

    def item_type_in(self, type_id: str, draft: bool) -> ItemType:
        """Return an item's type for a place. Outside drafts, a draft's item is a placeholder."""
        if draft or not self.catalog.is_draft(type_id):
            return self.item_type(type_id)
        return item_type(type_id, _placeholder_item(self.base), self.base)

    def is_present(self, actor: Actor) -> bool:
        return actor.id in self.actors

    def after(self, ticks: int, kind: str, subject: Subject) -> None:
        """Start a timer that is due in this many ticks, or move it if it is already running."""
        self.timers.set(self.tick + ticks, kind, subject)

    def start_pulse(self, actor: Actor) -> None:
        """Schedule the actor's next regeneration tick, unless one is already scheduled."""
        self.timers.start(self.tick + self.tables.timing.pulse, "pulse", actor.id)

    def await_turn(self, actor: Actor) -> None:
        """Schedule the actor's next turn, unless one is already scheduled.

        A timer that is too early does no harm, since a turn that comes before `ready_at`
        reschedules itself.
        """
        ready_at = actor.readiness.ready_at
        self.timers.start(ready_at if ready_at > self.tick else self.tick + 1, "turn", actor.id)
