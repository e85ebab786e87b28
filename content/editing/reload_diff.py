"""Finds how the world's files differ from the running catalog, and applies that without stalling.

A worker process calls `find_changes`, which does all the reading and comparing. The server feeds
the result to a `CatalogSwap`, which builds the next Catalog in steps of a few milliseconds and
leaves the running one untouched. Whatever did not change stays the same object.
"""

import pickle
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from combat.record import Record
from content.catalog.catalog import TABLES, Catalog, in_copy, is_in_copy, zone_of
from content.editing.permissions import BUILDER, Authority, check_permitted, check_within_limits
from content.editing.review import Review, review_of
from content.loading.file_cache import PackedSources, worker_files
from content.loading.garbage_collector import collector_paused, exempt_from_collection
from content.loading.loader import EMPTY_DRAFT, WorldFiles
from content.loading.zone_file import narrowed
from content.schema.base import Base
from content.schema.renames import Renaming
from content.schema.world_heading import WorldHeading
from content.text.errors import BrokenWorld, ContentError
from content.text.phrases import counted

DEFINITIONS_PER_CHUNK = 50
MOST_CHUNKS_COLLECTED = 60
MOST_IDS_NAMED = 5
MOST_ERRORS_SENT = 200
MOST_DRAFT_ERRORS = 10


class Difference(Record, frozen=True):
    """A count of one table's added, changed or removed definitions, with a few of their ids."""

    kind: str
    verb: str
    """Renamed, added, changed or removed."""
    total: int
    examples: tuple[str, ...]

    def __str__(self) -> str:
        things = counted(self.total, self.kind.removesuffix("s"))
        if self.kind == "spawns":
            things = f"the spawns of {counted(self.total, 'room')}"
        more = ", ..." if self.total > len(self.examples) else ""
        return f"{self.verb.capitalize()} {things}: {', '.join(self.examples)}{more}"


@dataclass(frozen=True)
class CatalogChanges:
    """The result of a reload or an edit: errors, a review to confirm, or changes to apply."""

    errors: Sequence[ContentError] = ()
    """The first of the `error_count` errors. If there are any, there is nothing to apply."""
    error_count: int = 0
    differences: Sequence[Difference] = ()
    withdrawn: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """The id of each item, quest and room that is removed or whose zone becomes a draft.

    The keys are their kinds and stored ids.
    """
    renaming: Renaming = field(default_factory=Renaming)
    warnings: Sequence[str] = ()
    """The reasons that a reload skipped a draft."""
    reviews: Sequence[Review] = ()
    """The reviews that an admin must confirm first. If there are any, there is nothing to apply."""
    wholes: dict[str, bytes] = field(default_factory=dict, repr=False)
    """The pickled `heading` and `base`, where they changed."""
    chunks: Sequence[bytes] = field(default=(), repr=False)
    """The changed definitions, pickled and compressed in batches that are quick to unpack."""
    sources: dict[str, bytes | None] = field(default_factory=dict, repr=False)
    """The compressed text of each changed file, or None for a deleted file."""
    basis: dict[str, bytes] = field(default_factory=dict, repr=False)
    """The checksums of the running files that these changes were compared with."""

    def lines(self, most_errors: int = MOST_ERRORS_SENT) -> list[str]:
        """Return the lines that tell the builder the errors, or else what changed."""
        if shown := self.errors[:most_errors]:
            unshown = self.error_count - len(shown)
            rest = f"...and {unshown:,} more; `losttrail check` lists them all."
            return [*map(str, shown), *([rest] if unshown else [])]
        wholes = {
            "heading": "Changed the world's settings.",
            "base": "Changed the world's rules or wording.",
        }
        told = [*(wholes[name] for name in self.wholes), *map(str, self.differences)]
        return told or ["Nothing has changed."]


