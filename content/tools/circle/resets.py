"""Runs every zone's resets once, as CircleMUD does when it boots, and records the result."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from content.schema.locks import LockState
from content.tools.circle.report import Guessed, ImportReport, LeftOut
from content.tools.circle.source_records import (
    CircleWorld,
    CircleZone,
    ContainerFlag,
    ObjectType,
    Reset,
)

CERTAIN = 100
_LONGEST_MINUTES = 7 * 24 * 60
_DOOR_STATES: dict[int, LockState] = {0: "open", 2: "locked", 4: "locked"}
"""The state for each number in a door reset. Any other, such as a fork's hidden, is closed."""


class Load(NamedTuple):
    """A mob or an object that a reset loads, with the percent chance that it does.

    This is a tuple because loads are sorted, counted and unpacked.
    """

    vnum: int
    chance: int


@dataclass(slots=True, eq=False)
class LoadedThing:
    """A mob or an object in a room."""

    kind: str
    load: Load
    room: int
    minutes: int
    held: list[Load] = field(default_factory=list)
    """A mob's gear, or a container's contents."""
    removed: bool = False


def lifespan(zone: CircleZone) -> int:
    return max(1, min(zone.minutes, _LONGEST_MINUTES))


class ResetResults:
    """The mobs, objects and door states that exist after every zone has reset once."""

    def __init__(self, source: CircleWorld, report: ImportReport) -> None:
        self._source = source
        self._report = report
        self._placed: list[LoadedThing] = []
        self.doors: dict[tuple[int, int], tuple[LockState, int]] = {}
        """Each door's state and the minutes between its resets, by room and direction."""
        self._existing: Counter[tuple[str, int]] = Counter()
        self._holders: dict[int, LoadedThing] = {}
        """The mob or floor object that holds the newest copy of each object, by vnum."""
        self._lying: defaultdict[tuple[int, int], list[LoadedThing]] = defaultdict(list)
        self._mob: LoadedThing | None = None
        self._minutes = 1
        # Most loads are certain, so the commoner of 0 and 100 is the one that means that.
        odds = Counter(reset.odds for zone in source.zones.values() for reset in zone.resets)
        self._odds_are_of_loading = odds[CERTAIN] > odds[0]
        for zone in source.zones.values():
            self._run(zone)
        self.placed = [one for one in self._placed if not one.removed]

    def _run(self, zone: CircleZone) -> None:
        self._mob, self._minutes = None, lifespan(zone)
        before, ran = len(self._placed), False
        for reset in zone.resets:
            if reset.dependent and not ran:
                self._mob = None if reset.command == "M" else self._mob
                self._report.note(LeftOut.DEPENDENT_RESET, reset.place)
                continue
            loss = self._apply(reset)
            if loss:
                self._report.note(loss, reset.place)
            # A missing item, perhaps of a zone not imported, must not cancel the mob's other gear.
            ran = loss in (None, LeftOut.SCRIPT_RESET, LeftOut.UNKNOWN_RESET, LeftOut.NESTED) or (
                loss is LeftOut.MISSING_RESET and reset.command in "GEP"
            )
        if not zone.repeats and len(self._placed) > before:
            self._report.note(Guessed.RESPAWN, f"zone {zone.vnum}")

    def _chance(self, reset: Reset) -> int:
        if not reset.odds:
            return CERTAIN
        chance = reset.odds if self._odds_are_of_loading else max(1, CERTAIN - reset.odds)
        self._report.note(Guessed.LOAD_CHANCE, reset.place, chance < CERTAIN)
        return chance

    def _apply(self, reset: Reset) -> LeftOut | None:
        chance = self._chance(reset)
        match reset.command, reset.arguments:
            case "M", [vnum, limit, room]:
                self._mob = None
                if vnum not in self._source.mobs or room not in self._source.rooms:
                    return LeftOut.MISSING_RESET
                if not self._count_within_limit("creature", vnum, limit):
                    return LeftOut.LIMITED_RESET
                self._mob = self._place("creature", Load(vnum, chance), room)
            case "O", [vnum, limit, room]:
                if room not in self._source.rooms:
                    return LeftOut.MISSING_RESET
                return self._load(Load(vnum, chance), limit, room)
            case (("G" | "E"), [vnum, limit, *_]):
                return self._load(Load(vnum, chance), limit, self._mob)
            case "P", [vnum, limit, container]:
                return self._put(Load(vnum, chance), limit, container, reset.place)
            case "R", [room, vnum]:
                if lying := self._lying[room, vnum]:
                    lying.pop().removed = True
                    self._existing["item", vnum] -= 1
            case "D", [room, direction, state]:
                if room not in self._source.rooms:
                    return LeftOut.MISSING_RESET
                self.doors[room, direction] = _DOOR_STATES.get(state, "closed"), self._minutes
            case (("T" | "V"), _):
                return LeftOut.SCRIPT_RESET
            case _:
                return LeftOut.UNKNOWN_RESET
        return None

    def _put(self, load: Load, limit: int, container: int, place: str) -> LeftOut | None:
        """Load an object into a container. Contents are flat, so an inner bag's lie beside it."""
        holder = self._holders.get(container)
        if holder is None:
            return self._load(load, limit, None)
        box = self._source.objects[container]
        is_inner = holder.kind == "creature" or holder.load.vnum != container
        is_locked_away = is_inner and holder.kind == "item" and box.values[1] & ContainerFlag.LOCKED
        if box.type != ObjectType.CONTAINER or is_locked_away:
            return LeftOut.NESTED
        loss = self._load(load, limit, holder)
        self._report.note(Guessed.CONTENTS, place, is_inner and loss is None)
        return loss

    def _count_within_limit(self, kind: str, vnum: int, limit: int) -> bool:
        admitted = self._existing[kind, vnum] < limit
        self._existing[kind, vnum] += admitted
        return admitted

    def _place(self, kind: str, load: Load, room: int) -> LoadedThing:
        self._placed.append(LoadedThing(kind, load, room, self._minutes))
        return self._placed[-1]

    def _load(self, load: Load, limit: int, where: int | LoadedThing | None) -> LeftOut | None:
        """Put an object in a room, on a mob or in a container."""
        vnum = load.vnum
        if vnum not in self._source.objects:
            return LeftOut.MISSING_RESET
        if where is None:
            return LeftOut.DEPENDENT_RESET
        if not self._count_within_limit("item", vnum, limit):
            return LeftOut.LIMITED_RESET
        if isinstance(where, int):
            self._holders[vnum] = self._place("item", load, where)
            self._lying[where, vnum].append(self._holders[vnum])
        else:
            where.held.append(load)
            self._holders[vnum] = where
        return None
