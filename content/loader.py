"""From a world's files to a Catalog, or else to every fault of every file at once."""

import gc
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from content.catalog import Catalog
from content.faults import BrokenWorld, Fault
from content.folder import SHIPPED_WORLD, lay_out, read_sources
from content.reading.document import Document, validate
from content.reading.foundation import Foundation, load_base
from content.reading.references import Directory, ids_in, rewrite
from content.reading.shapes import record_of
from content.schema.base import Base, WorldHeading
from content.schema.sections import FALLBACK_SECTIONS, SHARED_SECTIONS, ZONE_SECTIONS
from content.schema.values import BASE_ZONE, fold
from content.schema.zone import Spawn, Zone, ZoneHeading

__all__ = ["SHIPPED_WORLD", "BrokenWorld", "Fault", "load_base", "load_texts", "load_world"]


class ZoneFile:
    """All that can be told of a zone without looking at any other file."""

    def __init__(self, zone: str, file: str, source: bytes) -> None:
        self.id = zone
        self.document = document = Document(file, source, record_of(Zone))
        self.zone: Zone | None = None
        self.ids: dict[str, Collection[str] | None] = {}
        for section in ZONE_SECTIONS:
            ids = ids_in(document.tree, section)
            self.ids[section] = None if ids is None else dict.fromkeys(ids)
        if document.tree is not None:
            self._point_to_base()
            self.zone, flaws = validate(Zone, document.tree, zone, document.misshapen)
            document.faults += (document.fault(*flaw) for flaw in flaws)
            document.tree = {}

    def _point_to_base(self) -> None:
        for mention in self.document.mentions:
            if mention.kind in FALLBACK_SECTIONS and mention.form == "value":
                own = fold(mention.text)
                if "/" not in own and own not in (self.ids[mention.kind] or ()):
                    with suppress(LookupError, TypeError):  # It is under a duplicate key.
                        rewrite(self.document.tree, mention, f"{BASE_ZONE}/{own}")


ZoneFiles = dict[str, ZoneFile]
"""By file name. A load reuses those whose source is unchanged, and leaves in it what it read."""


def load_world(folder: Path | str, zone_files: ZoneFiles | None = None) -> Catalog:
    """Raises BrokenWorld."""
    sources, faults = read_sources(Path(folder))
    return load_sources(sources, zone_files, faults)


def load_texts(texts: Mapping[str, str | bytes]) -> Catalog:
    """A world from memory, as in `{"world.yaml": ..., "zones/cellar.yaml": ...}`."""
    return load_sources(
        {
            file: text.encode(errors="surrogatepass") if isinstance(text, str) else text
            for file, text in texts.items()
        }
    )


def load_sources(
    sources: Mapping[str, bytes | None],
    zone_files: ZoneFiles | None = None,
    earlier_faults: Sequence[Fault] = (),
) -> Catalog:
    with collector_paused():
        return _load(sources, {} if zone_files is None else zone_files, [*earlier_faults])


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


def _load(sources: Mapping[str, bytes | None], read: ZoneFiles, faults: list[Fault]) -> Catalog:
    layout = lay_out(sources)
    faults += layout.faults
    foundation = None
    if layout.world_file and (source := sources[layout.world_file]) is not None:
        foundation = Foundation(layout.world_file, source)
    directory = Directory(foundation.base_tree if foundation else None)

    for file in [file for file in read if sources.get(file) != read[file].document.source]:
        del read[file]
    for zone, file in layout.zone_files:
        if file not in read and (source := sources[file]) is not None:
            read[file] = ZoneFile(zone, file, source)
        directory.add_zone(zone, read[file].ids if file in read else dict.fromkeys(ZONE_SECTIONS))
    for zone_file in read.values():
        document = zone_file.document
        faults += document.faults
        faults += (
            document.fault(*flaw) for flaw in directory.flaws(document.mentions, zone_file.id)
        )

    heading, base, found = foundation.settle(directory) if foundation else (None, None, [])
    if faults or found or heading is None or base is None:
        raise BrokenWorld(faults + found)
    zones = {zone: valid for zone, file in layout.zone_files if (valid := read[file].zone)}
    packed = {file: zlib.compress(source or b"", 1) for file, source in sources.items()}
    return assemble(heading, base, zones, packed)


def assemble(
    heading: WorldHeading, base: Base, zones: Mapping[str, Zone], packed: dict[str, bytes]
) -> Catalog:
    spawns: dict[str, list[Spawn]] = {}
    for zone in zones.values():
        for spawn in zone.spawns:
            spawns.setdefault(spawn.room, []).append(spawn)

    def gathered(section: str) -> dict[str, Any]:
        homes = {BASE_ZONE: base, **zones} if section in SHARED_SECTIONS else zones
        return {
            f"{zone_id}/{own}": definition
            for zone_id, home in homes.items()
            for own, definition in getattr(home, section).items()
        }

    return Catalog(
        heading=heading,
        base=base,
        zones={
            zone_id: ZoneHeading.model_construct(
                **{field: getattr(zone, field) for field in ZoneHeading.model_fields}
            )
            for zone_id, zone in zones.items()
        },
        spawns={room: tuple(found) for room, found in spawns.items()},
        packed_sources=packed,
        **{section: gathered(section) for section in ZONE_SECTIONS},
    )