def find_changes(
    folder: Path,
    running: PackedSources,
    authority: Authority = BUILDER,
    confirmed: Collection[str] | None = (),
) -> CatalogChanges:
    """Return how the folder differs from the running world. This runs in the worker process.

    To open a draft, the revision of its review must be among `confirmed`, unless that is None.
    """
    with collector_paused():
        before = worker_files.running(running)
        try:
            after, notes = files_to_reload(folder, before, authority)
        except BrokenWorld as broken:
            return CatalogChanges(broken.errors[:MOST_ERRORS_SENT], len(broken.errors))
        if confirmed is not None:
            reviews = [review_of(before, after, zone) for zone in after.drafts_opened_since(before)]
            if any(review.revision not in confirmed for review in reviews):
                return CatalogChanges(reviews=reviews)
        check_permitted(before, after, authority)
        check_within_limits(before, after, authority)
        return replace(changes_in(before, after), warnings=notes)


def files_to_reload(
    folder: Path, running: WorldFiles, authority: Authority
) -> tuple[WorldFiles, list[str]]:
    """Read the folder, skipping broken drafts and whatever this builder may not reload.

    Return the files, and lines that say what was skipped. Raise BrokenWorld for other errors.
    """
    files, notes = worker_files.in_folder(folder), list[str]()
    if authority.zones is not None:
        notes += (
            f"{zone} is open, so it is not yours to reload."
            for zone in sorted((running.zones.keys() & authority.zones) - running.drafts)
        )
        drafts = running.drafts & {*authority.zones, *map(in_copy, authority.zones)}
        own = (file.document for zone, file in files.zones.items() if zone in drafts)
        files = worker_files.edited(running, {one.file: one.source for one in own})
    if not authority.is_admin and (opened := files.drafts_opened_since(running)):
        notes += (f"{zone} stays as it was: only an admin opens a draft." for zone in opened)
        held = {files.zones[zone].document.file: running.zones[zone].document for zone in opened}
        files = worker_files.edited(files, {key: held[key].source for key in held})
    files, errors = files.without_broken_drafts(running)
    notes += map(str, errors[:MOST_DRAFT_ERRORS])
    for file in dict.fromkeys(error.file for error in errors):
        outcome = "is empty for now" if files.sources[file] == EMPTY_DRAFT else "stays as it was"
        notes.append(f"The draft {file} has errors, and {outcome}.")
    return files, notes


