"""The Catalog, which holds every definition of a loaded world by its full id, `zone/id`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import filterfalse
from typing import Any

from combat.system import RuleSystem
from content.catalog.coordinates import Point, lay_out_zone
from content.catalog.one_time_gifts import Gift, Owners, find_one_time_gifts
from content.catalog.private_places import PrivatePlace, find_private_places
from content.catalog.room_numbers import RoomNumbers
from content.catalog.spawn_locations import find_spawn_locations
from content.schema.base import Base
from content.schema.creatures import CreatureDef
from content.schema.expeditions import Expedition
from content.schema.items import ItemDef
from content.schema.meters import Drains
from content.schema.moves import Move
from content.schema.quests import Giver, Quest
from content.schema.reactions import Flag
from content.schema.renames import Renaming, stored_ids
from content.schema.rooms import RoomDef
from content.schema.sections import SHARED_SECTIONS, ZONE_SECTIONS
from content.schema.values import BASE_ZONE
from content.schema.world_heading import WorldHeading
from content.schema.zone import Spawn, ZoneHeading

COPY_SUFFIX = "~copy"
"""Ends the id of a zone's working copy, which is loaded as a draft zone of its own."""
TABLES = ("zones", *ZONE_SECTIONS, "spawns")
"""The names of the Catalog's tables. Spawns are keyed by their room."""


def zone_of(full_id: str) -> str:
    """Return the zone part of a full id: `cellar` for `cellar/rat`."""
    return full_id.partition("/")[0]


def in_copy(full_id: str) -> str:
    """Return the id of a zone or a definition in the zone's working copy: `cellar~copy/rat`."""
    zone, slash, own = published_id(full_id).partition("/")
    return f"{zone}{COPY_SUFFIX}{slash}{own}"


def published_id(full_id: str) -> str:
    """Return the id that something in a working copy has once it is published."""
    zone, slash, own = full_id.partition("/")
    return f"{zone.removesuffix(COPY_SUFFIX)}{slash}{own}"


def is_in_copy(full_id: str) -> bool:
    return zone_of(full_id).endswith(COPY_SUFFIX)


def as_written_in(zone: str, full_id: str) -> str:
    """Return an id as a zone's file writes it, with no prefix if it is that zone's own."""
    return published_id(full_id).removeprefix(f"{published_id(zone)}/")


def matching_ids(written: str, zones: Iterable[str], exists: Callable[[str], bool]) -> list[str]:
    """Return the existing full ids that a written id can mean, in the order of the zones.

    A bare id such as `rat` is tried in each zone. A full id such as `cellar/rat` means only itself.
    """
    candidates = [written] if "/" in written else [f"{zone}/{written}" for zone in zones]
    return [full_id for full_id in candidates if exists(full_id)]


