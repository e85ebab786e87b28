"""Runs the checks for `losttrail check`, and reports a world's errors or, if it loads, warnings."""

import importlib
import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

from content import checks
from content.catalog.catalog import Catalog
from content.checks import (
    DEFINITION_CHECKS,
    SOURCE_CHECKS,
    WORLD_CHECKS,
    ContentWarning,
    WorldCheck,
)
from content.loading.document import Document
from content.loading.garbage_collector import collector_paused
from content.loading.loader import WorldFiles
from content.loading.world_file import WorldFile
from content.loading.zone_file import FileVersions, ZoneFile, narrowed
from content.schema.values import BASE_ZONE
from content.text.errors import BrokenWorld, ContentError
from content.text.phrases import listed

MOST_WARNINGS_UNGROUPED = 100
REPLACED_ADDITIONS = "definitions that replace the base's"
EXAMPLES_OF_A_KIND = 5

_warnings_by_file: WeakKeyDictionary[
    ZoneFile, tuple[FileVersions, Catalog, list[ContentWarning]]
] = WeakKeyDictionary()
"""Each zone file's part of the catalog and its warnings, with the versions that they rest on."""

_warnings_by_world: WeakKeyDictionary[WorldFiles, list[ContentWarning]] = WeakKeyDictionary()
"""The cached warnings of a whole world, so that an edit need only check its result."""


@cache
def register_checks() -> None:
    """Import every module of `content.checks`, which registers the checks in it."""
    for module in pkgutil.iter_modules(checks.__path__):
        importlib.import_module(f"{checks.__name__}.{module.name}")


@dataclass(frozen=True)
class CheckReport:
    """The errors or the warnings found in a world's files."""

    files: WorldFiles
    errors: list[ContentError] = field(default_factory=list)
    raw_warnings: Sequence[ContentWarning] = ()
    """The warnings before their lines are looked up, which is slow."""

    @property
    def catalog(self) -> Catalog | None:
        return None if self.errors else self.files.catalog

    def count(self, section: str) -> int:
        """Return how many zones there are, or how many definitions they have in a section."""
        zones = self.files.zones.values()
        if section == "zones":
            return len(zones)
        return sum(len(file.ids[section] or ()) for file in zones)

    @cached_property
    def warnings(self) -> list[ContentError]:
        """Return every warning with its file and line, in that order."""
        return self.located(self.raw_warnings)

    def warning_lines(self, most_ungrouped: int = MOST_WARNINGS_UNGROUPED) -> list[str]:
        """Return the warnings as text: all of them, or a few per category if there are many."""
        if len(self.raw_warnings) <= most_ungrouped:
            return [*map(_as_warning, self.warnings)]
        by_category: dict[str, list[ContentWarning]] = {}
        for warning in self.raw_warnings:
            by_category.setdefault(warning.category, []).append(warning)
        lines: list[str] = []
        for category, found in by_category.items():
            lines += map(_as_warning, self.located(found[:EXAMPLES_OF_A_KIND]))
            if (rest := len(found) - EXAMPLES_OF_A_KIND) > 0:
                lines.append(f"...and {rest:,} more of these {category}.")
        if any(len(found) > EXAMPLES_OF_A_KIND for found in by_category.values()):
            lines.append("`losttrail check --json` lists every warning.")
        return lines

    def located(self, warnings: Sequence[ContentWarning]) -> list[ContentError]:
        """Look up each warning's line. That parses its file again, so only for those shown."""
        errors = []
        with collector_paused():
            for warning in warnings:
                if file := self.files.zones.get(warning.zone) or self.files.world_file:
                    errors.append(_locate(file.document, warning))
        return sorted(errors)


def _locate(document: Document, warning: ContentWarning) -> ContentError:
    if warning.line:
        return ContentError(document.file, warning.line, warning.message)
    return document.error_at(warning.location, warning.message)


def _as_warning(error: ContentError) -> str:
    return str(error._replace(message=f"warning: {error.message}"))


