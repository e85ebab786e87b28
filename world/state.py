"""One world's whole state. The actions that change it are functions in the modules beside this."""

from collections import Counter
from collections.abc import Callable

from combat.dice import Dice
from content.catalog import Catalog
from content.defaults import CreatureType, ItemType, creature_type, item_type
from content.schema import zone
from world.entities import Actor, Character, Creature, Item, Room, Spawner
from world.events import Acted, Audience, Event, Told, Tone
from world.timers import Schedule, Timer

# Stands in for a definition that a builder removed, so that the item can return with it.
_FADED = zone.Item(
    name="a faded relic",
    description="Whatever this was has slipped out of the world. Keep it, and it may come back.",
    value=0,
)


class World:
    def __init__(
        self, catalog: Catalog, dice: Dice, emit: Callable[[Event], None], last_id: int = 0
    ) -> None:
        self.dice = dice
        self.emit = emit
        self.tick = 0
        self.schedule = Schedule()
        self.rooms: dict[str, Room] = {}
        """Only those that someone has entered: the rest cost nothing."""
        self.actors: dict[int, Actor] = {}
        self.spawners: dict[int, Spawner] = {}
        self.decaying: dict[int, Item] = {}
        self.visitors: Counter[str] = Counter()
        """Characters by zone."""
        self.dormant: dict[str, list[Creature]] = {}
        """Wanderers that wait for someone to enter their zone."""
        self.moved_items: dict[int, Item] = {}
        """Items that entered, left or moved within the durable world; the store empties this."""
        self.coin_flow: Counter[str] = Counter()
        """Coins that came into the world (or, below zero, left it), by cause."""
        self.item_flow: Counter[str] = Counter()
        self._last_id = last_id
        self.use_catalog(catalog)

    def use_catalog(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.base = catalog.base
        self.timing = catalog.base.tables.timing
        self.stakes = catalog.base.tables.stakes
        self._creature_types: dict[str, CreatureType] = {}
        self._item_types: dict[str, ItemType] = {}

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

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

    def is_present(self, actor: Actor) -> bool:
        return actor.id in self.actors

    def after(self, ticks: int, timer: Timer, subject: int) -> None:
        self.schedule.add(self.tick + ticks, timer, subject)

    def start_pulse(self, actor: Actor) -> None:
        if not actor.pulse_pending:
            actor.pulse_pending = True
            self.schedule.add(self.tick + self.timing.pulse, "pulse", actor.id)

    def await_turn(self, actor: Actor) -> None:
        """An actor has one turn timer at most, and it never falls after `ready_at`."""
        if not actor.turn_pending:
            actor.turn_pending = True
            self.schedule.add(max(actor.ready_at, self.tick + 1), "turn", actor.id)

    def act(
        self,
        phrase: str,
        actor: Actor,
        target: Actor | None = None,
        tone: Tone = "plain",
        audience: Audience = "room",
        **words: object,
    ) -> None:
        self.emit(Acted(phrase, actor, target or actor, words, tone, audience))

    def tell(self, actor: Actor, text: str, tone: Tone = "plain") -> None:
        if isinstance(actor, Character):
            self.emit(Told(actor, text, tone))