@dataclass(frozen=True)
class Catalog:
    """All the definitions of a loaded world. Every id that one of them refers to exists."""

    heading: WorldHeading
    """The world's own settings from world.yaml, such as its name and start room."""
    base: Base
    zones: dict[str, ZoneHeading]
    rooms: dict[str, RoomDef]
    creatures: dict[str, CreatureDef]
    items: dict[str, ItemDef]
    """Every zone's items, and the base's as `base/id`."""
    quests: dict[str, Quest]
    flags: dict[str, Flag]
    moves: dict[str, Move]
    """Every zone's moves, and the base's as `base/id`."""
    spawns: dict[str, tuple[Spawn, ...]]
    """The spawns of each room, by the room's id."""
    expeditions: dict[str, Expedition] = field(default_factory=dict)
    packed_sources: dict[str, bytes] = field(default_factory=dict, repr=False, compare=False)
    """The compressed text of each source file, which a reload or an edit is compared with."""
    _kept_parts: dict[str, "Catalog"] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @cached_property
    def parts(self) -> dict[str, "Catalog"]:
        """Return a catalog of each zone alone, and one of all else. A part has no parts.

        What takes a walk over every definition is worked out part by part. An edit keeps the parts
        that it does not change, with all that they have cached, so it walks only its own zone.
        """
        if len(self.zones) <= 1:
            return {}
        kept, order = self._kept_parts, (BASE_ZONE, *self.zones)
        fresh: dict[str, Any] = {
            zone: {name: {} for name in TABLES} for zone in order if zone not in kept
        }
        # Trying a few prefixes is several times as quick as splitting every id.
        prefixes = tuple(fresh) if len(fresh) < 10 else ""
        for name in SHARED_SECTIONS if fresh.keys() == {BASE_ZONE} else TABLES:
            table = getattr(self, name)
            for key in [key for key in table if key.startswith(prefixes)]:
                zone = zone_of(key)
                if tables := fresh.get(zone if zone in self.zones else BASE_ZONE):
                    tables[name][key] = table[key]
        return {
            zone: kept.get(zone) or replace(self, packed_sources={}, **fresh[zone])
            for zone in order
        }

    def keep_parts(self, parts: Mapping[str, "Catalog"]) -> None:
        """Take over another catalog's parts, for the zones in which the two are the same."""
        self._kept_parts.update(parts)

    def part_of(self, full_id: str) -> "Catalog":
        parts = self.parts
        return (parts.get(zone_of(full_id)) or parts[BASE_ZONE]) if parts else self

    @property
    def recall_room(self) -> str:
        return self.heading.recall or self.heading.start

    @property
    def reaction_owners(self) -> Owners:
        """Return the tables of the definitions that can have reactions, by section."""
        return {name: getattr(self, name) for name in ("zones", "rooms", "creatures", "items")}

    @cached_property
    def story_owners(self) -> dict[str, dict[str, Any]]:
        """Return those of the `reaction_owners` that have reactions or variants."""
        found: dict[str, dict[str, Any]] = {section: {} for section in self.reaction_owners}
        for section, table in self.reaction_owners.items():
            for part in self.parts.values():
                found[section] |= part.story_owners[section]
            if not self.parts:
                owners = table.items()
                found[section] = {
                    key: one for key, one in owners if one.reactions or getattr(one, "variants", ())
                }
        return found

    @cached_property
    def to_stored(self) -> Renaming:
        """Return the mapping from this catalog's ids to those that stored data uses."""
        return stored_ids({zone: heading.renamed for zone, heading in self.zones.items()})

    @cached_property
    def from_stored(self) -> Renaming:
        return self.to_stored.reversed()

    def renaming_to(self, later: "Catalog") -> Renaming:
        """Return the mapping from this catalog's ids to those of the same things in another."""
        return self.to_stored.followed_by(later.from_stored)

    def with_keys(self, rename: Renaming) -> "Catalog":
        """Return a copy whose tables have renamed keys, in the same order, to compare or update.

        The definitions in it still refer to the old ids.
        """
        sections = {section: section for section in rename.sections}
        if "rooms" in sections:
            sections["spawns"] = "rooms"
        tables: dict[str, Any] = {
            name: {rename(section, key): one for key, one in getattr(self, name).items()}
            for name, section in sections.items()
        }
        return replace(self, **tables) if tables else self

    @cached_property
    def drafts(self) -> frozenset[str]:
        """Return the ids of the drafts, working copies among them, which only staff can enter."""
        return frozenset(zone for zone, heading in self.zones.items() if heading.draft)

    def is_draft(self, full_id: str) -> bool:
        """Return whether the id is that of a draft zone or of something defined in one."""
        return bool(self.drafts) and zone_of(full_id) in self.drafts

    @cached_property
    def open_counts(self) -> dict[str, int]:
        """Return how many zones, rooms, creatures and items there are outside the drafts."""
        sections = ("zones", "rooms", "creatures", "items")
        parts = [part for part in self.parts.values() or [self] if not part.drafts]
        return {section: sum(len(getattr(part, section)) for part in parts) for section in sections}

    @cached_property
    def has_trainer(self) -> bool:
        if self.parts:
            return any(part.has_trainer for part in self.parts.values())
        return any(one.trainer and not self.is_draft(key) for key, one in self.creatures.items())

    @cached_property
    def waypoints(self) -> dict[str, RoomDef]:
        if self.parts:
            return {
                key: room for part in self.parts.values() for key, room in part.waypoints.items()
            }
        rooms = self.rooms.items()
        return {key: room for key, room in rooms if room.waypoint and not self.is_draft(key)}

    @cached_property
    def private_places(self) -> dict[str, PrivatePlace]:
        """Return the place of each private room, by the room's id.

        The dead and the travelling must always be able to arrive, so waypoints and the recall room
        are shared. So is a draft, whose builders work together.
        """
        parts = self.parts.values() or [self]
        return find_private_places(self, [key for part in parts for key in part._private_rooms])

    @cached_property
    def _private_rooms(self) -> list[str]:
        zones = {zone for zone, heading in self.zones.items() if heading.private}
        return [
            room_id
            for room_id, room in self.rooms.items()
            if room.private or (zones and zone_of(room_id) in zones)
            if not (room.waypoint or room_id == self.recall_room or self.is_draft(room_id))
        ]

    @cached_property
    def door_cache(self) -> dict[str, Any]:
        """Return the cache of each room's doors, which `content.catalog.doors` fills."""
        return {}

    @cached_property
    def region_cache(self) -> dict[str, Any]:
        """Return the cache of the region around each room, which `checks.reachability` fills."""
        return {}

    @cached_property
    def spawned_creatures(self) -> set[str]:
        if self.parts:
            return set().union(*(part.spawned_creatures for part in self.parts.values()))
        return {one.creature for spawns in self.spawns.values() for one in spawns if one.creature}

    @cached_property
    def room_numbers(self) -> RoomNumbers:
        known = (part.room_numbers for part in self.parts.values())
        return RoomNumbers(
            () if self.parts else self.rooms, self.is_draft, partial(self.to_stored, "rooms"), known
        )

    @cached_property
    def spawn_locations(self) -> dict[tuple[str, str], set[str]]:
        """Return the rooms where each creature and item is found, by its section and id."""
        return find_spawn_locations(self.spawns, self.creatures)

    @cached_property
    def one_time_gifts(self) -> dict[str, list[Gift]]:
        """Return the gifts of each quest item that a player can get only once, by item id.

        Nothing in a draft affects the answer for an item of the base or of an open zone.
        """
        owners = self.reaction_owners
        found = find_one_time_gifts(owners, self.quests, self.spawn_locations, self.to_stored)
        if not self.drafts:
            return found
        in_open_zones = find_one_time_gifts(
            {section: self._without_drafts(table) for section, table in owners.items()},
            self._without_drafts(self.quests),
            {
                key
                for key, rooms in self.spawn_locations.items()
                if not all(map(self.is_draft, rooms))
            },
            self.to_stored,
        )
        return in_open_zones | {item: found[item] for item in found if self.is_draft(item)}

    def _without_drafts(self, table: Mapping[str, Any]) -> dict[str, Any]:
        return {full_id: one for full_id, one in table.items() if not self.is_draft(full_id)}

    @cached_property
    def quests_by_giver(self) -> dict[tuple[str, str], list[str]]:
        """Return the quests that each creature, item or room starts, by its section and id."""
        return self._quests_by(lambda quest: quest.giver)

    @cached_property
    def quests_by_receiver(self) -> dict[tuple[str, str], list[str]]:
        """Return the quests that each creature, item or room ends, by its section and id."""
        return self._quests_by(lambda quest: quest.ends_at)

    @cached_property
    def verbs(self) -> frozenset[str]:
        """Return the custom verbs, such as `pull`, that trigger any reaction in the world."""
        owners = (one for table in self.story_owners.values() for one in table.values())
        triggers = (when for one in owners for reaction in one.reactions for when in reaction.when)
        return frozenset(when.words[0] for when in triggers if when.event == "verb")

    def _quests_by(self, role: Callable[[Quest], Giver | None]) -> dict[tuple[str, str], list[str]]:
        found: dict[tuple[str, str], list[str]] = {}
        for quest_id, quest in self.quests.items():
            giver = role(quest)
            # A giver outside a draft does not offer the draft's quest until the draft is opened.
            if giver and (not self.is_draft(quest_id) or self.is_draft(giver.source[1])):
                found.setdefault(giver.source, []).append(quest_id)
        return found

    @cached_property
    def _layout(self) -> dict[str, Point]:
        return lay_out_zone(self.rooms)

    def position_of(self, room_id: str) -> Point:
        """Return a room's position on its zone's grid."""
        return self.part_of(room_id)._layout[room_id]

    def full_id(self, section: str, written: str, zone: str) -> str:
        """Return the full id that an id in a zone's tactic means: the zone's own, or the base's."""
        table = getattr(self, section)
        for home in (zone, BASE_ZONE):
            if (full_id := f"{home}/{written}") in table:
                return full_id
        return written

    def ids_matching(self, section: str, written: str, zone: str | None = None) -> list[str]:
        """Return the ids of a section that a typed id can mean, in a zone or in all but copies."""
        table = getattr(self, section)
        if zone is None and written in table:  # A full id, or the id of a zone itself.
            return [written]
        zones = [zone] if zone else [*filterfalse(is_in_copy, self.zones), BASE_ZONE]
        return matching_ids(written, zones, lambda full_id: full_id in table)

    def zone_entrance(self, zone: str) -> str | None:
        """Return the id of a zone's stated entrance, or else of its first room."""
        rooms = (room_id for room_id in self.part_of(zone).rooms if zone_of(room_id) == zone)
        return self.zones[zone].entrance or next(rooms, None)

    def zone_name(self, zone: str) -> str:
        return self.zones[zone].name or zone

    def drains_in(self, room_id: str) -> Drains:
        """Return a room's drains by meter: its own, and its zone's for other meters."""
        of_zone, own = self.zones[zone_of(room_id)].drains, self.rooms[room_id].drains
        if not (of_zone or own):
            return of_zone
        drains = of_zone | (own or {})
        return {meter_id: drain for meter_id, drain in drains.items() if drain.amount}

    def rules_in(self, zone: str) -> RuleSystem:
        """Return the rule system that resolves fights in a zone."""
        return self.base.rule_systems[self.zones[zone].rules or self.heading.rules]