def check_world(folder: Path | str, more_checks: Sequence[WorldCheck] = ()) -> CheckReport:
    """Load the world in a folder and return its errors or warnings."""
    with collector_paused():
        try:
            return check_files(WorldFiles.in_folder(Path(folder)), more_checks)
        except BrokenWorld as unopened:
            return CheckReport(WorldFiles({}), unopened.errors)


def check_files(files: WorldFiles, more_checks: Sequence[WorldCheck] = ()) -> CheckReport:
    """Return the errors or warnings of a world whose files have been read.

    `more_checks` lets the server add checks that need to know its commands.
    """
    register_checks()
    try:
        catalog = files.catalog
    except BrokenWorld as broken:
        return CheckReport(files, broken.errors)
    if files not in _warnings_by_world:
        _warnings_by_world[files] = _find_warnings(files, catalog)
    further = (warning for check in more_checks for warning in check(catalog))
    return CheckReport(files, raw_warnings=[*_warnings_by_world[files], *further])


def _find_warnings(files: WorldFiles, catalog: Catalog) -> list[ContentWarning]:
    catalog_parts: dict[str, Catalog] = {}
    of_zones: list[ContentWarning] = []
    for file in files.zones.values():
        dependency_versions = files.dependency_versions(file)
        if file not in _warnings_by_file or _warnings_by_file[file][0] != dependency_versions:
            found = [
                *_definition_warnings(catalog, file),
                *_source_warnings(file.id, file.document),
            ]
            part = replace(
                narrowed(catalog, [file]),
                zones={file.id: file.heading},
                spawns=file.spawns_by_room,
                packed_sources={},
            )
            _warnings_by_file[file] = dependency_versions, part, found
        _, part, found = _warnings_by_file[file]
        catalog_parts[file.id] = part
        of_zones += found
    whole = replace(catalog)
    whole.keep_parts(catalog_parts)
    warnings = [warning for check in WORLD_CHECKS for warning in check(whole)]
    if files.world_file:
        warnings = _adjusted_for_additions(files.world_file, warnings)
        warnings += _source_warnings(BASE_ZONE, files.world_file.document)
    return warnings + of_zones


def _adjusted_for_additions(file: WorldFile, found: list[ContentWarning]) -> list[ContentWarning]:
    """Drop the warnings about the base's additions, and warn of those replaced perhaps by mistake.

    A world is not to blame for what was added to the base after it was written.
    """
    ignored = file.untouched_additions
    warnings = [one for one in found if one.zone != BASE_ZONE or one.location[:2] not in ignored]
    for location, fields in file.replaced_additions():
        lost = listed([f"`{field}`" for field in fields], "or")
        message = (
            f"`{location[1]}` replaces a new definition of the base whole, and so has no "
            f"{lost}; to change the base's, copy those too"
        )
        warnings.append(ContentWarning(REPLACED_ADDITIONS, message, BASE_ZONE, location))
    return warnings


def new_warnings(before: WorldFiles, after: WorldFiles) -> CheckReport:
    """Return the warnings that the files have after a change and did not have before it."""

    def identity(warning: ContentWarning) -> tuple[object, ...]:
        # Lines and positions in lists are left out, since an edit moves them.
        return (
            warning.message,
            warning.zone,
            *(key for key in warning.location if isinstance(key, str)),
        )

    known = set(map(identity, check_files(before).raw_warnings))
    return CheckReport(
        after,
        raw_warnings=[one for one in check_files(after).raw_warnings if identity(one) not in known],
    )


def _source_warnings(zone: str, document: Document) -> Iterator[ContentWarning]:
    text = document.text
    for category, check in SOURCE_CHECKS:
        for line, message in check(text):
            yield ContentWarning(category, message, zone, location=(), line=line)


def _definition_warnings(catalog: Catalog, file: ZoneFile) -> Iterator[ContentWarning]:
    for section, check in DEFINITION_CHECKS:
        table = file.numbered_spawns if section == "spawns" else file.tables[section]
        for full_id, definition in table.items():
            # Check the catalog's copy of a room, which has no exits into drafts.
            in_play = catalog.rooms[full_id] if section == "rooms" else definition
            yield from check(catalog, full_id, in_play)
