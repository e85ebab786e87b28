"""Loads a world's files into a Catalog, or reports every error of every file at once."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from content.catalog.catalog import Catalog, is_in_copy, zone_of
from content.loading.base_files import load_base
from content.loading.document import definition_at
from content.loading.draft_exits import is_exit, without_exits_into, zone_named
from content.loading.garbage_collector import collector_paused
from content.loading.normalizer import Mention
from content.loading.references import IdDirectory
from content.loading.world_file import WorldFile
from content.loading.world_folder import (
    SHIPPED_WORLD,
    classify_files,
    is_among_copies,
    read_sources,
)
from content.loading.zone_file import FileVersions, ZoneFile, by_full_id
from content.registry import BUILT_IN, activate
from content.schema.base import Base
from content.schema.sections import SHARED_SECTIONS, ZONE_SECTIONS
from content.schema.values import BASE_ZONE
from content.schema.world_heading import WorldHeading
from content.schema.zone import Spawn
from content.text.errors import BrokenWorld, ContentError, Fault

__all__ = ["SHIPPED_WORLD", "BrokenWorld", "ContentError", "load_base", "load_texts", "load_world"]

EMPTY_DRAFT = b"draft: yes\n"


def load_world(folder: Path | str) -> Catalog:
    """Load the world in a folder. Raise BrokenWorld if any file has an error."""
    with collector_paused():
        return WorldFiles.in_folder(Path(folder)).catalog


def load_to_serve(folder: Path) -> tuple[Catalog, list[ContentError]]:
    """Load a world with its broken drafts emptied, and return it with those drafts' errors.

    Raise BrokenWorld if any other file has an error.
    """
    with collector_paused():
        files, errors = WorldFiles.in_folder(folder, with_copies=True).without_broken_drafts()
        return files.catalog, errors


def load_texts(texts: Mapping[str, str | bytes]) -> Catalog:
    """Load a world from memory, as in `{"world.yaml": ..., "zones/cellar.yaml": ...}`."""
    sources = {
        file: text.encode(errors="surrogatepass") if isinstance(text, str) else text
        for file, text in texts.items()
    }
    with collector_paused():
        return WorldFiles(sources).catalog


class WorldFiles:
    """A world's parsed files at one moment. Unchanged files are reused from the `earlier` ones."""

    def __init__(
        self,
        sources: Mapping[str, bytes | None],
        earlier: Sequence["WorldFiles"] = (),
        errors: Sequence[ContentError] = (),
        loads_plugins: bool = False,
    ) -> None:
        """Parse the files. They keep the plugins of the first `earlier`, unless `loads_plugins`."""
        self.layout = layout = classify_files(sources)
        self._read_errors = errors
        self.sources: dict[str, bytes] = {}
        self.packed: dict[str, bytes] = {}
        self.world_file = _world_file(layout.world_file, sources, earlier, loads_plugins)
        self.registry = self.world_file.registry if self.world_file else BUILT_IN
        activate(self.registry)
        earlier = [one for one in earlier if one.registry is self.registry]
        self._zone_files: dict[str, ZoneFile] = {}
        zones = {file: zone for zone, file in layout.zone_files}
        for file, source in sources.items():
            if source is None:
                continue
            unchanged = next((one for one in earlier if one.sources.get(file) == source), None)
            self.sources[file] = unchanged.sources[file] if unchanged else source
            self.packed[file] = unchanged.packed[file] if unchanged else zlib.compress(source, 1)
            if file in zones:
                read = (
                    unchanged._zone_files[file]
                    if unchanged
                    else ZoneFile(zones[file], file, source)
                )
                self._zone_files[file] = read
        self.zones = {
            zone: self._zone_files[file] for file, zone in zones.items() if file in self._zone_files
        }

    @classmethod
    def in_folder(
        cls, folder: Path, earlier: Sequence["WorldFiles"] = (), with_copies: bool = False
    ) -> Self:
        """Read a world's folder. Only a running game has a use for its working copies."""
        sources, errors = read_sources(folder)
        if not with_copies:
            sources = {file: sources[file] for file in sources if not is_among_copies(file)}
            errors = [error for error in errors if not is_among_copies(error.file)]
        return cls(sources, earlier, errors)

    def faults(self, errors: Iterable[ContentError]) -> list[Fault]:
        """Return errors or warnings with the definition and the field that each one concerns."""
        zones = {file: zone for zone, file in self.layout.zone_files}
        faults = []
        for file, line, message, problem, path in errors:
            field = definition_at(zones[file], path) if file in zones else ("", "", "")
            faults.append(Fault(message, problem, *field, f"{file}:{line}"))
        return faults

    def dependency_versions(self, file: ZoneFile) -> FileVersions:
        """Return a value that changes when world.yaml or a zone this file refers to changes."""
        others = (self.world_file, *map(self.zones.get, file.referenced_zones))
        return tuple(other and other.version for other in others)

    @cached_property
    def drafts(self) -> set[str]:
        return {zone for zone, file in self.zones.items() if file.is_draft}

    def drafts_opened_since(self, earlier: "WorldFiles") -> list[str]:
        return sorted((earlier.drafts - self.drafts) & self.zones.keys())

    def _drafts_named_by(self, file: ZoneFile) -> set[str]:
        return self.drafts.intersection(file.referenced_zones) - {file.id}

    def _mentions_in_play(self, file: ZoneFile) -> list[Mention]:
        """Return the mentions to check in a file: all but its exits into drafts.

        Those exits are unused until the draft opens, so no change to a draft can break another
        zone.
        """
        mentions, drafts = file.document.mentions, self._drafts_named_by(file)
        if not drafts:
            return mentions
        return [one for one in mentions if not (is_exit(one) and zone_named(one, "") in drafts)]

    def without_broken_drafts(
        self, running: "WorldFiles | None" = None
    ) -> tuple["WorldFiles", list[ContentError]]:
        """Replace each broken draft with its running version, or else with an empty draft.

        Return the files and those drafts' errors. Raise BrokenWorld if any other file has an error.
        """
        files, set_aside = self, list[ContentError]()
        while True:
            try:
                _ = files.catalog
            except BrokenWorld as broken:
                replacements = files._draft_replacements(
                    {error.file for error in broken.errors}, running
                )
                if not replacements:
                    raise
                set_aside += (error for error in broken.errors if error.file in replacements)
                others = [error for error in files._read_errors if error.file not in replacements]
                files = WorldFiles(files.sources | replacements, [files, running or files], others)
            else:
                return files, set_aside

    def _draft_replacements(
        self, broken_files: set[str], running: "WorldFiles | None"
    ) -> dict[str, bytes]:
        earlier = running.sources if running else {}
        drafts = self.drafts | (running.drafts if running else set())
        replacements = {}
        for zone, file in self.layout.zone_files:
            source = self.sources.get(file)
            if file in broken_files and zone in drafts and source != EMPTY_DRAFT:
                is_changed = file in earlier and earlier[file] != source
                replacements[file] = earlier[file] if is_changed else EMPTY_DRAFT
        return replacements

    def check_plugins(self) -> None:
        """Raise BrokenWorld if the world's plugins cannot be used."""
        if self.world_file and self.world_file.plugin_errors:
            raise BrokenWorld(self.world_file.plugin_errors)

    @cached_property
    def catalog(self) -> Catalog:
        """Check the references between files and return the Catalog, or raise BrokenWorld."""
        self.check_plugins()
        activate(self.registry)
        world_file, errors = self.world_file, [*self._read_errors, *self.layout.errors]
        directory = (
            world_file.id_directory(self.drafts) if world_file else IdDirectory(None, self.drafts)
        )
        for zone, name in self.layout.zone_files:
            read = self._zone_files.get(name)
            directory.add_zone(zone, read.ids if read else dict.fromkeys(ZONE_SECTIONS))
        for file in self._zone_files.values():
            errors += file.document.errors
            if file.checked_against != self.dependency_versions(file):
                missing = directory.missing_references(self._mentions_in_play(file), file.id)
                errors += (file.document.error_at(*error, "unknown-id") for error in missing)
        heading, base, found = (
            world_file.validate_against(directory) if world_file else (None, None, [])
        )
        if errors or found or heading is None or base is None:
            raise BrokenWorld(errors + found)
        for file in self.zones.values():
            file.checked_against = self.dependency_versions(file)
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
            # No exit leads out of a working copy, where a builder can go past any locked door.
            closed = file.referenced_zones if is_in_copy(file.id) else self._drafts_named_by(file)
            if closed:
                rooms = file.tables["rooms"].items()
                tables["rooms"] |= {key: without_exits_into(closed, room) for key, room in rooms}
            own = file.spawns_by_room
            if file.is_draft:
                own = {room: own[room] for room in own if zone_of(room) == file.id}
            spawns |= own | {room: spawns[room] + own[room] for room in own.keys() & spawns.keys()}
        zones = {zone: file.heading for zone, file in self.zones.items()}
        return Catalog(heading, base, zones, spawns=spawns, packed_sources=self.packed, **tables)


def _world_file(
    file: str | None,
    sources: Mapping[str, bytes | None],
    earlier: Sequence[WorldFiles],
    loads_plugins: bool,
) -> WorldFile | None:
    """Return the parsed world.yaml, which is an earlier one if the text and plugins are too."""
    source = sources.get(file or "")
    if file is None or source is None:
        return None
    running = earlier[0].world_file if earlier and not loads_plugins else None
    for one in earlier:
        is_same = one.layout.world_file == file and one.sources.get(file) == source
        if is_same and running and one.registry is running.registry:
            return one.world_file
    return WorldFile(file, source, running)
