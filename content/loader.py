"""From a world's files to a Catalog, or else to every fault of every file at once."""

import gc
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from content.catalog import Catalog
from content.faults import BrokenWorld, Fault
from content.folder import SHIPPED_WORLD, lay_out, read_sources
from content.reading.base_files import load_base
from content.reading.references import Directory
from content.reading.world_file import WorldFile
from content.reading.zone_file import Stamps, ZoneFile, by_full_id
from content.schema.base import Base, WorldHeading
from content.schema.sections import SHARED_SECTIONS, ZONE_SECTIONS
from content.schema.values import BASE_ZONE
from content.schema.zone import Spawn

__all__ = ["SHIPPED_WORLD", "BrokenWorld", "Fault", "load_base", "load_texts", "load_world"]


def load_world(folder: Path | str) -> Catalog:
    """Raises BrokenWorld."""
    with collector_paused():
        return WorldFiles.in_folder(Path(folder)).catalog


def load_texts(texts: Mapping[str, str | bytes]) -> Catalog:
    """A world from memory, as in `{"world.yaml": ..., "zones/cellar.yaml": ...}`."""
    sources = {
        file: text.encode(errors="surrogatepass") if isinstance(text, str) else text
        for file, text in texts.items()
    }
    with collector_paused():
        return WorldFiles(sources).catalog


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes millions of objects and no cycles; collecting would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class WorldFiles:
    """A world's files at one moment, each read. Those that `earlier` have read are reused."""

    def __init__(
        self,
        sources: Mapping[str, bytes | None],
        earlier: Sequence["WorldFiles"] = (),
        faults: Sequence[Fault] = (),
    ) -> None:
        self.layout = layout = lay_out(sources)
        self._faults = [*faults, *layout.faults]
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
    def catalog(self) -> Catalog:
        """Raises BrokenWorld."""
        world_file, faults = self.world_file, [*self._faults]
        directory = Directory(world_file.base_tree if world_file else None)
        for zone, name in self.layout.zone_files:
            read = self._zone_files.get(name)
            directory.add_zone(zone, read.ids if read else dict.fromkeys(ZONE_SECTIONS))
        for file in self._zone_files.values():
            faults += file.document.faults
            if file.sound_among != self.surroundings(file):
                flaws = directory.flaws(file.document.mentions, file.id)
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
            own = file.spawns_by_room
            spawns |= own | {room: spawns[room] + own[room] for room in own if room in spawns}
        zones = {zone: file.heading for zone, file in self.zones.items()}
        return Catalog(heading, base, zones, spawns=spawns, packed_sources=self.packed, **tables)
