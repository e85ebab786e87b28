"""One world's whole state. The actions that change it are functions in the modules beside this."""

from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple, TypeVar

from combat.dice import Dice
from content.catalog.catalog import Catalog
from content.catalog.defaults import CreatureType, ItemType, creature_type, item_type
from content.schema import zone
from content.schema.base import Base
from content.schema.locks import LockState
from content.schema.tables import Tables
from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Actor, Creature, Item, Room, Spawner
from world.model.facts import Fact, Listener, Scene
from world.model.story_state import Leaderboard, ReactionState
from world.model.timers import Id, Subject, Timers

Kind = TypeVar("Kind", bound=Fact)

# Stands in for a definition that a builder removed, so that the item can return with it.
_FADED = zone.ItemDef(
    name="a faded relic",
    description="Whatever this was has slipped out of the world. Keep it, and it may come back.",
    value=0,
)


def raise_fault(fault: Exception) -> None:
    raise fault


class SkillPrice(NamedTuple):
    cost: int
    free_ranks: int


@dataclass(slots=True, eq=False, repr=False)
class World:
    catalog: Catalog
    dice: Dice
    last_id: int = 0
    on_fault: Callable[[Exception], None] = raise_fault
    """It is handed whatever a listener raises."""
    _: KW_ONLY

    tick: int = 0
    epoch: int = 0
    """What `seconds` was at tick 0."""
    timers: Timers = field(default_factory=Timers)
    rooms: dict[str, Room] = field(default_factory=dict)
    """Only those that someone has entered: the rest cost nothing."""
    actors: dict[int, Actor] = field(default_factory=dict)
    spawners: dict[int, Spawner] = field(default_factory=dict)
    doors: dict[str, LockState] = field(default_factory=dict)
    """By id, only those that are not as they start."""
    decaying: dict[int, Item] = field(default_factory=dict)
    visitors: Counter[str] = field(default_factory=Counter)
    """Characters by zone."""
    dormant: dict[str, dict[int, Creature]] = field(default_factory=dict)
    """Wanderers that wait for someone to enter their zone."""
    moved_items: dict[int, Item] = field(default_factory=dict)
    """Items that entered, left or moved within the durable world; the store empties this."""
    coin_flow: Counter[str] = field(default_factory=Counter)
    """Coins that came into the world (or, below zero, left it), by cause."""
    item_flow: Counter[str] = field(default_factory=Counter)
    flags: Mapping[str, int] = field(default_factory=dict)
    """When each shared flag ends."""
    board: Leaderboard = field(default_factory=Leaderboard)
    reactors: dict[Id, ReactionState] = field(default_factory=dict)
    """By the id of each creature, room or item that has reacted and not yet been reset."""
    steps_booked: dict[str, int] = field(default_factory=dict)
    """By room, how far ahead reactions have booked their steps; see `world.stories.budget`."""
    runs_waiting: Counter[str] = field(default_factory=Counter)
    """By room, how many reactions are paused."""
    skill_prices: dict[str, SkillPrice] = field(default_factory=dict)
    """Of every skill that the world has had, so that removing one frees no points."""

    # From the catalog.
    base: Base = field(init=False)
    tables: Tables = field(init=False)
    _creature_types: dict[str, CreatureType] = field(init=False)
    _item_types: dict[str, ItemType] = field(init=False)

    # Facts, and who hears them.
    unheard: deque[tuple[Fact, Scene]] = field(default_factory=deque)
    _hearing_all: list[Listener] = field(default_factory=list)
    _audiences: dict[type, list[Callable[[Any, Scene], None]]] = field(default_factory=dict)
    """By kind of fact, those who asked for it and then those who hear all."""
    _afterwards: OrderedDict[Hashable, Callable[[], None]] = field(default_factory=OrderedDict)
    _publishing: bool = False

    def __post_init__(self) -> None:
        self.use_catalog(self.catalog)

    def use_catalog(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.base = catalog.base
        self.tables = catalog.base.tables
        self.skill_prices = self.skill_prices | {
            name: SkillPrice(skill.cost, skill.free_ranks)
            for name, skill in self.base.skills.items()
        }
        self._creature_types, self._item_types = {}, {}

    @property
    def seconds(self) -> int:
        """A clock that runs on from one start of the server to the next, and stands between."""
        return self.epoch + self.tick // TICKS_PER_SECOND

    @property
    def now(self) -> int:
        """The same clock, in ticks."""
        return self.epoch * TICKS_PER_SECOND + self.tick

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def creature_type(self, type_id: str) -> CreatureType:
        if type_id not in self._creature_types:
            definition = self.catalog.creatures[type_id]
            self._creature_types[type_id] = creature_type(type_id, definition, self.base)
        return self._creature_types[type_id]

    def item_type(self, type_id: str) -> ItemType:
        if type_id not in self._item_types:
            definition = self.catalog.items.get(type_id, _FADED)
            self._item_types[type_id] = item_type(type_id, definition, self.base)
        return self._item_types[type_id]

    def item_type_in(self, type_id: str, draft: bool) -> ItemType:
        """Outside the drafts, a draft's item is as one that was removed."""
        if draft or not self.catalog.is_draft(type_id):
            return self.item_type(type_id)
        return item_type(type_id, _FADED, self.base)

    def is_present(self, actor: Actor) -> bool:
        return actor.id in self.actors

    def after(self, ticks: int, kind: str, subject: Subject) -> None:
        """Start a timer, or move it."""
        self.timers.set(self.tick + ticks, kind, subject)

    def start_pulse(self, actor: Actor) -> None:
        self.timers.start(self.tick + self.tables.timing.pulse, "pulse", actor.id)

    def await_turn(self, actor: Actor) -> None:
        """A turn that comes before `ready_at` books itself again, so an early one may stand."""
        self.timers.start(max(actor.ready_at, self.tick + 1), "turn", actor.id)

    def emit(self, fact: Fact, also_seen_in: Room | None = None) -> None:
        """One that no listener would hear is dropped."""
        if not self._hearing_all and type(fact) not in self._audiences:
            return
        actor = fact.actor
        room = actor.room
        witnesses = room.witnesses if room.unseen else room.characters
        if actor.unseen:
            witnesses = {actor.id: witnesses[actor.id]} if actor.id in witnesses else {}
        elif also_seen_in is not None and also_seen_in is not room:
            witnesses = {**witnesses, **also_seen_in.witnesses}
        self.unheard.append((fact, Scene(room, witnesses)))

    def listen(self, kinds: Iterable[type[Kind]], listener: Callable[[Kind, Scene], None]) -> None:
        """Hand it only facts of these kinds, so that all others cost it nothing."""
        for kind in kinds:
            audience = self._audiences.setdefault(kind, [*self._hearing_all])
            audience.insert(len(audience) - len(self._hearing_all), listener)

    def listen_to_all(self, listener: Listener) -> None:
        """It hears each fact after those that asked for its kind."""
        for audience in (self._hearing_all, *self._audiences.values()):
            audience.append(listener)

    def afterwards(self, action: Callable[[], None], key: Hashable | None = None) -> None:
        """For a listener: act once every fact so far has been heard, within the same `publish`.

        Of the waiting actions that share a key, only one is done.
        """
        self._afterwards[object() if key is None else key] = action

    def publish(self) -> None:
        """Tell the listeners what has happened. Call it between actions, never within one.

        What a listener itself causes is heard after the facts that were already waiting.
        """
        if self._publishing:
            return
        self._publishing, unheard = True, self.unheard
        try:
            while True:
                while unheard:
                    fact, scene = unheard.popleft()
                    for listener in self._audiences.get(type(fact), self._hearing_all):
                        try:
                            listener(fact, scene)
                        except Exception as fault:
                            self.on_fault(fault)
                if not self._afterwards:
                    return
                try:
                    self._afterwards.popitem(last=False)[1]()
                except Exception as fault:
                    self.on_fault(fault)
        finally:
            self._publishing = False
