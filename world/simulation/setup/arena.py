"""An arena: a tiny world with one room to fight in, and only the definitions that its fights need.

Fights see nothing outside their arena. So its digest changes exactly when their results might,
and it is cheap to send to another process however large the world is.
"""

import hashlib
import pickle
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from content.catalog.catalog import Catalog, zone_of
from content.catalog.defaults import CreatureType, ItemType, creature_type, item_type
from content.schema.base import Base
from content.schema.creatures import CreatureDef
from content.schema.items import Armor, ItemDef, Weapon
from content.schema.moves import Move
from content.schema.reactions import Reaction
from content.schema.rooms import RoomDef
from content.schema.values import BASE_ZONE, RulesName
from content.schema.world_heading import WorldHeading
from content.schema.zone import ZoneHeading
from world.simulation.setup.plays import CreatureSpec

FLOOR = "arena/floor"
OUTSIDE = "arena/outside"
USUAL_GEAR = "usual gear"
"""The zone of the items that have a level's default numbers. No real zone can be so named."""

_SECTIONS = ("creatures", "items", "moves", "flags")
_ID_PART = r"""[^\s/\\.:'"(),=]+"""
_POSSIBLE_ID = re.compile(f"{_ID_PART}(?:/{_ID_PART})?")


def usual_gear_id(style_or_slot: str, level: int) -> str:
    return f"{USUAL_GEAR}/{style_or_slot}-{level}"


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="surrogatepass")).hexdigest()


@dataclass(frozen=True, eq=False, repr=False)
class SharedBase:
    """A world's base, which all of its arenas share, so that it is hashed and pickled once."""

    base: Base

    def __repr__(self) -> str:
        return f"SharedBase({self._digest})"

    @cached_property
    def _digest(self) -> str:
        return _digest((self.base, self.base.registry))

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self.base)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_base, (self._pickled,)


@lru_cache(maxsize=2)
def _unpickle_base(pickled: bytes) -> SharedBase:
    return SharedBase(pickle.loads(pickled))


@dataclass(frozen=True, kw_only=True)
class ArenaContents:
    rules: RulesName
    floor: RoomDef = field(default_factory=lambda: RoomDef(name="The Arena"))
    zone_reactions: tuple[Reaction, ...] = ()
    """The reactions of the zone that the foes' room is in."""
    furniture: tuple[str, ...] = ()
    """The ids of the items with reactions that lie on the floor."""
    wares: tuple[str, ...] = ()
    """The ids of what shops sell, up to the level of the party."""
    rewards: tuple[str, ...] = ()
    """The ids of those wares that are not sold, but won from other creatures."""
    creatures: dict[str, CreatureDef]
    items: dict[str, ItemDef] = field(default_factory=dict)
    moves: dict[str, Move] = field(default_factory=dict)
    flags: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Arena:
    shared: SharedBase
    contents: ArenaContents

    def __repr__(self) -> str:
        """Name the arena by its digest, so that the repr of a job can be its key in a cache."""
        return f"Arena({self.shared!r}, {self._digest})"

    @cached_property
    def _digest(self) -> str:
        return _digest(self.contents)

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self.contents)

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker gets the same object for each job, so that whatever it has cached stays in use.
        return _unpickle_arena, (self.shared, self._pickled)

    @property
    def base(self) -> Base:
        return self.shared.base

    @cached_property
    def catalog(self) -> Catalog:
        base, contents = self.base, self.contents
        return Catalog(
            heading=WorldHeading.model_construct(name="Arena", start=OUTSIDE, rules=contents.rules),
            base=base,
            zones={zone_of(FLOOR): ZoneHeading.model_construct(reactions=contents.zone_reactions)},
            rooms={FLOOR: contents.floor, OUTSIDE: RoomDef(name="Outside")},
            creatures=contents.creatures,
            items=_with_base_ids(base.items) | contents.items,
            quests={},
            flags=contents.flags,
            moves=_with_base_ids(base.moves) | contents.moves,
            spawns={},
        )

    @property
    def uses_aggression_and_aim(self) -> bool:
        return self.base.rule_systems[self.contents.rules].uses_aggression_and_aim

    @cached_property
    def creature_types(self) -> dict[str, CreatureType]:
        creatures = self.contents.creatures.items()
        return {
            key: creature_type(key, creature, self.base, self.catalog.moves)
            for key, creature in creatures
        }

    @cached_property
    def item_types(self) -> dict[str, ItemType]:
        return {key: item_type(key, item, self.base) for key, item in self.catalog.items.items()}

    def with_creature(self, creature_id: str, definition: CreatureDef) -> "Arena":
        """Return a copy in which one creature has other numbers. It must name nothing new."""
        creatures = self.contents.creatures | {creature_id: definition}
        return Arena(self.shared, replace(self.contents, creatures=creatures))


@lru_cache(maxsize=16)
def _unpickle_arena(shared: SharedBase, pickled: bytes) -> Arena:
    return Arena(shared, pickle.loads(pickled))


def _with_base_ids(definitions: Mapping[str, Any]) -> dict[str, Any]:
    return {f"{BASE_ZONE}/{name}": definition for name, definition in definitions.items()}


def usual_gear(base: Base, levels: Iterable[int]) -> Iterator[tuple[str, ItemDef]]:
    """Yield a weapon of each style and armor for each slot, with each level's default numbers."""
    for level in sorted(set(levels)):
        for style in base.styles:
            weapon = ItemDef(name="a weapon", level=level, weapon=Weapon(style=style))
            yield usual_gear_id(style, level), weapon
        for name, slot in base.slots.items():
            if slot.share:
                armor = ItemDef(name="some armor", level=level, armor=Armor(slot=name))
                yield usual_gear_id(name, level), armor


def definitions_needed(catalog: Catalog, roots: Iterable[object]) -> dict[str, dict[str, Any]]:
    """Find, by section, every definition that the roots name, directly or through another.

    It looks for ids in each definition's repr rather than in particular fields, so that a new
    field cannot be forgotten. A word that only looks like an id adds a definition, which is safe.
    """
    found: dict[str, dict[str, Any]] = {section: {} for section in _SECTIONS}
    waiting: list[tuple[str, object]] = [("", root) for root in roots]
    while waiting:
        home, definition = waiting.pop()
        for word in dict.fromkeys(_POSSIBLE_ID.findall(repr(definition))):
            # Only a tactic or a phase leaves the zone out of an id, and those name only moves.
            full_id, sections = (word, _SECTIONS) if "/" in word else (f"{home}/{word}", ["moves"])
            for section in sections:
                named = getattr(catalog, section).get(full_id)
                if named is not None and full_id not in found[section]:
                    found[section][full_id] = named
                    waiting.append((zone_of(full_id), named))
    return {section: dict(sorted(table.items())) for section, table in found.items()}


def rules_for(catalog: Catalog, room_id: str, creatures: Iterable[CreatureSpec]) -> RulesName:
    """Return the rules of the room's zone, or else of the first creature's, or of the world."""
    for full_id in (room_id, *(creature.id for creature in creatures)):
        if heading := catalog.zones.get(zone_of(full_id)):
            return heading.rules or catalog.heading.rules
    return catalog.heading.rules
