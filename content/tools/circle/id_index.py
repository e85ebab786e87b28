"""Gives every record its zone, name and id, so that records can refer to one another."""

from bisect import bisect_left

from combat.record import Record
from content.tools.circle.report import Guessed, ImportReport
from content.tools.circle.source_records import CircleWorld, CircleZone
from content.tools.circle.text_cleanup import TextCleaner, slug


class Entry(Record, frozen=True):
    """The zone, id and name that one record is given, and the cleaner for its texts."""

    zone: str
    id: str
    name: str
    cleaner: TextCleaner

    def id_in_zone(self, zone: str | None) -> str:
        """Return the id as a file of this zone writes it: bare in its own zone, otherwise full."""
        return self.id if zone == self.zone else f"{self.zone}/{self.id}"


class IdIndex:
    """The entry of every zone, room, creature and item, by its vnum."""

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
            cleaner = self._cleaner(f"room {vnum}")
            self.rooms[vnum] = self._entry(vnum, cleaner.name(room.name), cleaner)
        for vnum, mob in source.mobs.items():
            cleaner = self._cleaner(f"mob {vnum}")
            self.creatures[vnum] = self._entry(vnum, cleaner.thing_name(mob), cleaner)
        for vnum, thing in source.objects.items():
            cleaner = self._cleaner(f"object {vnum}")
            entry = self._entry(vnum, cleaner.thing_name(thing), cleaner)
            # One staff command spawns both creatures and items, so their ids must differ.
            twin = vnum in self.creatures and self.creatures[vnum].id == entry.id
            self.items[vnum] = entry._replace(id=f"{entry.id}-item") if twin else entry

    def _cleaner(self, subject: str) -> TextCleaner:
        return TextCleaner(self._report, subject, self._source.colour_codes)

    def _add_zone(self, vnum: int, title: str) -> None:
        cleaner = self._cleaner(f"zone {vnum}")
        name = cleaner.name(title)
        zone_id = slug(name.removesuffix(str(vnum)), vnum)
        self.zones[vnum] = Entry(zone_id, zone_id, name, cleaner)

    def _entry(self, vnum: int, name: str, cleaner: TextCleaner) -> Entry:
        zone = self._zone_holding(vnum)
        cleaner.note(Guessed.ZONE, zone is None)
        number = zone.vnum if zone else vnum // 100
        if number not in self.zones:
            self._add_zone(number, f"Zone {number}")
        return Entry(self.zones[number].id, slug(name, vnum), name, cleaner)

    def _zone_holding(self, vnum: int) -> CircleZone | None:
        index = bisect_left(self._by_top, vnum, key=lambda zone: zone.top)
        candidates = (self._source.zones.get(vnum // 100), *self._by_top[index : index + 1])
        return next((zone for zone in candidates if zone and zone.bottom <= vnum <= zone.top), None)
