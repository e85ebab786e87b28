"""What `losttrail check` reports: a world's errors or, if it loads, what looks like a slip."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from combat.dice import Span
from content.catalog import Catalog
from content.defaults import CreatureType, creature_type
from content.faults import BrokenWorld, Fault
from content.loader import ZoneFiles, collector_paused, load_world
from content.reading.references import ZONE_SECTIONS
from content.reading.tidier import Location
from content.schema.zone import Creature

FAR_FACTOR = 4
"""A stated number is far from its level's when it is over this many times more, or less."""
FAR_MARGIN = 20
"""And when it differs by more than this, since small numbers double easily."""

_Doubt = tuple[str, Location, str]
"""The zone, the place in its file, and the warning."""


@dataclass(frozen=True)
class Report:
    zones: int = 0
    rooms: int = 0
    creatures: int = 0
    items: int = 0
    """Without the base's."""
    errors: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    catalog: Catalog | None = None
    """None if there are errors."""


def check_world(folder: Path | str) -> Report:
    files: ZoneFiles = {}
    catalog, errors, warnings = None, [], []
    with collector_paused():
        try:
            catalog = load_world(folder, files)
        except BrokenWorld as broken:
            errors = broken.faults
        else:
            documents = {file.id: file.document for file in files.values()}
            doubts = (*_of_rooms(catalog), *_of_creatures(catalog), *_of_spawns(catalog, files))
            warnings = sorted(documents[zone].fault(at, message) for zone, at, message in doubts)
    rooms, creatures, items = (
        sum(len(file.ids[section] or ()) for file in files.values()) for section in ZONE_SECTIONS
    )
    return Report(len(files), rooms, creatures, items, errors, warnings, catalog)


def _doubt(section: str, full_id: str, message: str, *inner: str) -> _Doubt:
    zone, _, own = full_id.partition("/")
    return zone, (section, own, *inner), message


def _of_rooms(catalog: Catalog) -> Iterator[_Doubt]:
    frontier = [catalog.heading.start, catalog.recall_room]
    reached = set(frontier)
    for room_id in frontier:
        for target in catalog.rooms[room_id].exits.values():
            if target not in reached:
                reached.add(target)
                frontier.append(target)
    for room_id, room in catalog.rooms.items():
        if room_id not in reached:
            yield _doubt("rooms", room_id, f"the room `{room_id}` is unreachable from the start")
        for direction, target in room.exits.items():
            if room_id not in catalog.rooms[target].exits.values():
                message = f"one-way exit: `{target}` has no exit back to `{room_id}`"
                yield _doubt("rooms", room_id, message, "exits", direction)


def _of_creatures(catalog: Catalog) -> Iterator[_Doubt]:
    spawned = {spawn.creature for spawns in catalog.spawns.values() for spawn in spawns}
    usual_types: dict[tuple[int, tuple[str, ...]], CreatureType] = {}
    for creature_id, creature in catalog.creatures.items():
        if creature_id not in spawned:
            message = f"the creature `{creature_id}` never spawns; add it to `spawns`"
            yield _doubt("creatures", creature_id, message)
        for tactic in creature.tactics:
            if tactic.action == "cast" and tactic.argument not in creature.spells:
                message = f"a tactic casts `{tactic.argument}`, which is not among its `spells`"
                yield _doubt("creatures", creature_id, message, "tactics")
        level, build = peers = creature.level, creature.build
        if peers not in usual_types:
            plain = Creature(name="plain", level=level, build=build)
            usual_types[peers] = creature_type("", plain, catalog.base)
        for name, stated, usual in _numbers(creature, usual_types[peers]):
            if stated is not None and _is_far(_middle(stated), _middle(usual)):
                message = f"`{name}` is {stated}, far from the {usual} usual at level {level}"
                yield _doubt("creatures", creature_id, message, *name.split("."))


def _numbers(
    creature: Creature, usual: CreatureType
) -> Iterator[tuple[str, Span | int | None, Span | int]]:
    for name in ("health", "pbn", "por", "pdr", "wsr", "magic_resistance"):
        yield name, getattr(creature, name), getattr(usual, name)
    yield "experience", creature.experience or None, usual.experience
    yield "armor.rating", creature.armor.rating, usual.armor_factor
    yield "weapon.rating", creature.weapon.rating, usual.armament.factor
    yield "weapon.damage", creature.weapon.damage, usual.armament.damage


def _middle(number: Span | int) -> float:
    return number if isinstance(number, int) else (number.low + number.high) / 2


def _is_far(stated: float, usual: float) -> bool:
    low, high = sorted((stated, usual))
    return high - low > FAR_MARGIN and high > FAR_FACTOR * low


def _of_spawns(catalog: Catalog, files: ZoneFiles) -> Iterator[_Doubt]:
    for file in files.values():
        for index, spawn in enumerate(file.zone.spawns if file.zone else ()):
            if spawn.creature and catalog.rooms[spawn.room].safe:
                creature = catalog.creatures[spawn.creature]
                if creature_type(spawn.creature, creature, catalog.base).attacks:
                    message = (
                        f"`{spawn.creature}` is aggressive, "
                        f"but no one can fight in the safe room `{spawn.room}`"
                    )
                    yield file.id, ("spawns", index), message
