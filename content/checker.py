"""What `losttrail check` reports: a world's errors or, if it loads, what looks like a slip."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from combat.dice import Span
from content.catalog import Catalog
from content.defaults import CreatureType, creature_type
from content.faults import BrokenWorld, Fault
from content.loader import ZoneFiles, collector_paused, load_world
from content.reading.normalizer import Location
from content.schema.zone import Creature, Spawn

FAR_FACTOR = 4
"""A stated number is far from its level's when it is over this many times more, or less."""
FAR_MARGIN = 20
"""And when it differs by more than this, since small numbers double easily."""

MOST_WARNINGS_UNGROUPED = 100
EXAMPLES_OF_A_KIND = 5


class Slip(Enum):
    """The kinds of warning."""

    UNREACHABLE = "unreachable rooms"
    ONE_WAY = "one-way exits"
    UNSPAWNED = "creatures that never spawn"
    UNKNOWN_SPELL = "tactics that cast an unknown spell"
    FAR_NUMBER = "numbers far from their level's"
    CANNOT_ATTACK = "aggressive creatures in safe rooms"
    NO_RISK = "creatures in arenas"


class _Doubt(NamedTuple):
    slip: Slip
    zone: str
    location: Location
    message: str


@dataclass(frozen=True)
class Report:
    zones: int = 0
    rooms: int = 0
    creatures: int = 0
    items: int = 0
    """Without the base's."""
    errors: list[Fault] = field(default_factory=list)
    slips: dict[Slip, list[Fault]] = field(default_factory=dict)
    catalog: Catalog | None = None
    """None if there are errors."""

    @property
    def warnings(self) -> list[Fault]:
        return sorted(chain.from_iterable(self.slips.values()))

    def warning_lines(self, most_ungrouped: int = MOST_WARNINGS_UNGROUPED) -> list[str]:
        """Every warning or, where a flood of one kind would bury the rest, a few of each kind."""
        if len(warnings := self.warnings) <= most_ungrouped:
            return [*map(_as_warning, warnings)]
        lines: list[str] = []
        for slip, found in self.slips.items():
            lines += map(_as_warning, sorted(found)[:EXAMPLES_OF_A_KIND])
            if (rest := len(found) - EXAMPLES_OF_A_KIND) > 0:
                lines.append(f"...and {rest:,} more of these {slip.value}.")
        if any(len(found) > EXAMPLES_OF_A_KIND for found in self.slips.values()):
            lines.append("`losttrail check --json` lists every warning.")
        return lines


def _as_warning(fault: Fault) -> str:
    return str(fault._replace(message=f"warning: {fault.message}"))


def check_world(folder: Path | str) -> Report:
    files: ZoneFiles = {}
    slips: dict[Slip, list[Fault]] = {}
    catalog, errors = None, []
    with collector_paused():
        try:
            catalog = load_world(folder, files)
        except BrokenWorld as broken:
            errors = broken.faults
        else:
            documents = {file.id: file.document for file in files.values()}
            doubts = (*_of_rooms(catalog), *_of_creatures(catalog), *_of_spawns(catalog, files))
            for slip, zone, location, message in doubts:
                slips.setdefault(slip, []).append(documents[zone].fault(location, message))
    rooms, creatures, items = (
        sum(len(file.ids[section] or ()) for file in files.values())
        for section in ("rooms", "creatures", "items")
    )
    return Report(len(files), rooms, creatures, items, errors, slips, catalog)


def _doubt(slip: Slip, section: str, full_id: str, message: str, *inner: str) -> _Doubt:
    zone, _, own = full_id.partition("/")
    return _Doubt(slip, zone, (section, own, *inner), message)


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
            message = f"the room `{room_id}` is unreachable from the start"
            yield _doubt(Slip.UNREACHABLE, "rooms", room_id, message)
        for direction, target in room.exits.items():
            if room_id not in catalog.rooms[target].exits.values():
                message = f"one-way exit: `{target}` has no exit back to `{room_id}`"
                yield _doubt(Slip.ONE_WAY, "rooms", room_id, message, "exits", direction)


def _of_creatures(catalog: Catalog) -> Iterator[_Doubt]:
    spawned = {spawn.creature for spawns in catalog.spawns.values() for spawn in spawns}
    usual_types: dict[tuple[int, tuple[str, ...]], CreatureType] = {}
    for creature_id, creature in catalog.creatures.items():
        if creature_id not in spawned:
            message = f"the creature `{creature_id}` never spawns; add it to `spawns`"
            yield _doubt(Slip.UNSPAWNED, "creatures", creature_id, message)
        for tactic in creature.tactics:
            if tactic.action == "cast" and tactic.argument not in creature.spells:
                message = f"a tactic casts `{tactic.argument}`, which is not among its `spells`"
                yield _doubt(Slip.UNKNOWN_SPELL, "creatures", creature_id, message, "tactics")
        level, build = peers = creature.level, creature.build
        if peers not in usual_types:
            plain = Creature(name="plain", level=level, build=build)
            usual_types[peers] = creature_type("", plain, catalog.base)
        for name, stated, usual in _numbers(creature, usual_types[peers]):
            if stated is not None and _is_far(_middle(stated), _middle(usual)):
                message = f"`{name}` is {stated}, far from the {usual} usual at level {level}"
                yield _doubt(Slip.FAR_NUMBER, "creatures", creature_id, message, *name.split("."))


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
            room = catalog.rooms[spawn.room]
            if not (spawn.creature and (room.safe or room.arena)):
                continue
            kind = creature_type(spawn.creature, catalog.creatures[spawn.creature], catalog.base)
            if room.safe and kind.attacks:
                message = (
                    f"`{kind.id}` is aggressive, "
                    f"but no one can fight in the safe room `{spawn.room}`"
                )
                yield _Doubt(Slip.CANNOT_ATTACK, file.id, ("spawns", index), message)
            elif not room.safe and _is_rewarding(kind, spawn):
                message = (
                    f"`{kind.id}` gives rewards at no risk, since no one dies in the arena "
                    f"`{spawn.room}`; move it, or give it no experience, coins or loot"
                )
                yield _Doubt(Slip.NO_RISK, file.id, ("spawns", index), message)


def _is_rewarding(kind: CreatureType, spawn: Spawn) -> bool:
    rewards = (kind.experience, kind.coins.high, kind.definition.loot, spawn.gear)
    return any(rewards) and not kind.protected
