"""Runs every zone's resets once, as the game does when it boots; what stands then is the spawns."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from content.circle.atlas import Atlas
from content.circle.layout import Inline
from content.circle.records import Reset, Source, Zone
from content.circle.report import Guessed, LeftOut, Report

_LARGEST_COUNT = 1000
_LONGEST_MINUTES = 7 * 24 * 60


@dataclass(slots=True, eq=False)
class _Placed:
    """A mob or an object in a room."""

    kind: str
    vnum: int
    room: int
    minutes: int
    gear: list[int] = field(default_factory=list)
    removed: bool = False


class _Boot:
    def __init__(self, source: Source, report: Report) -> None:
        self._source = source
        self._report = report
        self.placed: list[_Placed] = []
        self._existing: Counter[tuple[str, int]] = Counter()
        self._holders: dict[int, _Placed] = {}
        """For each object, the mob or the thing on the floor that its newest copy went with."""
        self._lying: defaultdict[tuple[int, int], list[_Placed]] = defaultdict(list)
        self._mob: _Placed | None = None
        self._minutes = 1

    def run(self, zone: Zone) -> None:
        self._mob, self._minutes = None, max(1, min(zone.minutes, _LONGEST_MINUTES))
        before, ran = len(self.placed), False
        for reset in zone.resets:
            if reset.dependent and not ran:
                self._mob = None if reset.command == "M" else self._mob
                self._report.note(LeftOut.DEPENDENT_RESET, reset.place)
                continue
            loss = self._obey(reset)
            if loss:
                self._report.note(loss, reset.place)
            # Gear from a zone that was not brought along must not cost the mob the rest.
            ran = loss in (None, LeftOut.DOOR_RESET, LeftOut.SCRIPT) or (
                loss is LeftOut.MISSING_RESET and reset.command in "GEP"
            )
        if not zone.repeats and len(self.placed) > before:
            self._report.note(Guessed.RESPAWN, f"zone {zone.vnum}")

    def _obey(self, reset: Reset) -> LeftOut | None:
        match reset.command, reset.arguments:
            case "M", [vnum, limit, room]:
                self._mob = None
                if vnum not in self._source.mobs or room not in self._source.rooms:
                    return LeftOut.MISSING_RESET
                if not self._admit("creature", vnum, limit):
                    return LeftOut.LIMITED_RESET
                self._mob = self._place("creature", vnum, room)
            case "O", [vnum, limit, room]:
                if room not in self._source.rooms:
                    return LeftOut.MISSING_RESET
                return self._load(vnum, limit, room)
            case (("G" | "E"), [vnum, limit, *_]):
                return self._load(vnum, limit, self._mob)
            case "P", [vnum, limit, container]:
                holder = self._holders.get(container)
                on_floor = holder and holder.kind == "item"
                loss = self._load(vnum, limit, holder.room if holder and on_floor else holder)
                self._report.note(Guessed.CONTENTS, reset.place, loss is None)
                return loss
            case "R", [room, vnum]:
                if lying := self._lying[room, vnum]:
                    lying.pop().removed = True
                    self._existing["item", vnum] -= 1
            case "D", _:
                return LeftOut.DOOR_RESET
            case (("T" | "V"), _):
                return LeftOut.SCRIPT
            case _:
                return LeftOut.UNKNOWN_RESET
        return None

    def _admit(self, kind: str, vnum: int, limit: int) -> bool:
        admitted = self._existing[kind, vnum] < limit
        self._existing[kind, vnum] += admitted
        return admitted

    def _place(self, kind: str, vnum: int, room: int) -> _Placed:
        self.placed.append(_Placed(kind, vnum, room, self._minutes))
        return self.placed[-1]

    def _load(self, vnum: int, limit: int, where: int | _Placed | None) -> LeftOut | None:
        """Put an object in a room, or on a mob."""
        if vnum not in self._source.objects:
            return LeftOut.MISSING_RESET
        if where is None:
            return LeftOut.DEPENDENT_RESET
        if not self._admit("item", vnum, limit):
            return LeftOut.LIMITED_RESET
        if isinstance(where, int):
            self._holders[vnum] = self._place("item", vnum, where)
            self._lying[where, vnum].append(self._holders[vnum])
        else:
            where.gear.append(vnum)
            self._holders[vnum] = where
        return None


def convert_resets(
    source: Source, atlas: Atlas, stock: dict[int, list[int]], report: Report
) -> dict[str, list[Inline]]:
    """The spawns of each zone: those in its rooms, whichever zone's reset made them."""
    boot = _Boot(source, report)
    for zone in source.zones.values():
        boot.run(zone)
    sold = {("creature", keeper): set(products) for keeper, products in stock.items()}
    alike: Counter[tuple[int, str, int, int, tuple[int, ...]]] = Counter()
    for one in boot.placed:
        if not one.removed:
            # A keeper is handed its wares by resets; here the shop holds them.
            wares = sold.get((one.kind, one.vnum), set())
            gear = tuple(sorted(vnum for vnum in one.gear if vnum not in wares))
            alike[one.room, one.kind, one.vnum, one.minutes, gear] += 1
    spawns: defaultdict[str, list[Inline]] = defaultdict(list)
    for (vnum_of_room, kind, vnum, minutes, gear), total in sorted(alike.items()):
        room = atlas.rooms[vnum_of_room]
        entry = (atlas.creatures if kind == "creature" else atlas.items)[vnum]
        for remaining in range(total, 0, -_LARGEST_COUNT):
            spawn = Inline(
                {kind: entry.seen_from(room.zone)},
                room=room.id,
                count=min(remaining, _LARGEST_COUNT) if remaining > 1 else None,
                respawn=f"{minutes}m",
                gear=[atlas.items[item].seen_from(room.zone) for item in gear],
            )
            spawns[room.zone].append(spawn)
    return spawns
