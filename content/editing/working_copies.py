"""Makes working copies of zones, and sends a granted builder's edits to them.

A copy of `moor` is three files in `working-copies/`. `moor.yaml` is loaded as the draft zone
`moor~copy`. `moor.original` is the zone's text when it was copied, which `merging` needs.
`moor.review` says who has submitted or rejected the work; a draft may have one of those too.
"""

import zlib
from collections.abc import Collection
from typing import Literal, TypeVar

import msgspec

from combat.record import Record
from content.catalog.catalog import Catalog, in_copy, zone_of
from content.editing.operations import Operation, Rename, SpawnOf
from content.loading.interrupted_edit import digest
from content.loading.loader import WorldFiles
from content.loading.world_folder import COPIES_FOLDER, NOTE_SUFFIX, ORIGINAL_SUFFIX, classify_files

Targeted = TypeVar("Targeted", bound=Operation | SpawnOf)

_ID_FIELDS = ("id", "destination", "new_id", "room", "thing")


class ReviewNote(Record, frozen=True):
    """The latest word on a working copy or a draft: that it is submitted, or rejected."""

    state: Literal["submitted", "rejected"]
    by: str
    reason: str
    digest: str
    """The digest of the work's text at that time."""
    is_outdated: bool = False
    """Whether the work has changed since. It is worked out when the note is read."""


def original_file(zone: str) -> str:
    return f"{COPIES_FOLDER}/{zone}{ORIGINAL_SUFFIX}"


def note_file(zone: str) -> str:
    return f"{COPIES_FOLDER}/{zone}{NOTE_SUFFIX}"


def review_note(catalog: Catalog, zone: str) -> ReviewNote | None:
    """Return the note on a zone's unpublished work. A damaged one counts as none."""
    sources, work = catalog.packed_sources, work_zone(catalog, zone)
    if work is None or note_file(zone) not in sources:
        return None
    try:
        note = msgspec.json.decode(zlib.decompress(sources[note_file(zone)]), type=ReviewNote)
    except msgspec.DecodeError:
        return None
    file = dict(classify_files(sources).zone_files)[work]
    return note._replace(is_outdated=note.digest != digest(zlib.decompress(sources[file])))


def work_zone(catalog: Catalog, zone: str) -> str | None:
    """Return the id under which a zone's unpublished work runs: its copy's, or a draft's own."""
    return next((one for one in (in_copy(zone), zone) if one in catalog.drafts), None)


def new_copy(files: WorldFiles, zone: str) -> dict[str, bytes]:
    """Return the files that give an open zone a working copy, or none if it needs none.

    A copy with no work in it is made afresh, so that it keeps up with the zone.
    """
    if zone not in files.zones or zone in files.drafts:
        return {}
    source, file = files.zones[zone].document.source, f"{COPIES_FOLDER}/{zone}.yaml"
    if copy := files.zones.get(in_copy(zone)):
        original = files.sources.get(original_file(zone))
        if copy.document.source != original or source == original:
            return {}
        file = copy.document.file
    return {file: source, original_file(zone): source}


def zones_named(operation: Operation | SpawnOf) -> set[str]:
    """Return the zones of the definitions that an operation reads or changes."""
    zones = set()
    for target in _targets(operation).values():
        zones |= zones_named(target) if isinstance(target, SpawnOf) else {zone_of(target)}
    return zones


def redirected(operation: Targeted, zones: Collection[str]) -> Targeted:
    """Return an operation with the ids of these zones changed to those in their working copies."""
    moved = {
        field: redirected(one, zones) if isinstance(one, SpawnOf) else redirected_id(one, zones)
        for field, one in _targets(operation).items()
    }
    return msgspec.structs.replace(operation, **moved)


def redirected_id(full_id: str, zones: Collection[str]) -> str:
    return in_copy(full_id) if zone_of(full_id) in zones else full_id


def _targets(operation: Operation | SpawnOf) -> dict[str, str | SpawnOf]:
    fields = ("id",) if isinstance(operation, Rename) else _ID_FIELDS
    return {field: getattr(operation, field) for field in fields if hasattr(operation, field)}
