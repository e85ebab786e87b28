"""Gives every record its zone, name and id, so that records can refer to one another."""

from bisect import bisect_left
from typing import NamedTuple

from content.tools.circle.report import Guessed, ImportReport
from content.tools.circle.source_records import CircleWorld, CircleZone
from content.tools.circle.text_cleanup import Scribe, slug


class Entry(NamedTuple):
    zone: str
    id: str
    name: str
    scribe: Scribe

    def seen_from(self, zone: str | None) -> str:
        return self.id if zone == self.zone else f"{self.zone}/{self.id}"


class IdIndex:
    """Each table maps a vnum to its entry."""

    def __init__(self, source: CircleWorld, report: ImportReport) -> None:
        self._source = source
        self._report = report
        self._by_top = sorted(source.zones.values(), key=lambda zone: zone.top)
        self.zones: dict[int, Entry] = {}
        self.rooms: dict[int, Entry] = {}
        self.creatures: dict[int, Entry] = {}
        self.items: dict[int, Entry] = {}
        for zone in source.zones.values():
            self._add_zone(zone.vnum, zone.name)
        for vnum, room in source.rooms.items():
            scribe = self._scribe(f"room {vnum}")
            self.rooms[vnum] = self._entry(vnum, scribe.name(room.name), scribe)
        for vnum, mob in source.mobs.items():
            scribe = self._scribe(f"mob {vnum}")
            self.creatures[vnum] = self._entry(vnum, scribe.thing_name(mob), scribe)
        for vnum, thing in source.objects.items():
            scribe = self._scribe(f"object {vnum}")
            entry = self._entry(vnum, scribe.thing_name(thing), scribe)
            # Staff spawn creatures and items with one command.
            twin = vnum in self.creatures and self.creatures[vnum].id == entry.id
            self.items[vnum] = entry._replace(id=f"{entry.id}-item") if twin else entry

    def _scribe(self, subject: str) -> Scribe:
        return Scribe(self._report, subject, self._source.colour_codes)

    def _add_zone(self, vnum: int, title: str) -> None:
        scribe = self._scribe(f"zone {vnum}")
        name = scribe.name(title)
        zone_id = slug(name.removesuffix(str(vnum)), vnum)
        self.zones[vnum] = Entry(zone_id, zone_id, name, scribe)

    def _entry(self, vnum: int, name: str, scribe: Scribe) -> Entry:
        zone = self._zone_holding(vnum)
        scribe.note(Guessed.ZONE, zone is None)
        number = zone.vnum if zone else vnum // 100
        if number not in self.zones:
            self._add_zone(number, f"Zone {number}")
        return Entry(self.zones[number].id, slug(name, vnum), name, scribe)

    def _zone_holding(self, vnum: int) -> CircleZone | None:
        index = bisect_left(self._by_top, vnum, key=lambda zone: zone.top)
        candidates = (self._source.zones.get(vnum // 100), *self._by_top[index : index + 1])
        return next((zone for zone in candidates if zone and zone.bottom <= vnum <= zone.top), None)
