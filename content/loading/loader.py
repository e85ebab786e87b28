"""From a world's files to a Catalog, or else to every fault of every file at once."""

import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from content.catalog.catalog import Catalog, zone_of
from content.loading.base_files import load_base
from content.loading.draft_exits import is_exit, without_exits_into, zone_named
from content.loading.garbage_collector import collector_paused
from content.loading.normalizer import Mention
from content.loading.references import Directory
from content.loading.world_file import WorldFile
from content.loading.world_folder import SHIPPED_WORLD, classify_files, read_sources
from content.loading.zone_file import Stamps, ZoneFile, by_full_id
from content.schema.base import Base
from content.schema.sections import SHARED_SECTIONS, ZONE_SECTIONS
from content.schema.values import BASE_ZONE
from content.schema.world_heading import WorldHeading
from content.schema.zone import Spawn
from content.text.errors import BrokenWorld, ContentError

__all__ = ["SHIPPED_WORLD", "BrokenWorld", "ContentError", "load_base", "load_texts", "load_world"]

EMPTY_DRAFT = b"draft: yes\n"


def load_world(folder: Path | str) -> Catalog:
    """Raises BrokenWorld."""
    with collector_paused():
        return WorldFiles.in_folder(Path(folder)).catalog


def load_to_serve(folder: Path) -> tuple[Catalog, list[ContentError]]:
    """With the faults of the drafts that were set aside. Raises BrokenWorld."""
    with collector_paused():
        files, faults = WorldFiles.in_folder(folder).without_broken_drafts()
        return files.catalog, faults


def load_texts(texts: Mapping[str, str | bytes]) -> Catalog:
    """A world from memory, as in `{"world.yaml": ..., "zones/cellar.yaml": ...}`."""
    sources = {
        file: text.encode(errors="surrogatepass") if isinstance(text, str) else text
        for file, text in texts.items()
    }
    with collector_paused():
        return WorldFiles(sources).catalog


class WorldFiles:
    """A world's files at one moment, each read. Those that `earlier` have read are reused."""

    def __init__(
        self,
        sources: Mapping[str, bytes | None],
        earlier: Sequence["WorldFiles"] = (),
        faults: Sequence[ContentError] = (),
    ) -> None:
        self.layout = layout = classify_files(sources)
        self._unread = faults
        self.sources: dict[str, bytes] = {}
        self.packed: dict[str, bytes] = {}
        self.world_file: WorldFile | None = None
        self._zone_files: dict[str, ZoneFile] = {}
        zones = {file: zone for zone, file in layout.zone_files}
        for file, source in sources.items():
            if source is None:
                continue
            twin = next((one for one in earlier if one.sources.get(file) == source), None)
            self.sources[file] = twin.sources[file] if twin else source
            self.packed[file] = twin.packed[file] if twin else zlib.compress(source, 1)
            if file in zones:
                read = twin._zone_files[file] if twin else ZoneFile(zones[file], file, source)
                self._zone_files[file] = read
            elif file == layout.world_file:
                is_read = twin and twin.layout.world_file == file
                self.world_file = twin.world_file if twin and is_read else WorldFile(file, source)
        self.zones = {
            zone: self._zone_files[file] for file, zone in zones.items() if file in self._zone_files
        }

    @classmethod
    def in_folder(cls, folder: Path, earlier: Sequence["WorldFiles"] = ()) -> Self:
        sources, faults = read_sources(folder)
        return cls(sources, earlier, faults)

    def surroundings(self, file: ZoneFile) -> Stamps:
        """Stays the same for as long as world.yaml and the zones that the file names do."""
        others = (self.world_file, *map(self.zones.get, file.neighbors))
        return tuple(other and other.stamp for other in others)

    @cached_property
    def drafts(self) -> set[str]:
        return {zone for zone, file in self.zones.items() if file.is_draft}

    def _drafts_named_by(self, file: ZoneFile) -> set[str]:
        return self.drafts.intersection(file.neighbors) - {file.id}

    def _mentions_in_play(self, file: ZoneFile) -> list[Mention]:
        """Exits into a draft wait for it to open, so no change to a draft breaks another zone."""
        mentions, drafts = file.document.mentions, self._drafts_named_by(file)
        if not drafts:
            return mentions
        return [one for one in mentions if not (is_exit(one) and zone_named(one, "") in drafts)]

    def without_broken_drafts(
        self, running: "WorldFiles | None" = None
    ) -> tuple["WorldFiles", list[ContentError]]:
        """Each draft with a fault stays as it is running or, failing that, is empty.

        The faults of those drafts come too. Raises BrokenWorld if anything else has one.
        """
        files, set_aside = self, list[ContentError]()
        while True:
            try:
                _ = files.catalog
            except BrokenWorld as broken:
                stand_ins = files._stand_ins({fault.file for fault in broken.errors}, running)
                if not stand_ins:
                    raise
                set_aside += (fault for fault in broken.errors if fault.file in stand_ins)
                others = [fault for fault in files._unread if fault.file not in stand_ins]
                files = WorldFiles(files.sources | stand_ins, [files, running or files], others)
            else:
                return files, set_aside

    def _stand_ins(self, faulty: set[str], running: "WorldFiles | None") -> dict[str, bytes]:
        earlier = running.sources if running else {}
        drafts = self.drafts | (running.drafts if running else set())
        stand_ins = {}
        for zone, file in self.layout.zone_files:
            source = self.sources.get(file)
            if file in faulty and zone in drafts and source != EMPTY_DRAFT:
                is_changed = file in earlier and earlier[file] != source
                stand_ins[file] = earlier[file] if is_changed else EMPTY_DRAFT
        return stand_ins

    @cached_property
    def catalog(self) -> Catalog:
        """Raises BrokenWorld."""
        world_file, faults = self.world_file, [*self._unread, *self.layout.errors]
        directory = Directory(world_file.base_tree if world_file else None, self.drafts)
        for zone, name in self.layout.zone_files:
            read = self._zone_files.get(name)
            directory.add_zone(zone, read.ids if read else dict.fromkeys(ZONE_SECTIONS))
        for file in self._zone_files.values():
            faults += file.document.errors
            if file.sound_among != self.surroundings(file):
                flaws = directory.flaws(self._mentions_in_play(file), file.id)
                faults += (file.document.fault(*flaw) for flaw in flaws)
        heading, base, found = world_file.settle(directory) if world_file else (None, None, [])
        if faults or found or heading is None or base is None:
            raise BrokenWorld(faults + found)
        for file in self.zones.values():
            file.sound_among = self.surroundings(file)
        return self._assemble(heading, base)

    def _assemble(self, heading: WorldHeading, base: Base) -> Catalog:
        tables: dict[str, Any] = {
            section: by_full_id(BASE_ZONE, base, section) if section in SHARED_SECTIONS else {}
            for section in ZONE_SECTIONS
        }
        spawns: dict[str, tuple[Spawn, ...]] = {}
        for file in self.zones.values():
            for section, table in file.tables.items():
                tables[section] |= table
            if drafts := self._drafts_named_by(file):
                rooms = file.tables["rooms"].items()
                tables["rooms"] |= {key: without_exits_into(drafts, room) for key, room in rooms}
            own = file.spawns_by_room
            if file.is_draft:
                own = {room: own[room] for room in own if zone_of(room) == file.id}
            spawns |= own | {room: spawns[room] + own[room] for room in own if room in spawns}
        zones = {zone: file.heading for zone, file in self.zones.items()}
        return Catalog(heading, base, zones, spawns=spawns, packed_sources=self.packed, **tables)