def _basis(packed: PackedSources) -> dict[str, bytes]:
    """Return a checksum of each file, taken from the end of its zlib stream."""
    return {file: source[-8:] for file, source in packed.items()}


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Return the entries that are new or different, with None for each that is gone."""
    return {
        key: value
        for key, value in new.items()
        if (was := old.get(key)) is not value and not _same(was, value)
    } | {key: None for key in old if key not in new}


def _same(old: Any, new: Any) -> bool:
    # Lessons, races and callings are offered in their order, which `==` on dicts overlooks.
    return bool(old == new) and _ordered_ids(old) == _ordered_ids(new)


def _ordered_ids(part: object) -> list[str]:
    """Return the ids whose order matters, because players are shown them in that order."""
    if isinstance(part, Base):
        return [*part.races, *part.callings]
    return [*part.lessons] if isinstance(part, WorldHeading) else []


def _withdrawn(before: Catalog, after: Catalog) -> dict[tuple[str, str], str]:
    closed = after.drafts - before.drafts
    found: dict[tuple[str, str], str] = {}
    for kind in ("item", "quest", "room"):
        old, new = getattr(before, f"{kind}s"), getattr(after, f"{kind}s")
        gone = old.keys() - new.keys()
        if closed:
            gone |= {key for key in old if zone_of(key) in closed}
        found |= {(kind, after.to_stored(f"{kind}s", key)): key for key in sorted(gone)}
    return found


def _renames(before: Catalog, renaming: Renaming, skipped_zones: set[str]) -> Iterator[Difference]:
    for kind in sorted(renaming.sections):
        pairs = [
            f"{old} to {new}"
            for (section, old), new in renaming.changes.items()
            if section == kind
            and old in getattr(before, kind)
            and zone_of(old) not in skipped_zones
        ]
        if pairs:
            yield Difference(kind, "renamed", len(pairs), tuple(pairs[:MOST_IDS_NAMED]))


def changes_in(before: WorldFiles, after: WorldFiles) -> CatalogChanges:
    """Compare two worlds, looking only at the changed zones if those can affect no other."""
    if before.world_file is not after.world_file or before.drafts != after.drafts:
        return compare(before.catalog, after.catalog)
    changed = {*before.zones.values()} ^ {*after.zones.values()}
    files = sorted(changed, key=lambda file: (file.id, file is before.zones.get(file.id)))
    return compare(narrowed(before.catalog, files), narrowed(after.catalog, files))


def compare(before: Catalog, after: Catalog) -> CatalogChanges:
    """Return the changes that turn one catalog into another."""
    renaming = before.renaming_to(after)
    # A working copy that comes or goes is reported as one zone, without all that is in it.
    whole_copies = set(filter(is_in_copy, before.zones.keys() ^ after.zones.keys()))
    differences, chunks = list(_renames(before, renaming, whole_copies)), []
    before = before.with_keys(renaming)
    for kind in TABLES:
        old = getattr(before, kind)
        changed = list(_changed(old, getattr(after, kind)).items())
        by_verb: dict[str, list[str]] = {"added": [], "changed": [], "removed": []}
        for key, value in changed:
            verb = "removed" if value is None else "changed" if key in old else "added"
            if kind == "zones" or zone_of(key) not in whole_copies:
                by_verb[verb].append(key)
        differences += [
            Difference(kind, verb, len(ids), tuple(ids[:MOST_IDS_NAMED]))
            for verb, ids in by_verb.items()
            if ids
        ]
        for start in range(0, len(changed), DEFINITIONS_PER_CHUNK):
            chunk = kind, changed[start : start + DEFINITIONS_PER_CHUNK]
            chunks.append(zlib.compress(pickle.dumps(chunk), 1))
    return CatalogChanges(
        differences=differences,
        withdrawn=_withdrawn(before, after),
        renaming=renaming,
        wholes={
            name: pickle.dumps(getattr(after, name))
            for name in ("heading", "base")
            if not _same(getattr(before, name), getattr(after, name))
        },
        chunks=chunks,
        sources=_changed(before.packed_sources, after.packed_sources),
        basis=_basis(before.packed_sources),
    )


class CatalogSwap:
    """Builds the next catalog in the server, in small steps between which play goes on.

    Run `build` to its end, put `catalog` into play, then run `release`.
    """

    def __init__(self, running: Catalog, changes: CatalogChanges) -> None:
        if changes.errors or changes.basis != _basis(running.packed_sources):
            raise ValueError("these changes were not found for this catalog")
        self.catalog = running
        """The next catalog, once `build` has ended."""
        self.changed: dict[str, list[str]] = {kind: [] for kind in TABLES}
        """The ids that were added or changed."""
        self.removed: dict[str, list[str]] = {kind: [] for kind in TABLES}
        self._changes = changes
        self._retired: list[Any] = []

    def build(self) -> Iterator[None]:
        """Apply the changes to a copy of the running catalog, yielding after each small step."""
        self.catalog = self.catalog.with_keys(self._changes.renaming)
        parts: dict[str, Any] = {}
        for name, pickled in self._changes.wholes.items():
            parts[name] = pickle.loads(pickled)
            yield
        for chunk in self._changes.chunks:
            kind, changed = pickle.loads(zlib.decompress(chunk))
            if kind not in parts:
                parts[kind] = getattr(self.catalog, kind).copy()
                yield
            table = parts[kind]
            for key, value in changed:
                self._retired.append(table.get(key))
                if value is None:
                    del table[key]
                    self.removed[kind].append(key)
                else:
                    table[key] = value
                    self.changed[kind].append(key)
            if len(self._changes.chunks) > MOST_CHUNKS_COLLECTED:
                # A full collection would walk all the new definitions in one long pause.
                # They hold no cycles, so they are still freed when they are replaced.
                exempt_from_collection()
            yield
        sources = self.catalog.packed_sources | self._changes.sources
        kept = {file: source for file, source in sources.items() if source is not None}
        earlier, self.catalog = self.catalog, replace(self.catalog, **parts, packed_sources=kept)
        if not (self._changes.wholes or self._changes.renaming):
            keys = chain(*self.changed.values(), *self.removed.values())
            touched = set(map(zone_of, keys))
            self.catalog.keep_parts(
                {zone: part for zone, part in earlier.parts.items() if zone not in touched}
            )

    def release(self) -> Iterator[None]:
        """Free the old definitions a batch at a time, since all at once could stall a tick."""
        while self._retired:
            del self._retired[-10 * DEFINITIONS_PER_CHUNK :]
            yield
