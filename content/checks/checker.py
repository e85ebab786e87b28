"""What `losttrail check` reports: a world's errors or, if it loads, what looks like a slip.

The checks themselves are in `content.checks`.
"""

import importlib
import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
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
from content.loading.zone_file import Stamps, ZoneFile
from content.schema.values import BASE_ZONE
from content.text.errors import BrokenWorld, ContentError

MOST_WARNINGS_UNGROUPED = 100
EXAMPLES_OF_A_KIND = 5

_found: WeakKeyDictionary[ZoneFile, tuple[Stamps, list[ContentWarning]]] = WeakKeyDictionary()
"""What the checks of single definitions found in each file, and among which other files."""

_found_in_all: WeakKeyDictionary[WorldFiles, list[ContentWarning]] = WeakKeyDictionary()
"""So that an edit checks only the world after it."""


@cache
def register_checks() -> None:
    for module in pkgutil.iter_modules(checks.__path__):
        importlib.import_module(f"{checks.__name__}.{module.name}")


@dataclass(frozen=True)
class CheckReport:
    files: WorldFiles
    errors: list[ContentError] = field(default_factory=list)
    raw_warnings: Sequence[ContentWarning] = ()

    @property
    def catalog(self) -> Catalog | None:
        return None if self.errors else self.files.catalog

    def count(self, section: str) -> int:
        """Of the zones, or of what they define in a section."""
        zones = self.files.zones.values()
        if section == "zones":
            return len(zones)
        return sum(len(file.ids[section] or ()) for file in zones)

    @cached_property
    def warnings(self) -> list[ContentError]:
        return self._placed(self.raw_warnings)

    def warning_lines(self, most_ungrouped: int = MOST_WARNINGS_UNGROUPED) -> list[str]:
        """Every warning or, where a flood of one kind would bury the rest, a few of each kind."""
        if len(self.raw_warnings) <= most_ungrouped:
            return [*map(_as_warning, self.warnings)]
        slips: dict[str, list[ContentWarning]] = {}
        for doubt in self.raw_warnings:
            slips.setdefault(doubt.category, []).append(doubt)
        lines: list[str] = []
        for slip, found in slips.items():
            lines += map(_as_warning, self._placed(found[:EXAMPLES_OF_A_KIND]))
            if (rest := len(found) - EXAMPLES_OF_A_KIND) > 0:
                lines.append(f"...and {rest:,} more of these {slip}.")
        if any(len(found) > EXAMPLES_OF_A_KIND for found in slips.values()):
            lines.append("`losttrail check --json` lists every warning.")
        return lines

    def _placed(self, doubts: Sequence[ContentWarning]) -> list[ContentError]:
        """Finding a line takes a second reading of its file, so only those shown are placed."""
        faults = []
        with collector_paused():
            for doubt in doubts:
                if file := self.files.zones.get(doubt.zone) or self.files.world_file:
                    faults.append(_fault(file.document, doubt))
        return sorted(faults)


def _fault(document: Document, doubt: ContentWarning) -> ContentError:
    if doubt.line:
        return ContentError(document.file, doubt.line, doubt.message)
    return document.fault(doubt.location, doubt.message)


def _as_warning(fault: ContentError) -> str:
    return str(fault._replace(message=f"warning: {fault.message}"))


def check_world(folder: Path | str, more_checks: Sequence[WorldCheck] = ()) -> CheckReport:
    with collector_paused():
        try:
            return check_files(WorldFiles.in_folder(Path(folder)), more_checks)
        except BrokenWorld as unopened:
            return CheckReport(WorldFiles({}), unopened.errors)


def check_files(files: WorldFiles, more_checks: Sequence[WorldCheck] = ()) -> CheckReport:
    """`more_checks` are those that need to know the server."""
    register_checks()
    try:
        catalog = files.catalog
    except BrokenWorld as broken:
        return CheckReport(files, broken.errors)
    if files not in _found_in_all:
        _found_in_all[files] = _doubts(files, catalog)
    further = (doubt for check in more_checks for doubt in check(catalog))
    return CheckReport(files, raw_warnings=[*_found_in_all[files], *further])


def _doubts(files: WorldFiles, catalog: Catalog) -> list[ContentWarning]:
    doubts = [doubt for check in WORLD_CHECKS for doubt in check(catalog)]
    if files.world_file:
        doubts += _of_source(BASE_ZONE, files.world_file.document)
    for file in files.zones.values():
        surroundings = files.surroundings(file)
        if file not in _found or _found[file][0] != surroundings:
            found = [*_of_definitions(catalog, file), *_of_source(file.id, file.document)]
            _found[file] = surroundings, found
        doubts += _found[file][1]
    return doubts


def new_warnings(before: WorldFiles, after: WorldFiles) -> CheckReport:
    """The warnings that the later files cause, and the earlier did not."""

    def gist(doubt: ContentWarning) -> tuple[object, ...]:
        # Lines and positions in lists are left out, since an edit moves them.
        return doubt.message, doubt.zone, *(key for key in doubt.location if isinstance(key, str))

    known = set(map(gist, check_files(before).raw_warnings))
    return CheckReport(
        after,
        raw_warnings=[one for one in check_files(after).raw_warnings if gist(one) not in known],
    )


def _of_source(zone: str, document: Document) -> Iterator[ContentWarning]:
    text = document.text
    for slip, check in SOURCE_CHECKS:
        yield from (ContentWarning(slip, message, zone, (), line) for line, message in check(text))


def _of_definitions(catalog: Catalog, file: ZoneFile) -> Iterator[ContentWarning]:
    for section, check in DEFINITION_CHECKS:
        table = file.numbered_spawns if section == "spawns" else file.tables[section]
        for full_id, definition in table.items():
            # The catalog's rooms lack their exits into drafts.
            in_play = catalog.rooms[full_id] if section == "rooms" else definition
            yield from check(catalog, full_id, in_play)
